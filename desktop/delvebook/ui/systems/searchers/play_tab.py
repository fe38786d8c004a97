"""Today's hit points, and what each weapon needs against the foe of the moment."""

from delvebook.characters.character import Character
from delvebook.characters.figures import marked
from delvebook.characters.sheet import Figure
from delvebook.systems.searchers import combat, numbers
from delvebook.systems.searchers.hero import Searcher
from delvebook.ui.characters.editor import CharacterEditor, CharacterTab
from delvebook.ui.kit import real_dice
from delvebook.ui.kit.fields import number_field, tick_box
from delvebook.ui.kit.row_list import Line, RowList
from delvebook.ui.kit.widgets import STRETCH, button, card, label, row
from delvebook.ui.systems.common.health import HealthPanel
from delvebook.ui.systems.common.tabs import lay_out, section

_CIRCUMSTANCES = {
    "shielded_foe": "Foe has a shield",
    "in_dungeon": "In a dungeon",
    "thrown": "Thrown",
    "long_range": "Past short range",
    "by_surprise": "By surprise",
    "natural_20": "Natural 20",
}


class PlayTab(CharacterTab[Searcher]):
    def __init__(self, editor: CharacterEditor[Searcher]) -> None:
        super().__init__(editor)
        self.health = HealthPanel(self._hurt)
        self._rolled, self._attacks_a_round = label(role="muted", wrap=True), label(role="muted")
        self._rest = button("Rest for a turn", lambda: self._hurt("Rest", -editor.hero.wounds), "heart-plus")
        self.foe_ac = number_field("The foe’s AC", -10, 9, value=9)
        self.foe_hd = number_field("The strongest foe’s hit dice", 1, 99, value=1)
        self.circumstances = {key: tick_box(text, self._show_attacks) for key, text in _CIRCUMSTANCES.items()}
        self.attacks = RowList[int](
            "Attacks",
            ("Weapon", "Attack", "Hits on", "Damage", "Initiative", "Working"),
            "No weapons. Add one on the Gear tab.",
        )
        for field in (self.foe_ac, self.foe_hd):
            field.valueChanged.connect(self._show_attacks)
        boxes = list(self.circumstances.values())
        new_day = button("New day", self._new_day, "dice-5", primary=True)
        lay_out(
            self,
            card(self.health, self._rolled, row(new_day, self._rest, STRETCH)),
            (
                section(
                    "In a fight",
                    row(label("Foe’s AC"), self.foe_ac, label("HD"), self.foe_hd, *boxes[:2], STRETCH),
                    row(*boxes[2:], STRETCH),
                    (self.attacks, 1),
                    row(
                        self.attacks.button_for("Attack…", self._roll_attack, default=True),
                        STRETCH,
                        self._attacks_a_round,
                    ),
                ),
                1,
            ),
        )

    def refresh(self, character: Character, hero: Searcher) -> None:
        most, left = numbers.hit_points(hero), numbers.hit_points_left(hero)
        down = "At 0 hp: out for a full day. Unless his own spell did it, he must save or die." * (not left)
        self.health.show_health(left, most.total, "Dead." if character.dead else down)
        self._rest.setEnabled(bool(hero.wounds and left))
        faces = ", ".join(map(str, hero.today.faces))
        self._rolled.setText(
            f"Rolled today: {faces}. A new day rolls {numbers.hit_dice(hero, self.workspace.book)}."
        )
        self._show_attacks()

    def _attack(self, hero: Searcher, place: int) -> combat.Attack:
        situation = combat.Situation(**{key: box.isChecked() for key, box in self.circumstances.items()})
        return combat.attack(hero, hero.weapons[place], self.workspace.book, situation)

    def _show_attacks(self) -> None:
        hero, lines = self.editor.hero, []
        for place, weapon in enumerate(hero.weapons):
            attack = self._attack(hero, place)
            needs = attack.needs(self.foe_ac.value())
            cells = (
                weapon.name,
                marked(attack.bonus, "{:+}"),
                f"{needs}+" if needs <= numbers.SUCCESS else "never",
                attack.damage,
                f"{attack.initiative:+}",
                str(attack.bonus),
            )
            lines.append(Line(place, cells))
        self.attacks.show_lines(lines)
        twice = self.foe_hd.value() <= combat.second_attack_up_to(hero)
        self._attacks_a_round.setText("Two attacks a round" if twice else "One attack a round")

    def _hurt(self, verb: str, points: int) -> None:
        self.editor.change(f"{verb} {self.editor.character.name}", lambda hero: numbers.hurt(hero, points))

    def _new_day(self) -> None:
        book = self.workspace.book
        self.editor.change(
            "Roll a new day’s hit points",
            lambda hero: real_dice.roll(self, lambda dice: numbers.new_day(hero, book, dice)),
        )

    def _roll_attack(self, place: int) -> None:
        weapon = self.editor.hero.weapons[place]
        answers = {key: int(box.isChecked()) for key, box in self.circumstances.items()}
        figure = Figure(weapon.name, "", key=combat.attack_key(weapon))
        self.editor.roll_figure(figure, {"ac": self.foe_ac.value(), **answers})
