"""A hero beside the rules: the rows that apply, what is worn and held, hit points and experience."""

from collections.abc import Iterator
from functools import cached_property
from typing import TYPE_CHECKING

from msgspec import Struct

from delvebook.core.dice import Breakdown, Term
from delvebook.core.rulebook import Rulebook
from delvebook.systems.solstice import tables
from delvebook.systems.solstice.hero import Advance, Hero, Item
from delvebook.systems.solstice.tables import KOBOLD, CharacterClass, Family, LevelRow, Race, ScoreRow
from delvebook.systems.solstice.wares import Armour, is_shield

if TYPE_CHECKING:
    from delvebook.systems.play_checks import Scene

KOBOLD_HIT_POINTS = 3
LEATHER_AC = 7
_SHORT_CLASS = {"Fighting Man": "FM", "Magic User": "MU"}


class Career(Struct, frozen=True):
    """Where a character stands in one class."""

    rules: CharacterClass
    row: LevelRow
    cap: int
    xp: int
    xp_percent: Breakdown
    next_xp: int | None
    """None at the cap."""

    @property
    def name(self) -> str:
        return self.rules.name

    @property
    def short_name(self) -> str:
        return _SHORT_CLASS.get(self.name, self.name)

    @property
    def level(self) -> int:
        return self.row.level

    @property
    def training_cost(self) -> int:
        """S48: 1% of the new level's XP, rounded up."""
        return -(-(self.next_xp or 0) // 100)

    @property
    def may_train(self) -> bool:
        return self.next_xp is not None and self.xp >= self.next_xp


class Profile:
    def __init__(self, hero: Hero, book: Rulebook) -> None:
        self.hero, self.book = hero, book
        known = None if hero.monster else tables.races(book).get(hero.race)
        self.race = known or Race(name=hero.race, pitch="", caps={})
        self.careers = [self._career(tables.classes(book)[name]) for name in hero.classes]
        in_use = [item for item in hero.items if item.in_use]
        self.shield = next((item for item in in_use if is_shield(item.ware)), None)
        self.worn: list[tuple[Item, Armour]] = sorted(
            (
                (item, item.ware)
                for item in in_use
                if isinstance(item.ware, Armour) and not is_shield(item.ware)
            ),
            key=lambda piece: (piece[1].suit_ac, piece[1].piece == "kit"),
        )
        """The armour, best piece first."""
        self.magic_in_use = [(item, item.magic) for item in in_use if item.magic]

    @classmethod
    def at(cls, scene: "Scene", character_id: str) -> "Profile":
        """A character at the table."""
        return cls(scene.hero(Hero, character_id), scene.book)

    def as_players_know(self) -> "Profile":
        known = self.hero.as_players_know()
        return self if known == self.hero else Profile(known, self.book)

    def _career(self, rules: CharacterClass) -> Career:
        level, cap = self.hero.level_in(rules.name), self.race.cap(rules.name)
        percent = Term(self.scored(rules.prime), self.effects(rules.prime).xp_percent)
        return Career(
            rules,
            tables.level_row(self.book, rules.table, level),
            cap,
            self.hero.xp_in(rules.name),
            self.figure(f"xp:{rules.name}", percent),
            tables.level_row(self.book, rules.table, level + 1).xp if level < cap else None,
        )

    def effects(self, ability: str) -> ScoreRow:
        return tables.score_row(self.book, self.hero.score(ability))

    def scored(self, ability: str) -> str:
        return f"{ability} ({self.hero.score(ability)})"

    def figure(self, key: str, base: Term, *adjustments: Term) -> Breakdown:
        """A sum, unless the referee has set the number of that key."""
        return Breakdown.sum(base, *adjustments).override(self.hero.overrides.get(key))

    def career(self, class_name: str) -> Career | None:
        return next((career for career in self.careers if career.name == class_name), None)

    @property
    def usual_career(self) -> Career | None:
        """Of two classes, the one that is behind and can still rise."""
        return min(self.careers, key=lambda career: (career.next_xp is None, career.xp), default=None)

    def of_family(self, family: Family) -> Career | None:
        return next((career for career in self.careers if career.rules.table == family), None)

    def hampered(self, rules: CharacterClass) -> bool:
        """S23: a Barbarian or Scout who has lost his bonuses to what he wears."""
        if rules.armour == "kit":
            return any(armour.piece != "kit" for _, armour in self.worn)
        if rules.armour == "leather":
            return bool(self.shield) or any(armour.suit_ac < LEATHER_AC for _, armour in self.worn)
        return False

    def acts_as(self, class_name: str) -> bool:
        career = self.career(class_name)
        return career is not None and not self.hampered(career.rules)

    @cached_property
    def hit_points(self) -> Breakdown:
        return self.hit_points_by_level()[-1].override(self.hero.overrides.get("hp"))

    def hit_points_by_level(self) -> list[Breakdown]:
        """At first level, then after each advance."""
        totals = [self._first_hit_points()]
        for name, levels, rolled in self._advances():
            # S16: with two classes, the old total grows only when this class has just taken the lead.
            leads = all(level < levels[name] for other, level in levels.items() if other != name)
            before, why = totals[-1].total, f"the dice gave only {rolled.total}"
            floor = Breakdown.sum(Term(f"{why}, so it stays at", before))
            if leads:
                floor = Breakdown.sum(Term("last level's total", before), Term(f"{why}, but a level adds", 1))
            totals.append(rolled if rolled.total >= floor.total else floor)
        return totals

    def rolled_hit_points(self) -> list[Breakdown]:
        """What the dice of each advance came to, whether or not that beat the old total."""
        return [rolled for _, _, rolled in self._advances()]

    def _advances(self) -> Iterator[tuple[str, dict[str, int], Breakdown]]:
        levels = dict.fromkeys(self.hero.classes, 1)
        for advance in self.hero.advances:
            name = advance.character_class
            levels[name] += 1
            yield name, levels, self._rolled(advance, levels[name])

    def _first_hit_points(self) -> Breakdown:
        if self.hero.monster:
            return Breakdown.sum(Term(f"{self.hero.monster.hit_dice} HD", self.hero.monster.hit_points))
        if self.race.name == KOBOLD:
            return Breakdown.sum(Term("Kobold", KOBOLD_HIT_POINTS))
        best = max((career.rules for career in self.careers), key=lambda rules: rules.hit_points)
        return Breakdown.sum(
            Term(f"a {best.name} starts with", best.hit_points),
            Term(self.scored("CON"), self.effects("CON").hit_points),
        )

    def _rolled(self, advance: Advance, level: int) -> Breakdown:
        if not advance.throws:
            return Breakdown.sum(Term(f"3 for each of {advance.dice} dice", KOBOLD_HIT_POINTS * advance.dice))
        each = self.effects("CON").hit_points

        def total(faces: tuple[int, ...]) -> int:
            return sum(max(1, face + each) for face in faces)

        faces = max(advance.throws, key=total)
        return Breakdown.sum(
            Term(f"dice ({', '.join(map(str, faces))})", sum(faces)),
            Term(self.scored("CON"), total(faces) - sum(faces)),
            Term("the level's fixed bonus", advance.pips),
            Term("Barbarian", level if advance.character_class == "Barbarian" else 0),
        )

    @property
    def hit_points_now(self) -> int:
        return self.hit_points.total - self.hero.wounds

    @property
    def hit_dice(self) -> str:
        if self.hero.monster:
            return self.hero.monster.hit_dice
        return max((career.row for career in self.careers), key=lambda row: (row.dice, row.pips)).hit_dice

    @property
    def dead_at(self) -> Breakdown:
        return self.figure("dead", Term("level", -self.hero.level), Term("one more", -1))

    @property
    def daily_healing(self) -> Breakdown:
        dice = max((career.row.dice for career in self.careers), default=self.hero.level)
        return self.figure("healing", Term("hit dice", dice))

    @property
    def raise_percent(self) -> Breakdown:
        return self.figure("raise", Term(self.scored("CON"), self.effects("CON").raise_percent))

    @property
    def drop_percent(self) -> Breakdown:
        """The chance of dropping what is in hand when surprised."""
        return self.figure("drop", Term("base", 26), Term("level", -min(26, self.hero.level)))

    @property
    def hireling_limit(self) -> Breakdown:
        row = tables.charisma_row(self.book, self.hero.score("CHA"))
        return self.figure("hirelings", Term(self.scored("CHA"), row.hirelings))

    @property
    def follower_limit(self) -> int:
        return 1 + (self.hero.level >= 4) + (self.hero.level >= 7)


def held_to(least: int, most: int, *terms: Term) -> tuple[Term, ...]:
    """The terms, and one more if it takes that to keep their sum in bounds."""
    total = sum(term.amount for term in terms)
    held = max(least, min(most, total))
    return (*terms, Term(f"to keep to the limit of {held}", held - total))
