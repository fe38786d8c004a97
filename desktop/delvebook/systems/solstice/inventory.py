"""Solstice's gear, as the shop and the list of belongings show it."""

import re
from typing import cast

from msgspec.structs import replace

from delvebook.characters.inventory import COIN_NAMES, Belonging, Group, Inventory, ShopItem
from delvebook.characters.magic import MagicItem
from delvebook.characters.sheet import Figure
from delvebook.core.rulebook import Rulebook
from delvebook.core.wording import counted
from delvebook.systems.solstice import combat, delving, gear, legality, magic
from delvebook.systems.solstice.gear import cautions
from delvebook.systems.solstice.hero import Hero, Item, Place
from delvebook.systems.solstice.pages import blocks, gear_blocks
from delvebook.systems.solstice.profile import Profile
from delvebook.systems.solstice.wares import (
    Armour,
    Gear,
    Ware,
    Weapon,
    catalogue,
    pack_contents,
    traits,
    use_of,
)

_HANDS = {"1h": "1 hand", "H": "1 or 2 hands", "2h": "2 hands"}
_ROD = re.compile(r"\b(wand|staff|rod)\b", re.IGNORECASE)
_SHELVES = ("Weapons", "Missiles", "Armour", "Supplies", "Tools", "Transport")
_SUPPLIES = ("Tinderbox", "Lantern", "Wineskin", "Quart of Wine", "Backpack")
_USES = {
    "cross": "For turning undead",
    "wooden cross": "For turning undead, at -1",
    "totem": "For a Shaman’s turning",
    "transport": "Kept at home",
}
_GROUPS: dict[Place, Group] = {"worn": "worn", "stowed": "pack", "at home": "home"}
_PIECES = {
    "suit": "A full suit, with helmet, greaves and bracers.",
    "cuirass": "Without an Armor Kit it is one worse than the suit.",
    "kit": "Helmet, greaves and bracers.",
    "shield": "Takes a hand, and makes AC one better.",
}


class SolsticeInventory(Inventory[Hero]):
    bulk_title = "lb"
    coins = tuple(COIN_NAMES)
    add = staticmethod(gear.acquire)
    remove = staticmethod(gear.remove)
    hand_over = staticmethod(gear.hand_over)
    unpack = staticmethod(gear.unpack)
    identify = staticmethod(magic.identify)
    use = staticmethod(magic.use)

    def belongings(self, hero: Hero, book: Rulebook) -> list[Belonging]:
        known = Profile(hero.as_players_know(), book)
        return [_belonging(known, item) for item in hero.items]

    def totals(self, hero: Hero, book: Rulebook) -> list[Figure]:
        who = Profile(hero.as_players_know(), book)
        ac, load, move = combat.armour_class(who), delving.load(who), blocks.move(who)
        slower = (
            f"\nSlower with {counted(coins, 'more coin')}" if (coins := delving.coins_to_slow(who)) else ""
        )
        others = f"{hero.sp:,} sp carried; {hero.home_gp:,} gp and {hero.home_sp:,} sp at home"
        return [
            Figure("Gold", f"{hero.gp:,} gp", working=others),
            Figure("AC", str(ac.total), working=str(ac)),
            Figure("Load", f"{load.total:,} lb", working=f"{load}\nMaximum {delving.max_load(who)}"),
            Figure("Move", move.value, working=move.working + slower),
        ]

    def cautions(self, hero: Hero, book: Rulebook) -> list[str]:
        return cautions(Profile(hero.as_players_know(), book))

    def shelves(self, hero: Hero, book: Rulebook) -> dict[str, list[ShopItem]]:
        who = Profile(hero, book)
        shelves: dict[str, list[ShopItem]] = {title: [] for title in _SHELVES}
        stock = [_shop_item(who, ware) for ware in catalogue(book).values()]
        for each in sorted(stock, key=lambda each: bool(each.fault)):
            shelves[_shelf(each.ware)].append(each)
        return shelves

    def own_ware(self, name: str, bulk: int) -> Ware:
        return Gear(name=name, weight=bulk)

    def add_magic(self, hero: Hero, book: Rulebook, item: MagicItem) -> Hero:
        return gear.receive(hero, magic.item_from(item, book))

    def magic_at(self, hero: Hero, key: int) -> MagicItem | None:
        return hero.item(key).magic

    def move(self, hero: Hero, book: Rulebook, key: int, place: str, overrule: bool = False) -> Hero:
        return gear.put(hero, book, key, cast(Place, place), overrule)

    def coin_bulk(self, hero: Hero, book: Rulebook) -> str:
        return gear_blocks.pounds((hero.gp + hero.sp) // delving.COINS_TO_THE_POUND)

    def asking_price(self, hero: Hero, key: int, count: int) -> int:
        """Supplied: a gem or jewel fetches its value, and used goods half of theirs."""
        item = replace(hero.item(key), count=count)
        return item.value if use_of(item.ware) in ("gem", "jewel") else item.value // 2


def _belonging(known: Profile, item: Item) -> Belonging:
    seeming = known.hero.item(item.id)
    unknown = ["Unidentified."] if seeming.found_as and not seeming.magic else []
    return Belonging(
        key=item.id,
        name=item.name,
        count=item.count,
        group=_GROUPS.get(item.place, "hand"),
        place=item.place.capitalize(),
        moves={place: place.capitalize() for place in legality.places_for(item) if place != item.place},
        bulk=gear_blocks.pounds(item.weight),
        notes=" ".join(filter(None, (*unknown, _in_brief(known, seeming)))),
        working="\n".join(gear_blocks.item_workings(known, seeming)),
        quick_move=_quick_move(item),
        magic=item.magic,
        usable=magic.can_be_used(item),
        single_use=item.single_use,
        origin=f"{item.id} {item.found_as or item.ware.name}",
        tries=item.tries,
        unpackable=use_of(item.ware) == "pack",
    )


def _in_brief(who: Profile, item: Item) -> str:
    ware = item.ware
    if item.magic:
        return gear_blocks.magic_text(who, item.magic)
    if isinstance(ware, Weapon):
        return ", ".join([f"{ware.range} ft" if ware.range else _HANDS[ware.hands], *traits(ware)])
    if isinstance(ware, Armour):
        return "AC 1 better" if ware.piece == "shield" else f"AC {ware.ac}"
    return ", ".join(each.name for each in pack_contents(who.book)).lower() if ware.use == "pack" else ""


def _quick_move(item: Item) -> tuple[str, str] | None:
    if item.place != "stowed":
        return "stowed", "Stow" if item.in_use else "Carry"
    place = legality.places_for(item)[0]
    if isinstance(item.ware, Gear):
        # A player's copy is not told what has charges, which would give away a ring of wishes.
        unknown = item.found_as and not item.single_use and not _ROD.search(item.found_as)
        lasting = not magic.can_be_used(item) if item.magic else unknown
        return ("worn", "Wear") if lasting and place == "worn" else None
    return place, "Wear" if place == "worn" else "Wield"


def _shelf(ware: Ware) -> str:
    if isinstance(ware, Weapon):
        return "Missiles" if ware.range else "Weapons"
    if isinstance(ware, Armour):
        return "Armour"
    by_use = {"ammunition": "Missiles", "pack": "Supplies", "tally": "Supplies", "transport": "Transport"}
    return by_use.get(ware.use, "Supplies" if ware.name in _SUPPLIES else "Tools")


def _shop_item(who: Profile, ware: Ware) -> ShopItem:
    item, notes, details = gear.new_item(ware), "", ""
    if isinstance(ware, Weapon):
        more = {
            f"range {ware.range} ft": ware.range,
            f"needs {ware.ammunition.lower()}": ware.range,
            f"{ware.damage:+} damage": ware.damage,
            "+1 damage in two hands": ware.hands != "1h" and ware.two_hand_bonus and not ware.range,
            f"thrown {ware.thrown} ft": ware.thrown,
        }
        notes = ", ".join(
            [_HANDS[ware.hands], *(text for text, applies in more.items() if applies), *traits(ware)]
        )
        details = f"{ware.name}: {notes}{', may be a second weapon' if ware.off_hand else ''}."
    elif isinstance(ware, Armour):
        notes = "AC 1 better" if ware.piece == "shield" else f"AC {ware.ac}"
        details = f"{notes}. {_PIECES[ware.piece]}"
    elif ware.use == "pack":
        notes = "Light, food, rope and tools, all in one"
        details = f"Holds: {', '.join(each.name for each in pack_contents(who.book)).lower()}."
    else:
        notes = _USES.get(ware.use, "")
    return ShopItem(
        ware=ware,
        name=item.counted_name,
        cost=ware.cost,
        bulk=gear_blocks.pounds(ware.weight),
        notes=notes,
        details=details,
        fault=legality.place_fault(who, item, legality.places_for(item)[0]),
    )
