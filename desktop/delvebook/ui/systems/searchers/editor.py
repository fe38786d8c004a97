"""The living sheet of a Searchers character."""

from collections.abc import Callable, Iterable
from functools import partial

from msgspec.structs import replace
from PySide6.QtWidgets import QApplication

from delvebook.dice import Roller, fresh_seed
from delvebook.limits import CHARACTER_LEVEL
from delvebook.records import Change
from delvebook.systems.character import Character
from delvebook.systems.common.figures import figure, with_override
from delvebook.systems.common.ledger import Ledger
from delvebook.systems.interface import Order
from delvebook.systems.searchers import combat, gear, numbers, sheets, tables
from delvebook.systems.searchers.creation import Draft
from delvebook.systems.searchers.hero import COIN, Searcher, at_level, xp_for
from delvebook.systems.searchers.plugin import RULES
from delvebook.systems.sheet import Figure
from delvebook.ui.characters.editor import CharacterEditor, CharacterTab
from delvebook.ui.editor import SavedText
from delvebook.ui.kit.fields import choice_field, number_field, show_value, text_field
from delvebook.ui.kit.widgets import STRETCH, Remark, action, button, card, label, row, tool_button
from delvebook.ui.systems.common.death import USUAL_OUTCOME, ask_about_death
from delvebook.ui.systems.common.editor import EXPERIENCE, GEAR, PLAY, REFEREE, SPELLS, LivingSheet
from delvebook.ui.systems.common.ledger_panel import LedgerPanel
from delvebook.ui.systems.common.progress import Progress
from delvebook.ui.systems.common.referee_tab import FindsTab
from delvebook.ui.systems.common.tabs import captioned, lay_out, section
from delvebook.ui.systems.searchers.gear_tab import GearTab
from delvebook.ui.systems.searchers.play_tab import PlayTab
from delvebook.ui.systems.searchers.spells_tab import SpellsTab
from delvebook.ui.workspace import Workspace


class ExperienceTab(CharacterTab[Searcher]):
    def __init__(self, editor: CharacterEditor[Searcher]) -> None:
        super().__init__(editor)
        self.progress = Progress()
        rule = label(
            "A level needs no training. New hit dice count from the next day’s roll.", "muted", wrap=True
        )
        self.level = number_field("Level", CHARACTER_LEVEL.low, CHARACTER_LEVEL.high)
        self.ledger = LedgerPanel("Gold", COIN, self._rewrite)
        set_level = button("Set level", self._set_level)
        lay_out(self, card(row((self.progress, 1), self.level, set_level), rule), (self.ledger, 1))

    def refresh(self, character: Character, hero: Searcher) -> None:
        goal = xp_for(hero.level + 1) if hero.level < CHARACTER_LEVEL.high else None
        self.progress.show_progress(f"{hero.calling} {hero.level}", hero.xp, xp_for(hero.level), goal)
        show_value(self.level, hero.level)
        self.ledger.show_ledger(hero.ledger)

    def _set_level(self) -> None:
        level = self.level.value()
        self.editor.change(f"Set level {level}", lambda hero: at_level(hero, level))

    def _rewrite(self, name: str, changed: Callable[[Ledger], Ledger], remark: Remark) -> bool:
        return self.editor.change(name, lambda hero: replace(hero, ledger=changed(hero.ledger)), remark)


class DetailsTab(CharacterTab[Searcher]):
    def __init__(self, editor: CharacterEditor[Searcher]) -> None:
        super().__init__(editor)
        self.race = choice_field("Race", list(tables.races(self.workspace.book)))
        self.calling = choice_field("Class", tables.CLASS_NAMES)
        self.aged = number_field("Years aged by magic", 0, 999)
        self.description, self.background = text_field("Description"), text_field("Background")
        self._description = SavedText(
            self.description,
            self.workspace,
            partial(self._written, lambda hero, text: replace(hero, description=text)),
        )
        self._background = SavedText(
            self.background,
            self.workspace,
            partial(self._written, lambda hero, text: replace(hero, background=text)),
        )
        change = editor.change
        self.race.currentTextChanged.connect(
            lambda race: change("Change race", lambda hero: replace(hero, race=race))
        )
        self.calling.currentTextChanged.connect(
            lambda name: change("Change class", lambda hero: replace(hero, calling=name))
        )
        self.aged.valueChanged.connect(
            lambda years: change("Change age", lambda hero: replace(hero, years_aged=years), merge_key="age")
        )
        lay_out(
            self,
            section("In two lines", captioned(self.description), captioned(self.background)),
            section(
                "Race and class",
                row(self.race, self.calling, STRETCH, label("Years aged by magic"), self.aged),
                label(
                    "Every number follows a change here. Gear and today’s hit points stay.",
                    "muted",
                    wrap=True,
                ),
            ),
            STRETCH,
        )

    def refresh(self, character: Character, hero: Searcher) -> None:
        self._description.show(hero.description)
        self._background.show(hero.background)
        show_value(self.race, hero.race)
        show_value(self.calling, hero.calling)
        show_value(self.aged, hero.years_aged)

    def _written(self, written: Callable[[Searcher, str], Searcher], text: str) -> Change:
        after = RULES.with_hero(self.editor.character, written(self.editor.hero, text))
        return Change(f"Describe {after.name}", [after], merge_key=f"{after.id} lines")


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
        self.header.insertWidget(self.header.indexOf(self.player) + 1, tool_button(copy))

    def has_spells(self) -> bool:
        return bool(self.hero.spells or numbers.spell_limit(self.hero).total)

    def record_death(self) -> None:
        self.workspace.typing_wanted.emit()
        dead = replace(self.character, dead=True)
        burial = Change(f"Bury {dead.name}", [dead])

        def replace_now() -> tuple[Change, str]:
            made = replace(RULES.make(Order(), self.workspace.book, Roller(fresh_seed())), player=dead.player)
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
        self.workspace.typing_wanted.emit()
        line = sheets.stat_line(self.character.name, self.hero, self.workspace.book)
        QApplication.clipboard().setText(line)
        self.workspace.announced.emit(f"Copied: {line}")
