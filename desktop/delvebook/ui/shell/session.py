"""All that the window shows of one campaign, from its opening to its closing."""

from typing import TYPE_CHECKING

from PySide6.QtCore import QObject, Qt
from PySide6.QtWidgets import QDockWidget, QSplitter

from delvebook.campaign.campaign import Campaign
from delvebook.ui.kit.dialogs import ask, settings
from delvebook.ui.kit.typing import flush_edits
from delvebook.ui.kit.widgets import column, panel
from delvebook.ui.printing.preview import PreviewPanel
from delvebook.ui.shell.auto_backup import AutoBackup
from delvebook.ui.shell.campaign_files import save_copy
from delvebook.ui.shell.campaign_list import CampaignList
from delvebook.ui.shell.dialog_notes import DialogNotes
from delvebook.ui.shell.editors import Editors
from delvebook.ui.shell.menus import Menus
from delvebook.ui.shell.save_banner import SaveBanner
from delvebook.ui.workspace import Workspace

if TYPE_CHECKING:
    from delvebook.ui.shell.window import MainWindow


class Session(QObject):
    def __init__(self, window: "MainWindow", campaign: Campaign) -> None:
        super().__init__(window)
        self.window = window
        self.workspace = Workspace(campaign, self)
        self.campaign_list = CampaignList(self.workspace)
        self.editors = Editors(self.workspace, window)
        self.banner = SaveBanner(self.workspace, lambda: save_copy(window))
        self.preview = PreviewPanel(self.workspace)
        self.dock = QDockWidget("Preview", window)
        self._splitter = QSplitter()
        self._lay_out()
        self.menus = Menus(self)
        self._dialog_notes = DialogNotes(self.workspace, window)
        self._backup = AutoBackup(self.workspace)
        self.workspace.announced.connect(self._announce)
        window.setWindowTitle(f"{campaign.path.stem} – Delvebook")
        if not window.restoreState(window.remembered("state")):
            window.resizeDocks([self.dock], [window.width() * 27 // 100], Qt.Orientation.Horizontal)
        if settings().value("selected/campaign") == str(campaign.path):
            last_selected = str(settings().value("selected/id"))
            self.workspace.select(last_selected if campaign.records.row(last_selected) else "")

    def save_typing(self) -> None:
        flush_edits()
        self._dialog_notes.take()

    def may_leave(self) -> bool:
        """Saves what is being typed. If the file will not take it, the user decides."""
        self.save_typing()
        campaign = self.workspace.campaign
        saved = campaign.confirm_saved()
        self.banner.refresh()
        if saved:
            return True
        question = f"{campaign.save_failure}\n\nYour latest changes are not in the file."
        choice = ask(self.window, question, "Save a copy…", "Discard them")
        return choice == "Discard them" or (choice is not None and save_copy(self.window, switch=False))

    def end(self) -> None:
        remembered = settings()
        remembered.setValue("window/state", self.window.saveState())
        remembered.setValue("window/splitter", self._splitter.saveState())
        remembered.setValue("selected/campaign", str(self.workspace.campaign.path))
        remembered.setValue("selected/id", self.workspace.selected_id)
        self.preview.close_down()
        self._backup.finish()
        self.menus.remove()
        self.window.removeDockWidget(self.dock)
        self.window.takeCentralWidget()
        self.workspace.campaign.close()
        for part in (self.dock, self._splitter, self):
            part.deleteLater()

    def _lay_out(self) -> None:
        self._splitter.setProperty("role", "panes")
        self._splitter.setHandleWidth(1)
        self._splitter.addWidget(self.campaign_list)
        self._splitter.addWidget(panel(column(self.banner, (self.editors, 1), gap=0)))
        self._splitter.setStretchFactor(1, 1)
        self._splitter.setCollapsible(1, False)
        if not self._splitter.restoreState(self.window.remembered("splitter")):
            self._splitter.setSizes([220, 720])
        self.window.setCentralWidget(self._splitter)
        self.dock.setObjectName("preview")
        self.dock.setTitleBarWidget(panel(column()))
        self.dock.setWidget(self.preview)
        self.window.addDockWidget(Qt.DockWidgetArea.RightDockWidgetArea, self.dock)
        self.window.statusBar().setSizeGripEnabled(False)
        # Saved sizes are restored only to widgets that are showing.
        for part in (self._splitter, self.dock, self.window.statusBar()):
            part.show()

    def _announce(self, message: str) -> None:
        self.window.statusBar().showMessage(message, 6000)
