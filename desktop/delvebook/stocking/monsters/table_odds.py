"""A wandering table's dice: which totals give each row, how likely it is, and rolling on it (T3)."""

import re
from collections import Counter
from collections.abc import Callable, Iterable
from functools import lru_cache
from itertools import accumulate, pairwise, product
from operator import add, mul

from msgspec import Struct
from msgspec.structs import replace

from delvebook.core.dice import Roller, parse_dice
from delvebook.core.dice.notation import Dice, Pool
from delvebook.core.errors import Refusal
from delvebook.dungeon.level import SPECIAL_DIE, Level
from delvebook.dungeon.monster import Monster, check

D66 = "d66"
"""Two d6, read as tens and units."""

_RANGE = re.compile(
    r"(?P<low>-?\d{1,6})(?: ?(?:[-–—]+|to|,|or) ?(?P<high>\d{1,6})"
    r"|(?P<up> ?\+| or (?:more|higher))|(?P<down>-| or (?:less|lower)))?"
)
_MOST_STEPS = 250_000
_REROLLS = 20


class TableOddsRow(Struct, frozen=True):
    low: int
    high: int
    """Below `low` if no total gives the row."""
    label: str
    """Its totals as written: `3-5`."""
    chance: float
    """That a wandering check which brings anything brings this row."""
    monster: Monster


def dice_of(level: Level) -> str:
    return level.table_dice or f"d{max(1, len(level.table))}"


def table_rows(level: Level) -> list[TableOddsRow]:
    """Without the special. A row whose dice or totals cannot be read has no chance."""
    rows = _weighted_rows(level.table_dice, tuple([monster.roll for monster in level.table]))
    whole = sum([weight for _, _, weight in rows]) or 1
    share = 1 - 1 / SPECIAL_DIE if level.special else 1
    return [
        TableOddsRow(
            low, high, monster.roll if level.table_dice else str(low), share * weight / whole, monster
        )
        for (low, high, weight), monster in zip(rows, level.table, strict=True)
    ]


@lru_cache(maxsize=64)
def _weighted_rows(dice: str, rolls: tuple[str, ...]) -> list[tuple[int, int, int]]:
    """Each row's least and greatest total, and in how many ways the dice give it."""
    if not dice:
        return [(face, face, 1) for face in range(1, len(rolls) + 1)]
    rows = []
    for roll in rolls:
        try:
            low, high = totals_of(roll, dice)
            rows.append(
                (low, high, sum([ways for total, ways in odds(dice).items() if low <= total <= high]))
            )
        except Refusal:
            rows.append((0, -1, 0))
    return rows


def totals_of(roll: str, dice: str) -> tuple[int, int]:
    """The least and greatest total of `7`, `3-5`, `96-00` or `11+`."""
    if not (found := _RANGE.fullmatch(roll.strip().lower())):
        raise Refusal(f"“{roll}” is not a roll of {dice}. Write it like 7 or 3-5.")
    least, most = min(odds(dice)), max(odds(dice))
    # Percentile dice show 100 as 00, and a d10 shows 10 as 0.
    low, high = (
        int(end) or (most if least > 0 else 0) for end in (found["low"], found["high"] or found["low"])
    )
    low, high = (least if found["down"] else low), (most if found["up"] else high)
    if not least <= low <= high <= most:
        raise Refusal(f"{dice} gives {least} to {most}, so it cannot roll “{roll}”.")
    return low, high


@lru_cache(maxsize=64)
def odds(dice: str) -> Counter[int]:
    """In how many ways each total can come up."""
    if dice.lower() == D66:
        return Counter(10 * tens + units for tens, units in product(range(1, 7), repeat=2))
    try:
        return _ways(parse_dice(dice))
    except OverflowError:
        raise Refusal(f"“{dice}” is too many dice for a table. Write it like d20, 2d6 or d%.") from None


def _ways(part: int | Pool | Dice) -> Counter[int]:
    if isinstance(part, int):
        return Counter([part])
    if isinstance(part, Dice):
        return _combined((_combined(map(_ways, factors), mul) for factors in part.products), add)
    if part.sides ** (1 if part.keep == part.count else part.count) > _MOST_STEPS or part.count > 20:
        raise OverflowError
    faces = range(1, part.sides + 1)
    if part.keep == part.count:
        return _combined([Counter(faces)] * part.count, add)
    return Counter(map(part.total, product(faces, repeat=part.count)))


def _combined(parts: Iterable[Counter[int]], join: Callable[[int, int], int]) -> Counter[int]:
    whole, *others = parts
    for other in others:
        if len(whole) * len(other) > _MOST_STEPS:
            raise OverflowError
        pairs, whole = product(whole.items(), other.items()), Counter()
        for (left, left_ways), (right, right_ways) in pairs:
            whole[join(left, right)] += left_ways * right_ways
    return whole


def roll_faults(level: Level) -> dict[int, str]:
    """What is wrong with the rows' totals, by each row's place from 0. A row with none is never rolled."""
    found, spans = {}, []
    for place, monster in enumerate(level.table if level.table_dice else ()):
        try:
            if monster.roll:
                spans.append((*totals_of(monster.roll, level.table_dice), place))
        except Refusal as refusal:
            found[place] = str(refusal)
    for (_, high, earlier), (low, _, place) in pairwise(sorted(spans)):
        if low <= high:
            found[place] = f"{low} is also the roll for {level.table[earlier].name}. Give each total one row."
    return found


def with_dice(level: Level, dice: str) -> Level:
    """Rows keep totals that those dice can give. Otherwise the totals are shared out, in the rows' order."""
    if not dice:
        return replace(level, table_dice="", table=tuple([replace(row, roll="") for row in level.table]))
    totals, count = sorted(odds(dice)), len(level.table)
    rolled = replace(level, table_dice=dice)
    if level.table_dice and not roll_faults(rolled):
        return rolled
    if len(totals) < count:
        raise Refusal(
            f"{dice} has only {len(totals)} totals, and the table has {count} rows. Choose larger dice."
        )
    shares = [
        totals[place * len(totals) // count : (place + 1) * len(totals) // count] for place in range(count)
    ]
    rolls = [f"{share[0]}-{share[-1]}" if share[1:] else str(share[0]) for share in shares]
    return replace(
        rolled, table=tuple([replace(row, roll=roll) for row, roll in zip(level.table, rolls, strict=True)])
    )


def check_table(level: Level, *, for_rooms: bool = True) -> None:
    """Refuses a table that cannot be rolled on."""
    if not level.table:
        raise Refusal("The wandering table is empty. Add a monster to it, or draw a new table.")
    for place, fault in roll_faults(level).items():
        raise Refusal(f"Row {place + 1} of the wandering table: {fault}")
    for place, monster in enumerate(level.table, 1):
        check(monster, f"Row {place} of the wandering table")
    if level.special:
        check(level.special, "The wandering table’s special")
    if not any(row.chance and not (for_rooms and row.monster.use) for row in table_rows(level)):
        what = "stocks rooms" if for_rooms else "can be rolled"
        raise Refusal(f"No row of the wandering table {what}. Add a monster to it, or draw a new table.")


def roll_row(level: Level, roller: Roller, *, for_rooms: bool) -> Monster:
    """The table must have passed `check_table`. Events and rows that only wander never stock a room."""
    if (special := level.special) and not (for_rooms and special.use):
        is_special = roller.die(SPECIAL_DIE, f"The special (on a {SPECIAL_DIE})") == SPECIAL_DIE
        roller.note(special.name if is_special else "no")
        if is_special:
            return special
    if not level.table_dice:
        usable = [monster for monster in level.table if not (for_rooms and monster.use)]
        label = (
            "Wandering table"
            if len(usable) == len(level.table)
            else "Wandering table (rows that stock rooms)"
        )
        monster = roller.pick(usable, label)
        if len(usable) > 1:
            roller.note(monster.name)
        return monster
    weighted = _weighted_rows(level.table_dice, tuple([monster.roll for monster in level.table]))
    rows = [
        (*row, each) for row, each in zip(weighted, level.table, strict=True) if not (for_rooms and each.use)
    ]
    dice = "(d6x10)+d6" if level.table_dice.lower() == D66 else level.table_dice
    for _ in range(_REROLLS):
        total = roller.roll(dice, "Wandering table")
        met = next((monster for low, high, _, monster in rows if low <= total <= high), None)
        if roller.log:
            roller.note(met.name if met else "roll again")
        if met:
            return met
    # The rows left are rare ones, so one die as large as their odds ends the wait.
    limits = list(accumulate(weight for _, _, weight, _ in rows))
    face = roller.die(limits[-1], "Wandering table, by its odds")
    return next(row[3] for row, limit in zip(rows, limits, strict=True) if face <= limit)
