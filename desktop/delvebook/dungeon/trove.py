"""Treasure as it was rolled or placed. Values are in gp, whatever rule set the level is stated in."""

from msgspec import Struct

from delvebook.characters.magic import MagicItem
from delvebook.core.dice import Roll
from delvebook.dungeon.monster import Coins

MAGIC_TYPES = {
    "potions": "Potions",
    "scroll": "Scroll",
    "wand": "Wand",
    "staff": "Staff",
    "ring": "Ring",
    "armor": "Armor",
    "weapon": "Weapon",
    "misc": "Miscellaneous",
    "sword": "Sword",
}


class Valuable(Struct, frozen=True, gc=False):
    """A gem or a piece of jewelry."""

    kind: str
    value: int


class Find(Struct, frozen=True, omit_defaults=True):
    """One roll on the Magic Item Type table: one item, or several potions, or a suit with its shield."""

    type: str
    items: tuple[MagicItem, ...]
    locked: bool = False
    rolls: tuple[Roll, ...] = ()

    @property
    def names(self) -> list[str]:
        names = [item.counted_name for item in self.items]
        return names if self.type == "potions" else [" and ".join(names)]


class Trove(Struct, frozen=True, kw_only=True, omit_defaults=True):
    depth: int
    """The depth that it was rolled for, which need not be its level's."""
    coins: Coins = Coins()
    gems: tuple[Valuable, ...] = ()
    jewelry: tuple[Valuable, ...] = ()
    magic: tuple[Find, ...] = ()
    notes: str = ""
    rolls: tuple[Roll, ...] = ()

    @property
    def all_rolls(self) -> list[Roll]:
        return [*self.rolls, *(roll for find in self.magic for roll in find.rolls)]

    @property
    def items(self) -> list[MagicItem]:
        return [item for find in self.magic for item in find.items]


class Protection(Struct, frozen=True, omit_defaults=True):
    kind: str
    """`hidden`, `locked`, `trapped` or `locked and trapped` (T7)."""
    detail: str = ""
    """Damage and saves are left for the level's rule set to fill in: read it through a `LevelValuer`."""
    typed: bool = False
