"""A map as squares of pixels, painted a few at a time and kept, so that panning only copies them."""

from collections.abc import Iterator
from itertools import chain, product
from time import perf_counter

from PySide6.QtCore import QPointF, QRectF
from PySide6.QtGui import QColor, QPainter, QPixmap

from delvebook.ui.maps.painting import SMOOTH, Inks, Numbers, Paint, Painting

Place = tuple[int, int]

_SIDE = 192
_MOST_KEPT = 400
_SECONDS_A_FRAME = 0.02


class Tiles:
    """For one set of layers at one scale. Where one is not painted yet, `stand_in` is stretched to fit."""

    def __init__(
        self, layers: list[Painting | Numbers], scale: float, inks: Inks, paper: str, stand_in: "Tiles | None"
    ) -> None:
        self._layers, self._scale, self._paper = layers, scale, QColor(paper)
        self._inks = inks
        self._painted: dict[Place, QPixmap] = {}
        self._outdated: set[Place] = set()
        self._begun: tuple[Place, QPixmap, Iterator[Paint]] | None = None
        self._stand_in: Tiles | None = stand_in and (stand_in._stand_in or stand_in)

    def paint(self, painter: QPainter, origin: QPointF, view: QRectF) -> bool:
        """`origin` is where the drawing's corner lies in the view. False if there is more to paint."""
        wanted = self._under(origin, view, _SIDE)
        deadline = perf_counter() + _SECONDS_A_FRAME
        for place in wanted:
            if not self._is_ready(place) and perf_counter() < deadline:
                self._work_on(place, painter.device().devicePixelRatioF(), deadline)
        whole = all(map(self._is_ready, wanted))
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
    def _under(origin: QPointF, view: QRectF, side: int) -> list[Place]:
        seen = view.translated(-origin)
        across = range(int(seen.left() // side), int(seen.right() // side) + 1)
        return list(product(across, range(int(seen.top() // side), int(seen.bottom() // side) + 1)))

    def forget(self, region: QRectF) -> None:
        """That part of the drawing has changed. Its old tiles show until the new ones are ready."""
        on_screen = QRectF(region.topLeft() * self._scale, region.bottomRight() * self._scale)
        self._outdated.update(self._under(QPointF(), on_screen, _SIDE))
        self._begun = None

    def _is_ready(self, place: Place) -> bool:
        return place in self._painted and place not in self._outdated

    def _work_on(self, place: Place, pixel_ratio: float, deadline: float) -> None:
        """One tile can hold thousands of rooms, so it may take many frames."""
        span = _SIDE / self._scale
        region = QRectF(place[0] * span, place[1] * span, span, span)
        if not self._begun or self._begun[0] != place:
            tile = QPixmap(round(_SIDE * pixel_ratio), round(_SIDE * pixel_ratio))
            tile.fill(self._paper)
            layers = [layer.strokes(region, tile.width() / span, self._inks) for layer in self._layers]
            self._begun = place, tile, chain(*layers)
        _, tile, strokes = self._begun
        with QPainter(tile) as painter:
            painter.setRenderHints(SMOOTH)
            painter.scale(tile.width() / span, tile.width() / span)
            painter.translate(-region.topLeft())
            for stroke in strokes:
                stroke(painter)
                if perf_counter() > deadline:
                    return
        self._painted[place], self._begun = tile, None
        self._outdated.discard(place)
