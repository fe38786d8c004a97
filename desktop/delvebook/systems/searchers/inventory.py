"""A Searchers character's gear, as the shop and the list of belongings show it."""

from typing import cast

from msgspec.structs import replace

from delvebook.characters.inventory import Belonging, Group, Inventory, ShopItem
from delvebook.characters.magic import MagicItem
from delvebook.characters.sheet import Figure
from delvebook.core.rulebook import Rulebook
from delvebook.systems.searchers import gear, numbers
from delvebook.systems.searchers.gear import Guard, Thing
from delvebook.systems.searchers.hero import Searcher
from delvebook.systems.searchers.tables import Armour, Item, Weapon

_SHELVES = {"Weapons": (Weapon,), "Armour": (Armour, Guard), "Gear": (Item,)}
_GROUPS: dict[str, Group] = {"in hand": "hand", "worn": "worn", "slung": "worn"}


class SearchersInventory(Inventory[Searcher]):
    has_prices = False

    def belongings(self, hero: Searcher, book: Rulebook) -> list[Belonging]:
        return [_belonging(hero, key, thing) for key, thing in enumerate(gear.belongings(hero))]

    def totals(self, hero: Searcher, book: Rulebook) -> list[Figure]:
        ac, move = numbers.armour_class(hero, book), numbers.move(hero, book)
        return [
            Figure("Gold", f"{hero.coin:,} gp", working="The sum of the ledger"),
            Figure("AC", str(ac.total), working=str(ac)),
            Figure("Move", f'{move.total}"', working=str(move)),
        ]

    def cautions(self, hero: Searcher, book: Rulebook) -> list[str]:
        slung = hero.shield and not hero.shield_up
        return ["The weapon in hand needs both hands, so the shield does not improve AC."] if slung else []

    def shelves(self, hero: Searcher, book: Rulebook) -> dict[str, list[ShopItem]]:
        return {
            title: [
                ShopItem(ware=thing, name=gear.labelled(thing), notes=gear.in_brief(thing, hero.race))
                for thing in book.derived(gear.catalogue)
                if isinstance(thing, kinds)
            ]
            for title, kinds in _SHELVES.items()
        }

    def add(self, hero: Searcher, book: Rulebook, ware: Thing, count: int) -> Searcher:
        for _ in range(count):
            hero = gear.acquire(hero, ware)
        return hero

    def own_ware(self, name: str, bulk: int) -> Thing:
        return Item(name, 1)

    def add_magic(self, hero: Searcher, book: Rulebook, item: MagicItem) -> Searcher:
        return gear.acquire(hero, item)

    def identify(self, hero: Searcher, key: int) -> Searcher:
        find = cast(MagicItem, gear.belongings(hero)[key])
        return gear.revise_find(hero, find, replace(find, identified=True))

    def move(self, hero: Searcher, book: Rulebook, key: int, place: str, overrule: bool = False) -> Searcher:
        return gear.take_in_hand(hero, hero.weapons[key])

    def use(self, hero: Searcher, book: Rulebook, key: int, overrule: bool = False) -> Searcher:
        return gear.use_one(hero, gear.belongings(hero)[key])

    def remove(self, hero: Searcher, key: int, count: int) -> Searcher:
        for _ in range(count):
            hero = gear.drop(hero, gear.belongings(hero)[key])
        return hero

    def hand_over(self, giver: Searcher, taker: Searcher, key: int, count: int) -> tuple[Searcher, Searcher]:
        given = gear.with_count(gear.belongings(giver)[key], count)
        return self.remove(giver, key, count), gear.acquire(taker, given)


def _belonging(hero: Searcher, key: int, thing: Thing) -> Belonging:
    state = gear.state_of(hero, thing)
    wieldable = isinstance(thing, Weapon) and not thing.missile and thing != hero.in_hand
    return Belonging(
        key=key,
        name=gear.name_of(thing),
        count=gear.count_of(thing),
        group=_GROUPS.get(state, "pack"),
        place=state.capitalize() or "Carried",
        moves={"hand": "In hand"} if wieldable else {},
        notes=gear.in_brief(thing, hero.race),
        quick_move=("hand", "Wield") if wieldable else None,
        magic=thing if isinstance(thing, MagicItem) else None,
        usable=isinstance(thing, Item | MagicItem),
    )
