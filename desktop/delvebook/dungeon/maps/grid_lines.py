"""Stretches of the grid's lines, picked by which of their two sides have floor."""

import re
from collections import defaultdict
from collections.abc import Callable, Collection, Iterable, Iterator
from operator import itemgetter

from delvebook.dungeon.maps.outlines import Outline, box
from delvebook.dungeon.maps.plan import EAST, Cell

_UNBROKEN = re.compile("1+")


class GridLines:
    """Those that run east, or south. A row of squares is the bits of one number, so it is judged at once."""

    def __init__(self, cells: Collection[Cell], heading: Cell) -> None:
        self._along = 0 if heading == EAST else 1
        self._start = min(map(itemgetter(self._along), cells), default=0)
        self._rows = self._as_bits(cells)

    def where(self, wanted: Callable[[int, int], int], but: Iterable[Cell] = ()) -> list[tuple[Cell, Cell]]:
        """`wanted` makes one row of bits from those before a line and after it. None borders on `but`."""
        rows, barred, start = self._rows, self._as_bits(but), self._start
        found = []
        for line in sorted({*rows, *[row + 1 for row in rows]}):
            bits = wanted(rows.get(line - 1, 0), rows.get(line, 0)) & ~(barred[line - 1] | barred[line])
            spans = map(re.Match.span, _UNBROKEN.finditer(f"{bits:b}"[::-1]))
            if self._along:
                found += [((line, start + first), (line, start + end)) for first, end in spans]
            else:
                found += [((start + first, line), (start + end, line)) for first, end in spans]
        return found

    def _as_bits(self, cells: Iterable[Cell]) -> defaultdict[int, int]:
        rows, start = defaultdict[int, int](int), self._start
        for place, row in map(itemgetter(1, 0), cells) if self._along else cells:
            rows[row] |= 1 << (place - start)
        return rows


def strips(cells: Collection[Cell]) -> Iterator[Outline]:
    """The squares as rectangles."""
    return rectangles(GridLines(cells, EAST))


def rectangles(eastward: GridLines) -> Iterator[Outline]:
    """One for each unbroken row of squares, together with those just like it below."""
    rows = eastward.where(lambda _, after: after)
    tops = {(x, y, end) for (x, y), (end, _) in rows}
    for (x, y), (end, _) in rows:
        if (x, y - 1, end) not in tops:
            height = 1
            while (x, y + height, end) in tops:
                height += 1
            yield box(x, y, end - x, height)
