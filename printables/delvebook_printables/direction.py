"""Puts the pieces of a line in order, where some of its words are read from right to left."""

import re
from collections.abc import Sequence
from itertools import groupby

from delvebook_printables.fonts import RIGHT_TO_LEFT, measurer
from delvebook_printables.marks import Link, Mark, Run

_LETTER = re.compile(r"[^\W\d_]")


def mostly_right_to_left(text: str) -> bool:
    letters = "".join(_LETTER.findall(text))
    return 2 * len(RIGHT_TO_LEFT.findall(letters)) > len(letters)


def reorder(marks: Sequence[Mark], left: float, right: float, right_to_left: bool) -> None:
    """Moves the runs, with their links, which were set from `left` in the order that they are read."""
    pieces: list[list[Run | Link]] = []
    for mark in marks:
        if isinstance(mark, Run) and mark.x >= left and mark.text.strip():
            words = mark.text.lstrip(" ")
            mark.x += measurer(mark.face)(" ") * mark.size * (len(mark.text) - len(words))
            mark.text = words.rstrip(" ")
            if mark.right_to_left is None:
                mark.right_to_left = right_to_left
            pieces.append([mark])
        elif isinstance(mark, Link) and pieces:
            pieces[-1].append(mark)
    if right_to_left:
        _mirror(pieces, left + right)
    for against, run in groupby(pieces, lambda piece: _run(piece).right_to_left != right_to_left):
        if against:
            stretch = list(run)
            edges = [_run(piece).x + end for piece in stretch for end in (0, _width(piece))]
            _mirror(stretch, min(edges) + max(edges))


def _run(piece: list[Run | Link]) -> Run:
    assert isinstance(piece[0], Run)
    return piece[0]


def _width(piece: list[Run | Link]) -> float:
    run = _run(piece)
    return measurer(run.face)(run.text) * run.size


def _mirror(pieces: list[list[Run | Link]], sum_of_edges: float) -> None:
    for piece in pieces:
        x = sum_of_edges - piece[0].x - _width(piece)
        for mark in piece:
            mark.x = x
