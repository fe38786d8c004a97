"""A room list in table form."""

import re
from collections import defaultdict
from collections.abc import Sequence

from msgspec.structs import replace

from delvebook.core import limits
from delvebook.core.errors import Refusal
from delvebook.core.marked_text import words_of
from delvebook.core.wording import listed
from delvebook.dungeon.level import Mode
from delvebook.dungeon.room_list import LONGEST_KEY
from delvebook.importers.documents.tree import Node
from delvebook.importers.outline import LEVEL_NAME
from delvebook.importers.room_keys import key_in
from delvebook.importers.runs import Heading, ListedRoom, levels_of
from delvebook.importers.tables import (
    CellGrid,
    GridLine,
    TableLayout,
    find_layout,
    header_word,
    headers_of,
    table_of,
)
from delvebook.importers.wandering_tables import is_dice_header
from delvebook.stocking.imported import ImportedLevel, ImportedRoom
from delvebook.stocking.room_text import MODE_NAMES

COLUMNS = {
    "key": ("room key", "room number", "room no", "room #", "no", "#", "number", "nr", "num", "id", "ref"),
    "title": ("room title", "room name", "name", "room", "area", "location"),
    "notes": (
        "note",
        "referee notes",
        "referee's notes",
        "gm notes",
        "dm notes",
        "description",
        "desc",
        "text",
    ),
    "seen": ("seen at once", "read aloud", "boxed text"),
    "mode": ("room mode",),
}
LEFT_OUT = "left out"
ROLLED_HEADERS = ("size and exits", "rolled monsters", "rolled treasure", "rolled details")
"""Columns of an exported key that are worked out afresh, and so are no notes."""

_MODES = {header_word(name): mode.value for mode in Mode for name in (mode.value, MODE_NAMES[mode])}
_DATE = re.compile(
    r"(?:\d{4}-\d\d-\d\d|\d\d?[/.]\d\d?[/.]\d{4}|\d\d?-(?:Jan|Feb|Ma[ry]|Apr|Ju[nl]|Aug|Sep|Oct|Nov|Dec)\b).*"
)


def headed_layout(grid: CellGrid) -> TableLayout | None:
    layout = find_layout(grid, COLUMNS, needed=("key", "title"))
    if layout is None or layout.header is None:
        return None
    # In a table with no headers, a room may well be called "Room".
    if any(_is_key(cell) for cell in grid.lines[layout.header].cells[:1]):
        return None
    headers, below = grid.lines[layout.header].cells, grid.lines[layout.header + 1 :]
    uses = [
        LEFT_OUT if cell.lower() in ROLLED_HEADERS else use
        for cell, use in zip(headers, layout.uses, strict=True)
    ]
    if "key" not in uses:
        for at, header in enumerate(headers):
            cells = [line.cells[at] for line in below if at < len(line.cells) and line.cells[at]]
            # Whatever heads the first column, keys are what it holds if few of them repeat.
            leads = not uses[at] and not any(headers[:at]) and 2 * len(set(cells)) > len(cells)
            if (leads or header_word(header) in ("room", "area", "location")) and _mostly_keys(cells):
                uses[at] = "key"
                break
    return TableLayout(layout.header, tuple(uses))


def column_uses(nodes: Sequence[Node], header: int) -> tuple[str, ...]:
    """What each column of a table within a document is read as. None if it is no table of rooms."""
    headers = list(map(words_of, nodes[header].cells))
    below = [
        GridLine(0, [words_of(row.spans)]) for row in nodes[header + 1 : header + 20] if row.kind == "row"
    ]
    grid = CellGrid("", [GridLine(0, headers), *below])
    layout = headed_layout(grid)
    if layout is None or layout.header or is_other_table(headers):
        return ()
    words = set(map(header_word, headers))
    is_placed = not words.isdisjoint(("room", "area", "location", "key", "title", "roomname"))
    return layout.uses if is_placed or ("key" in layout.uses and "notes" in layout.uses) else ()


def is_other_table(headers: list[str]) -> bool:
    """Whether it is a table to roll on, or one of monsters."""
    words = set(map(header_word, headers))
    is_keyed = not words.isdisjoint(("key", "room", "area", "location", "title"))
    is_rolled = any(map(is_dice_header, headers)) or not words.isdisjoint(("hd", "hitdice", "roll"))
    return any(map(is_dice_header, headers[:1])) or (is_rolled and not is_keyed)


def guessed_layout(grid: CellGrid) -> TableLayout:
    """With no headers that we know: a key, if the rows begin with one, then a title, then notes."""
    firsts = [next(cell for cell in line.cells if cell) for line in grid.lines]
    margin = ("",) * min(line.cells.index(first) for line, first in zip(grid.lines, firsts, strict=True))
    if not _mostly_keys(firsts):
        return TableLayout(None, (*margin, "title"))
    above = next(at for at, first in enumerate(firsts) if _is_key(first))
    return TableLayout(above - 1 if above else None, (*margin, "key", "title", "notes"))


def _is_key(cell: str) -> bool:
    return bool(re.fullmatch("[A-Z]", cell) or ((keyed := key_in(cell)) and not keyed[1]))


def _mostly_keys(cells: list[str]) -> bool:
    sample = cells[:100]
    return 2 * sum(map(_is_key, sample)) > len(sample)


def read_room_table(grid: CellGrid, layout: TableLayout) -> list[ImportedLevel]:
    if not {"key", "title"} & set(layout.uses):
        raise Refusal("Choose the column that holds the keys, or the one that holds the titles.")
    if len(grid.lines) > 2 * limits.ROOMS.high:
        limits.ROOMS.check(len(grid.lines) - (0 if layout.header is None else layout.header + 1))
    table = table_of(grid, layout, COLUMNS)
    is_ours = ROLLED_HEADERS[0] in headers_of(grid, layout)
    entries: list[ListedRoom] = []
    more: defaultdict[int, list[str]] = defaultdict(list)
    heading = Heading(name=grid.sheet, notes=table.remarks)
    for row in table.rows:
        room = room_of_cells(row.cells, row.place, has_keys="key" in layout.uses, as_written=is_ours)
        written = [cell for cell in row.cells.values() if cell]
        if not written:
            continue
        if "key" in layout.uses and len(written) == 1 and LEVEL_NAME.fullmatch(written[0]):
            heading = Heading(name=written[0], notes=f"{heading.notes}\n{written[0]}".strip())
        elif room.key or room.title or not entries:
            entries.append(ListedRoom(room, f"row {row.number}", heading))
            heading = Heading()
        else:
            # As under a merged cell: more about the room above.
            more[len(entries) - 1] += (room.seen, room.notes)
    for at, texts in more.items():
        notes = "\n".join(filter(None, (entries[at].room.notes, *texts)))
        entries[at] = replace(entries[at], room=replace(entries[at].room, notes=notes))
    return [replace(level, is_saved_key=is_ours) for level in levels_of(entries, grid.name, heading)]


def room_of_cells(
    cells: dict[str, str], place: str, *, has_keys: bool, as_written: bool = False
) -> ImportedRoom:
    key, title = " ".join(cells["key"].split()), " ".join(cells["title"].split())
    if _DATE.fullmatch(key):
        raise Refusal(
            f"{place}: the spreadsheet has turned the key into the date {key[:10]}. "
            "Format that column as text, and type the key again."
        )
    number, rest, is_marked = (None if as_written else key_in(key if has_keys else title)) or ("", "", False)
    if number and (not rest or (is_marked and not (has_keys and title))):
        key, title = number, rest or (title if has_keys else "")
    elif len(key) > LONGEST_KEY:
        key, title = "", f"{key} {title}".strip()
    return ImportedRoom(key, title, cells["notes"], cells["seen"], mode_named(cells["mode"], place))


def mode_named(text: str, place: str) -> str:
    word = header_word(text)
    if word and word not in _MODES:
        raise Refusal(f"{place}: “{text}” is not a mode. Write {listed(list(Mode), 'or')}, or nothing.")
    return _MODES.get(word, "")
