"""The characters whose numbers a change of house rules has moved."""

from PySide6.QtWidgets import QWidget

from delvebook.core.wording import counted
from delvebook.ui.kit.jobs import Job
from delvebook.ui.kit.row_list import Line, RowList
from delvebook.ui.kit.timers import one_shot_timer
from delvebook.ui.kit.widgets import column, label
from delvebook.ui.workspace import Workspace
from delvebook.views.character import changed_numbers

_PAUSE_MS = 120
_MOST_IN_VIEW = 4
_NO_ROLLS = "Nothing is rolled again, and gear that is already owned stays as it is."


class Effects(QWidget):
    def __init__(self, workspace: Workspace) -> None:
        super().__init__()
        self._workspace, self._at_first = workspace, workspace.book
        self._job: Job[list[Line[str]]] | None = None
        self.summary = label(wrap=True)
        self.changed = RowList[str]("Characters whose numbers change", ("Character", "What changes"))
        self._pause = one_shot_timer(self, self._compare)
        self.setLayout(column(self.summary, self.changed, gap=4))
        self.refresh()

    @property
    def busy(self) -> bool:
        return self._pause.isActive() or self._job is not None

    def refresh(self) -> None:
        if self._job:
            self._job.drop()
        if self._workspace.book.house_rules == self._at_first.house_rules:
            self._pause.stop()
            self._show([], "If a change here alters any character’s numbers, they are listed here.")
        else:
            self.summary.setText("Looking at every character’s sheet…")
            self._pause.start(_PAUSE_MS)

    def _compare(self) -> None:
        found = changed_numbers(self._workspace.records.copy(), self._at_first, self._workspace.book)

        def lines() -> list[Line[str]]:
            return [Line(who.id, (who.name, "; ".join(changes))) for who, changes in found if changes]

        self._job = Job(lines, self, self._show)

    def _show(self, lines: list[Line[str]], summary: str = "") -> None:
        self._job = None
        who = counted(len(lines), "character") if lines else "no character"
        summary = summary or f"The changes since this window opened alter the numbers of {who}."
        self.summary.setText(f"{summary} {_NO_ROLLS}")
        self.changed.show_lines(lines)
        self.changed.setFixedHeight((min(len(lines), _MOST_IN_VIEW) + 2) * (self.fontMetrics().height() + 4))
        self.changed.setVisible(bool(lines))
