"""A sensible kit for a purse, and the henchman's kit of the text."""

from delvebook.core.dice import Roller
from delvebook.core.rulebook import Band, Rulebook
from delvebook.systems.solstice.gear import new_item
from delvebook.systems.solstice.hero import Hero, Item
from delvebook.systems.solstice.legality import armour_fault, weapon_fault
from delvebook.systems.solstice.profile import Profile
from delvebook.systems.solstice.tables import KOBOLD
from delvebook.systems.solstice.wares import PACK, Armour, Ware, Weapon, catalogue, standard_ware

_BARE_NEEDS = ("Torches", "Rations", "Wineskin", "Large Sack")
_SYMBOLS = {"Cleric": ["Wooden Cross"], "Shaman": ["Totem"]}
_HEAVIEST_KIT = 100
"""Pounds: any more and the move falls to 6."""


class _KitRow(Band, frozen=True, kw_only=True):
    name: str


class _Shopper:
    def __init__(self, who: Profile, gold: int) -> None:
        self.who, self.gold, self.wares = who, gold, catalogue(who.book)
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
            coins = min(self.gold - cost, 180) // 20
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

    def price(self, *names: str) -> int:
        return sum(self.wares[name].cost for name in names if name in self.wares)


def sensible_kit(who: Profile, gold: int) -> list[Item]:
    """What is lacking of a weapon, armour that costs no class ability, light, food and a few extras."""
    shopper, classes = _Shopper(who, gold), who.hero.classes
    casts = "Magic User" in classes or "Shaman" in classes
    for name in classes:
        shopper.buy(*_SYMBOLS.get(name, ()))
    shopper.buy("Sword", "Mace", "Staff", "Dagger", "Spear")
    needs = shopper.price(*_BARE_NEEDS)
    if "Barbarian" in classes and not who.worn:
        shopper.buy("Armor Kit", keeping=needs)
    elif not casts and not who.worn:
        suits = () if "Scout" in classes else ("Plate Mail", "Chain Mail", "Bronze Lamellar")
        if not shopper.buy(*suits, keeping=shopper.price(PACK, "Shield")):
            shopper.buy("Leather", "Armor Kit", keeping=needs)
    if "Scout" in classes:
        bows = () if who.race.sling else ("Long Bow", "Short Bow", "Light Crossbow")
        if not shopper.buy(*bows, keeping=shopper.price(PACK)):
            shopper.buy("Sling")
    else:
        shopper.buy("Shield", keeping=needs)
    if not shopper.buy(PACK):
        for name in _BARE_NEEDS:
            shopper.buy(name)
    if "Scout" not in classes:
        shopper.buy(*(["Long Bow", "Short Bow"] if who.race.name == "Elf" else []), "Sling", "Hammer")
    for name in ("Dagger", *(("Lantern", "Flask of Oil") if casts and shopper.gold >= 25 else ())):
        shopper.buy(name)
    return [new_item(ware) for ware in shopper.basket]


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
    wares = [standard_ware(book, name) for name in (*names, *_SYMBOLS.get(first, ()), PACK)]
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
