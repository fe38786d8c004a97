"""Hand-placed hoards for step 1: one worth about a given sum, or one rolled from deeper down."""

from msgspec.structs import replace

from delvebook.core import limits
from delvebook.core.dice import Roller
from delvebook.core.rulebook import Rulebook
from delvebook.dungeon.monster import Coins
from delvebook.dungeon.trove import Trove, Valuable
from delvebook.stocking.treasure.finery import gem_kind, jewel_kind
from delvebook.stocking.treasure.magic import MagicRoller
from delvebook.stocking.treasure.rolling import roll_trove
from delvebook.stocking.valuer import LevelValuer

WORTH = limits.Limit("A hoard’s worth", 10, 10_000_000)
_DEEPER = 3
_GEM_VALUES = (5_000, 1_000, 500, 100, 50, 10)


def rounded(value: float) -> int:
    """To two figures, as a referee would write it."""
    return max(1, int(float(f"{value:.2g}")))


def hoard_worth(gp: int, depth: int, book: Rulebook, roller: Roller) -> Trove:
    """Coins, gems and a jewel that come within a twentieth of `gp`, and one magic item."""
    dice = roller.unasked
    jewel = rounded(WORTH.check(gp) * dice.roll("1d20+10", "") / 100)
    gem = next((value for value in _GEM_VALUES if value * 12 <= gp), 0)
    gems = tuple([Valuable(gem_kind(gem, book, dice), gem) for _ in range(dice.die(4, "") if gem else 0)])
    silver, rate = rounded(gp / 10), LevelValuer("solstice", book).silver_to_gold
    return Trove(
        depth=depth,
        coins=Coins(sp=silver * rate, gp=rounded(gp - jewel - silver - gem * len(gems))),
        gems=gems,
        jewelry=(Valuable(jewel_kind(jewel, book, dice), jewel),),
        magic=(MagicRoller(depth, book, roller).find(),),
    )


def rolled_hoard(depth: int, book: Rulebook, roller: Roller) -> Trove:
    """The richest of three troves from three levels down, with at least one magic item."""
    depth, valuer = min(depth + _DEEPER, limits.DEPTH.high), LevelValuer("solstice", book)
    trove = max([roll_trove(depth, book, roller) for _ in range(3)], key=valuer.value)
    return trove if trove.magic else replace(trove, magic=(MagicRoller(depth, book, roller).find(),))
