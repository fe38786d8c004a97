"""Making a level, and edits to the whole of one."""

from collections.abc import Iterable, Iterator

from msgspec.structs import replace

from delvebook.core import limits
from delvebook.core.dice import Roller
from delvebook.core.records import Record, new_id
from delvebook.core.rulebook import Rulebook
from delvebook.dungeon.dungeon import new_dungeon
from delvebook.dungeon.level import Level, Mode, Room
from delvebook.dungeon.monster import ADVENTURER, RIVALS, Group, Monster, faults
from delvebook.dungeon.room_list import added
from delvebook.dungeon.trove import Trove
from delvebook.stocking.monsters.groups import GroupRoller, restated
from delvebook.stocking.monsters.wandering import rival_party, with_new_table
from delvebook.stocking.steps import (
    MONSTER_CHECK,
    MONSTERS,
    PROTECTION,
    TREASURE_CHECK,
    trove_has_own_part,
    without_rolls,
)

DEFAULT_DUNGEON = "The Dungeon"


def create_level(
    book: Rulebook,
    *,
    dungeon_id: str,
    name: str,
    depth: int,
    seed: int,
    system: str = "solstice",
    theme: str = "",
) -> Level:
    """With its wandering table drawn. `with_rivals` makes the party that is its special."""
    limits.DEPTH.check(depth)
    level = Level(id=new_id(), dungeon_id=dungeon_id, name=name, depth=depth, seed=seed, system=system)
    return with_new_table(replace(level, special=rival_party(depth)), book, theme)


def with_rivals(level: Level, book: Rulebook) -> Level:
    """The party that wanders the level, made afresh, or none if the special is something else."""
    if not level.special or level.special.build not in RIVALS or faults(level.special):
        return replace(level, rivals=())
    roller = Roller(level.seed, "rivals", level.table_draws)
    return replace(level, rivals=GroupRoller(level, book).groups(level.special, roller))


def with_special(level: Level, special: Monster | None, book: Rulebook) -> Level:
    """The wandering party stays as it is, unless it is now a party of another sort."""
    edited = replace(level, special=special)
    same = level.rivals and level.special and special and level.special.build == special.build
    return edited if same else with_rivals(edited, book)


def treasury(
    troves: Iterable[Trove], depth: int, seed: int, system: str, book: Rulebook
) -> tuple[Level, list[Record]]:
    """Troves that belong nowhere yet, kept as a level with a room for each."""
    dungeon = new_dungeon("Treasure")
    level = create_level(
        book, dungeon_id=dungeon.id, name=f"Depth {depth}", depth=depth, seed=seed, system=system
    )
    placed = list(troves)
    rooms = [
        replace(room, mode=Mode.PLACED_TREASURE, trove=trove, has_treasure=True)
        for room, trove in zip(added(level, [], len(placed)), placed, strict=True)
    ]
    return with_rivals(level, book), [dungeon, *rooms]


def for_system(level: Level, rooms: Iterable[Room], system: str, book: Rulebook) -> list[Level | Room]:
    """The same monsters and treasure, restated. Rivals are made again by the new rules, unless locked."""
    level = replace(level, system=system)
    groups = GroupRoller(level, book)

    def restocked(room: Room) -> Iterator[Group]:
        for place, group in enumerate(room.monsters):
            if group.monster.build == ADVENTURER and not (room.locked or room.monsters_locked):
                yield groups.remade(group, Roller(level.seed, room.local_id, "rival", place))
            else:
                yield restated(group, groups.rules)

    lairs = [replace(room, monsters=tuple(restocked(room))) for room in rooms if room.monsters]
    return [with_rivals(level, book), *lairs]


def with_placed_trove_kept(room: Room) -> Room:
    """Before a change of mode, which until then is all that keeps the dice off a placed trove."""
    return replace(room, trove_locked=True) if room.mode is Mode.PLACED_TREASURE and room.trove else room


def with_mode(room: Room, mode: Mode) -> Room:
    """What was rolled goes if the mode rules it out, unless it is locked. What is to be placed stays."""
    if mode is room.mode or room.locked:
        return replace(room, mode=mode)
    room = with_placed_trove_kept(room)
    if mode is Mode.EXEMPT and not (room.notes or room.purpose):
        room = replace(room, features="")
    undiced = mode in (Mode.EXEMPT, Mode.RECURRING)
    if (undiced or mode is Mode.NO_MONSTER) and not room.monsters_locked:
        room = without_rolls(room, MONSTER_CHECK, MONSTERS, has_monster=None, monsters=())
    if undiced and not room.trove_locked and not trove_has_own_part(room):
        room = without_rolls(room, TREASURE_CHECK, PROTECTION, has_treasure=None, trove=None, protection=None)
    return replace(room, mode=mode, cleared=room.cleared and mode is not Mode.RECURRING)
