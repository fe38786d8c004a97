"""The width of a run, and the order of a line's runs where some are read from right to left."""

import re
from collections.abc import Sequence
from itertools import groupby

from delvebook_printables.fonts import RIGHT_TO_LEFT, measurer
from delvebook_printables.marks import Link, Mark, Run

_LETTER = re.compile(r"[^\W\d_]")

_Piece = tuple[Run, list[Link]]


def mostly_right_to_left(text: str) -> bool:
    letters = "".join(_LETTER.findall(text))
    return 2 * len(RIGHT_TO_LEFT.findall(letters)) > len(letters)


def reorder(marks: Sequence[Mark], left: float, right: float, right_to_left: bool) -> None:
    """Moves the runs, with their links, which were set from `left` in the order that they are read."""
    pieces: list[_Piece] = []
    for mark in marks:
        if isinstance(mark, Run) and mark.x >= left and mark.text.strip():
            words = mark.text.lstrip(" ")
            mark.x += measurer(mark.face)(" ") * mark.size * (len(mark.text) - len(words))
            mark.text = words.rstrip(" ")
            if mark.right_to_left is None:
                mark.right_to_left = right_to_left
            pieces.append((mark, []))
        elif isinstance(mark, Link) and pieces:
            pieces[-1][1].append(mark)
    if right_to_left:
        _mirror(pieces, left + right)
    for against, run in groupby(pieces, lambda piece: piece[0].right_to_left != right_to_left):
        if against:
            stretch = list(run)
            edges = [each.x + end for each, _ in stretch for end in (0, width_of(each))]
            _mirror(stretch, min(edges) + max(edges))


def width_of(run: Run) -> float:
    return measurer(run.face)(run.text) * run.size


def _mirror(pieces: list[_Piece], sum_of_edges: float) -> None:
    for run, links in pieces:
        run.x = sum_of_edges - run.x - width_of(run)
        for link in links:
            link.x = run.x
