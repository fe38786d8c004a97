"""The living sheet of a Solstice character."""

from functools import partial

from delvebook.records import Step
from delvebook.systems.solstice import overrides
from delvebook.systems.solstice.hero import Hero
from delvebook.systems.solstice.plugin import RULES
from delvebook.ui.characters.editor import CharacterEditor
from delvebook.ui.kit.widgets import button
from delvebook.ui.systems.solstice.death import raise_the_dead, record_death
from delvebook.ui.systems.solstice.gear_tab import GearTab
from delvebook.ui.systems.solstice.levels_tab import LevelsTab
from delvebook.ui.systems.solstice.referee_tab import RefereeTab
from delvebook.ui.systems.solstice.spells_tab import SpellsTab
from delvebook.ui.systems.solstice.status_tab import StatusTab
from delvebook.ui.workspace import Workspace

_TABS = {
    "Gear": GearTab,
    "Spells": SpellsTab,
    "Levels": LevelsTab,
    "Status": StatusTab,
    "Referee": RefereeTab,
}


class HeroEditor(CharacterEditor[Hero]):
    def __init__(self, workspace: Workspace) -> None:
        super().__init__(workspace, RULES)
        for title, tab in _TABS.items():
            self.add_tab(title, partial(tab, self))
        self._died = button("Died…", lambda: record_death(workspace, self, self.record_id), "skull")
        self._died.setToolTip("My character died: bury him, and roll a replacement")
        self._raise = button("Raise…", lambda: raise_the_dead(workspace, self, self.record_id), "heart-plus")
        for each in (self._died, self._raise):
            self.header.addWidget(each)

    def refresh(self, step: Step | None) -> None:
        dead = self.character.dead
        self._died.setVisible(not dead)
        self._raise.setVisible(dead)
        super().refresh(step)

    def overridden(self, hero: Hero, key: str, total: int | None) -> Hero:
        return overrides.overridden(hero, key, total)
