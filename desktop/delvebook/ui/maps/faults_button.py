"""The button that counts what is amiss on a map, and lists it."""

from functools import partial

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QMenu, QToolButton

from delvebook.dungeon.level import Level
from delvebook.ui.kit.icons import icon
from delvebook.ui.kit.jobs import Job
from delvebook.ui.kit.menus import drop_down
from delvebook.ui.kit.timers import one_shot_timer
from delvebook.ui.kit.widgets import (
    caption,
)
from delvebook.ui.maps.drawing_view import DrawingView
from delvebook.ui.maps.select_tools import picked
from delvebook.ui.workspace import Workspace
from delvebook.views.map import (
    MapFault,
    map_faults,
)

_FAULTS_LISTED = 25
_CHECK_PAUSE_MS = 400


class FaultsButton(QToolButton):
    def __init__(self, workspace: Workspace, view: DrawingView) -> None:
        super().__init__()
        self._workspace, self._view, self._level_id = workspace, view, ""
        self.found: list[MapFault] = []
        self._check: Job[list[MapFault]] | None = None
        self._soon = one_shot_timer(self, self._look, _CHECK_PAUSE_MS)
        self.setAutoRaise(True)
        self.setIcon(icon("alert-triangle", "warning"))
        self.setToolButtonStyle(Qt.ToolButtonStyle.ToolButtonTextBesideIcon)
        self._menu = QMenu(self)
        drop_down(self, self._menu)
        self.hide()

    def check_soon(self, level_id: str) -> None:
        self._level_id = level_id
        self._soon.start()

    def clear(self) -> None:
        self._soon.stop()
        self._show([])

    def _look(self) -> None:
        if self._check:
            self._check.drop()
        records = self._workspace.records
        if self._view.isVisible() and (level := records.find(Level, self._level_id)):
            self._check = Job(partial(map_faults, level, records.copy()), self, self._show)

    def _show(self, faults: list[MapFault]) -> None:
        if self._check:
            self._check.drop()
        if faults == self.found:
            return
        self.found = faults
        self._view.flag([fault.at for fault in faults])
        self.setText(f"{len(faults):,} to check")
        self.setVisible(bool(faults))
        self._menu.clear()
        for fault in faults[:_FAULTS_LISTED]:
            self._menu.addAction(caption(fault.text), partial(self._turn_to, fault))

    def _turn_to(self, fault: MapFault) -> None:
        if fault.room_id:
            self._workspace.focus(fault.room_id)
        elif self._view.board:
            self._view.select(picked(self._view.board, fault.at))
        self._view.turn_to(fault.at)
