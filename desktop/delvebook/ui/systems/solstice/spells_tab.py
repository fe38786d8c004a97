"""The spell book and prepared spells on the living sheet."""

from delvebook.characters.character import Character
from delvebook.systems.solstice import casting, operations
from delvebook.systems.solstice.hero import Hero, SpellName
from delvebook.systems.solstice.profile import Profile
from delvebook.systems.solstice.tables import HIGHEST_LEVEL
from delvebook.ui.characters.tab import CharacterTab, lay_out
from delvebook.ui.kit.fields import number_field, text_field
from delvebook.ui.kit.form import form
from delvebook.ui.kit.row_list import Line, RowList, WrappedList
from delvebook.ui.kit.widgets import STRETCH, MessageLabel, button, column, label, panel, row


class SpellsTab(CharacterTab[Hero]):
    def build(self) -> None:
        bound = self.refusal_bar.bound
        self._in_book: tuple[SpellName, ...] = ()
        self.caution, self.slots = MessageLabel("warning"), label(role="strong", wrap=True)
        self.known = known = WrappedList[SpellName](
            "Spells", ("Level", "Spell", "What it does"), "No spells yet."
        )
        self.prepared = RowList[SpellName](
            "Prepared", ("Level", "Prepared"), "Choose a spell, and press Prepare."
        )
        self.about = label(role="muted", wrap=True)
        self.about.setMinimumHeight(self.about.fontMetrics().lineSpacing() * 2)
        known.itemSelectionChanged.connect(lambda: self._describe(known.current))
        self.prepared.itemSelectionChanged.connect(lambda: self._describe(self.prepared.current))
        prepare = known.button_for("Prepare", bound(operations.prepare_spell), default=True)
        put_away = self.prepared.button_for("Put away", bound(operations.unprepare_spell), default=True)
        add = known.button_for(
            "Add to book", bound(operations.inscribe_spell), lambda spell: spell not in self._in_book
        )
        erase = known.button_for("Erase", bound(operations.erase_spell), lambda spell: spell in self._in_book)
        self._book_buttons = panel(row(add, erase, button("Own spell…", self._invent), gap=4))
        left = column((known, 1), row(prepare, self._book_buttons, STRETCH, gap=4))
        right = column((self.prepared, 1), row(put_away, STRETCH))
        lay_out(self, self.caution, self.slots, (row((left, 5), (right, 2)), 1), self.about, self.refusal_bar)

    def refresh(self, character: Character, hero: Hero) -> None:
        """What is not in a Magic User's book is listed as well, so that it can be added."""
        who, self._in_book = Profile(hero, self.book), hero.spell_book
        self._book_buttons.setVisible(who.of_family("Magic User") is not None)
        counts = [
            f"level {level}: {sum(each.level == level for each in hero.prepared)} of {most.total}"
            for level, most in enumerate(casting.spells_a_day(who), 1)
        ]
        self.slots.setText(f"Prepared at {'; '.join(counts)}" if counts else _no_spells(who))
        lines = []
        for level in range(1, 7 if hero.spell_book else len(counts) + 1):
            known = [spell.name for spell in casting.known_spells(who, level)]
            for name in dict.fromkeys([*known, *(spell.name for spell in casting.spell_list(who, level))]):
                as_cast = casting.spell_named(who, spell := SpellName(level, name))
                lines.append(Line(spell, (str(level), as_cast.name, as_cast.effect), name not in known))
        self.known.show_lines(lines)
        self.prepared.show_lines(spell_lines(who))
        self._describe(self.known.current)
        self.caution.say(casting.casting_fault(Profile(hero.as_players_know(), self.book)))

    def _describe(self, chosen: SpellName | None) -> None:
        if chosen:
            spell = casting.spell_named(Profile(self.hero, self.book), chosen)
            self.about.setText(f"{spell.name}: {spell.in_full}")
        else:
            grey = " Those in grey are not in the book." if self._in_book else ""
            self.about.setText(f"Double-click a spell to prepare it.{grey}")

    def _invent(self) -> None:
        name, level = text_field("Name"), number_field("Level", 1, HIGHEST_LEVEL["Magic User"])
        self.refusal_bar.ask(
            "A spell of one's own",
            "Add to book",
            lambda at: operations.inscribe_spell(at, SpellName(level.value(), name.text().strip())),
            form(name, level),
        )


def spell_lines(who: Profile) -> list[Line[SpellName]]:
    """Those that are prepared."""
    return [Line(each, (str(each.level), casting.spell_named(who, each).name)) for each in who.hero.prepared]


def _no_spells(who: Profile) -> str:
    if cleric := who.of_family("Cleric"):
        return f"A {cleric.name} has spells from level {2 + cleric.rules.spells_behind}."
    return "This character casts no spells."
