"""Levels, the oath and the ledger."""

from msgspec.structs import replace

from delvebook.characters.character import Character
from delvebook.core.limits import CHARACTER_LEVEL
from delvebook.systems.gearing import experience, numbers
from delvebook.systems.gearing.hero import COIN, Adventurer
from delvebook.systems.gearing.tables import rank
from delvebook.ui.characters.editor import CharacterEditor, CharacterTab
from delvebook.ui.kit import real_dice
from delvebook.ui.kit.fields import text_field
from delvebook.ui.kit.widgets import STRETCH, MessageLabel, button, card, label, row
from delvebook.ui.systems.common.ledger_panel import LedgerPanel
from delvebook.ui.systems.common.progress import Progress
from delvebook.ui.systems.common.tabs import lay_out


class ExperienceTab(CharacterTab[Adventurer]):
    def __init__(self, editor: CharacterEditor[Adventurer]) -> None:
        super().__init__(editor)
        self.progress, self.goal = Progress(), label(role="muted", wrap=True)
        self.message_label = MessageLabel()
        self._advance = button("Advance a level", self._go_up, "arrow-up", primary=True)
        self._lose = button("Lose a level", lambda: editor.change("Lose a level", experience.lose_level))
        self.oath = text_field("Oath", "One particular deed, worthy of a song")
        self._oath = editor.hero_text(self.oath, "oath", lambda hero, text: replace(hero, oath=text))
        self._terms = label(role="muted", wrap=True)
        self.ledger = LedgerPanel("Silver", COIN, editor)
        lay_out(
            self,
            card(row((self.progress, 1), self._advance, gap=16), self.goal, row(self._lose, STRETCH)),
            card(
                row(label("Oath", "strong"), (self.oath, 1), button("Fulfilled", self._fulfil)),
                self._terms,
                self.message_label,
            ),
            (self.ledger, 1),
        )

    def refresh(self, character: Character, hero: Adventurer) -> None:
        book = self.workspace.book
        rolled, most = hero.hit_rolls[-1].total, numbers.hit_points(hero).total
        goal = f"This level’s roll was {rolled}, and {most} hp stands."
        following = rank(hero.level + 1, book) if hero.level < CHARACTER_LEVEL.high else None
        goal += f" Level {following.level} rolls {following.hit_dice}." if following else ""
        least, wanted = rank(hero.level, book).xp, following.xp if following else None
        self.progress.show_progress(f"Level {hero.level}", hero.xp, least, wanted)
        self.goal.setText(goal)
        self._advance.setEnabled(experience.levels_due(hero, book) > 0)
        self._lose.setEnabled(hero.level > 1)
        self._oath.show(hero.oath)
        self._terms.setText(experience.oath_terms(hero, book))
        self.message_label.say("")
        self.ledger.show_ledger(hero.ledger)

    def _go_up(self) -> None:
        book = self.workspace.book
        self.editor.change(
            "Advance a level",
            lambda hero: real_dice.roll(self, lambda roller: experience.advance(hero, book, roller)),
        )

    def _fulfil(self) -> None:
        self.editor.change(
            "Fulfil an oath",
            lambda hero: experience.fulfil_oath(hero, self.workspace.book),
            self.message_label,
        )
