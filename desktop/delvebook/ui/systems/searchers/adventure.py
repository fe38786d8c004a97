"""The after-adventure screen for Searchers."""

from PySide6.QtWidgets import QWidget

from delvebook.systems.character import Character
from delvebook.systems.common.settlement import Settlement
from delvebook.systems.searchers.adventure import settle
from delvebook.systems.searchers.plugin import RULES
from delvebook.ui.systems.common.adventure import AdventureDialog
from delvebook.ui.systems.common.party import DIED
from delvebook.ui.workspace import Workspace


class SearchersAdventure(AdventureDialog):
    def __init__(self, workspace: Workspace, parent: QWidget) -> None:
        super().__init__(workspace, parent, RULES, {DIED: lambda _: True})

    def survivors(self) -> list[Character]:
        return [character for character, marks in self.party.went if DIED not in marks]

    def settle(self) -> Settlement:
        party = self.party.went
        died = {character.id for character, marks in party if DIED in marks}
        return settle(self.name.text().strip(), [character for character, _ in party], died, self.haul)
