"""The dice box, over the log of all that has been rolled."""

from html import escape

from PySide6.QtCore import QEvent
from PySide6.QtGui import QTextCursor
from PySide6.QtWidgets import QTextBrowser, QWidget

from delvebook.operations import play
from delvebook.play.log import KEPT, LogEntry, RollLog
from delvebook.ui.kit.fields import text_field
from delvebook.ui.kit.theme import colours
from delvebook.ui.kit.widgets import action, button, column, row, tool_button
from delvebook.ui.play.runner import PlayRunner

_MOST_ADDED_SINGLY = 10


class LogPanel(QWidget):
    def __init__(self, runner: PlayRunner) -> None:
        super().__init__()
        self._runner = runner
        self._newest: LogEntry | None = None
        self.expression = text_field("Dice", "d20, 2d6+1…")
        self.expression.returnPressed.connect(self._roll)
        self.view = QTextBrowser()
        self.view.setAccessibleName("Roll log")
        self.view.setUndoRedoEnabled(False)
        self.view.setMinimumHeight(60)
        self.view.setPlaceholderText(
            "Every roll is listed here with its working. Type any dice above, "
            "or click an attack, save or task on a sheet."
        )
        clear = tool_button(
            action(self, "Clear the log", lambda: runner.act(play.clear_log), icon_name="trash")
        )
        box = row((self.expression, 1), button("Roll", self._roll), clear, gap=6)
        self.setLayout(column(box, (self.view, 1), gap=6))

    def refresh(self) -> None:
        """Only what is new is laid out, unless much is, or the log was cleared or has grown long."""
        entries, document = RollLog.of(self._runner.workspace.records).entries, self.view.document()
        seen = next((place + 1 for place, each in enumerate(entries) if each is self._newest), 0)
        if not seen or len(entries) - seen > _MOST_ADDED_SINGLY or document.blockCount() > 2 * KEPT:
            document.setDefaultStyleSheet(
                f"p {{ margin: 0 0 6px 0; }} .muted {{ color: {colours().muted}; font-size: small; }}"
            )
            self.view.setHtml("".join(f"<p>{_html(entry)}</p>" for entry in reversed(entries)))
        elif seen < len(entries):
            for entry in entries[seen:]:
                QTextCursor(document).insertBlock()
                top = QTextCursor(document)
                top.insertHtml(_html(entry))
                top.setBlockFormat(top.block().next().blockFormat())
            self.view.verticalScrollBar().setValue(0)
        self._newest = entries[-1] if entries else None

    def changeEvent(self, event: QEvent) -> None:
        super().changeEvent(event)
        if event.type() == QEvent.Type.PaletteChange and self._newest:
            self._newest = None
            self.refresh()

    def _roll(self) -> None:
        self._runner.act(play.roll_dice, self.expression.text())
        self.expression.selectAll()


def _html(entry: LogEntry) -> str:
    heading = f"{escape(entry.heading)} – " if entry.heading else ""
    working = f"<br><span class=muted>{escape(entry.working)}</span>" if entry.working else ""
    return f"<span>{heading}</span><b>{escape(entry.verdict)}</b>{working}"
