"""A wizard's spells, and the price of casting one."""

from msgspec.structs import replace

from delvebook.dice import Roller
from delvebook.records import Change
from delvebook.systems.character import Character
from delvebook.systems.searchers import combat, numbers
from delvebook.systems.searchers.hero import Searcher
from delvebook.ui.characters.editor import CharacterEditor, CharacterTab
from delvebook.ui.editor import SavedText
from delvebook.ui.kit.widgets import STRETCH, Remark, button, label, row
from delvebook.ui.systems.common.dice import DiceChoice
from delvebook.ui.systems.common.fields import number_field
from delvebook.ui.systems.common.tabs import lay_out, section
from delvebook.ui.systems.searchers.spell_names import SpellNames, spells_in


class SpellsTab(CharacterTab[Searcher]):
    def __init__(self, editor: CharacterEditor[Searcher]) -> None:
        super().__init__(editor)
        self.names, self.dice = SpellNames(), DiceChoice()
        self.warning = Remark("warning")
        self.level = number_field("Spell level", 1, 1)
        self.outcome = label(role="muted", wrap=True)
        self._saved = SavedText(self.names.text, self.workspace, self._renamed)
        cast = button("Cast", self._cast, "wand")
        self._casting = section(
            "Casting", row(label("At level"), self.level, cast, STRETCH, self.dice), self.outcome
        )
        lay_out(self, (self.names, 1), self.warning, self._casting)

    def refresh(self, character: Character, hero: Searcher) -> None:
        self._saved.show("\n".join(hero.spells))
        limit = numbers.spell_limit(hero).total
        self.names.show_limit(limit, self.workspace.book)
        self.warning.say(self.names.excess())
        self._casting.setEnabled(bool(hero.spells))
        self.level.setMaximum(hero.level)
        self.outcome.setText(
            "A d6 for each level: each 1 or 2 costs 1 hp, and then a save against ageing a year."
        )

    def _renamed(self, text: str) -> Change:
        after = self.editor.rules.with_hero(
            self.editor.character, replace(self.editor.hero, spells=spells_in(text))
        )
        return Change(f"Edit the spells of {after.name}", [after], merge_key=f"{after.id} spells")

    def _cast(self) -> None:
        told: list[str] = []

        def cast(hero: Searcher, roller: Roller) -> Searcher:
            casting = combat.cast(hero, self.level.value(), self.workspace.book, roller)
            after = combat.after_casting(hero, casting)
            told.extend(f"{roll.label}: {', '.join(map(str, roll.faces))}." for roll in roller.log)
            told.append(f"Lost {casting.damage} hp." if casting.damage else "No harm done.")
            told.append("Aged a year." * casting.aged)
            told.append("Asleep for a full day." * (not numbers.hit_points_left(after)))
            return after

        if self.editor.change("Cast a spell", lambda hero: self.dice.run(lambda roller: cast(hero, roller))):
            self.outcome.setText(" ".join(filter(None, told)))
