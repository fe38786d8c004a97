"""The living sheet of a Searchers character."""

from collections.abc import Iterable

from msgspec.structs import replace
from PySide6.QtWidgets import QApplication

from delvebook.characters.figures import figure, with_override
from delvebook.characters.sheet import Figure
from delvebook.core.dice import Roller, fresh_seed
from delvebook.core.records import Change
from delvebook.systems.requests import CharacterRequest
from delvebook.systems.searchers import combat, gear, numbers, sheets
from delvebook.systems.searchers.creation import Draft
from delvebook.systems.searchers.hero import Searcher
from delvebook.systems.searchers.plugin import RULES
from delvebook.ui.characters.editor import CharacterEditor
from delvebook.ui.kit.widgets import action, label, tool_button
from delvebook.ui.systems.common.death import USUAL_OUTCOME, ask_about_death
from delvebook.ui.systems.common.editor import EXPERIENCE, GEAR, PLAY, REFEREE, SPELLS, LivingSheet
from delvebook.ui.systems.common.referee_tab import FindsTab
from delvebook.ui.systems.searchers.details_tab import DetailsTab
from delvebook.ui.systems.searchers.experience_tab import ExperienceTab
from delvebook.ui.systems.searchers.gear_tab import GearTab
from delvebook.ui.systems.searchers.play_tab import PlayTab
from delvebook.ui.systems.searchers.spells_tab import SpellsTab
from delvebook.ui.workspace import Workspace


class RefereeTab(FindsTab[Searcher]):
    def __init__(self, editor: CharacterEditor[Searcher]) -> None:
        super().__init__(editor, lambda hero: hero.finds, gear.revise_find)

    def figures(self, hero: Searcher) -> Iterable[Figure]:
        book = self.workspace.book
        yield from sheets.vitals(hero, book).figures
        for weapon in hero.weapons:
            bonus = combat.attack(hero, weapon, book).bonus
            yield figure(f"{weapon.name} attack", bonus, combat.attack_key(weapon), "{:+}")
        yield figure("Spells memorised", numbers.spell_limit(hero), "spells")


class SearcherEditor(LivingSheet[Searcher]):
    def __init__(self, workspace: Workspace) -> None:
        super().__init__(
            workspace,
            RULES,
            {
                PLAY: PlayTab,
                GEAR: GearTab,
                SPELLS: SpellsTab,
                EXPERIENCE: ExperienceTab,
                "Details": DetailsTab,
                REFEREE: RefereeTab,
            },
        )
        copy = action(self, "Copy stat line", self._copy_stat_line, icon_name="copy")
        self.subheader.insertWidget(self.subheader.indexOf(self.player), tool_button(copy))

    def has_spells(self) -> bool:
        return bool(self.hero.spells or numbers.spell_limit(self.hero).total)

    def record_death(self) -> None:
        dead = replace(self.character, dead=True)
        burial = Change(f"Bury {dead.name}", [dead])

        def replace_now() -> tuple[Change, str]:
            made = replace(
                RULES.make(CharacterRequest(), self.workspace.book, Roller(fresh_seed())), player=dead.player
            )
            return Change(f"Replace {dead.name}", [dead, made]), made.id

        ask_about_death(
            self.workspace,
            self,
            dead,
            label(USUAL_OUTCOME, wrap=True),
            bury=lambda: burial,
            replace_now=replace_now,
            replace_by_hand=lambda: (burial, Draft(seed=fresh_seed(), player=dead.player)),
        )

    def overridden(self, hero: Searcher, key: str, total: int | None) -> Searcher:
        return replace(hero, overrides=with_override(hero.overrides, key, total))

    def _copy_stat_line(self) -> None:
        line = sheets.stat_line(self.character.name, self.hero, self.workspace.book)
        QApplication.clipboard().setText(line)
        self.workspace.announced.emit(f"Copied: {line}")
