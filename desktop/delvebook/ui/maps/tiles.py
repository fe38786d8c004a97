"""A map as squares of pixels, painted a few at a time and kept, so that panning only copies them."""

from itertools import product
from time import perf_counter

from PySide6.QtCore import QPointF, QRectF
from PySide6.QtGui import QColor, QPainter, QPixmap

from delvebook.ui.maps.painting import SMOOTH, Numbers, Painting

_SIDE = 192
_MOST_KEPT = 400
_SECONDS_A_FRAME = 0.02


class Tiles:
    """For one set of layers at one scale. Where one is not painted yet, `stand_in` is stretched to fit."""

    def __init__(
        self, layers: list[Painting | Numbers], scale: float, paper: str, stand_in: "Tiles | None"
    ) -> None:
        self._layers, self._scale, self._paper = layers, scale, QColor(paper)
        self._painted: dict[tuple[int, int], QPixmap] = {}
        self._stand_in: Tiles | None = stand_in and (stand_in._stand_in or stand_in)

    def paint(self, painter: QPainter, origin: QPointF, view: QRectF) -> bool:
        """`origin` is where the drawing's corner lies in the view. False if there is more to paint."""
        wanted = self._under(origin, view, _SIDE)
        deadline = perf_counter() + _SECONDS_A_FRAME
        for place in wanted:
            if place not in self._painted and perf_counter() < deadline:
                self._painted[place] = self._tile(*place, painter.device().devicePixelRatioF())
        whole = all(place in self._painted for place in wanted)
        if whole:
            self._stand_in = None
        elif self._stand_in:
            self._stand_in._show(painter, origin, view, self._scale)
        self._show(painter, origin, view, self._scale)
        if len(self._painted) > _MOST_KEPT + len(wanted):
            self._painted = {place: self._painted[place] for place in wanted if place in self._painted}
        return whole

    def _show(self, painter: QPainter, origin: QPointF, view: QRectF, scale: float) -> None:
        side = _SIDE * scale / self._scale
        for (across, down), tile in self._painted.items():
            target = QRectF(origin.x() + across * side, origin.y() + down * side, side, side)
            if target.intersects(view):
                painter.drawPixmap(target, tile, QRectF(tile.rect()))

    @staticmethod
    def _under(origin: QPointF, view: QRectF, side: int) -> list[tuple[int, int]]:
        seen = view.translated(-origin)
        across = range(int(seen.left() // side), int(seen.right() // side) + 1)
        return list(product(across, range(int(seen.top() // side), int(seen.bottom() // side) + 1)))

    def _tile(self, across: int, down: int, pixel_ratio: float) -> QPixmap:
        tile = QPixmap(round(_SIDE * pixel_ratio), round(_SIDE * pixel_ratio))
        tile.fill(self._paper)
        span = _SIDE / self._scale
        region = QRectF(across * span, down * span, span, span)
        with QPainter(tile) as painter:
            painter.setRenderHints(SMOOTH)
            painter.scale(tile.width() / span, tile.width() / span)
            painter.translate(-region.topLeft())
            for layer in self._layers:
                layer.paint(painter, region)
        return tile
