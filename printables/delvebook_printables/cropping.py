"""Picks the shapes that one tile of a large drawing shows, so that no page carries the whole of it."""

from collections.abc import Sequence

from delvebook_printables.drawing import Drawing, Shape, extent
from delvebook_printables.marks import View

_Bounded = tuple[float, float, float, float, Shape]
"""Left, top, right and bottom."""


class Cropper:
    """Tiles come a row at a time, so each is picked from its row's shapes alone."""

    def __init__(self) -> None:
        self._drawing: Drawing | None = None
        self._all: list[_Bounded] = []
        self._row: tuple[float, list[_Bounded]] | None = None

    def shown(self, view: View) -> Sequence[Shape]:
        drawing = view.drawing
        right, bottom = view.left + view.width / view.scale, view.top + view.height / view.scale
        if right - view.left > drawing.width - 0.01 and bottom - view.top > drawing.height - 0.01:
            return drawing.shapes
        if drawing is not self._drawing:
            self._drawing, self._all, self._row = (
                drawing,
                [(*extent(each), each) for each in drawing.shapes],
                None,
            )
        if self._row is None or self._row[0] != view.top:
            self._row = (view.top, [each for each in self._all if each[1] < bottom and each[3] > view.top])
        return [each[4] for each in self._row[1] if each[0] < right and each[2] > view.left]
