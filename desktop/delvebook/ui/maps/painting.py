"""Paints a drawing's shapes with Qt."""

from collections.abc import Callable, Collection, Iterable
from functools import cache, lru_cache

from PySide6.QtCore import QPoint, QPointF, QRectF, Qt
from PySide6.QtGui import (
    QBrush,
    QColor,
    QFont,
    QFontMetricsF,
    QImage,
    QPainter,
    QPainterPath,
    QPen,
    QTransform,
)

from delvebook.dungeon.maps.plan import Cell, bounds_of
from delvebook.ui.kit.icons import stored_image
from delvebook_printables.drawing import (
    BLACK,
    Circle,
    Clipped,
    Group,
    Label,
    Outline,
    Packed,
    Path,
    Photo,
    Shape,
)

Inks = tuple[str, str]
"""The colours that stand for black and for white."""
ON_PAPER: Inks = ("#000000", "#ffffff")
SMOOTH = QPainter.RenderHint.Antialiasing | QPainter.RenderHint.SmoothPixmapTransform

Paint = Callable[[QPainter], None]
_TYPE_PIXELS = 64
_WINDING = Qt.FillRule.WindingFill
_HAIRLINE = 0.05
"""No one can see the ends of so thin a line, and round ones take far longer to paint."""


def joined(outlines: Iterable[Outline], *, closed: bool) -> QPainterPath:
    path = QPainterPath()
    path.setFillRule(_WINDING)
    for first, *rest in outlines:
        path.moveTo(*first)
        for x, y in rest:
            path.lineTo(x, y)
        if closed:
            path.closeSubpath()
    return path


def squares_image(squares: Collection[Cell], colour: QColor) -> QImage:
    """A pixel to a square, which is far quicker to paint than a rectangle for each."""
    if not squares:
        return QImage()
    west, north, east, south = bounds_of(squares)
    width, height = east - west, south - north
    pixels = bytearray(width * height)
    for x, y in squares:
        pixels[(y - north) * width + x - west] = 1
    indexed = QImage(pixels, width, height, width, QImage.Format.Format_Indexed8)
    indexed.setColorTable([0, colour.rgba()])
    indexed.setOffset(QPoint(west, north))
    return indexed.convertToFormat(QImage.Format.Format_ARGB32_Premultiplied)


@cache
def colour_of(grey: float, inks: Inks) -> QColor:
    dark, light = map(QColor, inks)
    parts = zip(
        (dark.red(), dark.green(), dark.blue()), (light.red(), light.green(), light.blue()), strict=True
    )
    return QColor(*[round(low + (high - low) * grey) for low, high in parts])


def prepared(shape: Shape, inks: Inks) -> Paint:
    if isinstance(shape, Photo):
        return _photo(shape)
    if isinstance(shape, Label):
        return _label(shape, colour_of(BLACK, inks))
    if isinstance(shape, Group):
        return _moved(shape.x, shape.y, [_recurring(each, inks) for each in shape.shapes])
    if isinstance(shape, Clipped):
        return _clipped(joined(shape.outlines, closed=True), [prepared(each, inks) for each in shape.shapes])
    paths = _paths(shape)
    fill = None if shape.fill is None else QBrush(colour_of(shape.fill, inks))
    pen = None
    if shape.stroke is not None:
        pen = QPen(
            colour_of(shape.stroke, inks), shape.width, c=Qt.PenCapStyle.RoundCap, j=Qt.PenJoinStyle.RoundJoin
        )

        if shape.width < _HAIRLINE:
            pen.setCapStyle(Qt.PenCapStyle.FlatCap)

    def paint(painter: QPainter) -> None:
        for path in paths:
            if fill is not None:
                painter.fillPath(path, fill)
            if pen is not None:
                painter.strokePath(path, pen)

    return paint


_recurring = lru_cache(maxsize=2_048)(prepared)


def _paths(shape: Path | Circle) -> list[QPainterPath]:
    if isinstance(shape, Circle):
        path = QPainterPath()
        path.addEllipse(QPointF(shape.x, shape.y), shape.radius, shape.radius)
        return [path]
    if shape.fill is None and shape.width >= _HAIRLINE:
        # Qt strokes thick lines several times as fast one by one as in one path.
        return _one_by_one(shape.outlines, shape.closed)
    return [joined(shape.outlines, closed=shape.closed)]


@lru_cache(maxsize=32)
def _one_by_one(outlines: tuple[Outline, ...] | Packed, closed: bool) -> list[QPainterPath]:
    """Remembered, since walls are stroked twice: wide and grey, then black."""
    return [joined([outline], closed=closed) for outline in outlines]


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
    letters.setFillRule(_WINDING)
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
