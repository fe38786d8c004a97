"""Solstice's stocking steps, room by room (T1, T2, T7, T19)."""

from collections.abc import Callable, Collection, Iterable
from enum import IntEnum
from typing import Any

from msgspec.structs import replace

from delvebook.core.dice import Roll, Roller
from delvebook.core.dice.real import RealDice
from delvebook.core.rulebook import Rulebook
from delvebook.dungeon.level import Level, Mode, Room
from delvebook.dungeon.trove import Protection
from delvebook.stocking.dressing import Dresser
from delvebook.stocking.monsters.groups import GroupRoller
from delvebook.stocking.monsters.table_odds import check_table
from delvebook.stocking.treasure.rolling import roll_trove
from delvebook.stocking.treasure.treasure_tables import ProtectionKind


class Stage(IntEnum):
    PLACE_TREASURE = 1
    CHECK_MONSTERS = 2
    MONSTERS = 3
    CHECK_TREASURE = 4
    TREASURE = 5


STAGE_NAMES = {
    Stage.PLACE_TREASURE: "Manual Placement of Treasure",
    Stage.CHECK_MONSTERS: "Check for Monsters",
    Stage.MONSTERS: "Random Monsters",
    Stage.CHECK_TREASURE: "Check for Treasure",
    Stage.TREASURE: "Random Treasure",
}
DICED = (Stage.CHECK_MONSTERS, Stage.MONSTERS, Stage.CHECK_TREASURE, Stage.TREASURE)
MONSTER_STAGES = DICED[:2]
MONSTER_CHANCE, GUARDED_TREASURE, UNGUARDED_TREASURE = 2, 3, 1
"""Each in 6."""

# The parts of a room that have dice of their own. They are stored, and name streams, so they never change.
MONSTER_CHECK, MONSTERS, TREASURE_CHECK, TROVE = "monster check", "monsters", "treasure check", "trove"
PROTECTION, FEATURES = "protection", "features"

_MONSTER_MODES = (Mode.RANDOM, Mode.PLACED_TREASURE)
_TREASURE_MODES = (Mode.RANDOM, Mode.NO_MONSTER, Mode.PLACED_MONSTER)

RollerFor = Callable[[int, Room, str, int], Roller]
"""The roller for a level's seed, a room, a part of it, and the attempt."""


def seeded(seed: int, room: Room, part: str, attempt: int) -> Roller:
    return Roller(seed, room.local_id, part, attempt)


def asking(dice: RealDice) -> RollerFor:
    def roller_for(seed: int, room: Room, part: str, attempt: int) -> Roller:
        return dice.roller(f"Room {room.key}: ", seed, room.local_id, part, attempt)

    return roller_for


def monsters_are_diced(room: Room) -> bool:
    return room.mode in _MONSTER_MODES and not (room.locked or room.monsters_locked)


def treasure_is_diced(room: Room) -> bool:
    return room.mode in _TREASURE_MODES and not (room.locked or room.trove_locked)


def holds_locked_find(room: Room) -> bool:
    return room.trove is not None and any(find.locked for find in room.trove.magic)


def trove_has_own_part(room: Room) -> bool:
    """A locked find or the referee's words, which the dice may not take away with the rest."""
    return holds_locked_find(room) or bool(room.trove and room.trove.notes)


def can_roll(room: Room, stage: Stage) -> bool:
    """Whether the step has anything to do with this room, be it done yet or not."""
    return bool(_CONCERNED[stage](room))


_CONCERNED: dict[Stage, Callable[[Room], object]] = {
    Stage.PLACE_TREASURE: lambda room: False,
    Stage.CHECK_MONSTERS: monsters_are_diced,
    Stage.MONSTERS: lambda room: room.has_monster and monsters_are_diced(room),
    Stage.CHECK_TREASURE: lambda room: treasure_is_diced(room) and not trove_has_own_part(room),
    Stage.TREASURE: lambda room: room.has_treasure and treasure_is_diced(room),
}
_UNDONE: dict[Stage, Callable[[Room], object]] = {
    Stage.PLACE_TREASURE: lambda room: room.mode is Mode.PLACED_TREASURE and not room.trove,
    Stage.CHECK_MONSTERS: lambda room: room.has_monster is None,
    Stage.MONSTERS: lambda room: room.has_monster and not room.monsters,
    Stage.CHECK_TREASURE: lambda room: room.has_treasure is None,
    Stage.TREASURE: lambda room: room.has_treasure and not room.trove,
}


def is_waiting(room: Room, stage: Stage) -> bool:
    return bool(_UNDONE[stage](room)) and (stage is Stage.PLACE_TREASURE or can_roll(room, stage))


class Stocker:
    def __init__(self, level: Level, book: Rulebook, roller_for: RollerFor = seeded) -> None:
        self.level, self.book, self.roller_for = level, book, roller_for
        self.groups = GroupRoller(level, book)
        self.dresser = Dresser(level.seed, book)
        self._table_checked = False

    def stock(self, rooms: Iterable[Room]) -> list[Room]:
        return [self.roll(room) for room in rooms]

    def roll(self, room: Room, stages: Collection[Stage] = DICED, *, again: bool = False) -> Room:
        """Run those steps that are waiting in this room or, with `again`, all that are not locked."""
        if self.level.locked or room.locked:
            return room
        wanted = can_roll if again else is_waiting
        for stage, run in _STEPS:
            if stage in stages and stage not in self.level.locked_steps and wanted(room, stage):
                room = run(self, room)
        room = self.protected(room)
        if Stage.CHECK_TREASURE in stages:
            return self.dressed(room, again=again and len(stages) == len(DICED))
        return room

    def roller(self, room: Room, part: str) -> Roller:
        return self.roller_for(self.level.seed, room, part, room.attempts.get(part, 0))

    def protected(self, room: Room) -> Room:
        """Diced treasure that is unguarded is always protected. What the referee typed or locked stays."""
        if room.trove and not room.guarded:
            referees_own = room.protection or room.mode not in _TREASURE_MODES
            return room if referees_own else self.with_new_protection(room)
        kept = room.protection is None or room.protection.typed or (room.trove and room.trove_locked)
        return room if kept else without_rolls(room, PROTECTION, protection=None)

    def with_new_protection(self, room: Room) -> Room:
        roller = self.roller(room, PROTECTION)
        kind = self.book.roll("stocking.protection", ProtectionKind, roller).kind
        roller.note(kind)
        return self._detailed(rolled(room, PROTECTION, roller, protection=Protection(kind)))

    def dressed(self, room: Room, *, again: bool = False) -> Room:
        """Features that the referee has written notes beside are his, and stay."""
        bare = not (room.seen or room.notes or self.level.site) and room.mode is not Mode.EXEMPT
        return (
            self.with_new_features(room)
            if self.level.dressing and bare and (again or not room.features)
            else room
        )

    def with_new_features(self, room: Room) -> Room:
        attempt = room.attempts.get(FEATURES, 0)
        features = self.dresser.features(room.local_id, attempt)
        return replace(room, features=features, attempts={**room.attempts, FEATURES: attempt + 1})

    def redressed(self, room: Room) -> Room:
        """After dressing is switched on or off. On brings back the very lines that off took away."""
        if room.locked or self.level.locked:
            return room
        if not room.trove_locked:
            room = self._detailed(room)
        if not self.level.dressing:
            return replace(room, features="")
        if (attempts := room.attempts.get(FEATURES)) and not room.features and not room.seen:
            return replace(room, features=self.dresser.features(room.local_id, attempts - 1))
        return self.dressed(room) if room.attempts else room

    def _detailed(self, room: Room) -> Room:
        """A site's containers are dealt afterwards, from decks that the whole dungeon shares."""
        if room.protection is None or room.protection.typed or self.level.site:
            return room
        kind, attempt = room.protection.kind, room.attempts.get(PROTECTION, 0)
        detail = self.dresser.protection(kind, room.local_id, attempt) if self.level.dressing else ""
        return replace(room, protection=Protection(kind, detail))

    def _check_monsters(self, room: Room) -> Room:
        if room.monsters and Stage.MONSTERS in self.level.locked_steps:
            return room
        roller = self.roller(room, MONSTER_CHECK)
        found = roller.chance(MONSTER_CHANCE, 6, "A monster")
        if room.monsters and not found:
            room = without_rolls(room, MONSTERS, monsters=())
        return rolled(room, MONSTER_CHECK, roller, has_monster=found)

    def _roll_monsters(self, room: Room) -> Room:
        if not self._table_checked:
            check_table(self.level)
            self._table_checked = True
        return self.with_new_monsters(room)

    def with_new_monsters(self, room: Room) -> Room:
        roller = self.roller(room, MONSTERS)
        groups = self.groups.from_table(roller)
        return rolled(
            room, MONSTERS, roller, monsters=groups, has_monster=True, cleared=False, monster_xp_awarded=False
        )

    def _check_treasure(self, room: Room) -> Room:
        if room.trove and Stage.TREASURE in self.level.locked_steps:
            return room
        roller = self.roller(room, TREASURE_CHECK)
        found = roller.chance(GUARDED_TREASURE if room.guarded else UNGUARDED_TREASURE, 6, "Treasure")
        if room.trove and not found:
            room = replace(room, trove=None, taken=False, trove_hauled=False)
        return rolled(room, TREASURE_CHECK, roller, has_treasure=found)

    def _roll_treasure(self, room: Room) -> Room:
        if room.protection and not room.protection.typed:
            room = without_rolls(room, PROTECTION, protection=None)
        if not room.guarded and not room.protection:
            # Its die comes before the trove's, as it does at the table.
            room = self.with_new_protection(room)
        return self.with_new_trove(room, self.level.depth)

    def with_new_trove(self, room: Room, depth: int) -> Room:
        kept = [find for find in room.trove.magic if find.locked] if room.trove else []
        trove = roll_trove(depth, self.book, self.roller(room, TROVE), kept)
        if room.trove and room.trove.notes:
            trove = replace(trove, notes=room.trove.notes)
        return rolled(room, TROVE, None, trove=trove, has_treasure=True, taken=False, trove_hauled=False)


_STEPS = (
    (Stage.CHECK_MONSTERS, Stocker._check_monsters),
    (Stage.MONSTERS, Stocker._roll_monsters),
    (Stage.CHECK_TREASURE, Stocker._check_treasure),
    (Stage.TREASURE, Stocker._roll_treasure),
)


def monster_rolls(room: Room) -> list[Roll]:
    return [*room.rolls.get(MONSTER_CHECK, ()), *room.rolls.get(MONSTERS, ())]


def treasure_rolls(room: Room) -> list[Roll]:
    trove = room.trove.all_rolls if room.trove else ()
    return [*room.rolls.get(TREASURE_CHECK, ()), *room.rolls.get(PROTECTION, ()), *trove]


def rolled(room: Room, part: str, roller: Roller | None, **results: Any) -> Room:
    """The room with a part's results, its attempt counted and, if a roller is given, its dice kept."""
    attempts = {**room.attempts, part: room.attempts.get(part, 0) + 1}
    rolls = {**room.rolls, part: tuple(roller.log)} if roller else room.rolls
    return replace(room, attempts=attempts, rolls=rolls, **results)


def without_rolls(room: Room, *parts: str, **results: Any) -> Room:
    """The room without the dice of parts that are gone."""
    return replace(
        room, rolls={part: dice for part, dice in room.rolls.items() if part not in parts}, **results
    )
