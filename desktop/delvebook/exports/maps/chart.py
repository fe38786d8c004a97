"""A map view as a drawing with its numbers, marks and legend, for PDF, SVG and PNG."""

from collections.abc import Iterator, Sequence
from functools import lru_cache

from msgspec.structs import replace

from delvebook.core.records import Records
from delvebook.dungeon.level import Level
from delvebook.dungeon.maps.outlines import box
from delvebook.dungeon.maps.plan import EAST, FEET, Cell, Plan, bounds_of, cell_at, moved_plan
from delvebook.exports.maps.floor import WATER, floor_shapes
from delvebook.exports.maps.symbols import COLUMN, MARKS, RIPPLE, WALL, placed, way_sign
from delvebook.views.exits import DOOR_NAMES, STAIRS_NAMES
from delvebook.views.map import MapView, RoomLabel, players_map, referees_map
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

MARGIN = 2
_LEAST_SCALE, _MOST_SCALE = 7, 24


def level_chart(level: Level, records: Records, players: bool = False) -> MapDrawing | None:
    view = players_map(level, records) if players else referees_map(level, records)
    return map_drawing(view) if view else None


def map_drawing(view: MapView) -> MapDrawing:
    """A plan is drawn in squares, and a picture in its own pixels."""
    if picture := view.picture:
        left, top, scale, caption = picture.x, picture.y, picture.pixels, ""
        width, height = round(picture.width * scale), round(picture.height * scale)
        drawing = Drawing(width, height, (Photo(0, 0, width, height, picture.data),))
    else:
        west, north, east, south = view.plan.bounds()
        corners = [(west - MARGIN, north - MARGIN), (east + MARGIN - 1, south + MARGIN - 1)]
        left, top, right, bottom = bounds_of([*corners, *[cell_at(each.at) for each in view.labels]])
        scale, caption = 1, f"One square is {FEET} feet"
        floor = _moved_floor(view.plan, (-left, -top))
        drawing = Drawing(right - left, bottom - top, floor, _LEAST_SCALE, _MOST_SCALE)
    labels = [
        replace(each, at=((each.at[0] - left) * scale, (each.at[1] - top) * scale)) for each in view.labels
    ]
    numbers = [shape for each in labels for shape in label_shapes(each, view.number_size * scale)]
    drawing = replace(drawing, shapes=(*drawing.shapes, *numbers))
    return MapDrawing(drawing, tuple(_legend(view.plan, labels)), caption)


@lru_cache(maxsize=2)
def _moved_floor(plan: Plan, by: Cell) -> tuple[Shape, ...]:
    return floor_shapes(moved_plan(plan, by))


def label_shapes(label: RoomLabel, unit: float) -> list[Shape]:
    """A number on a patch of bare paper, with its marks in a row below. A pin has a rim."""
    x, y = label.at
    if label.marks and not label.pinned:
        y -= 0.3 * unit
    reach = 0.29 * unit * max(len(label.key) - (2 if label.pinned else 1), 0)
    plates = [(reach, y, unit * (1.5 if label.pinned else 0.9))]
    below = y + unit * (1.15 if label.pinned else 0.8)
    spread = 0.31 * unit * (len(label.marks) - 1)
    if label.marks and label.pinned:
        plates.append((spread, below, 0.8 * unit))
    shapes: list[Shape] = []
    for half, middle, height in reversed(plates):
        for ink, width in ((BLACK, height + 0.14 * unit), (WHITE, height))[not label.pinned :]:
            line = ((x - half, middle), (x + half, middle))
            shapes.append(
                Path((line,), stroke=ink, width=width) if half else Circle(x, middle, width / 2, ink, None)
            )
    shapes.append(Label(x, y, label.key, unit, bold=True, link=label.room_id))
    for place, mark in enumerate(label.marks):
        shapes += placed(MARKS[mark], (x - spread + 0.62 * unit * place, below), scale=unit)
    return shapes


def _legend(plan: Plan, labels: Sequence[RoomLabel]) -> Iterator[Symbol]:
    """Only what this map uses."""
    used = {door.kind for door in plan.doors} | {stairs.kind for stairs in plan.stairs}
    walls = Path((((0, 0), (1.4, 0)), ((0, 1), (1.4, 1))), width=WALL)
    for kind, name in (*DOOR_NAMES.items(), *STAIRS_NAMES.items()):
        if kind in used:
            sign = way_sign(kind, (-0.5 if kind == "entrance" else 0.2, 0), EAST)
            yield Symbol(Drawing(1.4, 1, (*sign, walls)), name.capitalize())
    if plan.water:
        pool = replace(WATER, outlines=(box(0, 0, 1, 1),))
        yield Symbol(Drawing(1, 1, (pool, *placed(RIPPLE, (0.5, 0.5)))), "Water")
    if plan.columns:
        yield Symbol(Drawing(1, 1, tuple(placed(COLUMN, (0.5, 0.5)))), "Column")
    if letters := [label.text for label in plan.labels if len(label.text) <= 2]:
        yield Symbol(Drawing(1, 1, (Label(0.5, 0.5, letters[0], 0.8),)), "Letters: see the notes")
    marks = {mark for label in labels for mark in label.marks}
    for mark, parts in MARKS.items():
        if mark in marks:
            yield Symbol(Drawing(1, 1, tuple(placed(parts, (0.5, 0.5), scale=1.3))), mark)
