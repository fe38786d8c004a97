"""All that the window shows of one campaign, from its opening to its closing."""

from pathlib import Path

from PySide6.QtCore import QObject, Qt
from PySide6.QtWidgets import QDockWidget, QMainWindow, QSplitter, QWidget

from delvebook.campaign.campaign import Campaign
from delvebook.campaign.lock import path_key
from delvebook.ui.exporting import OpenExported
from delvebook.ui.kit.dialogs import remembered, settings
from delvebook.ui.kit.typing import flush_edits
from delvebook.ui.kit.widgets import column, panel
from delvebook.ui.printing.preview import PreviewPanel
from delvebook.ui.shell.auto_backup import AutoBackup
from delvebook.ui.shell.campaign_files import CampaignFiles, SaveBanner
from delvebook.ui.shell.campaign_list import CampaignList
from delvebook.ui.shell.dialog_notes import DialogNotes
from delvebook.ui.shell.editors import EditorPane, Editors
from delvebook.ui.shell.menus import Menus
from delvebook.ui.shell.side_panels import SidePanels
from delvebook.ui.shell.welcome import Welcome
from delvebook.ui.workspace import Workspace


class Session(QObject):
    def __init__(self, window: QMainWindow, campaign: Campaign, files: CampaignFiles) -> None:
        super().__init__(window)
        self.window, self._files = window, files
        self.workspace = Workspace(campaign, self)
        self.campaign_list = CampaignList(self.workspace)
        self.editors = Editors(self.workspace, Welcome(self.workspace, files, window))
        self.banner = SaveBanner(self.workspace, files.save_copy)
        self.preview = PreviewPanel(self.workspace)
        self.dock = QDockWidget("Preview", window)
        self._splitter = QSplitter()
        self._cover: QWidget | None = None
        self._pane = EditorPane(self.editors)
        # Until the window's parts have their sizes, so that the editor is laid out only once.
        self._pane.hide()
        self._middle = column(self.banner, (self._pane, 1), gap=0)
        self._lay_out()
        self.panels = SidePanels(window, self.campaign_list, self.dock)
        self.menus = Menus(window, self.workspace, files, self.campaign_list, self.editors, self.panels)
        self._dialog_notes = DialogNotes(self.workspace, window)
        self.backup = AutoBackup(self.workspace)
        self._exported = OpenExported(self.workspace)
        window.statusBar().addPermanentWidget(self._exported)
        self.workspace.announced.connect(self.panels.announce)
        self.workspace.cover_changed.connect(self._show_cover)
        self.workspace.room_wanted.connect(self.panels.give_way)
        window.setWindowTitle(f"{campaign.path.stem} – Delvebook")
        if not window.restoreState(remembered("state")):
            window.resizeDocks([self.dock], [window.width() * 27 // 100], Qt.Orientation.Horizontal)
        self.panels.fit()
        self._left_at = f"left_at/{path_key(campaign.path)}"
        """Where the settings keep what was open in this campaign."""
        if campaign.records.row(last_selected := str(settings().value(f"{self._left_at}/id", ""))):
            self.workspace.select(last_selected)
        self._pane.show()
        if settings().value(f"{self._left_at}/running", False, bool):
            self.workspace.opener("play.commands:toggle_run", window)()

    def save_typing(self) -> None:
        flush_edits()
        self._dialog_notes.take()

    def open_file(self, path: Path) -> None:
        """A file that was dropped on the window, or named on the command line."""
        if self._files.is_campaign(path):
            self._files.open_campaign(path)
        else:
            self.workspace.opener("shell.commands:import_file", self.window, path)()

    def end(self) -> None:
        settings().setValue(f"{self._left_at}/running", self.workspace.covering is not None)
        self.workspace.cover(None)
        self.panels.put_away()
        stored = settings()
        stored.setValue("window/state", self.window.saveState())
        stored.setValue("window/splitter", self._splitter.saveState())
        stored.setValue(f"{self._left_at}/id", self.workspace.selected_id)
        self.preview.close_down()
        self.backup.finish()
        self.menus.remove()
        self.window.removeDockWidget(self.dock)
        self.window.takeCentralWidget()
        for part in (self.dock, self._splitter, self._exported, self):
            part.deleteLater()

    def hold(self, cover: QWidget) -> None:
        """Gives its place to a screen that will cover the editor."""
        if self._middle.indexOf(cover) < 0:
            self._middle.addWidget(cover, 1)
            cover.ensurePolished()

    def _show_cover(self) -> None:
        if self._cover:
            self._cover.hide()
        self._cover = cover = self.workspace.covering
        self._pane.setVisible(cover is None)
        self.panels.give_way(cover is not None, cover is not None)
        if cover:
            self.hold(cover)
            cover.show()

    def _lay_out(self) -> None:
        self._splitter.setProperty("role", "panes")
        self._splitter.setHandleWidth(1)
        self._splitter.addWidget(self.campaign_list)
        self._splitter.addWidget(panel(self._middle))
        self._splitter.setStretchFactor(1, 1)
        self._splitter.setCollapsible(1, False)
        if not self._splitter.restoreState(remembered("splitter")):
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
