"""The spell book and prepared spells on the living sheet."""

from delvebook.characters.character import Character
from delvebook.systems.solstice import casting
from delvebook.systems.solstice.hero import Hero, SpellName
from delvebook.systems.solstice.profile import Profile
from delvebook.systems.solstice.spells import HIGHEST_LEVEL
from delvebook.ui.characters.editor import CharacterEditor
from delvebook.ui.kit.fields import number_field, text_field
from delvebook.ui.kit.form import FormDialog, form
from delvebook.ui.kit.widgets import MessageLabel, button, panel, row
from delvebook.ui.systems.common.tabs import lay_out
from delvebook.ui.systems.solstice.spell_picker import SpellPicker
from delvebook.ui.systems.solstice.tab import Tab


class SpellsTab(Tab):
    def __init__(self, editor: CharacterEditor[Hero]) -> None:
        super().__init__(editor)
        self._in_book: tuple[SpellName, ...] = ()
        self.picker = SpellPicker(self._prepare, self._cast, "Cast, or forget")
        self.caution = MessageLabel("warning")
        known = self.picker.known
        self._book_buttons = panel(
            row(
                known.button_for("Add to book", self._inscribe, lambda spell: spell not in self._in_book),
                known.button_for("Erase", self._erase, lambda spell: spell in self._in_book),
                button("Own spell…", self._invent),
                gap=4,
            )
        )
        self.picker.buttons.insertWidget(1, self._book_buttons)
        lay_out(self, self.caution, (self.picker, 1), self.refusal_bar)

    def show_character(self, character: Character, who: Profile) -> None:
        self._in_book = who.hero.spell_book
        self._book_buttons.setVisible(who.of_family("Magic User") is not None)
        self.picker.show_spells(who, unknown_too=True)
        self.caution.say(casting.casting_fault(Profile(who.hero.as_players_know(), self.book)))

    def _prepare(self, spell: SpellName) -> None:
        self.revise(
            f"Prepare {spell.name}", lambda hero, overrule: casting.prepare(hero, self.book, spell, overrule)
        )

    def _cast(self, spell: SpellName) -> None:
        self.revise(f"Cast {spell.name}", lambda hero, _: casting.unprepare(hero, spell))

    def _inscribe(self, spell: SpellName) -> None:
        self.revise(f"Add {spell.name} to the book", lambda hero, _: casting.inscribe(hero, spell))

    def _erase(self, spell: SpellName) -> None:
        self.revise(f"Erase {spell.name}", lambda hero, _: casting.erase(hero, spell))

    def _invent(self) -> None:
        dialog, name = FormDialog(self, "A spell of one's own"), text_field("Name")
        level = number_field("Level", 1, HIGHEST_LEVEL["Magic User"])

        def inscribed(hero: Hero) -> Hero:
            return casting.inscribe(hero, SpellName(level.value(), name.text().strip()))

        dialog.ask(
            "Add to book",
            lambda: self.editor.change("Add a spell", inscribed, dialog.message_label),
            form(name, level),
        )
