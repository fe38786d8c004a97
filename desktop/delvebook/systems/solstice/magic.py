"""Magic items in a character's hands: found, identified and used up."""

import re

from msgspec.structs import replace

from delvebook.characters.haul import Loot
from delvebook.core.errors import Refusal
from delvebook.core.rulebook import Rulebook
from delvebook.systems.solstice import gear
from delvebook.systems.solstice.hero import Hero, Item, Magic, permitted
from delvebook.systems.solstice.legality import magic_fault
from delvebook.systems.solstice.profile import Profile
from delvebook.systems.solstice.wares import Gear, standard_ware

_AGAINST = re.compile(r"\+(\d{1,2}) vs\.? (.+)", re.ASCII)
_POWERS = {
    "Gauntlets of Ogre Power": {"damage_bonus": 2},
    "Girdle of Giant Strength": {"damage_dice": 2, "fc": 7},  # a hill giant's, of 8 HD
    "Staff of Striking": {"damage_dice": 2},
    "Staff of Power": {"damage_dice": 2},
    "Staff of Wizardry": {"damage_dice": 2},
    "Boots of Speed": {"move": 24},
    "Bag of Holding": {"holds_coins": 10_000},
}


def item_from(loot: Loot, book: Rulebook) -> Item:
    """S59: a magic weapon or suit weighs as the plain one."""
    ware = standard_ware(book, loot.base) or Gear(name=loot.apparent, weight=loot.weight_lb / loot.quantity)
    against = _AGAINST.search(loot.name) if loot.base and not loot.banes else None
    magic = Magic(
        name=loot.name,
        identified=loot.identified,
        notes=loot.notes,
        templar_notes=loot.templar_notes,
        plus=loot.bonus,
        banes=loot.banes,
        item_save=loot.item_save,
        foes=against[2] if against else "",
        foes_plus=int(against[1]) if against else 0,
        ac_bonus=loot.ac_bonus,
        save_bonus=loot.save_bonus,
        charges=loot.charges,
        consumable=loot.consumable,
        xp_due=loot.xp,
    )
    magic = replace(magic, **_POWERS.get(loot.name, {}))
    return Item(ware=ware, count=loot.quantity, label=loot.apparent, magic=magic)


def identify(hero: Hero, item_id: int) -> Hero:
    item = hero.item(item_id)
    return (
        gear.revise(hero, replace(item, magic=replace(item.magic, identified=True))) if item.magic else hero
    )


def can_be_used(item: Item) -> bool:
    if item.magic:
        return item.magic.consumable or item.magic.charges is not None
    return isinstance(item.ware, Gear) and item.ware.use in ("", "tally", "ammunition")


def use(hero: Hero, book: Rulebook, item_id: int, overrule: bool = False) -> Hero:
    """`use_one`, if his class can."""
    return use_one(permitted(hero, magic_fault(Profile(hero, book), hero.item(item_id)), overrule), item_id)


def use_one(hero: Hero, item_id: int) -> Hero:
    """Spends a charge, or else one of the things itself. S60: a consumable earns its XP by being used."""
    item = hero.item(item_id)
    magic = item.magic
    if magic and magic.charges is not None:
        if not magic.charges:
            raise Refusal(f"Nothing happens: {item.name} is spent.")
        return gear.revise(hero, replace(item, magic=replace(magic, charges=magic.charges - 1)))
    if magic and magic.consumable:
        earned = magic.xp_due // item.count
        hero = gear.revise(hero, replace(item, magic=replace(magic, xp_due=magic.xp_due - earned)))
        hero = replace(hero, used_magic_xp=hero.used_magic_xp + earned)
    return gear.remove(hero, item_id, 1)


def claim_xp(hero: Hero) -> tuple[Hero, int]:
    """The XP for what was identified or used up since the last adventure, which is then no longer due."""
    due = hero.used_magic_xp
    for item in hero.items:
        if item.magic and item.magic.identified and item.magic.xp_due:
            due += item.magic.xp_due
            hero = gear.revise(hero, replace(item, magic=replace(item.magic, xp_due=0)))
    return replace(hero, used_magic_xp=0), due
