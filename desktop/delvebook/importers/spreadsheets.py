"""Excel and OpenDocument workbooks, as rows of text."""

import io
import re
import zlib
from datetime import datetime
from xml.parsers import expat
from zipfile import BadZipFile, ZipFile

from python_calamine import CalamineError, CalamineWorkbook, SheetTypeEnum, SheetVisibleEnum

from delvebook import limits
from delvebook.errors import Refusal
from delvebook.importers.tables import MOST_CELLS
from delvebook.importers.text import tidied

_MOST_UNPACKED = 3 * limits.IMPORT_BYTES
_REFERENCE = re.compile(r"\$?([A-Za-z]+)\$?(\d+)")


def read_sheets(data: bytes, name: str) -> dict[str, list[list[str]]]:
    """Each visible sheet, from its first row."""
    try:
        _check_size(data, name)
        with CalamineWorkbook.from_filelike(io.BytesIO(data)) as workbook:
            sheets = [
                workbook.get_sheet_by_name(sheet.name, load_merged_cells=False)
                for sheet in workbook.sheets_metadata
                if sheet.visible == SheetVisibleEnum.Visible and sheet.typ == SheetTypeEnum.WorkSheet
            ]
            return {
                sheet.name: [[_text(cell) for cell in row] for row in sheet.to_python(skip_empty_area=False)]
                for sheet in sheets
            }
    except (
        BadZipFile,
        CalamineError,
        expat.ExpatError,
        zlib.error,
        ValueError,
        RuntimeError,
        EOFError,
    ) as error:
        raise Refusal(
            f"{name} is not a spreadsheet that can be read ({error}). "
            "If it opens in your spreadsheet program, save it again, with no password."
        ) from error


def _text(value: object) -> str:
    if isinstance(value, float):
        return f"{value:.15g}"
    return value.isoformat(" ") if isinstance(value, datetime) else tidied(str(value))


def _check_size(data: bytes, name: str) -> None:
    """The reader lays each sheet out in full, and ends the whole program if that exhausts memory."""
    with ZipFile(io.BytesIO(data)) as archive:
        members = archive.infolist()
        if sum(member.file_size for member in members) > _MOST_UNPACKED:
            raise _too_large(name)
        survey = _Survey(name)
        for member in sorted(members, key=lambda member: "sharedstrings" not in member.filename.lower()):
            content = archive.read(member)
            if member.filename.lower().endswith(".xml") and content:
                survey.read(content)


def _too_large(name: str) -> Refusal:
    return Refusal(
        f"{name} unpacks to far more than the limit of {limits.IMPORT_BYTES // 1_000_000} MB. "
        "Copy the table alone into a new workbook."
    )


class _Survey:
    """Counts the cells and letters that a workbook stands for, without laying any out."""

    def __init__(self, name: str) -> None:
        self._name = name
        self._shared: list[int] = []
        self._cells_before = self._letters = self._elements = 0
        self._row = self._column = self._last_row = self._last_column = 0
        self._rows_alike = self._cells_alike = 1
        self._is_shared = False
        self._text: list[str] = []

    def read(self, content: bytes) -> None:
        parser = expat.ParserCreate()
        parser.buffer_text = True
        parser.StartElementHandler, parser.EndElementHandler = self._start, self._end
        parser.CharacterDataHandler = self._text.append
        parser.EntityDeclHandler = self._refuse
        parser.Parse(content, True)

    def _refuse(self, *_: object) -> None:
        raise _too_large(self._name)

    def _start(self, tag: str, attributes: dict[str, str]) -> None:
        self._elements += 1
        if self._elements > 2 * MOST_CELLS:
            self._refuse()
        tag, get = tag.rpartition(":")[2], attributes.get
        if tag in ("c", "table-cell", "covered-table-cell"):
            self._start_cell(attributes)
        elif tag in ("row", "table-row"):
            self._rows_alike = abs(int(get("table:number-rows-repeated", 1)))
            self._row, self._column = int(get("r", 0)) or self._row + self._rows_alike, 0
        elif tag in ("sheetData", "table"):
            self._cells_before += self._last_row * self._last_column
            self._row = self._last_row = self._last_column = 0
        elif tag == "si":
            self._text.clear()
        elif tag == "s":
            self._count_letters(abs(int(get("text:c", 1))))
        elif tag == "sst" and int(get("uniqueCount", 0)) > MOST_CELLS:
            self._refuse()

    def _start_cell(self, attributes: dict[str, str]) -> None:
        get = attributes.get
        self._cells_alike = abs(int(get("table:number-columns-repeated", 1)))
        self._column += self._cells_alike
        if reference := _REFERENCE.fullmatch(get("r", "")):
            self._row, self._column = int(reference[2]), 0
            for letter in reference[1][:8].upper():
                self._column = self._column * 26 + ord(letter) - ord("A") + 1
        self._is_shared = get("t") == "s"
        self._text[:] = [value for key, value in attributes.items() if "value" in key or "formula" in key]

    def _end(self, tag: str) -> None:
        tag = tag.rpartition(":")[2]
        if tag == "si":
            self._shared.append(sum(map(len, self._text)))
        elif tag in ("c", "table-cell", "covered-table-cell") and (text := "".join(self._text).strip()):
            shared = self._is_shared and text.isdecimal() and int(text) < len(self._shared)
            self._last_row = max(self._last_row, self._row)
            self._last_column = max(self._last_column, self._column)
            if self._cells_before + self._last_row * self._last_column > MOST_CELLS:
                raise Refusal(
                    f"{self._name} has something in row {self._row:,}, column {self._column:,}, which makes "
                    f"it span more than {MOST_CELLS:,} cells. Delete whatever lies outside the table."
                )
            self._count_letters(self._shared[int(text)] if shared else len(text))

    def _count_letters(self, letters: int) -> None:
        self._letters += letters * self._cells_alike * self._rows_alike
        if self._letters > _MOST_UNPACKED:
            self._refuse()
