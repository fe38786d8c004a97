"""Step 5: a trove from Solstice's master tables (T8-T14)."""

from collections.abc import Sequence

from msgspec.structs import replace

from delvebook.core.dice import Roller
from delvebook.core.rulebook import Rulebook
from delvebook.dungeon.monster import Coins
from delvebook.dungeon.trove import Find, Trove, Valuable
from delvebook.stocking.options import GEMS_ALIKE
from delvebook.stocking.treasure import finery
from delvebook.stocking.treasure.magic import MagicRoller
from delvebook.stocking.treasure.treasure_tables import (
    Amount,
    Chance,
    Gems,
    GemValue,
    Gold,
    Quantity,
    RareGem,
    depth_bonus,
    roll_climbing,
)


def roll_trove(depth: int, book: Rulebook, roller: Roller, kept: Sequence[Find] = ()) -> Trove:
    """`kept` are locked finds, which stay, and take the places of the first that would be rolled."""
    start = len(roller.log)
    wealth = roll_wealth(depth, book, roller)
    count = (
        roll_magic_quantity(depth, book, roller)
        if _has("treasure.magic", "Magic", depth, book, roller)
        else 0
    )
    rolls, magic = tuple(roller.log[start:]), tuple(kept)
    if count > len(kept):
        # Most levels hold no magic, so its tables and code load only when some turns up.
        magic += MagicRoller(depth, book, roller).finds(count - len(kept))
    return replace(wealth, magic=magic, rolls=rolls)


def roll_wealth(depth: int, book: Rulebook, roller: Roller) -> Trove:
    """All but the magic."""
    coins = _coins(depth, book, roller)
    gems, jewelry = _valuables(depth, book, roller)
    return Trove(depth=depth, coins=coins, gems=gems, jewelry=jewelry)


def _has(table: str, label: str, depth: int, book: Rulebook, roller: Roller) -> bool:
    row = book.band(table, Chance, depth)
    return roller.chance(row.chance, row.out_of, label)


def _coins(depth: int, book: Rulebook, roller: Roller) -> Coins:
    silver = roller.roll(book.band("treasure.silver", Amount, depth).dice, "Silver pieces")
    if not _has("treasure.gold", "Gold", depth, book, roller):
        return Coins(silver)
    return Coins(silver, roller.roll(book.band("treasure.gold", Gold, depth).dice, "Gold pieces"))


def _valuables(
    depth: int, book: Rulebook, roller: Roller
) -> tuple[tuple[Valuable, ...], tuple[Valuable, ...]]:
    if not _has("treasure.gems", "Gems or jewelry", depth, book, roller):
        return (), ()
    row = book.band("treasure.gems", Gems, depth)
    pieces = roller.roll(row.dice, "Number of gems and jewels")
    count = min(pieces, row.most_gems)
    if count and book.setting(GEMS_ALIKE):
        gems = (roll_gem(depth, book, roller),) * count
    else:
        gems = tuple([roll_gem(depth, book, roller) for _ in range(count)])
    return gems, tuple([roll_jewel(book, roller) for _ in range(pieces - count)])


def roll_gem(depth: int, book: Rulebook, roller: Roller) -> Valuable:
    row = book.roll("treasure.gem_value", GemValue, roller, depth_bonus(depth))
    value = row.gp
    if row.rare:
        roller.note("a rare gem")
        value = roll_climbing("treasure.rare_gem", RareGem, depth, book, roller).gp
    roller.note(f"{value:,} gp")
    return Valuable(finery.gem_kind(value, book, roller.unasked), value)


def roll_jewel(book: Rulebook, roller: Roller) -> Valuable:
    dice = book.roll("treasure.jewelry", Amount, roller).dice
    roller.note(f"{dice} gp")
    value = roller.roll(dice, "Value of the jewel in gp")
    return Valuable(finery.jewel_kind(value, book, roller.unasked), value)


def roll_magic_quantity(depth: int, book: Rulebook, roller: Roller) -> int:
    dice = roll_climbing("treasure.magic_quantity", Quantity, depth, book, roller).dice
    roller.note("1 item" if dice == "1" else f"{dice} items")
    return roller.roll(dice, "Number of magic items")
