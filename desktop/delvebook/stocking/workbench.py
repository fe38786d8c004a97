"""Work on one room. The dice pass over what is locked, and a hand edit locks what it touched."""

from collections.abc import Callable

from msgspec.structs import replace

from delvebook.core import limits
from delvebook.core.errors import Refusal
from delvebook.core.sequences import swapped
from delvebook.dungeon.level import TREASURE, Mode, Room
from delvebook.dungeon.monster import Group, Monster, check
from delvebook.dungeon.trove import Find, Trove
from delvebook.stocking.monsters.table_odds import check_table
from delvebook.stocking.steps import (
    DICED,
    MONSTER_CHECK,
    MONSTER_STAGES,
    MONSTERS,
    TREASURE_CHECK,
    Stage,
    Stocker,
    holds_locked_find,
    rolled,
    without_rolls,
)
from delvebook.stocking.treasure.magic import MagicRoller

_PLACED, _FIND = "placed monsters", "magic item"


def trove_of(room: Room) -> Trove:
    if room.trove is None:
        raise Refusal(f"Room {room.key} has no treasure.")
    return room.trove


class Workbench(Stocker):
    def reroll(self, room: Room) -> Room:
        return self.roll(room, DICED, again=True)

    def reroll_monsters(self, room: Room) -> Room:
        """Another from the wandering table, whether or not the room had one."""
        self._refuse_if_locked(room, Stage.MONSTERS, room.monsters_locked and "The monsters are")
        check_table(self.level)
        return self.protected(self.with_new_monsters(room))

    def reroll_trove(self, room: Room) -> Room:
        self._refuse_if_locked(room, Stage.TREASURE, room.trove_locked and "The treasure is")
        return self.protected(self.with_new_trove(room, room.trove.depth if room.trove else self.level.depth))

    def reroll_find(self, room: Room, place: int) -> Room:
        locked = trove_of(room).magic[place].locked and "That item is"
        self._refuse_if_locked(room, Stage.TREASURE, locked or (room.trove_locked and "The treasure is"))
        return self.with_rolled_find(room, place, MagicRoller.find)

    def reroll_protection(self, room: Room) -> Room:
        typed = bool(room.protection and room.protection.typed) and "What you wrote is"
        locked = room.trove_locked and room.protection is not None
        self._refuse_if_locked(room, Stage.TREASURE, typed or (locked and "The treasure is"))
        return self.with_new_protection(room)

    def reroll_features(self, room: Room) -> Room:
        self._refuse_if_locked(room, None, False)
        return self.with_new_features(room)

    def place_monster(self, room: Room, monster: Monster) -> Room:
        """Beside any that are there. Its number and hit points are rolled."""
        roller = self.roller(room, _PLACED)
        groups = room.monsters + self.groups.groups(check(monster), roller)
        rolls = {**room.rolls, MONSTERS: (*room.rolls.get(MONSTERS, ()), *roller.log)}
        mode = Mode.PLACED_MONSTER if room.mode in (Mode.RANDOM, Mode.NO_MONSTER) else room.mode
        return self.with_monsters(rolled(room, _PLACED, None, mode=mode), groups, rolls=rolls)

    def placings(self, room: Room, monster: Monster) -> list[Group]:
        """What `place_monster` would have given, at each of the times that it was used in this room."""
        attempts = range(room.attempts.get(_PLACED, 0))
        rollers = [self.roller_for(self.level.seed, room, _PLACED, attempt) for attempt in attempts]
        return [group for roller in rollers for group in self.groups.groups(monster, roller)]

    def with_monsters(self, room: Room, groups: tuple[Group, ...], **more: object) -> Room:
        room = replace(room, monsters=groups, has_monster=bool(groups), monsters_locked=True, **more)
        if not groups:
            mode = Mode.RANDOM if room.mode is Mode.PLACED_MONSTER else room.mode
            room = without_rolls(room, MONSTER_CHECK, MONSTERS, mode=mode)
        return self.protected(room)

    def place_rolled_trove(self, room: Room, depth: int) -> Room:
        """Step 1, with the tables' help."""
        if room.trove:
            self._refuse_if_locked(room, None, room.trove_locked and "The treasure is")
        room = _as_placed(self.with_new_trove(room, limits.DEPTH.check(depth)))
        return self.protected(replace(room, trove_locked=room.mode is not Mode.PLACED_TREASURE))

    def with_trove(self, room: Room, trove: Trove | None) -> Room:
        if trove is None:
            mode = Mode.RANDOM if room.mode is Mode.PLACED_TREASURE else room.mode
            room = without_rolls(room, TREASURE_CHECK, mode=mode, taken=False, trove_hauled=False)
        elif room.trove is None:
            room = _as_placed(room)
        # A master's hoard is locked from the start, so its detail shows that the referee has changed it.
        details = [replace(each, locked=True) if each.kind == "hoard" else each for each in room.details]
        room = replace(room, details=tuple(details))
        return self.protected(replace(room, trove=trove, has_treasure=trove is not None, trove_locked=True))

    def with_rolled_find(self, room: Room, place: int, make: Callable[[MagicRoller], Find]) -> Room:
        """In place of the find at `place`, or after the last."""
        find = make(MagicRoller(trove_of(room).depth, self.book, self.roller(room, _FIND)))
        return with_finds(rolled(room, _FIND, None), swapped(trove_of(room).magic, place, find))

    def place_find(self, room: Room, make: Callable[[MagicRoller], Find]) -> Room:
        """It is locked, so it stays when the rest of its trove is rolled again."""
        if room.trove is None:
            room = self.with_trove(room, Trove(depth=self.level.depth))
        place = len(trove_of(room).magic)
        return self.with_rolled_find(room, place, lambda magic: replace(make(magic), locked=True))

    def without_item(self, room: Room, place: int, item_place: int) -> Room:
        trove = trove_of(room)
        find = trove.magic[place]
        left = [replace(find, items=items)] if (items := swapped(find.items, item_place)) else []
        return self.with_trove(room, replace(trove, magic=swapped(trove.magic, place, *left)))

    def restock(self, room: Room) -> Room:
        """A cleared room is diced again. Treasure that was left behind is still there."""
        if not room.cleared or room.locked or self.level.locked or self.level.locked_steps:
            return room
        before, room = room, _without_spent(room)
        if room.monsters_locked or (room.taken and (room.trove_locked or holds_locked_find(room))):
            return before
        was_written = room.mode is Mode.EXEMPT and before.keyed != room.keyed
        used_up = (
            was_written
            or room.mode is Mode.PLACED_MONSTER
            or (room.mode is Mode.PLACED_TREASURE and room.taken)
        )
        # A key's treasure stays where the key says, so no hiding place is rolled for it.
        freed = Mode.PLACED_TREASURE if room.trove and TREASURE in room.keyed else Mode.RANDOM
        room = replace(room, mode=freed if used_up else room.mode, cleared=False, monster_xp_awarded=False)
        room = without_rolls(room, MONSTER_CHECK, MONSTERS, monsters=(), has_monster=None)
        if room.taken or not room.trove:
            emptied = without_rolls(
                room, TREASURE_CHECK, trove=None, has_treasure=None, taken=False, trove_hauled=False
            )
            return self.roll(self.protected(emptied))
        return self.roll(room, MONSTER_STAGES)

    def _refuse_if_locked(self, room: Room, stage: Stage | None, part: str | bool) -> None:
        for what in (
            self.level.locked and "The level is",
            stage in self.level.locked_steps and f"Step {stage} is",
            room.locked and f"Room {room.key} is",
            part,
        ):
            if what:
                raise Refusal(f"{what} locked against the dice. Unlock it to roll again.")


def _without_spent(room: Room) -> Room:
    """A cleared room without the locks that an import or a master's hoard put on what is slain or taken."""
    hoards = [each for each in room.details if each.kind == "hoard"]
    is_his = any(each.is_kept for each in hoards) or (room.trove and room.trove.notes)
    if room.taken and hoards and not (is_his and room.trove_locked):
        others = [each for each in room.details if each not in hoards]
        typed = [replace(each, kind="history") for each in hoards if each.edited]
        room = replace(room, trove_locked=False, details=(*others, *typed))
    left = () if room.taken or TREASURE not in room.keyed else (TREASURE,)
    if not (spent := set(room.keyed).difference(left)):
        return room
    if all(group.monster.name in spent for group in room.monsters):
        room = replace(room, monsters_locked=False)
    if TREASURE in spent and not (room.trove and room.trove.notes):
        room = replace(room, trove_locked=False)
    return replace(room, keyed=left, spent=tuple(sorted(spent.union(room.spent))))


def _as_placed(room: Room) -> Room:
    mode = Mode.PLACED_TREASURE if room.mode is Mode.RANDOM else room.mode
    return without_rolls(room, TREASURE_CHECK, mode=mode)


def with_finds(room: Room, finds: tuple[Find, ...]) -> Room:
    return replace(room, trove=replace(trove_of(room), magic=finds))


def with_cleared(room: Room, cleared: bool) -> Room:
    """A recurring encounter comes back by itself, so its room is never cleared."""
    return replace(room, cleared=cleared and room.mode is not Mode.RECURRING)


def with_taken(room: Room, taken: bool) -> Room:
    return replace(room, taken=taken and room.trove is not None)
