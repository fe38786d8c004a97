"""Backs the campaign up as it was opened, every few minutes, on closing, and when Redo is lost."""

from collections.abc import Sequence

from PySide6.QtCore import QObject

from delvebook.campaign.history import PackedStep
from delvebook.core.errors import Refusal
from delvebook.core.records import Records, Row, Step
from delvebook.ui.kit.jobs import Job
from delvebook.ui.kit.timers import one_shot_timer
from delvebook.ui.workspace import Workspace

INTERVAL_MS = 10 * 60 * 1000


class AutoBackup(QObject):
    def __init__(self, workspace: Workspace) -> None:
        super().__init__(workspace)
        self._workspace = workspace
        self._backups = workspace.campaign.backups
        self._as_opened = [] if self._backups.are_current() else workspace.records.rows()
        self._last: Job[None] | None = None
        self._due = one_shot_timer(self, self._take_now)
        workspace.changed.connect(self._edited)

    def finish(self) -> None:
        if self._due.isActive():
            self._take_now()
        if self._last:
            self._last.wait()

    @property
    def is_busy(self) -> bool:
        return self._last is not None and not self._last.wait(0)

    def take_as_opened(self) -> None:
        """Unless there is one. Left until the first edit, it slows the window just as work begins."""
        if self._as_opened:
            self._take(self._as_opened)
            self._as_opened = []

    def _edited(self, step: Step) -> None:
        self.take_as_opened()
        if _are_worth_keeping(cut_off := self._workspace.campaign.history.take_cut_off()):
            self._workspace.announced.emit("What you had undone is kept under File ▸ Restore a backup.")
            self._take(self._workspace.records.rows(), [step.reversed(), *cut_off])
        if not self._due.isActive():
            self._due.start(INTERVAL_MS)

    def _take_now(self) -> None:
        self._due.stop()
        self._take(self._workspace.records.rows())

    def _take(self, rows: list[Row], way_back: Sequence[Step | PackedStep] = ()) -> None:
        """`way_back` leads from these rows to the campaign as it was before Undo."""
        earlier = self._last

        def write() -> None:
            if earlier:
                earlier.wait()
            try:
                self._backups.take(_after(rows, way_back) if way_back else rows, bool(way_back))
            except Refusal as refusal:
                self._workspace.announced.emit(f"No backup was made. {refusal}")

        self._last = Job(write)


def _are_worth_keeping(cut_off: Sequence[PackedStep]) -> bool:
    """One Undo is the everyday way to change one's mind, so it counts only if it took a whole thing away."""
    if len(cut_off) != 1:
        return bool(cut_off)
    try:
        return any(not (edit.before or edit.row.owner_id) for edit in cut_off[0].unpack().edits)
    except Refusal:
        return False


def _after(rows: list[Row], steps: Sequence[Step | PackedStep]) -> list[Row]:
    records = Records(rows)
    for step in steps:
        records.play(step.unpack() if isinstance(step, PackedStep) else step)
    return records.rows()
