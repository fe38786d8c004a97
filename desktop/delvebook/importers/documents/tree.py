"""A document of any format: its lines in reading order, nested by their depths as an outline is."""

import re
from collections.abc import Iterable, Sequence
from itertools import pairwise
from typing import Literal

from msgspec import Struct
from msgspec.structs import replace

from delvebook.core.errors import Refusal
from delvebook.core.marked_text import Span, words_of
from delvebook.importers.text import check_line_count, tidied

Kind = Literal["heading", "callout", "paragraph", "bullet", "numbered", "header-row", "row", "code", "blank"]
Spans = tuple[Span, ...]

DEEPEST_NESTING = 120
LIST_INDENT = 4
NUMBERED = re.compile(r"(\d{1,5}[.)]) +(?=\S)")
BOXED_STYLE = re.compile(r"(?i)quot|boxed|box[\W_]*text|read[\W_]*aloud|descriptive")
"""The name of a style, class or callout that holds what is read to the players."""

_OPENS_ITEM = re.compile(
    r"(?i)[-*+•] |(?:(?:room|area) )?[a-z]{0,2}\d+[a-z]?(?:[-–]\d+)?(?:[.):]| [-–—])(?:\s|$)"
)
POINTS_ON = re.compile(r"(?i)\b(?:see|(?:see|to|in|into|of|from) (?:area|room))$")


class Node(Struct, frozen=True, gc=False):
    kind: Kind
    cells: tuple[Spans, ...]
    """One, but for a table's row. A numbered item's text begins with its number."""
    words: str
    depth: int = 0
    """A heading's level, or any other line's indent."""
    quoted: bool = False
    place: int = 0
    """The number of its line or page, if the format has such."""

    @property
    def spans(self) -> Spans:
        return self.cells[0]

    @property
    def is_row(self) -> bool:
        return self.kind in ("header-row", "row")

    @property
    def bold_length(self) -> int:
        """How many of its first letters are bold."""
        length = 0
        for span in self.spans:
            if not (span.bold or (length and span.text.isspace())):
                break
            length += len(span.text)
        return length


class Document(Struct, frozen=True):
    nodes: list[Node]
    title: str = ""
    """From the file's properties or front matter."""
    unit: str = ""
    """What a node's place counts: `line` or `page`."""

    def place_of(self, index: int) -> str:
        node = self.nodes[index]
        return f"{self.unit} {node.place}" if self.unit else f"“{node.words[:40]}”"


BLANK = Node("blank", ((),), "")


def node_of(kind: Kind, spans: Iterable[Span], depth: int = 0, quoted: bool = False, place: int = 0) -> Node:
    line = trimmed(spans)
    return Node(kind if line else "blank", (line,), words_of(line), depth, quoted, place)


def row_of(
    cells: Iterable[Iterable[Span]], is_header: bool = False, quoted: bool = False, place: int = 0
) -> Node:
    row = tuple(map(trimmed, cells)) or ((),)
    return Node("header-row" if is_header else "row", row, " | ".join(map(words_of, row)), 0, quoted, place)


def trimmed(spans: Iterable[Span]) -> Spans:
    """Without the spaces at either end."""
    line = tuple(spans)
    words = words_of(line)
    if not words[:1].isspace() and not words[-1:].isspace():
        return tuple([span for span in line if span.text])
    return sliced(line, len(words) - len(words.lstrip()), len(words.rstrip()))


def sliced(spans: Spans, start: int, end: int | None = None) -> Spans:
    """The spans of `words[start:end]`."""
    parts, at = [], 0
    for span in spans:
        if text := span.text[max(0, start - at) : None if end is None else max(0, end - at)]:
            parts.append(span if text == span.text else Span(text, span.bold, span.italic))
        at += len(span.text)
    return tuple(parts)


def lines_of(
    kind: Kind, spans: Iterable[Span], depth: int = 0, quoted: bool = False, place: int = 0
) -> list[Node]:
    """A paragraph, parted at each line break within it. Empty lines are left out."""
    lines: list[list[Span]] = [[]]
    for span in spans:
        for at, text in enumerate(tidied(span.text).replace("\xa0", " ").split("\n")):
            if at:
                lines.append([])
            lines[-1].append(Span(text, span.bold, span.italic))
    nodes: list[Node] = []
    for line in lines:
        if not words_of(line).strip():
            continue
        if nodes:
            indent = 0 if kind == "heading" else depth + (LIST_INDENT if kind == "bullet" else 0)
            nodes.append(node_of("paragraph", line, indent, quoted, place))
        else:
            nodes.append(node_of(kind, line, depth, quoted, place))
    return nodes


def table_nodes(rows: Sequence[Sequence[Sequence[Node]]], has_header: bool) -> list[Node]:
    """From each cell's own nodes. A lone cell is boxed text, and a table used for layout is taken apart."""
    inside = [node for row in rows for cell in row for node in cell]
    has_sections = any(node.kind == "heading" or node.is_row for node in inside)
    if sum(map(len, rows)) == 1 and not has_sections:
        return [replace(node, quoted=True) for node in inside]
    if has_sections or len(rows) == 1 or all(len(row) < 2 for row in rows):
        return inside
    lines = [
        row_of([[span for node in cell for span in (*node.spans, Span(" "))] for cell in row]) for row in rows
    ]
    # Few people mark a header as one, but it is told by having no number to begin with.
    is_headed = has_header or not lines[0].words[:1].isdigit()
    return [replace(lines[0], kind="header-row") if is_headed else lines[0], *lines[1:], BLANK]


def checked(document: Document, name: str) -> Document:
    check_line_count(len(document.nodes), name)
    if not any(node.words for node in document.nodes):
        raise Refusal(f"{name} has no text in it.")
    return document


def wrap_width(lines: Sequence[str]) -> int:
    """How wide the page was, if its lines were broken to fit one; otherwise 0."""
    wrapped = sorted([len(line) for line, after in pairwise(lines) if _breaks_off(line, after, 30)])
    if len(wrapped) < max(2, sum(map(bool, lines)) // 5) or wrapped[-1] > 130:
        return 0
    return wrapped[len(wrapped) // 2]


def _breaks_off(line: str, after: str, shortest: int) -> bool:
    return len(line) >= shortest and after[:1].islower() and not line.endswith((".", "!", "?", ":"))


def runs_into(line: str, after: str, width: int) -> bool:
    """Whether `after` goes on with a sentence that the edge of the page broke."""
    if not (width and line and after):
        return False
    is_full = len(line) + len(after.split()[0]) >= 0.85 * width
    if _OPENS_ITEM.match(after):
        return bool(POINTS_ON.search(line[-20:]))
    return _breaks_off(line, after, min(30, width // 2)) or (
        is_full and (line[-1].islower() or line[-1] == ",")
    )


def number_text(number: int, style: str) -> str:
    """An automatic number as it is shown. `style` is how the first looks: `1`, `a`, `A`, `i` or `I`."""
    if style in ("a", "A") and 0 < number < 500:
        return chr(ord(style) + (number - 1) % 26) * ((number - 1) // 26 + 1)
    if style in ("i", "I") and 0 < number < 40:
        roman = (
            "X" * (number // 10) + ("", "I", "II", "III", "IV", "V", "VI", "VII", "VIII", "IX")[number % 10]
        )
        return roman if style == "I" else roman.lower()
    return str(number)
