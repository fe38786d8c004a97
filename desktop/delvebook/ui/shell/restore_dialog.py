"""Go back to one of the automatic backups."""

from PySide6.QtWidgets import QDialog, QListWidget, QWidget

from delvebook.characters.character import Character
from delvebook.core.errors import Refusal
from delvebook.core.records import Records
from delvebook.core.wording import counted
from delvebook.dungeon.level import Level
from delvebook.ui.kit.dialogs import run_dialog
from delvebook.ui.kit.theme import MARGIN
from delvebook.ui.kit.widgets import STRETCH, button, column, label, row
from delvebook.ui.workspace import Workspace


class RestoreDialog(QDialog):
    def __init__(self, workspace: Workspace, parent: QWidget) -> None:
        super().__init__(parent)
        self._workspace = workspace
        self._backups = workspace.campaign.backups.of_both_series()
        self.setWindowTitle("Restore a backup")
        self.setMinimumWidth(440)
        self.list = QListWidget()
        self.list.setAccessibleName("Backups")
        self.list.addItems([backup.when for backup in self._backups])
        self.list.currentRowChanged.connect(self._describe)
        self._holds = label(
            "There are none yet. The first is made once you have edited this campaign.", wrap=True
        )
        self._restore = button("Restore", self._restore_chosen, primary=True)
        self._restore.setEnabled(False)
        self.setLayout(
            column(
                label(
                    "The campaign becomes as it was then. Undo brings back what you have now.",
                    "muted",
                    wrap=True,
                ),
                self.list,
                self._holds,
                row(STRETCH, button("Cancel", self.reject), self._restore),
                margin=MARGIN,
            )
        )
        self.list.setCurrentRow(0)

    def _describe(self, place: int) -> None:
        try:
            records = Records(self._backups[place].rows())
        except Refusal:
            self._holds.setText("This backup is damaged. Choose another.")
            self._restore.setEnabled(False)
            return
        characters, levels = (
            counted(records.count(Character), "character"),
            counted(records.count(Level), "level"),
        )
        self._holds.setText(f"It holds {characters} and {levels}.")
        self._restore.setEnabled(True)

    def _restore_chosen(self) -> None:
        backup = self._backups[self.list.currentRow()]
        self._workspace.publish(
            self._workspace.campaign.restore(f"Restore the backup of {backup.when}", backup.rows())
        )
        self.accept()


def open_restore(workspace: Workspace, parent: QWidget) -> None:
    run_dialog(RestoreDialog(workspace, parent))
