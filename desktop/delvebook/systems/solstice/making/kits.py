"""A sensible kit for a purse, a veteran's magic items, and the henchman's kit of the text."""

from msgspec.structs import replace

from delvebook.characters.magic import MagicItem, SwordMind
from delvebook.characters.making import MagicChance, starting_magic
from delvebook.core.dice import Roller
from delvebook.core.rulebook import Band, Rulebook
from delvebook.systems.solstice.delving import COINS_TO_THE_POUND, load, move
from delvebook.systems.solstice.gear import new_item, receive, revise
from delvebook.systems.solstice.hero import Hero, Item
from delvebook.systems.solstice.legality import armour_fault, weapon_fault
from delvebook.systems.solstice.magic import item_from
from delvebook.systems.solstice.profile import Profile
from delvebook.systems.solstice.tables import KOBOLD
from delvebook.systems.solstice.wares import (
    PACK,
    Armour,
    Ware,
    Weapon,
    catalogue,
    is_shield,
    pack_contents,
    standard_ware,
)

_BARE_NEEDS = ("Torches", "Tinderbox", "Rations", "Wineskin", "Large Sack")
_EXTRAS = ("50 ft Rope", "Iron Spikes", "Steel Mirror", "Holy Water")
_WELL_OFF = 150
"""The gold left over at which a character buys what is only handy."""
SYMBOLS = {"Cleric": ["Wooden Cross"], "Shaman": ["Totem"]}
_NO_LIMIT = 99
_POCKET_MONEY = 60
_HEAVIEST_KIT = 100
"""Pounds: any more and the move falls to 6."""


class _KitRow(Band, frozen=True, kw_only=True):
    name: str


class _Shopper:
    def __init__(self, who: Profile, gold: int) -> None:
        self.who, self.gold, self.wares = who, gold, catalogue(who.book)
        if "Torches" in self.wares and (tinderbox := standard_ware(who.book, "Tinderbox")):
            # A price list of the referee's own may have left it out.
            self.wares = {"Tinderbox": tinderbox, **self.wares}
        self.owned = [item.ware for item in who.hero.items]
        self.carried = sum(item.weight for item in who.hero.carried)
        self.basket: list[Ware] = []

    def buy(self, *names: str, keeping: int = 0) -> bool:
        """The first that is on sale, legal, affordable and not too heavy, with its ammunition."""
        if any(ware.name in names for ware in self.owned):
            return True
        for name in names:
            ware = self.wares.get(name)
            if ware is None or self._fault(ware):
                continue
            missiles = self.wares.get(ware.ammunition) if isinstance(ware, Weapon) else None
            lot = [ware, missiles] if missiles else [ware]
            cost = sum(each.cost for each in lot)
            coins = min(self.gold - cost, _POCKET_MONEY) // COINS_TO_THE_POUND
            weight = sum(each.weight for each in (*self.basket, *lot)) + self.carried
            if cost + keeping <= self.gold and weight + coins <= _HEAVIEST_KIT:
                self.basket += lot
                self.gold -= cost
                return True
        return False

    def _fault(self, ware: Ware) -> str:
        if isinstance(ware, Weapon):
            return weapon_fault(self.who, ware)
        return armour_fault(self.who, ware) if isinstance(ware, Armour) else ""

    def buy_extras(self) -> None:
        """What is only handy, if he is well off and it is not in his pack."""
        has_pack = any(ware.name == PACK for ware in (*self.owned, *self.basket))
        packed = [each.name for each in pack_contents(self.who.book)] if has_pack else []
        for name in _EXTRAS if self.gold >= _WELL_OFF else ():
            if name not in packed:
                self.buy(name)

    def price(self, *names: str) -> int:
        return sum(self.wares[name].cost for name in names if name in self.wares)


def sensible_kit(who: Profile, gold: int) -> list[Item]:
    """What is lacking of a weapon, armour that costs no class ability, light, food and a few extras."""
    shopper, classes = _Shopper(who, gold), who.hero.classes
    casts = "Magic User" in classes or "Shaman" in classes
    for name in classes:
        shopper.buy(
            *(["Silver Cross"] if name == "Cleric" and gold > 2 * _WELL_OFF else []), *SYMBOLS.get(name, ())
        )
    needs = shopper.price(*_BARE_NEEDS)
    shopper.buy("Sword", "Mace", "Staff", "Dagger", "Spear", keeping=needs)
    if "Barbarian" in classes and not who.worn:
        shopper.buy("Armor Kit", keeping=needs)
    elif not casts and not who.worn:
        suits = () if "Scout" in classes else ("Plate Mail", "Chain Mail", "Bronze Lamellar")
        if not shopper.buy(*suits, keeping=shopper.price(PACK, "Shield")):
            shopper.buy("Leather", "Armor Kit", keeping=needs)
    if "Scout" in classes:
        bows = () if who.race.sling else ("Long Bow", "Short Bow", "Light Crossbow")
        if not shopper.buy(*bows, keeping=shopper.price(PACK)):
            shopper.buy("Sling", keeping=needs)
    else:
        shopper.buy("Shield", keeping=needs)
    if not shopper.buy(PACK):
        for name in _BARE_NEEDS:
            shopper.buy(name)
    if "Scout" not in classes:
        shopper.buy(*(["Long Bow", "Short Bow"] if who.race.name == "Elf" else []), "Sling", "Hammer")
    for name in ("Dagger", *(("Lantern", "Flask of Oil") if casts and shopper.gold >= 25 else ())):
        shopper.buy(name)
    shopper.buy_extras()
    return [new_item(ware) for ware in shopper.basket]


def with_starting_magic(hero: Hero, book: Rulebook, chance: MagicChance) -> Hero:
    """S61: only what he can use, and no more than his class allows."""
    who = Profile(hero, book)
    room = min((each.rules.magic_items or _NO_LIMIT for each in who.careers), default=0)
    launchers = [item for item in hero.carried if isinstance(item.ware, Weapon) and item.ware.range]
    held = launchers[0] if launchers and who.career("Scout") else hero.item_at("in hand", "both hands")
    for item in (held, who.worn[0][0] if who.worn else None, who.shield):
        if chance.comes_up() and item and room:
            hero, room = revise(hero, replace(item, magic=_enchantment(item.ware, hero, chance))), room - 1
    if who.race.casts_in_ac and not who.worn and chance.comes_up():
        suits = [
            ware
            for ware in catalogue(book).values()
            if isinstance(ware, Armour) and ware.piece == "suit" and ware.ac in who.race.casts_in_ac
        ]
        suit = min(suits, key=lambda each: each.ac, default=None)
        if suit and load(who).total + suit.weight <= _HEAVIEST_KIT:
            hero = receive(hero, Item(ware=suit, place="worn", magic=_enchantment(suit, hero, chance)))
    families = {career.rules.table for career in who.careers}
    for found in starting_magic(
        chance, book, lambda item: not item.users or bool(families & set(item.users))
    ):
        item, lasting = item_from(found, book), not found.consumable
        too_heavy = move(Profile(receive(hero, item), book)).total < move(Profile(hero, book)).total
        if (room or not lasting) and not too_heavy:
            worn = lasting and found.charges is None
            hero, room = receive(hero, replace(item, place="worn" if worn else "stowed")), room - lasting
    return hero


def _enchantment(ware: Ware, owner: Hero, chance: MagicChance) -> MagicItem:
    plus, mind = chance.plus(), None
    if is_shield(ware):
        effect = f"AC is {plus} better, unless the armour’s plus is as high."
    elif not isinstance(ware, Weapon):
        effect = f"AC is {plus} better, and +{plus} to saves."
    elif ware.range:
        effect = f"+{plus} to hit."
    elif "Sword" in ware.category:
        effect = f"+{plus} to hit."
        mind = SwordMind(intelligence=chance.roller.die(6, "INT"), alignment=owner.alignment)
    else:
        effect = f"+{plus} to hit and damage."
    name = f"{ware.name} +{plus}"
    return MagicItem(
        name=name, apparent=ware.name, identified=True, effect=effect, base=ware.name, bonus=plus, mind=mind
    )


def henchman_kit(hero: Hero, book: Rulebook, roller: Roller) -> list[Item]:
    """S54."""
    first = hero.classes[0]
    if hero.race in ("Elf", "Faun"):
        names = ["Dagger", "Sword", "Short Bow", "Shield"]
    elif hero.race == KOBOLD:
        names = ["Leather", "Shield", "Dagger", *["Javelin"] * 3] if first == "Fighting Man" else ["Dagger"]
    else:
        names = _class_kit(first, book, roller)
        extra = {"Dwarf": "Hammer", "Hobbit": "Sling"}.get(hero.race)
        names += [extra] if extra and extra not in names else []
    wares = [standard_ware(book, name) for name in (*names, *SYMBOLS.get(first, ()), PACK)]
    wares += [
        standard_ware(book, ware.ammunition) for ware in wares if isinstance(ware, Weapon) and ware.range
    ]
    return [new_item(ware) for ware in wares if ware]


def _class_kit(class_name: str, book: Rulebook, roller: Roller) -> list[str]:
    def rolled(table: str) -> str:
        name = book.roll(f"solstice_entourage.henchman_{table}", _KitRow, roller).name
        roller.note(name)
        return name

    match class_name:
        case "Fighting Man":
            return [rolled("armour"), "Shield", "Dagger", rolled("weapon")]
        case "Barbarian":
            return ["Armor Kit", "Shield", "Dagger", rolled("weapon")]
        case "Scout":
            return ["Leather", "Dagger", rolled("launcher")]
        case "Cleric":
            return [rolled("armour"), "Shield", "Mace"]
        case "Templar":
            return [rolled("armour"), "Shield", "Sword"]
    return ["Dagger", "Staff"]
