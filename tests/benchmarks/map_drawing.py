"""Drawing on the map of a large level, with the mouse."""

from PySide6.QtCore import QEvent, QPointF, Qt
from PySide6.QtGui import QMouseEvent
from PySide6.QtWidgets import QApplication

from delvebook.dungeon.room_list import added
from delvebook.stocking.merge import generated_plan
from delvebook.stocking.steps import Stocker
from delvebook.ui.maps.floor_tools import RoomTool
from delvebook.ui.maps.select_tools import SelectTool
from delvebook.ui.maps.stamp_tools import DoorTool
from tests.benchmarks.table import FRAME_MS
from tests.support.records import BOOK
from tests.support.stocking import a_level

LEFT, NONE = Qt.MouseButton.LeftButton, Qt.MouseButton.NoButton
PRESS, MOVE, RELEASE = QEvent.Type.MouseButtonPress, QEvent.Type.MouseMove, QEvent.Type.MouseButtonRelease


def measure_drawing_on_200_rooms(bench):
    _measure(bench, 200)


def measure_drawing_on_1000_rooms(bench):
    _measure(bench, 1_000)


def _measure(bench, count):
    level = a_level(3)
    rooms = Stocker(level, BOOK).stock(added(level, [], count))
    window = bench.window([level, *rooms, stored := generated_plan(level, rooms, 2)])
    workspace = window.workspace
    workspace.select(level.id)
    window.editor.show_tab("Map")
    panel = window.editor.rooms_page.map
    view, boxes = panel.view, [area for area in stored.plan.areas if area.shape == "box"]

    def finish_painting(_=None):
        bench.until(lambda: view.is_painted)

    def look_at(x, y):
        view.pan(QPointF(view.rect().center()) - view.on_screen((x, y)))
        finish_painting()

    def mouse(kind, x, y):
        at = view.on_screen((x, y))
        event = QMouseEvent(
            kind,
            at,
            at,
            NONE if kind == MOVE else LEFT,
            NONE if kind == RELEASE else LEFT,
            Qt.KeyboardModifier.NoModifier,
        )
        QApplication.sendEvent(view.viewport(), event)

    bench.background(f"Paint the whole map of {count:,} rooms, in slices", finish_painting, runs=1)
    view.zoom(20 / view.pixels)
    x, y = boxes[5].x + 0.5, boxes[5].y + 0.5
    look_at(x, y)
    for tool, name in ((RoomTool, "Drag out a room"), (SelectTool, "Drag a room about")):
        panel.tools.choose(tool)
        mouse(PRESS, x, y)
        bench.gesture(
            f"{name}, a frame", lambda run: mouse(MOVE, x + 1 + run % 9, y + run % 7), FRAME_MS, runs=61
        )
        view.use(view.tool)
    bench.gesture("Pan, a frame", lambda _: view.pan(QPointF(-9, -7)), FRAME_MS, runs=61)
    bench.gesture("Zoom, a frame", lambda run: view.zoom(1.25 if run % 2 else 0.8), FRAME_MS, runs=20)

    def wall(run):
        return boxes[run].x + 0.5, boxes[run].y + 0.05

    def click_wall(run):
        mouse(PRESS, *wall(run))
        mouse(RELEASE, *wall(run))

    panel.tools.choose(DoorTool)
    bench.gesture("A door lands", click_wall, before=lambda run: look_at(*wall(run)))
    assert workspace.campaign.history.undo_name.endswith("a door")

    def corner(run):
        return boxes[run + 21].x + boxes[run + 21].width + 0.5, boxes[run + 21].y + 0.5

    def begin_room(run):
        look_at(*corner(run))
        mouse(PRESS, *corner(run))

    panel.tools.choose(RoomTool)
    bench.gesture(
        "A room lands",
        lambda run: mouse(RELEASE, corner(run)[0] + 3, corner(run)[1] + 2),
        before=begin_room,
    )
    assert len(view.labels) > count + 10
    bench.gesture(
        "Undo it",
        lambda _: workspace.undo(),
        FRAME_MS,
        runs=11,
        before=lambda run: look_at(*corner(14 - run)),
    )
