"""Places drawings: scaled to fit while they can be read, and cut into overlapping tiles past that."""

from collections.abc import Iterator, Sequence
from math import ceil
from typing import NamedTuple

from msgspec.structs import replace

from delvebook_printables.content import LEAST, SMALL, Face, Illustration, plain
from delvebook_printables.drawing import Clipped, Drawing, Label, MapDrawing, Path, Shape, Symbol, extent
from delvebook_printables.fonts import measurer, printable
from delvebook_printables.lines import set_text, text_widths
from delvebook_printables.marks import FAINT, Link, Mark, Moved, Run, Setting, Strip, View, box, joined, rule

_SYMBOL = 12.0
_OVERLAP = 36.0
"""Of neighbouring tiles, so that a label cut by one edge is whole on the next page."""


def least_scale(drawing: Drawing) -> float:
    return max([drawing.least_scale, *(LEAST / label.size for label in _labels(drawing.shapes))])


def fitting_scale(drawing: Drawing, width: float, height: float) -> float:
    return min(width / drawing.width, height / drawing.height, drawing.most_scale)


def centred(drawing: Drawing, scale: float, width: float) -> Strip:
    wide, high = drawing.width * scale, drawing.height * scale
    view = View((width - wide) / 2, 0, wide, high, drawing, scale)
    return Strip(high, _labelled(view, list(_labels(drawing.shapes))))


def set_illustration(block: Illustration, setting: Setting) -> Strip:
    scale = fitting_scale(block.drawing, setting.width, block.most_height * setting.scale)
    return centred(block.drawing, scale, setting.width)


def tiles(drawing: Drawing, width: float, height: float, squeeze: float) -> list[tuple[str, Strip]]:
    """Each with where it lies among the rest. A drawing that fits is one tile with no name.

    To fit, it may be `squeeze` times its least scale. A tile that would be blank is left out.
    """
    least, fitting = least_scale(drawing), fitting_scale(drawing, width, height)
    # A map that is a little small is better than one in pieces. Its numbers stay at 7 points.
    if fitting >= least * squeeze:
        return [("", centred(drawing, fitting, width))]
    across = max(1, ceil((drawing.width * least - _OVERLAP) / (width - _OVERLAP)))
    down = max(1, ceil((drawing.height * least - _OVERLAP) / (height - _OVERLAP)))
    # It may as well be as large as that many pages allow.
    whole = (across * (width - _OVERLAP) + _OVERLAP, down * (height - _OVERLAP) + _OVERLAP)
    scale = max(least, fitting_scale(drawing, *whole))
    labels = list(_labels(drawing.shapes))
    extents = [(extent(shape), shape) for shape in drawing.shapes]
    grid = _TileGrid((width - _OVERLAP) / scale, (height - _OVERLAP) / scale, across, down)
    made = []
    for row in range(down):
        top = row * (height - _OVERLAP) / scale
        bottom = top + height / scale
        row_labels = [label for label in labels if top <= label.y <= bottom]
        row_shapes = [each for each in extents if each[0][1] < bottom and each[0][3] > top]
        for column in range(across):
            left = column * (width - _OVERLAP) / scale
            right = left + width / scale
            # No page carries the whole drawing.
            own = tuple([shape for edges, shape in row_shapes if edges[0] < right and edges[2] > left])
            if any(grid.inks(shape, column, row) for shape in own):
                view = View(0, 0, width, height, replace(drawing, shapes=own), scale, left, top)
                marks = [*_labelled(view, row_labels), box(0, 0, width, height, 0.4, FAINT)]
                where = f"row {row + 1} of {down}, column {column + 1} of {across}"
                made.append((where, Strip(height, marks)))
    return made


class _TileGrid(NamedTuple):
    """The tiles' own parts of a drawing, short of where the next ones overlap them."""

    wide: float
    high: float
    across: int
    down: int

    def inks(self, shape: Shape, column: int, row: int) -> bool:
        if not self._reaches(shape, column, row):
            return False
        # One path may hold two long walls that meet at a corner, with nothing between them.
        return not isinstance(shape, Path) or any(
            self._reaches(Path((outline,), width=0), column, row) for outline in shape.outlines
        )

    def _reaches(self, shape: Shape, column: int, row: int) -> bool:
        left, top, right, bottom = extent(shape)
        first, last = (min(int(x / self.wide), self.across - 1) for x in (left, right))
        highest, lowest = (min(int(y / self.high), self.down - 1) for y in (top, bottom))
        return first <= column <= last and highest <= row <= lowest


def set_legend(chart: MapDrawing, setting: Setting) -> Strip:
    items = [_legend_item(symbol, setting) for symbol in chart.legend]
    if not (items or chart.caption):
        return Strip(0, [])
    caption = plain(chart.caption, Face.ITALIC, SMALL + 0.5, "right")
    marks = joined(set_text(caption, setting)).marks
    marks.append(rule(0, setting.width - text_widths(caption, setting)[1] - 5 * bool(chart.caption), 5.5))
    x, y = 0.0, 11.0
    for width, item in items:
        if x and x + width > setting.width:
            x, y = 0, y + _SYMBOL + 3
        marks.append(Moved(x, y, item))
        x += width + 11
    return Strip(y + (_SYMBOL + 2 if items else 0), marks, space=4)


def _legend_item(symbol: Symbol, setting: Setting) -> tuple[float, list[Mark]]:
    drawing, text = symbol.drawing, plain(symbol.meaning, Face.SANS, SMALL)
    scale = max(_SYMBOL / max(drawing.width, drawing.height), least_scale(drawing))
    sign, words = centred(drawing, scale, drawing.width * scale), joined(set_text(text, setting))
    left = drawing.width * scale + 3
    marks: list[Mark] = [
        Moved(x, (_SYMBOL - part.height) / 2, part.marks) for x, part in ((0, sign), (left, words))
    ]
    return left + text_widths(text, setting)[1], marks


def _labels(shapes: Sequence[Shape]) -> Iterator[Label]:
    for shape in shapes:
        if type(shape) is Label:
            yield shape
        elif type(shape) is Clipped:
            yield from _labels(shape.shapes)


def _labelled(view: View, labels: list[Label]) -> list[Mark]:
    """Labels are set as page text, so that they can be searched and are never half hidden."""
    marks: list[Mark] = [view]
    for label in labels:
        x, y = (label.x - view.left) * view.scale, (label.y - view.top) * view.scale
        size = max(LEAST, round(label.size * view.scale, 1))
        if not (0 <= x <= view.width and 0 <= y <= view.height):
            continue
        face = Face.SANS_BOLD if label.bold else Face.SANS
        text = printable(label.text).replace("\n", " ")
        width = measurer(face)(text) * size
        if width <= view.width:
            left = view.x + min(max(x - width / 2, 0), view.width - width)
            marks.append(Run(left, y + size * 0.31, face, size, text))
            if label.link:
                marks.append(Link(left, y - size / 2, width, size, label.link))
    return marks
