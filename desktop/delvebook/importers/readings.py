"""The ways that a document can be read as rooms, likeliest first.

Each family of sibling lines that could be the rooms is one reading. It is weighed by how plainly its lines
are marked, how well their keys count, how much of the text they cover and how alike they are. So a list of
loot or spells, or the chapters, lose to the rooms without being known for what they are.
"""

import re
from collections import defaultdict
from collections.abc import Iterator, Sequence
from itertools import groupby, pairwise
from math import sqrt
from statistics import median

from msgspec import Struct
from msgspec.structs import replace

from delvebook.core.marked_text import words_of
from delvebook.core.wording import counted
from delvebook.dungeon.room_list import free_key
from delvebook.importers.key_runs import (
    bare_run,
    counts_up,
    dice_lists,
    in_step,
    listed_run,
    with_gaps_filled,
)
from delvebook.importers.outline import DIE, WANDERING, Outline, Role, role_of
from delvebook.importers.room_keys import NUMBERS, Rank, RoomStart, key_in, starts_in
from delvebook.importers.room_table import uses_of_headers
from delvebook.importers.wandering_tables import table_in_line

CLOSE = 0.8
"""A reading with this share of the best one's weight is worth a warning."""
FAINT = 0.3
"""So is a best reading that weighs less than this."""
ROLLED_ON = "table line"
"""A list that looks like a table to roll on is offered, but never taken unasked."""

_KEYED_WEIGHTS = {Rank.HEADING: 10, Rank.BOLD: 7, Rank.WORDED: 7, Rank.MARKED: 5, Rank.BARE: 3}
_DESCRIBED = 15
"""With so many words to each, lines are more than a list."""
_MOST_READINGS = 8
_SENTENCE_ENDS = (".", "!", "?")


class Reading(Struct, frozen=True):
    noun: str
    """What each of its lines is: `numbered heading`."""
    starts: tuple[RoomStart, ...]
    weight: float = 0
    dropped: frozenset[int] = frozenset()
    """Lines that end a room and begin none, so that what follows them joins the level's notes."""
    joined: frozenset[int] = frozenset()
    """Lines that belong to the room above, whatever they look like."""

    @property
    def name(self) -> str:
        return counted(len(self.starts), self.noun)

    def with_start(self, outline: Outline, index: int) -> "Reading":
        """A line with no key of its own, in a keyed document, is 3a after room 3."""
        others = self.without_start(index).starts
        used = {start.key.casefold() for start in others}
        new = next(iter(starts_in(index, outline.nodes[index])), RoomStart(index))
        above = next((start.key for start in reversed(others) if start.index < index), "")
        if not any(used) or (new.key.casefold() in used and above):
            new = RoomStart(index)
        if not new.key and above:
            new = RoomStart(index, free_key(above, used))
        starts = sorted([*others, new], key=lambda start: start.index)
        return replace(
            self, starts=tuple(starts), dropped=self.dropped - {index}, joined=self.joined - {index}
        )

    def without_start(self, index: int, *, drop: bool = False) -> "Reading":
        """Its text joins the room above or, with `drop`, the level's notes."""
        starts = tuple([start for start in self.starts if start.index != index])
        if drop:
            return replace(self, starts=starts, dropped=self.dropped | {index})
        return replace(self, starts=starts, joined=self.joined | {index})


def readings_of(outline: Outline) -> list[Reading]:
    found = [start for index, node in enumerate(outline.nodes) for start in starts_in(index, node)]
    tables = dice_lists(found, outline)
    rolled_on = {line.index for lines in tables for line in lines}
    keyed = _without_sections([line for line in found if line.index not in rolled_on], outline)
    families = [*_keyed_headings(keyed, outline), *_keyed_lines(keyed, outline), *_table_rows(outline)]
    families += _unkeyed(outline, rolled_on)
    families += [Reading(ROLLED_ON, tuple(lines), 0.01) for lines in tables[:_MOST_READINGS]]
    places = [index for index in outline.headings if outline.role(index) is Role.PLACE]
    weighed = [_weighed(family, outline, places) for family in families if family.starts]
    readings: list[Reading] = []
    lines: list[set[int]] = []
    for reading in sorted(weighed, key=lambda reading: -reading.weight):
        own = {start.index for start in reading.starts}
        if own not in lines and len(readings) < _MOST_READINGS:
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


def ends_of(reading: Reading, outline: Outline) -> list[int]:
    """Where each room's text ends: at the next room, or where the text turns to the level as a whole."""
    ends = []
    for start, after in zip(reading.starts, [*reading.starts[1:], None], strict=False):
        limit = after.index if after else len(outline.nodes)
        ends_run = after is None or (bool(after.key) and after.order <= start.order)
        last_own = max([start.index, *[at for at in reading.joined if at < limit]])
        lines = range(last_own + 1, limit)
        ends.append(
            next(
                (at for at in lines if at in reading.dropped or _ends_room(start, at, ends_run, outline)),
                limit,
            )
        )
    return ends


def _ends_room(start: RoomStart, index: int, ends_run: bool, outline: Outline) -> bool:
    node = outline.nodes[index]
    if not outline.is_heading(index):
        if ends_run and table_in_line(node):
            return True
        is_caption = ends_run and node.kind == "paragraph" and not node.words.endswith(".")
        # Under a heading, a line such as "Background" is the room's own. So is "History: none".
        is_own = outline.is_heading(start.index) or ": " in node.words
        roles = (Role.LEVEL,) if is_own else (Role.LEVEL, Role.MATTER)
        return is_caption and outline.role(index) in roles
    is_section = outline.role(index) in (Role.LEVEL, Role.KEY, Role.MATTER)
    if outline.is_heading(start.index):
        depth = outline.nodes[start.index].depth
        is_sibling_end = ends_run or is_section or not start.key
        return (
            node.depth < depth
            or (node.depth == depth and is_sibling_end)
            or (ends_run and outline.role(index) is Role.LEVEL)
        )
    parent = outline.parents[start.index]
    return is_section or node.depth <= max(2, outline.nodes[parent].depth if parent >= 0 else 0)


def _without_sections(found: list[RoomStart], outline: Outline) -> list[RoomStart]:
    """Without the likes of `## 1. Background`, `## 2. The key` or the title `# B2 The Keep`."""
    roles = {
        line.index: Role.PLACE if "room" in line.mark else role_of(line.rest(outline.nodes[line.index]))
        for line in found
        if outline.is_heading(line.index)
    }
    places = [index for index, role in roles.items() if role not in (Role.KEY, Role.MATTER)]
    holders = {outline.parents[line.index] for line in found}

    def is_section(line: RoomStart) -> bool:
        if roles[line.index] is Role.KEY:
            return line.index in holders
        if roles[line.index] is Role.MATTER:
            # Between two rooms, "7. History" is a third.
            return not (places and places[0] < line.index < places[-1]) or line.index in holders
        first, *others = outline.headings if line.index == outline.headings[0] else (-1,)
        is_title = first >= 0 and line.depth == 1 and not line.mark and bool(line.rest(outline.nodes[first]))
        return is_title and all(outline.nodes[index].depth > 1 for index in others)

    return [line for line in found if line.index not in roles or not is_section(line)]


def _by_kind(lines: Sequence[RoomStart]) -> dict[str, list[RoomStart]]:
    kinds = defaultdict(list)
    for line in lines:
        kinds[line.kind].append(line)
    return kinds


def _keyed_headings(keyed: list[RoomStart], outline: Outline) -> Iterator[Reading]:
    plain = [line for line in keyed if line.rank >= Rank.WORDED]
    depths = defaultdict(list)
    for line in keyed:
        if line.rank == Rank.HEADING:
            depths[line.depth].append(line)
    for headings in depths.values():
        chosen: dict[int, RoomStart] = {}
        # Lettered areas and numbered rooms may share a depth. The longest run has first claim to "I" and "V".
        for kind, lines in sorted(
            _by_kind(headings).items(), key=lambda each: len(each[1]) * in_step(each[1])
        ):
            if kind == NUMBERS and 2 * sum(bool(line.mark) for line in lines) > len(lines):
                # Among `## 7. Fountain`, `## 3 Goblins` is a stat block.
                lines = [line for line in lines if line.mark or not line.rest(outline.nodes[line.index])]
            if kind == NUMBERS or counts_up(lines):
                chosen |= {line.index: line for line in lines}
        main = [chosen[index] for index in sorted(chosen)]
        has_numbers = any(line.kind == NUMBERS for line in main)
        weight = _KEYED_WEIGHTS[Rank.HEADING] * (1 if has_numbers else 0.6)
        above = [
            outline.nodes[parent].words[:80] for line in main if (parent := outline.parents[line.index]) >= 0
        ]
        # Those under such a heading may be the rows of a table.
        rows = sum(bool(WANDERING.search(words) or DIE.search(words)) for words in above)
        weight *= 1 - min(0.5, rows / max(1, len(main)))
        yield Reading(_noun(main, "heading"), tuple(with_gaps_filled(main, plain, outline)), weight)


def _keyed_lines(keyed: list[RoomStart], outline: Outline) -> Iterator[Reading]:
    lines = [line for line in keyed if line.rank != Rank.HEADING]
    flush = min([line.depth for line in lines], default=0)
    for kind, of_kind in _by_kind(lines).items():
        for rank in sorted({line.rank for line in of_kind}, reverse=True):
            alike = [line for line in of_kind if line.rank == rank]
            if len(alike) > 2 and all((line.key, line.mark) == ("1", ".") for line in alike):
                # Markdown counts a list for its writer.
                alike = [line for line in alike if line.depth == alike[0].depth]
                run = [replace(line, key=str(key), first=key, last=key) for key, line in enumerate(alike, 1)]
            else:
                main = bare_run(alike, outline) if rank == Rank.BARE else listed_run(alike, outline)
                margin = min([line.depth for line in main], default=0) + 1
                chosen = {line.index for line in main}
                run = with_gaps_filled(
                    main, [line for line in of_kind if line.depth <= margin or line.index in chosen], outline
                )
            if kind == NUMBERS or counts_up(run):
                is_indented = bool(run) and run[0].depth > flush + 3
                weight = _KEYED_WEIGHTS[rank] * (1 if kind == NUMBERS else 0.7) * (0.4 if is_indented else 1)
                yield Reading(_noun(run, "bold line" if rank == Rank.BOLD else "line"), tuple(run), weight)


def _noun(starts: Sequence[RoomStart], line: str) -> str:
    return f"{'lettered' if starts and 'letters' in starts[0].kind else 'numbered'} {line}"


def _table_rows(outline: Outline) -> Iterator[Reading]:
    """The rows of every table whose headers say that it lists rooms."""
    starts, uses = [], tuple[str, ...]()
    for index, node in enumerate(outline.nodes):
        if node.kind != "row":
            below = (
                [words_of(row.spans) for row in outline.nodes[index + 1 : index + 20] if row.kind == "row"]
                if node.is_row
                else []
            )
            uses = uses_of_headers([words_of(cell) for cell in node.cells], below) if node.is_row else ()
        elif uses:
            cells = dict(zip(uses, map(words_of, node.cells), strict=False))
            if cells.get("key") or cells.get("title"):
                key = key_in(cells.get("key", ""))
                number = int(found[0]) if key and (found := re.search(r"\d{1,5}", key[0])) else 0
                starts.append(
                    RoomStart(index, key[0] if key else "", kind=NUMBERS, first=number, last=number)
                )
    yield Reading("table row", tuple(starts), 7 if any(start.key for start in starts) else 2)


def _unkeyed(outline: Outline, rolled_on: set[int]) -> Iterator[Reading]:
    nodes = outline.nodes

    def family(noun: str, lines: Sequence[int], weight: float, least: int = 2) -> Reading:
        lines = _places_among(lines, outline)
        return Reading(
            noun, tuple([RoomStart(index) for index in lines]) if len(lines) >= least else (), weight
        )

    for depth in sorted({nodes[index].depth for index in outline.headings}):
        lines = [index for index in outline.headings if nodes[index].depth == depth]
        rooms = [index for index in lines if not outline.is_stat_block(index)]
        yield family("heading", rooms if 2 * len(rooms) > len(lines) else [], 3)
    yield family("callout", [index for index, node in enumerate(nodes) if node.kind == "callout"], 3)
    written = [
        index
        for index, node in enumerate(nodes)
        if node.kind in ("paragraph", "bullet", "numbered") and not node.quoted and index not in rolled_on
    ]
    margin = min([nodes[index].depth for index in written], default=0)
    flush = [index for index in written if nodes[index].depth == margin]
    bullets = [index for index in flush if nodes[index].kind == "bullet"]
    plain = [index for index in flush if nodes[index].kind != "bullet"]
    bold = [index for index in plain if nodes[index].spans[0].bold]
    sentences = {
        index
        for index in bold
        if _is_all_bold(index, outline) and nodes[index].words.endswith(_SENTENCE_ENDS)
    }
    if 2 * len(sentences) < len(bold):
        # Among titles that have no full stop, these are passages set in bold.
        bold = [index for index in bold if index not in sentences]
    yield family("bold line", _without_title(bold, outline), 2.5)
    yield family("bold bullet", [index for index in bullets if nodes[index].spans[0].bold], 2.4)
    yield family("bullet", bullets, 1 if len(plain) < 2 else 0.3)
    has_tables = any(node.is_row for node in nodes) or bool(rolled_on)
    yield family("line", _titles(plain, outline), 0.8, least=2 if has_tables else 1)


def _is_all_bold(index: int, outline: Outline) -> bool:
    node = outline.nodes[index]
    return node.kind == "paragraph" and node.spans[0].bold and node.bold_length >= len(node.words)


def _without_title(lines: list[int], outline: Outline) -> list[int]:
    """A first line with nothing under it, above others that have text, is the document's title."""
    if len(lines) < 3 or outline.words_in(0, lines[0]) or not _is_all_bold(lines[0], outline):
        return lines
    has_text = [bool(outline.words_in(line + 1, after)) for line, after in pairwise(lines)]
    return lines[1:] if not has_text[0] and 2 * sum(has_text) >= len(has_text) else lines


def _places_among(lines: Sequence[int], outline: Outline) -> list[int]:
    """Without sections such as the introduction, and what lies in them. If some lie in a key, just those."""
    kept, keyed = [], []
    for parent, siblings in groupby(lines, outline.parents.__getitem__):
        roles = [outline.role(index) for index in (parent, *outline.ancestors(parent))] if parent >= 0 else []
        nearest = next((role for role in roles if role is not Role.PLACE), Role.PLACE)
        if nearest not in (Role.MATTER, Role.TOPIC):
            places = [index for index in siblings if _role_as_title(index, outline) is Role.PLACE]
            kept += places
            keyed += places if nearest is Role.KEY else []
    return keyed or kept


def _role_as_title(index: int, outline: Outline) -> Role:
    node = outline.nodes[index]
    role = role_of(node.words[: node.bold_length]) if node.spans[0].bold else outline.role(index)
    # In a bare list of rooms, "Treasure" or "Dungeon" is one more.
    is_listed = node.kind != "heading" and not node.spans[0].bold and role in (Role.TOPIC, Role.KEY)
    return Role.PLACE if is_listed and ":" not in node.words else role


def _titles(lines: list[int], outline: Outline) -> list[int]:
    """Of lines that have no mark at all: those that open paragraphs, or are no sentences, or else all."""
    nodes = outline.nodes
    opening = {index for index in lines if index == 0 or nodes[index - 1].kind in ("blank", "heading")}
    is_described = any(nodes[index].words.endswith(_SENTENCE_ENDS) for index in set(lines) - opening)
    # As in "Exits: north", under titles that have no colon.
    labelled = {index for index in lines if ": " in nodes[index].words}
    if len(opening) > 1 and (is_described or (labelled and labelled.isdisjoint(opening))):
        first, *others = sorted(opening)
        # A first line with nothing under it, above rooms that all have text, is the title.
        has_text = [index + 1 < len(nodes) and bool(nodes[index + 1].words) for index in (first, *others)]
        return others if not has_text[0] and all(has_text[1:]) and others[1:] else [first, *others]
    titles = [index for index in lines if not nodes[index].words.endswith(_SENTENCE_ENDS)]
    return titles if len(titles) > 1 and titles[0] == lines[0] else lines


def _weighed(family: Reading, outline: Outline, places: list[int]) -> Reading:
    """`places` are the headings that might be rooms themselves."""
    starts, nodes = family.starts, outline.nodes
    sizes = [
        outline.words_in(start.index, end)
        for start, end in zip(starts, ends_of(family, outline), strict=True)
    ]
    count, is_keyed, is_headings = (
        len(starts),
        any(start.key for start in starts),
        outline.is_heading(starts[0].index),
    )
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
        _is_all_bold(index, outline) and outline.role(index) is Role.PLACE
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
