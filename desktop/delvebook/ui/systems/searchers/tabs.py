"""The tabs of the living sheet that only Searchers has."""

from delvebook.characters.character import Character
from delvebook.characters.figures import marked
from delvebook.characters.sheet import Figure
from delvebook.core.limits import CHARACTER_LEVEL
from delvebook.operations import characters
from delvebook.systems.searchers import combat, numbers, operations, tables
from delvebook.systems.searchers.hero import Searcher, xp_for
from delvebook.ui.characters.ledger import Ledger, Progress
from delvebook.ui.characters.tab import CharacterTab
from delvebook.ui.kit.fields import choice_field, number_field, show_value, text_field, tick_box
from delvebook.ui.kit.row_list import Line, RowList
from delvebook.ui.kit.widgets import STRETCH, MessageLabel, button, card, label, row
from delvebook.ui.saved_text import SavedText
from delvebook.ui.systems.common.health import HealthPanel
from delvebook.ui.systems.common.tabs import captioned, lay_out, section
from delvebook.ui.systems.searchers.spell_names import SpellNames, spells_in

_CIRCUMSTANCES = {
    "shielded_foe": "Foe has a shield",
    "in_dungeon": "In a dungeon",
    "thrown": "Thrown",
    "long_range": "Past short range",
    "by_surprise": "By surprise",
    "natural_20": "Natural 20",
}


class PlayTab(CharacterTab[Searcher]):
    def build(self) -> None:
        self.health = HealthPanel(self.refusal_bar.bound(characters.wound))
        self._rolled, self._attacks_a_round = label(role="muted", wrap=True), label(role="muted")
        self._rest = button(
            "Rest for a turn", lambda: self.attempt(characters.wound, -self.hero.wounds), "heart-plus"
        )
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
        new_day = button("New day", lambda: self.attempt(operations.new_day), "dice-5", primary=True)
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
            self.refusal_bar,
        )

    def refresh(self, character: Character, hero: Searcher) -> None:
        most, left = numbers.hit_points(hero), numbers.hit_points_left(hero)
        down = (
            "At 0 hp: out for a full day. Unless his own spell did it, he must save or die."
            if not left
            else ""
        )
        self.health.show_health(left, most.total, "Dead." if character.dead else down)
        self._rest.setEnabled(bool(hero.wounds and left))
        faces = ", ".join(map(str, hero.today.faces))
        self._rolled.setText(f"Rolled today: {faces}. A new day rolls {numbers.hit_dice(hero, self.book)}.")
        self._show_attacks()

    def _attack(self, hero: Searcher, place: int) -> combat.Attack:
        situation = combat.Situation(**{key: box.isChecked() for key, box in self.circumstances.items()})
        return combat.attack(hero, hero.weapons[place], self.book, situation)

    def _show_attacks(self) -> None:
        hero, lines = self.hero, []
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

    def _roll_attack(self, place: int) -> None:
        weapon = self.hero.weapons[place]
        answers = {key: int(box.isChecked()) for key, box in self.circumstances.items()}
        figure = Figure(weapon.name, "", key=combat.attack_key(weapon))
        self.roll_figure(figure, {"ac": self.foe_ac.value(), **answers})


class SpellsTab(CharacterTab[Searcher]):
    def build(self) -> None:
        self.names, self.warning = SpellNames(), MessageLabel("warning")
        self._saved = SavedText(
            self.names.text,
            self.workspace,
            lambda text: operations.write_spells(self.character, spells_in(text)),
        )
        self._cast = button("Cast…", lambda: self.roll_figure(Figure("Casting", "", key="cast")), "wand")
        price = (
            "A d6 for each level of the spell: each 1 or 2 costs 1 hp, and then a save against ageing a year."
        )
        lay_out(
            self, (self.names, 1), self.warning, card(row((label(price, "muted", wrap=True), 1), self._cast))
        )

    def refresh(self, character: Character, hero: Searcher) -> None:
        self._saved.show("\n".join(hero.spells))
        self.names.show_limit(numbers.spell_limit(hero).total, self.book)
        self.warning.say(self.names.excess())
        self._cast.setEnabled(bool(hero.spells))


class ExperienceTab(CharacterTab[Searcher]):
    def build(self) -> None:
        self.progress = Progress()
        rule = label(
            "A level needs no training. New hit dice count from the next day’s roll.", "muted", wrap=True
        )
        self.level = number_field("Level", CHARACTER_LEVEL.low, CHARACTER_LEVEL.high)
        self.ledger = Ledger(self)
        set_level = button("Set level", lambda: self.attempt(operations.set_level, self.level.value()))
        lay_out(
            self,
            card(row((self.progress, 1), self.level, set_level), rule),
            self.refusal_bar,
            (self.ledger, 1),
        )

    def refresh(self, character: Character, hero: Searcher) -> None:
        goal = xp_for(hero.level + 1) if hero.level < CHARACTER_LEVEL.high else None
        self.progress.show_progress(f"{hero.calling} {hero.level}", hero.xp, xp_for(hero.level), goal)
        show_value(self.level, hero.level)
        self.ledger.show_ledger(hero)


class DetailsTab(CharacterTab[Searcher]):
    def build(self) -> None:
        self.race = choice_field("Race", list(tables.races(self.book)))
        self.calling = choice_field("Class", tables.CLASS_NAMES)
        self.aged = number_field("Years aged by magic", 0, 999)
        self.description, self.background = text_field("Description"), text_field("Background")
        self._description = self.saved_text(self.description, "description")
        self._background = self.saved_text(self.background, "background")
        self.race.currentTextChanged.connect(self.refusal_bar.bound(operations.set_race))
        self.calling.currentTextChanged.connect(self.refusal_bar.bound(operations.set_class))
        self.aged.valueChanged.connect(self.refusal_bar.bound(operations.set_age))
        lay_out(
            self,
            section("In two lines", captioned(self.description), captioned(self.background)),
            section(
                "Race and class",
                row(self.race, self.calling, STRETCH, label("Years aged by magic"), self.aged),
                label(
                    "Every number follows a change here. Gear and today’s hit points stay.",
                    "muted",
                    wrap=True,
                ),
            ),
            self.refusal_bar,
            STRETCH,
        )

    def refresh(self, character: Character, hero: Searcher) -> None:
        self._description.show(hero.description)
        self._background.show(hero.background)
        show_value(self.race, hero.race)
        show_value(self.calling, hero.calling)
        show_value(self.aged, hero.years_aged)
