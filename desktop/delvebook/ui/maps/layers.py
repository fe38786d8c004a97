"""One layer of a map's scene, as pixmap items that are painted when they come into view or change."""

from collections.abc import Callable, Hashable, Iterable, Sequence
from functools import partial
from itertools import product

from PySide6.QtCore import QRect, Qt
from PySide6.QtGui import QPainter, QPixmap
from PySide6.QtWidgets import QGraphicsPixmapItem, QGraphicsScene

from delvebook.core.recent import Recent
from delvebook.dungeon.maps.plan import Bounds, Cell
from delvebook.dungeon.maps.regions import around
from delvebook.ui.maps.painting import SMOOTH, Paint

PATCH = 16
"""The squares along one item's side."""
_LARGEST_TOUCH_UP = 500
_MOST_PIXELS_KEPT, _MOST_PIXELS_COVERED = 16_000_000, 4_000_000

Source = Callable[[Bounds], Sequence[Paint]]
"""Gives whatever paints a rectangle of the map."""


def patches_under(bounds: Bounds) -> list[Cell]:
    west, north, east, south = bounds
    rows, columns = (
        range(north // PATCH, (south - 1) // PATCH + 1),
        range(west // PATCH, (east - 1) // PATCH + 1),
    )
    return [(column, row) for row, column in product(rows, columns)]


class Layer:
    def __init__(self, scene: QGraphicsScene, height: int, source: Source) -> None:
        self._scene, self._height, self._source = scene, height, source
        self._items: dict[Cell, QGraphicsPixmapItem] = {}
        self._current: set[Cell] = set()
        self._covered = Recent[Hashable, Paint](_MOST_PIXELS_COVERED)
        """What small changes painted over, for Undo to put back."""
        self._pixels, self._opacity = PATCH, 1.0

    def is_current(self, patch: Cell) -> bool:
        return patch in self._current

    def set_pixels(self, pixels: int) -> None:
        """To the side of an item. Each is stretched until it has been painted again."""
        if pixels != self._pixels:
            self._pixels = pixels
            self.outdate()

    def set_opacity(self, opacity: float) -> None:
        if opacity != self._opacity:
            self._opacity = opacity
            for item in self._items.values():
                item.setOpacity(opacity)

    def clear(self) -> None:
        self._drop(list(self._items))
        self.outdate()

    def outdate(self) -> None:
        self._current.clear()
        self._covered.clear()

    def changed(self, rectangles: Sequence[Bounds], before: Hashable = None, after: Hashable = None) -> None:
        """A small change is painted at once, and alone. The items under a large one wait their turn.

        If it is told all that was shown `before` and is shown `after`, going back takes no painting.
        """
        if not (rectangles and self._current):
            return
        west, north, east, south = whole = around(rectangles)
        if (east - west) * (south - north) > _LARGEST_TOUCH_UP:
            self._current -= {patch for each in rectangles for patch in patches_under(each)}
        elif patches := self._current.intersection(patches_under(whole)):
            strokes = None
            for patch in patches:
                region, item = self._region(patch, whole), self._items.get(patch)
                put_back = self._covered.get((after, whole, patch))
                if before and item:
                    covered = partial(_put_back, region, item.pixmap().copy(region))
                    self._covered.keep((before, whole, patch), covered, region.width() * region.height())
                if put_back:
                    self._paint(patch, [put_back], region)
                else:
                    strokes = strokes or self._source(whole)
                    self._paint(patch, strokes, region)

    def paint(self, patch: Cell) -> None:
        x, y = patch[0] * PATCH, patch[1] * PATCH
        if strokes := self._source((x, y, x + PATCH, y + PATCH)):
            self._paint(patch, strokes, None)
        elif patch in self._items:
            self._drop([patch])
        self._current.add(patch)

    def keep_only(self, in_view: set[Cell]) -> None:
        """Out of view, items that are current stay while there is room for them."""
        crowded = len(self._items) * self._pixels**2 > _MOST_PIXELS_KEPT
        self._drop([each for each in self._items.keys() - in_view if crowded or each not in self._current])

    def _drop(self, patches: Iterable[Cell]) -> None:
        for patch in patches:
            self._scene.removeItem(self._items.pop(patch))
            self._current.discard(patch)

    def _region(self, patch: Cell, bounds: Bounds) -> QRect:
        """The pixels of an item that lie in the rectangle."""
        left, top, right, bottom = (
            min(max(round((edge / PATCH - start) * self._pixels), 0), self._pixels)
            for edge, start in zip(bounds, (*patch, *patch), strict=True)
        )
        return QRect(left, top, right - left, bottom - top)

    def _paint(self, patch: Cell, strokes: Sequence[Paint], only: QRect | None) -> None:
        x, y, scale = patch[0] * PATCH, patch[1] * PATCH, self._pixels / PATCH
        item = self._items.get(patch)
        if item and only is not None:
            pixmap = item.pixmap()
        else:
            pixmap = QPixmap(self._pixels, self._pixels)
            pixmap.fill(Qt.GlobalColor.transparent)
        with QPainter(pixmap) as painter:
            if only is not None:
                painter.setClipRect(only)
                painter.setCompositionMode(QPainter.CompositionMode.CompositionMode_Source)
                painter.fillRect(only, Qt.GlobalColor.transparent)
                painter.setCompositionMode(QPainter.CompositionMode.CompositionMode_SourceOver)
            painter.setRenderHints(SMOOTH)
            painter.scale(scale, scale)
            painter.translate(-x, -y)
            for stroke in strokes:
                stroke(painter)
        if not item:
            item = self._items[patch] = QGraphicsPixmapItem()
            item.setShapeMode(QGraphicsPixmapItem.ShapeMode.BoundingRectShape)
            item.setPos(x, y)
            item.setZValue(self._height)
            item.setOpacity(self._opacity)
            self._scene.addItem(item)
        item.setPixmap(pixmap)
        item.setScale(1 / scale)


def _put_back(region: QRect, covered: QPixmap, painter: QPainter) -> None:
    painter.resetTransform()
    painter.drawPixmap(region.topLeft(), covered)
