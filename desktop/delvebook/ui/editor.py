"""What the middle of the window shows for the selected record."""

from PySide6.QtWidgets import QMenu, QWidget

from delvebook.core.records import Step
from delvebook.ui.workspace import Workspace

PAUSE_MS = 300


class Editor(QWidget):
    """Built once and reused for every record of its kind, so that switching is quick."""

    def __init__(self, workspace: Workspace) -> None:
        super().__init__()
        self.workspace = workspace
        self.record_id = ""

    def refresh(self, step: Step | None) -> None:
        """Show `record_id` as it now is. `step` is what changed, or None if the record was just selected."""
        raise NotImplementedError

    def prepare(self) -> None:
        """Do ahead whatever its first showing would wait for."""
        self.ensurePolished()

    def rehearse(self) -> None:
        """Fill it out of sight, while it has no record, so that it makes the widgets that it will reuse."""

    def reveal(self, part: str) -> None:
        """Turn to a part of the record: a room by its id, or else the field of that name."""

    def menus(self) -> list[QMenu]:
        """For the menu bar, while this editor is showing."""
        return []
