"""The one way in: a file or pasted text, told apart by what it holds, and read as levels."""

import re
from pathlib import Path

import msgspec
from msgspec import Struct
from msgspec.structs import replace

from delvebook.core import limits
from delvebook.core.errors import Refusal
from delvebook.core.files import read_file
from delvebook.importers.best_readings import FAINT, close_rival, readings_of
from delvebook.importers.documents.formats import (
    BINARY_DOCUMENTS,
    DOCUMENTS,
    TEXT_DOCUMENTS,
    document_of,
    document_of_text,
    is_web_page,
)
from delvebook.importers.documents.tree import Document
from delvebook.importers.donjon import read_donjon
from delvebook.importers.families import ROLLED_ON
from delvebook.importers.not_keys import refuse_by_name, refuse_by_text, refuse_if_not_prose
from delvebook.importers.outline import Outline, Role
from delvebook.importers.own_keys import LEVEL_MARK, read_own_json, read_own_markdown
from delvebook.importers.reading import Reading
from delvebook.importers.room_keys import key_in
from delvebook.importers.room_list import read_rooms
from delvebook.importers.room_table import guessed_layout, headed_layout, is_other_table, read_room_table
from delvebook.importers.runs import as_one
from delvebook.importers.tables import CellGrid, TableLayout, grid_of_text, read_grids
from delvebook.importers.text import check_length, decoded, parsed, tidied, unfenced
from delvebook.importers.wandering_tables import tables_in
from delvebook.importers.watabou import read_watabou
from delvebook.stocking.imported import ImportedLevel

TABLES = (".csv", ".tsv", ".xlsx", ".xlsm", ".ods")
PICTURES = (
    ".png",
    ".jpg",
    ".jpeg",
    ".gif",
    ".bmp",
    ".webp",
    ".tif",
    ".tiff",
    ".jfif",
    ".heic",
    ".heif",
    ".avif",
)
TABLETOP_MAPS = (".dd2vtt", ".df2vtt", ".uvtt")
SUFFIXES = (*DOCUMENTS, *TABLES, ".json", *TABLETOP_MAPS, *PICTURES)
TEXTS = (*TEXT_DOCUMENTS, ".csv", ".tsv")
PASTED = "The pasted text"

_MARKDOWN_TABLE = re.compile(r"(?m)^[ :|]*-[-: ]*\|[-:| ]*$")
_JSON = re.compile(r'\s*(?:\{\s*"|\[\s*[{\[])')
_HEADER = re.compile(
    r'(?im)^(?:.{0,200}[,;\t|])?[ "]*(?:key|title|name|room|no\.?|#|number)[ "]*(?:[,;\t|].*)?$'
)
_HEADLESS_ROW = re.compile(r'"?[A-Z]?\d+[a-z]?"?[,;|].*')


class Source(Struct, frozen=True):
    name: str
    levels: list[ImportedLevel]
    """More than one where the numbering starts again, or a workbook has several sheets of rooms."""
    sheets: list[tuple[CellGrid, TableLayout]] = []
    """If it was a table: each sheet, and how its columns were read."""
    has_contents: bool = False
    """It has monsters and treasure of its own, which are read only if asked for."""

    outline: Outline | None = None
    """If it was a document: its lines, the ways to read them, likeliest first, and the one that was taken."""
    readings: list[Reading] = []
    reading: Reading | None = None

    def as_one(self) -> ImportedLevel:
        return as_one(self.levels, self.name.replace(PASTED, PASTED.lower()))


class ChoiceRefusal(Refusal):
    """A source that gives no rooms as it was read, but might with other columns or other lines."""

    def __init__(self, message: str, source: Source) -> None:
        super().__init__(message)
        self.source = source


def read_source(path: Path, *, with_contents: bool = False, encoding: str = "", pages: str = "") -> Source:
    name, suffix = path.name, path.suffix.lower()
    refuse_by_name(name, suffix)
    if pages and suffix != ".pdf":
        raise Refusal(f"{name} has no pages to choose from. Only a PDF has.")
    if suffix in (*TABLES, ".xls"):
        return _from_grids(name, read_grids(path, encoding))
    data = read_file(path, limits.TABLETOP_BYTES if suffix in TABLETOP_MAPS else limits.IMPORT_BYTES)
    if not data:
        raise Refusal(f"{name} is empty.")
    if suffix in PICTURES or suffix in TABLETOP_MAPS:
        from delvebook.importers import pictures

        read = pictures.read_picture if suffix in PICTURES else pictures.read_universal_vtt
        return Source(name, [ImportedLevel(picture=read(data, name))])
    if suffix in BINARY_DOCUMENTS or data.startswith(b"%PDF"):
        return _from_document(name, document_of(data, name, pages=pages))
    text = decoded(data, name, encoding)
    if suffix == ".json":
        refuse_by_text(text, name)
        return _from_json(unfenced(text), name, with_contents)
    return read_text(text, name, with_contents=with_contents)


def read_text(text: str, name: str = PASTED, *, with_contents: bool = False) -> Source:
    if len(text) > limits.IMPORT_BYTES:
        raise Refusal(f"{name} is larger than the limit of {limits.IMPORT_BYTES // 1_000_000} MB.")
    text = unfenced(tidied(text))
    if LEVEL_MARK.search(text):
        check_length(text, name)
        return Source(name, read_own_markdown(text, name))
    refuse_by_text(text, name)
    if _JSON.match(text):
        return _from_json(text, name, with_contents)
    check_length(text, name)
    if not is_web_page(text, name) and (grid := _as_grid(text, name)):
        return _from_grids(name, [grid])
    return _from_document(name, document_of_text(text, name))


def with_columns(name: str, sheets: list[tuple[CellGrid, TableLayout]]) -> Source:
    try:
        return Source(name, [level for sheet in sheets for level in read_room_table(*sheet)], sheets)
    except Refusal as refusal:
        raise ChoiceRefusal(str(refusal), Source(name, [], sheets)) from refusal


def with_reading(source: Source, reading: Reading) -> Source:
    """A document read in another way."""
    if source.outline is None:
        return source
    chosen = replace(source, levels=[], reading=reading)
    try:
        return replace(chosen, levels=read_rooms(source.outline, reading, source.name))
    except Refusal as refusal:
        raise ChoiceRefusal(str(refusal), chosen) from refusal


def _from_document(name: str, document: Document) -> Source:
    outline = Outline(document)
    readings = readings_of(outline)
    source = Source(name, [], outline=outline, readings=readings, reading=Reading("line", ()))
    is_weak = not readings or readings[0].noun in ("line", "bullet", "bold bullet", "bold line", ROLLED_ON)
    if is_weak or not readings[0].starts[1:]:
        places = [index for index in outline.headings[1:] if outline.role(index) is Role.PLACE]
        if 2 * sum(map(outline.is_stat_block, outline.headings)) > max(3, len(places)):
            raise ChoiceRefusal(f"{name} lists monsters and their figures, but no rooms.", source)
    if is_weak:
        rooms = len(readings[0].starts) if readings and readings[0].noun != ROLLED_ON else 0
        if any(len(table.rows) > rooms for table in tables_in(document.nodes, only_wandering=False)):
            raise ChoiceRefusal(_not_rooms(name), source)
    if not readings or not readings[0].starts[1:] or readings[0].noun == "line":
        refuse_if_not_prose([node.words for node in document.nodes], name)
    return with_reading(source, readings[0] if readings else Reading("line", ()))


def doubt_about(source: Source) -> str:
    """A warning, if the reading that was taken had a close rival, or had nothing to go by."""
    if not (source.outline and source.readings and source.reading == source.readings[0]):
        return ""
    best, nodes = source.readings[0], source.outline.nodes

    def described(reading: Reading) -> str:
        return f"{reading.name}, from “{nodes[reading.starts[0].index].words[:40]}”"

    if rival := close_rival(source.readings):
        return f"{source.name} was read as {described(best)}. Its rooms might instead be {described(rival)}."
    lines = [nodes[start.index].words for start in best.starts]
    if best.noun == "line" and 2 * sum(map(_is_prose, lines)) > len(lines):
        return f"{source.name} has no numbered or headed rooms, so each paragraph was read as a room."
    if best.weight < FAINT and len(best.starts) > 1:
        return f"{source.name} has no plain run of rooms. It was read as {described(best)}."
    return ""


def _is_prose(line: str) -> bool:
    return len(line) > 160 or (len(line) > 60 and line.endswith(".") and ": " not in line[:40])


def _not_rooms(name: str) -> str:
    return (
        f"{name} is a table to roll on, and lists no rooms. If it is of wandering monsters, import it on a "
        "level’s Wandering table tab, or give it to --monsters."
    )


def _as_grid(text: str, name: str) -> CellGrid | None:
    """Text is a table if it opens with a header, as cells copied from a spreadsheet do, or is all rows."""
    top = [line for line in text.lstrip()[:4000].split("\n")[:12] if line.strip()]
    header = next(
        (at for at, line in enumerate(top) if _HEADER.match(line) and re.search(r"[,;\t|]", line)), None
    )
    if (header is None and not all(map(_HEADLESS_ROW.fullmatch, top))) or any(
        map(_MARKDOWN_TABLE.match, top)
    ):
        return None
    if header is None:
        return grid_of_text(text, name)
    if any(key_in(line.lstrip("#*- ")) for line in top[:header]) or re.search(
        r"(?m)^#+ \W*(?:Room )?\d", text
    ):
        return None
    grid = grid_of_text(text, name)
    layout = headed_layout(grid)
    plain_cells = "\t" in top[header] or "|" in top[header]
    return grid if layout and sum(map(bool, layout.uses)) >= (1 if plain_cells else 2) else None


def _from_grids(name: str, grids: list[CellGrid]) -> Source:
    if grids[0].delimiter == "\t":
        refuse_by_text("\n".join(["\t".join(["", *line.cells, ""]) for line in grids[0].lines[:100]]), name)
    if all(any(is_other_table(line.cells) for line in grid.lines[:3] if line.cells[1:]) for grid in grids):
        raise ChoiceRefusal(_not_rooms(name), Source(name, [], [(grids[0], guessed_layout(grids[0]))]))
    headed = [(grid, layout) for grid in grids if (layout := headed_layout(grid))]
    # A sheet of monsters has a name column too, but no keys.
    keyed = [(grid, layout) for grid, layout in headed if "key" in layout.uses and _has_rooms(grid, layout)]
    sheets = keyed or headed[:1] or [(grids[0], guessed_layout(grids[0]))]
    source = with_columns(name, sheets)
    read = {grid.sheet for grid, _ in sheets}
    warnings = [f"{grid.name}, has no rooms and was left out." for grid in grids if grid.sheet not in read]
    if not headed and any(len(line.cells) > 1 for line in grids[0].lines):
        order = "key, title, notes" if "key" in sheets[0][1].uses else "title, notes"
        warnings.append(f"{grids[0].name} has no column headed key or title, so it was read as {order}.")
    first = replace(source.levels[0], warnings=(*warnings, *source.levels[0].warnings))
    return Source(name, [first, *source.levels[1:]], sheets)


def _has_rooms(grid: CellGrid, layout: TableLayout) -> bool:
    headers = {cell.casefold() for cell in grid.lines[layout.header or 0].cells}
    return headers.isdisjoint({"hd", "hit dice"}) or "key" in headers


def _from_json(text: str, name: str, with_contents: bool) -> Source:
    if not text.strip():
        raise Refusal(f"{name} is empty.")
    if text.lstrip().startswith("["):
        text = f'{{"rooms": {text}}}'
    keys = parsed(text, dict[str, msgspec.Raw], name, "a map or a room key")
    if "rects" in keys:
        return Source(name, [read_watabou(text, name)])
    if "cells" in keys:
        return Source(name, [read_donjon(text, name, with_contents=with_contents)], has_contents=True)
    if "results" in keys:
        raise Refusal(_not_rooms(name))
    if "rooms" in keys or "levels" in keys:
        return Source(name, read_own_json(text, name))
    raise Refusal(
        f"{name} is JSON, but not a map from Watabou (it has no “rects”) or donjon (no “cells”), "
        "nor a key from Delvebook (no “rooms”)."
    )
