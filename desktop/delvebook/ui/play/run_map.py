"""The referee's map on the Run screen: a click moves the party, or shows the players more."""

from functools import lru_cache, partial
from math import ceil, dist

from PySide6.QtCore import QPoint, QPointF, QRect, QRectF, Qt, QTimer, Signal
from PySide6.QtGui import (
    QActionGroup,
    QColor,
    QImage,
    QKeyEvent,
    QMouseEvent,
    QPainter,
    QPainterPath,
    QPainterPathStroker,
    QPen,
    QPixmap,
)
from PySide6.QtWidgets import QSizePolicy, QStackedWidget, QWidget

from delvebook.core.records import Step, part_id
from delvebook.dungeon.level import Level, Room, rooms_of
from delvebook.dungeon.maps.layout import layout_of
from delvebook.dungeon.maps.outlines import figure
from delvebook.dungeon.maps.plan import Area, Plan, Point, cell_at
from delvebook.operations import exploring
from delvebook.play.exploring import Exploration, Patch, is_secret, secret_door_at
from delvebook.ui.kit.row_list import Line, RowList
from delvebook.ui.kit.theme import LIGHT
from delvebook.ui.kit.widgets import action, column, label, panel, row, tool_button
from delvebook.ui.maps.map_view import MapGraphicsView
from delvebook.ui.maps.painting import squares_image
from delvebook.ui.play.runner import PlayRunner
from delvebook.views.map import MapView, StairsLink, referees_map

MOVE, REVEAL, BRUSH, HIDE = "Move the party", "Reveal", "Reveal with a brush", "Hide again"
_TOOLS = {MOVE: "walk", REVEAL: "eye", BRUSH: "brush", HIDE: "eye-off"}
_HINTS = {
    MOVE: "Click a room to enter it, or right-click to read it. Click passages, secret doors and stairs too.",
    REVEAL: "Click a room, passage or secret door. The party stays where it is.",
    HIDE: "Click a room or passage to black it out again.",
}
_PICTURE_HINTS = {
    MOVE: "Click a room’s number to enter it, or right-click to read it. The other tools reveal.",
    REVEAL: "Drag a rectangle over what the players may see.",
    BRUSH: "Paint over what the players may see.",
    HIDE: "Drag a rectangle over what they may not.",
}
_BRUSH_PIXELS = 36
_REVEALED = QColor(255, 196, 0, 70)
_VEIL = QColor(20, 30, 50, 110)


class _RefereesView(MapGraphicsView):
    """Tints what the players can see of a plan, and veils what they cannot see of a picture."""

    def __init__(self, runner: PlayRunner) -> None:
        super().__init__()
        self._runner, self.tool = runner, MOVE
        self.tint = QImage()
        self.figures: list[QPainterPath] = []
        """The tint of round and many-sided rooms, which fill only part of their squares."""
        self.visited: list[Point] = []
        self.veil = QPainterPath()
        self._stroke: list[Point] = []

    @property
    def _patch(self) -> Patch:
        if self.tool == BRUSH:
            return Patch(tuple(self._stroke), _BRUSH_PIXELS / self.pixels)
        return Patch((self._stroke[0], self._stroke[-1]), hides=self.tool == HIDE)

    def mousePressEvent(self, event: QMouseEvent) -> None:
        if self.shown.picture and self.tool != MOVE and event.button() == Qt.MouseButton.LeftButton:
            self._stroke = [self.on_map(event.position())]
        else:
            self.call_off()
            super().mousePressEvent(event)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.key() == Qt.Key.Key_Escape:
            self.call_off()
        super().keyPressEvent(event)

    def call_off(self) -> None:
        """The button that is being held shows the players nothing when it is let go."""
        self._stroke, self._pressed = [], None
        self.viewport().update()

    def mouseMoveEvent(self, event: QMouseEvent) -> None:
        if not self._stroke:
            super().mouseMoveEvent(event)
        elif (event.position() - self.on_screen(self._stroke[-1])).manhattanLength() > 4:
            self._stroke.append(self.on_map(event.position()))
            self.viewport().update()

    def mouseReleaseEvent(self, event: QMouseEvent) -> None:
        if not self._stroke:
            super().mouseReleaseEvent(event)
            return
        self._stroke.append(self.on_map(event.position()))
        patch, self._stroke = self._patch, []
        if patch.width or patch.points[0] != patch.points[-1]:
            self._runner.act(exploring.paint_picture, patch)

    def drawForeground(self, painter: QPainter, rect: QRectF | QRect) -> None:
        painter.fillPath(self.veil, _VEIL)
        painter.setPen(Qt.PenStyle.NoPen)
        painter.setBrush(_REVEALED)
        painter.setRenderHint(QPainter.RenderHint.Antialiasing, False)
        corner = self.tint.offset()
        part = QRectF(rect).toAlignedRect().intersected(self.tint.rect().translated(corner))
        if not part.isEmpty():
            painter.drawImage(part, self.tint, part.translated(-corner))
        painter.setRenderHint(QPainter.RenderHint.Antialiasing)
        for each in self.figures:
            painter.drawPath(each)
        if self._stroke:
            painter.drawPath(_path_of(self._patch))
        reach = 0.8 * self.map_scene.number_size
        in_view = QRectF(rect).adjusted(-2 * reach, -2 * reach, 2 * reach, 2 * reach)
        ring = _ring(reach * self.pixels, self.devicePixelRatioF())
        middle = QRectF(QPointF(), ring.deviceIndependentSize()).center()
        painter.save()
        painter.resetTransform()
        for at in self.visited:
            if in_view.contains(*at):
                painter.drawPixmap(self.on_screen(at) - middle, ring)
        painter.restore()


@lru_cache(maxsize=2)
def _ring(radius: float, pixel_ratio: float) -> QPixmap:
    """Round a visited room's number. Hundreds are stamped far sooner than they would be stroked."""
    side = ceil((2 * radius + 3) * pixel_ratio)
    ring, middle = QPixmap(side, side), side / pixel_ratio / 2
    ring.setDevicePixelRatio(pixel_ratio)
    ring.fill(Qt.GlobalColor.transparent)
    with QPainter(ring) as painter:
        painter.setRenderHint(QPainter.RenderHint.Antialiasing)
        painter.setPen(QPen(QColor(LIGHT.accent), 1.5))
        painter.drawEllipse(QPointF(middle, middle), radius, radius)
    return ring


def _path_of(patch: Patch) -> QPainterPath:
    path, points = QPainterPath(), [QPointF(*point) for point in patch.outline]
    if not patch.width:
        path.addPolygon([*points, points[0]])
        return path
    path.addPolygon([*points, points[-1] + QPointF(0.001, 0)])
    pen = QPen(Qt.GlobalColor.black, patch.width, c=Qt.PenCapStyle.RoundCap, j=Qt.PenJoinStyle.RoundJoin)
    return QPainterPathStroker(pen).createStroke(path)


def _figure_of(area: Area, plan: Plan) -> QPainterPath:
    """With the squares by which its ways out cross to the edge of its rectangle."""
    path, layout, floor = _path_of(Patch(figure(area))), layout_of(plan), set(area.floor())
    path.setFillRule(Qt.FillRule.WindingFill)
    for cell in floor.intersection(layout.at_breaks):
        if not floor.issuperset(layout.steps(cell)):
            path.addRect(*cell, 1, 1)
    return path


class RunMap(QWidget):
    """A level with no map has a list of its rooms instead."""

    room_wanted = Signal(str)

    def __init__(self, runner: PlayRunner) -> None:
        super().__init__()
        self._runner, self._level_id = runner, ""
        self._seen = Exploration(id="")
        self.view, self.hint = _RefereesView(runner), label(role="caption", wrap=True)
        self.view.clicked.connect(lambda place: self._clicked((place.x(), place.y())))
        self.view.link_clicked.connect(self._follow_link)
        self.rooms = RowList[str](
            "Rooms", ("Room", "Title", ""), "There is no level with rooms yet. Stock one first.", 1
        )
        self.rooms.itemClicked.connect(self._enter_listed)
        self.rooms.itemActivated.connect(self._enter_listed)
        for each_view, read in ((self.view, self._read_mapped), (self.rooms, self._read_listed)):
            each_view.setContextMenuPolicy(Qt.ContextMenuPolicy.CustomContextMenu)
            each_view.customContextMenuRequested.connect(read)
        self.tools = {
            name: action(self, name, partial(self._take_tool, name), icon_name=picture)
            for name, picture in _TOOLS.items()
        }
        group = QActionGroup(self)
        for each in self.tools.values():
            each.setCheckable(True)
            group.addAction(each)
        self.tools[MOVE].setChecked(True)
        self._buttons = {name: tool_button(each) for name, each in self.tools.items()}
        fit = tool_button(action(self, "Show the whole map", self.view.fit, icon_name="arrows-maximize"))
        self._pages = QStackedWidget()
        self._pages.addWidget(self.rooms)
        self.hint.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Preferred)
        self._pages.addWidget(
            panel(column((self.view, 1), row(*self._buttons.values(), (self.hint, 1), fit, gap=2), gap=2))
        )
        self.setLayout(column(self._pages))

    def show_level(self, level: Level | None, step: Step | None) -> None:
        """`step` is what changed, or None if anything may have."""
        records, level_id = self._runner.workspace.records, level.id if level else ""
        is_new, self._level_id = level_id != self._level_id, level_id
        seen, before = Exploration.of(level_id, records), self._seen
        self._seen = seen
        edits = step.edits if step else ()
        redrawn = (
            is_new
            or step is None
            or any(
                level_id in (edit.id, edit.row.owner_id) and edit.row.kind != Exploration.kind
                for edit in edits
            )
        )
        if redrawn:
            view = level and referees_map(level, records)
            self._pages.setCurrentIndex(int(view is not None))
            if is_new:
                self.view.call_off()
                self.view.clear()
            self.view.show_map(view or MapView())
            self._buttons[BRUSH].setVisible(bool(view and view.picture))
            self._take_tool(MOVE if is_new else self.view.tool)
        if redrawn or seen != before:
            self._show_exploration(level, turn=seen.here != before.here and not is_new)

    def _show_exploration(self, level: Level | None, turn: bool) -> None:
        seen, view = self._seen, self.view
        if self._pages.currentIndex() == 0:
            rooms = rooms_of(level, self._runner.workspace.records) if level else []
            self.rooms.show_lines(
                Line(each.id, (each.key, each.title, self._standing(each)), each.cleared) for each in rooms
            )
            self.rooms.choose(part_id(self._level_id, seen.here))
            return
        plan = Plan() if view.shown.picture else view.shown.plan
        shaped = [
            each for each in plan.areas if each.shape != "box" and not each.cells and each.room in seen.rooms
        ]
        squares = seen.squares(plan) if plan.has_floor else set()
        view.tint = squares_image(squares.difference(*[each.floor() for each in shaped]), _REVEALED)
        view.figures = [_figure_of(each, plan) for each in shaped]
        view.veil = QPainterPath()
        if picture := view.shown.picture:
            view.veil.addRect(picture.x, picture.y, picture.width, picture.height)
            for patch in seen.patches:
                view.veil = (view.veil.united if patch.hides else view.veil.subtracted)(_path_of(patch))
        labels = [view.labels.get(part_id(self._level_id, room)) for room in seen.visited]
        view.visited = [each.at for each in labels if each]
        view.highlight(here := part_id(self._level_id, seen.here))
        if turn and here in view.labels:
            # Later, since a screen that has just opened has no size yet.
            QTimer.singleShot(0, view, partial(view.turn_to, view.labels[here].at))
        view.viewport().update()

    def _standing(self, room: Room) -> str:
        if room.local_id == self._seen.here:
            return "here"
        return "cleared" if room.cleared else "visited" if room.local_id in self._seen.visited else ""

    def _take_tool(self, name: str) -> None:
        self.view.tool = name
        self.tools[name].setChecked(True)
        self.hint.setText((_PICTURE_HINTS if self.view.shown.picture else _HINTS).get(name, ""))

    def _read_mapped(self, at: QPoint) -> None:
        self.room_wanted.emit(self.view.room_at(self.view.on_map(QPointF(at))) or "")

    def _read_listed(self) -> None:
        self.room_wanted.emit(self.rooms.current or "")

    def _enter_listed(self) -> None:
        if (room_id := self.rooms.current) and room_id != part_id(self._level_id, self._seen.here):
            self._runner.act(exploring.enter_room, room_id)

    def _follow_link(self, link: StairsLink) -> None:
        stairs = [
            each for each in self.view.shown.plan.stairs if each.to and each.to.level_id == link.level_id
        ]
        if stairs and self.view.tool == MOVE:
            self._runner.act(exploring.take_stairs, min(stairs, key=lambda each: dist(each.cell, link.at)))

    def _clicked(self, place: Point) -> None:
        plan, cell, tool, act = self.view.shown.plan, cell_at(place), self.view.tool, self._runner.act
        layout, room_id = layout_of(plan), self.view.room_at(place)
        stairs, was_here = layout.stairs_at.get(cell), room_id == part_id(self._level_id, self._seen.here)
        is_reached = self.view.shown.picture or (stairs and cell in self._seen.squares(plan))
        self._runner.workspace.announced.emit("")
        if tool != HIDE and (door := secret_door_at(self._seen, plan, place)):
            act(exploring.reveal_secret_door, door)
        elif tool == MOVE and stairs and stairs.kind != "steps" and is_reached:
            act(exploring.take_stairs, stairs)
        elif tool == MOVE and is_secret(self._seen, plan, cell):
            self.room_wanted.emit(room_id)
            self._runner.workspace.announced.emit("The way there is secret. Click its door once it is found.")
        elif tool == MOVE and room_id:
            act(exploring.enter_room, room_id)
            if was_here:
                self.room_wanted.emit(room_id)
        elif cell in layout.floor:
            act(exploring.hide if tool == HIDE else exploring.reveal, cell)
