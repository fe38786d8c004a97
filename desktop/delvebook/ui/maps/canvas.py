"""A map on screen, to pan, zoom and click."""

from collections.abc import Sequence

from PySide6.QtCore import QEvent, QPointF, QRectF, Qt, QTimer, Signal
from PySide6.QtGui import (
    QColor,
    QKeyEvent,
    QMouseEvent,
    QPainter,
    QPaintEvent,
    QPen,
    QResizeEvent,
    QWheelEvent,
)
from PySide6.QtWidgets import QApplication, QWidget

from delvebook.dungeon.maps.outlines import outlines_of
from delvebook.exports.maps.chart import label_shapes
from delvebook.ui.kit.theme import colours
from delvebook.ui.maps.painting import ON_PAPER, SMOOTH, Backdrop, Inks, Numbers, Painting, joined, paint_all
from delvebook.ui.maps.tiles import Tiles
from delvebook.views.map import MapView, RoomLabel

ZOOM_STEP = 1.3

_LEGIBLE_PIXELS, _MOST_PIXELS = 11, 120
"""The height of a room's number on screen."""
_MOST_NUMBERS_SHOWN = 400
_ARROWS = {
    Qt.Key.Key_Left: (-1, 0),
    Qt.Key.Key_Right: (1, 0),
    Qt.Key.Key_Up: (0, -1),
    Qt.Key.Key_Down: (0, 1),
}


class MapCanvas(QWidget):
    """Signals give places in squares."""

    clicked = Signal(QPointF)
    pin_dropped = Signal(str, QPointF)

    def __init__(self) -> None:
        super().__init__()
        self.setFocusPolicy(Qt.FocusPolicy.StrongFocus)
        self.setAccessibleName("Map")
        self.setMinimumSize(120, 120)
        self.backdrop: Backdrop | None = None
        self.spots: dict[str, RoomLabel] = {}
        self.scale = 1.0
        self.is_painted = False
        self._origin = QPointF()
        self._fitted = True
        self._stale = False
        self._chosen = ""
        self._tiles: Tiles | None = None
        self._pressed: QPointF | None = None
        self._dragging = False
        self._held: RoomLabel | None = None
        self._pointer = QPointF()

    def show_map(self, view: MapView) -> None:
        self.show_backdrop(Backdrop(view), view.labels)

    def show_backdrop(self, backdrop: Backdrop, spots: Sequence[RoomLabel]) -> None:
        old, self.backdrop = self.backdrop, backdrop
        new_spots = {spot.room_id: spot for spot in spots}
        if backdrop is not old or new_spots != self.spots:
            self.spots = new_spots
            self._stale, self.is_painted = True, False
            if not old or old.box != backdrop.box:
                self._tiles = None
                self.fit()
            self.update()

    def show_spot(self, spot: RoomLabel) -> None:
        """In place of the one that its room has now."""
        old, self.spots[spot.room_id] = self.spots[spot.room_id], spot
        if spot != old and self._tiles:
            for each in (old, spot):
                reach = (2 + len(each.key) / 3) * self._legible_size()
                self._tiles.forget(QRectF(each.at[0] - reach, each.at[1] - reach, 2 * reach, 2 * reach))
            self.is_painted = False
            self.update()

    def clear(self) -> None:
        self.backdrop = self._tiles = None
        self.spots, self.is_painted = {}, False
        self.update()

    def choose(self, room_id: str, *, turn: bool) -> None:
        """Marks that room, and may turn to it if it is out of sight or too small to read."""
        self._chosen = room_id
        if turn and (spot := self.spots.get(room_id)) and self.backdrop:
            if self.scale * self.backdrop.unit < _LEGIBLE_PIXELS / 3:
                self.zoom(
                    _LEGIBLE_PIXELS / self.backdrop.unit / self.scale, self.on_screen(QPointF(*spot.at))
                )
            if not QRectF(self.rect()).adjusted(16, 16, -16, -16).contains(self.on_screen(QPointF(*spot.at))):
                self.pan(QRectF(self.rect()).center() - self.on_screen(QPointF(*spot.at)))
        self.update()

    def on_screen(self, place: QPointF) -> QPointF:
        return self._origin + place * self.scale

    def on_map(self, point: QPointF) -> QPointF:
        return (point - self._origin) * (1 / self.scale)

    def spot_at(self, place: QPointF) -> RoomLabel | None:
        def away(spot: RoomLabel) -> float:
            return abs(complex(*spot.at) - complex(place.x(), place.y()))

        nearest = min(self.spots.values(), key=away, default=None)
        return nearest if nearest and self.backdrop and away(nearest) < self._legible_size() else None

    def fit(self) -> None:
        if self.backdrop:
            self._rescale(self._whole_scale())
            self._move_to(QRectF(self.rect()).center() - self.backdrop.rect.center() * self.scale)
            self._fitted = True

    def zoom(self, by: float, about: QPointF | None = None) -> None:
        if self.backdrop:
            about = QRectF(self.rect()).center() if about is None else about
            place = self.on_map(about)
            self._rescale(
                max(self._whole_scale() / 2, min(self.scale * by, _MOST_PIXELS / self.backdrop.unit))
            )
            self._move_to(about - place * self.scale)

    def pan(self, by: QPointF) -> None:
        self._move_to(self._origin + by)

    def _whole_scale(self) -> float:
        assert self.backdrop
        whole = self.backdrop.rect
        return min(self.width() / whole.width(), self.height() / whole.height(), 32 / self.backdrop.unit)

    def _rescale(self, scale: float) -> None:
        if scale != self.scale:
            self.scale, self._stale = scale, True

    def _move_to(self, origin: QPointF) -> None:
        """Some of the map always stays in sight."""
        if self.backdrop:
            whole, scale = self.backdrop.rect, self.scale
            x = min(max(origin.x(), 40 - whole.right() * scale), self.width() - 40 - whole.left() * scale)
            y = min(max(origin.y(), 40 - whole.bottom() * scale), self.height() - 40 - whole.top() * scale)
            self._origin = QPointF(round(x), round(y))
            self._fitted = self.is_painted = False
            self.update()

    def _inks(self) -> Inks:
        return (
            (colours().text, colours().card) if self.backdrop and not self.backdrop.is_picture else ON_PAPER
        )

    def _legible_size(self) -> float:
        """Numbers shrink with the map only once they have outgrown its rooms."""
        assert self.backdrop
        unit = self.backdrop.unit
        return next(
            (unit * by for by in (1, 1.4, 1.8) if unit * by * self.scale >= _LEGIBLE_PIXELS), 2.2 * unit
        )

    def _new_tiles(self) -> Tiles:
        assert self.backdrop
        unit = self.backdrop.unit
        layers: list[Painting | Numbers] = [self.backdrop.floor]
        if len(self.spots) < _MOST_NUMBERS_SHOWN or self.scale * unit > 3:
            layers.append(Numbers(self.spots, self._legible_size()))
        return Tiles(layers, self.scale, self._inks(), colours().card, self._tiles)

    def paintEvent(self, event: QPaintEvent) -> None:
        with QPainter(self) as painter:
            painter.fillRect(self.rect(), QColor(colours().card))
            if not self.backdrop:
                return
            if self._tiles is None or self._stale:
                self._tiles, self._stale = self._new_tiles(), False
            self.is_painted = self._tiles.paint(painter, self._origin, QRectF(self.rect()))
            if not self.is_painted:
                QTimer.singleShot(0, self, self.update)
            if self.hasFocus():
                painter.setPen(QColor(colours().accent))
                painter.drawRect(self.rect().adjusted(0, 0, -1, -1))
            painter.setRenderHints(SMOOTH)
            painter.translate(self._origin)
            painter.scale(self.scale, self.scale)
            self._paint_choice(painter, self.backdrop)

    def _paint_choice(self, painter: QPainter, backdrop: Backdrop) -> None:
        if self._held and self._dragging:
            painter.translate(self.on_map(self._pointer) - QPointF(*self._held.at))
            paint_all(painter, label_shapes(self._held, self._legible_size()), self._inks())
        if spot := (self._dragging and self._held) or self.spots.get(self._chosen):
            accent = QColor(colours().accent)
            painter.setPen(QPen(accent, 2.5 / self.scale))
            accent.setAlpha(50)
            painter.setBrush(accent)
            local_id = spot.room_id.split("/", 1)[-1]
            if area := next((area for area in backdrop.plan.areas if area.room == local_id), None):
                painter.drawPath(joined(outlines_of(area), closed=True))
            else:
                painter.drawEllipse(
                    QPointF(*spot.at), 1.15 * self._legible_size(), 1.15 * self._legible_size()
                )

    def changeEvent(self, event: QEvent) -> None:
        if event.type() in (QEvent.Type.PaletteChange, QEvent.Type.DevicePixelRatioChange):
            self._tiles = None

    def resizeEvent(self, event: QResizeEvent) -> None:
        if self._fitted:
            self.fit()

    def wheelEvent(self, event: QWheelEvent) -> None:
        self.zoom(ZOOM_STEP ** (event.angleDelta().y() / 120), event.position())

    def mousePressEvent(self, event: QMouseEvent) -> None:
        if event.button() in (Qt.MouseButton.LeftButton, Qt.MouseButton.MiddleButton):
            self._pressed = self._pointer = event.position()
            spot = self.spot_at(self.on_map(event.position()))
            self._held = (
                spot if spot and spot.pinned and event.button() == Qt.MouseButton.LeftButton else None
            )

    def mouseMoveEvent(self, event: QMouseEvent) -> None:
        if self._pressed is None:
            return
        moved = (event.position() - self._pressed).manhattanLength()
        self._dragging = self._dragging or moved >= QApplication.startDragDistance() / 2
        if self._dragging:
            if not self._held:
                self.pan(event.position() - self._pointer)
            self._pointer = event.position()
            self.update()

    def mouseReleaseEvent(self, event: QMouseEvent) -> None:
        pressed, dragged, held = self._pressed, self._dragging, self._held
        self._pressed, self._dragging, self._held = None, False, None
        if dragged and held:
            self.pin_dropped.emit(held.room_id, self.on_map(event.position()))
        elif pressed is not None and not dragged and event.button() == Qt.MouseButton.LeftButton:
            self.clicked.emit(self.on_map(event.position()))
        self.update()

    def keyPressEvent(self, event: QKeyEvent) -> None:
        key, spot = Qt.Key(event.key()), self.spots.get(self._chosen)
        if key in _ARROWS and event.modifiers() & Qt.KeyboardModifier.ShiftModifier and spot and spot.pinned:
            self.pin_dropped.emit(spot.room_id, QPointF(*spot.at) + QPointF(*_ARROWS[key]) * (8 / self.scale))
        elif key in _ARROWS:
            self.pan(QPointF(*_ARROWS[key]) * -60)
        elif key in (Qt.Key.Key_Plus, Qt.Key.Key_Equal, Qt.Key.Key_Minus):
            self.zoom(1 / ZOOM_STEP if key == Qt.Key.Key_Minus else ZOOM_STEP)
        elif key == Qt.Key.Key_0:
            self.fit()
        elif key == Qt.Key.Key_Space:
            self.clicked.emit(self.on_map(QRectF(self.rect()).center()))
        else:
            super().keyPressEvent(event)
