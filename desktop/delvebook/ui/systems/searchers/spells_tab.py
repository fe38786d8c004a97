"""A wizard's spells, and the price of casting one."""

from msgspec.structs import replace

from delvebook.characters.character import Character
from delvebook.characters.sheet import Figure
from delvebook.systems.searchers import numbers
from delvebook.systems.searchers.hero import Searcher
from delvebook.ui.characters.editor import CharacterEditor, CharacterTab
from delvebook.ui.kit.widgets import MessageLabel, button, card, label, row
from delvebook.ui.systems.common.tabs import lay_out
from delvebook.ui.systems.searchers.spell_names import SpellNames, spells_in


class SpellsTab(CharacterTab[Searcher]):
    def __init__(self, editor: CharacterEditor[Searcher]) -> None:
        super().__init__(editor)
        self.names, self.warning = SpellNames(), MessageLabel("warning")
        self._saved = editor.hero_text(
            self.names.text, "spells", lambda hero, text: replace(hero, spells=spells_in(text))
        )
        self._cast = button("Cast…", lambda: editor.roll_figure(Figure("Casting", "", key="cast")), "wand")
        price = (
            "A d6 for each level of the spell: each 1 or 2 costs 1 hp, and then a save against ageing a year."
        )
        lay_out(
            self, (self.names, 1), self.warning, card(row((label(price, "muted", wrap=True), 1), self._cast))
        )

    def refresh(self, character: Character, hero: Searcher) -> None:
        self._saved.show("\n".join(hero.spells))
        self.names.show_limit(numbers.spell_limit(hero).total, self.workspace.book)
        self.warning.say(self.names.excess())
        self._cast.setEnabled(bool(hero.spells))
