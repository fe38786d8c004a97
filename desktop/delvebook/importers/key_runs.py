"""Of the keyed lines of one style, those that count as a run of rooms: inner lists and strays fall out."""

import re
from collections.abc import Sequence
from itertools import pairwise

from delvebook.importers.documents.tree import POINTS_ON
from delvebook.importers.outline import DIE, WANDERING, Outline, Role
from delvebook.importers.room_keys import NUMBERS, Rank, RoomStart

_THINGS = re.compile(r"(?i)\W*(?:\w+ )?(?:traps|treasures|loot|items|spells|monsters|npcs|events)\W*")
"""A heading that says what its list is of, and that is not rooms."""


def in_step(starts: Sequence[RoomStart]) -> float:
    """The share of keys that follow the one before. A leap forward, or a new count from 1, is worth half."""
    steps = [
        1 if after.follows(before) else 0.5 if after.order > before.order or after.first == 1 else 0
        for before, after in pairwise(starts)
    ]
    return sum(steps) / len(steps) if steps else 0.5


def counts_up(starts: Sequence[RoomStart]) -> bool:
    """Whether they do so well enough to be keys, as initials and stray figures do not."""
    return (
        len(starts) > 1
        and 2 * sum(after.follows(before) for before, after in pairwise(starts)) >= len(starts) - 1
    )


def dice_lists(found: Sequence[RoomStart], outline: Outline) -> list[list[RoomStart]]:
    """The lists that count line by line under a caption such as `Omens (d4)`, `Rumours` or `Wanderers`."""
    lists, end = [], 0
    lines = [
        line
        for line in found
        if line.kind == NUMBERS and line.rank != Rank.HEADING and "room" not in line.mark
    ]
    for at, line in enumerate(lines):
        if (
            at < end
            or line.first > 3
            or (at and line.follows(lines[at - 1]) and line.looks_like(lines[at - 1]))
        ):
            continue
        end = at + 1
        while end < len(lines) and _goes_on(lines, at, end, outline):
            end += 1
        if end > at + 1 and _is_captioned(line, lines[end - 1], outline):
            lists.append(lines[at:end])
    return lists


def _goes_on(lines: Sequence[RoomStart], first: int, at: int, outline: Outline) -> bool:
    line, before = lines[at], lines[at - 1]
    is_spaced_alike = line.index - before.index == lines[first + 1].index - lines[first].index
    is_next = line.follows(before) and line.looks_like(before)
    return is_next and is_spaced_alike and not outline.words_in(before.index + 1, line.index)


def _is_captioned(first: RoomStart, last: RoomStart, outline: Outline) -> bool:
    for distance, node in enumerate(outline.before(first.index, 2)):
        caption, is_heading = node.words[:200], node.kind == "heading"
        if distance and not (is_heading and WANDERING.search(caption)):
            continue
        for count, sides in DIE.findall(caption):
            most = int(count or 1) * int(sides.replace("%", "100"))
            if last.last == most and (not re.search(r"\.$|with a d", caption) or "roll" in caption.lower()):
                return True
        if is_heading and _THINGS.fullmatch(caption):
            return True
        if len(caption) < 60 and (
            WANDERING.search(caption) or re.search(r"(?i)rumou?rs?\b|hooks\b|contents\W*$", caption)
        ):
            return True
    return False


def bare_run(bare: Sequence[RoomStart], outline: Outline) -> list[RoomStart]:
    """With no punctuation to go by, `3 orcs` is told from `3 Crypt` by its place in the count."""
    kept: list[RoomStart] = []
    for line, after in zip(bare, [*bare[1:], None], strict=True):
        is_next = line.follows(kept[-1]) if kept else line.first == 1
        is_small = line.rest(outline.nodes[line.index])[:1].islower()
        intrudes = bool(kept and after and after.follows(kept[-1])) and (not is_next or is_small)
        if not intrudes and (is_next or not is_small):
            kept.append(line)
    mostly = 2 * len(kept) > outline.written_lines
    return kept if mostly or any(after.follows(before) for before, after in pairwise(kept)) else []


def listed_run(alike: Sequence[RoomStart], outline: Outline) -> list[RoomStart]:
    """Those at the margin, without the lists that are inside a room."""
    # The width of a number is allowed for, since some lists line up on the right.
    margin = min(line.depth + len(str(line.first)) for line in alike)
    flush = min(line.depth for line in alike)
    main = [line for line in alike if line.depth <= flush + 1 or line.depth + len(str(line.first)) <= margin]
    kept: list[RoomStart] = []
    at = 0
    while at < len(main):
        inner = _inner_list(main, at, kept[-1], outline) if kept else 0
        if not inner:
            kept.append(main[at])
        at += inner or 1
    return kept


def _inner_list(main: list[RoomStart], at: int, room: RoomStart, outline: Outline) -> int:
    """How many keyed lines, from this one, are a list or a stray number inside `room`."""
    line = main[at]
    if line.follows(room):
        return 0
    above = next(index for index in reversed(range(line.index)) if outline.nodes[index].words)
    if outline.role(above) is Role.LEVEL:
        return 0
    before = outline.nodes[above].words
    resumes = at + 1 < len(main) and main[at + 1].follows(room)
    unfinished = (len(before) > 30 and re.match("[a-z,]", before[-1])) or POINTS_ON.search(before[-20:])
    if resumes and unfinished and above > room.index:
        return 1  # A sentence was wrapped just before a number.
    if line.first != 1 or line.order > room.order or line.prefix or line.is_part:
        return 0
    end = at + 1
    while end < len(main) and main[end].follows(main[end - 1]) and main[end].looks_like(line):
        end += 1
    if (end < len(main) and main[end].follows(room)) or not line.looks_like(room):
        return end - at
    if before.endswith(":"):
        return next((each - at for each in range(at + 2, end) if main[each].follows(room)), end - at)
    return 0


def with_gaps_filled(main: list[RoomStart], found: Sequence[RoomStart], outline: Outline) -> list[RoomStart]:
    """A room that is written unlike its neighbours counts if its key falls between theirs."""
    if not main:
        return []
    kinds, chosen = {line.kind for line in main}, {line.index for line in main}
    waiting = iter(main)
    coming = next(waiting, None)
    kept: list[RoomStart] = []
    inner: RoomStart | None = None
    for line in found:
        if line is coming:
            kept.append(line)
            coming, inner = next(waiting, None), None
        elif line.index in chosen or line.kind not in kinds:
            continue
        elif inner and line.follows(inner) and line.looks_like(inner):
            inner = line
        elif _fits(
            kept[-1] if kept else None, line, coming, line.rest(outline.nodes[line.index])[:1].isupper()
        ):
            kept.append(line)
            chosen.add(line.index)
        elif line.first == 1:
            inner = line
    # A numbered list above the first room is rooms only if it counts up to that room.
    first = kept.index(main[0])
    return kept if not first or main[0].follows(kept[first - 1]) else kept[first:]


def _fits(before: RoomStart | None, line: RoomStart, after: RoomStart | None, is_titled: bool) -> bool:
    in_count = line.follows(before) if before else line.first == 1
    if line.kind != NUMBERS or (before and before.kind != NUMBERS):
        return bool(before and in_count and (after.follows(line) if after else line.rank == before.rank))
    if before and not line.is_part and line.prefix == before.prefix and line.first <= before.last:
        return False
    if before and (line.order <= before.order or (line.first == 1 and not (line.prefix or line.is_part))):
        return False
    if after and line.order >= after.order and (before is None or before.order < after.order):
        return bool(before and line.prefix != after.prefix and is_titled)
    is_bounded = line.is_part or (after and line.order < after.order)
    if (
        before
        and line.rank == Rank.HEADING
        and line.depth > before.depth
        and line.mark != before.mark
        and not is_bounded
    ):
        return False  # It is a row of a table that is set out as headings.
    if line.rank == Rank.BARE or (line.rank == Rank.HEADING and not line.mark):
        if line.rank == Rank.BARE and not is_titled:
            return False
        return bool(line.prefix or line.part[1]) or (in_count and (bool(after) or line.rank == Rank.HEADING))
    return True
