"""Buying, wearing and carrying: item slots, large things and beasts of burden."""

from math import ceil

from msgspec.structs import replace

from delvebook.characters.magic import MagicItem
from delvebook.core.errors import Refusal
from delvebook.core.rulebook import Rulebook
from delvebook.core.sequences import swapped, without
from delvebook.core.wording import counted, times
from delvebook.systems.gearing import numbers
from delvebook.systems.gearing.hero import PILE, Adventurer, Place, Possession
from delvebook.systems.gearing.tables import (
    MOST_TO_A_SLOT,
    Armour,
    Beast,
    Gear,
    MagicGear,
    Shield,
    Thing,
    Weapon,
    nearest_arm,
)

LARGE = 2


def slots_of(possession: Possession) -> int:
    thing, count = possession.used, possession.count
    if isinstance(thing, Gear):
        return ceil(count / thing.to_a_slot) * thing.slots
    if isinstance(thing, Beast):
        return 0
    large = isinstance(thing, Armour) or (isinstance(thing, Weapon) and thing.two_handed)  # G15
    return count * (LARGE if large else 1)


def in_slots(hero: Adventurer) -> list[Possession]:
    """What counts against the limit. Worn armour does not, nor a shield unless it has to be slung."""
    slung = hero.shield is None
    return [
        each
        for each in hero.possessions
        if slots_of(each)
        and (each.place == "carried" or (each.place == "worn" and slung and isinstance(each.used, Shield)))
    ]


def slots_used(hero: Adventurer) -> int:
    return sum(map(slots_of, in_slots(hero)))


def spare_slots(hero: Adventurer, book: Rulebook) -> int:
    return numbers.item_slots(hero, book).total - slots_used(hero)


def pack_used(hero: Adventurer) -> int:
    return sum(slots_of(each) for each in hero.possessions if each.place == "packed")


def pack_room(hero: Adventurer) -> int:
    return sum(
        each.thing.carries * each.count
        for each in hero.possessions
        if isinstance(each.thing, Beast) and each.place != "home"
    )


def overload(hero: Adventurer, book: Rulebook) -> str:
    """A warning, since the limit is the referee's to enforce (G4)."""
    warnings = []
    if (over := -spare_slots(hero, book)) > 0:
        warnings.append(f"{counted(over, 'item')} over the limit of item slots.")
    if (over := pack_used(hero) - pack_room(hero)) > 0:
        warnings.append(f"{counted(over, 'item')} more than the beasts can carry.")
    return " ".join(warnings)


def places_for(thing: Thing) -> tuple[Place, ...]:
    if isinstance(thing, Beast):
        return ("carried", "home")
    if isinstance(thing, Armour | Shield):
        return ("worn", "carried", "packed", "home")
    return ("carried", "packed", "home")


def _with(hero: Adventurer, added: Possession) -> Adventurer:
    # Magic never stacks: two cloudy potions in one row would tell the player that they are alike.
    for place, each in enumerate(() if isinstance(added.thing, MagicGear) else hero.possessions):
        if (each.thing, each.place) == (added.thing, added.place):
            more = replace(each, count=PILE.check(each.count + added.count))
            return replace(hero, possessions=swapped(hero.possessions, place, more))
    return replace(hero, possessions=(*hero.possessions, added))


def _worn_like(hero: Adventurer, thing: Thing) -> Possession | None:
    return next((e for e in hero.possessions if e.place == "worn" and type(e.used) is type(thing)), None)


def acquire(hero: Adventurer, thing: Thing, count: int = 1) -> Adventurer:
    """The first armour and the first shield are put on."""
    if not thing.name.strip():
        raise Refusal("Give the item a name.")
    if isinstance(thing, Armour | Shield) and not _worn_like(hero, thing):
        hero, count = _with(hero, Possession(thing, 1, "worn")), count - 1
    return _with(hero, Possession(thing, count)) if count else hero


def add_find(hero: Adventurer, find: MagicItem) -> Adventurer:
    """A quiver of magic arrows fills one slot, as plain ones do."""
    find = hero.told_apart(find)
    found = MagicGear(
        find.known_name, 0, to_a_slot=min(find.quantity, MOST_TO_A_SLOT), find=replace(find, quantity=1)
    )
    return acquire(hero, found, find.quantity)


def drop(hero: Adventurer, possession: Possession, count: int = 1) -> Adventurer:
    place = hero.possessions.index(possession)
    if possession.count > count:
        fewer = replace(possession, count=possession.count - count)
        return replace(hero, possessions=swapped(hero.possessions, place, fewer))
    return replace(hero, possessions=without(hero.possessions, place))


def move(hero: Adventurer, possession: Possession, place: Place) -> Adventurer:
    """One slot's worth moves. What was worn before is carried."""
    thing = possession.thing
    if place == possession.place:
        return hero
    if place == "packed" and not pack_room(hero):
        raise Refusal("There is no beast of burden to carry it. Buy a mule, donkey, pony, ox or draft horse.")
    count = min(possession.count, thing.to_a_slot if isinstance(thing, Gear) else 1)
    hero = drop(hero, possession, count)
    if place == "worn" and (old := _worn_like(hero, possession.used)):
        hero = move(hero, old, "carried")
    return _with(hero, Possession(thing, count, place))


def readied(possession: Possession, book: Rulebook) -> Possession:
    """With the plain arm that it is used as, if it is a magic one."""
    if isinstance(thing := possession.thing, MagicGear) and not thing.arm:
        return replace(possession, thing=replace(thing, arm=nearest_arm(thing.find, book)))
    return possession


def take_in_hand(hero: Adventurer, possession: Possession) -> Adventurer:
    return replace(
        hero, possessions=(possession, *without(hero.possessions, hero.possessions.index(possession)))
    )


def sacrifice_shield(hero: Adventurer) -> Adventurer:
    if not (hero.shield and (shield := _worn_like(hero, hero.shield))):
        raise Refusal("There is no shield on the arm to break.")
    return drop(hero, shield)


def labelled(possession: Possession) -> str:
    return times(possession.thing.name, possession.count)


def tags(weapon: Weapon) -> list[str]:
    marks = (("reach", weapon.reach), ("two hands", weapon.two_handed), ("riposte", weapon.riposte))
    return [weapon.size, *(word for word, has in marks if has)]


def in_full(thing: Thing) -> str:
    if isinstance(thing, Weapon):
        return f"Damage: {numbers.DAMAGE_IN_WORDS[thing.size]}. {in_brief(thing)}"
    return in_brief(thing)


def in_brief(thing: Thing) -> str:
    if isinstance(thing, Weapon):
        return f"{', '.join(tags(thing)).capitalize()}. {thing.special}".strip()
    if isinstance(thing, Armour):
        return f"AC {thing.ac}, Dodge {thing.dodge:+}, {thing.ac} slots"
    if isinstance(thing, Shield):
        return f"AC {thing.ac_change:+}. Break it to cancel a hit."
    if isinstance(thing, Beast):
        return f"Carries {thing.carries} items" if thing.carries else ""
    if isinstance(thing, MagicGear):
        return thing.find.known_text
    if thing.to_a_slot > 1:
        return f"{thing.to_a_slot} to a slot"
    return {0: "Takes no slot", 1: ""}.get(thing.slots, f"Large: {thing.slots} slots")
