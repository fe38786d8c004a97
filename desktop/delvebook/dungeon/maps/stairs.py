"""Stairs and pits between levels."""

from functools import lru_cache
from math import dist

from msgspec import Struct

from delvebook.core.records import Records, part_id
from delvebook.dungeon.dungeon import levels_of
from delvebook.dungeon.level import Level, Room
from delvebook.dungeon.maps.connections import nearest_area
from delvebook.dungeon.maps.layout import layout_of
from delvebook.dungeon.maps.level_map import LevelMap, Pin, plan_of
from delvebook.dungeon.maps.plan import Cell, Stairs, StairsKind

OTHER_END: dict[StairsKind, StairsKind] = {"down": "up", "up": "down", "pit": "shaft", "shaft": "pit"}


class Landing(Struct, frozen=True):
    """One end of some stairs, with the room that is nearest to it."""

    level: Level
    stairs: Stairs
    room: Room | None

    def __str__(self) -> str:
        return f"{self.level.depth}:{self.room.key}" if self.room else f"level {self.level.depth}"


def goes_down(stairs: Stairs) -> bool:
    return stairs.kind in ("down", "pit")


def landing(level: Level, stairs: Stairs, records: Records) -> Landing:
    plan = plan_of(level.id, records)
    place = nearest_area(layout_of(plan), stairs.cell)
    room = pin_by(level.id, stairs, records) if place is None else plan.areas[place].room
    return Landing(level, stairs, records.find(Room, part_id(level.id, room)) if room else None)


def pin_by(level_id: str, stairs: Stairs, records: Records) -> str:
    """The local id of the nearest pinned room, for stairs that reach no drawn one, as on a photo."""
    pins = LevelMap.of(level_id, records).pins.pins
    if not pins or nearest_area(layout_of(plan_of(level_id, records)), stairs.cell) is not None:
        return ""
    return _nearest(pins, stairs.cell).room


@lru_cache(maxsize=64)
def _nearest(pins: tuple[Pin, ...], cell: Cell) -> Pin:
    """Every room of a key asks about every flight."""
    return min(pins, key=lambda pin: dist((pin.x, pin.y), (cell[0] + 0.5, cell[1] + 0.5)))


def stairs_by_pin(room: Room, records: Records) -> list[Stairs]:
    stairs = plan_of(room.owner_id, records).stairs
    return [each for each in stairs if pin_by(room.owner_id, each, records) == room.local_id]


def other_end(level_id: str, stairs: Stairs, records: Records) -> Landing | None:
    """None unless it is still there, and leads back to this level."""
    if not (stairs.to and (level := records.find(Level, stairs.to.level_id))):
        return None
    for other in plan_of(level.id, records).stairs:
        if other.id == stairs.to.stairs_id and other.to and other.to.level_id == level_id:
            return landing(level, other, records)
    return None


def goes_wrong_way(level: Level, stairs: Stairs, end: Landing) -> bool:
    """Down to a level that is above, or up to one that is below."""
    return end.level.depth < level.depth if goes_down(stairs) else end.level.depth > level.depth


def levels_beyond(level: Level, records: Records, *, below: bool) -> list[Level]:
    """The dungeon's levels that lie above or below this one, the nearest first."""
    levels = levels_of(level.dungeon_id, records)
    return (
        [each for each in levels if each.depth > level.depth]
        if below
        else [each for each in levels[::-1] if each.depth < level.depth]
    )


def loose_ends(level: Level, kind: StairsKind, records: Records) -> list[Stairs]:
    return [
        each
        for each in plan_of(level.id, records).stairs
        if each.kind == kind and not other_end(level.id, each, records)
    ]
