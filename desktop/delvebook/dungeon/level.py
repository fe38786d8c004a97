"""A dungeon level and its rooms."""

import re
from collections.abc import Iterable
from enum import StrEnum
from functools import lru_cache
from operator import attrgetter

from msgspec import Struct, field

from delvebook.core import limits
from delvebook.core.dice import Roll
from delvebook.core.records import Record, Records, part_id
from delvebook.dungeon.details import Detail
from delvebook.dungeon.monster import Group, Monster
from delvebook.dungeon.trove import Protection, Trove

SPECIAL_DIE = 20
TREASURE = "treasure"
_LETTERS = re.compile(r"([a-z]{1,2}-)?((?(1)[a-z]{1,3}|[a-z]{2}))")
_DIGITS = re.compile(r"(\d{1,18})", re.ASCII)
_kind = attrgetter("kind")


class Mode(StrEnum):
    """Which of a room's contents are diced (T1)."""

    RANDOM = "random"
    EXEMPT = "exempt"
    NO_MONSTER = "no-monster"
    RECURRING = "recurring"
    PLACED_MONSTER = "placed-monster"
    PLACED_TREASURE = "placed-treasure"


class Level(Record, frozen=True, kw_only=True):
    kind = "level"

    dungeon_id: str
    name: str
    depth: int
    seed: int
    notes: str = ""
    imported: dict[str, tuple[int, ...]] = field(default_factory=dict)
    """As a room has, for its notes."""
    system: str = "solstice"
    """The rule set in which its monsters, traps and treasure are stated."""
    table: tuple[Monster, ...] = ()
    """The wandering table, which also fills the rooms."""
    table_dice: str = ""
    """What is rolled on the table, whose rows then give their totals. With none, they are equally likely."""
    special: Monster | None = None
    """Met instead on a 20, rolled first."""
    rivals: tuple[Group, ...] = ()
    """The party that wanders the level, if the special is a rival party."""
    table_draws: int = 0
    dressing: bool = True
    """Whether what comes from Delvebook's own tables is shown."""
    site: str = ""
    """The kind of place that its rooms were furnished as, if any."""
    map_look: str = "ink"
    locked: bool = False
    locked_steps: frozenset[int] = frozenset()

    @property
    def entries(self) -> list[Monster]:
        """The wandering table's rows and then its special, if it has one."""
        return [*self.table, self.special] if self.special else list(self.table)


class Recurring(Struct, frozen=True, kw_only=True):
    """Monsters that come back by themselves. Their number is rolled in play."""

    source: str = ""
    monsters: tuple[Monster, ...] = ()
    chance: int = 1
    die: int = 6
    cumulative: bool = False
    """The chance grows by its first figure at each check that fails."""
    every: str = "turn"


class Room(Record, frozen=True, kw_only=True, omit_defaults=True):
    """A part of its level. Its local id is made from its first key, and outlives renumbering."""

    kind = "room"

    key: str
    title: str = ""
    seen: str = ""
    """What is seen at once, as typed."""
    notes: str = ""
    """The referee's own."""
    imported: dict[str, tuple[int, ...]] = field(default_factory=dict)
    """Checksums of the lines that each sort of file gave it, which tell them from what was typed."""
    keyed: tuple[str, ...] = ()
    """What an imported key placed here: monsters by name, and `TREASURE`. Their locks bar no restock."""
    spent: tuple[str, ...] = ()
    """Those that were slain or taken before a restock. The text still has them, but places them no more."""
    mode: Mode = Mode.RANDOM
    features: str = ""
    """A line from our dressing tables, for a room that had no description."""
    details: tuple[Detail, ...] = ()
    has_monster: bool | None = None
    """The answer of step 2, or None if it has not been asked. `has_treasure` is that of step 4."""
    monsters: tuple[Group, ...] = ()
    has_treasure: bool | None = None
    trove: Trove | None = None
    protection: Protection | None = None
    recurring: Recurring | None = None
    """Kept when the mode changes, but in force only while the mode is recurring."""
    locked: bool = False
    monsters_locked: bool = False
    trove_locked: bool = False
    cleared: bool = False
    taken: bool = False
    """Its trove has been carried off."""
    monster_xp_awarded: bool = False
    """Its slain have been counted after an adventure, as its trove has if `trove_hauled`."""
    trove_hauled: bool = False
    attempts: dict[str, int] = field(default_factory=dict)
    """How often each part has been rolled, which picks that part's next dice."""
    rolls: dict[str, tuple[Roll, ...]] = field(default_factory=dict)

    @property
    def description(self) -> str:
        return self.seen or self.features

    @property
    def heading(self) -> str:
        return f"{self.key}. {self.title}" if self.title else f"Room {self.key}"

    @property
    def purpose(self) -> Detail | None:
        """What the site's tables made of it: an ordinary room's use, or a Major Room."""
        return next((each for each in self.details if each.kind in ("purpose", "major")), None)

    @property
    def is_major(self) -> bool:
        return "major" in map(_kind, self.details)

    @property
    def visited(self) -> bool:
        restocked = any(each.kind == "history" for each in self.details)
        return self.cleared or self.taken or self.monster_xp_awarded or self.trove_hauled or restocked

    @property
    def has_lock(self) -> bool:
        return self.locked or self.monsters_locked or self.trove_locked

    @property
    def guarded(self) -> bool:
        return bool(self.monsters or self.has_monster) or self.mode is Mode.PLACED_MONSTER


@lru_cache(maxsize=2 * limits.ROOMS.high)
def natural_order(key: str) -> tuple[str | int, ...]:
    """2 before 10, 12 before 12a, Z before AA, and those before a second run's B-A."""
    if _DIGITS.fullmatch(key):
        return "", int(key), ""
    if lettered := _LETTERS.fullmatch(key.casefold()):
        return (f"~{len(lettered[1] or '')}{lettered[1] or ''}{len(lettered[2])}{lettered[2]}",)
    return tuple(
        [int(part) if place % 2 else part for place, part in enumerate(_DIGITS.split(key.casefold()))]
    )


def in_order(rooms: Iterable[Room]) -> list[Room]:
    return sorted(rooms, key=lambda room: natural_order(room.key))


def rooms_of(level: Level, records: Records) -> list[Room]:
    return in_order(records.all(Room, level.id))


def room_id(level_id: str, key: str, taken: set[str]) -> str:
    """The id for a new room, which is added to `taken`, the ids of the level's other rooms."""
    made = first = part_id(level_id, f"room-{key.casefold()}")
    copies = 1
    while made in taken:
        copies += 1
        made = f"{first}~{copies}"
    taken.add(made)
    return made
