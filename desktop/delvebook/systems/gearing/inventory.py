"""Gearing's gear, as the shop and the list of belongings show it."""

from typing import cast

from msgspec.structs import replace

from delvebook.characters.inventory import Belonging, Group, Inventory, ShopItem
from delvebook.characters.magic import MagicItem
from delvebook.characters.sheet import Figure
from delvebook.core.rulebook import Rulebook
from delvebook.core.sequences import swapped
from delvebook.systems.gearing import gear, numbers, tables
from delvebook.systems.gearing.hero import Adventurer, Place, Possession
from delvebook.systems.gearing.tables import Beast, Gear, MagicGear, Thing, Weapon

_HAND = "hand"
_PLACES: dict[Place, tuple[str, Group]] = {
    "worn": ("Worn", "worn"),
    "carried": ("Carried", "pack"),
    "packed": ("On the beasts", "pack"),
    "home": ("At home", "home"),
}
_VERBS = {_HAND: "Wield", "worn": "Wear", "carried": "Carry"}


class GearingInventory(Inventory[Adventurer]):
    bulk_title = "Slots"
    coins = ("sp",)

    def belongings(self, hero: Adventurer, book: Rulebook) -> list[Belonging]:
        return [_belonging(hero, key, each, book) for key, each in enumerate(hero.possessions)]

    def totals(self, hero: Adventurer, book: Rulebook) -> list[Figure]:
        ac = numbers.armour_class(hero, book)
        slots = numbers.item_slots(hero, book)
        room = gear.pack_room(hero)
        packed = f"{gear.pack_used(hero)} of {room}" if room else "–"
        return [
            Figure("Silver", f"{hero.coin:,} sp", working="The sum of the ledger"),
            Figure("AC", str(ac.total), working=str(ac)),
            Figure("Slots", f"{gear.slots_used(hero)} of {slots.total}", working=str(slots)),
            Figure("On beasts", packed, working="Slots on the beasts of burden that come along"),
        ]

    def cautions(self, hero: Adventurer, book: Rulebook) -> list[str]:
        found = [overload] if (overload := gear.overload(hero, book)) else []
        if any(each.place == "worn" for each in gear.in_slots(hero)):
            found.append(
                "The weapon in hand needs both hands, so the shield is slung and does not improve AC."
            )
        return found

    def shelves(self, hero: Adventurer, book: Rulebook) -> dict[str, list[ShopItem]]:
        return {
            title: [
                ShopItem(
                    ware=ware,
                    name=ware.name,
                    cost=ware.cost,
                    bulk=str(gear.slots_of(Possession(ware))),
                    notes=gear.in_brief(ware),
                    details=gear.in_full(ware),
                )
                for ware in shelf
            ]
            for title, shelf in book.derived(tables.shelves).items()
        }

    def add(self, hero: Adventurer, book: Rulebook, ware: Thing, count: int) -> Adventurer:
        return gear.acquire(hero, ware, count)

    def own_ware(self, name: str, bulk: int) -> Thing:
        return Gear(name, 0, bulk)

    def add_magic(self, hero: Adventurer, book: Rulebook, item: MagicItem) -> Adventurer:
        return gear.add_find(hero, item)

    def magic_at(self, hero: Adventurer, key: int) -> MagicItem | None:
        return thing.find if isinstance(thing := hero.possessions[key].thing, MagicGear) else None

    def move(
        self, hero: Adventurer, book: Rulebook, key: int, place: str, overrule: bool = False
    ) -> Adventurer:
        if place in (_HAND, "worn"):
            ready = gear.readied(hero.possessions[key], book)
            hero = replace(hero, possessions=swapped(hero.possessions, key, ready))
        if place == _HAND:
            return gear.take_in_hand(hero, hero.possessions[key])
        return gear.move(hero, hero.possessions[key], cast(Place, place))

    def remove(self, hero: Adventurer, key: int, count: int) -> Adventurer:
        return gear.drop(hero, hero.possessions[key], count)

    def hand_over(
        self, giver: Adventurer, taker: Adventurer, key: int, count: int, giver_id: str
    ) -> tuple[Adventurer, Adventurer]:
        if isinstance(thing := giver.possessions[key].thing, MagicGear):
            thing = replace(thing, find=thing.find.handed_on(giver_id))
        return self.remove(giver, key, count), gear.acquire(taker, thing, count)

    def asking_price(self, hero: Adventurer, key: int, count: int) -> int:
        """Supplied: used goods fetch half."""
        return hero.possessions[key].thing.cost * count // 2


def _belonging(hero: Adventurer, key: int, each: Possession, book: Rulebook) -> Belonging:
    thing, counted = each.thing, each in gear.in_slots(hero)
    place, group = _PLACES[each.place]
    arm = gear.readied(each, book).used
    moves: dict[str, str] = {
        other: _PLACES[other][0] for other in gear.places_for(arm) if other != each.place
    }
    if each.place == "carried" and each.used == hero.in_hand:
        place, group = "In hand", "hand"
    elif each.place == "carried" and isinstance(arm, Weapon) and not (arm.missile and arm == each.used):
        moves = {_HAND: "In hand", **moves}
    elif each.place == "carried" and isinstance(thing, Beast):
        place = "Comes along"
    elif each.place == "worn" and counted:
        place = "Slung"
    return Belonging(
        key=key,
        name=thing.name,
        count=each.count,
        group=group,
        place=place,
        moves=moves,
        bulk=str(gear.slots_of(each)) if counted or each.place == "packed" else "",
        notes=gear.in_brief(thing),
        quick_move=next(
            ((to, verb) for to, verb in _VERBS.items() if to in moves and each.place != "worn"), None
        ),
        magic=thing.find if isinstance(thing, MagicGear) else None,
        usable=isinstance(thing, Gear),
    )
