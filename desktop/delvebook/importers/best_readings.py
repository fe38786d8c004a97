"""The ways that a document can be read as rooms, likeliest first.

Each family of sibling lines that could be the rooms is one reading. It is weighed by how plainly its lines
are marked, how well their keys count, how much of the text they cover and how alike they are. So a list of
loot or spells, or the chapters, lose to the rooms without being known for what they are.
"""

from collections.abc import Sequence
from itertools import pairwise
from math import sqrt
from statistics import median

from msgspec.structs import replace

from delvebook.importers.families import MOST_READINGS, families_of, is_all_bold
from delvebook.importers.key_runs import (
    in_step,
)
from delvebook.importers.outline import Outline, Role
from delvebook.importers.reading import Reading, ends_of
from delvebook.importers.room_keys import NUMBERS, RoomStart

CLOSE = 0.8
"""A reading with this share of the best one's weight is worth a warning."""
FAINT = 0.3
"""So is a best reading that weighs less than this."""
_DESCRIBED = 15
"""With so many words to each, lines are more than a list."""


def readings_of(outline: Outline) -> list[Reading]:
    places = [index for index in outline.headings if outline.role(index) is Role.PLACE]
    weighed = [_weighed(family, outline, places) for family in families_of(outline) if family.starts]
    readings: list[Reading] = []
    lines: list[set[int]] = []
    for reading in sorted(weighed, key=lambda reading: -reading.weight):
        own = {start.index for start in reading.starts}
        if own not in lines and len(readings) < MOST_READINGS:
            readings.append(reading)
            lines.append(own)
    return readings


def close_rival(readings: Sequence[Reading]) -> Reading | None:
    """A reading of other lines that is nearly as likely as the first."""
    best = {start.index for start in readings[0].starts}
    return next(
        (
            other
            for other in readings[1:]
            if other.weight >= CLOSE * readings[0].weight
            and 2 * sum(start.index in best for start in other.starts) < max(len(best), len(other.starts))
        ),
        None,
    )


def _weighed(family: Reading, outline: Outline, places: list[int]) -> Reading:
    """`places` are the headings that might be rooms themselves."""
    starts, nodes = family.starts, outline.nodes
    sizes = [
        outline.words_in(start.index, end)
        for start, end in zip(starts, ends_of(family, outline), strict=True)
    ]
    count = len(starts)
    is_keyed = any(start.key for start in starts)
    is_headings = outline.is_heading(starts[0].index)
    # One that has swallowed the rest of the text, as the last of a list does, does not cover it.
    usual = median(sizes)
    lasts = [
        after is None or after.order < start.order
        for start, after in zip(starts, [*starts[1:], None], strict=True)
    ]
    words = sum(
        [
            min(size, 3 * usual + 20 if is_last else 8 * usual + 60)
            for size, is_last in zip(sizes, lasts, strict=True)
        ]
    )
    parents = [outline.parents[start.index] for start in starts]
    if is_keyed:
        runs = 1 + sum(after.first == 1 and after.order <= before.order for before, after in pairwise(starts))
        counting = 0.4 + 0.6 * in_step(starts)
        is_described = not is_headings and words >= _DESCRIBED * count
        alike = 1.7 if is_described else 1
    else:
        runs, counting = len(set(parents)), 1
        titles = {
            nodes[start.index].words[: nodes[start.index].bold_length or None].casefold() for start in starts
        }
        alike = max(0.3, len(titles) / count)
    run = count / runs
    rivals = _rival_headings(starts, parents, outline, places, is_one_run=is_keyed and runs == 1)
    if is_keyed and not is_headings:
        rivals += _bold_titles_outside(starts, outline)
    covered = sqrt(words / max(1, outline.words_in()))
    return replace(
        family, weight=family.weight * counting * alike * covered * run / (run + 1) * run / (run + rivals)
    )


def _bold_titles_outside(starts: Sequence[RoomStart], outline: Outline) -> int:
    """How many bold lines, which serve some writers for headings, stand apart from every run of keys."""
    breaks = [(one.index, after.index) for one, after in pairwise(starts) if after.order <= one.order]
    gaps = [(-1, starts[0].index), *breaks, (starts[-1].index, len(outline.nodes))]
    return sum(
        is_all_bold(index, outline) and outline.role(index) is Role.PLACE
        for before, after in gaps
        for index in range(before + 1, after)
    )


def _rival_headings(
    starts: Sequence[RoomStart], parents: list[int], outline: Outline, places: list[int], *, is_one_run: bool
) -> int:
    """How many headings suggest that the family is only a part of rooms that they begin."""
    nodes, own = outline.nodes, {start.index for start in starts}
    if outline.is_heading(starts[0].index):
        depth = nodes[starts[0].index].depth
        is_weakly_keyed = bool(starts[0].key) and starts[0].kind != NUMBERS
        return (
            sum(nodes[index].depth == depth and index not in own for index in places)
            if is_weakly_keyed
            else 0
        )
    holders = set(parents).intersection(places)
    if not holders:
        return 0
    depth = nodes[min(holders)].depth
    siblings = [index for index in places if nodes[index].depth == depth]
    return max(0, len(siblings) - (len(holders) if is_one_run else 1))
