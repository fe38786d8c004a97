"""Edits to a level's map: pins, a newly drawn plan, or no map at all."""

from msgspec.structs import replace

from delvebook.core.errors import Refusal
from delvebook.core.records import Change, Records, part_id
from delvebook.dungeon.level import Level, Room, room_id
from delvebook.dungeon.maps.level_map import LevelMap, Pin, Pins
from delvebook.dungeon.maps.plan import Point, Progress
from delvebook.dungeon.room_list import added
from delvebook.stocking.merge import generated_plan


def next_room(level: Level, records: Records) -> Room:
    """A new room, numbered after the last. It takes over no place that a deleted room had on the map."""
    rooms, level_map = records.all(Room, level.id), LevelMap.of(level.id, records)
    key = added(level, rooms, 1)[0].key
    drawn = level_map.plan.plan.areas if level_map.plan else ()
    taken = {room.id for room in rooms} | {part_id(level.id, area.room) for area in drawn}
    return Room(id=room_id(level.id, key, taken), key=key)


def place_room(room: Room, at: Point, records: Records, vacant_area: int | None = None) -> Change:
    """Pins it there, or gives it that area of the plan, whose own room is gone. A new room is added too."""
    level_map = LevelMap.of(room.owner_id, records)
    pins = _without(level_map.pins, room)
    if level_map.plan and vacant_area is not None:
        areas = list(level_map.plan.plan.areas)
        areas[vacant_area] = replace(areas[vacant_area], room=room.local_id)
        plan = replace(level_map.plan, plan=replace(level_map.plan.plan, areas=tuple(areas)))
        return Change(f"Place room {room.key}", [room, plan, pins])
    x, y = at
    if (picture := level_map.picture) and not level_map.has_floor:
        # Off the picture, it would not be printed.
        grid = level_map.grid
        x = min(max(x, grid.x), grid.x + picture.width / grid.pixels)
        y = min(max(y, grid.y), grid.y + picture.height / grid.pixels)
    pin = Pin(room.local_id, round(x, 2), round(y, 2))
    return Change(f"Pin room {room.key}", [room, replace(pins, pins=(*pins.pins, pin))])


def remove_pin(room: Room, records: Records) -> Change:
    return Change(f"Unpin room {room.key}", [_without(LevelMap.of(room.owner_id, records).pins, room)])


def _without(pins: Pins, room: Room) -> Pins:
    return replace(pins, pins=tuple([pin for pin in pins.pins if pin.room != room.local_id]))


def draw_map(level: Level, records: Records, seed: int, progress: Progress | None = None) -> Change:
    if not (rooms := records.all(Room, level.id)):
        raise Refusal("This level has no rooms to draw. Add some first.")
    return Change(
        "Draw a map", [generated_plan(level, rooms, seed, progress)], LevelMap.of(level.id, records).parts()
    )


def remove_map(level: Level, records: Records) -> Change:
    return Change("Remove the map", remove=LevelMap.of(level.id, records).parts())
