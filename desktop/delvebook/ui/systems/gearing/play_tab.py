"""Wounds, the shield, a death, and what each roll needs."""

from msgspec.structs import replace

from delvebook.dice import Roller, fresh_seed
from delvebook.records import Change
from delvebook.systems.character import Character
from delvebook.systems.gearing import company, gear, numbers
from delvebook.systems.gearing.creation import Draft
from delvebook.systems.gearing.hero import SCORE_NAMES, Adventurer
from delvebook.systems.gearing.tables import Weapon
from delvebook.ui.characters.editor import CharacterEditor, CharacterTab
from delvebook.ui.kit.widgets import STRETCH, button, card, label, row
from delvebook.ui.systems.common.dice import DiceChoice
from delvebook.ui.systems.common.fields import number_field, show_value, tick_box
from delvebook.ui.systems.common.health import HealthPanel
from delvebook.ui.systems.common.row_list import Line, RowList
from delvebook.ui.systems.common.tabs import lay_out, section
from delvebook.ui.wizard.start import open_wizard


class PlayTab(CharacterTab[Adventurer]):
    def __init__(self, editor: CharacterEditor[Adventurer]) -> None:
        super().__init__(editor)
        self.health = HealthPanel(
            editor, lambda name, lost: editor.change(name, lambda hero: replace(hero, wounds=lost))
        )
        self.dice = DiceChoice()
        self.foe_ac = number_field("The foe’s AC", -10, 9, value=9)
        self.foe_ac.valueChanged.connect(lambda: self.refresh(editor.character, editor.hero))
        self._needs, self._tests, self.damage = label(role="strong"), label(wrap=True), label(wrap=True)
        self.weapons = RowList[Weapon](
            "Weapons", ("Weapon", "Damage", ""), "No weapons. Buy one on the Gear tab."
        )
        self._break = button(
            "Break the shield", lambda: editor.change("Break the shield", gear.sacrifice_shield)
        )
        self._break.setToolTip("Before damage is rolled, to cancel one ordinary hit")
        self.died_well = tick_box("A good death: the replacement starts at level 2", self._judge_death)
        self._death = section(
            "Dead",
            self.died_well,
            row(
                button("Roll a replacement", self._roll_replacement, "dice-5"),
                button("Step by step…", self._open_wizard),
                STRETCH,
            ),
        )
        fight = section(
            "In a fight",
            row(label("Foe’s AC"), self.foe_ac, self._needs, STRETCH, self._break),
            (self.weapons, 1),
            row(
                self.weapons.button_for("Roll damage", self._roll_damage, default=True),
                (self.damage, 1),
                self.dice,
            ),
        )
        lay_out(self, card(self.health), self._death, (fight, 1), card(self._tests))

    def refresh(self, character: Character, hero: Adventurer) -> None:
        book = self.workspace.book
        self.health.show_health(numbers.hit_points_left(hero), numbers.hit_points(hero).total)
        self._death.setVisible(character.dead and not hero.hireling)
        show_value(self.died_well, hero.died_well)
        self._break.setEnabled(hero.shield is not None)
        needs = numbers.roll_to_hit(hero, self.foe_ac.value(), book)
        self._needs.setText(f"Hit on {needs}+" if needs <= numbers.TO_HIT else "No roll hits")
        self.weapons.show_lines(
            Line(weapon, (weapon.name, numbers.DAMAGE_IN_WORDS[weapon.size], gear.in_brief(weapon)))
            for weapon in hero.weapons
        )
        passes = ", ".join(f"{name} {numbers.highest_pass(hero, name, book)}" for name in SCORE_NAMES)
        self._tests.setText(f"A test passes on at most: {passes}.")
        self.damage.clear()

    def _roll_damage(self, weapon: Weapon) -> None:
        def roll(roller: Roller) -> None:
            total = numbers.roll_damage(weapon, roller)
            self.damage.setText(f"{total} damage, from {' and '.join(map(str, roller.log[-1].faces))}.")

        self.workspace.edit(lambda: self.dice.run(roll))

    def _judge_death(self) -> None:
        self.editor.change("Judge a death", lambda hero: replace(hero, died_well=self.died_well.isChecked()))

    def _roll_replacement(self) -> None:
        def rolled() -> Change:
            made = company.replacement(self.editor.character, self.workspace.book, Roller(fresh_seed()))
            return Change(f"Roll {made.name}", [made])

        self.workspace.add(rolled)

    def _open_wizard(self) -> None:
        level = company.replacement_level(self.editor.hero)
        draft = Draft(seed=fresh_seed(), level=level, player=self.editor.character.player)
        open_wizard(self.workspace, self.window(), self.editor.rules.id, draft)
