"""Whose numbers a change of rules has moved. Sheets are compared a few at a time, between clicks."""

from collections.abc import Iterator
from time import perf_counter

from PySide6.QtCore import QTimer
from PySide6.QtWidgets import QWidget

from delvebook.characters.character import Character
from delvebook.core.wording import counted
from delvebook.exports.changed_numbers import changed_numbers
from delvebook.ui.kit.row_list import Line, RowList
from delvebook.ui.kit.widgets import column, label
from delvebook.ui.workspace import Workspace

_SECONDS_AT_A_TIME = 0.012
_FIRST_PAUSE_MS, _PAUSE_MS = 120, 5
_MOST_IN_VIEW = 4
_NO_ROLLS = "Nothing is rolled again, and gear that is already owned stays as it is."


class Effects(QWidget):
    def __init__(self, workspace: Workspace) -> None:
        super().__init__()
        self._workspace, self._at_first = workspace, workspace.book
        self._waiting: Iterator[tuple[Character, list[str]]] = iter(())
        self._lines: list[Line[str]] = []
        self.summary = label(wrap=True)
        self.changed = RowList[str]("Characters whose numbers change", ("Character", "What changes"))
        self._timer = QTimer(self)
        self._timer.timeout.connect(self._compare_some)
        self.setLayout(column(self.summary, self.changed, gap=4))
        self.refresh()

    @property
    def busy(self) -> bool:
        return self._timer.isActive()

    def refresh(self) -> None:
        book, self._lines = self._workspace.book, []
        if book.house_rules == self._at_first.house_rules:
            self._finish("If a change here alters any character’s numbers, they are listed here.")
        else:
            self._waiting = changed_numbers(self._workspace.records, self._at_first, book)
            self.summary.setText("Looking at every character’s sheet…")
            self._timer.start(_FIRST_PAUSE_MS)

    def _compare_some(self) -> None:
        self._timer.setInterval(_PAUSE_MS)
        until = perf_counter() + _SECONDS_AT_A_TIME
        for character, changes in self._waiting:
            if changes:
                self._lines.append(Line(character.id, (character.name, "; ".join(changes))))
            if perf_counter() > until:
                return
        who = counted(len(self._lines), "character") if self._lines else "no character"
        self._finish(f"The changes since this window opened alter the numbers of {who}.")

    def _finish(self, summary: str) -> None:
        self._timer.stop()
        self.summary.setText(f"{summary} {_NO_ROLLS}")
        self.changed.show_lines(self._lines)
        self.changed.setFixedHeight(
            (min(len(self._lines), _MOST_IN_VIEW) + 2) * (self.fontMetrics().height() + 4)
        )
        self.changed.setVisible(bool(self._lines))
