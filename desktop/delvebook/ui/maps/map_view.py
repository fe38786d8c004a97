"""A map on screen, to pan, zoom and click. It changes nothing."""

from collections.abc import Iterable, Sequence
from math import ceil, dist, floor

from PySide6.QtCore import QEvent, QPoint, QPointF, QRect, QRectF, Qt, QTimer, Signal
from PySide6.QtGui import (
    QColor,
    QInputDevice,
    QKeyEvent,
    QMouseEvent,
    QNativeGestureEvent,
    QPainter,
    QPainterPath,
    QPen,
    QResizeEvent,
    QShowEvent,
    QTransform,
    QWheelEvent,
)
from PySide6.QtWidgets import QApplication, QFrame, QGraphicsPathItem, QGraphicsView

from delvebook.core.records import local_id_of
from delvebook.dungeon.maps.layout import layout_of
from delvebook.dungeon.maps.outlines import outlines_of
from delvebook.dungeon.maps.plan import Bounds, Point, Stairs, cell_at
from delvebook.dungeon.maps.regions import grown
from delvebook.ui.kit.theme import colours
from delvebook.ui.kit.widgets import ARROWS
from delvebook.ui.maps.layers import PATCH
from delvebook.ui.maps.map_scene import LEGIBLE_PIXELS, MapScene
from delvebook.ui.maps.painting import joined
from delvebook.views.map import MapView, RoomLabel, StairsLink

ZOOM_STEP = 1.3
_LEAST_SCALE, _MOST_FITTED, _MOST_SCALE, _BLANK_SCALE = 0.125, 26, 80, 20
"""Pixels to a square."""
_ZOOM_PAUSE_MS = 60


class MapGraphicsView(QGraphicsView):
    """Places are in squares."""

    clicked = Signal(QPointF)
    room_clicked = Signal(str)
    link_clicked = Signal(object)
    """With the `StairsLink` whose words were clicked."""

    def __init__(self) -> None:
        super().__init__()
        self.map_scene = MapScene(self)
        self.setScene(self.map_scene)
        self.setAccessibleName("Map")
        self.setMinimumSize(120, 120)
        self.setFrameShape(QFrame.Shape.NoFrame)
        self.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self.setVerticalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self.setTransformationAnchor(QGraphicsView.ViewportAnchor.NoAnchor)
        self.setRenderHint(QPainter.RenderHint.Antialiasing)
        self.setAcceptDrops(False)
        self.background: QColor | None = None
        """In place of the map's own rock."""
        self.labels: dict[str, RoomLabel] = {}
        self.pixels = 1.0
        """To a square."""
        self.is_fitted = True
        """It keeps the whole map in sight, until it is panned or zoomed."""
        self._highlighted: Sequence[str] = ()
        self._highlight = self.add_outline(3)
        self._pressed: QPointF | None = None
        self._last: QPoint | None = None
        self._painter = QTimer(self)
        self._painter.timeout.connect(self._paint_some)
        self._set_scale(_BLANK_SCALE)

    @property
    def shown(self) -> MapView:
        return self.map_scene.view

    @property
    def is_painted(self) -> bool:
        return not self._painter.isActive()

    def show_map(self, view: MapView) -> None:
        """Only what differs from the last is painted again."""
        before = self.map_scene.bounds, self.map_scene.rock
        self.map_scene.show_map(view)
        self.labels = {label.room_id: label for label in view.labels}
        if self.is_fitted and self.map_scene.bounds != before[0]:
            self.fit()
        if self.map_scene.rock != before[1]:
            self.viewport().update()
        self.highlight(*self._highlighted)
        self.repaint_map()

    def clear(self) -> None:
        """Before another map, so that nothing of this one lingers."""
        self.map_scene.paint_afresh()
        self.is_fitted = True
        self.show_map(MapView(look=self.shown.look))
        self.fit()

    def repaint_map(self) -> None:
        self._painter.start(0)

    def add_outline(self, height: int) -> QGraphicsPathItem:
        item = QGraphicsPathItem()
        item.setZValue(height)
        self.map_scene.addItem(item)
        return item

    def outline(self, item: QGraphicsPathItem, path: QPainterPath, colour: str, wash: int = 45) -> None:
        """Gives an item from `add_outline` its shape, with a line that is as thick at any zoom."""
        tint = QColor(colour)
        item.setPen(QPen(tint, 2.5 / self.pixels, j=Qt.PenJoinStyle.RoundJoin, c=Qt.PenCapStyle.RoundCap))
        tint.setAlpha(wash)
        item.setBrush(tint)
        item.setPath(path)

    def highlight(self, *room_ids: str) -> None:
        self._highlighted = room_ids
        self.outline(self._highlight, self.rooms_path(room_ids), colours().accent)

    def rooms_path(self, room_ids: Iterable[str]) -> QPainterPath:
        path, plan, reach = QPainterPath(), self.shown.plan, 1.15 * self.map_scene.number_size
        for label in filter(None, map(self.labels.get, room_ids)):
            if label.pinned:
                path.addEllipse(QPointF(*label.at), reach, reach)
            else:
                area = plan.areas[layout_of(plan).place_of[local_id_of(label.room_id)]]
                path.addPath(joined(outlines_of(area), closed=True))
        return path

    def turn_to(self, at: Point) -> None:
        """If that place is out of sight, or too small to read."""
        if (height := self.pixels * self.shown.number_size) < LEGIBLE_PIXELS / 3:
            self.zoom(LEGIBLE_PIXELS / height, self.on_screen(at))
        if not QRectF(self.viewport().rect()).adjusted(16, 16, -16, -16).contains(self.on_screen(at)):
            self.pan(self._middle() - self.on_screen(at))

    def on_screen(self, place: Point) -> QPointF:
        return self.viewportTransform().map(QPointF(*place))

    def on_map(self, point: QPointF) -> Point:
        place = self.viewportTransform().inverted()[0].map(point)
        return place.x(), place.y()

    def pin_at(self, place: Point) -> RoomLabel | None:
        pins = [label for label in self.shown.labels if label.pinned]
        nearest = min(pins, key=lambda label: dist(label.at, place), default=None)
        return nearest if nearest and dist(nearest.at, place) < self.map_scene.number_size else None

    def room_at(self, place: Point) -> str:
        """Its id, or nothing."""
        if pin := self.pin_at(place):
            return pin.room_id
        plan = self.shown.plan
        if (area := layout_of(plan).area_at.get(cell_at(place))) is None or not self.labels:
            return ""
        room_id = f"{next(iter(self.labels)).partition('/')[0]}/{plan.areas[area].room}"
        return room_id if room_id in self.labels else ""

    def link_at(self, place: Point) -> StairsLink | None:
        return next((link for link in self.shown.links if link.covers(place)), None)

    def link_of(self, stairs: Stairs) -> StairsLink | None:
        return next((link for link in self.shown.links if link.stairs_id == stairs.id), None)

    def fit(self) -> None:
        west, north, east, south = grown(self.map_scene.bounds or (12, 8, 18, 12), 2)
        size = self.viewport().size()
        whole = min(size.width() / (east - west), size.height() / (south - north), _MOST_FITTED)
        self._set_scale(whole if self.map_scene.bounds else _BLANK_SCALE)
        self.pan(self._middle() - self.on_screen(((west + east) / 2, (north + south) / 2)))
        self.is_fitted = True

    def zoom(self, by: float, about: QPointF | None = None) -> None:
        about = self._middle() if about is None else about
        place = self.on_map(about)
        self._set_scale(max(self.pixels * by, self.pixels + 1 / PATCH) if by > 1 else self.pixels * by)
        self.pan(about - self.on_screen(place))
        # Another notch is likely, so what is there is only stretched for now.
        self._painter.start(_ZOOM_PAUSE_MS)

    def pan(self, by: QPointF) -> None:
        for bar, pixels in ((self.horizontalScrollBar(), by.x()), (self.verticalScrollBar(), by.y())):
            bar.setValue(bar.value() - round(pixels))
        self.is_fitted = False
        self.repaint_map()

    def rescaled(self) -> None:
        """Sets again whatever is sized in pixels."""
        self.highlight(*self._highlighted)

    def _set_scale(self, pixels: float) -> None:
        # Each item is then a whole number of pixels, and they meet with no seam.
        self.pixels = floor(min(max(pixels, _LEAST_SCALE), _MOST_SCALE) * PATCH + 0.01) / PATCH
        self.setTransform(QTransform.fromScale(self.pixels, self.pixels))
        self.map_scene.set_scale(self.pixels, self.devicePixelRatioF())
        if self.map_scene.bounds:
            self.rescaled()

    def _middle(self) -> QPointF:
        return QRectF(self.viewport().rect()).center()

    def _in_view(self) -> Bounds:
        size = self.viewport().size()
        (west, north), (east, south) = (
            self.on_map(QPointF()),
            self.on_map(QPointF(size.width(), size.height())),
        )
        return floor(west), floor(north), ceil(east), ceil(south)

    def _paint_some(self) -> None:
        if not self.isVisible() or self.map_scene.paint_some(self._in_view()):
            self._painter.stop()
        else:
            self.repaint_map()

    def drawBackground(self, painter: QPainter, rect: QRectF | QRect) -> None:
        painter.fillRect(QRectF(rect).adjusted(-1, -1, 1, 1), self.background or self.map_scene.rock)

    def showEvent(self, event: QShowEvent) -> None:
        super().showEvent(event)
        self.repaint_map()

    def changeEvent(self, event: QEvent) -> None:
        super().changeEvent(event)
        if event.type() in (QEvent.Type.PaletteChange, QEvent.Type.DevicePixelRatioChange) and hasattr(
            self, "_painter"
        ):
            self.map_scene.paint_afresh()
            self._set_scale(self.pixels)
            self.repaint_map()

    def resizeEvent(self, event: QResizeEvent) -> None:
        super().resizeEvent(event)
        if self.is_fitted:
            self.fit()
        self.repaint_map()

    def viewportEvent(self, event: QEvent) -> bool:
        if (
            isinstance(event, QNativeGestureEvent)
            and event.gestureType() == Qt.NativeGestureType.ZoomNativeGesture
        ):
            self.zoom(1 + event.value(), event.position())
            return True
        return super().viewportEvent(event)

    def wheelEvent(self, event: QWheelEvent) -> None:
        """A wheel zooms. Two fingers pan, and where a pinch arrives as Ctrl and the wheel, it zooms."""
        turned = event.angleDelta()
        fingers = (
            event.deviceType() == QInputDevice.DeviceType.TouchPad
            or event.phase() != Qt.ScrollPhase.NoScrollPhase
            or turned.x()
        )
        if fingers and not event.modifiers() & Qt.KeyboardModifier.ControlModifier:
            self.pan(QPointF(turned) * 0.5 if event.pixelDelta().isNull() else QPointF(event.pixelDelta()))
        elif turned.y():
            self.zoom(ZOOM_STEP ** (turned.y() / 120), event.position())

    def mousePressEvent(self, event: QMouseEvent) -> None:
        self._pressed, self._last = event.position(), None

    def mouseDoubleClickEvent(self, event: QMouseEvent) -> None:
        """No second click: the first may have led to another map, where it would reveal whatever it hit."""

    def mouseMoveEvent(self, event: QMouseEvent) -> None:
        if self._pressed is None or not event.buttons() & (
            Qt.MouseButton.LeftButton | Qt.MouseButton.MiddleButton
        ):
            return
        moved = (event.position() - self._pressed).manhattanLength()
        if self._last is not None or moved >= QApplication.startDragDistance() / 2:
            last = self._pressed.toPoint() if self._last is None else self._last
            self._last = event.position().toPoint()
            self.pan(QPointF(self._last - last))

    def mouseReleaseEvent(self, event: QMouseEvent) -> None:
        is_click = self._pressed is not None and self._last is None
        self._pressed = None
        if is_click and event.button() == Qt.MouseButton.LeftButton:
            self._click(self.on_map(event.position()))

    def _click(self, place: Point) -> None:
        if link := self.link_at(place):
            self.link_clicked.emit(link)
            return
        room_id = self.room_at(place)
        self.clicked.emit(QPointF(*place))
        if room_id:
            self.room_clicked.emit(room_id)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        key = Qt.Key(event.key())
        if key in ARROWS:
            self.pan(QPointF(*ARROWS[key]) * -60)
        elif key in (Qt.Key.Key_Plus, Qt.Key.Key_Equal, Qt.Key.Key_Minus):
            self.zoom(1 / ZOOM_STEP if key == Qt.Key.Key_Minus else ZOOM_STEP)
        elif key == Qt.Key.Key_0:
            self.fit()
        elif key == Qt.Key.Key_Space:
            self._click(self.on_map(self._middle()))
        else:
            event.ignore()
