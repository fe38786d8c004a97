"""A room's size and exits, in the words of the key."""

from collections.abc import Callable

from msgspec import Struct

from delvebook.core.records import Records, part_id
from delvebook.dungeon.level import Room
from delvebook.dungeon.maps.exits import Exit, exits_of
from delvebook.dungeon.maps.layout import layout_of
from delvebook.dungeon.maps.level_map import plan_of
from delvebook.dungeon.maps.plan import FEET, HEADINGS, Area, DoorKind, StairsKind, opposite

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
    exits: tuple[ExitText, ...]

    def __str__(self) -> str:
        exits = "; ".join(map(str, self.exits)) or "none"
        return f"{self.size[0].upper()}{self.size[1:]}. Exits: {exits}."


def room_exits(room: Room, records: Records) -> RoomExits | None:
    plan = plan_of(room.owner_id, records)
    layout = layout_of(plan)
    if (place := layout.place_of.get(room.local_id)) is None:
        return None

    def room_at(other: int) -> Room | None:
        return records.find(Room, part_id(room.owner_id, plan.areas[other].room))

    exits = [_worded(each, room_at) for each in exits_of(layout, place)]
    return RoomExits(size_of(plan.areas[place]), tuple(exits))


def size_of(area: Area) -> str:
    width, height = area.width * FEET, area.height * FEET
    span = f"{width} × {height} ft"
    if area.shape in ("round", "polygon"):
        figure = "round" if area.shape == "round" else _FIGURES.get(area.sides, f"{area.sides}-sided")
        return f"{figure}, {width} ft across" if width == height else f"{figure}, {span}"
    return {"cave": f"cave, about {span}", "irregular": f"{span}, irregular"}.get(area.shape, span)


def _worded(way: Exit, room_at: Callable[[int], Room | None]) -> ExitText:
    goals: list[list[Part]] = [
        [(room.key, room.id), *([(" (secret)", "")] if place in way.hidden else [])]
        for place in way.areas
        if (room := room_at(place))
    ]
    if len(goals) < len(way.areas):
        goals.append([("an unkeyed room", "")])
    goals += [[(name, "")] for name in dict.fromkeys(STAIRS_NAMES[each.kind] for each in way.further_stairs)]
    if way.goes_on:
        goals.append([("beyond", "")])
    words = f"{HEADINGS[way.heading] if way.heading else 'within'}: {_first_passed(way)}"
    if not way.direct and (way.door or way.stairs):
        words += ", then passage"
    if not goals:
        end = " with rock behind it" if way.door else ""
        return ExitText(((words + (end if way.direct else " to a dead end"), ""),))
    parts = [(f"{words} to ", ""), *goals[0]]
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
