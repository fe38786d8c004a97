"""The main window. This module stays light, since it is all that loads before the first paint."""

from pathlib import Path
from typing import TYPE_CHECKING

from PySide6.QtCore import QByteArray, Qt, QTimer, Signal
from PySide6.QtGui import QCloseEvent, QDragEnterEvent, QDropEvent, QIcon, QPaintEvent
from PySide6.QtWidgets import QLabel, QMainWindow

from delvebook.ui.kit.dialogs import fit_to_screen, settings
from delvebook_resources import ICONS

if TYPE_CHECKING:
    from delvebook.campaign.campaign import Campaign
    from delvebook.ui.editor import Editor
    from delvebook.ui.shell.session import Session
    from delvebook.ui.workspace import Workspace

_USUAL_WIDTH, _USUAL_HEIGHT = 1440, 880


class MainWindow(QMainWindow):
    first_painted = Signal()

    def __init__(self) -> None:
        super().__init__()
        self.session: Session | None = None
        self._painted = False
        self.setWindowTitle("Delvebook")
        self.setWindowIcon(QIcon(str(ICONS / "delvebook.png")))
        self.setAcceptDrops(True)
        opening = QLabel("Opening the campaign…")
        opening.setAlignment(Qt.AlignmentFlag.AlignCenter)
        self.setCentralWidget(opening)
        if not self.restoreGeometry(self.remembered("geometry")):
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
        from delvebook.ui.shell.campaign_files import open_at_start
        from delvebook.ui.shell.unexpected import report_unexpected_errors

        report_unexpected_errors(self)
        open_at_start(self, path)

    def show_campaign(self, campaign: "Campaign") -> None:
        from delvebook.ui.shell.session import Session

        self.end_session()
        self.session = Session(self, campaign)

    def may_leave(self) -> bool:
        return self.session is None or self.session.may_leave()

    def save_typing(self) -> None:
        if self.session:
            self.session.save_typing()

    @staticmethod
    def remembered(name: str) -> QByteArray:
        value = settings().value(f"window/{name}")
        return value if isinstance(value, QByteArray) else QByteArray()

    def paintEvent(self, event: QPaintEvent) -> None:
        super().paintEvent(event)
        if not self._painted:
            self._painted = True
            QTimer.singleShot(0, self.first_painted.emit)

    def closeEvent(self, event: QCloseEvent) -> None:
        if not self.may_leave():
            event.ignore()
            return
        settings().setValue("window/geometry", self.saveGeometry())
        self.end_session()

    def dragEnterEvent(self, event: QDragEnterEvent) -> None:
        if self.session and any(url.isLocalFile() for url in event.mimeData().urls()):
            event.acceptProposedAction()

    def dropEvent(self, event: QDropEvent) -> None:
        from delvebook.ui.shell.campaign_files import open_any_file

        paths = [Path(url.toLocalFile()) for url in event.mimeData().urls() if url.isLocalFile()]

        def open_each() -> None:
            for path in paths:
                open_any_file(self, path)

        # Later, so that the file manager is not kept waiting on our dialogs.
        QTimer.singleShot(0, open_each)
        event.acceptProposedAction()

    def end_session(self) -> None:
        if self.session:
            self.session.end()
            self.session = None
