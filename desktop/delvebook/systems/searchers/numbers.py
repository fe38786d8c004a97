"""The standing numbers of a Searchers character, each with its working."""

from msgspec import Struct
from msgspec.structs import replace

from delvebook.characters.figures import with_override
from delvebook.core.dice import Breakdown, Roller, Term
from delvebook.core.rulebook import Rulebook
from delvebook.systems.searchers.hero import DayRoll, Searcher
from delvebook.systems.searchers.tables import Feat, calling_named, race_named, unarmoured

SUCCESS = 20
"""What an attack or a save must reach."""
FEAT_TARGET = 5
HP_PER_LEVEL_PAST_LIMIT = 2


class HitDice(Struct, frozen=True):
    count: int
    adds: int

    def __str__(self) -> str:
        return f"{self.count}d6{self.adds:+}" if self.adds else f"{self.count}d6"

    def roll(self, roller: Roller) -> DayRoll:
        return DayRoll(roller.faces(self.count, 6, "Today's hit points"), self.adds)


def hit_dice_at(race: str, calling: str, level: int, book: Rulebook) -> HitDice:
    count = min(level, race_named(race, book).most_hit_dice)
    per_die = calling_named(calling, book).hp_per_die
    return HitDice(count, count * per_die + (level - count) * HP_PER_LEVEL_PAST_LIMIT)


def hit_dice(hero: Searcher, book: Rulebook) -> HitDice:
    return hit_dice_at(hero.race, hero.calling, hero.level, book)


def new_day(hero: Searcher, book: Rulebook, roller: Roller) -> Searcher:
    """Yesterday's wounds go, and so does the referee's figure for yesterday's hit points."""
    today = hit_dice(hero, book).roll(roller)
    return replace(hero, today=today, wounds=0, overrides=with_override(hero.overrides, "hp", None))


def hit_points(hero: Searcher) -> Breakdown:
    faces = hero.today.faces
    dice = Term(f"dice ({'+'.join(map(str, faces))})", sum(faces))
    return Breakdown.sum(dice, Term("class and level", hero.today.adds)).override(hero.overrides.get("hp"))


def hit_points_left(hero: Searcher) -> int:
    return max(0, hit_points(hero).total - hero.wounds)


def armour_class(hero: Searcher, book: Rulebook) -> Breakdown:
    armour = hero.armour or unarmoured(book)
    shield_plus = hero.worn[-1].plus if hero.shield_up else 0
    return Breakdown.sum(
        Term(armour.name.lower(), armour.ac),
        Term("helm", -hero.helm),
        Term("shield", -hero.shield_up),
        Term("magic", -max(filter(None, (armour.plus, shield_plus)), default=0)),
    ).override(hero.overrides.get("ac"))


def move(hero: Searcher, book: Rulebook) -> Breakdown:
    armour = hero.armour or unarmoured(book)
    base = Term(f"{hero.race} in {armour.name.lower()}", armour.move_of(hero.race))
    return Breakdown.sum(base).override(hero.overrides.get("move"))


def _save_terms(hero: Searcher, book: Rulebook) -> list[Term]:
    return [
        Term("level", hero.level),
        Term(hero.race, race_named(hero.race, book).save_bonus),
        Term(hero.calling.lower(), calling_named(hero.calling, book).save_bonus),
        Term("magic armour", hero.armour.plus if hero.armour else 0),
    ]


def save_target(hero: Searcher, book: Rulebook) -> Breakdown:
    """The least d20 roll that saves."""
    bonuses = [Term(term.reason, -term.amount) for term in _save_terms(hero, book)]
    short_of_one = max(0, 1 - SUCCESS - sum(term.amount for term in bonuses))
    worked = Breakdown.sum(Term("to save", SUCCESS), *bonuses, Term("no die shows less than 1", short_of_one))
    return worked.override(hero.overrides.get("save"))


def save_bonus(hero: Searcher, book: Rulebook) -> int:
    if "save" in hero.overrides:
        return SUCCESS - hero.overrides["save"]
    return sum(term.amount for term in _save_terms(hero, book))


def _quickness(hero: Searcher, key: str, book: Rulebook) -> Breakdown:
    bonus = Term(hero.calling.lower(), calling_named(hero.calling, book).quickness)
    return Breakdown.sum(bonus).override(hero.overrides.get(key))


def initiative(hero: Searcher, book: Rulebook) -> Breakdown:
    return _quickness(hero, "initiative", book)


def surprise(hero: Searcher, book: Rulebook) -> Breakdown:
    return _quickness(hero, "surprise", book)


def spell_limit(hero: Searcher) -> Breakdown:
    worked = Breakdown.sum(Term("level", hero.level), Term("wizard", 1)) if hero.casts else Breakdown(0)
    return worked.override(hero.overrides.get("spells"))


def feats(hero: Searcher, book: Rulebook) -> list[Feat]:
    """The kinds of feat that this character does on 4+, and on 3+ where a feat is of both."""
    kinds = (calling_named(hero.calling, book).feats, race_named(hero.race, book).feats)
    return [feat for feat in book.rows("searchers.feats", Feat) if feat.name in kinds]
