"""Excel and OpenDocument workbooks, as the text that their cells show."""

import re
from collections.abc import Iterator
from datetime import datetime
from xml.etree.ElementTree import Element

from delvebook.core.errors import Refusal
from delvebook.importers.archives import Archive, attribute, opened_archive, tag_of
from delvebook.importers.number_formats import BUILT_IN, as_shown
from delvebook.importers.text import MOST_CELLS, tidied

_REFERENCE = re.compile(r"([A-Z]{1,3})(\d+)")
_ESCAPE = re.compile(r"_x([0-9A-Fa-f]{4})_")
_TABLE = "{urn:oasis:names:tc:opendocument:xmlns:table:1.0}"


class Worksheet:
    """The cells and comments of one sheet, by row number."""

    def __init__(self, archive: Archive, earlier: "Worksheet | None") -> None:
        self.rows: dict[int, list[str]] = {}
        self.comments: dict[int, list[str]] = {}
        self._archive = archive
        self._height = self._width = 0
        self._cells_before: int = earlier._span if earlier else 0
        self._letters: int = earlier._letters if earlier else 0

    @property
    def _span(self) -> int:
        return self._cells_before + self._height * self._width

    def put(self, row: int, column: int, text: str, rows_alike: int = 1, columns_alike: int = 1) -> None:
        if not text.strip():
            return
        last_row, last_column = row + rows_alike - 1, column + columns_alike - 1
        self._height, self._width = max(self._height, last_row), max(self._width, last_column)
        if self._span > MOST_CELLS:
            raise Refusal(
                f"{self._archive.name} has something in row {last_row:,}, column {last_column:,}, which "
                f"makes it span more than {MOST_CELLS:,} cells. Delete whatever lies outside the table."
            )
        self._letters += len(text) * rows_alike * columns_alike
        self._archive.check_unpacked(self._letters)
        for number in range(row, last_row + 1):
            cells = self.rows.setdefault(number, [])
            cells += [""] * (last_column - len(cells))
            cells[column - 1 : last_column] = [tidied(text)] * columns_alike

    def comment(self, row: int, text: str) -> None:
        if text.strip():
            self.comments.setdefault(row, []).append(tidied(text).strip())


def read_sheets(data: bytes, name: str) -> dict[str, Worksheet]:
    """Each visible sheet, by its name."""
    with opened_archive(data, name, "a spreadsheet") as archive:
        if "content.xml" in archive:
            return dict(_opendocument_sheets(archive))
        if "xl/workbook.xml" not in archive:
            raise ValueError("it holds no workbook")
        return dict(_Excel(archive).sheets())


class _Excel:
    def __init__(self, archive: Archive) -> None:
        self._archive = archive
        self._workbook = archive.xml("xl/workbook.xml")
        self._links = archive.related("xl/workbook.xml")
        parts = dict(self._links.values())
        self._strings = [_excel_text(each) for each in archive.xml(parts.get("sharedStrings", ""))]
        styles = archive.xml(parts.get("styles", ""))
        codes = BUILT_IN | {
            int(each.attrib["numFmtId"]): each.attrib["formatCode"]
            for each in styles.iterfind("{*}numFmts/{*}numFmt")
        }
        self._formats = {
            str(at): codes.get(int(style.get("numFmtId", 0)), "")
            for at, style in enumerate(styles.iterfind("{*}cellXfs/{*}xf"))
        }
        is_1904 = attribute(self._workbook.find("{*}workbookPr"), "date1904") in ("1", "true")
        self._day_zero = datetime(1904, 1, 1) if is_1904 else datetime(1899, 12, 30)

    def sheets(self) -> Iterator[tuple[str, Worksheet]]:
        sheet = None
        for listed in self._workbook.iterfind("{*}sheets/{*}sheet"):
            kind, member = self._links[attribute(listed, "id")]
            if kind == "worksheet" and listed.get("state", "visible") == "visible":
                sheet = Worksheet(self._archive, sheet)
                self._read_cells(member, sheet)
                self._read_comments(member, sheet)
                yield listed.get("name", ""), sheet

    def _read_cells(self, member: str, sheet: Worksheet) -> None:
        number = 0
        for row in self._archive.xml(member).iterfind("{*}sheetData/{*}row"):
            number, column = int(row.get("r", 0)) or number + 1, 0
            for cell in row:
                column = _place(cell.get("r", ""))[1] or column + 1
                if len(cell):
                    sheet.put(number, column, self._shown(cell))

    def _read_comments(self, member: str, sheet: Worksheet) -> None:
        parts = dict(self._archive.related(member).values())
        # A threaded comment is kept a second time as a plain one, under a notice for older programs.
        threads = self._archive.xml(parts.get("threadedComment", "")).findall("{*}threadedComment")
        threaded = {comment.get("ref") for comment in threads}
        for comment in threads:
            sheet.comment(_place(comment.get("ref", ""))[0], comment.findtext("{*}text", ""))
        for comment in self._archive.xml(parts.get("comments", "")).iterfind("{*}commentList/{*}comment"):
            if comment.get("ref") not in threaded:
                sheet.comment(_place(comment.get("ref", ""))[0], "".join(map(_excel_text, comment)))

    def _shown(self, cell: Element) -> str:
        parts = {tag_of(part): part for part in cell}
        kind, value = cell.get("t", "n"), (parts["v"].text or "") if "v" in parts else ""
        if "is" in parts:
            return _excel_text(parts["is"])
        if not value:
            # A workbook that no spreadsheet program has saved holds its formulas, but not their results.
            return f"={parts['f'].text or ''}" if "f" in parts and kind == "n" else ""
        if kind == "s":
            return self._strings[int(value)]
        if kind == "n":
            return as_shown(float(value), self._formats.get(cell.get("s", "0"), ""), self._day_zero)
        return ("TRUE" if value == "1" else "FALSE") if kind == "b" else value


def _place(reference: str) -> tuple[int, int]:
    """Row and column, from 1, of a reference such as `B12`. Zeros if there is none."""
    found, column = _REFERENCE.fullmatch(reference), 0
    for letter in found[1] if found else "":
        column = column * 26 + ord(letter) - ord("A") + 1
    return int(found[2]) if found else 0, column


def _excel_text(rich: Element) -> str:
    runs = [
        part.text if tag_of(part) == "t" else part.findtext("{*}t") for part in rich if tag_of(part) != "rPh"
    ]
    return _ESCAPE.sub(lambda found: chr(int(found[1], 16)), "".join(filter(None, runs)))


def _opendocument_sheets(archive: Archive) -> Iterator[tuple[str, Worksheet]]:
    content, sheet = archive.xml("content.xml"), None
    hidden = {
        attribute(style, "name")
        for style in content.iterfind("{*}automatic-styles/{*}style")
        if attribute(style.find("{*}table-properties"), "display") == "false"
    }
    for table in content.iterfind("{*}body/{*}spreadsheet/{*}table"):
        if attribute(table, "style-name") in hidden:
            continue
        sheet, number = Worksheet(archive, sheet), 1
        for row in table.iter(f"{_TABLE}table-row"):
            rows_alike, column = max(1, int(row.get(f"{_TABLE}number-rows-repeated", 1))), 1
            for cell in row:
                alike = max(1, int(cell.get(f"{_TABLE}number-columns-repeated", 1)))
                sheet.put(number, column, _paragraphs(cell), rows_alike, alike)
                for part in cell:
                    if tag_of(part) == "annotation":
                        sheet.comment(number, _paragraphs(part))
                column += alike
            number += rows_alike
        yield attribute(table, "name"), sheet


def _paragraphs(holder: Element) -> str:
    return "\n".join([_opendocument_text(part) for part in holder if tag_of(part) == "p"])


def _opendocument_text(element: Element) -> str:
    if (tag := tag_of(element)) in ("s", "tab", "line-break"):
        return "\n" if tag == "line-break" else " "
    return (element.text or "") + "".join([_opendocument_text(each) + (each.tail or "") for each in element])
