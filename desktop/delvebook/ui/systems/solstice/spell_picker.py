"""The spells that a caster could have, beside those that are prepared."""

from collections.abc import Callable

from PySide6.QtWidgets import QWidget

from delvebook.systems.solstice import casting
from delvebook.systems.solstice.hero import SpellName
from delvebook.systems.solstice.profile import Profile
from delvebook.ui.kit.row_list import Line, RowList
from delvebook.ui.kit.widgets import STRETCH, column, label, row


class SpellPicker(QWidget):
    def __init__(
        self, prepare: Callable[[SpellName], object], drop: Callable[[SpellName], object], drop_text: str
    ) -> None:
        super().__init__()
        self._who: Profile | None = None
        self.slots = label(role="strong", wrap=True)
        self.known = RowList[SpellName]("Spells", ("Level", "Spell", "What it does"), "No spells yet.")
        self.known.wrap_text()
        self.prepared = RowList[SpellName](
            "Prepared", ("Level", "Prepared"), "Choose a spell, and press Prepare."
        )
        self.about = label(role="muted", wrap=True)
        self.about.setMinimumHeight(self.about.fontMetrics().lineSpacing() * 2)
        self.known.itemSelectionChanged.connect(lambda: self._describe(self.known.current))
        self.prepared.itemSelectionChanged.connect(lambda: self._describe(self.prepared.current))
        self.buttons = row(self.known.button_for("Prepare", prepare, default=True), STRETCH, gap=4)
        right = column(
            (self.prepared, 1), row(self.prepared.button_for(drop_text, drop, default=True), STRETCH)
        )
        self.setLayout(
            column(self.slots, (row((column((self.known, 1), self.buttons), 5), (right, 2)), 1), self.about)
        )

    def show_spells(self, who: Profile, unknown_too: bool) -> None:
        """`unknown_too` lists what is not in a Magic User's book as well, so that it can be added."""
        self._who, hero = who, who.hero
        slots = [worked.total for worked in casting.spells_a_day(who)]
        counts = [
            f"level {level}: {sum(each.level == level for each in hero.prepared)} of {most}"
            for level, most in enumerate(slots, 1)
        ]
        self.slots.setText(f"Prepared at {'; '.join(counts)}" if counts else _no_spells(who))
        lines = []
        for level in range(1, 7) if hero.spell_book and unknown_too else range(1, len(slots) + 1):
            known = [spell.name for spell in casting.known_spells(who, level)]
            listed = [spell.name for spell in casting.spell_list(who, level)] if unknown_too else []
            for name in dict.fromkeys([*known, *listed]):
                spell = SpellName(level, name)
                as_cast = casting.as_cast(hero, casting.look_up(who, spell))
                lines.append(Line(spell, (str(level), as_cast.name, as_cast.effect), name not in known))
        self.known.show_lines(lines)
        self.prepared.show_lines(
            Line(each, (str(each.level), self._as_cast(who, each))) for each in hero.prepared
        )
        self._describe(self.known.current)

    @staticmethod
    def _as_cast(who: Profile, spell: SpellName) -> str:
        return casting.as_cast(who.hero, casting.look_up(who, spell)).name

    def _describe(self, chosen: SpellName | None) -> None:
        if not (chosen and self._who):
            grey = " Those in grey are not in the book." if self._who and self._who.hero.spell_book else ""
            self.about.setText(f"Double-click a spell to prepare it.{grey}")
            return
        spell = casting.as_cast(self._who.hero, casting.look_up(self._who, chosen))
        figures = [
            f"{what} {text}." for what, text in (("Range", spell.range), ("Duration", spell.duration)) if text
        ]
        self.about.setText(" ".join([f"{spell.name}: {spell.effect}", *figures]))


def _no_spells(who: Profile) -> str:
    if cleric := who.of_family("Cleric"):
        return f"A {cleric.name} has spells from level {2 + cleric.rules.spells_behind}."
    return "This character casts no spells."
