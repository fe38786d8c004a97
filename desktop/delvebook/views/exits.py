"""A room's size and exits, in the words of the key."""

from collections.abc import Callable, Iterator

from msgspec import Struct

from delvebook.core.records import Records, part_id
from delvebook.core.wording import capitalised
from delvebook.dungeon.level import Room
from delvebook.dungeon.maps.connections import connections_of
from delvebook.dungeon.maps.exits import Exit, exits_of
from delvebook.dungeon.maps.layout import layout_of
from delvebook.dungeon.maps.level_map import plan_of
from delvebook.dungeon.maps.plan import FEET, HEADINGS, Area, DoorKind, Stairs, StairsKind, opposite
from delvebook.dungeon.maps.stairs import other_end, pin_by, stairs_by_pin

DOOR_NAMES: dict[DoorKind, str] = {
    "arch": "archway",
    "door": "door",
    "locked": "locked door",
    "trapped": "trapped door",
    "secret": "secret door",
    "portcullis": "portcullis",
    "barred": "barred door",
}
STAIRS_NAMES: dict[StairsKind, str] = {
    "up": "stairs up",
    "down": "stairs down",
    "steps": "steps",
    "entrance": "way out",
    "pit": "pit",
    "shaft": "shaft up",
}
_FIGURES = {3: "triangular", 4: "diamond", 5: "five-sided", 6: "hexagonal", 7: "seven-sided", 8: "octagonal"}

Part = tuple[str, str]
"""Words, and the id of the room that they name, if they name one."""


class ExitText(Struct, frozen=True, gc=False):
    """One exit, such as `north: secret door to 7`."""

    parts: tuple[Part, ...]

    def __str__(self) -> str:
        return "".join([text for text, _ in self.parts])


class RoomExits(Struct, frozen=True, gc=False):
    size: str
    """Empty for a room that is only a pin, of whose ways only the stairs near it are known."""
    exits: tuple[ExitText, ...]

    @property
    def parts(self) -> list[Part]:
        exits = [part for way in self.exits for part in (("; ", ""), *way.parts)][1:] or [("none", "")]
        return [(f"{capitalised(self.size)}. Exits: " if self.size else "Nearby: ", ""), *exits, (".", "")]

    def __str__(self) -> str:
        return "".join([text for text, _ in self.parts])


class Connection(Struct, frozen=True, gc=False):
    """A room that can be reached from another without passing through a third."""

    to: str | None
    """Its key, or `DEPTH:KEY` on another level. None for stairs that lead to no room."""
    door: DoorKind | None
    """The hardest on the way."""
    stairs: StairsKind | None = None


def level_connections(level_id: str, records: Records) -> dict[str, list[Connection]]:
    """By room id, for the rooms that are drawn, and the pins that have stairs near them."""
    plan = plan_of(level_id, records)
    rooms = [records.find(Room, part_id(level_id, area.room)) for area in plan.areas]
    ends = {stairs: other_end(level_id, stairs, records) for stairs in plan.stairs}

    def way_off(stairs: Stairs, door: DoorKind | None = None) -> Connection:
        return Connection(str(end) if (end := ends[stairs]) and end.room else None, door, stairs.kind)

    def connections(place: int) -> Iterator[Connection]:
        for goal, door in connections_of(plan).beyond(place).items():
            kind = door.kind if door else None
            if isinstance(goal, Stairs):
                yield way_off(goal, kind)
            elif room := rooms[goal]:
                yield Connection(room.key, kind)

    found = {room.id: list(connections(place)) for place, room in enumerate(rooms) if room}
    for stairs in plan.stairs:
        if pinned := pin_by(level_id, stairs, records):
            found.setdefault(part_id(level_id, pinned), []).append(way_off(stairs))
    return found


def room_exits(room: Room, records: Records) -> RoomExits | None:
    plan = plan_of(room.owner_id, records)
    layout = layout_of(plan)

    def room_at(other: int) -> Room | None:
        return records.find(Room, part_id(room.owner_id, plan.areas[other].room))

    def leads_to(stairs: Stairs) -> list[Part]:
        end = other_end(room.owner_id, stairs, records)
        return [(" to ", ""), (str(end), end.room.id if end.room else "")] if end else []

    if (place := layout.place_of.get(room.local_id)) is None:
        ways = [
            ExitText(((STAIRS_NAMES[each.kind], ""), *leads_to(each)))
            for each in stairs_by_pin(room, records)
        ]
        return RoomExits("", tuple(ways)) if ways else None
    exits = [_worded(each, room_at, leads_to) for each in exits_of(layout, place)]
    return RoomExits(size_of(plan.areas[place]), tuple(exits))


def door_side(room: Room, door_id: str, records: Records) -> str:
    """The side that one of a room's own doors is now on: `east`, or `2nd east` if it has a twin there."""
    layout = layout_of(plan_of(room.owner_id, records))
    place = layout.place_of.get(room.local_id)
    exits = [] if place is None else exits_of(layout, place)
    doors = [(way.heading, way.door) for way in exits if way.heading and way.door]
    for heading, door in doors:
        if door.id == door_id:
            twins = [each for side, each in doors if side == heading and each.kind == door.kind]
            return (
                f"{_ordinal(twins.index(door) + 1)} {HEADINGS[heading]}" if twins[1:] else HEADINGS[heading]
            )
    return ""


def _ordinal(number: int) -> str:
    ending = {1: "st", 2: "nd", 3: "rd"}.get(0 if number // 10 % 10 == 1 else number % 10, "th")
    return f"{number}{ending}"


def way_to(room: Room, other: str, records: Records) -> str:
    """`north door`, for the way out of a room that leads soonest to the room with that local id."""
    layout = layout_of(plan_of(room.owner_id, records))
    place, goal = layout.place_of.get(room.local_id), layout.place_of.get(other)
    ways = (
        [] if place is None else [way for way in exits_of(layout, place) if way.is_open and goal in way.areas]
    )
    way = min(ways, key=lambda way: way.areas.index(goal), default=None)
    if not (way and way.heading):
        return "way on"
    passed = "opening" if way.direct else "passage"
    return f"{HEADINGS[way.heading]} {DOOR_NAMES[way.door.kind].split()[-1] if way.door else passed}"


def size_of(area: Area) -> str:
    width, height = area.width * FEET, area.height * FEET
    span = f"{width} × {height} ft"
    if area.shape in ("round", "polygon"):
        figure = "round" if area.shape == "round" else _FIGURES.get(area.sides, f"{area.sides}-sided")
        return f"{figure}, {width} ft across" if width == height else f"{figure}, {span}"
    return {"cave": f"cave, about {span}", "irregular": f"{span}, irregular"}.get(area.shape, span)


def _worded(
    way: Exit, room_at: Callable[[int], Room | None], leads_to: Callable[[Stairs], list[Part]]
) -> ExitText:
    goals: list[list[Part]] = [
        [(room.key, room.id)] for place in way.areas if place not in way.hidden and (room := room_at(place))
    ]
    hidden = [(room.key, room.id) for place in way.hidden if (room := room_at(place))]
    if len(goals) + len(hidden) < len(way.areas):
        goals.append([("an unkeyed room", "")])
    goals += [[(STAIRS_NAMES[each.kind], ""), *leads_to(each)] for each in way.further_stairs]
    if len(hidden) == 1:
        goals.append([hidden[0], (" (secret)", "")])
    elif hidden:
        keys = [part for each in hidden for part in ((", ", ""), each)][1:]
        goals.append([("a secret way (", ""), *keys, (")", "")])
    if way.goes_on and len(hidden) < len(way.areas or [0]):
        goals.append([("beyond", "")])
    parts = [(f"{HEADINGS[way.heading] if way.heading else 'within'}: {_first_passed(way)}", "")]
    parts += leads_to(way.stairs) if way.stairs else []
    if not way.direct and (way.door or way.stairs):
        parts.append((", then passage", ""))
    if not goals:
        end = " to a dead end" if not way.direct else " with rock behind it" if way.door else ""
        return ExitText((*parts, (end, "")) if end else tuple(parts))
    parts += [(" to ", ""), *goals[0]]
    for goal in goals[1:]:
        parts += [(" and " if goal is goals[-1] else ", ", ""), *goal]
    return ExitText(tuple(parts))


def _first_passed(way: Exit) -> str:
    if door := way.door:
        sense = "in only" if way.heading == opposite(door.heading) else "out only"
        return f"one-way {DOOR_NAMES[door.kind]} ({sense})" if door.one_way else DOOR_NAMES[door.kind]
    if way.stairs:
        return STAIRS_NAMES[way.stairs.kind]
    return "opening" if way.direct else "passage"
