"""What the referee, or the players, are shown of a level's map. All places are in squares."""

from collections.abc import Iterable, Sequence
from itertools import chain
from math import floor, hypot

from msgspec import Struct
from msgspec.structs import replace

from delvebook.core.errors import Refusal
from delvebook.core.records import Records, part_id
from delvebook.dungeon.level import Level, Mode, Room
from delvebook.dungeon.maps.caches import in_runs
from delvebook.dungeon.maps.connections import connections_of
from delvebook.dungeon.maps.layout import layout_of
from delvebook.dungeon.maps.level_map import EMPTY_PLAN, LevelMap, plan_of
from delvebook.dungeon.maps.outlines import label_point
from delvebook.dungeon.maps.plan import Area, Cell, Plan, Point, Stairs
from delvebook.dungeon.maps.players import players_plan
from delvebook.dungeon.maps.stairs import goes_down, goes_wrong_way, landing, levels_beyond, other_end
from delvebook.views.exits import STAIRS_NAMES

LINK_SIZE = 0.85
_LETTER_WIDTH = 0.5
_LINK_ROWS = (0, -1.2, 1.2, -1, 1, -2, 2, -3, 3, -4, 4)
_UNDER_A_NUMBER = ((0, 0), (0, -0.5), (0, 0.5), (-0.5, 0), (0.5, 0))


class RoomLabel(Struct, frozen=True, gc=False):
    """A room's number on the map."""

    room_id: str
    key: str
    at: Point
    marks: tuple[str, ...]
    pinned: bool


class StairsLink(Struct, frozen=True, gc=False):
    """Words beside stairs that say where they lead: `down to 2:1`."""

    at: Point
    text: str
    stairs_id: str
    level_id: str
    room_id: str
    cell: Cell
    """Of the other end."""

    @property
    def half_width(self) -> float:
        return len(self.text) * LINK_SIZE * _LETTER_WIDTH / 2

    def covers(self, point: Point) -> bool:
        return abs(point[0] - self.at[0]) < self.half_width and abs(point[1] - self.at[1]) < 0.5


class MapFault(Struct, frozen=True):
    at: Point
    text: str
    room_id: str = ""


class PlacedPicture(Struct, frozen=True):
    data: bytes
    x: float
    y: float
    width: float
    height: float
    pixels: float
    """To the side of a square."""


class MapView(Struct, frozen=True):
    plan: Plan = EMPTY_PLAN
    picture: PlacedPicture | None = None
    labels: tuple[RoomLabel, ...] = ()
    number_size: float = 1
    """How tall a room's number is."""
    look: str = "ink"
    links: tuple[StairsLink, ...] = ()
    unexplored: frozenset[Cell] = frozenset()
    """Squares that only show that a way goes on, and are printed without walls."""


def referees_map(level: Level, records: Records) -> MapView | None:
    """The map as it is printed and run from: the plan, or else the picture with only the plan's stairs."""
    level_map = LevelMap.of(level.id, records)
    if not level_map.can_show(players=False):
        return None
    view = working_map(level_map, records.all(Room, level.id))
    # A lock guards against re-rolls, and means nothing at the table.
    labels = [
        replace(each, marks=tuple([mark for mark in each.marks if mark != "Locked"])) for each in view.labels
    ]
    if level_map.is_picture:
        stairs = Plan(passages=tuple(sorted(each.cell for each in view.plan.stairs)), stairs=view.plan.stairs)
        pins = tuple([replace(each, pinned=True) for each in labels])
        return MapView(stairs, view.picture, pins, links=stairs_links(level.id, view.plan, records))
    covered = {(each.at[0] + dx, each.at[1] + dy) for each in labels for dx, dy in _UNDER_A_NUMBER}
    plan = replace(view.plan, columns=tuple([at for at in view.plan.columns if at not in covered]))
    return MapView(
        plan,
        None,
        tuple(labels),
        view.number_size,
        level.map_look,
        stairs_links(level.id, view.plan, records),
    )


def players_map(level: Level, records: Records) -> MapView | None:
    level_map = LevelMap.of(level.id, records)
    if not (level_map.plan and level_map.can_show(players=True)):
        return None
    return MapView(players_plan(level_map.plan.plan), look=level.map_look)


def working_map(level_map: LevelMap, rooms: Iterable[Room]) -> MapView:
    """The map as it is worked on, with the picture under the plan. It may be empty."""
    plan, grid = level_map.plan.plan if level_map.plan else EMPTY_PLAN, level_map.grid
    placed = None
    if picture := level_map.picture:
        size = (picture.width / grid.pixels, picture.height / grid.pixels)
        placed = PlacedPicture(picture.data, grid.x, grid.y, *size, grid.pixels)
    areas = {area.room: area for area in plan.areas}
    pins = {pin.room: (pin.x, pin.y) for pin in level_map.pins.pins}
    places = [(room, areas.get(local := room.id.partition("/")[2]), pins.get(local)) for room in rooms]
    labels = chain.from_iterable(_labels(places))
    # Larger rooms take larger numbers, which can be read on a page that shows more of the map.
    sides = sorted(chain.from_iterable(_shorter_sides(plan.areas))) or [1]
    return MapView(plan, placed, tuple(labels), min(max(sides[len(sides) // 4] / 4, 1), 1.8))


@in_runs
def _labels(places: Sequence[tuple[Room, Area | None, Point | None]]) -> list[RoomLabel]:
    return [
        RoomLabel(room.id, room.key, at, marks_of(room), not area)
        for room, area, pin in places
        if (at := pin or (area and label_point(area)))
    ]


@in_runs
def _shorter_sides(areas: Sequence[Area]) -> list[int]:
    return sorted([min(area.width, area.height) for area in areas])


def marks_of(room: Room) -> tuple[str, ...]:
    shown = {
        "Monsters": (room.monsters and not room.cleared) or room.mode is Mode.RECURRING,
        "Treasure": room.trove and not room.taken,
        "Locked": room.has_lock,
        "Cleared": room.cleared,
    }
    return tuple([mark for mark, applies in shown.items() if applies])


def stairs_links(level_id: str, plan: Plan, records: Records) -> tuple[StairsLink, ...]:
    links = []
    for stairs in plan.stairs:
        if end := other_end(level_id, stairs, records):
            text = f"{'down' if goes_down(stairs) else 'up'} to {end}"
            room_id = end.room.id if end.room else ""
            links.append(StairsLink(stairs.cell, text, stairs.id, end.level.id, room_id, end.stairs.cell))
    return beside_their_stairs(links, plan)


def beside_their_stairs(links: Iterable[StairsLink], plan: Plan) -> tuple[StairsLink, ...]:
    stairs = {each.id: each for each in plan.stairs}
    return tuple(
        [replace(link, at=_clear_place(plan, stairs[link.stairs_id], link.half_width)) for link in links]
    )


def _clear_place(plan: Plan, stairs: Stairs, half_width: float) -> Point:
    """The nearest where the words lie on rock, or within the stairs' own room and off its number."""
    layout = layout_of(plan)
    place = layout.area_at.get(stairs.cell)
    number = None if place is None else label_point(plan.areas[place])
    x, y = stairs.cell[0] + 0.5, stairs.cell[1] + 0.5
    reach = int(2 * half_width) + 5
    steps = [(dx / 2, dy) for dx in range(-reach, reach + 1) for dy in _LINK_ROWS]

    def distance(step: Point) -> float:
        return hypot(max(0, abs(step[0]) - half_width), step[1]) + abs(step[0]) / 10 + (abs(step[1]) == 1) / 2

    def hidden(at: Point) -> int:
        across = range(floor(at[0] - half_width - 0.2), floor(at[0] + half_width + 0.2) + 1)
        cells = [(column, row) for column in across for row in {floor(at[1] - 0.45), floor(at[1] + 0.45)}]
        on_number = number and abs(number[0] - at[0]) < half_width + 1 and abs(number[1] - at[1]) < 1.5
        if on_number or stairs.cell in cells:
            return 2 * len(cells)
        is_inside = place is not None and all(layout.area_at.get(cell) == place for cell in cells)
        return 0 if is_inside else sum(cell in layout.floor for cell in cells)

    places = [(x + dx, y + dy) for dx, dy in sorted(steps, key=distance)]
    return next((at for at in places if not hidden(at)), None) or min(places, key=hidden)


def map_faults(level: Level, records: Records) -> list[MapFault]:
    """What a referee may have overlooked. The top level's stairs up need no other end."""
    plan, faults = plan_of(level.id, records), []
    for place in connections_of(plan).unreachable():
        area = plan.areas[place]
        if room := records.find(Room, part_id(level.id, area.room)):
            faults.append(MapFault(label_point(area), f"Room {room.key} cannot be reached", room.id))
    needs_end = ("down", "shaft", "up") if levels_beyond(level, records, below=False) else ("down", "shaft")
    for stairs in plan.stairs:
        end = other_end(level.id, stairs, records)
        if goes_wrong_way(level, stairs, end) if end else stairs.kind in needs_end or stairs.to:
            room = landing(level, stairs, records).room
            name = STAIRS_NAMES[stairs.kind].capitalize() + (f" by room {room.key}" if room else "")
            why = f"the other end is {'above' if goes_down(stairs) else 'below'}" if end else "no other end"
            faults.append(MapFault((stairs.cell[0] + 0.5, stairs.cell[1] + 0.5), f"{name}: {why}"))
    return faults


def no_map_refusal(level: Level, records: Records) -> Refusal:
    """Why there is no map to give. With a picture, it can only be the players' that is lacking."""
    if LevelMap.of(level.id, records).is_picture:
        return Refusal(
            f"The map of {level.name} is a picture, whose secrets cannot be taken out. Trace it first."
        )
    return Refusal(f"{level.name} has no map. Draw, import or generate one.")
