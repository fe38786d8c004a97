"""Magic items in a character's hands: found, identified and used up."""

from msgspec.structs import replace

from delvebook.characters.magic import MagicItem
from delvebook.core.errors import Refusal
from delvebook.core.rulebook import Rulebook
from delvebook.systems.solstice import gear
from delvebook.systems.solstice.hero import Hero, Item, permitted
from delvebook.systems.solstice.legality import magic_fault
from delvebook.systems.solstice.profile import Profile
from delvebook.systems.solstice.wares import Gear, Weapon, standard_ware, use_of


def item_from(found: MagicItem, book: Rulebook) -> Item:
    """S59: a magic weapon or suit weighs as the plain one."""
    ware = standard_ware(book, found.base) or Gear(
        name=found.apparent, weight=found.weight_lb / found.quantity
    )
    return Item(ware=ware, count=found.quantity, label=found.apparent, magic=replace(found, quantity=1))


def identify(hero: Hero, key: int) -> Hero:
    item = hero.item(key)
    return (
        gear.revise(hero, replace(item, magic=replace(item.magic, identified=True))) if item.magic else hero
    )


def can_be_used(item: Item) -> bool:
    if item.magic:
        return item.magic.consumable or item.magic.charges is not None
    if item.found_as and isinstance(item.ware, Weapon):
        # A player's copy is not told whether a staff or sword has charges, so any may be tried.
        return True
    return isinstance(item.ware, Gear) and item.ware.use in ("", "tally", "ammunition")


def use(hero: Hero, book: Rulebook, key: int, overrule: bool = False) -> Hero:
    """`use_one`, if his class can."""
    return use_one(permitted(hero, magic_fault(Profile(hero, book), hero.item(key)), overrule), key)


def use_one(hero: Hero, key: int) -> Hero:
    """Spends a charge, or else one of the things itself. S60: a consumable earns its XP by being used."""
    item = hero.item(key)
    magic = item.magic
    if magic and magic.charges is not None:
        if not magic.charges:
            raise Refusal(f"Nothing happens: {item.name} is spent.")
        return gear.revise(hero, replace(item, magic=replace(magic, charges=magic.charges - 1)))
    if item.found_as and not (magic or item.single_use or use_of(item.ware) == "ammunition"):
        return gear.revise(hero, replace(item, tries=item.tries + 1))
    if item.single_use:
        handed = [replace(item.find, quantity=1)] if item.find and item.holders else []
        hero = replace(hero, used_up=(*hero.used_up, key), used_handed=(*hero.used_handed, *handed))
    if magic and magic.consumable:
        earned = magic.xp // item.count
        hero = gear.revise(hero, replace(item, magic=replace(magic, xp=magic.xp - earned)))
        hero = replace(hero, used_magic_xp=hero.used_magic_xp + earned)
    return gear.remove(hero, key, 1)


def claim_xp(hero: Hero) -> tuple[Hero, int]:
    """The XP for what was identified or used up since the last adventure, which is then no longer due."""
    due = hero.used_magic_xp
    for item in hero.items:
        if item.magic and item.magic.identified and item.magic.xp:
            due += item.magic.xp
            hero = gear.revise(hero, replace(item, magic=replace(item.magic, xp=0)))
    return replace(hero, used_magic_xp=0), due
