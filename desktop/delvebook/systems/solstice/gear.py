"""Getting, using and parting with things, and what wearing them costs."""

from collections.abc import Iterable

from msgspec.structs import replace

from delvebook.characters.upkeep import RATIONS, TORCHES
from delvebook.core.errors import Refusal
from delvebook.core.rulebook import Rulebook
from delvebook.systems.solstice import delving
from delvebook.systems.solstice.casting import casting_fault
from delvebook.systems.solstice.hero import IN_USE, Hero, Item, Place, permitted
from delvebook.systems.solstice.legality import magic_in_use, place_fault, places_for, with_article
from delvebook.systems.solstice.profile import Profile
from delvebook.systems.solstice.wares import (
    Armour,
    Gear,
    Ware,
    Weapon,
    bundle_of,
    is_shield,
    pack_contents,
    standard_ware,
    use_of,
)

_LOSSES = {
    "Barbarian": "In body armour, a Barbarian loses his bonuses to hit, damage and saves.",
    "Scout": "In metal armour or with a shield, a Scout loses his missile and task bonuses.",
}


def new_item(ware: Ware, bundles: int = 1) -> Item:
    place: Place = "at home" if use_of(ware) == "transport" else "stowed"
    return Item(ware=ware, count=bundles * bundle_of(ware), place=place)


def receive(hero: Hero, item: Item) -> Hero:
    """It joins a stack of its like, if there is one that is not being worn or wielded."""
    # Magic never stacks: two cloudy potions in one row would tell the player that they are alike.
    for own in () if item.magic or item.found_as or item.in_use else hero.items:
        if replace(own, id=item.id, count=item.count) == item:
            return revise(hero, replace(own, count=own.count + item.count))
    return replace(hero, items=(*hero.items, replace(item, id=hero.next_id)))


def revise(hero: Hero, revised: Item) -> Hero:
    if revised.place not in places_for(revised):
        revised = replace(revised, place="stowed")
    return replace(hero, items=tuple(revised if item.id == revised.id else item for item in hero.items))


def remove(hero: Hero, key: int, count: int | None = None) -> Hero:
    item = hero.item(key)
    if count is not None and count < item.count:
        return revise(hero, replace(item, count=item.count - count))
    # The next item may be given this one's number, and must not inherit its overrides.
    stale = (f"hit:{key}:", f"damage:{key}:")
    return replace(
        hero,
        items=tuple(each for each in hero.items if each.id != key),
        overrides={name: value for name, value in hero.overrides.items() if not name.startswith(stale)},
    )


def acquire(hero: Hero, book: Rulebook, ware: Ware, count: int = 1) -> Hero:
    """So many bundles. One is put to use at once if it can be, and nothing has to be put away for it."""
    hero = receive(hero, new_item(ware, count))
    newest = next(each for each in reversed(hero.items) if each.ware == ware and not each.in_use)
    return _used_if_free(hero, book, newest)


def hand_over(giver: Hero, taker: Hero, key: int, count: int, giver_id: str) -> tuple[Hero, Hero]:
    item = giver.item(key).handed_on(giver_id)
    given = replace(item, count=min(count, item.count), place="stowed" if item.in_use else item.place)
    if item.magic and count < item.count:
        # What is still to be earned stays with the rest, so that it is earned once.
        given = replace(given, magic=replace(item.magic, xp=0))
    return remove(giver, key, count), receive(taker, given)


def put(hero: Hero, book: Rulebook, key: int, place: Place, overrule: bool = False) -> Hero:
    """Whatever is in the way is stowed."""
    item = hero.item(key)
    if place not in places_for(item):
        raise Refusal(f"{item.name} cannot be {place}.")
    hero = permitted(hero, place_fault(Profile(hero, book), item, place), overrule)
    for other in in_the_way(hero, item, place):
        hero = revise(hero, replace(other, place="stowed"))
    if place in IN_USE and item.count > 1 and not isinstance(item.ware, Gear):
        rest = replace(item, id=hero.next_id, count=item.count - 1)
        if item.magic:
            rest = replace(rest, magic=replace(item.magic, xp=0))
        hero, item = replace(hero, items=(*hero.items, rest)), replace(item, count=1)
    return revise(hero, replace(item, place=place))


def in_the_way(hero: Hero, item: Item, place: Place) -> list[Item]:
    def clashes(other: Item) -> bool:
        hands = ("in hand", "off hand", "both hands")
        if place in hands and other.place in hands:
            return place == other.place or "both hands" in (place, other.place)
        if (
            place == other.place == "worn"
            and isinstance(item.ware, Armour)
            and isinstance(other.ware, Armour)
        ):
            return {item.ware.piece, other.ware.piece} != {"cuirass", "kit"}
        return False

    return [other for other in hero.items if other.id != item.id and clashes(other)]


def _used_if_free(hero: Hero, book: Rulebook, item: Item, at_any_cost: bool = False) -> Hero:
    ware, place = item.ware, places_for(item)[0]
    if isinstance(ware, Gear) or (isinstance(ware, Weapon) and ware.range):
        return hero
    if in_the_way(hero, item, place) or place_fault(Profile(hero, book), item, place):
        return hero
    used = put(hero, book, item.id, place)
    who = Profile(used, book)
    return used if at_any_cost or not any(who.hampered(each.rules) for each in who.careers) else hero


def outfit(hero: Hero, book: Rulebook, items: Iterable[Item], wear_all: bool = False) -> Hero:
    """Adds the items free, and puts the best to use. Only `wear_all` will hamper a Scout or Barbarian."""
    for item in items:
        hero = receive(hero, item)
    shield = any(is_shield(item.ware) for item in hero.items)

    def preference(item: Item) -> tuple[int, ...]:
        ware = item.ware
        if isinstance(ware, Weapon):
            return (
                0,
                not ware.parry,
                ware.damage < 0,
                ware.category == "Dagger",
                shield and ware.hands == "2h",
            )
        return 1, ware.ac if isinstance(ware, Armour) else 0

    for item in sorted(hero.items, key=preference):
        if item.place == "stowed":
            hero = _used_if_free(hero, book, item, wear_all)
    held = hero.item_at("in hand")
    free_hand = held and not hero.item_at("off hand") and "both hands" in places_for(held)
    if held and free_hand and not place_fault(Profile(hero, book), held, "both hands"):
        hero = put(hero, book, held.id, "both hands")
    return hero


def unpack(hero: Hero, book: Rulebook, key: int) -> Hero:
    """Turns an Adventurer's Pack into the things in it, so that they can be used up or left behind."""
    place = hero.item(key).place
    hero = remove(hero, key, 1)
    for packed in pack_contents(book):
        ware = standard_ware(book, packed.name) or Gear(name=packed.name, weight=packed.weight)
        hero = receive(hero, Item(ware=ware, count=packed.count, place=place))
    return hero


def cautions(who: Profile) -> list[str]:
    """What is allowed, but costs a character something that the player may not have noticed."""
    found = [_LOSSES[career.name] for career in who.careers if who.hampered(career.rules)]
    found.append(casting_fault(who))
    for career in who.careers:
        if (most := career.rules.magic_items) is not None and (used := magic_in_use(who)) > most:
            found.append(f"{with_article(career.name)} may use {most} magic items at once, not {used}.")
    if (load := delving.load(who).total) > (most_load := delving.max_load(who).total):
        found.append(f"Cannot move: a load of {load:,} lb is over the maximum of {most_load}.")
    held = who.hero.item_at("both hands")
    if held and any(is_shield(item.ware) for item in who.hero.carried):
        found.append(f"With the {held.name} in both hands, the shield is stowed and does not improve AC.")
    faults = (place_fault(who, item, item.place) for item in who.hero.items if item.in_use)
    return [each for each in (*found, *faults) if each and each not in who.hero.overruled]


def packed_supplies(book: Rulebook, packs: int) -> dict[str, int]:
    return {each.name: each.count * packs for each in pack_contents(book) if each.name in (TORCHES, RATIONS)}
