"""A map as one picture, with its title above and its legend below, and that picture as SVG."""

from base64 import b64encode
from collections.abc import Iterable, Iterator
from functools import cache
from html import escape
from itertools import count

from msgspec import Struct

from delvebook.core.records.pictures import without_metadata
from delvebook_printables.drawing import (
    Circle,
    Clipped,
    Drawing,
    Group,
    Label,
    MapDrawing,
    Outline,
    Path,
    Photo,
    Shape,
)

_FONTS = "'Alegreya Sans', 'Noto Sans', 'DejaVu Sans', Helvetica, Arial, sans-serif"
_LETTER_WIDTH = 0.5
_PIXELS_TO_A_SQUARE = 36
_MOST_PIXELS_ACROSS = 6_000


Inks = tuple[str, str]
"""The colours that stand for black and for white."""


class Piece(Struct, frozen=True):
    shapes: tuple[Shape, ...]
    x: float = 0
    y: float = 0
    scale: float = 1


class MapSheet(Struct, frozen=True):
    """In pixels."""

    width: int
    height: int
    pieces: tuple[Piece, ...]
    inks: Inks | None = None


def map_sheet(chart: MapDrawing, title: str, inks: Inks | None = None) -> MapSheet:
    drawing = chart.drawing
    is_picture = any(isinstance(shape, Photo) for shape in drawing.shapes[:1])
    scale = min(
        1 if is_picture else _PIXELS_TO_A_SQUARE, _MOST_PIXELS_ACROSS / max(drawing.width, drawing.height)
    )
    width = max(drawing.width * scale, 720)
    type_size = max(width / 70, 18)
    title_size = min(2 * type_size, 0.9 * width / max(len(title), 1) / 0.7)
    top = 4 * type_size
    pieces = [
        Piece((Label(width / 2, 2.2 * type_size, title, title_size, bold=True),)),
        Piece(drawing.shapes, (width - drawing.width * scale) / 2, top, scale),
    ]
    y = top + drawing.height * scale + type_size / 2
    for row in _legend_rows(chart, width / type_size - 4):
        x = (width - sum(span for _, _, span in row) * type_size) / 2
        for sign, meaning, span in row:
            pieces.append(Piece(sign.shapes, x + (2.2 - 1.4 * sign.width) * type_size, y, 1.4 * type_size))
            middle = x + (2.6 + len(meaning) * _LETTER_WIDTH / 2) * type_size
            pieces.append(Piece((Label(middle, y + 0.7 * type_size, meaning, type_size),)))
            x += span * type_size
        y += 2.2 * type_size
    pieces.append(Piece((Label(width / 2, y + 0.6 * type_size, chart.caption, type_size),)))
    return MapSheet(round(width), round(y + 2.2 * type_size), tuple(pieces), inks)


def _legend_rows(chart: MapDrawing, room: float) -> list[list[tuple[Drawing, str, float]]]:
    rows: list[list[tuple[Drawing, str, float]]] = []
    left = 0.0
    for symbol in chart.legend:
        span = 4 + len(symbol.meaning) * _LETTER_WIDTH
        if span > left:
            rows.append([])
            left = room
        rows[-1].append((symbol.drawing, symbol.meaning, span))
        left -= span
    return rows


def svg(sheet: MapSheet) -> str:
    clips, inks = count(1), sheet.inks or ("#000000", "#ffffff")
    lines = [
        f'<svg xmlns="http://www.w3.org/2000/svg" xmlns:xlink="http://www.w3.org/1999/xlink" '
        f'width="{sheet.width}" height="{sheet.height}" viewBox="0 0 {sheet.width} {sheet.height}" '
        f'stroke-linecap="round" stroke-linejoin="round" font-family="{_FONTS}" text-anchor="middle" '
        f'fill="{inks[0]}">',
        f'<rect width="{sheet.width}" height="{sheet.height}" fill="{inks[1]}"/>',
    ]
    for piece in sheet.pieces:
        lines.append(f'<g transform="translate({piece.x:g} {piece.y:g}) scale({piece.scale:g})">')
        lines += [*_elements(piece.shapes, clips, inks), "</g>"]
    return "\n".join([*lines, "</svg>\n"])


def _elements(shapes: Iterable[Shape], clips: Iterator[int], inks: Inks) -> Iterator[str]:
    for shape in shapes:
        match shape:
            case Path():
                yield f'<path d="{_steps(shape.outlines, shape.closed)}" {_paint(shape, inks)}/>'
            case Circle():
                place = f'cx="{shape.x:g}" cy="{shape.y:g}" r="{shape.radius:g}"'
                yield f"<circle {place} {_paint(shape, inks)}/>"
            case Label():
                # Some viewers round small type to whole units, so it is set large and scaled down.
                yield (
                    f'<text transform="translate({shape.x:g} {shape.y:g}) scale({shape.size / 110:g})" '
                    f'y="36" font-size="100" font-weight="{700 if shape.bold else 400}">'
                    f"{escape(''.join(filter(str.isprintable, shape.text)))}</text>"
                )
            case Photo():
                kind = "png" if shape.data.startswith(b"\x89PNG") else "jpeg"
                yield (
                    f'<image x="{shape.x:g}" y="{shape.y:g}" '
                    f'width="{shape.width:g}" height="{shape.height:g}" '
                    f'xlink:href="data:image/{kind};base64,{b64encode(without_metadata(shape.data)).decode()}"/>'
                )
            case Group():
                yield f'<g transform="translate({shape.x:g} {shape.y:g})">'
                yield from (*_elements(shape.shapes, clips, inks), "</g>")
            case Clipped():
                name = f"clip{next(clips)}"
                outline = f'<path d="{_steps(shape.outlines, True)}" fill="none"/>'
                yield f'<clipPath id="{name}">{outline}</clipPath>'
                yield from (f'<g clip-path="url(#{name})">', *_elements(shape.shapes, clips, inks), "</g>")


def _steps(outlines: Iterable[Outline], closed: bool) -> str:
    end = "Z" if closed else ""
    return "".join(
        [
            "M" + "L".join([f"{round(x, 2):g} {round(y, 2):g}" for x, y in outline]) + end
            for outline in outlines
        ]
    )


def _paint(shape: Path | Circle, inks: Inks) -> str:
    fill, stroke = ("none" if grey is None else _colour(grey, inks) for grey in (shape.fill, shape.stroke))
    return f'fill="{fill}" stroke="{stroke}" stroke-width="{shape.width:g}"'


@cache
def _colour(grey: float, inks: Inks) -> str:
    dark, light = (bytes.fromhex(ink[1:]) for ink in inks)
    return "#" + bytes([round(a + (b - a) * grey) for a, b in zip(dark, light, strict=True)]).hex()
