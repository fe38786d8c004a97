"""Wounds, the shield, and what each roll needs."""

from delvebook.characters.character import Character
from delvebook.characters.sheet import Figure
from delvebook.systems.gearing import gear, numbers
from delvebook.systems.gearing.hero import SCORE_NAMES, Adventurer
from delvebook.systems.gearing.tables import Weapon
from delvebook.ui.characters.editor import CharacterEditor, CharacterTab
from delvebook.ui.kit.fields import number_field
from delvebook.ui.kit.row_list import Line, RowList
from delvebook.ui.kit.widgets import STRETCH, button, card, label, row
from delvebook.ui.systems.common.health import HealthPanel
from delvebook.ui.systems.common.tabs import lay_out, section


class PlayTab(CharacterTab[Adventurer]):
    def __init__(self, editor: CharacterEditor[Adventurer]) -> None:
        super().__init__(editor)
        self.health = HealthPanel(self._hurt)
        self.foe_ac = number_field("The foe’s AC", -10, 9, value=9)
        self.foe_ac.valueChanged.connect(lambda: self.refresh(editor.character, editor.hero))
        self._tests = label(wrap=True)
        self.weapons = RowList[Weapon](
            "Weapons", ("Weapon", "Hits on", "Damage", "Notes"), "No weapons. Buy one on the Gear tab."
        )
        self._break = button(
            "Break the shield", lambda: editor.change("Break the shield", gear.sacrifice_shield)
        )
        self._break.setToolTip("Before damage is rolled, to cancel one ordinary hit")
        fight = section(
            "In a fight",
            row(label("Foe’s AC"), self.foe_ac, STRETCH, self._break),
            (self.weapons, 1),
            row(self.weapons.button_for("Attack…", self._roll_attack, default=True), STRETCH),
        )
        lay_out(self, card(self.health), (fight, 1), card(self._tests))

    def refresh(self, character: Character, hero: Adventurer) -> None:
        book = self.workspace.book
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
        self.editor.roll_figure(
            Figure(weapon.name, "", key=numbers.attack_key(weapon)), {"ac": self.foe_ac.value()}
        )

    def _hurt(self, verb: str, points: int) -> None:
        self.editor.change(f"{verb} {self.editor.character.name}", lambda hero: numbers.hurt(hero, points))
