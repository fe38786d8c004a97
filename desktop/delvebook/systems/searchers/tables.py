"""The rows of the Searchers tables."""

from msgspec import Struct
from msgspec.structs import replace

from delvebook.characters.magic import MagicItem
from delvebook.characters.rows import named, within
from delvebook.core.rulebook import Option, Rulebook
from delvebook.core.wording import folded, match_name

FIGHTER, THIEF, WIZARD = CLASS_NAMES = ("Fighter", "Thief", "Wizard")
HELM, SHIELD = "Helm", "Shield"

CHEAP_BOW = Option(
    "searchers.cheap_bow",
    "The bow costs one die of weaponry and the spear two, not the other way round",
    False,
)
HIT_DICE_A_MORALE_POINT = 4


class Race(Struct, frozen=True):
    name: str
    most_hit_dice: int
    save_bonus: int
    feats: str = ""
    favoured_weapon: str = ""
    dim_light: bool = False


class Calling(Struct, frozen=True):
    """A character class."""

    name: str
    weaponry_dice: int
    feats: str
    hp_per_die: int = 0
    save_bonus: int = 0
    quickness: int = 0
    """Added to initiative and surprise."""


class Feat(Struct, frozen=True):
    name: str
    examples: str


def _class_names(text: str) -> list[str]:
    return [folded(name) for name in text.split(",") if name.strip()]


def _check_classes(text: str) -> None:
    if not set(_class_names(text)) <= set(map(folded, CLASS_NAMES)):
        raise ValueError("starting for must be Fighter, Thief or Wizard, or several with commas between")


class Arm(Struct, frozen=True, kw_only=True, omit_defaults=True):
    """A plain weapon, suit, helm or shield, which may stand for a magic one that is in use (U18)."""

    find: MagicItem | None = None

    @property
    def plus(self) -> int:
        return self.find.bonus if self.find and self.find.identified else 0


class Guard(Arm, frozen=True):
    """A helm or a shield."""

    name: str


class Armour(Arm, frozen=True):
    name: str
    ac: int
    dwarf_move: int
    elf_move: int
    man_move: int
    starting_for: str = ""

    def __post_init__(self) -> None:
        within(-10, 9, ac=self.ac)
        within(0, 99, dwarf_move=self.dwarf_move, elf_move=self.elf_move, man_move=self.man_move)
        _check_classes(self.starting_for)

    def move_of(self, race_name: str) -> int:
        return {"Dwarf": self.dwarf_move, "Elf": self.elf_move}.get(race_name, self.man_move)


class Weapon(Arm, frozen=True):
    name: str
    dice: int
    cost: int
    missile: bool = False
    thrown: bool = False
    slow: bool = False
    two_handed: bool = False
    thieves_weapon: bool = False
    against_shields: int = 0
    in_dungeons: int = 0
    note: str = ""

    def __post_init__(self) -> None:
        within(1, 20, dice=self.dice)
        within(0, 20, cost=self.cost)
        within(-20, 20, against_shields=self.against_shields, in_dungeons=self.in_dungeons)


class Item(Struct, frozen=True, omit_defaults=True):
    name: str
    count: int = 1
    used_up: bool = False
    starting_for: str = ""

    def __post_init__(self) -> None:
        within(1, 9_999, count=self.count)
        _check_classes(self.starting_for)


def name_of(thing: Weapon | Armour | Guard | Item | MagicItem) -> str:
    """Safe to show to a player."""
    find = magic_of(thing)
    return find.known_name if find else thing.name


def magic_of(thing: Arm | Item | MagicItem) -> MagicItem | None:
    return thing if isinstance(thing, MagicItem) else thing.find if isinstance(thing, Arm) else None


def races(book: Rulebook) -> dict[str, Race]:
    return {row.name: row for row in book.rows("searchers.races", Race)}


def callings(book: Rulebook) -> dict[str, Calling]:
    return {row.name: row for row in book.rows("searchers.classes", Calling)}


def race_named(name: str, book: Rulebook) -> Race:
    known = book.derived(races)
    return known.get(name) or known[match_name(name, known, "Searchers race")]


def calling_named(name: str, book: Rulebook) -> Calling:
    known = book.derived(callings)
    return known.get(name) or known[match_name(name, known, "Searchers class")]


def unarmoured(book: Rulebook) -> Armour:
    return book.rows("searchers.unarmoured", Armour)[0]


def armours(book: Rulebook) -> tuple[Armour, ...]:
    return book.rows("searchers.armour", Armour)


def starting_armours(class_name: str, book: Rulebook) -> list[Armour]:
    return [row for row in armours(book) if folded(class_name) in _class_names(row.starting_for)]


def weapons(book: Rulebook) -> tuple[Weapon, ...]:
    rows = book.rows("searchers.weapons", Weapon)
    if not book.setting(CHEAP_BOW):
        return rows
    costs = {"Bow": 1, "Spear": 2}  # U2
    return tuple([replace(row, cost=costs.get(row.name, row.cost)) for row in rows])


def weapon_named(name: str, book: Rulebook) -> Weapon | None:
    return named(book.derived(weapons), name)


def kit_items(book: Rulebook) -> tuple[Item, ...]:
    return book.rows("searchers.kit", Item)


def starting_kit(class_name: str, book: Rulebook) -> tuple[Item, ...]:
    wanted = folded(class_name)
    return tuple([row for row in kit_items(book) if wanted in (_class_names(row.starting_for) or [wanted])])
