"""The level and the ledger."""

from delvebook.characters.character import Character
from delvebook.core.limits import CHARACTER_LEVEL
from delvebook.systems.searchers.hero import COIN, Searcher, at_level, xp_for
from delvebook.ui.characters.editor import CharacterEditor, CharacterTab
from delvebook.ui.kit.fields import number_field, show_value
from delvebook.ui.kit.widgets import button, card, label, row
from delvebook.ui.systems.common.ledger_panel import LedgerPanel
from delvebook.ui.systems.common.progress import Progress
from delvebook.ui.systems.common.tabs import lay_out


class ExperienceTab(CharacterTab[Searcher]):
    def __init__(self, editor: CharacterEditor[Searcher]) -> None:
        super().__init__(editor)
        self.progress = Progress()
        rule = label(
            "A level needs no training. New hit dice count from the next day’s roll.", "muted", wrap=True
        )
        self.level = number_field("Level", CHARACTER_LEVEL.low, CHARACTER_LEVEL.high)
        self.ledger = LedgerPanel("Gold", COIN, editor)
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
