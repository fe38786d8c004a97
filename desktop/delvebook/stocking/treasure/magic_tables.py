"""The rows of the 1974 item tables, and rolling on them."""

from collections.abc import Callable
from typing import Literal

from delvebook.characters.magic import parse_banes, parse_users
from delvebook.core.dice import Roller
from delvebook.core.rulebook import Band, Rulebook
from delvebook.core.rulebook.rulebook import AnyBand
from delvebook.stocking.treasure.treasure_tables import check_dice, check_number

_MOST_TRIES = 200

_MOST_ROLLED = {"heals": 1_000, "quantity": 1_000, "wishes": 100, "stored_spells": 20}
"""The cells that hold dice, in whichever kinds of row have them."""


class Named(Band, frozen=True, kw_only=True):
    name: str

    def __post_init__(self) -> None:
        if not self.name.strip():
            raise ValueError("It needs a name.")


class Suit(Named, frozen=True, kw_only=True):
    weight_lb: int = 0


class MagicRow(Named, frozen=True, kw_only=True):
    effect: str = ""
    cursed: bool = False
    users: str = ""

    def __post_init__(self) -> None:
        super().__post_init__()
        parse_users(self.users)
        for cell, most in _MOST_ROLLED.items():
            if dice := getattr(self, cell, ""):
                check_dice(dice, 1, most)


class Potion(MagicRow, frozen=True, kw_only=True):
    heals: str = ""


class Durable(MagicRow, frozen=True, kw_only=True):
    """An item that may have a saving throw of its own (T27)."""

    saves_on: int = 0
    weak_to: Literal["", "fire", "lightning"] = ""


class Scroll(MagicRow, frozen=True, kw_only=True):
    spells: int = 0

    def __post_init__(self) -> None:
        super().__post_init__()
        check_number("number of spells", self.spells, 0, 20)


class Ring(Durable, frozen=True, kw_only=True):
    protection: int = 0
    wishes: str = ""
    stored_spells: str = ""


class Armor(MagicRow, frozen=True, kw_only=True):
    bonus: int = 0
    shield_bonus: int = 0


class Misc(MagicRow, frozen=True, kw_only=True):
    looks: str = ""
    weight_lb: int = 0
    protection: int = 0
    damage_bonus: int = 0
    damage_dice: int = 1
    fc: int = 0
    move: int = 0
    holds_coins: int = 0

    def __post_init__(self) -> None:
        super().__post_init__()
        check_number("number of damage dice", self.damage_dice, 1, 9)


class Wielded(Durable, frozen=True, kw_only=True):
    base: str = ""
    bonus: int = 0
    weight_lb: int = 0
    banes: str = ""
    damage_dice: int = 1

    def __post_init__(self) -> None:
        super().__post_init__()
        parse_banes(self.banes)
        check_number("number of damage dice", self.damage_dice, 1, 9)


class Rod(Wielded, frozen=True, kw_only=True):
    """A wand or a staff."""

    heals: str = ""


class MagicWeaponRow(Wielded, frozen=True, kw_only=True):
    quantity: str = ""


class Sword(Wielded, frozen=True, kw_only=True):
    wishes: str = ""
    if_chaotic: str = ""
    chaotic_banes: str = ""
    favors_chaos: bool = False
    """The odds of Law and Chaos change places."""

    def __post_init__(self) -> None:
        super().__post_init__()
        parse_banes(self.chaotic_banes)


ITEM_TABLES: dict[str, tuple[str, type[MagicRow]]] = {
    "potions": ("magic_items.potions", Potion),
    "scroll": ("magic_items.scrolls", Scroll),
    "wand": ("magic_items.wands_and_staves", Rod),
    "staff": ("magic_items.wands_and_staves", Rod),
    "ring": ("magic_items.rings", Ring),
    "armor": ("magic_items.armor", Armor),
    "weapon": ("magic_items.weapons", MagicWeaponRow),
    "misc": ("magic_items.misc", Misc),
    "sword": ("magic_items.swords", Sword),
}


def is_of_type(row: MagicRow, magic_type: str) -> bool:
    """Wands and staves share a table."""
    if magic_type not in ("wand", "staff"):
        return True
    return (isinstance(row, Wielded) and row.base.casefold() == "staff") == (magic_type == "staff")


def roll_until(
    table: str, row_type: type[AnyBand], book: Rulebook, roller: Roller, will_do: Callable[[AnyBand], bool]
) -> AnyBand:
    """Roll again on a row that will not do. If house rules have left none that will, any row does."""
    row = book.roll(table, row_type, roller)
    if will_do(row) or not (good := list(filter(will_do, book.rows(table, row_type)))):
        return row
    for _ in range(_MOST_TRIES):
        roller.note("roll again")
        if will_do(row := book.roll(table, row_type, roller)):
            return row
    return good[0]
