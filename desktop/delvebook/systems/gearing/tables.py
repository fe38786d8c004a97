"""The rows of the Gearing tables."""

from collections.abc import Sequence
from typing import Literal

from msgspec import Struct

from delvebook.characters.magic import MagicItem
from delvebook.characters.rows import within
from delvebook.core.limits import CHARACTER_LEVEL
from delvebook.core.rulebook import Option, Rulebook
from delvebook.core.wording import match_names

TIES_PASS = Option("gearing.ties_pass", "A test or save that rolls exactly its number passes", False)
OATH_A_NIGHT = Option(
    "gearing.oath_a_night", "One oath may be fulfilled each game night, rather than one each level", False
)

MOST_TO_A_SLOT = 1_000
_DEAREST = 1_000_000
_NEAREST = {
    **{"Hammer": "Mace", "Hand Axe": "Hand-Axe", "Long Bow": "Longbow", "Staff": "Quarterstaff"},
    **{"Leather": "Light Armour", "Bronze Lamellar": "Medium Armour", "Chain Mail": "Medium Armour"},
    **{"Bronze Plate Armor": "Heavy Armour", "Plate Mail": "Heavy Armour"},
}
"""What a magic item's Solstice weapon or suit is here, where its name differs."""
DIFFICULTIES = {"Easy": 2, "Challenging": 3, "Hard": 4}


class Rank(Struct, frozen=True):
    """A row of the level table."""

    level: int
    xp: int
    hd: int
    hd_bonus: int
    attack_bonus: int
    physique: int
    dodge: int
    warding: int

    @property
    def hit_dice(self) -> str:
        return f"{self.hd}d6{self.hd_bonus:+}" if self.hd_bonus else f"{self.hd}d6"


class _LaterLevels(Struct, frozen=True):
    xp_times: int
    hd_bonus: int
    attack_bonus: int
    saves_drop: int
    levels_per_drop: int


class Ware(Struct, frozen=True, omit_defaults=True, tag_field="type"):
    """Anything that the shop sells. A character keeps his own copy of the row."""

    name: str
    cost: int

    def __post_init__(self) -> None:
        within(0, _DEAREST, cost=self.cost)


class Weapon(Ware, frozen=True, tag="weapon"):
    size: Literal["light", "medium", "heavy"]
    two_handed: bool = False
    reach: bool = False
    riposte: bool = False
    missile: bool = False
    special: str = ""
    condition: str = ""
    """When the next three count. Left empty, they always do."""
    bonus: int = 0
    target_ac: int = 0
    """What the target's AC counts as, unless it is 0."""
    as_heavy: bool = False
    adds_on_six: bool = False
    """Whether a 6 for damage adds another die."""
    foes_bonus: int = 0
    """What foes add to hit whoever has it in hand."""
    ripostes: int = 0
    """The most in a round, unless it is 0."""
    reloads: bool = False
    aim_bonus: int = 0
    """What each round of aiming adds to hit."""
    again_on_kill: bool = False
    again_on_throw: int = 0
    """The damage for which a throw earns another attack, unless it is 0."""
    origin: str = ""


class Armour(Ware, frozen=True, tag="armour"):
    ac: int
    dodge: int

    def __post_init__(self) -> None:
        super().__post_init__()
        within(1, 9, ac=self.ac)
        within(-20, 20, dodge=self.dodge)


class Shield(Ware, frozen=True, tag="shield"):
    ac_change: int


class Gear(Ware, frozen=True, tag="gear"):
    slots: int = 1
    to_a_slot: int = 1

    def __post_init__(self) -> None:
        super().__post_init__()
        within(0, 24, slots=self.slots)
        within(1, MOST_TO_A_SLOT, to_a_slot=self.to_a_slot)


class MagicGear(Gear, frozen=True, kw_only=True, tag="magic"):
    """Found magic. Its name is always the one that the players know."""

    find: MagicItem
    arm: Weapon | Armour | Shield | None = None
    """The plain thing that it is used as, once it has been wielded or worn (G16)."""


class Beast(Ware, frozen=True, tag="beast"):
    carries: int = 0

    def __post_init__(self) -> None:
        super().__post_init__()
        within(0, 1_000, carries=self.carries)


Thing = Weapon | Armour | Shield | Gear | MagicGear | Beast


def _ranks(book: Rulebook) -> list[Rank]:
    ranks = list(book.rows("gearing.levels", Rank))
    last, later = ranks[-1], book.rows("gearing.later_levels", _LaterLevels)[0]
    for past in range(1, CHARACTER_LEVEL.high - last.level + 1):
        drop = later.saves_drop * (past // later.levels_per_drop)
        ranks.append(
            Rank(
                last.level + past,
                last.xp * later.xp_times**past,
                last.hd,
                last.hd_bonus + later.hd_bonus * past,
                last.attack_bonus + later.attack_bonus * past,
                last.physique - drop,
                last.dodge - drop,
                last.warding - drop,
            )
        )
    return ranks


def rank(level: int, book: Rulebook) -> Rank:
    return book.derived(_ranks)[CHARACTER_LEVEL.check(level) - 1]


def level_at(xp: int, book: Rulebook) -> int:
    return sum(row.xp <= xp for row in book.derived(_ranks))


def unarmoured(book: Rulebook) -> Armour:
    return book.rows("gearing.unarmoured", Armour)[0]


def shelves(book: Rulebook) -> dict[str, tuple[Thing, ...]]:
    return {
        "Weapons": book.rows("gearing.weapons", Weapon),
        "Armour": (*book.rows("gearing.armour", Armour), *book.rows("gearing.shield", Shield)),
        "Equipment": book.rows("gearing.equipment", Gear),
        "Beasts": book.rows("gearing.livestock", Beast),
    }


def suits_for_sale(book: Rulebook) -> list[Armour]:
    return [each for shelf in book.derived(shelves).values() for each in shelf if isinstance(each, Armour)]


def _wares(book: Rulebook) -> dict[str, Thing]:
    """If two shelves have the same name on them, the earlier one's is meant."""
    return {thing.name: thing for shelf in reversed(book.derived(shelves).values()) for thing in shelf}


def _spellings(book: Rulebook) -> dict[str, Thing]:
    """Also `Hemp Rope` and `Hemp Rope, 50 feet` for `Hemp Rope (50 feet)`, and `Light` for `Light Armour`."""
    others = {
        spelling: thing
        for name, thing in book.derived(_wares).items()
        for spelling in (
            name.split(" (")[0],
            name.replace(" (", ", ").removesuffix(")"),
            name.replace(" (", " ").removesuffix(")"),
            name.removesuffix(" Armour"),
            name.replace("Armour", "Armor"),
        )
    }
    return others | book.derived(_wares)


def find_ware(name: str, book: Rulebook) -> Thing | None:
    return book.derived(_wares).get(name)


def nearest_arm(find: MagicItem, book: Rulebook) -> Weapon | Armour | Shield | None:
    plain = find_ware(_NEAREST.get(find.base, find.base), book)
    return plain if isinstance(plain, Weapon | Armour | Shield) else None


def wares_named(typed: Sequence[str], book: Rulebook) -> list[Thing]:
    spellings = book.derived(_spellings)
    return [spellings[name] for name in match_names(typed, spellings, "Gearing gear")]
