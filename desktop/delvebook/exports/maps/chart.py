"""A map view as a drawing with its numbers, marks and legend, for PDF, SVG and PNG."""

from collections.abc import Iterator, Sequence

from msgspec.structs import replace

from delvebook.core.records import Records
from delvebook.dungeon.level import Level
from delvebook.dungeon.maps.caches import kept_for_plans
from delvebook.dungeon.maps.outlines import box, shoreline
from delvebook.dungeon.maps.plan import (
    EAST,
    FEET,
    WEST,
    Bounds,
    Cell,
    Door,
    Plan,
    Stairs,
    bounds_of,
    cell_at,
    moved_plan,
    step,
)
from delvebook.exports.maps.floor import floor_shapes, ground
from delvebook.exports.maps.looks import Look, look_named
from delvebook.exports.maps.symbols import (
    ARROW,
    COLUMN,
    MARKS,
    PROPS,
    WAYS,
    caption_shapes,
    door_sign,
    placed,
    stairs_sign,
)
from delvebook.exports.maps.turning import is_wide, turned_map
from delvebook.views.exits import DOOR_NAMES, STAIRS_NAMES
from delvebook.views.map import LINK_SIZE, MapView, RoomLabel, players_map, referees_map
from delvebook_printables.drawing import (
    BLACK,
    WHITE,
    Circle,
    Drawing,
    Group,
    Label,
    MapDrawing,
    Path,
    Photo,
    Shape,
    Symbol,
)

MARGIN = 2
_LEAST_SCALE, _MOST_SCALE = 7, 72


def level_chart(
    level: Level, records: Records, players: bool = False, *, turn: bool = False
) -> MapDrawing | None:
    """With `turn`, a wide map is laid on its side, to fill an upright page."""
    view = players_map(level, records) if players else referees_map(level, records)
    if view is None:
        return None
    if not (turn and is_wide(view)):
        return map_drawing(view)
    turned = map_drawing(turned_map(view))
    north = Symbol(Drawing(1.4, 1, (placed(ARROW, (0.7, 0.5), WEST),)), "North")
    caption = ". ".join(filter(None, ("North is to the left", turned.caption)))
    return MapDrawing(turned.drawing, (north, *turned.legend), caption)


def map_drawing(view: MapView, *, on_paper: bool = True, frame: Bounds | None = None) -> MapDrawing:
    """A plan is drawn in squares, and a picture in its own pixels. A look for screens is printed inked.

    Given a `frame`, it is only the part on those squares.
    """
    look = "ink" if on_paper and look_named(view.look).inks else view.look
    if picture := view.picture:
        left, top, scale, caption = picture.x, picture.y, picture.pixels, ""
        width, height = round(picture.width * scale), round(picture.height * scale)
        drawing = Drawing(width, height, (Photo(0, 0, width, height, picture.data),))
        if frame:
            photo = Photo((left - frame[0]) * scale, (top - frame[1]) * scale, width, height, picture.data)
            left, top = frame[:2]
            drawing = Drawing((frame[2] - left) * scale, (frame[3] - top) * scale, (photo,))
        signs = [shape for each in view.plan.stairs for shape in _on_picture(each, left, top, scale)]
        drawing = replace(drawing, shapes=(*drawing.shapes, *signs))
    else:
        west, north, east, south = view.plan.bounds()
        corners = [(west - MARGIN, north - MARGIN), (east + MARGIN - 1, south + MARGIN - 1)]
        left, top, right, bottom = frame or bounds_of([*corners, *_lettered(view)])
        scale, caption = 1, f"One square is {FEET} feet"
        floor = _moved_floor(view.plan, (-left, -top), look, view.unexplored)
        floor = (*ground(right - left, bottom - top, look), *floor)
        drawing = Drawing(right - left, bottom - top, floor, _LEAST_SCALE, _MOST_SCALE)
    labels = [
        replace(each, at=((each.at[0] - left) * scale, (each.at[1] - top) * scale)) for each in view.labels
    ]
    if picture and not frame:
        labels = [_kept_within(drawing, each, view.number_size * scale) for each in labels]
    numbers = [shape for each in labels for shape in label_shapes(each, view.number_size * scale)]
    for link in view.links:
        numbers[:0] = caption_shapes(
            ((link.at[0] - left) * scale, (link.at[1] - top) * scale),
            link.text,
            LINK_SIZE * scale,
            link.room_id,
        )
    drawing = replace(drawing, shapes=(*drawing.shapes, *numbers))
    return MapDrawing(drawing, tuple(_legend(view.plan, labels, look_named(look))), caption)


def _on_picture(stairs: Stairs, left: float, top: float, scale: float) -> tuple[Shape, ...]:
    """Their sign, on a square of bare paper."""
    at = ((stairs.cell[0] + 0.5 - left) * scale, (stairs.cell[1] + 0.5 - top) * scale)
    square = Path((box(-0.5, -0.5, 1, 1),), True, WHITE, width=0.08)
    return (placed((square, *WAYS[stairs.kind]), at, stairs.heading, scale),)


def _kept_within(drawing: Drawing, pin: RoomLabel, unit: float) -> RoomLabel:
    """A pin at a picture's edge moves in, so that its number and marks are not cut off."""
    side = unit * (0.85 + 0.29 * max(len(pin.key) - 2, len(pin.marks) - 2, 0))
    above, below = 0.85 * unit, (1.65 if pin.marks else 0.85) * unit
    x, y = pin.at
    return replace(
        pin, at=(min(max(x, side), drawing.width - side), min(max(y, above), drawing.height - below))
    )


def _lettered(view: MapView) -> list[Cell]:
    """The squares that numbers and words reach to."""
    words = [(link.at, link.half_width) for link in view.links]
    words += [
        ((label.cell[0] + 0.5, label.cell[1]), len(label.text) * LINK_SIZE / 4) for label in view.plan.labels
    ]
    ends = [(x + side * half, y) for (x, y), half in words for side in (-1, 1)]
    return list(map(cell_at, [*ends, *[label.at for label in view.labels]]))


@kept_for_plans(2)
def _moved_floor(plan: Plan, by: Cell, look: str, unexplored: frozenset[Cell]) -> tuple[Shape, ...]:
    return floor_shapes(moved_plan(plan, by), look, unexplored={step(cell, by) for cell in unexplored})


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
        shapes.append(placed(MARKS[mark], (x - spread + 0.62 * unit * place, below), scale=unit))
    return shapes


def _legend(plan: Plan, labels: Sequence[RoomLabel], look: Look) -> Iterator[Symbol]:
    """Only what this map uses."""
    walls = Path((((-0.2, 0), (1.2, 0)), ((-0.2, 1), (1.2, 1))), width=look.wall)

    def in_passage(sign: Group, name: str, back: float = 0) -> Symbol:
        shapes = replace(sign, x=0.7 - back, y=0.5), Group(0.2, 0, (walls,))
        return Symbol(Drawing(1.4, 1, shapes), name.capitalize())

    doors = {door.kind: door.in_wall for door in sorted(plan.doors, key=lambda door: door.in_wall)}
    for kind in sorted(doors, key=list(DOOR_NAMES).index):
        yield in_passage(door_sign(Door((0, 0), EAST, kind, in_wall=doors[kind])), DOOR_NAMES[kind])
    if any(door.one_way for door in plan.doors):
        yield in_passage(door_sign(Door((0, 0), EAST, "door", one_way=True)), "one-way door", 0.1)
    for way in sorted({each.kind for each in plan.stairs}, key=list(STAIRS_NAMES).index):
        yield in_passage(stairs_sign(Stairs((0, 0), EAST, way)), STAIRS_NAMES[way], 0.6 * (way == "entrance"))
    if plan.water:
        pool = Group(0, 0, (Path((shoreline(box(-0.2, -0.1, 1.4, 1.2)),), True, look.water, width=0.05),))
        yield Symbol(Drawing(1, 1, (pool,)), "Water")
    if plan.columns:
        yield Symbol(Drawing(1, 1, (placed(COLUMN, (0.5, 0.5)),)), "Column")
    props = {prop.kind for prop in plan.props}.difference([each.kind for each in plan.stairs])
    for prop in sorted(props, key=list(PROPS).index):
        sign = placed(PROPS[prop], (0.5, 0.5), scale=0.48 if prop == "dais" else 1.2)
        yield Symbol(Drawing(1, 1, (sign,)), prop.capitalize())
    if letters := [label.text for label in plan.labels if len(label.text) <= 2]:
        yield Symbol(Drawing(1, 1, (Label(0.5, 0.5, letters[0], 0.8),)), "Letters: see the notes")
    marks = {mark for label in labels for mark in label.marks}
    for mark, parts in MARKS.items():
        if mark in marks:
            yield Symbol(Drawing(1, 1, (placed(parts, (0.5, 0.5), scale=1.3),)), mark)
