"""The field in which marked text is written."""

import re
from collections.abc import Callable, Iterator
from functools import partial

from PySide6.QtCore import QEvent, QMimeData, QPoint, QSize, Qt, Signal
from PySide6.QtGui import (
    QColor,
    QContextMenuEvent,
    QFocusEvent,
    QFont,
    QKeyEvent,
    QKeySequence,
    QMouseEvent,
    QSyntaxHighlighter,
    QTextCharFormat,
    QTextCursor,
    QTextDocument,
)
from PySide6.QtWidgets import QApplication, QMenu, QSizePolicy, QTextEdit

from delvebook.core.marked_text import Kind, blocks, has_marks, plain, stored
from delvebook.dungeon.room_links import RoomMention, mentions
from delvebook.ui.kit.marked_document import (
    INDENT,
    NUMBER,
    depth_of,
    insert_blocks,
    insert_table,
    kind_of,
    marked_html,
    read_blocks,
    set_kind,
)
from delvebook.ui.kit.theme import colours
from delvebook.ui.kit.widgets import action, is_enter, panel, row, tool_button, tooltip

_OWN_FORMAT = "application/x-delvebook-marked-text"
_TYPED_STARTS: dict[str, Kind] = {r"[-*•]": "bullet", r"#{1,4}": "heading", r"\d{1,3}[.)]": "numbered"}
_MOST_LINES = 24
Move, Key = QTextCursor.MoveOperation, QKeySequence.StandardKey


class MarkedEdit(QTextEdit):
    """It grows with its text from `least_lines` or, given none, fills its place.

    `tools` is its row of buttons, for the screen to put nearby. It shows only while the field has the focus.
    """

    room_clicked = Signal(str)
    """With the key of a room that is mentioned."""

    def __init__(self, name: str, placeholder: str = "", least_lines: int = 0) -> None:
        super().__init__()
        self._least_lines, self._clicked_into = least_lines, False
        self.room_name: Callable[[str], str] = lambda key: ""
        """What the room of a key is called, or nothing if there is none. Only those are links."""
        self.setAccessibleName(name)
        self.setPlaceholderText(placeholder)
        self.setTabChangesFocus(True)
        self.setUndoRedoEnabled(False)
        self.viewport().setMouseTracking(True)
        self.document().setIndentWidth(INDENT)
        self.highlighter = _Highlighter(self.document(), self._links)
        if least_lines:
            self.setSizePolicy(QSizePolicy.Policy.Expanding, QSizePolicy.Policy.Fixed)
            self.document().documentLayout().documentSizeChanged.connect(self.updateGeometry)
        self.tools = panel(row(gap=0))
        self._styles = [
            action(self.tools, "Bold", self._toggle_bold, "", "bold"),
            action(self.tools, "Italic", lambda: self.setFontItalic(not self.fontItalic()), "", "italic"),
            action(self.tools, "Heading", partial(self._toggle_kind, "heading"), "", "heading"),
            action(self.tools, "List", partial(self._toggle_kind, "bullet"), "", "list"),
            action(self.tools, "Table", self._add_table, "", "table"),
        ]
        self._keys = {Key.Bold: self._styles[0], Key.Italic: self._styles[1]}
        for key, style in self._keys.items():
            style.setToolTip(
                f"{style.text()} ({QKeySequence(key).toString(QKeySequence.SequenceFormat.NativeText)})"
            )
        self._lay_out_tools()

    def marked(self) -> str:
        return stored(read_blocks(self.document()))

    def set_marked(self, text: str) -> None:
        self.clear()
        cursor = self.textCursor()
        cursor.beginEditBlock()
        set_kind(cursor, "paragraph")
        cursor.setBlockCharFormat(QTextCharFormat())
        insert_blocks(cursor, blocks(text))
        cursor.endEditBlock()
        self.setTextCursor(QTextCursor(self.document()))

    def sizeHint(self) -> QSize:
        if not self._least_lines:
            return super().sizeHint()
        line, margins = self.fontMetrics().lineSpacing(), 2 * round(self.document().documentMargin())
        lines = min(
            max(self._least_lines * line, self.document().size().height() - margins), _MOST_LINES * line
        )
        return QSize(200, round(lines) + margins + 2 * self.frameWidth() + 2)

    def minimumSizeHint(self) -> QSize:
        return QSize(100, self.sizeHint().height()) if self._least_lines else super().minimumSizeHint()

    def event(self, event: QEvent) -> bool:
        if isinstance(event, QKeyEvent) and event.type() == QEvent.Type.ShortcutOverride:
            if any(map(event.matches, self._keys)):
                event.accept()
                return True
        elif isinstance(event, QKeyEvent) and event.type() == QEvent.Type.KeyPress and self._tab(event):
            return True
        elif event.type() in (QEvent.Type.PaletteChange, QEvent.Type.Show) and self.isVisible():
            self.highlighter.rehighlight()
        return super().event(event)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        cursor = self.textCursor()
        at_start = cursor.atBlockStart() and not cursor.hasSelection()
        if style := next((style for key, style in self._keys.items() if event.matches(key)), None):
            style.trigger()
        elif is_enter(event):
            self._new_line(cursor)
        elif event.key() == Qt.Key.Key_Backspace and at_start and kind_of(cursor.block()) != "paragraph":
            set_kind(cursor, "paragraph")
        else:
            super().keyPressEvent(event)
            if event.text() == " ":
                self._take_typed_start(self.textCursor())

    def focusInEvent(self, event: QFocusEvent) -> None:
        super().focusInEvent(event)
        self._clicked_into = event.reason() == Qt.FocusReason.MouseFocusReason
        if self.tools.parent():
            self.tools.show()

    def focusOutEvent(self, event: QFocusEvent) -> None:
        super().focusOutEvent(event)
        if event.reason() != Qt.FocusReason.PopupFocusReason:
            self.tools.hide()

    def mouseMoveEvent(self, event: QMouseEvent) -> None:
        super().mouseMoveEvent(event)
        key = self._room_at(event.position().toPoint())
        follows = key and (not self.hasFocus() or event.modifiers() & Qt.KeyboardModifier.ControlModifier)
        self.viewport().setCursor(
            Qt.CursorShape.PointingHandCursor if follows else Qt.CursorShape.IBeamCursor
        )
        how = "\nCtrl+click goes there." if self.hasFocus() else ""
        self.setToolTip(tooltip(self.room_name(key) + how) if key else "")

    def mouseReleaseEvent(self, event: QMouseEvent) -> None:
        """A click follows a link, except while writing, when it places the cursor and Ctrl+click follows."""
        super().mouseReleaseEvent(event)
        follows = self._clicked_into or event.modifiers() & Qt.KeyboardModifier.ControlModifier
        is_click = event.button() == Qt.MouseButton.LeftButton and not self.textCursor().hasSelection()
        self._clicked_into = False
        if follows and is_click and (key := self._room_at(event.position().toPoint())):
            self.clearFocus()
            self.room_clicked.emit(key)

    def contextMenuEvent(self, event: QContextMenuEvent) -> None:
        if not self.textCursor().hasSelection():
            self.setTextCursor(self.cursorForPosition(event.pos()))
        menu, cursor = QMenu(self), self.textCursor()
        menu.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        for text, act in (("Cu&t", self.cut), ("&Copy", self.copy)):
            action(menu, text, act).setEnabled(cursor.hasSelection())
        action(menu, "&Paste", self.paste)
        action(menu, "Paste as plain te&xt", lambda: self._insert(QApplication.clipboard().text()))
        menu.addSeparator()
        menu.addActions(self._styles[:2] if cursor.currentTable() else self._styles)
        if table := cursor.currentTable():
            down, across = table.cellAt(cursor).row(), table.cellAt(cursor).column()
            menu.addSeparator()
            action(menu, "Add a &row below", lambda: table.insertRows(down + 1, 1))
            action(menu, "Add a colum&n after", lambda: table.insertColumns(across + 1, 1))
            action(menu, "Remove the row", lambda: table.removeRows(down, 1))
            action(menu, "Remove the column", lambda: table.removeColumns(across, 1))
            action(menu, "Remove the table", lambda: table.removeRows(0, table.rows()))
        menu.popup(event.globalPos())

    def createMimeDataFromSelection(self) -> QMimeData:
        selection = QTextDocument()
        QTextCursor(selection).insertFragment(self.textCursor().selection())
        text, data = stored(read_blocks(selection)), QMimeData()
        data.setData(_OWN_FORMAT, text.encode())
        data.setText(plain(text))
        data.setHtml(marked_html(text))
        return data

    def canInsertFromMimeData(self, source: QMimeData) -> bool:
        # A dropped file is for the window to import.
        return source.hasText() and not any(url.isLocalFile() for url in source.urls())

    def insertFromMimeData(self, source: QMimeData) -> None:
        if source.hasFormat(_OWN_FORMAT):
            self._insert(bytes(source.data(_OWN_FORMAT).data()).decode(errors="replace"))
            return
        from delvebook.importers.marked import from_html, from_markdown

        # A code editor's HTML only colours its text, which may itself be Markdown.
        styled = from_html(source.html()) if source.hasHtml() else ""
        self._insert(styled if has_marks(styled) else from_markdown(source.text()))

    def _lay_out_tools(self) -> None:
        for style in self._styles:
            button = tool_button(style)
            button.setFocusPolicy(Qt.FocusPolicy.NoFocus)
            button.setIconSize(QSize(14, 14))
            self.tools.layout().addWidget(button)
        keeps_its_place = self.tools.sizePolicy()
        keeps_its_place.setRetainSizeWhenHidden(True)
        self.tools.setSizePolicy(keeps_its_place)
        self.tools.hide()

    def _insert(self, text: str) -> None:
        cursor = self.textCursor()
        cursor.beginEditBlock()
        cursor.removeSelectedText()
        insert_blocks(cursor, blocks("\n".join(text.splitlines()) + ("\n" if text.endswith("\n") else "")))
        cursor.endEditBlock()
        self.setTextCursor(cursor)

    def _toggle_bold(self) -> None:
        self.setFontWeight(
            QFont.Weight.Normal if self.fontWeight() > QFont.Weight.Medium else QFont.Weight.Bold
        )

    def _toggle_kind(self, kind: Kind) -> None:
        """For every line of the selection."""
        cursor = self.textCursor()
        line = self.document().findBlock(cursor.selectionStart())
        kind = "paragraph" if kind_of(line) == kind else kind
        cursor.beginEditBlock()
        while line.isValid() and line.position() <= cursor.selectionEnd():
            if not QTextCursor(line).currentTable():
                set_kind(QTextCursor(line), kind)
            line = line.next()
        cursor.endEditBlock()

    def _add_table(self) -> None:
        if not (cursor := self.textCursor()).currentTable():
            cursor.movePosition(Move.EndOfBlock)
            self.setTextCursor(insert_table(cursor, 3, 2, headed=True).firstCursorPosition())

    def _take_typed_start(self, cursor: QTextCursor) -> None:
        """“- ”, “## ” or “1. ” at the start of a line begins a list or heading."""
        typed = cursor.block().text()[: cursor.positionInBlock() - 1]
        kind = next((kind for start, kind in _TYPED_STARTS.items() if re.fullmatch(start, typed)), None)
        if kind and not cursor.currentTable() and kind_of(cursor.block()) == "paragraph":
            cursor.beginEditBlock()
            if kind != "numbered":
                cursor.movePosition(Move.StartOfBlock, QTextCursor.MoveMode.KeepAnchor)
                cursor.removeSelectedText()
            set_kind(cursor, kind)
            cursor.endEditBlock()

    def _new_line(self, cursor: QTextCursor) -> None:
        """A list goes on until Enter is pressed on an empty item. In a table, it goes down a row."""
        line = cursor.block()
        kind, depth, number = kind_of(line), depth_of(line), NUMBER.match(line.text())
        cursor.beginEditBlock()
        if table := cursor.currentTable():
            down, across = table.cellAt(cursor).row() + 1, table.cellAt(cursor).column()
            below = table.cellAt(down, across).firstCursorPosition() if down < table.rows() else None
            cursor.setPosition(below.position() if below else table.lastPosition() + 1)
        elif kind in ("bullet", "numbered") and line.text() == (number[0] if number else ""):
            cursor.movePosition(Move.StartOfBlock)
            cursor.movePosition(Move.EndOfBlock, QTextCursor.MoveMode.KeepAnchor)
            cursor.removeSelectedText()
            set_kind(cursor, "paragraph")
        else:
            stays = cursor.atBlockStart() and bool(line.text())
            cursor.insertBlock()
            if kind == "numbered" and number and not stays:
                cursor.insertText(re.sub(r"\d+|[a-yA-Y](?=[.)])", _next_in_turn, number[0], count=1))
            elif not stays:
                set_kind(cursor, "bullet" if kind == "bullet" else "paragraph", depth)
        cursor.endEditBlock()
        self.setTextCursor(cursor)

    def _tab(self, event: QKeyEvent) -> bool:
        """It goes from cell to cell, or indents an item from its start. Otherwise it leaves the field."""
        if event.key() not in (Qt.Key.Key_Tab, Qt.Key.Key_Backtab):
            return False
        cursor, onward = self.textCursor(), event.key() == Qt.Key.Key_Tab
        if table := cursor.currentTable():
            if not cursor.movePosition(Move.NextCell if onward else Move.PreviousCell):
                if not (onward and cursor.block().text()):
                    return False
                table.appendRows(1)
                cursor = table.cellAt(table.rows() - 1, 0).firstCursorPosition()
            self.setTextCursor(cursor)
            return True
        line = cursor.block()
        depth, above = depth_of(line) + (1 if onward else -1), line.previous()
        under_an_item = above.isValid() and kind_of(above) in ("bullet", "numbered")
        indents = kind_of(line) == "bullet" and cursor.atBlockStart() and under_an_item
        if indents := indents and 0 <= depth <= depth_of(above) + 1:
            set_kind(cursor, "bullet", depth)
        return indents

    def _links(self, words: str) -> Iterator[RoomMention]:
        """Their places are in UTF-16, as Qt counts."""
        for start, end, key in mentions(words):
            if self.room_name(key):
                yield RoomMention(qt_length(words[:start]), qt_length(words[:end]), key)

    def _room_at(self, point: QPoint) -> str:
        cursor = self.cursorForPosition(point)
        if not self.cursorRect(cursor).adjusted(-8, 0, 8, 0).contains(point):
            return ""
        at = cursor.positionInBlock()
        return next((key for start, end, key in self._links(cursor.block().text()) if start <= at <= end), "")


class _Highlighter(QSyntaxHighlighter):
    """Styles headings and links as they are drawn, so that the text's own bold stays apart from theirs."""

    def __init__(self, document: QTextDocument, links: Callable[[str], Iterator[RoomMention]]) -> None:
        super().__init__(document)
        self._links = links

    def highlightBlock(self, text: str) -> None:
        line, style = self.currentBlock(), QTextCharFormat()
        table = QTextCursor(line).currentTable()
        heads_table = table and table.cellAt(line.position()).row() < table.format().headerRowCount()
        if kind_of(line) == "heading":
            style.setForeground(QColor(colours().accent))
        if kind_of(line) == "heading" or heads_table:
            style.setFontWeight(QFont.Weight.Bold)
            self.setFormat(0, qt_length(text), style)
        style.setForeground(QColor(colours().accent))
        style.setFontUnderline(True)
        for start, end, _ in self._links(text):
            self.setFormat(start, end - start, style)


def qt_length(text: str) -> int:
    return len(text.encode("utf-16-le", "surrogatepass")) // 2


def _next_in_turn(number: re.Match[str]) -> str:
    return str(int(number[0]) + 1) if number[0].isdigit() else chr(ord(number[0]) + 1)
