"""The spell book and prepared spells on the living sheet."""

from delvebook.characters.character import Character
from delvebook.systems.solstice import casting, operations
from delvebook.systems.solstice.hero import Hero, SpellName
from delvebook.systems.solstice.profile import Profile
from delvebook.systems.solstice.tables import HIGHEST_LEVEL
from delvebook.ui.characters.tab import CharacterTab
from delvebook.ui.kit.fields import number_field, text_field
from delvebook.ui.kit.form import form
from delvebook.ui.kit.widgets import MessageLabel, button, panel, row
from delvebook.ui.systems.common.tabs import lay_out
from delvebook.ui.systems.solstice.spell_picker import SpellPicker


class SpellsTab(CharacterTab[Hero]):
    def build(self) -> None:
        self._in_book: tuple[SpellName, ...] = ()
        self.picker = SpellPicker(
            self.refusal_bar.bound(operations.prepare_spell),
            self.refusal_bar.bound(operations.unprepare_spell),
            "Put away",
        )
        self.caution = MessageLabel("warning")
        known = self.picker.known
        self._book_buttons = panel(
            row(
                known.button_for(
                    "Add to book",
                    self.refusal_bar.bound(operations.inscribe_spell),
                    lambda spell: spell not in self._in_book,
                ),
                known.button_for(
                    "Erase",
                    self.refusal_bar.bound(operations.erase_spell),
                    lambda spell: spell in self._in_book,
                ),
                button("Own spell…", self._invent),
                gap=4,
            )
        )
        self.picker.buttons.insertWidget(1, self._book_buttons)
        lay_out(self, self.caution, (self.picker, 1), self.refusal_bar)

    def refresh(self, character: Character, hero: Hero) -> None:
        who = Profile(hero, self.book)
        self._in_book = who.hero.spell_book
        self._book_buttons.setVisible(who.of_family("Magic User") is not None)
        self.picker.show_spells(who, unknown_too=True)
        self.caution.say(casting.casting_fault(Profile(who.hero.as_players_know(), self.book)))

    def _invent(self) -> None:
        name, level = text_field("Name"), number_field("Level", 1, HIGHEST_LEVEL["Magic User"])
        self.refusal_bar.ask(
            "A spell of one's own",
            "Add to book",
            lambda at: operations.inscribe_spell(at, SpellName(level.value(), name.text().strip())),
            form(name, level),
        )
