"""The living sheet of a Solstice character."""

from delvebook.systems.solstice import overrides
from delvebook.systems.solstice.hero import Hero
from delvebook.systems.solstice.plugin import RULES
from delvebook.systems.solstice.profile import Profile
from delvebook.ui.systems.common.editor import EXPERIENCE, GEAR, PLAY, REFEREE, SPELLS, LivingSheet
from delvebook.ui.systems.solstice.death import raise_the_dead, record_death
from delvebook.ui.systems.solstice.experience_tab import ExperienceTab
from delvebook.ui.systems.solstice.gear_tab import GearTab
from delvebook.ui.systems.solstice.play_tab import PlayTab
from delvebook.ui.systems.solstice.referee_tab import RefereeTab
from delvebook.ui.systems.solstice.spells_tab import SpellsTab
from delvebook.ui.workspace import Workspace


class HeroEditor(LivingSheet[Hero]):
    def __init__(self, workspace: Workspace) -> None:
        super().__init__(
            workspace,
            RULES,
            {PLAY: PlayTab, GEAR: GearTab, SPELLS: SpellsTab, EXPERIENCE: ExperienceTab, REFEREE: RefereeTab},
        )

    def record_death(self) -> None:
        record_death(self.workspace, self, self.record_id)

    def raise_the_dead(self) -> None:
        raise_the_dead(self.workspace, self, self.record_id)

    def has_spells(self) -> bool:
        return any(
            each.rules.table != "Fighting Man" for each in Profile(self.hero, self.workspace.book).careers
        )

    def overridden(self, hero: Hero, key: str, total: int | None) -> Hero:
        return overrides.overridden(hero, key, total)
