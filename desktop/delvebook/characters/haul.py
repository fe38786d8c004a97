"""What was slain and taken on an adventure, in terms that any rule set can share out."""

from typing import Literal

from msgspec import Struct

from delvebook.characters.magic import MagicItem
from delvebook.core.wording import coin_words, times

Form = Literal["coins", "gem", "jewel"]


class Slain(Struct, frozen=True):
    name: str
    count: int
    xp: int
    """For all of them."""


class Treasure(Struct, frozen=True, omit_defaults=True):
    """Coins, or something that is worth them."""

    name: str
    gp: int = 0
    sp: int = 0
    form: Form = "coins"
    keeper_id: str = ""
    """Who takes it as part of his share. Otherwise it is sold."""

    @property
    def worth(self) -> str:
        return ", ".join(coin_words(self.gp, self.sp))


class Loot(Struct, frozen=True, omit_defaults=True):
    """A magic item, and what has become of it."""

    item: MagicItem
    used_up: bool = False
    taker_id: str = ""

    @property
    def known_as(self) -> str:
        """Safe to show to a player."""
        return times(self.item.known_name, self.item.quantity)

    @property
    def xp(self) -> int:
        """S60: what it earns now."""
        return self.item.xp if self.item.identified or self.used_up else 0


class Source(Struct, frozen=True):
    """The monsters or the trove of a stocked room, which may be counted only once."""

    room_id: str
    trove: bool
    earlier: int = 0
    """How many before it the room has lost uncounted, which tells it from what is restocked there."""


class Haul(Struct, frozen=True, kw_only=True):
    slain: tuple[Slain, ...] = ()
    treasure: tuple[Treasure, ...] = ()
    magic: tuple[Loot, ...] = ()
    sources: tuple[Source, ...] = ()
    silver_to_gold: int = 10

    @property
    def monster_xp(self) -> int:
        return sum(each.xp for each in self.slain)

    @property
    def in_silver(self) -> int:
        return sum(each.sp + each.gp * self.silver_to_gold for each in self.treasure)

    def kept_by(self, character_id: str) -> list[tuple[Treasure, int]]:
        """The gems and jewels that he takes in place of coin, each with its value in silver."""
        return [
            (each, each.sp + each.gp * self.silver_to_gold)
            for each in self.treasure
            if each.keeper_id == character_id
        ]

    @property
    def in_gold(self) -> int:
        return self.in_silver // self.silver_to_gold
