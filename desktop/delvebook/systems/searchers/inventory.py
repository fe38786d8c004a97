"""A Searchers character's gear, as the shop and the list of belongings show it."""

from msgspec.structs import replace

from delvebook.characters.inventory import Belonging, Group, Inventory, ShopItem
from delvebook.characters.magic import MagicItem
from delvebook.characters.sheet import Figure
from delvebook.core.rulebook import Rulebook
from delvebook.systems.searchers import gear, numbers
from delvebook.systems.searchers.gear import Thing
from delvebook.systems.searchers.hero import Searcher
from delvebook.systems.searchers.tables import Armour, Guard, Item, Weapon, magic_of, name_of

_SHELVES = {"Weapons": (Weapon,), "Armour": (Armour, Guard), "Gear": (Item,)}
_GROUPS: dict[str, Group] = {"in hand": "hand", "worn": "worn", "slung": "worn"}
_VERBS = {"hand": "Wield", "worn": "Wear"}


class SearchersInventory(Inventory[Searcher]):
    has_prices = False

    def belongings(self, hero: Searcher, book: Rulebook) -> list[Belonging]:
        return [_belonging(hero, key, thing, book) for key, thing in enumerate(gear.belongings(hero))]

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
        return gear.acquire(hero, hero.told_apart(item))

    def magic_at(self, hero: Searcher, key: int) -> MagicItem | None:
        return magic_of(gear.belongings(hero)[key])

    def move(self, hero: Searcher, book: Rulebook, key: int, place: str, overrule: bool = False) -> Searcher:
        thing = gear.belongings(hero)[key]
        if place == "pack":
            return gear.acquire(gear.drop(hero, thing), magic_of(thing) or thing)
        if isinstance(thing, MagicItem) and (arm := gear.as_arm(thing, book)):
            hero, thing = gear.acquire(gear.drop(hero, thing), arm), arm
        return gear.take_in_hand(hero, thing) if isinstance(thing, Weapon) else hero

    def remove(self, hero: Searcher, key: int, count: int) -> Searcher:
        for _ in range(count):
            hero = gear.drop(hero, gear.belongings(hero)[key])
        return hero

    def hand_over(
        self, giver: Searcher, taker: Searcher, key: int, count: int, giver_id: str
    ) -> tuple[Searcher, Searcher]:
        thing = gear.belongings(giver)[key]
        if find := magic_of(thing):
            thing = replace(find.handed_on(giver_id), quantity=count)
        elif isinstance(thing, Item):
            thing = replace(thing, count=count)
        return self.remove(giver, key, count), gear.acquire(taker, thing)


def _belonging(hero: Searcher, key: int, thing: Thing, book: Rulebook) -> Belonging:
    state, find = gear.state_of(hero, thing), magic_of(thing)
    arm = gear.as_arm(thing, book) if isinstance(thing, MagicItem) else None
    moves = {"worn": "Worn"} if isinstance(arm, Armour | Guard) else {}
    if isinstance(arm, Weapon) or (isinstance(thing, Weapon) and thing != hero.in_hand):
        moves["hand"] = "In hand"
    if find and find is not thing:
        moves["pack"] = "In the pack"
    return Belonging(
        key=key,
        name=name_of(thing),
        count=gear.count_of(thing),
        group=_GROUPS.get(state, "pack"),
        place=state.capitalize() or "Carried",
        moves=moves,
        notes=gear.in_brief(thing, hero.race),
        quick_move=next((each for each in _VERBS.items() if each[0] in moves), None),
        magic=find,
        usable=isinstance(thing, Item) or bool(find),
    )
