"""Backs the campaign up as it was before the first edit, every few minutes of editing, and on closing."""

from PySide6.QtCore import QObject

from delvebook.core.errors import Refusal
from delvebook.core.records import Row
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

    def _edited(self) -> None:
        if self._as_opened:
            self._take(self._as_opened)
            self._as_opened = []
        if not self._due.isActive():
            self._due.start(INTERVAL_MS)

    def _take_now(self) -> None:
        self._due.stop()
        self._take(self._workspace.records.rows())

    def _take(self, rows: list[Row]) -> None:
        earlier = self._last

        def write() -> None:
            if earlier:
                earlier.wait()
            try:
                self._backups.take(rows)
            except Refusal as refusal:
                self._workspace.announced.emit(f"No backup was made. {refusal}")

        self._last = Job(write)
