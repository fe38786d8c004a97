"""A level's map with its numbers, marks and legend: the one drawing behind screen, PDF, SVG and PNG."""

from collections.abc import Iterable, Iterator
from functools import lru_cache

from msgspec import Struct
from msgspec.structs import replace

from delvebook.core.records import Records
from delvebook.dungeon.level import Level, Mode, Room
from delvebook.dungeon.maps.exits import DOOR_NAMES, STAIRS_NAMES
from delvebook.dungeon.maps.level_map import LevelMap
from delvebook.dungeon.maps.outlines import box, label_point
from delvebook.dungeon.maps.plan import EAST, FEET, Area, Plan, Point, framed
from delvebook.dungeon.maps.players import players_plan
from delvebook.exports.maps.floor import MARGIN, WATER, floor_drawing
from delvebook.exports.maps.symbols import COLUMN, MARKS, RIPPLE, WALL, placed, way_sign
from delvebook_printables.drawing import (
    BLACK,
    WHITE,
    Circle,
    Drawing,
    Label,
    MapDrawing,
    Path,
    Photo,
    Shape,
    Symbol,
)

_PINS_ACROSS_PICTURE = 42
_UNDER_A_NUMBER = ((0, 0), (0, -0.5), (0, 0.5), (-0.5, 0), (0.5, 0))


class Backdrop(Struct, frozen=True):
    """All of a map that does not depend on its rooms."""

    drawing: Drawing
    plan: Plan | None
    """In the drawing's own units."""
    hearts: dict[str, Point]
    unit: float
    """How tall a room's number is."""
    areas: dict[str, Area] = {}

    def area_at(self, point: Point) -> int | None:
        """Its place among the plan's areas."""
        x, y = int(point[0] // 1), int(point[1] // 1)
        for place, area in enumerate(self.plan.areas if self.plan else ()):
            if 0 <= x - area.x < area.width and 0 <= y - area.y < area.height and (x, y) in area.floor():
                return place
        return None

    def within(self, point: Point) -> Point:
        return min(max(point[0], 0), self.drawing.width), min(max(point[1], 0), self.drawing.height)


class RoomLabel(Struct, frozen=True, gc=False):
    """A room's number on the map."""

    room_id: str
    key: str
    at: Point
    marks: tuple[str, ...]
    pinned: bool


def level_chart(level: Level, records: Records, players: bool = False) -> MapDrawing | None:
    level_map = LevelMap.of(level.id, records)
    if not level_map.can_show(players=players):
        return None
    backdrop = backdrop_of(level_map, players=players)
    spots = [] if players else spots_of(level_map, backdrop, records.all(Room, level.id))
    # A lock guards against re-rolls in the editor, and means nothing at the table.
    spots = [replace(spot, marks=tuple([mark for mark in spot.marks if mark != "Locked"])) for spot in spots]
    numbers = [shape for spot in spots for shape in spot_shapes(spot, backdrop.unit)]
    drawing = replace(backdrop.drawing, shapes=(*backdrop.drawing.shapes, *numbers))
    caption = f"One square is {FEET} feet" if backdrop.plan else ""
    return MapDrawing(drawing, tuple(_legend(backdrop.plan, spots)), caption)


def players_title(level: Level) -> str:
    """Even the level's name may give something away."""
    return level.dungeon or "Map"


def backdrop_of(level_map: LevelMap, *, players: bool = False) -> Backdrop:
    if level_map.plan:
        return _plan_backdrop(level_map.plan.plan, players)
    assert level_map.picture
    width, height = level_map.picture.width, level_map.picture.height
    drawing = Drawing(width, height, (Photo(0, 0, width, height, level_map.picture.data),))
    return Backdrop(drawing, None, {}, max(width, height) / _PINS_ACROSS_PICTURE)


@lru_cache(maxsize=2)
def _plan_backdrop(plan: Plan, players: bool) -> Backdrop:
    plan = framed(players_plan(plan) if players else plan, MARGIN)
    hearts = {area.room: label_point(area) for area in plan.areas}
    # Larger rooms take larger numbers, which can be read on a page that shows more of the map.
    sides = sorted([min(area.width, area.height) for area in plan.areas]) or [1]
    unit = min(max(sides[len(sides) // 4] / 4, 1), 1.8)
    under_numbers = {
        (x + dx, y + dy) for x, y in hearts.values() for dx, dy in _UNDER_A_NUMBER if not players
    }
    drawing = floor_drawing(
        replace(plan, columns=tuple([at for at in plan.columns if at not in under_numbers]))
    )
    return Backdrop(drawing, plan, hearts, unit, {area.room: area for area in plan.areas})


def spots_of(level_map: LevelMap, backdrop: Backdrop, rooms: Iterable[Room]) -> list[RoomLabel]:
    """A room that is neither drawn nor pinned has none."""
    pins = {pin.room: (pin.x, pin.y) for pin in level_map.pins.pins}
    return [
        RoomLabel(room.id, room.key, at, _marks(room), room.local_id not in backdrop.hearts)
        for room in rooms
        if (at := pins.get(room.local_id) or backdrop.hearts.get(room.local_id))
    ]


def _marks(room: Room) -> tuple[str, ...]:
    shown = {
        "Monsters": (room.monsters and not room.cleared) or room.mode is Mode.RECURRING,
        "Treasure": room.trove and not room.taken,
        "Locked": room.has_lock,
        "Cleared": room.cleared,
    }
    return tuple([mark for mark, applies in shown.items() if applies])


def spot_shapes(spot: RoomLabel, unit: float) -> list[Shape]:
    """A number on a patch of bare paper, with its marks in a row below. A pin has a rim."""
    x, y = spot.at
    if spot.marks and not spot.pinned:
        y -= 0.3 * unit
    reach = 0.29 * unit * max(len(spot.key) - (2 if spot.pinned else 1), 0)
    plates = [(reach, y, unit * (1.5 if spot.pinned else 0.9))]
    below = y + unit * (1.15 if spot.pinned else 0.8)
    spread = 0.31 * unit * (len(spot.marks) - 1)
    if spot.marks and spot.pinned:
        plates.append((spread, below, 0.8 * unit))
    shapes: list[Shape] = []
    for half, middle, height in reversed(plates):
        for ink, width in ((BLACK, height + 0.14 * unit), (WHITE, height))[not spot.pinned :]:
            line = ((x - half, middle), (x + half, middle))
            shapes.append(
                Path((line,), stroke=ink, width=width) if half else Circle(x, middle, width / 2, ink, None)
            )
    shapes.append(Label(x, y, spot.key, unit, bold=True, link=spot.room_id))
    for place, mark in enumerate(spot.marks):
        shapes += placed(MARKS[mark], (x - spread + 0.62 * unit * place, below), scale=unit)
    return shapes


def _legend(plan: Plan | None, spots: list[RoomLabel]) -> Iterator[Symbol]:
    """Only what this map uses."""
    if plan:
        used = {door.kind for door in plan.doors} | {stairs.kind for stairs in plan.stairs}
        walls = Path((((0, 0), (1.4, 0)), ((0, 1), (1.4, 1))), width=WALL)
        for kind, name in (DOOR_NAMES | STAIRS_NAMES).items():
            if kind in used:
                sign = way_sign(kind, (-0.5 if kind == "entrance" else 0.2, 0), EAST)
                yield Symbol(Drawing(1.4, 1, (*sign, walls)), name.capitalize())
        if plan.water:
            pool = replace(WATER, outlines=(box(0, 0, 1, 1),))
            yield Symbol(Drawing(1, 1, (pool, *placed(RIPPLE, (0.5, 0.5)))), "Water")
        if plan.columns:
            yield Symbol(Drawing(1, 1, tuple(placed(COLUMN, (0.5, 0.5)))), "Column")
        if plan.features:
            yield Symbol(
                Drawing(1, 1, (Label(0.5, 0.5, plan.features[0].letter, 0.8),)), "Letters: see the notes"
            )
    marks = {mark for spot in spots for mark in spot.marks}
    for mark, parts in MARKS.items():
        if mark in marks:
            yield Symbol(Drawing(1, 1, tuple(placed(parts, (0.5, 0.5), scale=1.3))), mark)
