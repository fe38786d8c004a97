"""The play aids, docked beside the editor so that the key or a sheet stays in view."""

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QDockWidget, QMainWindow, QSplitter, QTabWidget, QWidget

from delvebook.core.records import Step
from delvebook.dungeon.dungeon import level_label
from delvebook.dungeon.level import Level
from delvebook.operations import play
from delvebook.play.delve import Delve
from delvebook.ui.kit.fields import RecordChoice
from delvebook.ui.kit.theme import GAP
from delvebook.ui.kit.widgets import button, column, panel, row, scrolling
from delvebook.ui.play.dialogs import choose_party
from delvebook.ui.play.encounter_tab import EncounterTab
from delvebook.ui.play.log_view import LogPanel
from delvebook.ui.play.runner import PlayRunner
from delvebook.ui.play.time_tab import TimeTab
from delvebook.ui.workspace import Workspace

_WIDTH = 350


class PlayDock(QDockWidget):
    def __init__(self, workspace: Workspace, window: QMainWindow) -> None:
        super().__init__("Play", window)
        self.setObjectName("play")
        self.setTitleBarWidget(QWidget())
        self.workspace, self.runner = workspace, PlayRunner(workspace)
        self._in_view = True
        self._fighting = Delve.of(workspace.records).fight is not None
        self.level = RecordChoice("The level that the party is on")
        self.level.setPlaceholderText("No level yet")
        self.level.activated.connect(self._go_to_level)
        self._party = button("Party…", lambda: choose_party(self.runner, self), "users")
        self.encounter, self.time, self.log = (
            EncounterTab(self.runner),
            TimeTab(self.runner),
            LogPanel(self.runner),
        )
        self.tabs = QTabWidget()
        for page, title in ((self.encounter, "Encounter"), (self.time, "Time")):
            if layout := page.layout():
                layout.setContentsMargins(0, GAP, 0, 0)
            self.tabs.addTab(scrolling(page), title)
        self.tabs.currentChanged.connect(self.refresh)
        split = QSplitter(Qt.Orientation.Vertical)
        split.setChildrenCollapsible(False)
        split.setHandleWidth(GAP)
        split.addWidget(self.tabs)
        split.addWidget(panel(column(self.runner.message_label, (self.log, 1), gap=4)))
        split.setSizes([700, 280])
        self.setWidget(panel(column(row((self.level, 1), self._party), (split, 1), margin=GAP, gap=2)))
        self.setMinimumWidth(_WIDTH - 20)
        self.hide()
        self.visibilityChanged.connect(self._came_into_view)
        workspace.changed.connect(self._changed)
        workspace.destroyed.connect(self.deleteLater)

    @classmethod
    def built_for(cls, workspace: Workspace, window: QMainWindow) -> "PlayDock":
        """The window's own, which may not have a place in it yet."""
        made: list[PlayDock] = list(window.findChildren(cls))
        return next((dock for dock in made if dock.workspace is workspace), None) or cls(workspace, window)

    @classmethod
    def of(cls, workspace: Workspace, parent: QWidget) -> "PlayDock":
        """It shares the preview's place, from when it is first wanted."""
        window: QWidget | None = parent
        while not isinstance(window, QMainWindow):
            assert window, "the play aids belong to the main window"
            window = window.parentWidget()
        dock = cls.built_for(workspace, window)
        if window.dockWidgetArea(dock) != Qt.DockWidgetArea.NoDockWidgetArea:
            return dock
        docks: list[QDockWidget] = list(window.findChildren(QDockWidget))
        width = max([_WIDTH, *(other.width() for other in docks if other.isVisible())])
        window.addDockWidget(Qt.DockWidgetArea.RightDockWidgetArea, dock)
        for other in docks:
            if (
                not isinstance(other, cls)
                and window.dockWidgetArea(other) != Qt.DockWidgetArea.NoDockWidgetArea
            ):
                window.tabifyDockWidget(other, dock)
        dock.show()
        window.resizeDocks([dock], [width], Qt.Orientation.Horizontal)
        dock.hide()
        return dock

    @property
    def in_view(self) -> bool:
        return self._in_view and not self.isHidden()

    def bring_up(self) -> None:
        self.show()
        self.raise_()
        self._came_into_view(True)

    def refresh(self) -> None:
        session = self.runner.session()
        levels = [(each.id, level_label(each, session.records)) for each in session.records.all(Level)]
        self.level.show_choices(levels, session.level.id if session.level else "")
        self._party.setText(f"Party of {size}…" if (size := len(session.members)) else "Party…")
        (self.encounter, self.time)[self.tabs.currentIndex()].refresh(session)
        self.log.refresh()

    def _changed(self, step: Step) -> None:
        was_fighting, self._fighting = self._fighting, Delve.of(self.workspace.records).fight is not None
        if self._fighting and not was_fighting:
            self.tabs.setCurrentIndex(0)
        if self.in_view:
            self.refresh()

    def _came_into_view(self, in_view: bool) -> None:
        self._in_view = in_view
        if in_view:
            self.refresh()

    def _go_to_level(self, place: int) -> None:
        self.runner.act(play.go_to_level, self.level.itemData(place))
