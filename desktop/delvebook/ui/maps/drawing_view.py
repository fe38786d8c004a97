"""The map with a tool in hand. It turns the mouse and the keyboard into gestures, and shows their ghosts."""

from collections.abc import Sequence
from math import ceil, floor

from PySide6.QtCore import QEvent, QLineF, QPointF, QRect, QRectF, Qt, Signal
from PySide6.QtGui import QColor, QFocusEvent, QKeyEvent, QMouseEvent, QPainter, QPainterPath, QPen
from PySide6.QtWidgets import QGraphicsRectItem, QStyleOptionGraphicsItem, QWidget

from delvebook.dungeon.maps import selection
from delvebook.dungeon.maps.outlines import box
from delvebook.dungeon.maps.plan import Cell, MapLabel, Point, Stairs
from delvebook.dungeon.maps.regions import area_bounds
from delvebook.dungeon.maps.selection import Selection
from delvebook.exports.maps.symbols import caption_shapes
from delvebook.operations import map_drawing
from delvebook.ui.kit.theme import colours
from delvebook.ui.kit.widgets import ARROWS
from delvebook.ui.maps.board import Board, Gesture, Ghost, Tool
from delvebook.ui.maps.map_view import MapGraphicsView
from delvebook.ui.maps.painting import Inks, Paint, joined, prepared
from delvebook.ui.maps.select_tools import (
    HANDLE_PIXELS,
    PanTool,
    SelectTool,
    handles,
    lone_area,
    nudge,
    outlines_of_piece,
    stretched,
)
from delvebook.ui.maps.stamp_tools import edit_label
from delvebook_printables.drawing import Shape, extent

_LEAST_GRID_PIXELS = 6
_WORDS_PIXELS = 14
_LEFT, _SHIFT, _CONTROL = (
    Qt.MouseButton.LeftButton,
    Qt.KeyboardModifier.ShiftModifier,
    Qt.KeyboardModifier.ControlModifier,
)
_RESIZE_CURSORS = {
    (1, 0): Qt.CursorShape.SizeHorCursor,
    (0, 1): Qt.CursorShape.SizeVerCursor,
    (1, 1): Qt.CursorShape.SizeFDiagCursor,
    (1, -1): Qt.CursorShape.SizeBDiagCursor,
}


class _Signs(QGraphicsRectItem):
    def __init__(self) -> None:
        super().__init__()
        self._strokes: list[Paint] = []
        self.setZValue(7)

    def show_shapes(self, shapes: Sequence[Shape], inks: Inks) -> None:
        self._strokes = [prepared(shape, inks) for shape in shapes]
        rect = QRectF()
        for left, top, right, bottom in map(extent, shapes):
            rect = rect.united(QRectF(left, top, right - left, bottom - top))
        self.setRect(rect)
        self.update()

    def paint(
        self, painter: QPainter, option: QStyleOptionGraphicsItem, widget: QWidget | None = None
    ) -> None:
        for stroke in self._strokes:
            stroke(painter)


class DrawingView(MapGraphicsView):
    selection_changed = Signal()
    escaped = Signal()
    finished = Signal()
    """A gesture has been carried out."""

    def __init__(self) -> None:
        super().__init__()
        self.board: Board | None = None
        self.tool: Tool = PanTool()
        self.shows_grid = False
        self.pointer: Point | None = None
        self._by_keyboard = False
        self._points: list[Point] = []
        self._faults: Sequence[Point] = ()
        self._selected, self._handles, self._flags = (self.add_outline(height) for height in (3, 6, 5))
        self._ghost, self._cursor = self.add_outline(6), self.add_outline(8)
        self._signs, self._words = _Signs(), _Signs()
        for item in (self._signs, self._words):
            self.map_scene.addItem(item)
        self.viewport().setMouseTracking(True)
        self.setAccessibleDescription("Arrow keys move the pointer, and Space presses and lets go.")

    @property
    def is_drawing(self) -> bool:
        return self.board is not None and not isinstance(self.tool, PanTool)

    @property
    def keyboard_pointer(self) -> Point | None:
        return self.pointer if self._by_keyboard else None

    def use(self, tool: Tool) -> None:
        self.tool, self._points = tool, []
        self.rescaled()
        self._show_cursor()

    def use_board(self, board: Board) -> None:
        """What was selected stays so, if it is still there."""
        if self.board and self.board.level_id == board.level_id:
            kept = selection.still_in(board.plan, self.board.selection)
            rooms = [
                room
                for room in kept.rooms
                if room in board.layout.place_of or board.room_id(room) in self.labels
            ]
            board.selection = Selection(frozenset(rooms), kept.passages, kept.things)
        self.board, self._points = board, []
        self._show_selection()
        self.show_ghost()

    def select(self, chosen: Selection) -> None:
        if self.board and chosen != self.board.selection:
            self.board.selection = chosen
            self._show_selection()
            self.selection_changed.emit()

    def flag(self, places: Sequence[Point]) -> None:
        self._faults, path = places, QPainterPath()
        reach = max(1.1, 9 / self.pixels)
        for place in places:
            path.addEllipse(QPointF(*place), reach, reach)
        self.outline(self._flags, path, colours().warning, 0)
        self._flags.setPen(QPen(QColor(colours().warning), 1.5 / self.pixels, Qt.PenStyle.DashLine))

    def rescaled(self) -> None:
        super().rescaled()
        if hasattr(self, "_words"):
            self._show_selection()
            self.flag(self._faults)
            self.show_ghost()

    def _show_selection(self) -> None:
        path, grips = QPainterPath(), QPainterPath()
        # In the players' view, an outline would give a hidden room away.
        if self.board and self.board.plan is self.shown.plan and (chosen := self.board.selection):
            is_one_room = (
                len(chosen.rooms) == 1 and self.board.room_id(next(iter(chosen.rooms))) in self.labels
            )
            path = self.rooms_path(map(self.board.room_id, chosen.rooms))
            if chosen.passages or chosen.things or not is_one_room:
                pins = chosen.rooms - self.board.layout.place_of.keys()
                path = self.rooms_path(map(self.board.room_id, pins))
                path.addPath(
                    joined(outlines_of_piece(selection.piece_of(self.board.plan, chosen)), closed=True)
                )
            if isinstance(self.tool, SelectTool):
                half = HANDLE_PIXELS / self.pixels
                grips = joined(
                    [box(x - half, y - half, 2 * half, 2 * half) for x, y in handles(self.board).values()],
                    closed=True,
                )
        self.outline(self._selected, path, colours().accent, 40)
        self.outline(self._handles, grips, colours().accent)
        self._handles.setBrush(QColor(colours().card))

    def show_ghost(self, modifiers: Qt.KeyboardModifier = Qt.KeyboardModifier.NoModifier) -> None:
        ghost, cross, words = Ghost(), QPainterPath(), list[Shape]()
        if self.board and self.is_drawing and self.pointer:
            ghost, (x, y) = self.tool.ghost(self.board, self._gesture(modifiers)), self.pointer
            if ghost.words:
                words = caption_shapes(
                    (x, y - max(26 / self.pixels, 1.1)), ghost.words, _WORDS_PIXELS / self.pixels
                )
            if self._by_keyboard:
                cross = joined([((x - 0.3, y), (x + 0.3, y)), ((x, y - 0.3), (x, y + 0.3))], closed=False)
        colour = colours().error if ghost.removes else colours().accent
        self.outline(self._ghost, joined(ghost.outlines, closed=True), colour, 70)
        self.outline(self._cursor, cross, colours().accent)
        self._signs.show_shapes(ghost.signs, (colour, colours().card))
        self._words.show_shapes(words, (colours().card, colour))

    def _show_cursor(self) -> None:
        shape = Qt.CursorShape.CrossCursor if self.is_drawing else Qt.CursorShape.ArrowCursor
        if isinstance(self.tool, SelectTool) and self.board:
            sides = self.pointer and self.tool.handle_at(self.board, self.pointer)
            over_link = self.pointer and self.link_at(self.pointer)
            shape = Qt.CursorShape.PointingHandCursor if over_link else Qt.CursorShape.ArrowCursor
            if sides:
                shape = _RESIZE_CURSORS.get(sides) or _RESIZE_CURSORS[-sides[0], -sides[1]]
        if self.viewport().cursor().shape() != shape:
            self.viewport().setCursor(shape)

    def _gesture(self, modifiers: Qt.KeyboardModifier) -> Gesture:
        assert self.pointer
        return Gesture(
            tuple(self._points) or (self.pointer,), bool(modifiers & _SHIFT), bool(modifiers & _CONTROL)
        )

    def _point_at(self, place: Point, modifiers: Qt.KeyboardModifier) -> None:
        self.pointer = place
        if self._points:
            self._points.append(place)
        self.show_ghost(modifiers)

    def _press(self) -> None:
        assert self.pointer
        # Or the map would jump to fit whatever is drawn.
        self.is_fitted = False
        self._points = [self.pointer]

    def _let_go(self, modifiers: Qt.KeyboardModifier) -> None:
        assert self.board
        gesture, self._points = self._gesture(modifiers), []
        if (chosen := self.tool.finish(self.board, gesture)) is not None:
            self.select(chosen)
        self.finished.emit()
        self.show_ghost()

    def drawBackground(self, painter: QPainter, rect: QRectF | QRect) -> None:
        super().drawBackground(painter, rect)
        if self.shows_grid and self.pixels >= _LEAST_GRID_PIXELS:
            west, north, east, south = (
                floor(rect.left()),
                floor(rect.top()),
                ceil(rect.right()),
                ceil(rect.bottom()),
            )
            ink = QColor(self.map_scene.inks[self.map_scene.rock != QColor(self.map_scene.inks[1])])
            ink.setAlpha(42 if self.shown.picture else 22)
            painter.save()
            painter.setRenderHint(QPainter.RenderHint.Antialiasing, False)
            painter.setPen(QPen(ink, 0))
            painter.drawLines(
                [QLineF(x, north, x, south) for x in range(west, east + 1)]
                + [QLineF(west, y, east, y) for y in range(north, south + 1)]
            )
            painter.restore()

    def mousePressEvent(self, event: QMouseEvent) -> None:
        if self.is_drawing and event.button() == _LEFT:
            self._by_keyboard, self.pointer = False, self.on_map(event.position())
            self._press()
        else:
            self._points = []
            super().mousePressEvent(event)

    def mouseDoubleClickEvent(self, event: QMouseEvent) -> None:
        is_selecting = self.board and isinstance(self.tool, SelectTool)
        thing = selection.thing_at(self.shown.plan, self.on_map(event.position())) if is_selecting else None
        if self.board and isinstance(thing, MapLabel):
            edit_label(self.board, thing)
        elif isinstance(thing, Stairs) and (link := self.link_of(thing)):
            self.link_clicked.emit(link)
        else:
            self.mousePressEvent(event)

    def mouseMoveEvent(self, event: QMouseEvent) -> None:
        if not self._points:
            super().mouseMoveEvent(event)
        elif self._by_keyboard:
            return
        else:
            self._keep_in_sight(event.position(), 0, most=12)
        if self.is_drawing:
            self._by_keyboard = False
            self._point_at(self.on_map(event.position()), event.modifiers())
            self._show_cursor()

    def mouseReleaseEvent(self, event: QMouseEvent) -> None:
        if not self._points or event.button() != _LEFT:
            super().mouseReleaseEvent(event)
            return
        if (place := self.on_map(event.position())) != self._points[-1]:
            self._points.append(place)
        self._let_go(event.modifiers())

    def _keep_in_sight(self, point: QPointF, margin: int, most: int = 10_000) -> None:
        inside = QRectF(self.viewport().rect()).adjusted(margin, margin, -margin, -margin)
        across = min(max(point.x(), inside.left()), inside.right()) - point.x()
        down = min(max(point.y(), inside.top()), inside.bottom()) - point.y()
        if across or down:
            self.pan(QPointF(min(max(across, -most), most), min(max(down, -most), most)))

    def leaveEvent(self, event: QEvent) -> None:
        if not (self._points or self._by_keyboard):
            self.pointer = None
            self.show_ghost()

    def focusOutEvent(self, event: QFocusEvent) -> None:
        super().focusOutEvent(event)
        self._points = []
        self.show_ghost()

    def keyPressEvent(self, event: QKeyEvent) -> None:
        key, modifiers = Qt.Key(event.key()), event.modifiers()
        if not (self.board and self.is_drawing):
            super().keyPressEvent(event)
        elif key in ARROWS:
            self._arrow(self.board, ARROWS[key], modifiers)
        elif key in (Qt.Key.Key_Space, Qt.Key.Key_Return, Qt.Key.Key_Enter):
            if not self._points:
                self._move_pointer((0, 0), modifiers)
                self._press()
                if self.tool.drags:
                    return
            self._let_go(modifiers)
        elif key == Qt.Key.Key_Escape:
            if not self._points:
                self.escaped.emit()
            self._points = []
            self.show_ghost()
        else:
            super().keyPressEvent(event)

    def _arrow(self, board: Board, heading: Cell, modifiers: Qt.KeyboardModifier) -> None:
        is_selecting = isinstance(self.tool, SelectTool) and board.selection
        if is_selecting and modifiers & _SHIFT:
            self.is_fitted = False
            self.select(nudge(board, board.selection, heading))
        elif is_selecting and modifiers & _CONTROL and (area := lone_area(board)):
            self.is_fitted = False
            board.edit(map_drawing.resize, area.room, stretched(area_bounds(area), (1, 1), heading))
        else:
            self._move_pointer(heading, modifiers)

    def _move_pointer(self, heading: Cell, modifiers: Qt.KeyboardModifier) -> None:
        """It starts from the mouse, or else the middle of the view, and keeps to the middles of squares."""
        stride, (x, y) = (
            self.tool.stride,
            self.pointer or self.on_map(QRectF(self.viewport().rect()).center()),
        )
        x, y = (round((each - 0.5) / stride) * stride + 0.5 for each in (x, y))
        self._by_keyboard = True
        self._point_at(place := (x + heading[0] * stride, y + heading[1] * stride), modifiers)
        self._keep_in_sight(self.on_screen(place), 30)
