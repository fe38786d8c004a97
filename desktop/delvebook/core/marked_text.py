"""Text that can carry bold, italic, room links, lists, small headings and tables.

It is stored as an ordinary string, one block to a line. The marks are Unicode noncharacters, which nobody
can type, so any plain text is marked text as it stands, and `2*3*4` or `<b>` needs no escaping. Read it only
through `blocks`, `plain` or `markdown`.
"""

import re
from collections.abc import Iterable, Sequence
from itertools import groupby
from typing import Literal

from msgspec import Struct

Kind = Literal["paragraph", "heading", "bullet", "numbered", "header-row", "row"]

# These are stored, so they never change. Qt keeps U+FDD0 and U+FDD1 for itself.
_KIND_MARKS: dict[Kind, str] = {
    "heading": "\ufde0",
    "bullet": "\ufde1",
    "numbered": "\ufde2",
    "header-row": "\ufde3",
    "row": "\ufde4",
}
_NEXT_CELL, _END_NUMBER, _START_TEXT, _END_SPAN = "\ufde5\ufde6\ufde7\ufde8"
_STYLES = "\ufde9\ufdea\ufdeb\ufdec"
"""What opens a span that is neither bold nor italic, bold, italic, or both. A room's id may follow."""

_KINDS = {mark: kind for kind, mark in _KIND_MARKS.items()}
_TEXT = "[^\ufde0-\ufdef]*"
_MARK = re.compile("[\ufde0-\ufdef]")
_SPAN_START = re.compile(f"[{_STYLES}]{_TEXT}{_START_TEXT}")
_SPAN = re.compile(f"([{_STYLES}])({_TEXT}){_START_TEXT}({_TEXT}){_END_SPAN}")
_MARKDOWN_SIGN = re.compile(
    r"[\\*_`\[\]<>|~]|&(?=#?\w+;)|(?m:^ *(?:#|=(?==* *$)|[-+](?![ -]*[^\s-])))"
    r"|#(?=#*$)|[=%](?=[=%])|[{}]|:(?=:)"
)
_MARKDOWN_ITEM = re.compile(r"^( *(?:\d{1,9}(?=[.)] )|(?=[-+•] )))")


class Span(Struct, frozen=True, gc=False):
    """A stretch of text in one style."""

    text: str
    bold: bool = False
    italic: bool = False
    room: str = ""
    """The id of the room that it links to."""


class Block(Struct, frozen=True):
    """One line. Only a table's row has more than one cell, and an empty line is a paragraph with no spans."""

    kind: Kind
    cells: tuple[tuple[Span, ...], ...]
    depth: int = 0
    """How many lists an item lies within, apart from its own."""
    number: str = ""
    """What a numbered item begins with, as written: `3.` or `b)`."""

    @property
    def spans(self) -> tuple[Span, ...]:
        return self.cells[0]

    @property
    def label(self) -> str:
        return "•" if self.kind == "bullet" else self.number

    @property
    def is_row(self) -> bool:
        return self.kind in ("header-row", "row")


def has_marks(text: str) -> bool:
    return not text.isascii() and bool(_MARK.search(text))


def may_hold(text: str, words: Iterable[str]) -> bool:
    """False only if none of those casefolded words is in it. Far quicker than reading its blocks."""
    bare = _MARK.sub("", _SPAN_START.sub("", text)) if has_marks(text) else text
    return any(map(bare.casefold().__contains__, words))


def words_of(spans: Iterable[Span]) -> str:
    return "".join([span.text for span in spans])


def blocks(text: str) -> list[Block]:
    if not has_marks(text):
        return [Block("paragraph", ((Span(line),) if line else (),)) for line in text.split("\n") if text]
    return [_block(line) for line in text.split("\n")]


def _block(line: str) -> Block:
    if (kind := _KINDS.get(line[:1])) is None:
        return Block("paragraph", (_spans(line),))
    rest = line.lstrip(line[0])
    number, _, content = rest.rpartition(_END_NUMBER)
    cells = content.split(_NEXT_CELL) if kind in ("header-row", "row") else [content]
    return Block(kind, tuple(map(_spans, cells)), len(line) - len(rest) - 1, _MARK.sub("", number))


def _spans(text: str) -> tuple[Span, ...]:
    first, *parts = _SPAN.split(text)
    spans = [Span(_MARK.sub("", first))]
    for style, room, inside, after in zip(parts[::4], parts[1::4], parts[2::4], parts[3::4], strict=True):
        italic, bold = divmod(_STYLES.index(style), 2)
        spans += (Span(inside, bool(bold), bool(italic), room), Span(_MARK.sub("", after)))
    return tuple([span for span in spans if span.text])


def stored(content: Iterable[Block]) -> str:
    """The string that `blocks` reads back. Neighbouring spans of one style are joined."""
    return "\n".join(
        [
            _KIND_MARKS.get(block.kind, "") * (block.depth + 1)
            + (block.number + _END_NUMBER if block.kind == "numbered" else "")
            + _NEXT_CELL.join(map(_stored_spans, block.cells))
            for block in content
        ]
    )


def _stored_spans(spans: Sequence[Span]) -> str:
    parts = []
    written = [span for span in spans if span.text]
    for (style, room), alike in groupby(written, lambda span: (span.bold + 2 * span.italic, span.room)):
        text = _MARK.sub("", words_of(alike)).replace("\n", " ")
        parts.append(f"{_STYLES[style]}{room}{_START_TEXT}{text}{_END_SPAN}" if style or room else text)
    return "".join(parts)


def plain(text: str) -> str:
    """Its words alone, with a dash or number before each item and bars between cells."""
    if not has_marks(text):
        return text
    return "\n".join(
        [_item_lead(block, "  ") + " | ".join(map(words_of, block.cells)) for block in blocks(text)]
    )


def _item_lead(block: Block, indent: str) -> str:
    return f"{indent * block.depth}{block.number or '-'} " if block.label else ""


def escaped_markdown(words: str) -> str:
    """Plain text, so written that Markdown shows it as it is."""
    return _MARKDOWN_SIGN.sub(lambda sign: f"{sign[0][:-1]}\\{sign[0][-1]}", words)


def markdown(text: str) -> str:
    """As Markdown that keeps its line breaks and indents. Its headings are of the third level."""
    lines: list[str] = []
    content = blocks(text.strip("\n"))
    for before, block in zip([None, *content], content, strict=False):
        line = _markdown_line(block)
        if before and line and lines[-1]:
            if before.kind == block.kind == "paragraph":
                lines[-1] += "  "
            elif not (before.label and block.label) and not (before.is_row and block.kind == "row"):
                lines.append("")
        rule = "|" + " --- |" * len(block.cells)
        if block.kind == "row" and not (before and before.is_row):
            lines += ("|" + "  |" * len(block.cells), rule)  # Markdown has no table without headers.
        lines += (line, rule) if block.kind == "header-row" else (line,)
    return "\n".join(lines)


def _markdown_line(block: Block) -> str:
    cells = [_markdown_spans(cell).rstrip() for cell in block.cells]
    if block.is_row:
        return f"| {' | '.join(cells)} |"
    if block.kind == "heading":
        return f"### {cells[0]}"
    line = _MARKDOWN_ITEM.sub(r"\1\\", cells[0]) if "•" not in cells[0][:1] else cells[0]
    # An indent would otherwise be dropped, or mean code.
    words = line.lstrip(" ")
    return _item_lead(block, "    ") + "\xa0" * (len(line) - len(words)) + words


def _markdown_spans(spans: Sequence[Span]) -> str:
    runs = [
        (style, words_of(alike)) for style, alike in groupby(spans, lambda span: (span.bold, span.italic))
    ]
    parts = []
    for at, ((bold, italic), text) in enumerate(runs):
        if not ((bold or italic) and (words := text.strip())):
            parts.append(escaped_markdown(text))
            continue
        lead, _, trail = text.partition(words)
        before = lead or (runs[at - 1][1] if at else " ")
        after = trail or (runs[at + 1][1] if at + 1 < len(runs) else " ")
        is_next_plain = bool(trail) or at + 1 == len(runs) or not any(runs[at + 1][0]) or after[0].isspace()
        words = escaped_markdown(words)
        if before[-1].isspace() and (after[0].isspace() or after[0] in ".,:;!?)") and is_next_plain:
            stars = "*" * (2 * bold + italic)
            words = stars + words + stars
        else:
            # Stars that touch other letters or stars are not always read as emphasis.
            words = f"<i>{words}</i>" if italic else words
            words = f"<b>{words}</b>" if bold else words
        parts.append(lead + words + trail)
    return "".join(parts)
