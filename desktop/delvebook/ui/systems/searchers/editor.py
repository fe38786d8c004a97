"""The living sheet of a Searchers character."""

from collections.abc import Callable
from functools import partial

from msgspec.structs import replace
from PySide6.QtWidgets import QApplication

from delvebook.limits import CHARACTER_LEVEL
from delvebook.records import Change
from delvebook.systems.character import Character
from delvebook.systems.common.figures import with_override
from delvebook.systems.common.ledger import Ledger
from delvebook.systems.searchers import sheets, tables
from delvebook.systems.searchers.hero import COIN, Searcher, at_level, xp_for
from delvebook.systems.searchers.plugin import RULES
from delvebook.ui.characters.editor import CharacterEditor, CharacterTab
from delvebook.ui.editor import SavedText
from delvebook.ui.kit.widgets import STRETCH, Remark, button, card, label, row
from delvebook.ui.systems.common.fields import choice_field, number_field, show_value, text_field
from delvebook.ui.systems.common.ledger_panel import LedgerPanel
from delvebook.ui.systems.common.tabs import captioned, lay_out, section
from delvebook.ui.systems.searchers.gear_tab import GearTab
from delvebook.ui.systems.searchers.spells_tab import SpellsTab
from delvebook.ui.systems.searchers.today_tab import TodayTab
from delvebook.ui.workspace import Workspace


class ExperienceTab(CharacterTab[Searcher]):
    def __init__(self, editor: CharacterEditor[Searcher]) -> None:
        super().__init__(editor)
        self.standing, self._goal = label(role="heading"), label(role="muted", wrap=True)
        self.level = number_field("Level", CHARACTER_LEVEL.low, CHARACTER_LEVEL.high)
        self.ledger = LedgerPanel(COIN, self._rewrite)
        set_level = button("Set level", self._set_level)
        lay_out(self, card(row(self.standing, STRETCH, self.level, set_level), self._goal), (self.ledger, 1))

    def refresh(self, character: Character, hero: Searcher) -> None:
        self.standing.setText(f"Level {hero.level} · {hero.xp:,} XP · {hero.coin:,} {COIN}")
        goal = f"Level {hero.level + 1} comes at {xp_for(hero.level + 1):,} XP, with no training. "
        self._goal.setText(
            goal * (hero.level < CHARACTER_LEVEL.high) + "New hit dice count from the next day’s roll."
        )
        show_value(self.level, hero.level)
        self.ledger.show_ledger(hero.ledger)

    def _set_level(self) -> None:
        level = self.level.value()
        self.editor.change(f"Set level {level}", lambda hero: at_level(hero, level))

    def _rewrite(self, name: str, changed: Callable[[Ledger], Ledger], remark: Remark) -> bool:
        return self.editor.change(name, lambda hero: replace(hero, ledger=changed(hero.ledger)), remark)


class WhoTab(CharacterTab[Searcher]):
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


class SearcherEditor(CharacterEditor[Searcher]):
    def __init__(self, workspace: Workspace) -> None:
        super().__init__(workspace, RULES)
        self.header.addWidget(button("Copy stat line", self._copy_stat_line, "copy"))
        for title, tab in (
            ("Today", TodayTab),
            ("Gear", GearTab),
            ("Spells", SpellsTab),
            ("Experience", ExperienceTab),
            ("Who", WhoTab),
        ):
            self.add_tab(title, partial(tab, self))

    def overridden(self, hero: Searcher, key: str, total: int | None) -> Searcher:
        return replace(hero, overrides=with_override(hero.overrides, key, total))

    def _copy_stat_line(self) -> None:
        self.workspace.typing_wanted.emit()
        line = sheets.stat_line(self.character.name, self.hero, self.workspace.book)
        QApplication.clipboard().setText(line)
        self.workspace.announced.emit(f"Copied: {line}")
