"""The tabs of the living sheet that only Gearing's rules have."""

from delvebook.characters.character import Character
from delvebook.characters.upkeep import LevelProgress
from delvebook.core.limits import CHARACTER_LEVEL
from delvebook.systems.gearing import experience, numbers, operations
from delvebook.systems.gearing.hero import Adventurer, hirelings
from delvebook.systems.gearing.plugin import RULES
from delvebook.systems.gearing.tables import rank
from delvebook.ui.characters.experience_tab import ExperienceTab
from delvebook.ui.characters.tab import CharacterTab, lay_out
from delvebook.ui.kit.fields import limit_field, show_value, text_field, tick_box
from delvebook.ui.kit.row_list import Line, RowList
from delvebook.ui.kit.widgets import STRETCH, button, card, label, row


class LevelsTab(ExperienceTab[Adventurer]):
    def build(self) -> None:
        super().build()
        self._lose = button("Lose a level", lambda: self.attempt(operations.lose_level))
        self.buttons.addWidget(self._lose)
        self.oath = text_field("Oath", "One particular deed, worthy of a song")
        self._oath, self._terms = self.saved_text(self.oath, "oath"), label(role="muted", wrap=True)
        fulfilled = button("Fulfilled", lambda: self.attempt(operations.fulfil_oath))
        self.more.addWidget(card(row(label("Oath", "strong"), (self.oath, 1), fulfilled), self._terms))
        fulfilled.setEnabled(False)
        self.oath.textChanged.connect(lambda text: fulfilled.setEnabled(bool(text.strip())))

    def refresh(self, character: Character, hero: Adventurer) -> None:
        super().refresh(character, hero)
        rolled, most = hero.hit_rolls[-1].total, numbers.hit_points(hero).total
        about = f"This level’s roll was {rolled}, and {most} hp stands."
        if hero.level < CHARACTER_LEVEL.high:
            about += f" Level {hero.level + 1} rolls {rank(hero.level + 1, self.book).hit_dice}."
        self.about.setText(about)
        self._lose.setEnabled(hero.level > 1)
        self._oath.show(hero.oath)
        self._terms.setText(experience.oath_terms(hero, self.book))

    def advance_verb(self, hero: Adventurer, career: LevelProgress) -> str:
        return "" if career.goal is None else "Advance a level"

    def advance(self, career: LevelProgress) -> None:
        self.take_level(operations.advance)


_TERMS = (
    "A hireling takes half a share of treasure and its XP, and no XP for exploring or for monsters. "
    "The rules set no wage: enter what is agreed in the ledger."
)


class HirelingsTab(CharacterTab[Adventurer]):
    def build(self) -> None:
        self.count = limit_field("How many to hire", operations.HIRED_AT_ONCE)
        self.hirelings = RowList[str](
            "Hirelings",
            ("Name", "Level", "AC", "hp", "Weapons"),
            "No hirelings. Press Hire to take some on, equipped.",
        )
        self.is_hireling = tick_box(
            "This character is a hireling",
            lambda: self.attempt(operations.set_hireling, self.is_hireling.isChecked()),
        )
        buttons = row(
            self.count,
            button(
                "Hire", lambda: self.attempt(operations.hire, self.count.value()), "user-plus", primary=True
            ),
            self.hirelings.button_for("Open sheet", self.workspace.select, default=True),
            self.hirelings.button_for("Dismiss", self.refusal_bar.bound(operations.dismiss)),
            STRETCH,
            self.is_hireling,
        )
        lay_out(self, label(_TERMS, "muted", wrap=True), (self.hirelings, 1), buttons, self.refusal_bar)

    def refresh(self, character: Character, hero: Adventurer) -> None:
        show_value(self.is_hireling, hero.hireling)
        self.hirelings.show_lines(map(self._line, hirelings(character, self.workspace.records)))

    def _line(self, character: Character) -> Line[str]:
        hero = RULES.hero(character)
        cells = (
            character.name + (" (dead)" if character.dead else ""),
            str(hero.level),
            str(numbers.armour_class(hero, self.book).total),
            str(numbers.hit_points(hero).total),
            ", ".join(weapon.name for weapon in hero.weapons),
        )
        return Line(character.id, cells, character.dead)
