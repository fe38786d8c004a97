"""Gear as every rule set presents it, so that one shop and one list of belongings serve them all."""

from abc import ABC, abstractmethod
from collections.abc import Mapping
from typing import Any, Generic, Literal

from msgspec import Struct
from msgspec.structs import replace

from delvebook.characters.editing import Hero
from delvebook.characters.magic import MagicItem
from delvebook.characters.sheet import Figure
from delvebook.core.rulebook import Rulebook
from delvebook.core.wording import times

Group = Literal["hand", "worn", "pack", "home"]
COIN_NAMES = {
    "gp": "Gold carried",
    "sp": "Silver carried",
    "home_gp": "Gold at home",
    "home_sp": "Silver at home",
}


class Belonging(Struct, frozen=True, kw_only=True):
    """A row of a character's gear. All but `magic` is safe to show to his player."""

    key: int
    """Names it to its `Inventory`, until the gear changes."""
    name: str
    count: int = 1
    group: Group
    place: str
    moves: Mapping[str, str]
    """The other places that it may go, each with its label."""
    bulk: str = ""
    notes: str = ""
    working: str = ""
    quick_move: tuple[str, str] | None = None
    """The likeliest of those places, with the verb for going there."""
    magic: MagicItem | None = None
    usable: bool = False
    unpackable: bool = False
    single_use: bool = False
    """It is a potion or the like, in a player's copy that has no `magic` to say so."""
    origin: str = ""
    """What stays the same if it is renamed, in a rule set where it can be."""
    tries: int = 0
    """`MagicItem.tries`, in a player's copy that has no `magic` to say so."""

    @property
    def is_expended(self) -> bool:
        return self.magic.is_expended if self.magic else self.single_use

    @property
    def counted_name(self) -> str:
        return times(self.name, self.count)


class ShopItem(Struct, frozen=True, kw_only=True):
    ware: Any
    """The rule set's own value for it."""
    name: str
    cost: int = 0
    bulk: str = ""
    notes: str = ""
    details: str = ""
    fault: str = ""
    """Why this character could not use it."""


class Inventory(ABC, Generic[Hero]):
    bulk_title = ""
    """What gear is measured in, if anything."""
    has_prices = True
    coins: tuple[str, ...] = ("gp",)
    """The keys of `COIN_NAMES` that the rule set counts."""

    @abstractmethod
    def belongings(self, hero: Hero, book: Rulebook) -> list[Belonging]: ...

    @abstractmethod
    def totals(self, hero: Hero, book: Rulebook) -> list[Figure]:
        """The few numbers that change as gear is bought and moved."""

    @abstractmethod
    def cautions(self, hero: Hero, book: Rulebook) -> list[str]:
        """What the gear costs him that he may not have noticed."""

    @abstractmethod
    def shelves(self, hero: Hero, book: Rulebook) -> dict[str, list[ShopItem]]: ...

    @abstractmethod
    def add(self, hero: Hero, book: Rulebook, ware: Any, count: int) -> Hero: ...

    @abstractmethod
    def own_ware(self, name: str, bulk: int) -> Any: ...

    @abstractmethod
    def add_magic(self, hero: Hero, book: Rulebook, item: MagicItem) -> Hero: ...

    @abstractmethod
    def magic_at(self, hero: Hero, key: int) -> MagicItem | None: ...

    @abstractmethod
    def move(self, hero: Hero, book: Rulebook, key: int, place: str, overrule: bool = False) -> Hero: ...

    @abstractmethod
    def remove(self, hero: Hero, key: int, count: int) -> Hero: ...

    @abstractmethod
    def hand_over(self, giver: Hero, taker: Hero, key: int, count: int, giver_id: str) -> tuple[Hero, Hero]:
        """Magic goes `handed_on` by the giver's character."""

    def buy(self, hero: Hero, book: Rulebook, item: ShopItem, count: int) -> Hero:
        what = item.name if count == 1 else f"{count:,} of {item.name}"
        return self.add(hero.paying(item.cost * count, f"Buying {what}"), book, item.ware, count)

    def identify(self, hero: Hero, key: int) -> Hero:
        find = self.magic_at(hero, key)
        return hero.revising(find, replace(find, identified=True)) if find else hero

    def use(self, hero: Hero, book: Rulebook, key: int, overrule: bool = False) -> Hero:
        """Spends a charge, or else one of the things itself, unless it is lasting magic."""
        find = self.magic_at(hero, key)
        if find and find.charges is not None:
            return hero.revising(find, find.less_a_charge())
        if find and not find.consumable:
            return hero if find.name else hero.revising(find, find.tried(find.tries + 1))
        return self.remove(hero, key, 1)

    def coin_bulk(self, hero: Hero, book: Rulebook) -> str:
        """What the coins that he carries weigh, if anything."""
        return ""

    def asking_price(self, hero: Hero, key: int, count: int) -> int:
        return 0

    def unpack(self, hero: Hero, book: Rulebook, key: int) -> Hero:
        return hero

    def unpacked(self, hero: Hero, book: Rulebook) -> Hero:
        """With every pack opened, so that its contents can be counted."""
        for _ in range(sum(each.count for each in self.belongings(hero, book) if each.unpackable)):
            packs = [each for each in self.belongings(hero, book) if each.unpackable]
            hero = self.unpack(hero, book, packs[0].key) if packs else hero
        return hero
