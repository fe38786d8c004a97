"""Paints a drawing's shapes with Qt, each prepared once and only if it comes into view."""

from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from functools import cache, lru_cache
from itertools import product

from PySide6.QtCore import QPointF, QRectF, Qt
from PySide6.QtGui import (
    QColor,
    QFont,
    QFontMetricsF,
    QPainter,
    QPainterPath,
    QPen,
    QTransform,
)

from delvebook.dungeon.maps.plan import Plan
from delvebook.exports.maps.chart import MARGIN, label_shapes
from delvebook.exports.maps.floor import floor_shapes
from delvebook.ui.kit.icons import stored_image
from delvebook.views.map import MapView, RoomLabel
from delvebook_printables.drawing import (
    BLACK,
    Circle,
    Clipped,
    Group,
    Label,
    Outline,
    Path,
    Photo,
    Shape,
    extent,
)

Inks = tuple[str, str]
"""The colours that stand for black and for white."""
ON_PAPER: Inks = ("#000000", "#ffffff")
SMOOTH = QPainter.RenderHint.Antialiasing | QPainter.RenderHint.SmoothPixmapTransform

Paint = Callable[[QPainter], None]
_TYPE_PIXELS = 64
_MOST_PREPARED = 20_000
_FAINTEST_LINE, _SMALLEST_SHAPE = 0.1, 1.5
"""In pixels. Anything less could not be seen, and is not painted."""
_HAIRLINE = 0.05
"""No one can see the ends of so thin a line, and round ones take far longer to paint."""


class Painting:
    """Making one calls nothing of Qt's, so it can be done off the window's thread."""

    def __init__(self, shapes: Sequence[Shape], patch: float) -> None:
        self._patch = patch
        self._prepared: Callable[[int, Inks], Paint] = lru_cache(_MOST_PREPARED)(
            lambda index, inks: _prepared(shapes[index], inks)
        )
        self._patches: defaultdict[tuple[int, int], list[int]] = defaultdict(list)
        self._least_scales: list[float] = []
        for index, shape in enumerate(shapes):
            left, top, right, bottom = extent(shape)
            self._least_scales.append(
                _FAINTEST_LINE / shape.width
                if isinstance(shape, Path) and shape.fill is None
                else _SMALLEST_SHAPE / max(right - left, bottom - top, 0.01)
            )
            for key in self._patches_under(left, top, right, bottom):
                self._patches[key].append(index)

    def strokes(self, region: QRectF, scale: float, inks: Inks) -> Iterator[Paint]:
        under = self._patches_under(region.left(), region.top(), region.right(), region.bottom())
        for index in sorted({index for key in under for index in self._patches.get(key, ())}):
            if scale >= self._least_scales[index]:
                yield self._prepared(index, inks)

    def _patches_under(
        self, left: float, top: float, right: float, bottom: float
    ) -> Iterable[tuple[int, int]]:
        size = self._patch
        return product(
            range(int(left // size), int(right // size) + 1), range(int(top // size), int(bottom // size) + 1)
        )


class Backdrop:
    """All of a map view that does not depend on its rooms, ready to paint."""

    def __init__(self, view: MapView) -> None:
        self.plan: Plan = view.plan
        self.unit, self.is_picture = view.number_size, view.picture is not None
        if picture := view.picture:
            self.box = picture.x, picture.y, picture.width, picture.height
            shapes: Sequence[Shape] = [Photo(*self.box, picture.data)]
        else:
            west, north, east, south = view.plan.bounds()
            self.box = west - MARGIN, north - MARGIN, east - west + 2 * MARGIN, south - north + 2 * MARGIN
            shapes = floor_shapes(view.plan)
        self.floor = Painting(shapes, 8 * self.unit)

    @property
    def rect(self) -> QRectF:
        return QRectF(*self.box)


class Numbers:
    """Rooms' numbers and marks. Each is prepared once, so a change to one room costs only that room."""

    def __init__(self, spots: Mapping[str, RoomLabel], size: float) -> None:
        self._spots, self._size = spots, size

    def strokes(self, region: QRectF, scale: float, inks: Inks) -> Iterator[Paint]:
        size, reach = self._size, 2 * self._size
        top, bottom, left, right = (
            region.top() - reach,
            region.bottom() + reach,
            region.left(),
            region.right(),
        )
        for spot in list(self._spots.values()):
            x, y = spot.at
            if top < y < bottom and left - (wide := reach + len(spot.key) * size / 3) < x < right + wide:
                yield from _prepared_spot(spot, size, inks)


@lru_cache(maxsize=4_096)
def _prepared_spot(spot: RoomLabel, size: float, inks: Inks) -> list[Paint]:
    return [_prepared(shape, inks) for shape in label_shapes(spot, size)]


def paint_all(painter: QPainter, shapes: Iterable[Shape], inks: Inks) -> None:
    for shape in shapes:
        _prepared(shape, inks)(painter)


def joined(outlines: Iterable[Outline], *, closed: bool) -> QPainterPath:
    path = QPainterPath()
    path.setFillRule(Qt.FillRule.WindingFill)
    for first, *rest in outlines:
        path.moveTo(*first)
        for x, y in rest:
            path.lineTo(x, y)
        if closed:
            path.closeSubpath()
    return path


@cache
def _colour(grey: float, inks: Inks) -> QColor:
    dark, light = map(QColor, inks)
    parts = zip(
        (dark.red(), dark.green(), dark.blue()), (light.red(), light.green(), light.blue()), strict=True
    )
    return QColor(*[round(low + (high - low) * grey) for low, high in parts])


def _prepared(shape: Shape, inks: Inks) -> Paint:
    if isinstance(shape, Photo):
        return _photo(shape)
    if isinstance(shape, Label):
        return _label(shape, _colour(BLACK, inks))
    if isinstance(shape, Group):
        return _moved(shape.x, shape.y, [_recurring(each, inks) for each in shape.shapes])
    if isinstance(shape, Clipped):
        return _clipped(joined(shape.outlines, closed=True), [_prepared(each, inks) for each in shape.shapes])
    if isinstance(shape, Circle):
        path = QPainterPath()
        path.addEllipse(QPointF(shape.x, shape.y), shape.radius, shape.radius)
    else:
        path = joined(shape.outlines, closed=shape.closed)
    fill = None if shape.fill is None else _colour(shape.fill, inks)
    pen = None
    if shape.stroke is not None:
        pen = QPen(
            _colour(shape.stroke, inks), shape.width, c=Qt.PenCapStyle.RoundCap, j=Qt.PenJoinStyle.RoundJoin
        )

        if shape.width < _HAIRLINE:
            pen.setCapStyle(Qt.PenCapStyle.FlatCap)

    def paint(painter: QPainter) -> None:
        if fill is not None:
            painter.fillPath(path, fill)
        if pen is not None:
            painter.strokePath(path, pen)

    return paint


_recurring = lru_cache(maxsize=2_048)(_prepared)


def _moved(x: float, y: float, parts: list[Paint]) -> Paint:
    def paint(painter: QPainter) -> None:
        painter.translate(x, y)
        for part in parts:
            part(painter)
        painter.translate(-x, -y)

    return paint


def _clipped(outline: QPainterPath, parts: list[Paint]) -> Paint:
    def paint(painter: QPainter) -> None:
        painter.save()
        painter.setClipPath(outline, Qt.ClipOperation.IntersectClip)
        for part in parts:
            part(painter)
        painter.restore()

    return paint


def _label(label: Label, colour: QColor) -> Paint:
    font = QFont()
    font.setPixelSize(_TYPE_PIXELS)
    font.setBold(label.bold)
    metrics, letters = QFontMetricsF(font), QPainterPath()
    letters.setFillRule(Qt.FillRule.WindingFill)
    letters.addText(-metrics.horizontalAdvance(label.text) / 2, metrics.capHeight() / 2, font, label.text)
    # As shapes, since a font has only whole sizes and a square is one unit.
    scale = 0.9 * label.size / _TYPE_PIXELS
    path = QTransform(scale, 0, 0, scale, label.x, label.y).map(letters)
    return lambda painter: painter.fillPath(path, colour)


def _photo(photo: Photo) -> Paint:
    sizes = [stored_image(photo.data)]

    def paint(painter: QPainter) -> None:
        # Qt samples a picture, so thin lines would break up if it were shrunk by more than half.
        wanted, halvings = max(photo.width * painter.deviceTransform().m11(), 64), 0
        while sizes[halvings].width() > 2 * wanted:
            halvings += 1
            if halvings == len(sizes):
                sizes.append(
                    sizes[-1].scaledToWidth(
                        sizes[-1].width() // 2, Qt.TransformationMode.SmoothTransformation
                    )
                )
        painter.drawImage(QRectF(photo.x, photo.y, photo.width, photo.height), sizes[halvings])

    return paint
