"""Wandering tables as people write them: in a spreadsheet, a document's table or list, or Foundry's JSON."""

import re
from collections.abc import Iterator, Sequence
from itertools import islice, pairwise

from msgspec import Struct
from msgspec.structs import replace

from delvebook.core.errors import Refusal
from delvebook.core.marked_text import words_of
from delvebook.importers.documents.html import read_html
from delvebook.importers.documents.tree import Node
from delvebook.importers.marked import marked
from delvebook.importers.outline import DIE, WANDERING
from delvebook.importers.tables import CellGrid, GridLine, TableLayout, find_layout, header_word, table_of
from delvebook.importers.text import parsed
from delvebook.stocking.imported import WrittenRow, WrittenTable

COLUMNS = {
    "name": (
        "monster",
        "monsters",
        "creature",
        "creatures",
        "encounter",
        "encounters",
        "result",
        "wanderer",
        "wandering monster",
        "wandering monsters",
        "random encounter",
        "event",
        "what",
    ),
    "hd": ("hit dice",),
    "ac": ("armor class", "armour class"),
    "move": ("mv", "movement"),
    "number": (
        "number appearing",
        "no. appearing",
        "# appearing",
        "#app",
        "no. app",
        "appearing",
        "na",
        "no. enc",
        "# enc",
        "count",
        "quantity",
        "qty",
        "how many",
        "amount",
        "no.",
        "num",
        "#",
    ),
    "coins": ("coins each", "carried", "money"),
    "notes": ("note", "specials", "special", "description"),
    "attack": ("fc", "attack bonus"),
    "damage": ("dmg",),
    "xp": ("xp each",),
    "kind": (),
    "wits": (),
    "build": (),
    "entry": (),
    "use": (),
    "roll": ("die", "dice", "die roll", "dice roll", "range", "%"),
    "weight": ("odds", "chance", "frequency", "probability", "percent"),
}
_DICE_HEADER = re.compile(
    r"(?i)(?:(?:die |dice )?roll|die|dice)?\W*(\d{0,2}[dw](?:\d{1,3}"
    r"|%)(?: ?\+ ?\d{0,2}d?\d{1,2})?)\W*(?:roll|result)?"
)
_ROLL = r"\d{1,3}(?: ?[-–—] ?\d{1,3}|\+)?"
_LISTED = re.compile(rf"({_ROLL})(?:(?:[.):]| ?[-–—:]+(?= )|(?=\s))\s+|[.):](?=[^\W\d]))(\S.*)")
# `2 - 3 orcs` is three orcs, not a range, if the whole table can be read so.
_DASHED = re.compile(rf"({_ROLL}) ?[-–—]+ (\S.*)")
_DASHED_IN_LINE = re.compile(rf"[:,;.] ({_ROLL}) ?[-–—] (?=\S)")
_ROLL_ALONE = re.compile(rf"{_ROLL}[.):]?")
_ROLL_IN_LINE = re.compile(rf"[:,;.] ({_ROLL})(?:[.):]| ?[=–—-])? (?=\S)")
_COLUMN_TITLES = re.compile(r"(?i)(?:roll|\d?d[\d%]{1,3})(?: [a-z.]+){1,2}")
_BARE_TITLE = re.compile(
    r"(?i)(?:(?:wander\w+|random|monsters?|encounters?|table|roll|\d?d\d{1,3})\b\W*){1,6}"
)
_LONGEST_RUN_IN = 2_000
_FOUNDRY_LINK = re.compile(r"@\w+\[[^\]]*\]\{([^{}]*)\}|\[\[(?:/\w+ )?([^\]#]*)[^\]]*\]\](?:\{[^{}]*\})?")


def is_dice_header(header: str) -> bool:
    return bool(_DICE_HEADER.fullmatch(header[:40]))


def table_in_grid(grid: CellGrid, caption: str = "") -> WrittenTable | None:
    """None if no column holds the monsters."""
    layout = find_layout(grid, COLUMNS, ("name",)) or _by_rolls(grid)
    if layout is None:
        return None
    first = 0 if layout.header is None else layout.header + 1
    headers = [] if layout.header is None else grid.lines[layout.header].cells
    uses, dice = list(layout.uses), ""
    for at, header in enumerate(headers):
        if not dice and (found := _DICE_HEADER.fullmatch(header[:40])):
            uses = ["" if use == "roll" else use for use in uses]
            uses[at], dice = "roll", found[1]
    firsts = [next(filter(None, line.cells)) for line in grid.lines[first:]]
    lead = next((at for at, cell in enumerate(grid.lines[-1].cells) if cell), 0)
    if "roll" not in uses and lead < len(uses) and uses[lead] in ("", "number") and _counts_rows(firsts):
        uses[lead] = "roll"
        numbers = {header_word(alias) for alias in ("number", *COLUMNS["number"])}
        if "number" not in uses and (
            other := [at for at, each in enumerate(headers) if at != lead and header_word(each) in numbers]
        ):
            uses[other[0]] = "number"
    table = table_of(grid, replace(layout, uses=tuple(uses)), COLUMNS)
    rows = [WrittenRow(row.place, row.cells) for row in table.rows if any(row.cells.values())]
    return WrittenTable(tuple(rows), dice, _dice_named(f"{table.remarks} {caption}"))


def _dice_named(caption: str) -> tuple[str, ...]:
    return tuple([f"{count}d{sides}" for count, sides in DIE.findall(caption[:500])])


def _counts_rows(cells: Sequence[str]) -> bool:
    """Whether they go 1, 2, 3, or 2, 3-5, 6."""
    ends = [[int(each) for each in re.findall(r"\d+", cell)] for cell in cells if re.fullmatch(_ROLL, cell)]
    in_step = all(after[0] == before[-1] + 1 for before, after in pairwise(ends))
    is_plain_count = len(ends) > 2 or any(len(each) > 1 for each in ends)
    return (
        len(ends) == len(cells)
        and len(ends) > 1
        and in_step
        and ends[0][0] <= 3
        and (is_plain_count or ends[0] == [1])
    )


def _by_rolls(grid: CellGrid) -> TableLayout | None:
    """With no header that we know, a column of rolls is followed by the monsters."""
    for header in (None, 0, 1):
        rows = grid.lines[0 if header is None else header + 1 :]
        is_named = all(line.cells[1:] and re.search(r"[^\W\d]{2}", line.cells[1]) for line in rows)
        if is_named and _counts_rows([line.cells[0] for line in rows]):
            return TableLayout(header, ("roll", "name"))
    return None


def tables_in(
    nodes: Sequence[Node], *, only_wandering: bool, name: str = "the key"
) -> Iterator[WrittenTable]:
    """A document's tables and numbered lists. With `only_wandering`, those that say that they are that."""
    at, heading, caption = 0, "", ""
    while at < len(nodes):
        node, end, table = nodes[at], at + 1, None
        about = f"{heading}\n{caption}"
        if node.is_row:
            while end < len(nodes) and nodes[end].kind == "row":
                end += 1
            lines = [
                GridLine(row.place or number, list(map(words_of, row.cells)))
                for number, row in enumerate(nodes[at:end], 1)
                if row.words.strip(" |")
            ]
            table = table_in_grid(CellGrid(name, lines), about) if lines else None
            if table and any(row.cells["roll"] for row in table.rows):
                about += "\nwandering" if re.search(r"(?i)\bencounter|wander", node.words) else ""
        elif node.kind != "heading" and _row_at(nodes, at):
            readings = [_list_from(nodes, at, about, name, form) for form in (_DASHED, _LISTED)]
            table, end = max(readings, key=lambda reading: reading[1])
        elif table := table_in_line(node, name):
            about = node.words[:200]
        is_wandering = table and any(map(WANDERING.search, about.split("\n")))
        if table and table.rows and (is_wandering or not only_wandering):
            # A table within a sentence shares it with how often to check, which must stay.
            is_apart = only_wandering and end > at + 1
            yield replace(table, text=marked(_with_own_heading(nodes, at, end))) if is_apart else table
        if table or node.kind == "heading":
            heading, caption = "" if table else node.words[:200], ""
        elif node.words:
            caption = f"{caption}\n{node.words[:200]}"[-400:]
        at = end


def _with_own_heading(nodes: Sequence[Node], start: int, end: int) -> Sequence[Node]:
    """A table's lines, and the heading or column titles above it if they head nothing else."""
    above = next((at for at in reversed(range(start)) if nodes[at].words), start)
    if _COLUMN_TITLES.fullmatch(nodes[above].words):
        return _with_own_heading(nodes, above, end) if above < start else nodes[start:end]
    if nodes[above].kind != "heading" and _BARE_TITLE.fullmatch(nodes[above].words):
        return nodes[above:end]
    below = next((node for node in islice(nodes, end, None) if node.words), None)
    is_own = nodes[above].kind == "heading" and WANDERING.match(nodes[above].words)
    is_last = below is None or (below.kind == "heading" and below.depth <= nodes[above].depth)
    return nodes[above if is_own and is_last else start : end]


def table_in_line(node: Node, name: str = "the key") -> WrittenTable | None:
    """One that is run together: `Wandering monsters: 1-2 rats, 3-5 goblins, 6 an ogre.`"""
    if len(node.words) > _LONGEST_RUN_IN or not WANDERING.match(node.words[:40]):
        return None
    readings = [_rolls_in_line(node, form) for form in (_DASHED_IN_LINE, _ROLL_IN_LINE)]
    rolls, last = max(readings, key=lambda reading: len(reading[0]))
    if len(rolls) < 2 or last < 4:
        return None
    stops = [*[found.start() for found in rolls[1:]], len(node.words.rstrip("."))]
    rows = [
        _written_row(f"Line {node.place} of {name}", roll=found[1], name=node.words[found.end() : stop])
        for found, stop in zip(rolls, stops, strict=True)
    ]
    return WrittenTable(tuple(rows), "", _dice_named(node.words[: rolls[0].start()]))


def _rolls_in_line(node: Node, form: re.Pattern[str]) -> tuple[list[re.Match[str]], int]:
    """The rolls that count upwards, and the highest."""
    rolls, last = list[re.Match[str]](), 0
    for found in form.finditer(node.words):
        ends = [int(each) for each in re.findall(r"\d+", found[1])]
        is_aside = node.words.count("(", 0, found.end()) > node.words.count(")", 0, found.start())
        is_chance = node.words.startswith("in ", found.end())
        if (ends[0] == last + 1 or (not rolls and ends[0] == 2)) and not (is_aside or is_chance):
            rolls.append(found)
            last = ends[-1]
    return rolls, last


def _row_at(nodes: Sequence[Node], at: int, form: re.Pattern[str] = _LISTED) -> tuple[str, str, int] | None:
    """A row's roll, its words and its last line. Cells that were copied from a page have a line each."""
    if found := form.fullmatch(nodes[at].words):
        return found[1], found[2], at
    if _ROLL_ALONE.fullmatch(nodes[at].words):
        for below, node in enumerate(nodes[at + 1 : at + 3], at + 1):
            if node.words:
                is_text = node.kind != "heading" and not _ROLL_ALONE.fullmatch(node.words)
                return (nodes[at].words.rstrip(".):"), node.words, below) if is_text else None
    return None


def _list_from(
    nodes: Sequence[Node], start: int, caption: str, name: str, form: re.Pattern[str]
) -> tuple[WrittenTable | None, int]:
    rows: list[WrittenRow] = []
    end, last = start, 0
    for at in range(start, len(nodes)):
        node, found = nodes[at], _row_at(nodes, at, form)
        ends = [int(each) for each in re.findall(r"\d+", found[0])] if found else []
        if node.kind == "blank" or at < end:
            continue
        end_of_row = at
        if rows and node.kind != "heading" and node.depth > nodes[start].depth + 1:
            rows[-1].cells["notes"] = f"{rows[-1].cells['notes']}\n{node.words}".strip()
        elif (
            found
            and node.kind != "heading"
            and (
                not rows
                or ends[0] in (last + 1, 0)
                or ends[0] % 10 == 1 < last % 10 == 6
                or found[0] == rows[0].cells["roll"] == rows[-1].cells["roll"] == "1"
            )
        ):
            rows.append(_written_row(f"Line {node.place or at + 1} of {name}", roll=found[0], name=found[1]))
            last, end_of_row = ends[-1], found[2]
        else:
            break
        end = end_of_row + 1
    if all(row.cells["roll"] == "1" for row in rows):
        # Markdown counts a list for its writer.
        rows = [replace(row, cells=row.cells | {"roll": ""}) for row in rows]
    return (WrittenTable(tuple(rows), "", _dice_named(caption)) if len(rows) > 1 else None), end


def table_of_lines(nodes: Sequence[Node], name: str) -> WrittenTable:
    """A monster to a line, with no rolls."""
    lines = [node for node in nodes if node.kind == "bullet"] or [
        node for node in nodes if node.kind == "paragraph" and not WANDERING.search(node.words)
    ]
    return WrittenTable(
        tuple([_written_row(f"Line {node.place} of {name}", name=node.words) for node in lines])
    )


class _FoundryResult(Struct):
    text: str | None = ""
    name: str | None = ""
    description: str | None = ""
    weight: int | None = 1
    range: list[int] | None = None


class _FoundryTable(Struct):
    results: list[_FoundryResult]
    formula: str | None = ""


def read_foundry_table(text: str, name: str) -> WrittenTable:
    table = parsed(text, _FoundryTable, name, "a Foundry roll table")
    rows = []
    for number, result in enumerate(table.results, 1):
        first, *others = [
            _foundry_words(each, name) for each in (result.name, result.text, result.description) if each
        ] or [""]
        low, high = (result.range[0], result.range[-1]) if result.range else (0, 0)
        roll = f"{low}-{high}" if high > low else str(low)
        odds = {"roll": roll} if result.range else {"weight": str(result.weight or 1)}
        notes = " ".join([each for each in others if each != first])
        rows.append(_written_row(f"Result {number} of {name}", name=first, notes=notes, **odds))
    if not rows:
        raise Refusal(f"{name} is a Foundry roll table with no results.")
    return WrittenTable(tuple(rows), (table.formula or "").replace(" ", ""))


def _foundry_words(html: str, name: str) -> str:
    text = _FOUNDRY_LINK.sub(lambda found: found[1] or (found[2] or "").strip(), html)
    return " ".join([node.words for node in read_html(text, name).nodes])


def _written_row(place: str, **cells: str) -> WrittenRow:
    return WrittenRow(place, dict.fromkeys(COLUMNS, "") | cells)
