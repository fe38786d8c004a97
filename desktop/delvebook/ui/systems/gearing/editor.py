"""The living sheet of a character under Gearing's rules."""

from collections.abc import Iterable

from msgspec.structs import replace

from delvebook.characters.character import Character
from delvebook.characters.figures import figure, with_override
from delvebook.characters.sheet import Figure
from delvebook.core.dice import Roller, fresh_seed
from delvebook.core.records import Change
from delvebook.systems.gearing import company, gear, numbers, sheets
from delvebook.systems.gearing.creation import Draft
from delvebook.systems.gearing.hero import Adventurer
from delvebook.systems.gearing.plugin import RULES
from delvebook.ui.characters.editor import CharacterEditor
from delvebook.ui.kit.fields import tick_box
from delvebook.ui.kit.widgets import label
from delvebook.ui.systems.common.death import USUAL_OUTCOME, ask_about_death
from delvebook.ui.systems.common.editor import EXPERIENCE, GEAR, PLAY, REFEREE, LivingSheet
from delvebook.ui.systems.common.referee_tab import FindsTab
from delvebook.ui.systems.gearing.experience_tab import ExperienceTab
from delvebook.ui.systems.gearing.gear_tab import GearTab
from delvebook.ui.systems.gearing.hirelings_tab import HirelingsTab
from delvebook.ui.systems.gearing.play_tab import PlayTab
from delvebook.ui.workspace import Workspace


class RefereeTab(FindsTab[Adventurer]):
    def __init__(self, editor: CharacterEditor[Adventurer]) -> None:
        super().__init__(editor, gear.finds, gear.revise_find)

    def figures(self, hero: Adventurer) -> Iterable[Figure]:
        book = self.workspace.book
        return (
            *sheets.vitals(hero, book).figures,
            figure("Item slots", numbers.item_slots(hero, book), "slots"),
        )


class AdventurerEditor(LivingSheet[Adventurer]):
    def __init__(self, workspace: Workspace) -> None:
        super().__init__(
            workspace,
            RULES,
            {
                PLAY: PlayTab,
                GEAR: GearTab,
                EXPERIENCE: ExperienceTab,
                "Hirelings": HirelingsTab,
                REFEREE: RefereeTab,
            },
        )

    def record_death(self) -> None:
        well = tick_box(
            f"A good death: the replacement starts at level {company.GOOD_DEATH_LEVEL}",
            lambda: None,
            ticked=self.hero.died_well,
        )
        name, hireling = self.character.name, self.hero.hireling
        well.setEnabled(not hireling)

        def dead() -> Character:
            return RULES.with_hero(
                replace(self.character, dead=True), replace(self.hero, died_well=well.isChecked())
            )

        def bury() -> Change:
            return Change(f"Bury {name}", [dead()])

        def replace_now() -> tuple[Change, str]:
            change = company.replacing(
                dead(), self.workspace.records, self.workspace.book, Roller(fresh_seed())
            )
            return change, change.put[-1].id

        def replace_by_hand() -> tuple[Change, object]:
            level = company.replacement_level(RULES.hero(dead()))
            return bury(), Draft(seed=fresh_seed(), level=level, player=self.character.player)

        ask_about_death(
            self.workspace,
            self,
            self.character,
            well,
            label("Another hireling is rolled and equipped." if hireling else USUAL_OUTCOME, wrap=True),
            bury=bury,
            replace_now=replace_now,
            replace_by_hand=None if hireling else replace_by_hand,
        )

    def overridden(self, hero: Adventurer, key: str, total: int | None) -> Adventurer:
        return replace(hero, overrides=with_override(hero.overrides, key, total))
