"""Dungeon tasks, load and movement."""

from bisect import bisect_left

from msgspec import Struct

from delvebook.characters.figures import figure
from delvebook.characters.hero import LedgerEntry
from delvebook.characters.magic import MagicItem
from delvebook.characters.sheet import Figure
from delvebook.core.dice import Breakdown, Term
from delvebook.core.rulebook import Band, Rulebook
from delvebook.systems.solstice.hero import Hero
from delvebook.systems.solstice.profile import Profile, held_to
from delvebook.systems.solstice.wares import use_of

COINS_TO_THE_POUND = 20
SMALL_MAX_LOAD = 180
HEAVY_MOVE = 3
FULL_BAG = 300
"""What a Bag of Holding's coins weigh at most, in coins."""
_ENCUMBRANCE = "solstice.encumbrance"


class _TaskRow(Struct, frozen=True):
    name: str
    chance: int | None = None
    racial: bool = False


class _LoadRow(Band, frozen=True, kw_only=True):
    move: int


class Task(Struct, frozen=True):
    name: str
    worked: Breakdown
    in_six: bool
    """A chance in 6. Otherwise it is a modifier to whatever chance the referee gives."""

    @property
    def figure(self) -> Figure:
        return figure(self.name, self.worked, f"task:{self.name}", "{} in 6" if self.in_six else "{:+}")


class Paces(Struct, frozen=True):
    """S38, in feet: a half move in combat, and a turn of each other kind."""

    half_move: int
    delving: int
    pursuit: int | None
    outdoors: int | None


def tasks(who: Profile) -> list[Task]:
    doors = Term("STR", who.effects("STR").doors)
    by_score = {"Stuck door": doors, "Locked door": doors, "Sneak": Term("DEX", who.effects("DEX").sneak)}
    classes = [career.rules for career in who.careers if who.acts_as(career.name)]
    found = []
    for row in who.book.rows("solstice.tasks", _TaskRow):
        if row.racial and row.name not in who.race.tasks:
            continue
        terms: tuple[Term, ...] = (
            Term("base", row.chance or 0),
            Term(who.race.name, who.race.tasks.get(row.name, 0)),
            *(Term(rules.name, rules.tasks.get(row.name, 0)) for rules in classes),
            by_score.get(row.name, Term("", 0)),
        )
        in_six = row.chance is not None
        worked = who.figure(f"task:{row.name}", *(held_to(0, 5, *terms) if in_six else terms))
        found.append(Task(row.name, worked, in_six))
    return found


def _coins(who: Profile) -> int:
    """S37: a gem weighs as a coin."""
    gems = sum(item.count for item in who.hero.carried if use_of(item.ware) == "gem")
    return max(0, who.hero.gp) + max(0, who.hero.sp) + gems


def _bags(who: Profile) -> list[MagicItem]:
    return [item.magic for item in who.hero.carried if item.magic and item.magic.holds_coins]


def _felt(coins: int, bags: list[MagicItem]) -> int:
    """What that many weigh, in coins."""
    bagged = 0
    for bag in bags:
        bagged, coins = bagged + min(coins, FULL_BAG, bag.holds_coins), max(0, coins - bag.holds_coins)
    return bagged + coins


def load(who: Profile) -> Breakdown:
    gear, coins = int(round(sum(item.weight for item in who.hero.carried), 6)), _coins(who)
    loose, felt = coins // COINS_TO_THE_POUND, _felt(coins, bags := _bags(who)) // COINS_TO_THE_POUND
    saved = [Term(bag.name, felt - loose) for bag in bags[:1]]
    return who.figure("load", Term("gear", gear), Term("coins", loose), *saved)


def _speed(who: Profile) -> Term:
    lent = (Term(magic.name, magic.move) for _, magic in who.magic_in_use)
    return max(lent, key=lambda term: term.amount, default=Term("", 0))


def max_load(who: Profile) -> Breakdown:
    if who.race.small:
        return who.figure("max-load", Term(who.race.name, SMALL_MAX_LOAD))
    return who.figure("max-load", Term(who.scored("STR"), who.effects("STR").max_load))


def move(who: Profile) -> Breakdown:
    pounds = load(who).total
    if pounds > max_load(who).total:
        return who.figure("move", Term(f"over the maximum load ({pounds:,} lb)", 0))
    own = Term(f"load ({pounds} lb)", who.book.band(_ENCUMBRANCE, _LoadRow, pounds).move)
    return who.figure("move", max(own, _speed(who), key=lambda term: term.amount))


def coins_to_slow(who: Profile) -> int | None:
    """How many more coins would lower the move. None for someone who already cannot."""
    pounds, most = load(who).total, max_load(who).total
    if pounds > most:
        return None
    band = who.book.band(_ENCUMBRANCE, _LoadRow, pounds)
    top = most if band.move <= max(HEAVY_MOVE, _speed(who).amount) else min(most, band.max)
    coins, bags = _coins(who), _bags(who)
    too_heavy = (_felt(coins, bags) // COINS_TO_THE_POUND + top + 1 - pounds) * COINS_TO_THE_POUND
    enough = too_heavy + sum(bag.holds_coins for bag in bags)
    return bisect_left(range(enough), too_heavy, key=lambda more: _felt(coins + more, bags))


def paces(rate: int) -> Paces:
    free = rate > HEAVY_MOVE
    return Paces(5 * rate, 20 * rate, 40 * rate if free else None, 220 * rate if free else None)


def coins_at_home(hero: Hero, book: Rulebook) -> Hero:
    """S61: with as much of a veteran's gold left at home as would slow him."""
    if hero.gp <= 0 or hero.level == 1:
        return hero
    room = coins_to_slow(Profile(hero.noting(LedgerEntry(text="", gp=-hero.gp)), book))
    spare = hero.gp - (room - 1 if room else 0)
    return hero.noting(LedgerEntry(text="Left at home", gp=-spare, home_gp=spare)) if spare > 0 else hero
