"""Backs the campaign up as it was before the first edit, every few minutes of editing, and on closing."""

from concurrent.futures import ThreadPoolExecutor

from PySide6.QtCore import QObject, QTimer

from delvebook.core.errors import Refusal
from delvebook.core.records import Row
from delvebook.ui.workspace import Workspace

INTERVAL_MS = 10 * 60 * 1000


class AutoBackup(QObject):
    def __init__(self, workspace: Workspace) -> None:
        super().__init__(workspace)
        self._workspace = workspace
        self._backups = workspace.campaign.backups
        self._as_opened = [] if self._backups.are_current() else workspace.records.rows()
        self._writer = ThreadPoolExecutor(1)
        self._due = QTimer(self)
        self._due.setSingleShot(True)
        self._due.timeout.connect(self._take_now)
        workspace.changed.connect(self._edited)

    def finish(self) -> None:
        if self._due.isActive():
            self._take_now()
        self._writer.shutdown()

    def _edited(self) -> None:
        if self._as_opened:
            self._writer.submit(self._write, self._as_opened)
            self._as_opened = []
        if not self._due.isActive():
            self._due.start(INTERVAL_MS)

    def _take_now(self) -> None:
        self._due.stop()
        self._writer.submit(self._write, self._workspace.records.rows())

    def _write(self, rows: list[Row]) -> None:
        try:
            self._backups.take(rows)
        except Refusal as refusal:
            self._workspace.announced.emit(f"No backup was made. {refusal}")
