"""The rows of the treasure tables. Each checks itself, since a referee may edit it."""

from typing import TypeVar

from delvebook.core.dice import Roller, parse_dice
from delvebook.core.limits import Limit
from delvebook.core.rulebook import Band, Rulebook

TYPES_ROLLED = ("potions", "scroll", "wand or staff", "ring", "armor", "weapon", "misc", "sword")
PROTECTIONS = ("hidden", "locked", "trapped", "locked and trapped")
_MOST_PIECES = 100
_MOST_VALUE = 1_000_000_000


def check_dice(text: str, least: int, most: int) -> None:
    low, high = parse_dice(text).bounds
    if low < least or high > most:
        raise ValueError(f"“{text}” must stay from {least:,} to {most:,}.")


def check_number(what: str, number: int, least: int, most: int) -> None:
    Limit(f"The {what}", least, most).check(number)


def check_choice(what: str, text: str, choices: tuple[str, ...]) -> None:
    if text not in choices:
        raise ValueError(f"The {what} must be one of: {', '.join(filter(None, choices))}.")


class Amount(Band, frozen=True, kw_only=True):
    dice: str

    def __post_init__(self) -> None:
        check_dice(self.dice, 0, _MOST_VALUE)


class Count(Band, frozen=True, kw_only=True):
    dice: str

    def __post_init__(self) -> None:
        check_dice(self.dice, 1, _MOST_PIECES)


class Quantity(Count, frozen=True, kw_only=True):
    again: bool = False


class Chance(Band, frozen=True, kw_only=True):
    chance: int
    out_of: int

    def __post_init__(self) -> None:
        check_number("die", self.out_of, 1, 1_000)
        check_number("chance", self.chance, 0, self.out_of)


class Gold(Chance, frozen=True, kw_only=True):
    dice: str

    def __post_init__(self) -> None:
        super().__post_init__()
        check_dice(self.dice, 0, _MOST_VALUE)


class Gems(Chance, frozen=True, kw_only=True):
    dice: str
    most_gems: int

    def __post_init__(self) -> None:
        super().__post_init__()
        check_dice(self.dice, 0, _MOST_PIECES)
        check_number("most gems", self.most_gems, 0, _MOST_PIECES)


class _Value(Band, frozen=True, kw_only=True):
    gp: int = 0

    def __post_init__(self) -> None:
        check_number("value", self.gp, 0, _MOST_VALUE)


class GemValue(_Value, frozen=True, kw_only=True):
    rare: bool = False


class RareGem(_Value, frozen=True, kw_only=True):
    again: bool = False


class MagicType(Band, frozen=True, kw_only=True):
    type: str

    def __post_init__(self) -> None:
        check_choice("type", self.type, TYPES_ROLLED)


class Charges(Band, frozen=True, kw_only=True):
    charges: int

    def __post_init__(self) -> None:
        check_number("number of charges", self.charges, 0, 1_000)


class ProtectionKind(Band, frozen=True, kw_only=True):
    kind: str

    def __post_init__(self) -> None:
        check_choice("kind", self.kind, PROTECTIONS)


def depth_bonus(depth: int) -> int:
    """Added to each percentile roll on Solstice's gem and magic tables (T10)."""
    return min(depth, 10)


Climbing = TypeVar("Climbing", RareGem, Quantity)


def roll_climbing(
    table: str, row_type: type[Climbing], depth: int, book: Rulebook, roller: Roller
) -> Climbing:
    """A row marked `again` gives one more roll at +10, which can only better it (T12)."""
    row = book.roll(table, row_type, roller, depth_bonus(depth))
    if not row.again:
        return row
    roller.note("roll again, adding 10")
    second = book.roll(table, row_type, roller, depth_bonus(depth) + 10)
    return second if second.min > row.max else row
