"""The steps of making a character that the wizard and the one-click character share."""

from collections.abc import Sequence
from typing import NamedTuple

from msgspec import Struct

from delvebook.characters.hero import LedgerEntry
from delvebook.characters.making import savings
from delvebook.core.dice import Roller
from delvebook.core.rulebook import Rulebook
from delvebook.systems.solstice import tables
from delvebook.systems.solstice.gear import outfit
from delvebook.systems.solstice.hero import Hero, Item, Scores
from delvebook.systems.solstice.legality import open_alignments
from delvebook.systems.solstice.making.kits import sensible_kit
from delvebook.systems.solstice.making.scores import (
    Trade,
    opening_trades,
    sensible_trades,
    traded,
    trades_in_words,
)
from delvebook.systems.solstice.profile import Profile
from delvebook.systems.solstice.tables import ABILITIES

STARTING_GOLD = "3d6x10"
_NO_XP_PENALTY = 9
LANGUAGES = (
    "Dwarf",
    "Elf",
    "Giant",
    "Gnoll",
    "Gnome",
    "Goblin",
    "Hobgoblin",
    "Kobold",
    "Ogre",
    "Orc",
    "Troll",
)


class Pairing(NamedTuple):
    race: str
    classes: tuple[str, ...]


def pairings(book: Rulebook) -> list[Pairing]:
    return [Pairing(race.name, classes) for race in tables.races(book).values() for classes in race.pairings]


def primes(book: Rulebook, pairing: Pairing, scores: Scores) -> list[int]:
    rules = tables.classes(book)
    return [scores[ABILITIES.index(rules[name].prime)] for name in pairing.classes]


def suited(book: Rulebook, among: Sequence[Pairing], scores: Scores, roller: Roller) -> Pairing:
    """S61: one whose prime requisite is near the best on offer, and costs no XP if any does not."""
    fits = [min(primes(book, pairing, scores)) for pairing in among]
    least = max(min(max(fits), _NO_XP_PENALTY), max(fits) - 3)
    weights = [(fit - least + 1) ** 2 if fit >= least else 0 for fit in fits]
    return roller.unasked.weighted(among, weights, "Race and class")


def savings_at(book: Rulebook, pairing: Pairing, level: int) -> int:
    """S61: the gold that a character of that level has, besides his starting roll."""
    race, rules = tables.races(book).get(pairing.race), tables.classes(book)
    rows = (
        tables.level_row(book, rules[name].table, min(level, race.cap(name) if race else level))
        for name in pairing.classes
    )
    return savings(max((row.xp for row in rows), default=0)) if level > 1 else 0


def best_trades(book: Rulebook, pairing: Pairing, scores: Scores) -> list[Trade] | None:
    """Those that open the class and then pay best. None if it cannot be opened."""
    opening = opening_trades(book, *pairing, scores)
    return None if opening is None else sensible_trades(book, pairing.classes, scores, opening)


def usual_alignment(book: Rulebook, pairing: Pairing) -> str:
    allowed = open_alignments(book, *pairing) or ["Lawful"]
    usual = tables.races(book)[pairing.race].alignment
    return usual if usual in allowed else allowed[0]


def any_language(roller: Roller) -> str:
    return roller.unasked.pick(LANGUAGES, "Language")


def first_level(
    book: Rulebook, pairing: Pairing, scores: Scores, trades: Sequence[Trade], alignment: str, language: str
) -> Hero:
    """`language` is the free pick, for a race that has one."""
    race = tables.races(book)[pairing.race]
    spoken = ["Common", *race.languages, language.strip() if race.picks_language else ""]
    origin = f"Began as {' '.join(map(str, scores))}"
    return Hero(
        race=race.name,
        classes=pairing.classes,
        scores=traded(scores, trades),
        alignment=alignment,
        languages=", ".join(filter(None, spoken)),
        origin=origin + (f", and traded {trades_in_words(trades)}." if trades else "."),
    )


def cost_of(items: Sequence[Item]) -> int:
    return sum(item.value for item in items)


def with_purse(hero: Hero, gold: int, spent: int = 0) -> Hero:
    hero = hero.noting(LedgerEntry(text="Starting gold", gp=gold))
    return hero.noting(LedgerEntry(text="Starting gear", gp=-spent)) if spent else hero


def kitted(hero: Hero, book: Rulebook, gold: int) -> Hero:
    """With the rest of a sensible kit, as far as `gold` goes. It is not yet paid for."""
    return outfit(hero, book, sensible_kit(Profile(hero, book), gold))


class _Names(Struct, frozen=True):
    race: str
    given: str
    starts: str
    ends: str


def suggest_name(book: Rulebook, race: str, roller: Roller) -> str:
    rows = book.rows("names.solstice", _Names)
    row = next((row for row in rows if row.race == race), rows[0])
    given, start, end = (
        roller.unasked.pick(words.split(), "Name") for words in (row.given, row.starts, row.ends)
    )
    return f"{given} {start}{end}"
