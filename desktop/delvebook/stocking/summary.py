"""What a level came to, beside what it might have. It informs, and changes nothing."""

from collections import Counter, defaultdict
from collections.abc import Callable, Sequence
from fractions import Fraction
from random import Random
from statistics import median
from typing import NamedTuple

from msgspec.structs import replace

from delvebook.core.dice import Roller
from delvebook.core.rulebook import Rulebook
from delvebook.core.wording import listed
from delvebook.dungeon.level import Level, Mode, Room
from delvebook.stocking.room_text import RoomText, group_name
from delvebook.stocking.steps import GUARDED_TREASURE, MONSTER_CHANCE, TREASURE_CHECK, UNGUARDED_TREASURE
from delvebook.stocking.treasure.rolling import roll_wealth
from delvebook.stocking.valuer import LevelValuer, Totals
from delvebook.systems.hit_dice import parse_hit_dice

_SAMPLE_TROVES = 2_400
_MOST_OUTLIERS = 5
_GUARDED, _UNGUARDED, _MONSTER = (
    Fraction(n, 6) for n in (GUARDED_TREASURE, UNGUARDED_TREASURE, MONSTER_CHANCE)
)
_TROVE_ODDS = {
    Mode.RANDOM: _MONSTER * _GUARDED + (1 - _MONSTER) * _UNGUARDED,
    Mode.NO_MONSTER: _UNGUARDED,
    Mode.PLACED_MONSTER: _GUARDED,
}


class WealthPercentile(NamedTuple):
    """The diced rooms' troves, among other stockings of the same rooms."""

    value: int
    others: list[int]
    """From poorest to richest."""

    @property
    def share_poorer(self) -> float:
        return sum(other < self.value for other in self.others) / len(self.others)

    @property
    def verdict(self) -> str:
        poorer = self.share_poorer
        richer = sum(other > self.value for other in self.others) / len(self.others)
        word, share = ("Richer", poorer) if poorer >= richer else ("Poorer", richer)
        if share < 0.45:
            return "As rich as most"
        if share >= 0.95:
            return f"{word} than {'99 in 100' if share >= 0.99 else '19 in 20'}"
        return f"{word} than {round(share * 10)} in 10"


class Outlier(NamedTuple):
    room: Room
    why: str


class _EvenDice(Roller):
    """Each question's faces come from a shuffled deck, so rare results turn up as often as they should."""

    def __init__(self) -> None:
        super().__init__()
        self._shuffle = Random(0).shuffle
        self._decks: defaultdict[tuple[str, int], list[int]] = defaultdict(list)

    def throw(self, count: int, sides: int, label: str) -> tuple[int, ...]:
        if sides > 100:
            return super().throw(count, sides, label)
        deck = self._decks[label, sides]
        while len(deck) < count:
            deck += range(1, sides + 1)
            self._shuffle(deck)
        return tuple([deck.pop() for _ in range(count)])


def _samples(book: Rulebook) -> dict[tuple[str, int], list[int]]:
    return {}


def _trove_values(level: Level, valuer: LevelValuer) -> list[int]:
    book, key = valuer.book, (level.system, level.depth)
    if key not in (samples := book.derived(_samples)):
        dice = _EvenDice()
        samples[key] = [valuer.value(roll_wealth(level.depth, book, dice)) for _ in range(_SAMPLE_TROVES)]
    return samples[key]


def standing(level: Level, rooms: Sequence[Room], valuer: LevelValuer) -> WealthPercentile | None:
    """None until step 4 has been run. Hand-placed treasure owes nothing to luck, and is left out."""
    diced = [room for room in rooms if room.mode in _TROVE_ODDS and TREASURE_CHECK in room.rolls]
    if not diced:
        return None
    values, choices = _trove_values(level, valuer), Random(0).choices
    others = [0] * max(100, min(2_000, 200_000 // len(diced)))
    for mode, count in Counter(room.mode for room in diced).items():
        outcomes = values + [0] * int(len(values) / _TROVE_ODDS[mode] - len(values))
        others = [total + sum(choices(outcomes, k=count)) for total in others]
    return WealthPercentile(sum(valuer.value(room.trove) for room in diced if room.trove), sorted(others))


def remaining(rooms: Sequence[Room]) -> list[Room]:
    """Without what has been slain or taken."""
    return [
        replace(
            room, monsters=() if room.cleared else room.monsters, trove=None if room.taken else room.trove
        )
        for room in rooms
    ]


def xp_each(totals: Totals, party_size: int, valuer: LevelValuer) -> int:
    """If they beat and carry off everything, and share alike."""
    if valuer.rules.shares_monster_xp:
        return totals.xp // party_size
    return (totals.xp - totals.monster_xp) // party_size + totals.monster_xp


def xp_to_advance(level: int, valuer: LevelValuer) -> int:
    now, then = (valuer.rules.xp_for(each, valuer.book) for each in (level, level + 1))
    return max(1, then - now)


def deadliest(level: Level, rooms: Sequence[Room]) -> list[Outlier]:
    """Twice the usual hit dice in all, or one creature far above both the depth and the usual foe."""

    def sizes(room: Room) -> list[float]:
        return [parse_hit_dice(group.monster.hd)[0].size for group in room.monsters for _ in group.hp]

    lairs = [(room, sizes(room)) for room in rooms if room.monsters]
    if not lairs:
        return []
    usual, usual_foe = (median([measure(each) for _, each in lairs]) for measure in _MEASURES)
    found = []
    for room, each in sorted(lairs, key=lambda lair: -sum(lair[1])):
        names = listed([group_name(group) for group in room.monsters]) if len(room.monsters) < 3 else "A band"
        if sum(each) >= 2 * usual:
            found.append(Outlier(room, f"{names}: {sum(each):g} HD in all, where {usual:g} is usual"))
        elif max(each) >= max(level.depth + 3, 2 * usual_foe):
            found.append(Outlier(room, f"{names}: a foe of {max(each):g} HD, at depth {level.depth}"))
    return found[:_MOST_OUTLIERS]


_MEASURES: tuple[Callable[[list[float]], float], ...] = (sum, max)


def richest(rooms: Sequence[Room], room_text: RoomText) -> list[Outlier]:
    """Three times the usual trove, counting magic at its XP."""
    troves = [(room, room.trove, room_text.trove_xp(room.trove)) for room in rooms if room.trove]
    usual = median([xp for *_, xp in troves]) if troves else 0
    return [
        Outlier(
            room,
            room_text.money(room_text.value(trove))
            + (" and magic" if trove.magic else "")
            + (f": {xp / usual:,.0f} times the usual trove" if usual else ""),
        )
        for room, trove, xp in sorted(troves, key=lambda each: -each[2])[:_MOST_OUTLIERS]
        if xp and xp >= 3 * usual
    ]
