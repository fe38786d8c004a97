"""Edits to a level's map as a whole: its pins, its picture, and the order of its rooms."""

from collections.abc import Callable, Sequence

from msgspec.structs import replace

from delvebook.core import limits
from delvebook.core.errors import Refusal
from delvebook.core.records import Change, Record, Records, part_id
from delvebook.dungeon.level import Level, Room, in_order, room_id
from delvebook.dungeon.maps.connections import walking_order
from delvebook.dungeon.maps.fittings import with_picture_moved
from delvebook.dungeon.maps.layout import layout_of
from delvebook.dungeon.maps.level_map import PICTURE_ID, LevelMap, Pin, plan_of, stored_plan
from delvebook.dungeon.maps.plan import Plan, Point, cell_at
from delvebook.dungeon.room_list import last_number
from delvebook.operations.rooms import renumber
from delvebook.play import exploring
from delvebook.play.exploring import Exploration
from delvebook.stocking.imported import ImportedPicture

Moved = Callable[[float, float], Point]


def plan_change(
    name: str, level: Level, records: Records, plan: Plan, *others: Record, remove: Sequence[Record] = ()
) -> Change:
    """Stores an edited plan, with the players' view of it open wherever a way now leads on."""
    try:
        stored = stored_plan(level.id, plan)
    except ValueError as error:
        raise Refusal(f"That cannot be drawn: {error}.") from error
    revised = next((each for each in others if isinstance(each, Exploration)), None)
    seen = exploring.revised(level.id, records, lambda old: exploring.on_redrawn_map(revised or old, plan))
    return Change(name, [*[each for each in others if each is not revised], stored, *seen], remove)


def new_rooms(level: Level, records: Records, how_many: int, *, check: bool = True) -> list[Room]:
    """Numbered after the last. None takes over a shape that a deleted room left on the map."""
    rooms = records.all(Room, level.id)
    if check:
        limits.ROOMS.check(len(rooms) + how_many)
    taken = {room.id for room in rooms} | {
        part_id(level.id, area.room) for area in plan_of(level.id, records).areas
    }
    first = last_number(rooms) + 1
    return [
        Room(id=room_id(level.id, key, taken), key=key) for key in map(str, range(first, first + how_many))
    ]


def unplaced(level: Level, records: Records) -> list[Room]:
    """The rooms of the key that are neither drawn nor pinned, in order."""
    drawn = layout_of(plan_of(level.id, records)).place_of
    pinned = {pin.room for pin in LevelMap.of(level.id, records).pins.pins}
    return in_order(
        room
        for room in records.all(Room, level.id)
        if (local := room.local_id) not in drawn and local not in pinned
    )


def pin_room(level: Level, records: Records, room: Room, at: Point) -> Change:
    """A new room is added too. Inside a drawn room that has no number, it becomes that room."""
    if not records.row(room.id):
        limits.ROOMS.check(records.count(Room, level.id) + 1)
    level_map, plan = LevelMap.of(level.id, records), plan_of(level.id, records)
    place = layout_of(plan).area_at.get(cell_at(at))
    if place is not None and not records.row(part_id(level.id, plan.areas[place].room)):
        return give_area(level, records, room, plan.areas[place].room)
    x, y = at
    if (picture := level_map.picture) and not plan.areas:
        # Off the picture, it would not be printed.
        grid = level_map.grid
        x = min(max(x, grid.x), grid.x + picture.width / grid.pixels)
        y = min(max(y, grid.y), grid.y + picture.height / grid.pixels)
    pins = (
        *[pin for pin in level_map.pins.pins if pin.room != room.local_id],
        Pin(room.local_id, round(x, 2), round(y, 2)),
    )
    return Change(f"Pin room {room.key}", [room, replace(level_map.pins, pins=pins)])


def move_pin(level: Level, records: Records, pinned_id: str, to: Point) -> Change:
    return pin_room(level, records, records.get(Room, pinned_id), to)


def give_area(level: Level, records: Records, room: Room, vacant: str) -> Change:
    plan, pins = plan_of(level.id, records), LevelMap.of(level.id, records).pins
    areas = tuple([replace(area, room=room.local_id) if area.room == vacant else area for area in plan.areas])
    left = replace(pins, pins=tuple([pin for pin in pins.pins if pin.room != room.local_id]))
    return plan_change(f"Place room {room.key}", level, records, replace(plan, areas=areas), room, left)


def lay_picture(level: Level, records: Records, picture: ImportedPicture) -> Change:
    """As tracing paper. Whatever is drawn or pinned stays."""
    grid, plan = LevelMap.of(level.id, records).grid, plan_of(level.id, records)
    west, north, east, south = plan.bounds() if plan.areas else (0, 0, 0, 0)
    pixels = picture.pixels or max(picture.width, picture.height) / max(east - west, south - north, 42)
    laid = picture.stored_as(part_id(level.id, PICTURE_ID))
    seen = exploring.revised(level.id, records, lambda old: replace(old, patches=()))
    return Change("Lay a picture under the map", [laid, replace(grid, pixels=pixels, x=west, y=north), *seen])


def line_up_picture(level: Level, records: Records, corner: Point, stretch: float) -> Change:
    """Stretches the picture and its pins about that point, and moves that to a corner of the grid."""
    level_map = LevelMap.of(level.id, records)

    def moved(x: float, y: float) -> Point:
        return round(corner[0]) + (x - corner[0]) * stretch, round(corner[1]) + (y - corner[1]) * stretch

    grid, (x, y) = level_map.grid, moved(level_map.grid.x, level_map.grid.y)
    pins = tuple([Pin(pin.room, *moved(pin.x, pin.y)) for pin in level_map.pins.pins])
    parts: list[Record] = [
        replace(grid, x=x, y=y, pixels=grid.pixels / stretch),
        replace(level_map.pins, pins=pins),
        *following_picture(level.id, records, moved, stretch, moved),
    ]
    return Change("Line the picture up", parts)


def following_picture(
    level_id: str, records: Records, moved: Moved, stretch: float, kept_on: Moved
) -> list[Record]:
    """The fog, stairs and labels of a picture that has moved. `kept_on` never leaves the picture."""
    seen = exploring.revised(level_id, records, lambda old: exploring.on_moved_picture(old, moved, stretch))
    old = plan_of(level_id, records)
    if not LevelMap.of(level_id, records).is_picture or (plan := with_picture_moved(old, kept_on)) == old:
        return [*seen]
    return [*plan_change("", records.get(Level, level_id), records, plan, *seen).put]


def remove_picture(level: Level, records: Records) -> Change:
    level_map = LevelMap.of(level.id, records)
    parts = [part for part in (level_map.picture, level_map.grid) if part]
    return Change("Remove the picture", remove=parts if level_map.plan else level_map.parts())


def remove_map(level: Level, records: Records) -> Change:
    seen = exploring.revised(level.id, records, lambda old: exploring.on_replaced_map(old, Plan()))
    return Change("Remove the map", seen, LevelMap.of(level.id, records).parts())


def renumber_by_walking(level: Level, records: Records, first: int = 1) -> Change:
    """From the way in. Rooms that are not drawn come last, in their present order."""
    plan = plan_of(level.id, records)
    turns = {plan.areas[place].room: turn for turn, place in enumerate(walking_order(layout_of(plan)))}
    rooms = sorted(
        in_order(records.all(Room, level.id)), key=lambda room: turns.get(room.local_id, len(turns))
    )
    return renumber(level, records, first, rooms)
