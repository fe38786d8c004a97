from io import BytesIO

import pytest
from msgspec.structs import replace
from PIL import Image
from PySide6.QtCore import QPoint, QPointF, Qt
from PySide6.QtGui import QAction
from PySide6.QtSvg import QSvgRenderer

from delvebook.campaign.campaign import read_campaign
from delvebook.core.records import Change
from delvebook.dungeon.level import Level, rooms_of
from delvebook.dungeon.maps.level_map import LevelMap
from delvebook.exports.maps.chart import level_chart
from delvebook.importers.sources import read_source, read_text
from delvebook.operations.subjects import rename
from delvebook.ui.maps.view import MapPanel
from tests.support.dialogs import answering, click, file_named
from tests.support.maps import WATABOU, stocked, stored_parts

LEFT = Qt.MouseButton.LeftButton


@pytest.fixture
def show(workspace, book, qtbot):
    def shown(source):
        level, records = stocked(source.as_one(), book)
        workspace.add(lambda: Change("Import", stored_parts(level, records)))
        panel = MapPanel(workspace)
        qtbot.addWidget(panel)
        workspace.changed.connect(panel.refresh)
        panel.resize(400, 400)
        panel.show()
        panel.record_id = level.id
        panel.refresh(None)
        if LevelMap.of(level.id, records):
            qtbot.waitUntil(lambda: panel.canvas.is_painted)
        return panel

    return shown


def rooms(panel):
    records = panel.workspace.records
    return rooms_of(records.get(Level, panel.record_id), records)


def point(panel, x, y):
    return panel.canvas.on_screen(QPointF(x, y)).toPoint()


def drag(qtbot, panel, start, end):
    qtbot.mousePress(panel.canvas, LEFT, pos=start)
    qtbot.mouseMove(panel.canvas, end)
    qtbot.mouseRelease(panel.canvas, LEFT, pos=end)


def choose(panel, text):
    next(action for action in panel.findChildren(QAction) if action.text() == text).trigger()


def numbers(panel):
    return sorted(spot.key for spot in panel.canvas.spots.values())


def test_a_click_anywhere_in_a_room_turns_to_it(show, qtbot, workspace):
    panel = show(read_text(WATABOU))
    second = rooms(panel)[1]
    x, y = panel.canvas.spots[second.id].at
    qtbot.mouseClick(panel.canvas, LEFT, pos=point(panel, x + 1.3, y - 1.3))
    assert workspace.focus_id == second.id


def test_pan_and_zoom_and_a_chosen_room_comes_into_view(show, qtbot, workspace):
    panel = show(read_text(WATABOU))
    canvas, third = panel.canvas, rooms(panel)[2]
    scale = canvas.scale
    for _ in range(4):
        qtbot.keyClick(canvas, Qt.Key.Key_Plus)
    assert canvas.scale > 2 * scale
    at = canvas.spots[third.id].at
    before = point(panel, *at)
    drag(qtbot, panel, QPoint(20, 20), QPoint(220, 200))
    assert point(panel, *at) - before == QPoint(200, 180)
    assert not canvas.rect().contains(point(panel, *at))
    workspace.focus(third.id)
    assert canvas.rect().contains(point(panel, *at))


def test_marks_and_numbers_follow_the_rooms_on_screen(show, qtbot, workspace):
    panel = show(read_text(WATABOU))
    before = panel.canvas.grab().toImage()
    first, second, _ = rooms(panel)
    workspace.edit(lambda: Change("Edit", [replace(first, key="9", cleared=True, locked=True)], [second]))
    assert numbers(panel) == ["3", "9"]
    assert panel.canvas.spots[first.id].marks[-2:] == ("Locked", "Cleared")
    qtbot.waitUntil(lambda: panel.canvas.is_painted)
    assert panel.canvas.grab().toImage() != before
    workspace.undo()
    qtbot.waitUntil(lambda: panel.canvas.is_painted)
    assert panel.canvas.grab().toImage() == before


def test_a_new_room_can_take_the_place_of_a_deleted_one(show, qtbot, workspace):
    panel = show(read_text(WATABOU))
    second = rooms(panel)[1]
    at = panel.canvas.spots[second.id].at
    workspace.edit(lambda: Change("Delete", remove=[second]))
    choose(panel, "Drop pins")
    qtbot.mouseClick(panel.canvas, LEFT, pos=point(panel, at[0] + 1, at[1]))
    qtbot.waitUntil(lambda: numbers(panel) == ["1", "3", "4"])
    assert panel.canvas.spots[rooms(panel)[-1].id].at == at


def test_pins_on_a_picture_are_dropped_dragged_and_saved_with_it(show, qtbot, workspace, tmp_path):
    Image.new("RGB", (800, 600), "tan").save(tmp_path / "scan.png")
    panel = show(read_source(tmp_path / "scan.png"))
    for place in ((5, 5), (25, 15)):
        qtbot.mouseClick(panel.canvas, LEFT, pos=point(panel, *place))
    drag(qtbot, panel, point(panel, 5, 5), point(panel, 10, 20))
    assert [room.key for room in rooms(panel)] == numbers(panel) == ["1", "2"]
    saved = LevelMap.of(panel.record_id, read_campaign(workspace.campaign.path))
    assert Image.open(BytesIO(saved.picture.data)).tobytes() == Image.open(tmp_path / "scan.png").tobytes()
    assert sorted((pin.x, pin.y) for pin in saved.pins.pins) == [
        pytest.approx((10, 20), abs=0.2),
        pytest.approx((25, 15), abs=0.2),
    ]
    choose(panel, "Remove this room’s pin")
    assert (numbers(panel), panel.hint.text()) == (["2"], "Click where room 1 is.")


def test_a_map_is_drawn_for_a_level_that_has_none_and_removed_again(show, qtbot, workspace):
    panel = show(read_text("1. Hall\n2. Crypt\n2a. Niche\nB7. Well"))
    with answering(lambda dialog: dialog.accept()):
        click(panel, "Draw one for me…")
    qtbot.waitUntil(lambda: numbers(panel) == ["1", "2", "2a", "B7"])
    choose(panel, "Players’ view")
    qtbot.waitUntil(lambda: panel.canvas.is_painted)
    assert numbers(panel) == []
    choose(panel, "Remove the map")
    assert not LevelMap.of(panel.record_id, workspace.records)
    assert len(rooms(panel)) == 4


def test_the_map_is_saved_as_png_and_svg(show, tmp_path):
    panel = show(read_text(WATABOU))
    for name, title in (
        ("a.png", "Referee’s map as PNG…"),
        ("b.png", "Players’ map as PNG…"),
        ("a.svg", "Referee’s map as SVG…"),
    ):
        with answering(file_named(tmp_path / name)):
            choose(panel, title)
    referees, players = (
        sum(Image.open(tmp_path / name).convert("L").histogram()[:64]) for name in ("a.png", "b.png")
    )
    assert referees > players > 1_000
    assert QSvgRenderer(str(tmp_path / "a.svg")).isValid()


@pytest.mark.parametrize(("title", "name"), [("Markdown…", "a.md"), ("CSV…", "a.csv"), ("JSON…", "a.json")])
def test_the_key_is_saved_and_reads_back(show, tmp_path, title, name):
    panel = show(read_text("1. Hall\nCold.\n2. Crypt"))
    with answering(file_named(tmp_path / name)):
        choose(panel, title)
    again = read_source(tmp_path / name).as_one().rooms
    assert [(room.key, room.title, room.notes) for room in again] == [
        ("1", "Hall", "Cold."),
        ("2", "Crypt", ""),
    ]


def test_a_changed_mark_is_painted_as_if_the_whole_map_had_been(show, qtbot, workspace):
    panel = show(read_text("\n".join(f"{key}. Hall" for key in range(1, 41))))
    with answering(lambda dialog: click(dialog, "Draw it")):
        click(panel, "Draw one for me…")

    def picture():
        qtbot.waitUntil(lambda: panel.canvas.is_painted)
        return panel.canvas.grab().toImage()

    before = picture()
    for room in rooms(panel)[::3]:
        workspace.edit(lambda room=room: Change("Lock", [replace(room, locked=True)]))
    patched = picture()
    panel.canvas.clear()
    panel.refresh(None)
    assert before != patched == picture()


def test_the_players_map_file_does_not_give_the_levels_name_away(show, workspace, tmp_path):
    def save(dialog):
        assert "Vampire" not in dialog.selectedFiles()[0]
        file_named(tmp_path / "map.svg")(dialog)

    panel = show(read_text(WATABOU))
    workspace.edit(lambda: rename(workspace.records.get(Level, panel.record_id), "The Vampire’s Rest"))
    with answering(save):
        choose(panel, "Players’ map as SVG…")
    assert "Vampire" not in (tmp_path / "map.svg").read_text(encoding="utf-8")


def test_a_scan_of_the_referees_map_is_never_offered_as_the_players(show, tmp_path):
    Image.new("L", (90, 60), "white").save(tmp_path / "scan.png")
    panel = show(read_source(tmp_path / "scan.png"))
    for_players = [each for each in panel.findChildren(QAction) if each.text().startswith("Players’")]
    assert [each.isEnabled() for each in for_players] == [False] * 3
    records = panel.workspace.records
    assert level_chart(records.get(Level, panel.record_id), records, players=True) is None
