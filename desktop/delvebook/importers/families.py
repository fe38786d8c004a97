"""The families of sibling lines that could be a document's rooms, weighed by how they are marked."""

import re
from collections import defaultdict
from collections.abc import Iterator, Sequence
from itertools import groupby, pairwise

from msgspec.structs import replace

from delvebook.core.marked_text import words_of
from delvebook.importers.key_runs import (
    bare_run,
    counts_up,
    dice_lists,
    in_step,
    listed_run,
    with_gaps_filled,
)
from delvebook.importers.outline import DIE, WANDERING, Outline, Role, role_of
from delvebook.importers.reading import Reading
from delvebook.importers.room_keys import NUMBERS, Rank, RoomStart, key_in, starts_in
from delvebook.importers.room_table import column_uses

ROLLED_ON = "table line"
"""A list that looks like a table to roll on is offered, but never taken unasked."""

MOST_READINGS = 8
_KEYED_WEIGHTS = {Rank.HEADING: 10, Rank.BOLD: 7, Rank.WORDED: 7, Rank.MARKED: 5, Rank.BARE: 3}
_SENTENCE_ENDS = (".", "!", "?")


def families_of(outline: Outline) -> list[Reading]:
    found = [start for index, node in enumerate(outline.nodes) for start in starts_in(index, node)]
    tables = dice_lists(found, outline)
    rolled_on = {line.index for lines in tables for line in lines}
    keyed = _without_sections([line for line in found if line.index not in rolled_on], outline)
    families = [*_keyed_headings(keyed, outline), *_keyed_lines(keyed, outline), *_table_rows(outline)]
    families += _unkeyed(outline, rolled_on)
    families += [Reading(ROLLED_ON, tuple(lines), 0.01) for lines in tables[:MOST_READINGS]]
    return families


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
            uses = column_uses(outline.nodes, index) if node.is_row else ()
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
        index for index in bold if is_all_bold(index, outline) and nodes[index].words.endswith(_SENTENCE_ENDS)
    }
    if 2 * len(sentences) < len(bold):
        # Among titles that have no full stop, these are passages set in bold.
        bold = [index for index in bold if index not in sentences]
    yield family("bold line", _without_title(bold, outline), 2.5)
    yield family("bold bullet", [index for index in bullets if nodes[index].spans[0].bold], 2.4)
    yield family("bullet", bullets, 1 if len(plain) < 2 else 0.3)
    has_tables = any(node.is_row for node in nodes) or bool(rolled_on)
    yield family("line", _titles(plain, outline), 0.8, least=2 if has_tables else 1)


def is_all_bold(index: int, outline: Outline) -> bool:
    node = outline.nodes[index]
    return node.kind == "paragraph" and node.spans[0].bold and node.bold_length >= len(node.words)


def _without_title(lines: list[int], outline: Outline) -> list[int]:
    """A first line with nothing under it, above others that have text, is the document's title."""
    if len(lines) < 3 or outline.words_in(0, lines[0]) or not is_all_bold(lines[0], outline):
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
