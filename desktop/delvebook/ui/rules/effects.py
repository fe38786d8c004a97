"""The characters whose numbers a change of house rules has moved."""

from time import perf_counter

from PySide6.QtWidgets import QWidget

from delvebook.core.wording import counted
from delvebook.ui.kit.row_list import Line, RowList
from delvebook.ui.kit.timers import one_shot_timer
from delvebook.ui.kit.widgets import column, label
from delvebook.ui.workspace import Workspace
from delvebook.views.character_changes import changed_numbers

_PAUSE_MS, _SLICE_SECONDS = 120, 0.003
_MOST_IN_VIEW = 4
_NO_ROLLS = "Nothing is rolled again, and gear that is already owned stays as it is."


class Effects(QWidget):
    def __init__(self, workspace: Workspace) -> None:
        super().__init__()
        self._workspace, self._at_first = workspace, workspace.book
        self._lines: list[Line[str]] = []
        self.summary = label(wrap=True)
        self.changed = RowList[str]("Characters whose numbers change", ("Character", "What changes"))
        self._pause = one_shot_timer(self, self._compare)
        self.setLayout(column(self.summary, self.changed, gap=4))
        self.refresh()

    @property
    def busy(self) -> bool:
        return self._pause.isActive()

    def refresh(self) -> None:
        workspace = self._workspace
        self._lines = []
        if workspace.book.house_rules == self._at_first.house_rules:
            self._pause.stop()
            self._show("If a change here alters any character’s numbers, they are listed here.")
        else:
            self._found = changed_numbers(workspace.records, self._at_first, workspace.book)
            self.summary.setText("Looking at every character’s sheet…")
            self._pause.start(_PAUSE_MS)

    def _compare(self) -> None:
        """A few characters at a time. A job would hold up each of a table's calls for its cells."""
        until = perf_counter() + _SLICE_SECONDS
        for who, changes in self._found:
            if changes:
                self._lines.append(Line(who.id, (who.name, "; ".join(changes))))
            if perf_counter() > until:
                self._pause.start(0)
                return
        self._show()

    def _show(self, summary: str = "") -> None:
        lines = self._lines
        who = counted(len(lines), "character") if lines else "no character"
        summary = summary or f"The changes since this window opened alter the numbers of {who}."
        self.summary.setText(f"{summary} {_NO_ROLLS}")
        self.changed.show_lines(lines)
        self.changed.setFixedHeight((min(len(lines), _MOST_IN_VIEW) + 2) * (self.fontMetrics().height() + 4))
        self.changed.setVisible(bool(lines))
