"""A PDF's text as a document. Headings are told by their size, and running heads by coming on every page."""

import ctypes
import re
from collections import Counter
from collections.abc import Iterator
from itertools import groupby, pairwise
from math import hypot

import pypdfium2
from msgspec import Struct
from msgspec.structs import replace
from pypdfium2 import raw

from delvebook.core.errors import Refusal
from delvebook.core.marked_text import Span, words_of
from delvebook.core.pdfium import opened_pdf
from delvebook.importers.documents.pdf_boxes import Box, boxes_on
from delvebook.importers.documents.tree import (
    NUMBERED,
    Document,
    Kind,
    Node,
    node_of,
    runs_into,
    sliced,
    trimmed,
)
from delvebook.importers.text import tidied

MOST_PAGES = 3_000

_LINE = re.compile(r"[^\r\n]+")
_WORD = re.compile(r"\S+\s*")
_BULLET = re.compile("[-•◦▪‣●○■\uf0a7\uf0b7] +")
_PAGE_NUMBER = re.compile(r"(?i)\W*(?:page )?\d{1,4}(?: ?(?:of|/) ?\d{1,4})?[-–— ]*")
_OPENS_ROOM = re.compile(r"(?i)(?:room |area )?(\d{1,5})[a-z]?[.:)] ")
_UNFINISHED = re.compile(r"(?i) (?:the|of|and|from|in|to|under|beneath)$")
_BOLD_FONT, _ITALIC_FONT = re.compile(b"(?i)bold|black|heavy|demi"), re.compile(b"(?i)ital|oblique")
_HEADING_SCALE, _LONGEST_HEADING = 1.12, 90
_MARGIN_LINES = 2


class _Line(Struct, frozen=True, gc=False):
    spans: tuple[Span, ...]
    words: str
    size: float
    page: int
    is_in_margin: bool = False
    is_boxed: bool = False


def read_pdf(data: bytes, name: str, pages: str = "") -> Document:
    """`pages` is as `3-7, 12`; with none, all are read."""
    try:
        with opened_pdf(data) as pdf:
            chosen = _page_numbers(pages, len(pdf), name)
            lines = _without_running_heads([_page_lines(pdf, number, 1) for number in chosen])
            if (disorder := _disorder(lines)) > 0.2:
                # Some programs store two columns row by row, across the page.
                halves = _without_running_heads([_page_lines(pdf, number, 2) for number in chosen])
                lines = halves if _disorder(halves) < disorder / 2 and _keys(halves)[1:] else lines
    except pypdfium2.PdfiumError as error:
        cause = "has a password" if "password" in str(error).lower() else "is damaged, or is not a PDF"
        raise Refusal(f"{name} {cause}. If you can open it, copy its text and paste it.") from error
    if not lines:
        raise Refusal(
            f"{name} has no text on those pages: it may be a scan. Type the key, or bring it as text."
        )
    return Document(_nodes(lines), unit="page")


def _page_numbers(typed: str, count: int, name: str) -> list[int]:
    chosen: set[int] = set()
    for part in typed.replace("–", "-").split(",") if typed.strip() else ["1-"]:
        if not (found := re.fullmatch(r" *(\d{1,6}) *(-)? *(\d{1,6})? *", part)):
            raise Refusal(f"“{typed}” is not a choice of pages. Write it like 3-7, 12.")
        first, last = int(found[1]), int(found[3] or (count if found[2] else found[1]))
        if not 1 <= first <= last <= count:
            raise Refusal(f"{name} has pages 1 to {count:,}, so it has no {part.strip()}.")
        chosen.update(range(first, last + 1))
    if len(chosen) > MOST_PAGES:
        raise Refusal(f"{name} has more than the limit of {MOST_PAGES:,} pages. Choose those of the key.")
    return sorted(chosen)


def _page_lines(pdf: pypdfium2.PdfDocument, number: int, columns: int) -> list[_Line]:
    page = pdf[number - 1]
    text_page = page.get_textpage()
    width, height = page.get_size()
    reader = _PageReader(text_page, number, height, boxes_on(page))
    lines = list(reader.lines()) if columns == 1 else reader.in_two_columns(width / 2)
    text_page.close()
    page.close()
    return lines


class _PageReader:
    def __init__(
        self, text_page: pypdfium2.PdfTextPage, number: int, height: float, boxes: list[Box]
    ) -> None:
        self._boxes = boxes
        self._page, self._number, self._height = text_page.raw, number, height
        self._text: str = text_page.get_text_range()
        self._font, self._matrix = ctypes.create_string_buffer(200), raw.FS_MATRIX()
        self._x, self._y = ctypes.c_double(), ctypes.c_double()
        self._styles: dict[bytes, tuple[bool, bool]] = {}
        if 6 * self._text.count("\n") > len(self._text):
            self._text = re.sub("\r\n", self._true_break, self._text)

    def _true_break(self, found: re.Match[str]) -> str:
        """In some files pdfium ends a line after nearly every letter."""
        (x, y), (next_x, next_y) = self._origin(found.start() - 1), self._origin(found.end())
        raw.FPDFText_GetMatrix(self._page, found.end(), self._matrix)
        along_x, along_y = self._matrix.a, self._matrix.b
        off_line = abs((next_y - y) * along_x - (next_x - x) * along_y)
        if off_line >= 2 * hypot(along_x, along_y):
            return found[0]
        last, after = raw.FS_RECTF(), raw.FS_RECTF()
        raw.FPDFText_GetLooseCharBox(self._page, found.start() - 1, last)
        raw.FPDFText_GetLooseCharBox(self._page, found.end(), after)
        gap = max(
            after.left - last.right, last.left - after.right, after.bottom - last.top, last.bottom - after.top
        )
        return "\x02 " if gap > 0.12 * self._size(found.end()) else "\x02\x02"

    def _size(self, index: int) -> float:
        raw.FPDFText_GetMatrix(self._page, index, self._matrix)
        return float(raw.FPDFText_GetFontSize(self._page, index) * hypot(self._matrix.c, self._matrix.d))

    def lines(self) -> Iterator[_Line]:
        for line in _LINE.finditer(self._text):
            yield from self._line(list(_WORD.finditer(self._text, *line.span())))

    def in_two_columns(self, middle: float) -> list[_Line]:
        left: list[_Line] = []
        right: list[_Line] = []
        for line in _LINE.finditer(self._text):
            words = list(_WORD.finditer(self._text, *line.span()))
            left += self._line([word for word in words if self._origin(word.start())[0] < middle])
            right += self._line([word for word in words if self._origin(word.start())[0] >= middle])
        return left + right

    def _origin(self, index: int) -> tuple[float, float]:
        raw.FPDFText_GetCharOrigin(self._page, index, self._x, self._y)
        return self._x.value, self._y.value

    def _style(self, index: int) -> tuple[bool, bool]:
        raw.FPDFText_GetFontInfo(self._page, index, self._font, len(self._font), None)
        if (font := self._font.value) not in self._styles:
            self._styles[font] = bool(_BOLD_FONT.search(font)), bool(_ITALIC_FONT.search(font))
        return self._styles[font]

    def _line(self, words: list[re.Match[str]]) -> Iterator[_Line]:
        # Pdfium leaves these where a word was hyphenated at the end of a line.
        spans = trimmed(
            [
                Span(word[0].replace("\ufffe", "").replace("\x02", ""), *self._style(_first_letter(word)))
                for word in words
            ]
        )
        text = words_of(spans)
        if tidied(text) != text:
            spans = trimmed(
                [Span(tidied(span.text).replace("\n", " "), span.bold, span.italic) for span in spans]
            )
        if spans:
            # The last word gives the size, since the first may be a drop capital or a bullet.
            last = _first_letter(words[-1])
            end, size = self._origin(last), round(self._size(last) * 2) / 2
            is_in_margin = not 0.16 < end[1] / self._height < 0.84
            is_boxed = any(
                box.holds(*end) and box.holds(*self._origin(_first_letter(words[0]))) for box in self._boxes
            )
            yield _Line(spans, words_of(spans), size, self._number, is_in_margin, is_boxed)


def _first_letter(word: re.Match[str]) -> int:
    return word.end() - len(word[0].lstrip("\x02"))


def _without_running_heads(pages: list[list[_Line]]) -> list[_Line]:
    def outermost(page: list[_Line]) -> list[_Line]:
        ends = [*page[:_MARGIN_LINES], *page[-_MARGIN_LINES:]]
        return [line for line in ends if line.is_in_margin and not _OPENS_ROOM.match(line.words)]

    def pattern(line: _Line) -> str:
        return re.sub(r"\d+", "0", line.words)

    usual = Counter(text for page in pages for text in set(map(pattern, outermost(page))))
    heads = {
        id(line)
        for page in pages
        for line in outermost(page)
        # Left and right pages may differ, so a third of them is enough. A room's name or a sentence is none.
        if _PAGE_NUMBER.fullmatch(line.words)
        or (
            usual[pattern(line)] >= max(2, len(pages) / 3)
            and not re.search(r"(?i)^(?:room|area) \d+$|[a-z]\.$", line.words)
        )
    }
    return [line for page in pages for line in page if id(line) not in heads]


def _keys(lines: list[_Line]) -> list[int]:
    return [int(found[1]) for line in lines if (found := _OPENS_ROOM.match(line.words))]


def _disorder(lines: list[_Line]) -> float:
    """The share of rooms that do not follow the one before, or that begin in the middle of a line."""
    keys = _keys(lines)
    buried = sum(bool(re.search(r" \d{1,5}\. [A-Z]", line.words)) for line in lines)
    return (buried + sum(after not in (before + 1, 1) for before, after in pairwise(keys))) / (len(keys) or 1)


def _nodes(lines: list[_Line]) -> list[Node]:
    letters = Counter[float]()
    for line in lines:
        letters[line.size] += len(line.words)
    body = max(letters, key=letters.__getitem__)
    sizes = sorted([size for size in letters if size >= _HEADING_SCALE * body], reverse=True)
    depths = {size: min(rank, 6) for rank, size in enumerate(sizes, 1)}
    lengths = sorted([len(line.words) for line in lines])
    width = max(20, lengths[len(lengths) * 4 // 5])
    is_wrapped = sum(line.words[0].islower() for line in lines) > len(lines) / 20
    groups: list[list[_Line]] = []
    for line in _only_passages_boxed(lines):
        last = groups[-1][-1] if groups else None
        is_alike = (
            last
            and (last.size, last.is_boxed) == (line.size, line.is_boxed)
            and not _BULLET.match(line.words)
        )
        is_broken_heading = last and is_alike and line.size in depths and _UNFINISHED.search(last.words)
        if is_broken_heading or (
            last
            and is_alike
            and is_wrapped
            and not _is_new_lead(last, line)
            and runs_into(last.words, line.words, width)
        ):
            groups[-1].append(line)
        else:
            groups.append([line])
    return [_node(group, depths.get(group[0].size, 0)) for group in groups]


def _only_passages_boxed(lines: list[_Line]) -> Iterator[_Line]:
    """A box around a whole room, a titled sidebar or a table's row holds nothing to read out."""
    for is_boxed, grouped in groupby(lines, lambda line: line.is_boxed):
        box = list(grouped)
        is_passage = (
            box[-1].words.endswith((".", "!", "?", "…", '"', "”"))
            and not (box[0].spans[0].bold or box[0].words[0].isdigit())
            and all(line.size == box[0].size and not _OPENS_ROOM.match(line.words) for line in box)
        )
        yield from [replace(line, is_boxed=False) for line in box] if is_boxed and not is_passage else box


def _is_new_lead(last: _Line, line: _Line) -> bool:
    return line.spans[0].bold and not last.spans[-1].bold and not line.words[0].islower()


def _node(group: list[_Line], depth: int) -> Node:
    first = group[0]
    spans = tuple(
        [
            span
            for line in group
            for span in (*line.spans, Span(" ", line.spans[-1].bold, line.spans[-1].italic))
        ]
    )
    kind: Kind = "numbered" if NUMBERED.match(first.words) else "paragraph"
    if depth and len(words_of(spans)) <= _LONGEST_HEADING:
        return node_of("heading", spans, depth, place=first.page)
    if bullet := _BULLET.match(first.words):
        kind, spans = "bullet", sliced(spans, bullet.end())
    return node_of(kind, spans, quoted=first.is_boxed, place=first.page)
