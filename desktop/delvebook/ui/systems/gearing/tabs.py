"""The tabs of the living sheet that only Gearing's rules have."""

from delvebook.characters.character import Character
from delvebook.characters.sheet import Figure
from delvebook.core.limits import CHARACTER_LEVEL
from delvebook.operations import characters
from delvebook.systems.gearing import experience, gear, numbers, operations
from delvebook.systems.gearing.hero import SCORE_NAMES, Adventurer
from delvebook.systems.gearing.plugin import RULES
from delvebook.systems.gearing.tables import Weapon, rank
from delvebook.ui.characters.ledger import Ledger, Progress
from delvebook.ui.characters.tab import CharacterTab
from delvebook.ui.kit.fields import number_field, show_value, text_field, tick_box
from delvebook.ui.kit.row_list import Line, RowList
from delvebook.ui.kit.widgets import STRETCH, button, card, label, row
from delvebook.ui.systems.common.health import HealthPanel
from delvebook.ui.systems.common.tabs import lay_out, section


class PlayTab(CharacterTab[Adventurer]):
    def build(self) -> None:
        self.health = HealthPanel(self.refusal_bar.bound(characters.wound))
        self.foe_ac = number_field("The foe’s AC", -10, 9, value=9)
        self.foe_ac.valueChanged.connect(lambda: self.refresh(self.character, self.hero))
        self._tests = label(wrap=True)
        self.weapons = RowList[Weapon](
            "Weapons", ("Weapon", "Hits on", "Damage", "Notes"), "No weapons. Buy one on the Gear tab."
        )
        self._break = button("Break the shield", lambda: self.attempt(operations.break_shield))
        self._break.setToolTip("Before damage is rolled, to cancel one ordinary hit")
        fight = section(
            "In a fight",
            row(label("Foe’s AC"), self.foe_ac, STRETCH, self._break),
            (self.weapons, 1),
            row(self.weapons.button_for("Attack…", self._roll_attack, default=True), STRETCH),
        )
        lay_out(self, card(self.health), (fight, 1), card(self._tests), self.refusal_bar)

    def refresh(self, character: Character, hero: Adventurer) -> None:
        book = self.book
        self.health.show_health(
            numbers.hit_points_left(hero),
            numbers.hit_points(hero).total,
            ("Died well." if hero.died_well else "Dead.") * character.dead,
        )
        self._break.setEnabled(hero.shield is not None)

        def needs(weapon: Weapon) -> str:
            least = numbers.roll_to_hit(hero, self.foe_ac.value(), book, weapon)
            return f"{least}+" if least <= numbers.TO_HIT else "never"

        self.weapons.show_lines(
            Line(
                weapon,
                (weapon.name, needs(weapon), numbers.DAMAGE_IN_WORDS[weapon.size], gear.in_brief(weapon)),
            )
            for weapon in hero.weapons
        )
        passes = ", ".join(f"{name} {numbers.highest_pass(hero, name, book)}" for name in SCORE_NAMES)
        self._tests.setText(f"A test passes on at most: {passes}.")

    def _roll_attack(self, weapon: Weapon) -> None:
        self.roll_figure(Figure(weapon.name, "", key=numbers.attack_key(weapon)), {"ac": self.foe_ac.value()})


class ExperienceTab(CharacterTab[Adventurer]):
    def build(self) -> None:
        self.progress, self.goal = Progress(), label(role="muted", wrap=True)
        self._advance = button(
            "Advance a level", lambda: self.attempt(operations.advance), "arrow-up", primary=True
        )
        self._lose = button("Lose a level", lambda: self.attempt(operations.lose_level))
        self.oath = text_field("Oath", "One particular deed, worthy of a song")
        self._oath = self.saved_text(self.oath, "oath")
        self._terms = label(role="muted", wrap=True)
        self.ledger = Ledger(self)
        lay_out(
            self,
            card(row((self.progress, 1), self._advance, gap=16), self.goal, row(self._lose, STRETCH)),
            card(
                row(
                    label("Oath", "strong"),
                    (self.oath, 1),
                    button("Fulfilled", lambda: self.attempt(operations.fulfil_oath)),
                ),
                self._terms,
            ),
            self.refusal_bar,
            (self.ledger, 1),
        )

    def refresh(self, character: Character, hero: Adventurer) -> None:
        book = self.book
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
        self.ledger.show_ledger(hero)


_TERMS = (
    "A hireling takes half a share of treasure and its XP, and no XP for exploring or for monsters. "
    "The rules set no wage: enter what is agreed in the ledger."
)


class HirelingsTab(CharacterTab[Adventurer]):
    def build(self) -> None:
        self.count = number_field(
            "How many to hire", operations.HIRED_AT_ONCE.low, operations.HIRED_AT_ONCE.high
        )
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
        self.hirelings.show_lines(map(self._line, RULES.hirelings(character, self.workspace.records)))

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
