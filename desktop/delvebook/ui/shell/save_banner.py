"""Stays above the editor for as long as changes cannot be written to the file."""

from collections.abc import Callable

from PySide6.QtWidgets import QFrame

from delvebook.ui.kit.theme import GAP
from delvebook.ui.kit.widgets import button, column, label, row
from delvebook.ui.workspace import Workspace


class SaveBanner(QFrame):
    def __init__(self, workspace: Workspace, save_copy: Callable[[], object]) -> None:
        super().__init__()
        self._workspace = workspace
        self.cause = label(wrap=True)
        self.setProperty("role", "alarm")
        words = column(
            label("Your changes are on screen, but not saved", "strong", wrap=True), self.cause, gap=2
        )
        buttons = button("Try again", self._retry), button("Save a copy…", save_copy, primary=True)
        self.setLayout(row((words, 1), *buttons, margin=GAP))
        workspace.changed.connect(self.refresh)
        self.hide()

    def _retry(self) -> None:
        self._workspace.campaign.save_pending()
        self.refresh()

    def refresh(self) -> None:
        failure = self._workspace.campaign.save_failure
        self.cause.setText(str(failure or ""))
        self.setVisible(failure is not None)
