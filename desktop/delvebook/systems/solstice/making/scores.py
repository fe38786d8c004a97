"""Ability scores, from the dice through Style Points to prime requisite trades."""

from collections import Counter
from collections.abc import Iterable, Sequence
from operator import ge
from typing import cast

from msgspec import Struct

from delvebook.core.dice import Roller
from delvebook.core.errors import Refusal
from delvebook.core.rulebook import Rulebook
from delvebook.core.wording import listed
from delvebook.systems.solstice import tables
from delvebook.systems.solstice.hero import Scores
from delvebook.systems.solstice.legality import minimums, scores_fault
from delvebook.systems.solstice.tables import ABILITIES

HIGHEST = 18
LOWEST_BY_TRADE = 9


class Trade(Struct, frozen=True):
    lowered: str
    cost: int
    raised: str


class _TradeRow(Trade, frozen=True):
    table: str


class Flourish(Struct, frozen=True):
    """A Style Point spent: to swap two scores or, with no `other`, to add 1."""

    ability: str
    other: str = ""

    def __str__(self) -> str:
        return f"swap {self.ability} and {self.other}" if self.other else f"+1 {self.ability}"


def as_scores(values: Iterable[int]) -> Scores:
    return cast(Scores, tuple(values))


def score_dice(kobold: bool) -> str:
    return "2d8" if kobold else "3d6"


def roll_scores(roller: Roller, kobold: bool = False) -> Scores:
    return as_scores(roller.roll(score_dice(kobold), ability) for ability in ABILITIES)


def checked(values: Sequence[int], least: int, most: int = HIGHEST) -> Scores:
    if len(values) != len(ABILITIES):
        raise Refusal(f"Solstice has six scores, not {len(values)}: give {listed(ABILITIES)}, in that order.")
    for ability, score in zip(ABILITIES, values, strict=True):
        if not least <= score <= most:
            raise Refusal(f"{ability} must be from {least} to {most}, not {score}.")
    return as_scores(values)


def flourished(scores: Scores, flourish: Flourish) -> Scores:
    named = dict(zip(ABILITIES, scores, strict=True))
    if flourish.ability == flourish.other:
        raise Refusal("Choose two different scores to swap.")
    if flourish.other:
        named[flourish.ability], named[flourish.other] = named[flourish.other], named[flourish.ability]
    elif named[flourish.ability] >= HIGHEST:
        raise Refusal(f"{flourish.ability} is already {HIGHEST}, the most that a score can be.")
    else:
        named[flourish.ability] += 1
    return as_scores(named.values())


def trades_open_to(book: Rulebook, classes: Sequence[str]) -> list[Trade]:
    families = [tables.classes(book)[name].table for name in classes]
    rows = book.rows("solstice.trades", _TradeRow)
    return [Trade(row.lowered, row.cost, row.raised) for row in rows if row.table in families]


def traded(scores: Scores, trades: Iterable[Trade]) -> Scores:
    values = list(scores)
    for trade in trades:
        values[ABILITIES.index(trade.lowered)] -= trade.cost
        values[ABILITIES.index(trade.raised)] += 1
    return as_scores(values)


def trade_fault(scores: Scores, made: Sequence[Trade], trade: Trade) -> str:
    """S6, S9. `scores` are from before any trade."""
    after = dict(zip(ABILITIES, traded(scores, [*made, trade]), strict=True))
    if any(earlier.raised == trade.lowered for earlier in made):
        return f"{trade.lowered} was raised by a trade, so it cannot be lowered by another."
    if any(earlier.lowered == trade.raised for earlier in made):
        return f"{trade.raised} was lowered by a trade, so it cannot be raised by another."
    if after[trade.lowered] < LOWEST_BY_TRADE:
        return f"That would leave {trade.lowered} at {after[trade.lowered]}, and no trade may go under 9."
    if after[trade.raised] > HIGHEST:
        return f"That would make {trade.raised} {after[trade.raised]}, and no score may pass {HIGHEST}."
    return ""


def trades_towards(
    book: Rulebook, classes: Sequence[str], scores: Scores, made: Sequence[Trade], ability: str, goal: int
) -> list[Trade] | None:
    """`made`, and the cheapest further trades that bring an ability to `goal`. None if none can."""
    trades = list(made)
    offers = [trade for trade in trades_open_to(book, classes) if trade.raised == ability]
    while traded(scores, trades)[ABILITIES.index(ability)] < goal:
        step = next((trade for trade in offers if not trade_fault(scores, trades, trade)), None)
        if step is None:
            return None
        trades.append(step)
    return trades


def opening_trades(
    book: Rulebook, race: str, classes: Sequence[str], scores: Scores, made: Sequence[Trade] = ()
) -> list[Trade] | None:
    """The trades, perhaps none, with which the scores meet the minimums. None if they never can."""
    trades = list(made)
    for ability, least in minimums(book, race, classes).items():
        if (further := trades_towards(book, classes, scores, trades, ability, least)) is None:
            return None
        trades = further
    return None if scores_fault(book, race, classes, traded(scores, trades)) else trades


def sensible_trades(book: Rulebook, classes: Sequence[str], scores: Scores, made: list[Trade]) -> list[Trade]:
    """Goes on to the best XP modifier within reach, without giving up the STR that opens doors."""
    primes = [tables.classes(book)[name].prime for name in classes]
    prime = max(primes, key=lambda ability: (ability != "DEX", scores[ABILITIES.index(ability)]))
    for goal in (15, 13, 9, 7):
        trades = trades_towards(book, classes, scores, made, prime, goal)
        if trades is not None and not any(
            trade.lowered in primes or (trade.lowered == "STR" and scores[0] >= 15)
            for trade in trades[len(made) :]
        ):
            return trades
    return made


def paying_trades(book: Rulebook, classes: Sequence[str], scores: Scores, made: list[Trade]) -> list[Trade]:
    """The sensible trades, unless bolder ones earn more XP at no cost to either class's."""
    primes = [ABILITIES.index(tables.classes(book)[name].prime) for name in classes]

    def percents(trades: list[Trade]) -> list[int]:
        return [tables.score_row(book, traded(scores, trades)[prime]).xp_percent for prime in primes]

    ways, seen = [made], set()
    for way in ways:
        for trade in trades_open_to(book, classes):
            if not trade_fault(scores, way, trade) and (after := traded(scores, [*way, trade])) not in seen:
                seen.add(after)
                ways.append([*way, trade])
    harmless = [way for way in ways if all(map(ge, percents(way), percents(made)))]
    return max([sensible_trades(book, classes, scores, made), *harmless], key=lambda way: sum(percents(way)))


def trades_in_words(trades: Sequence[Trade]) -> str:
    return listed(
        [
            f"{trade.cost * times} {trade.lowered} for {times} {trade.raised}"
            for trade, times in Counter(trades).items()
        ]
    )
