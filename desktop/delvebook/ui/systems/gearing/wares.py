"""The shop's shelves and a character's possessions, as lines of a list."""

from delvebook.core.rulebook import Rulebook
from delvebook.systems.gearing import gear, numbers, tables
from delvebook.systems.gearing.hero import COIN, Adventurer, Place, Possession
from delvebook.systems.gearing.tables import Thing
from delvebook.ui.kit.row_list import Line

SHOP_COLUMNS = ("Item", COIN, "Notes")
COLUMNS = ("Item", "Where", "Slots", "Notes")
TOTALS = ("Silver", "AC", "Slots", "On beasts")
PLACES: dict[Place, str] = {
    "worn": "Worn",
    "carried": "Carried",
    "packed": "On the beasts",
    "home": "At home",
}


def shop_shelves(purse: int, book: Rulebook) -> dict[str, list[Line[Thing]]]:
    return {
        title: [
            Line(ware, (ware.name, f"{ware.cost:,}", gear.in_brief(ware)), ware.cost > purse)
            for ware in shelf
        ]
        for title, shelf in book.derived(tables.shelves).items()
    }


def possession_lines(hero: Adventurer) -> list[Line[Possession]]:
    counted, in_hand = gear.in_slots(hero), hero.in_hand
    lines = []
    for each in hero.possessions:
        where = PLACES[each.place]
        if each.place == "carried" and each.thing == in_hand:
            where = "In hand"
        elif each.place == "worn" and each in counted:
            where = "Slung"
        elif each.place == "carried" and isinstance(each.thing, tables.Beast):
            where = "Comes along"
        slots = str(gear.slots_of(each)) if each in counted or each.place == "packed" else ""
        lines.append(Line(each, (gear.labelled(each), where, slots, gear.in_brief(each.thing))))
    return lines


def totals(hero: Adventurer, book: Rulebook) -> list[tuple[str, str]]:
    ac, slots, room = numbers.armour_class(hero, book), numbers.item_slots(hero, book), gear.pack_room(hero)
    return [
        (f"{hero.coin:,} {COIN}", "The sum of the ledger"),
        (str(ac.total), str(ac)),
        (f"{gear.slots_used(hero)} of {slots.total}", str(slots)),
        (
            f"{gear.pack_used(hero)} of {room}" if room else "–",
            "Slots on the beasts of burden that come along",
        ),
    ]
