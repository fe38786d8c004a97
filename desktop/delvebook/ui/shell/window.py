"""The main window. This module stays light, since it is all that loads before the first paint."""

from pathlib import Path
from typing import TYPE_CHECKING

from PySide6.QtCore import Qt, QTimer, Signal
from PySide6.QtGui import QCloseEvent, QDragEnterEvent, QDropEvent, QIcon, QPaintEvent
from PySide6.QtWidgets import QApplication, QLabel, QMainWindow

from delvebook.ui.kit.dialogs import fit_to_screen, remembered, settings
from delvebook.ui.kit.focus import LaidOutFirst, NoInheritedFocus, SharedUndoKeys, WholeDoubleClicks
from delvebook.ui.kit.theme import style_window
from delvebook.ui.shell.unexpected import report_unexpected_errors
from delvebook_resources import ICONS

if TYPE_CHECKING:
    from delvebook.campaign.campaign import Campaign
    from delvebook.ui.editor import Editor
    from delvebook.ui.shell.session import Session
    from delvebook.ui.workspace import Workspace

_USUAL_WIDTH, _USUAL_HEIGHT = 1440, 880


class MainWindow(LaidOutFirst, QMainWindow):
    first_painted = Signal()

    def __init__(self) -> None:
        super().__init__()
        self.session: Session | None = None
        self._painted = False
        self._files_to_open: list[Path] = []
        style_window(self)
        SharedUndoKeys(self)
        WholeDoubleClicks(self)
        NoInheritedFocus(self)
        self.setWindowTitle("Delvebook")
        self.setWindowIcon(QIcon(str(ICONS / "delvebook.png")))
        self.setAcceptDrops(True)
        # Less than its contents would ask for, since the side panels fold away as it shrinks.
        self.setMinimumSize(640, 400)
        opening = QLabel("Opening the campaign…")
        opening.setAlignment(Qt.AlignmentFlag.AlignCenter)
        self.setCentralWidget(opening)
        if not self.restoreGeometry(remembered("geometry")):
            fit_to_screen(self, _USUAL_WIDTH, _USUAL_HEIGHT)
            if self.screen().availableSize().width() < _USUAL_WIDTH:
                self.setWindowState(Qt.WindowState.WindowMaximized)

    @property
    def workspace(self) -> "Workspace":
        assert self.session
        return self.session.workspace

    @property
    def editor(self) -> "Editor":
        assert self.session
        return self.session.editors.current

    def start(self, path: Path | None) -> None:
        """Opens that campaign, or the usual one and then imports that file into it."""
        from delvebook.ui.shell.campaign_files import CampaignFiles
        from delvebook.ui.shell.session import Session

        def show(campaign: "Campaign") -> "Workspace":
            # A dialog that has only just closed is still noted, and would be offered as unfinished.
            self.save_typing()
            self.end_session(keeping=campaign)
            self.session = Session(self, campaign, self.files)
            return self.session.workspace

        report_unexpected_errors(self, self._redraw)
        self.files: CampaignFiles = CampaignFiles(self, show)
        waiting = [*filter(None, [path]), *self._files_to_open]
        first = next(filter(self.files.is_campaign, waiting), None)
        self._files_to_open = []
        self.files.open_at_start(first)
        self.open_files([each for each in waiting if each != first])

    def open_files(self, paths: list[Path]) -> None:
        """Files that were dropped, double-clicked or named. They wait for the start, and for any dialog."""
        self._files_to_open += paths
        QTimer.singleShot(0, self, self._open_next)

    def _open_next(self) -> None:
        if self.session and self._files_to_open:
            if not QApplication.activeModalWidget():
                self.session.open_file(self._files_to_open.pop(0))
            QTimer.singleShot(100, self, self._open_next)

    def save_typing(self) -> None:
        if self.session:
            self.session.save_typing()

    def paintEvent(self, event: QPaintEvent) -> None:
        super().paintEvent(event)
        if not self._painted:
            self._painted = True
            QTimer.singleShot(0, self.first_painted.emit)

    def closeEvent(self, event: QCloseEvent) -> None:
        self.save_typing()
        if self.session and not self.files.may_leave():
            event.ignore()
            return
        settings().setValue("window/geometry", self.saveGeometry())
        self.end_session()

    def dragEnterEvent(self, event: QDragEnterEvent) -> None:
        if self.session and any(url.isLocalFile() for url in event.mimeData().urls()):
            event.acceptProposedAction()

    def dropEvent(self, event: QDropEvent) -> None:
        self.open_files([Path(url.toLocalFile()) for url in event.mimeData().urls() if url.isLocalFile()])
        event.acceptProposedAction()

    def end_session(self, keeping: "Campaign | None" = None) -> None:
        if self.session:
            self.session.end()
            if self.workspace.campaign is not keeping:
                self.workspace.campaign.close()
            self.session = None

    def _redraw(self) -> None:
        if self.session:
            self.session.campaign_list.refresh()
            self.session.editors.show_selected()
