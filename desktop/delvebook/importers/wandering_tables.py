"""Wandering tables as people write them: in a spreadsheet, a document's table or list, or Foundry's JSON."""

import re
from collections.abc import Iterator, Sequence
from itertools import pairwise

from msgspec import Struct
from msgspec.structs import replace

from delvebook.core.errors import Refusal
from delvebook.core.marked_text import words_of
from delvebook.importers.documents.html import read_html
from delvebook.importers.documents.tree import Node
from delvebook.importers.json_files import parsed
from delvebook.importers.outline import DIE, WANDERING
from delvebook.importers.tables import Grid, Layout, Line, find_layout, header_word, table_of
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
_LISTED = re.compile(rf"({_ROLL})(?:[.):]| ?[-–—:]+(?= )|(?=\s))\s+(\S.*)")
_FOUNDRY_LINK = re.compile(r"@\w+\[[^\]]*\]\{([^{}]*)\}|\[\[(?:/\w+ )?([^\]#]*)[^\]]*\]\](?:\{[^{}]*\})?")


def is_dice_header(header: str) -> bool:
    return bool(_DICE_HEADER.fullmatch(header[:40]))


def table_in_grid(grid: Grid, caption: str = "") -> WrittenTable | None:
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
    return WrittenTable(tuple(rows), dice, tuple(_dice_named(f"{table.remarks} {caption}")))


def _dice_named(caption: str) -> list[str]:
    return [f"{count}d{sides}" for count, sides in DIE.findall(caption[:500])]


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


def _by_rolls(grid: Grid) -> Layout | None:
    """With no header that we know, a column of rolls is followed by the monsters."""
    for header in (None, 0, 1):
        rows = grid.lines[0 if header is None else header + 1 :]
        is_named = all(line.cells[1:] and re.search(r"[^\W\d]{2}", line.cells[1]) for line in rows)
        if is_named and _counts_rows([line.cells[0] for line in rows]):
            return Layout(header, ("roll", "name"))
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
                Line(row.place or number, list(map(words_of, row.cells)))
                for number, row in enumerate(nodes[at:end], 1)
                if row.words.strip(" |")
            ]
            table = table_in_grid(Grid(name, lines), about) if lines else None
            if table and any(row.cells["roll"] for row in table.rows):
                about += "\nwandering" if re.search(r"(?i)\bencounter|wander", node.words) else ""
        elif _LISTED.fullmatch(node.words) and node.kind != "heading":
            table, end = _list_from(nodes, at, about, name)
        if table and table.rows and (not only_wandering or any(map(WANDERING.search, about.split("\n")))):
            yield table
        if table or node.kind == "heading":
            heading, caption = "" if table else node.words[:200], ""
        elif node.words:
            caption = f"{caption}\n{node.words[:200]}"[-400:]
        at = end


def _list_from(nodes: Sequence[Node], start: int, caption: str, name: str) -> tuple[WrittenTable | None, int]:
    rows: list[WrittenRow] = []
    end, last = start, 0
    for at in range(start, len(nodes)):
        node, found = nodes[at], _LISTED.fullmatch(nodes[at].words)
        ends = [int(each) for each in re.findall(r"\d+", found[1])] if found else []
        if node.kind == "blank":
            continue
        if rows and node.depth > nodes[start].depth + 1:
            rows[-1].cells["notes"] = f"{rows[-1].cells['notes']}\n{node.words}".strip()
        elif (
            found
            and node.kind != "heading"
            and (
                not rows
                or ends[0] in (last + 1, 0)
                or ends[0] % 10 == 1 < last % 10 == 6
                or found[1] == rows[0].cells["roll"] == rows[-1].cells["roll"] == "1"
            )
        ):
            cells = dict.fromkeys(COLUMNS, "") | {"roll": found[1], "name": found[2]}
            rows.append(WrittenRow(f"Line {node.place or at + 1} of {name}", cells))
            last = ends[-1]
        else:
            break
        end = at + 1
    if all(row.cells["roll"] == "1" for row in rows):
        # Markdown counts a list for its writer.
        rows = [replace(row, cells=row.cells | {"roll": ""}) for row in rows]
    return (WrittenTable(tuple(rows), "", tuple(_dice_named(caption))) if len(rows) > 1 else None), end


def table_of_lines(nodes: Sequence[Node], name: str) -> WrittenTable:
    """A monster to a line, with no rolls."""
    lines = [node for node in nodes if node.kind == "bullet"] or [
        node for node in nodes if node.kind == "paragraph" and not WANDERING.search(node.words)
    ]
    blank = dict.fromkeys(COLUMNS, "")
    return WrittenTable(
        tuple([WrittenRow(f"Line {node.place} of {name}", blank | {"name": node.words}) for node in lines])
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
        cells = {"name": first, "notes": " ".join([each for each in others if each != first])}
        cells |= (
            {"roll": f"{low}-{high}" if high > low else str(low)}
            if result.range
            else {"weight": str(result.weight or 1)}
        )
        rows.append(WrittenRow(f"Result {number} of {name}", dict.fromkeys(COLUMNS, "") | cells))
    if not rows:
        raise Refusal(f"{name} is a Foundry roll table with no results.")
    return WrittenTable(tuple(rows), (table.formula or "").replace(" ", ""))


def _foundry_words(html: str, name: str) -> str:
    text = _FOUNDRY_LINK.sub(lambda found: found[1] or (found[2] or "").strip(), html)
    return " ".join([node.words for node in read_html(text, name).nodes])
