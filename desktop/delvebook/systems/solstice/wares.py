"""What the shop sells. A ware is copied to its owner, so a later house rule cannot change it."""

import re
from typing import Literal

from msgspec import Struct

from delvebook.core.rulebook import Rulebook
from delvebook.core.rulebook.tables import book_table

PACK = "Adventurer's Pack"
UNARMOURED_AC = 9
MOST = 1_000_000_000
"""Of anything that is counted: coins, XP, pounds."""


class _Ware(Struct, frozen=True, kw_only=True, omit_defaults=True, tag_field="ware"):
    name: str
    cost: int = 0
    weight: float = 0

    def __post_init__(self) -> None:
        if not self.name.strip():
            raise ValueError("An item needs a name")
        if not (0 <= self.cost <= MOST and 0 <= self.weight <= MOST):
            raise ValueError(f"Cost and weight must be from 0 to {MOST:,}")


class Weapon(_Ware, frozen=True, kw_only=True, tag="weapon"):
    hands: Literal["1h", "H", "2h"] = "1h"
    damage: int = 0
    """Added in melee or, for a bow, crossbow or sling, to its missiles."""
    thrown: int = 0
    range: int = 0
    ammunition: str = ""
    parry: bool = False
    off_hand: bool = False
    blunt: bool = False
    reach: bool = False
    set: bool = False
    two_hand_bonus: bool = True
    counts_as: str = ""
    note: str = ""

    @property
    def category(self) -> str:
        """The name by which the classes' lists know it."""
        return self.counts_as or self.name


class Armour(_Ware, frozen=True, kw_only=True, tag="armour"):
    piece: Literal["suit", "cuirass", "kit", "shield"] = "suit"
    ac: int = UNARMOURED_AC
    kobold_strength: int = 0

    @property
    def suit_ac(self) -> int:
        """The AC of the whole suit that this belongs to."""
        return self.ac - (self.piece == "cuirass")


class Gear(_Ware, frozen=True, kw_only=True, tag="gear"):
    bundle: int = 1
    """How many the cost and weight are for."""
    use: Literal[
        "", "pack", "ammunition", "tally", "cross", "wooden cross", "totem", "gem", "jewel", "transport"
    ] = ""

    def __post_init__(self) -> None:
        super().__post_init__()
        if self.bundle < 1:
            raise ValueError("A bundle holds at least 1")


Ware = Weapon | Armour | Gear


class Packed(Struct, frozen=True):
    name: str
    count: int
    weight: int


WARE_TABLES: dict[str, type[Ware]] = {
    "solstice_gear.weapons": Weapon,
    "solstice_gear.armour": Armour,
    "solstice_gear.supplies": Gear,
    "solstice_gear.gear": Gear,
}
_ALSO_CALLED = {
    "leather armor": "Leather",
    "bronze plate": "Bronze Plate Armor",
    "lamellar": "Bronze Lamellar",
    "chain": "Chain Mail",
    "plate": "Plate Mail",
    "kit": "Armor Kit",
    "stone": "Stones",
    "torch": "Torches",
    "rope": "50 ft Rope",
    "pole": "10 ft Pole",
    "pack": PACK,
    "adventurers pack": PACK,
    # As the 1974 price list has them.
    "quarrels": "Bolts",
    "50 feet of rope": "50 ft Rope",
    "10 foot pole": "10 ft Pole",
    "12 iron spikes": "Iron Spikes",
    "leather backpack": "Backpack",
    "water or wine skin": "Wineskin",
    "6 torches": "Torches",
    "3 stakes and mallet": "Stakes and Mallet",
    "small silver mirror": "Silver Mirror",
    "vial of holy water": "Holy Water",
    "wine": "Quart of Wine",
    "standard rations": "Rations",
    "rope, 50 feet": "50 ft Rope",
    "pole, 10 feet": "10 ft Pole",
    "wolvesbane, bunch": "Wolvesbane",
    "belladonna, bunch": "Belladonna",
    "garlic, bud": "Garlic",
    "wine, quart": "Quart of Wine",
    "iron rations, 1 week": "Iron Rations",
    "standard rations, 1 week": "Rations",
}


def _catalogue(book: Rulebook) -> dict[str, Ware]:
    return {ware.name: ware for table, kind in WARE_TABLES.items() for ware in book.rows(table, kind)}


def catalogue(book: Rulebook) -> dict[str, Ware]:
    return book.derived(_catalogue)


def _spellings(book: Rulebook) -> dict[str, Ware]:
    wares = catalogue(book)
    found: dict[str, Ware] = {
        each.name: Gear(name=each.name, weight=each.weight) for each in pack_contents(book)
    }
    found |= {other: wares[name] for other, name in _ALSO_CALLED.items() if name in wares} | wares
    british = {re.sub("(?i)(armo)r", r"\1ur", name).replace("'", "’"): ware for name, ware in found.items()}
    return british | found


def spellings(book: Rulebook) -> dict[str, Ware]:
    """Every name by which something can be asked for."""
    return book.derived(_spellings)


def standard_ware(book: Rulebook, name: str) -> Ware | None:
    """The campaign's ware of that name or, if house rules have taken it out of the shop, the book's."""
    if ware := catalogue(book).get(name):
        return ware
    in_book = any(row["name"] == name for table in WARE_TABLES for row in book_table(table).rows)
    return catalogue(Rulebook())[name] if in_book else None


def pack_contents(book: Rulebook) -> tuple[Packed, ...]:
    return book.rows("solstice_gear.pack", Packed)


def bundle_of(ware: Ware) -> int:
    return ware.bundle if isinstance(ware, Gear) else 1


def use_of(ware: Ware) -> str:
    return ware.use if isinstance(ware, Gear) else ""


def is_shield(ware: Ware) -> bool:
    return isinstance(ware, Armour) and ware.piece == "shield"


def traits(weapon: Weapon) -> list[str]:
    flags = {
        "parries (AC 1 better)": weapon.parry,
        "blunt": weapon.blunt,
        "long reach": weapon.reach,
        "2d6 if set against a charge": weapon.set,
    }
    return [trait for trait, held in flags.items() if held] + ([weapon.note] if weapon.note else [])
