"""Marked text as Qt shows it: written into a text document and read back, or as HTML for a label."""

import re
from collections.abc import Iterable, Iterator, Sequence
from html import escape
from itertools import groupby

from PySide6.QtGui import (
    QColor,
    QFont,
    QTextBlock,
    QTextBlockFormat,
    QTextCharFormat,
    QTextCursor,
    QTextDocument,
    QTextFormat,
    QTextFrameFormat,
    QTextListFormat,
    QTextTable,
    QTextTableFormat,
)

from delvebook.core.marked_text import Block, Kind, Span, blocks, words_of
from delvebook.ui.kit.theme import colours

INDENT = 18
NUMBER = re.compile(r"(\(?\w{1,9}[.)]) ")
"""A numbered item keeps its number as text, so that it stays as the referee wrote it."""
_NUMBERED = QTextFormat.Property.UserProperty.value


def kind_of(line: QTextBlock) -> Kind:
    if line.textList():
        return "bullet"
    if line.blockFormat().boolProperty(_NUMBERED) and NUMBER.match(line.text()):
        return "numbered"
    return "heading" if line.blockFormat().headingLevel() else "paragraph"


def depth_of(line: QTextBlock) -> int:
    return items.format().indent() - 1 if (items := line.textList()) else line.blockFormat().indent()


def set_kind(cursor: QTextCursor, kind: Kind, depth: int = 0) -> None:
    """Makes the cursor's line a paragraph, heading or item."""
    if items := cursor.currentList():
        items.remove(cursor.block())
    shape = QTextBlockFormat()
    if kind == "heading":
        shape.setHeadingLevel(3)
        shape.setTopMargin(4)
    elif kind == "numbered":
        shape.setProperty(_NUMBERED, True)
        shape.setIndent(depth)
        shape.setLeftMargin(INDENT + 2)
        shape.setTextIndent(-INDENT)
    cursor.setBlockFormat(shape)
    if kind == "bullet":
        bullets = QTextListFormat()
        bullets.setStyle(QTextListFormat.Style.ListDisc)
        bullets.setIndent(depth + 1)
        cursor.createList(bullets)


def insert_table(cursor: QTextCursor, rows: int, columns: int, *, headed: bool) -> QTextTable:
    shape = QTextTableFormat()
    shape.setHeaderRowCount(int(headed))
    shape.setBorderCollapse(False)
    shape.setCellSpacing(0)
    shape.setBorder(0.5)
    shape.setBorderStyle(QTextFrameFormat.BorderStyle.BorderStyle_Solid)
    shape.setBorderBrush(QColor(128, 124, 116, 80))
    shape.setCellPadding(3)
    shape.setTopMargin(3)
    shape.setBottomMargin(3)
    return cursor.insertTable(rows, columns, shape)


def insert_blocks(cursor: QTextCursor, content: Sequence[Block]) -> None:
    """The first joins the line that the cursor is in. A table's cell takes the words alone."""
    if cursor.currentTable():
        cells = (cell for block in content for cell in block.cells if cell)
        for at, cell in enumerate(cells):
            _insert_spans(cursor, [Span(" " if at else ""), *cell])
        return
    is_open = True
    for group in _grouped(content):
        if group[0].is_row:
            width = max(len(row.cells) for row in group)
            table = insert_table(cursor, len(group), width, headed=group[0].kind == "header-row")
            for down, row in enumerate(group):
                for across, cell in enumerate(row.cells):
                    _insert_spans(table.cellAt(down, across).firstCursorPosition(), cell)
            cursor.setPosition(table.lastPosition() + 1)
            set_kind(cursor, "paragraph")
        else:
            [block] = group
            if not is_open:
                cursor.insertBlock(QTextBlockFormat(), QTextCharFormat())
            if cursor.atBlockStart() and block.kind != "paragraph":
                set_kind(cursor, block.kind, block.depth)
            _insert_spans(cursor, [Span(f"{block.number} " if block.number else ""), *block.spans])
        is_open = group[0].is_row


def read_blocks(document: QTextDocument) -> list[Block]:
    content: list[Block] = []
    line = document.begin()
    while line.isValid():
        if table := QTextCursor(line).currentTable():
            # Qt keeps an empty line before a table that comes first, and after one that comes last.
            if content == [Block("paragraph", ((),))]:
                content.clear()
            content += _rows(table)
            line = document.findBlock(table.lastPosition() + 1)
            if line.text() or line.next().isValid():
                continue
        else:
            content.append(_block(line))
        line = line.next()
    return content


def marked_html(text: str) -> str:
    """For a label or browser. A room link's address is the room's id."""
    parts = []
    for group in _grouped(blocks(text)):
        block, words = group[0], _html(group[0].spans)
        if block.is_row:
            rows = "".join(f"<tr>{_html_cells(row)}</tr>" for row in group)
            frame = f"border-collapse: collapse; border-style: solid; border-color: {colours().line}"
            parts.append(f"<table border=1 cellpadding=3 style='{frame}'>{rows}</table>")
        elif block.label:
            hanging = f"margin: 0 0 0 {INDENT * (block.depth + 1)}px; text-indent: -12px"
            parts.append(f"<p style='{hanging}'>{escape(block.label)}&nbsp;{words}</p>")
        else:
            style = "margin: 4px 0 0 0; font-weight: bold" if block.kind == "heading" else "margin: 0"
            parts.append(f"<p style='white-space: pre-wrap; {style}'>{words or '&nbsp;'}</p>")
    return "".join(parts)


def _grouped(content: Iterable[Block]) -> list[list[Block]]:
    """Each table's rows together, and every other block alone."""
    groups: list[list[Block]] = []
    for block in content:
        if block.kind == "row" and groups and groups[-1][0].is_row:
            groups[-1].append(block)
        else:
            groups.append([block])
    return groups


def _insert_spans(cursor: QTextCursor, spans: Iterable[Span]) -> None:
    for span in spans:
        style = QTextCharFormat()
        style.setFontWeight(QFont.Weight.Bold if span.bold else QFont.Weight.Normal)
        style.setFontItalic(span.italic)
        cursor.insertText(span.text, style)


def _spans(line: QTextBlock, skip: int = 0) -> Iterator[Span]:
    place = line.begin()
    while not place.atEnd():
        style, text = place.fragment().charFormat(), place.fragment().text()
        if text[skip:]:
            yield Span(text[skip:], style.fontWeight() >= QFont.Weight.DemiBold, style.fontItalic())
        skip = max(skip - len(text), 0)
        place += 1


def _block(line: QTextBlock) -> Block:
    kind = kind_of(line)
    if kind == "numbered" and (number := NUMBER.match(line.text())):
        return Block(kind, (tuple(_spans(line, number.end())),), depth_of(line), number[1])
    return Block(kind, (tuple(_spans(line)),), depth_of(line) if kind == "bullet" else 0)


def _rows(table: QTextTable) -> Iterator[Block]:
    for down in range(table.rows()):
        cells = [table.cellAt(down, across).firstCursorPosition() for across in range(table.columns())]
        kind: Kind = "header-row" if down < table.format().headerRowCount() else "row"
        yield Block(kind, tuple([tuple(_spans(cell.block())) for cell in cells]))


def _html_cells(row: Block) -> str:
    tag = "th" if row.kind == "header-row" else "td"
    return "".join(f"<{tag} align=left>{_html(cell)}</{tag}>" for cell in row.cells)


def _html(spans: Sequence[Span]) -> str:
    parts = []
    for (bold, italic, room), alike in groupby(spans, lambda span: (span.bold, span.italic, span.room)):
        words = escape(words_of(alike))
        words = f"<b>{words}</b>" if bold else words
        words = f"<i>{words}</i>" if italic else words
        parts.append(f"<a href='{escape(room)}'>{words}</a>" if room else words)
    return "".join(parts)
