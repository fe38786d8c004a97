"""The tabs of the living sheet that only Searchers has."""

from delvebook.characters.character import Character
from delvebook.core.limits import CHARACTER_LEVEL
from delvebook.systems.searchers import numbers, operations, tables
from delvebook.systems.searchers.hero import Searcher
from delvebook.ui.characters.editor import DetailsTab
from delvebook.ui.characters.experience_tab import ExperienceTab
from delvebook.ui.characters.tab import CharacterTab, lay_out
from delvebook.ui.kit.fields import choice_field, limit_field, number_field, show_value
from delvebook.ui.kit.widgets import STRETCH, MessageLabel, button, label, row
from delvebook.ui.saved_text import SavedText
from delvebook.ui.systems.searchers.spell_names import SpellNames, spells_in


class SpellsTab(CharacterTab[Searcher]):
    def build(self) -> None:
        self.names, self.warning = SpellNames(), MessageLabel("warning")
        self._saved = SavedText(
            self.names.text,
            self.workspace,
            lambda text: operations.write_spells(self.character, spells_in(text)),
        )
        lay_out(self, (self.names, 1), self.warning)

    def refresh(self, character: Character, hero: Searcher) -> None:
        self._saved.show("\n".join(hero.spells))
        self.names.show_limit(numbers.spell_limit(hero).total, self.book)
        self.warning.say(self.names.excess())


class LevelsTab(ExperienceTab[Searcher]):
    spells_tab = SpellsTab

    def build(self) -> None:
        super().build()
        self.about.setText("A level needs no training. New hit dice count from the next day’s roll.")
        self.level = limit_field("Level", CHARACTER_LEVEL)
        self.buttons.addSpacing(16)
        self.buttons.addWidget(self.level)
        self.buttons.addWidget(
            button("Set level", lambda: self.attempt(operations.set_level, self.level.value()))
        )

    def refresh(self, character: Character, hero: Searcher) -> None:
        super().refresh(character, hero)
        show_value(self.level, hero.level)

    def has_spells_to_choose(self) -> bool:
        return numbers.spell_limit(self.hero).total > len(self.hero.spells)


class SearcherDetailsTab(DetailsTab[Searcher]):
    def build(self) -> None:
        super().build()
        self.race = choice_field("Race", list(tables.races(self.book)))
        self.calling = choice_field("Class", tables.CLASS_NAMES)
        self.aged = number_field("Years aged by magic", 0, 999)
        self.race.currentTextChanged.connect(self.refusal_bar.bound(operations.set_race))
        self.calling.currentTextChanged.connect(self.refusal_bar.bound(operations.set_class))
        self.aged.valueChanged.connect(self.refusal_bar.bound(operations.set_age))
        self.form.addRow(
            "Race and class", row(self.race, self.calling, STRETCH, label("Years aged by magic"), self.aged)
        )

    def refresh(self, character: Character, hero: Searcher) -> None:
        super().refresh(character, hero)
        show_value(self.race, hero.race)
        show_value(self.calling, hero.calling)
        show_value(self.aged, hero.years_aged)
