"""The frames and shaded panels on a PDF's page, which set off the text that is read aloud."""

import ctypes
from collections import defaultdict
from collections.abc import Iterator
from typing import NamedTuple

import pypdfium2
from pypdfium2 import raw

_NARROWEST, _LOWEST, _THICKEST_RULE = 100, 9, 4
"""In points."""
_MOST_SHAPES = 300
"""A page with more is a map."""


class Box(NamedTuple):
    left: float
    bottom: float
    right: float
    top: float

    def holds(self, x: float, y: float) -> bool:
        return self.left - 1 <= x <= self.right and self.bottom <= y <= self.top


def boxes_on(page: pypdfium2.PdfPage) -> list[Box]:
    tallest = page.get_height() / 2
    shapes = [shape for shape in _shapes(page) if _LOWEST <= shape.top - shape.bottom <= tallest]
    if len(shapes) > _MOST_SHAPES:
        return []
    boxes = [shape for shape in shapes if shape.right - shape.left >= _NARROWEST]
    # A word processor draws each side of a frame by itself. Three or more uprights are a table.
    uprights = defaultdict(list)
    for shape in shapes:
        if shape.right - shape.left <= _THICKEST_RULE:
            uprights[round(shape.bottom), round(shape.top)].append(shape.left)
    return boxes + [
        Box(min(sides), bottom, max(sides), top)
        for (bottom, top), sides in uprights.items()
        if len(sides) == 2 and max(sides) - min(sides) >= _NARROWEST
    ]


def _shapes(page: pypdfium2.PdfPage) -> Iterator[Box]:
    """The bounds of every path that can be seen. Browsers lay white panels under ordinary text."""
    sides = [ctypes.c_float() for _ in range(4)]
    color = [ctypes.c_uint() for _ in range(4)]
    fills, strokes = ctypes.c_int(), ctypes.c_int()
    for index in range(raw.FPDFPage_CountObjects(page.raw)):
        shape = raw.FPDFPage_GetObject(page.raw, index)
        if raw.FPDFPageObj_GetType(shape) != raw.FPDF_PAGEOBJ_PATH:
            continue
        raw.FPDFPath_GetDrawMode(shape, fills, strokes)
        raw.FPDFPageObj_GetFillColor(shape, *color)
        *tints, opacity = [part.value for part in color]
        if strokes.value or (fills.value and opacity and min(tints) < 252):
            raw.FPDFPageObj_GetBounds(shape, *sides)
            yield Box(*[side.value for side in sides])
