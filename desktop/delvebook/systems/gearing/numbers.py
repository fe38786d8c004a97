"""The numbers of a character under Gearing's rules, each with its working, and what they do to a roll."""

from typing import Literal

from msgspec.structs import replace

from delvebook.core.dice import Breakdown, Roller, Term
from delvebook.core.rulebook import Rulebook
from delvebook.systems.gearing.hero import SCORE_NAMES, Adventurer
from delvebook.systems.gearing.tables import TIES_PASS, Weapon, rank, unarmoured

Save = Literal["physique", "dodge", "warding"]
SAVES: tuple[Save, ...] = ("physique", "dodge", "warding")
TO_HIT = 20
RIPOSTE_BELOW = 7
REPUTATION = 4
DAMAGE = {"light": "2d6kl1", "medium": "1d6", "heavy": "2d6kh1"}
DAMAGE_IN_WORDS = {"light": "lower of 2d6", "medium": "1d6", "heavy": "higher of 2d6"}


def score(hero: Adventurer, name: str) -> Breakdown:
    rolled = Breakdown.sum(Term("3d6 gave", hero.scores[SCORE_NAMES.index(name)]))
    return rolled.override(hero.overrides.get(name.lower()))


def best_level(hero: Adventurer) -> int:
    """Hit points are rolled anew at each level, and the highest total stands (G2)."""
    return max(enumerate(hero.hit_rolls, 1), key=lambda pair: pair[1].total)[0]


def hit_points(hero: Adventurer) -> Breakdown:
    level = best_level(hero)
    best = hero.hit_rolls[level - 1]
    dice = Term(f"level {level} dice ({'+'.join(map(str, best.faces))})", sum(best.faces))
    return Breakdown.sum(dice, Term("bonus", best.adds)).override(hero.overrides.get("hp"))


def hit_points_left(hero: Adventurer) -> int:
    return max(0, hit_points(hero).total - hero.wounds)


def attack_bonus(hero: Adventurer, book: Rulebook) -> Breakdown:
    bonus = Term(f"level {hero.level} gives", rank(hero.level, book).attack_bonus)
    return Breakdown.sum(bonus).override(hero.overrides.get("attack"))


def attack_key(weapon: Weapon) -> str:
    return f"attack with {weapon.name}"


def roll_needed(bonus: int, foe_ac: int) -> int:
    """The least d20 roll that hits. Over 20, none does."""
    return max(1, TO_HIT - foe_ac - bonus)


_SPECIAL_NUMBERS = (
    *("condition", "bonus", "target_ac", "as_heavy", "adds_on_six", "foes_bonus"),
    *("ripostes", "reloads", "aim_bonus", "again_on_kill", "again_on_throw"),
)


def in_play(weapon: Weapon, book: Rulebook) -> Weapon:
    """Format 1 kept only the words of a special, so its numbers are those of the row with the same words."""
    if weapon.special and not any(getattr(weapon, name) for name in _SPECIAL_NUMBERS):
        for row in book.rows("gearing.weapons", Weapon):
            if row.special == weapon.special:
                return replace(weapon, **{name: getattr(row, name) for name in _SPECIAL_NUMBERS})
    return weapon


def with_special(weapon: Weapon, foe_ac: int, condition_met: bool) -> tuple[int, int]:
    """What the weapon adds to the roll, and the AC that it meets."""
    applies = condition_met or not weapon.condition
    return (weapon.bonus, weapon.target_ac or foe_ac) if applies else (0, foe_ac)


def roll_to_hit(hero: Adventurer, foe_ac: int, book: Rulebook, weapon: Weapon | None = None) -> int:
    bonus, ac = with_special(in_play(weapon, book), foe_ac, condition_met=False) if weapon else (0, foe_ac)
    return roll_needed(attack_bonus(hero, book).total + bonus + hero.plus_of(weapon), ac)


def damage_plus(hero: Adventurer, weapon: Weapon) -> int:
    """A magic sword's or bow's plus is only to hit (G16)."""
    return 0 if weapon.missile or weapon.riposte else hero.plus_of(weapon)


def damage_in_words(hero: Adventurer, weapon: Weapon, size: str = "") -> str:
    plus = damage_plus(hero, weapon)
    return DAMAGE_IN_WORDS[size or weapon.size] + (f" {plus:+}" if plus else "")


def _magic_ac(hero: Adventurer) -> int:
    return max(filter(None, map(hero.plus_of, (hero.armour, hero.shield))), default=0)


def armour_class(hero: Adventurer, book: Rulebook) -> Breakdown:
    armour, shield = hero.armour or unarmoured(book), hero.shield
    return Breakdown.sum(
        Term(armour.name.lower(), armour.ac),
        Term("shield", shield.ac_change if shield else 0),
        Term("magic", -_magic_ac(hero)),
    ).override(hero.overrides.get("ac"))


def item_slots(hero: Adventurer, book: Rulebook) -> Breakdown:
    magic = 0 if "ac" in hero.overrides else _magic_ac(hero)
    slots = Term("AC without magic" if magic else "AC", max(0, armour_class(hero, book).total + magic))
    return Breakdown.sum(slots).override(hero.overrides.get("slots"))


def save_number(hero: Adventurer, save: Save, book: Rulebook) -> int:
    """The number of the level table, which the roll must beat."""
    number: int = getattr(rank(hero.level, book), save)
    return number


def dodge_modifier(hero: Adventurer, book: Rulebook) -> int:
    return (hero.armour or unarmoured(book)).dodge


def save_target(hero: Adventurer, save: Save, book: Rulebook) -> Breakdown:
    """The least d20 roll that saves."""
    armour = hero.armour or unarmoured(book)
    terms = [
        Term(f"level {hero.level} gives", save_number(hero, save, book)),
        Term("to beat it", 0 if book.setting(TIES_PASS) else 1),
        Term(armour.name.lower(), -armour.dodge if save == "dodge" else 0),
        Term("magic armour", -hero.plus_of(hero.armour)),
    ]
    short_of_one = max(0, 1 - sum(term.amount for term in terms))
    worked = Breakdown.sum(*terms, Term("no die shows less than 1", short_of_one))
    return worked.override(hero.overrides.get(save))


def highest_pass(hero: Adventurer, score_name: str, book: Rulebook) -> int:
    """The greatest total that passes a test of that characteristic (G5)."""
    return score(hero, score_name).total - (0 if book.setting(TIES_PASS) else 1)


def roll_damage(weapon: Weapon, roller: Roller) -> int:
    """G6."""
    points = last = roller.roll(DAMAGE[weapon.size], "Damage")
    while weapon.adds_on_six and last == 6:
        last = roller.die(6, "More damage, for the 6")
        points += last
    return points


def as_swung(weapon: Weapon, condition_met: bool) -> Weapon:
    heavy = weapon.as_heavy and (condition_met or not weapon.condition)
    return replace(weapon, size="heavy") if heavy else weapon
