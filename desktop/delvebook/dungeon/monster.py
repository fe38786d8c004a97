"""A kind of monster, and a group of them in a room."""

import re
from functools import lru_cache
from typing import Any

from msgspec import Struct
from msgspec.structs import replace

from delvebook.core.dice import parse_dice
from delvebook.core.errors import Refusal
from delvebook.systems.hit_dice import parse_hit_dice

MOST_IN_GROUP = MOST_ENTRIES = 1_000
MOST_HIT_DICE_IN_GROUP = 2_400
SPECIAL_ENTRY = "special"
WITS = ("intelligent", "semi-intelligent", "non-intelligent")
DRAGON, HYDRA, BAND, PARTY, ADVENTURER = BUILDS = ("dragon", "hydra", "band", "party", "adventurer")
RIVALS = (BAND, PARTY)
"""Rival adventurers: a band of the bestiary's classed men, or a party made by the character rules."""
WANDERS, EVENT = "wanders", "event"
"""Rows that never stock a room: monsters that only wander, and happenings, whose text is their name."""
TRAITS = (
    *("book_damage", "kind", "wits", "build", "character_class", "level", "alignment", "retinue"),
    *("talks", "asleep", "casts", "spell_level"),
)
"""The fields of a monster that are not cells of a table, and come with its name from the bestiary."""

_COINS = re.compile(r"\s*(.+?)\s*([sg]p|silver|gold)\b\.?\s*(?:each)?\s*(?:,|;|\+|&|and)?", re.IGNORECASE)
_NOTHING = ("", "-", "–", "—", "0", "none", "nil", "no")


class Coins(Struct, frozen=True, omit_defaults=True, gc=False):
    sp: int = 0
    gp: int = 0

    def __add__(self, other: "Coins") -> "Coins":
        return Coins(self.sp + other.sp, self.gp + other.gp)

    def __bool__(self) -> bool:
        return bool(self.sp or self.gp)

    def __str__(self) -> str:
        return ", ".join(f"{count:,} {metal}" for count, metal in ((self.sp, "sp"), (self.gp, "gp")) if count)


class Monster(Struct, frozen=True, kw_only=True, omit_defaults=True):
    """A row of a wandering table. Cells are kept as typed, good or bad: see `faults`."""

    name: str
    hd: str = "1"
    ac: str = "9"
    move: str = "12"
    number: str = "1"
    coins: str = ""
    """What each one carries, such as `1d6 sp`."""
    notes: str = ""
    attack: str = ""
    """This, `damage` and `xp` (for one creature) follow from hit dice, unless the referee fills them in."""
    damage: str = ""
    xp: str = ""
    book_damage: str = ""
    kind: str = ""
    wits: str = WITS[0]
    build: str = ""
    """One of `BUILDS`, if it is rolled in a way of its own."""
    character_class: str = ""
    """With `level`, for a man who fights, saves and casts as a character does (T5)."""
    level: int = 0
    alignment: str = ""
    retinue: str = ""
    """Its rows in `encounters.retinues`, which are rolled with it (T25)."""
    talks: int = 0
    """This, `asleep` and `casts` (for one that talks) are a dragon's chances in 100."""
    asleep: int = 0
    casts: int = 0
    spell_level: int = 0
    """The highest that a dragon which casts can have."""
    roll: str = ""
    """The totals that give this row, such as `3-5`, on a table with dice of its own."""
    use: str = ""
    """`WANDERS` or `EVENT`, or nothing for a row that stocks rooms too."""
    locked: bool = False
    """It stays when a new table is drawn."""

    @property
    def traits(self) -> dict[str, Any]:
        return {trait: getattr(self, trait) for trait in TRAITS}

    @property
    def armor_class(self) -> int:
        """The first figure of its AC, or that of no armor if it has none."""
        return int(figure[0]) if (figure := re.match(r"-?\d+", self.ac)) else 9


class Group(Struct, frozen=True, omit_defaults=True):
    """Monsters of one kind in one place. The entry is a copy, with its hit dice settled."""

    monster: Monster
    hp: tuple[int, ...]
    coins: Coins = Coins()
    """What they carry between them, apart from any trove."""
    detail: str = ""
    """What was rolled for this group alone: a dragon's age, a hydra's heads."""
    rolled: tuple[int, ...] = ()
    """Each one's hit dice before pips, so that another rule set can restate `hp` without rolling."""
    level: int = 0
    """A rival adventurer's, so that another rule set can make its own of that level."""
    spells: tuple[str, ...] = ()
    """What each of them has ready."""
    asleep: bool = False
    doing: str = ""
    """What it is at when it is met or, for a rival adventurer, what he is like."""
    sign: str = ""
    """What the room shows of that."""
    doing_typed: bool = False
    """The referee has written `doing` or `keeps`."""
    keeps: str = ""
    """Where it has the room's treasure, if there is one."""
    party: str = ""
    """On the first of a rival party, its name and motive."""
    wounds: tuple[int, ...] = ()
    """What each has lost in fights, if any has, until the level is restocked."""

    @property
    def count(self) -> int:
        return len(self.hp)

    @property
    def hp_left(self) -> list[int]:
        wounds = dict(enumerate(self.wounds))
        return [max(1, hp - wounds.get(place, 0)) for place, hp in enumerate(self.hp)]

    def idle(self) -> "Group":
        """Without what a site's tables gave it. What the referee typed stays."""
        return replace(self, sign="") if self.doing_typed else replace(self, doing="", sign="", keeps="")


@lru_cache(maxsize=512)
def parse_coins(text: str) -> tuple[tuple[str, str], ...]:
    """Each dice expression with its metal."""
    rest = text.strip()
    if rest.lower() in _NOTHING:
        return ()
    purses = []
    while rest:
        if len(rest) > 200 or not (purse := _COINS.match(rest)):
            raise Refusal(
                f"“{text}” is not a sum of coins. Write it like 1d6 sp or 2d4 gp, or leave it empty."
            )
        dice = as_dice(purse[1])
        if parse_dice(dice).bounds[1] < 0:
            raise Refusal(f"“{text}” comes to less than nothing. Write it like 1d6 sp.")
        purses.append((dice, f"{purse[2][0].lower()}p"))
        rest = rest[purse.end() :]
    return tuple(purses)


def as_dice(text: str) -> str:
    """Dice may be written as their range: 2-8 is 2d4."""
    if span := re.fullmatch(r"\s*(\d{1,4})\s*(?:-|–|to)\s*(\d{1,4})\s*", text, re.ASCII):
        low, high = int(span[1]), int(span[2])
        if 0 < low < high:
            return f"{low}d{high // low}" if high % low == 0 else f"1d{high - low + 1}+{low - 1}"
    return text


@lru_cache(maxsize=512)
def number_dice(text: str) -> str:
    """The dice for a number appearing. In `1d6 (2d10)`, the second figure is for a lair or the wilds."""
    text = as_dice(re.sub(r"(?<=\d) +\([^()]*\)$", "", text))
    if not 1 <= parse_dice(text).bounds[1] <= MOST_IN_GROUP:
        raise Refusal(f"“{text}” must give from 1 to {MOST_IN_GROUP:,} monsters. Write it like 2d4 or 3.")
    return text


def parse_hit_points(text: str) -> tuple[int, ...]:
    figures = re.split(r"[\s,;]+", text.strip(" ,;"))
    if len(figures) > MOST_IN_GROUP or not all(
        re.fullmatch(r"0*[1-9]\d{0,5}", each, re.ASCII) for each in figures
    ):
        raise Refusal("Give each creature’s hit points, from 1 up, with commas between: 4, 6, 2.")
    return tuple(map(int, figures))


def faults(monster: Monster) -> dict[str, str]:
    """What is wrong with each cell that cannot be used, with an example of a good one."""
    if monster.use == EVENT:
        return {} if monster.name.strip() else {"name": "An event needs its text, such as A bell tolls."}
    found = {}
    for cell, parse in (("hd", parse_hit_dice), ("number", number_dice), ("coins", parse_coins)):
        try:
            parse(getattr(monster, cell))
        except Refusal as refusal:
            found[cell] = str(refusal)
    if not found.keys() & {"hd", "number"}:
        most = parse_dice(number_dice(monster.number)).bounds[1] * parse_hit_dice(monster.hd)[-1].dice
        if most > MOST_HIT_DICE_IN_GROUP:
            limit = f"the limit of {MOST_HIT_DICE_IN_GROUP:,} hit dice in a group"
            found["number"] = f"“{monster.number}” of these can pass {limit}. Write fewer, like 2d4."
    if not monster.name.strip():
        found["name"] = "A monster needs a name, such as Orc."
    for cell, pattern, what in (
        ("ac", r"(-?\d{1,2}( ?[\[(/].*)?)?", "an armor class. Write a whole number, like 6"),
        ("attack", r"([+-]?\d{1,3})?", "an attack figure. Write a whole number, like 3, or leave it empty"),
        ("xp", r"(\d{1,9})?", "a number of XP. Write a whole number, like 200, or leave it empty"),
    ):
        if not re.fullmatch(pattern, text := getattr(monster, cell), re.ASCII):
            found[cell] = f"“{text}” is not {what}."
    return found


def check(monster: Monster, where: str = "") -> Monster:
    for message in faults(monster).values():
        raise Refusal(f"{where}: {message}" if where else message)
    return monster
