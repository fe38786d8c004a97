"""Attacks, damage and the price of casting."""

from collections import Counter
from collections.abc import Sequence

from msgspec import Struct
from msgspec.structs import replace

from delvebook.characters.figures import figure
from delvebook.characters.sheet import Figure
from delvebook.core.dice import Breakdown, Roller, Term
from delvebook.core.errors import Refusal
from delvebook.core.rulebook import Rulebook
from delvebook.core.wording import folded
from delvebook.systems.searchers import numbers
from delvebook.systems.searchers.hero import Searcher
from delvebook.systems.searchers.tables import FIGHTER, THIEF, Weapon, name_of, race_named

SLOW = -2
MISSILE_PENALTY = -2


class Situation(Struct, frozen=True, kw_only=True):
    shielded_foe: bool = False
    in_dungeon: bool = False
    long_range: bool = False
    thrown: bool = False
    by_surprise: bool = False
    natural_20: bool = False


class Attack(Struct, frozen=True):
    bonus: Breakdown
    initiative: int
    dice: int
    damage_bonus: int

    def needs(self, armour_class: int) -> int:
        return roll_needed(self.bonus.total, armour_class)

    @property
    def damage(self) -> str:
        return f"{self.dice}d6{self.damage_bonus:+}" if self.damage_bonus else f"{self.dice}d6"


class Casting(Struct, frozen=True):
    damage: int
    aged: bool


def roll_needed(bonus: int, armour_class: int) -> int:
    """The least d20 roll that hits. Over 20, none does."""
    return max(1, numbers.SUCCESS - armour_class - bonus)


def like_dice(faces: Sequence[int]) -> int:
    """Dice that show the same face are added up, and the greatest sum counts (U7)."""
    return max(face * count for face, count in Counter(faces).items())


def attack_key(weapon: Weapon) -> str:
    return f"attack with {folded(name_of(weapon))}"


def _standing_bonus(hero: Searcher, weapon: Weapon, book: Rulebook) -> Breakdown:
    level = hero.level
    skilled = hero.calling == FIGHTER or (hero.calling == THIEF and weapon.thieves_weapon)
    favoured = folded(weapon.name) == folded(race_named(hero.race, book).favoured_weapon)
    return Breakdown.sum(
        Term("level", level) if skilled else Term("half level", level // 2),
        Term(hero.race, int(favoured)),
        Term("magic", weapon.plus),
    ).override(hero.overrides.get(attack_key(weapon)))


def attack(hero: Searcher, weapon: Weapon, book: Rulebook, situation: Situation | None = None) -> Attack:
    at = situation or Situation()
    missile = weapon.missile or (at.thrown and weapon.thrown)
    bonus = _standing_bonus(hero, weapon, book)
    changes = [
        Term("against a shield", (weapon.against_shields + MISSILE_PENALTY * missile) * at.shielded_foe),
        Term("in a dungeon", weapon.in_dungeons * at.in_dungeon),
        Term("past short range", MISSILE_PENALTY * (missile and at.long_range)),
    ]
    if any(change.amount for change in changes):
        standing = [Term("set by the referee", bonus.total)] if bonus.overridden else bonus.terms
        bonus = Breakdown.sum(*standing, *changes)
    backstab = hero.calling == THIEF and at.by_surprise and not missile
    might = hero.level // 2 if hero.calling == FIGHTER and not missile else 0
    return Attack(
        bonus,
        initiative=numbers.initiative(hero, book).total + SLOW * weapon.slow,
        dice=weapon.dice + at.natural_20 + hero.level * backstab,
        damage_bonus=might + (0 if weapon.missile or "sword" in folded(weapon.name) else weapon.plus),
    )


def attack_figure(hero: Searcher, weapon: Weapon, book: Rulebook) -> Figure:
    return figure(f"{name_of(weapon)} attack", attack(hero, weapon, book).bonus, attack_key(weapon), "{:+}")


def second_attack_up_to(hero: Searcher) -> float:
    """The most hit dice that the strongest foe may have for two attacks a round (U11); 0 if never."""
    return hero.level / 2 if hero.calling == FIGHTER else 0


def cast(hero: Searcher, spell_level: int, book: Rulebook, roller: Roller) -> Casting:
    if not 1 <= spell_level <= hero.level:
        raise Refusal(f"A level {hero.level} wizard cannot cast at level {spell_level}.")
    damage = sum(face <= 2 for face in roller.faces(spell_level, 6, "The strain of casting"))
    aged = damage > 0 and roller.die(20, "Save against ageing") < numbers.save_target(hero, book).total
    return Casting(damage, aged)


def after_casting(hero: Searcher, casting: Casting) -> Searcher:
    lost = min(casting.damage, numbers.hit_points_left(hero))
    return replace(hero, wounds=hero.wounds + lost, years_aged=hero.years_aged + casting.aged)
