"""The one way in: a file or pasted text, told apart by what it holds, and read as levels."""

import re
from pathlib import Path

import msgspec
from msgspec import Struct

from delvebook.core import limits
from delvebook.core.errors import Refusal
from delvebook.core.files import read_file
from delvebook.importers.donjon import read_donjon
from delvebook.importers.json_files import parsed
from delvebook.importers.keyed_lines import keyed_line
from delvebook.importers.own_keys import LEVEL_MARK, read_own_json, read_own_markdown
from delvebook.importers.room_list import read_room_list
from delvebook.importers.room_table import guessed_layout, headed_layout, read_room_table
from delvebook.importers.runs import as_one
from delvebook.importers.tables import Grid, Layout, grid_of_text, read_grids
from delvebook.importers.text import check_length, decoded, tidied, unfenced
from delvebook.importers.watabou import read_watabou
from delvebook.stocking.imported import ImportedLevel

LISTS = (".txt", ".md", ".markdown")
TABLES = (".csv", ".tsv", ".xlsx", ".xlsm", ".ods")
PICTURES = (".png", ".jpg", ".jpeg", ".gif", ".bmp", ".webp", ".tif", ".tiff")
SUFFIXES = (*LISTS, *TABLES, ".json", *PICTURES)
TEXTS = (*LISTS, ".csv", ".tsv")
PASTED = "The pasted text"

_DOCUMENTS = (".pdf", ".doc", ".docx", ".odt", ".rtf", ".pages")
_JSON = re.compile(r'\s*(?:\{\s*"|\[\s*[{\[])')
_HEADER = re.compile(
    r'(?im)^(?:.{0,200}[,;\t|])?[ "]*(?:key|title|name|room|no\.?|#|number)[ "]*(?:[,;\t|].*)?$'
)
_HEADLESS_ROW = re.compile(r'"?[A-Z]?\d+[a-z]?"?[,;|].*')


class Source(Struct, frozen=True):
    name: str
    levels: list[ImportedLevel]
    """More than one where the numbering starts again, or a workbook has several sheets of rooms."""
    sheets: list[tuple[Grid, Layout]] = []
    """If it was a table: each sheet, and how its columns were read."""
    has_contents: bool = False
    """It has monsters and treasure of its own, which are read only if asked for."""

    def as_one(self) -> ImportedLevel:
        return as_one(self.levels, self.name.replace(PASTED, PASTED.lower()))


class ColumnsRefusal(Refusal):
    """A table that might be read with another choice of columns."""

    def __init__(self, message: str, sheets: list[tuple[Grid, Layout]]) -> None:
        super().__init__(message)
        self.sheets = sheets


def read_source(path: Path, *, with_contents: bool = False, encoding: str = "") -> Source:
    name, suffix = path.name, path.suffix.lower()
    if suffix in _DOCUMENTS:
        raise Refusal(
            f"{name} cannot be read as it is. Copy its text and paste it, or save it as a .txt file."
        )
    if suffix in (*TABLES, ".xls"):
        return _from_grids(name, read_grids(path, encoding))
    data = read_file(path)
    if not data:
        raise Refusal(f"{name} is empty.")
    if suffix in PICTURES:
        from delvebook.importers.pictures import read_picture

        return Source(name, [ImportedLevel(picture=read_picture(data, name))])
    text = decoded(data, name, encoding)
    if suffix == ".json":
        return _from_json(unfenced(text), name, with_contents)
    return read_text(text, name, with_contents=with_contents)


def read_text(text: str, name: str = PASTED, *, with_contents: bool = False) -> Source:
    if len(text) > limits.IMPORT_BYTES:
        raise Refusal(f"{name} is larger than the limit of {limits.IMPORT_BYTES // 1_000_000} MB.")
    text = unfenced(tidied(text))
    if _JSON.match(text):
        return _from_json(text, name, with_contents)
    check_length(text, name)
    if LEVEL_MARK.search(text):
        return Source(name, read_own_markdown(text, name))
    if grid := _as_grid(text, name):
        return _from_grids(name, [grid])
    return Source(name, read_room_list(text, name))


def with_columns(name: str, sheets: list[tuple[Grid, Layout]]) -> Source:
    try:
        return Source(name, [level for sheet in sheets for level in read_room_table(*sheet)], sheets)
    except Refusal as refusal:
        raise ColumnsRefusal(str(refusal), sheets) from refusal


def _as_grid(text: str, name: str) -> Grid | None:
    """Text is a table if it opens with a header, as cells copied from a spreadsheet do, or is all rows."""
    top = [line for line in text.lstrip()[:4000].split("\n")[:12] if line.strip()]
    header = next(
        (at for at, line in enumerate(top) if _HEADER.match(line) and re.search(r"[,;\t|]", line)), None
    )
    if header is None and not all(map(_HEADLESS_ROW.fullmatch, top)):
        return None
    if header is None:
        return grid_of_text(text, name)
    if any(keyed_line(0, line) for line in top[:header]) or re.search(r"(?m)^#+ \W*(?:Room )?\d", text):
        return None
    grid = grid_of_text(text, name)
    layout = headed_layout(grid)
    plain_cells = "\t" in top[header] or "|" in top[header]
    return grid if layout and sum(map(bool, layout.uses)) >= (1 if plain_cells else 2) else None


def _from_grids(name: str, grids: list[Grid]) -> Source:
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
    first = msgspec.structs.replace(source.levels[0], warnings=(*warnings, *source.levels[0].warnings))
    return Source(name, [first, *source.levels[1:]], sheets)


def _has_rooms(grid: Grid, layout: Layout) -> bool:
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
    if "rooms" in keys or "levels" in keys:
        return Source(name, read_own_json(text, name))
    raise Refusal(
        f"{name} is JSON, but not a map from Watabou (it has no “rects”) or donjon (no “cells”), "
        "nor a key from Delvebook (no “rooms”)."
    )
