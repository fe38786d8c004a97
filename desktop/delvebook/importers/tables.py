"""Tables as people keep them: any delimiter, any column order, a title on top, empty rows between."""

import csv
import io
import re
from collections import Counter
from collections.abc import Collection, Iterable, Mapping, Sequence
from itertools import zip_longest
from pathlib import Path

from msgspec import Struct

from delvebook.core import limits
from delvebook.core.errors import Refusal
from delvebook.core.files import read_file
from delvebook.importers.text import MOST_CELLS, check_length, decoded, tidied, unfenced

SPREADSHEETS = (".xlsx", ".xlsm", ".ods")
MOST_COLUMNS = 256

Columns = Mapping[str, Sequence[str]]
"""Each column that a reader knows, with the other headers that mean it. Unknown columns join `notes`."""

_DELIMITERS = "\t|;,"
_USUAL_HEADERS = {"key", "no", "#", "room", "title", "name", "notes", "description", "monster", "hd", "roll"}
_HEADER_WITHIN = 30
_SAMPLE = 8_000
_NUMBER = re.compile(r"-?\d{1,9}(?:[.,]00?|(?:\.\d+)?[eE]\+0\d)|[０-９]{1,9}")
"""Ways that a spreadsheet writes a whole number. `1,000` and `1.10` are left as they are."""
_FORMULA_GUARD = re.compile(r"'+[=+\-@]")
_TOTAL = re.compile(r"(?i)(grand |sub-? ?)?totals?:?|sum:?")
_RULE = re.compile(r":?-{2,}:?")


class GridLine(Struct, frozen=True, gc=False):
    number: int
    cells: list[str]
    comments: Sequence[str] = ()


class CellGrid(Struct, frozen=True):
    """The rows of one sheet that hold anything."""

    file_name: str
    lines: list[GridLine]
    sheet: str = ""
    delimiter: str = ""

    @property
    def name(self) -> str:
        return f"{self.file_name}, sheet “{self.sheet}”" if self.sheet else self.file_name


class TableLayout(Struct, frozen=True):
    header: int | None
    """Which of the grid's lines holds the headers, if any does."""
    uses: tuple[str, ...]
    """The known column that each is read as, or nothing for one that joins the notes."""


class TableRow(Struct, frozen=True, gc=False):
    number: int
    source: str
    cells: dict[str, str]
    """Has every known column."""

    @property
    def place(self) -> str:
        return f"Row {self.number} of {self.source}"


class ImportedTable(Struct, frozen=True):
    remarks: str
    """Whatever stands above the headers, and any row of totals."""
    rows: list[TableRow]


def read_grids(path: Path, encoding: str = "") -> list[CellGrid]:
    data = read_file(path)
    if path.suffix.lower() == ".xls":
        raise Refusal(f"{path.name} is in Excel's old format. Save it as .xlsx or .csv.")
    if (data and path.suffix.lower() in SPREADSHEETS) or data.startswith(b"PK\3\4"):
        from delvebook.importers.spreadsheets import read_sheets

        sheets = read_sheets(data, path.name)
        grids = [
            CellGrid(
                path.name,
                _lines(sorted(sheet.rows.items()), path.name, sheet.comments),
                name if len(sheets) > 1 else "",
            )
            for name, sheet in sheets.items()
        ]
    else:
        grids = [grid_of_text(unfenced(tidied(decoded(data, path.name, encoding))), path.name)]
    if not any(grid.lines for grid in grids):
        raise Refusal(f"{path.name} is empty.")
    return [grid for grid in grids if grid.lines]


def grid_of_text(text: str, name: str) -> CellGrid:
    check_length(text, name)
    # Excel names the delimiter on a line of its own.
    if named := re.match(r'"?sep=(.)"?\n', text):
        delimiter, text = named[1], text[named.end() - 1 :]
    else:
        delimiter = _delimiter(text)
    if text.count(delimiter) > 5 * MOST_CELLS:
        raise Refusal(f"{name} has more than {MOST_CELLS:,} cells. Keep only the table in it.")
    csv.field_size_limit(limits.IMPORT_BYTES)
    return CellGrid(name, _lines(enumerate(_rows(text, delimiter, name), 1), name, {}), delimiter=delimiter)


def _rows(text: str, delimiter: str, name: str) -> list[list[str]]:
    """Quotation marks that wrap a whole cell are CSV's. Any others, as in `"Help!" is scrawled`, are text."""
    end = re.escape(delimiter)
    opens_quoted = re.compile(
        rf'(?:^|(?<={end})) *+(?:("(?:[^"]++|"")*+") *(?={end}|$)|("[^"\n]*+"[^{end}\n]*)|")', re.MULTILINE
    )

    def well_quoted(found: re.Match[str]) -> str:
        if not found.lastindex:
            row = len(_rows(text[: found.start()] + "x", delimiter, name))
            raise Refusal(f"Row {row} of {name} opens a quotation mark that never closes. Close it.")
        return found[1] or '"' + found[2].replace('"', '""') + '"'

    quoted = opens_quoted.sub(well_quoted, text) if '"' in text else text
    return list(csv.reader(io.StringIO(quoted), delimiter=delimiter, skipinitialspace=True))


def _delimiter(text: str) -> str:
    """The one that parts a row into headers, or else that parts the most rows, and most evenly."""

    def fitness(delimiter: str) -> tuple[int, int, int]:
        rows = [row for row in csv.reader(io.StringIO(text[:_SAMPLE]), delimiter=delimiter) if row]
        parted = [row for row in rows if len(row) > 1]
        headers = max([len(_USUAL_HEADERS.intersection(map(header_word, row))) for row in parted], default=0)
        if not headers and 2 * len(parted) <= len(rows):
            return 0, 0, 0
        return headers, len(parted), max(Counter(map(len, parted)).values())

    scores = {delimiter: fitness(delimiter) for delimiter in _DELIMITERS}
    best = max(scores, key=scores.__getitem__)
    # A list of one column has no delimiter, and its commas are part of its text.
    return best if any(scores[best]) else "\x1f"


def _lines(
    rows: Iterable[tuple[int, Sequence[str]]], file_name: str, comments: Mapping[int, Sequence[str]]
) -> list[GridLine]:
    lines = []
    for number, row in rows:
        cells = [_cell(cell) for cell in row]
        while cells and not cells[-1]:
            cells.pop()
        if len(cells) > MOST_COLUMNS:
            raise Refusal(f"Row {number} of {file_name} has more than {MOST_COLUMNS} columns.")
        if cells and not all(_RULE.fullmatch(cell) for cell in cells if cell):
            lines.append(GridLine(number, cells, comments.get(number, ())))
    return lines


def _cell(text: str) -> str:
    text = text.replace("\xa0", " ").strip()
    if _NUMBER.fullmatch(text) and (number := float(text.replace(",", "."))).is_integer():
        return str(int(number))
    return text[1:] if _FORMULA_GUARD.match(text) else text


def header_word(text: str) -> str:
    return "".join(re.findall(r"[^\W_]+|#", text.casefold()))


def find_layout(grid: CellGrid, columns: Columns, needed: Collection[str]) -> TableLayout | None:
    """The header is the row near the top that names the most known columns."""
    known = {
        header_word(alias): (rank, name)
        for name, aliases in columns.items()
        for rank, alias in enumerate((name, *aliases))
    }
    best, most = None, 0
    for index, line in enumerate(grid.lines[:_HEADER_WITHIN]):
        uses = [""] * len(line.cells)
        named = [
            (*known[word], at) for at, cell in enumerate(line.cells) if (word := header_word(cell)) in known
        ]
        for _, name, at in sorted(named):
            if name not in uses:
                uses[at] = name
        if len(named) > most and any(name in uses for name in needed):
            best, most = TableLayout(index, tuple(uses)), len(named)
    return best


def headers_of(grid: CellGrid, layout: TableLayout) -> list[str]:
    """One for each column, empty where the column has none."""
    headers = [] if layout.header is None else grid.lines[layout.header].cells
    return headers + [""] * (max(len(line.cells) for line in grid.lines) - len(headers))


def _is_total(line: GridLine) -> bool:
    first, *others = filter(None, line.cells)
    return bool(_TOTAL.fullmatch(first)) and any(cell[0].isdigit() for cell in others)


def table_of(grid: CellGrid, layout: TableLayout, columns: Columns) -> ImportedTable:
    """A use that is not among `columns` leaves its column out."""
    first = 0 if layout.header is None else layout.header + 1
    headers, source = headers_of(grid, layout), grid.name
    # Under a lone header, a comma is part of the text.
    one_column = grid.delimiter in (",", ";") and layout.header is not None and len(layout.uses) == 1
    rows, apart = [], grid.lines[: layout.header or 0]
    for line in grid.lines[first:]:
        if first and line.cells == grid.lines[first - 1].cells:
            continue
        if _is_total(line):
            apart.append(line)
            continue
        written = [f"{grid.delimiter} ".join(line.cells)] if one_column else line.cells
        rows.append(
            TableRow(line.number, source, by_use(written, layout.uses, headers, columns, line.comments))
        )
    return ImportedTable(
        "\n".join([" ".join(filter(None, (*line.cells, *line.comments))) for line in apart]), rows
    )


def by_use(
    row: Sequence[str],
    uses: Sequence[str],
    headers: Sequence[str],
    columns: Columns,
    comments: Sequence[str] = (),
) -> dict[str, str]:
    """A row's cell for each known column. Those with no use join its notes, under their headers."""
    cells, extras = dict.fromkeys([*columns, "notes"], ""), []
    for cell, use, header in zip_longest(row, uses, headers, fillvalue=""):
        if use in cells:
            cells[use] = f"{cells[use]}\n{cell}".strip()
        elif cell and not use:
            extras.append(f"{header}: {cell}" if header else cell)
    cells["notes"] = "\n".join([cells["notes"], *extras, *comments]).strip()
    return cells
