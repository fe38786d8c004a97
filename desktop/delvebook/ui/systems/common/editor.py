"""What every rule set's living sheet has: the same tabs in the same order, and a way to die."""

from collections.abc import Callable, Mapping
from functools import partial
from typing import Any

from msgspec.structs import replace
from PySide6.QtGui import QShowEvent

from delvebook.core.records import Change, Step
from delvebook.systems.interface import RuleSet
from delvebook.ui.characters.editor import CharacterEditor, CharacterTab, Hero
from delvebook.ui.kit.dialogs import ask
from delvebook.ui.kit.focus import order_stops
from delvebook.ui.kit.widgets import button
from delvebook.ui.workspace import Workspace

PLAY, GEAR, SPELLS, EXPERIENCE, REFEREE = "In play", "Gear", "Spells", "Experience", "Referee"


class LivingSheet(CharacterEditor[Hero]):
    def __init__(
        self,
        workspace: Workspace,
        rules: RuleSet[Hero, Any],
        tabs: Mapping[str, Callable[[CharacterEditor[Hero]], CharacterTab[Hero]]],
    ) -> None:
        super().__init__(workspace, rules)
        self._titles, self._ordered = list(tabs), set[int]()
        for title, tab in tabs.items():
            self.add_tab(title, partial(tab, self))
        self._died = button("Died…", self.record_death, "skull")
        self._died.setToolTip("Bury this character, and roll a replacement")
        self._raise = button("Raise…", self.raise_the_dead, "heart-plus")
        for each in (self._died, self._raise):
            self.header.addWidget(each)
        # Connected after the editor's own, which builds a tab when it is first opened.
        self.tabs.currentChanged.connect(self._order_stops)

    def showEvent(self, event: QShowEvent) -> None:
        super().showEvent(event)
        self._order_stops()

    def _order_stops(self) -> None:
        if self.tabs.currentIndex() not in self._ordered:
            self._ordered.add(self.tabs.currentIndex())
            order_stops(self)

    def record_death(self) -> None:
        raise NotImplementedError

    def raise_the_dead(self) -> None:
        name = self.character.name
        if ask(self, f"These rules leave it to the referee whether {name} lives again.", "Raise"):
            self.workspace.edit(lambda: Change(f"Raise {name}", [replace(self.character, dead=False)]))

    def has_spells(self) -> bool:
        return False

    def refresh(self, step: Step | None) -> None:
        dead = self.character.dead
        # A death may have been marked in a fight or after an adventure, with nobody made in his place.
        self._died.setText("Replace…" if dead else "Died…")
        self._raise.setVisible(dead)
        if SPELLS in self._titles:
            place, shown = 1 + self._titles.index(SPELLS), self.has_spells()
            if not shown and self.tabs.currentIndex() == place:
                self.tabs.setCurrentIndex(0)
            self.tabs.setTabVisible(place, shown)
        super().refresh(step)
