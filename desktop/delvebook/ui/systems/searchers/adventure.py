"""The after-adventure screen for Searchers."""

from PySide6.QtWidgets import QWidget

from delvebook.characters.settlement import Settlement
from delvebook.systems.searchers.adventure import Expedition, settle
from delvebook.systems.searchers.plugin import RULES
from delvebook.ui.systems.common.adventure import AdventureDialog
from delvebook.ui.workspace import Workspace


class SearchersAdventure(AdventureDialog[Expedition]):
    system = RULES.id

    def __init__(self, workspace: Workspace, parent: QWidget) -> None:
        super().__init__(workspace, parent, Expedition())

    def settle(self, adventure: Expedition) -> Settlement:
        return settle(adventure, self.workspace.records)
