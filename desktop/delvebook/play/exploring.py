"""Where the party has been on a level, and how much of its map the players have been shown."""

from collections.abc import Callable, Collection, Iterable
from heapq import heappop, heappush
from math import dist

from msgspec import Struct
from msgspec.structs import replace

from delvebook.core.records import PendingChange, Record, Records, part_id
from delvebook.dungeon.maps.exits import Exit, exits_of
from delvebook.dungeon.maps.layout import PASSAGE, Layout, layout_of
from delvebook.dungeon.maps.plan import Cell, Door, Plan, Point, edge
from delvebook.dungeon.maps.regions import area_bounds

SQUARES_IN_SIGHT = 6
"""How far along a passage one click reveals."""
_ALCOVE = 3
"""The most squares of passage, stairs and all, that count as part of the one room that they open on."""


class Patch(Struct, frozen=True, array_like=True):
    """Part of a picture, in squares: an area or, with a `width`, a brush stroke."""

    points: tuple[Point, ...]
    width: float = 0
    hides: bool = False

    @property
    def outline(self) -> tuple[Point, ...]:
        """The corners of an area, of which two stand for a rectangle. For a stroke, its path."""
        if self.width or len(self.points) != 2:
            return self.points
        return _corners(self.points)


def _corners(points: Collection[Point]) -> tuple[Point, ...]:
    (west, *_, east), (north, *_, south) = map(sorted, zip(*points, *points, strict=True))
    return (west, north), (east, north), (east, south), (west, south)


class Exploration(Record, frozen=True, kw_only=True, omit_defaults=True):
    """A part of its level. Rooms go by their local ids."""

    kind = "exploration"

    here: str = ""
    visited: tuple[str, ...] = ()
    rooms: tuple[str, ...] = ()
    """Those that are revealed, as `passages` are."""
    passages: tuple[Cell, ...] = ()
    ways_on: tuple[tuple[Cell, Cell], ...] = ()
    """Each step from a revealed square to one beyond. It is stored so that nothing beyond alters a view."""
    found: tuple[str, ...] = ()
    """The ids of secret doors."""
    patches: tuple[Patch, ...] = ()
    walked: tuple[Cell, ...] = ()
    """The squares of passage that the party's last move took it along, or brought into sight."""

    @classmethod
    def of(cls, level_id: str, records: Records | PendingChange) -> "Exploration":
        id_ = part_id(level_id, "exploration")
        return records.find(cls, id_) or cls(id=id_)

    @property
    def entered(self) -> set[str]:
        """The whole ids of the rooms that were visited."""
        return {part_id(self.owner_id, room) for room in self.visited}

    def squares(self, plan: Plan) -> set[Cell]:
        layout = layout_of(plan)
        areas = [plan.areas[layout.place_of[room]] for room in self.rooms if room in layout.place_of]
        passages = [cell for cell in self.passages if cell not in layout.area_at]
        return {*passages, *[cell for area in areas for cell in area.floor()]}

    def is_hidden(self, door: Door | None) -> bool:
        return door is not None and door.kind == "secret" and door.id not in self.found


def _steps(seen: Exploration, layout: Layout, cell: Cell) -> list[Cell]:
    steps = layout.steps(cell)
    if cell not in layout.at_breaks and layout.doors_in_squares.keys().isdisjoint(steps):
        return steps
    return [near for near in steps if not seen.is_hidden(layout.door_between(cell, near))]


def _showing(seen: Exploration, plan: Plan, cells: Iterable[Cell]) -> Exploration:
    """With those squares revealed, and the mouth of each passage that opens off them."""
    layout, shown = layout_of(plan), list(cells)
    shown += [
        near
        for cell in shown
        if cell not in layout.doors_in_squares
        for near in _steps(seen, layout, cell)
        if near not in layout.area_at and edge(cell, near) not in layout.doors_in_walls
    ]
    seen = replace(
        seen,
        passages=tuple(sorted({*seen.passages, *[cell for cell in shown if cell not in layout.area_at]})),
    )
    squares = seen.squares(plan)
    steps = {*seen.ways_on, *[(cell, near) for cell in set(shown) for near in _steps(seen, layout, cell)]}
    return replace(seen, ways_on=tuple(sorted([each for each in steps if each[1] not in squares])))


def reveal_room(seen: Exploration, plan: Plan, room: str) -> Exploration:
    seen = replace(seen, rooms=tuple(dict.fromkeys([*seen.rooms, room])))
    place = layout_of(plan).place_of.get(room)
    return seen if place is None else _showing(seen, plan, plan.areas[place].floor())


def _in_sight(seen: Exploration, layout: Layout, start: Cell) -> list[Cell]:
    """The passage around a square, as far as its doors."""
    steps_to = {start: 0}
    for cell in (reached := [start]):
        if steps_to[cell] < SQUARES_IN_SIGHT - 1 and (cell == start or cell not in layout.doors_in_squares):
            for near in _steps(seen, layout, cell):
                if (
                    near not in steps_to
                    and near not in layout.area_at
                    and edge(cell, near) not in layout.doors_in_walls
                ):
                    steps_to[near] = steps_to[cell] + 1
                    reached.append(near)
    return reached


def reveal_passage(seen: Exploration, plan: Plan, cell: Cell) -> Exploration:
    way = _in_sight(seen, layout_of(plan), cell)
    return _having_walked(seen, _showing(seen, plan, way), way)


def _having_walked(before: Exploration, after: Exploration, way: Iterable[Cell]) -> Exploration:
    return replace(after, walked=tuple(sorted(set(after.passages).difference(before.passages).union(way))))


def hide(seen: Exploration, plan: Plan, cell: Cell) -> Exploration:
    """The room or stretch of passage at that square is black again."""
    layout = layout_of(plan)
    if (place := layout.area_at.get(cell)) is not None:
        seen = replace(seen, rooms=tuple([room for room in seen.rooms if room != plan.areas[place].room]))
    else:
        seen = replace(seen, passages=tuple(sorted(set(seen.passages) - set(_in_sight(seen, layout, cell)))))
    return on_redrawn_map(seen, plan)


def on_redrawn_map(seen: Exploration, plan: Plan) -> Exploration:
    """With the ways on as they now are. No square is revealed, since its secret door may be drawn next."""
    layout = layout_of(plan)
    seen = replace(
        seen, passages=tuple([cell for cell in seen.passages if layout.floor.get(cell) == PASSAGE])
    )
    squares = seen.squares(plan)
    steps = [(each, near) for each in squares for near in _steps(seen, layout, each) if near not in squares]
    return replace(seen, ways_on=tuple(sorted(steps)))


def on_rejoined_map(seen: Exploration, plan: Plan, dug: set[Cell]) -> Exploration:
    """A passage that was `dug` to keep a moved room joined is revealed, if both its ends are."""
    layout, known, shown = layout_of(plan), seen.squares(plan), set(seen.passages)
    for start in sorted(dug):
        stretch = set(layout.walk([start], lambda _, near: near in dug))
        ends = {near for cell in stretch for near in _steps(seen, layout, cell)} - stretch
        if len(ends) > 1 and ends <= known:
            shown |= stretch
    return replace(seen, passages=tuple(sorted(shown)))


def enter(seen: Exploration, plan: Plan, room: str) -> Exploration:
    """The room is revealed, and so is the way from the last, if no unseen room lies between."""
    before, way = seen, _way(seen, plan, room)
    seen = reveal_room(
        replace(seen, here=room, visited=tuple(dict.fromkeys([*seen.visited, room]))), plan, room
    )
    if room == before.here:
        return seen
    return _having_walked(before, _showing(seen, plan, way) if way else seen, way)


def arrive(seen: Exploration, plan: Plan, cell: Cell) -> Exploration:
    """By stairs at that square: into its room, or the room whose doorless alcove it is, or a passage."""
    layout = layout_of(plan)
    if cell in layout.area_at:
        return enter(seen, plan, plan.areas[layout.area_at[cell]].room)
    around = _in_sight(seen, layout, cell)
    places = {
        layout.area_at[near]
        for each in around
        for near in layout.steps(each)
        if near in layout.area_at and not layout.door_between(each, near)
    }
    seen = reveal_passage(seen, plan, cell)
    is_alcove = (
        len(around) <= _ALCOVE and len(places) == 1 and layout.doors_in_squares.keys().isdisjoint(around)
    )
    return enter(seen, plan, plan.areas[places.pop()].room) if is_alcove else seen


def on_new_map(seen: Exploration, plan: Plan, kept: Plan) -> Exploration:
    """Rooms stay revealed. Squares outside the `kept` part are other places now, which nobody has seen."""
    passages = tuple(sorted(set(seen.passages) & set(kept.passages)))
    seen = replace(seen, passages=passages, ways_on=(), patches=(), walked=())
    # Only a room shows the mouths of its passages, or each new map would reveal a square further.
    return on_redrawn_map(_showing(seen, plan, seen.squares(plan).difference(passages)), plan)


def on_moved_picture(
    seen: Exploration, moved: Callable[[float, float], Point], stretch: float
) -> Exploration:
    """The same parts of the picture are revealed, wherever they now lie, or none if that cannot be told."""
    if not seen.patches:
        return seen
    box = [moved(*corner) for corner in _corners([point for each in seen.patches for point in each.points])]
    bends = [
        (b[0] - a[0]) * (c[1] - b[1]) - (b[1] - a[1]) * (c[0] - b[0])
        for a, b, c in zip(box, box[1:] + box[:1], box[2:] + box[:2], strict=True)
    ]
    if min(bends) < 0 < max(bends):
        # They cross the horizon of a steep photo, which would turn them inside out.
        return replace(seen, patches=())
    patches = [
        Patch(tuple([moved(*point) for point in each.outline]), each.width * stretch, each.hides)
        for each in seen.patches
    ]
    return replace(seen, patches=tuple(patches))


def after_deleting(seen: Exploration, left: Plan, rooms: Collection[str]) -> Exploration:
    """A later room, door or passage may take the id or square of one that has gone, and is not yet seen."""
    doors, passages = {door.id for door in left.doors}, set(left.passages)
    return replace(
        seen,
        here="" if seen.here in rooms else seen.here,
        visited=tuple([room for room in seen.visited if room not in rooms]),
        rooms=tuple([room for room in seen.rooms if room not in rooms]),
        passages=tuple([cell for cell in seen.passages if cell in passages]),
        found=tuple([door for door in seen.found if door in doors]),
    )


def on_replaced_map(seen: Exploration, plan: Plan) -> Exploration:
    """As `on_new_map`, for one from elsewhere, whose doors may have the ids of the old one's."""
    return on_new_map(replace(seen, found=()), plan, Plan())


def revised(level_id: str, records: Records, revise: Callable[[Exploration], Exploration]) -> list[Record]:
    """What an edit of the level's map must put as well: nothing, if the party has not been there."""
    seen = Exploration.of(level_id, records)
    return [revise(seen)] if records.row(seen.id) else []


def _way(seen: Exploration, plan: Plan, room: str) -> list[Cell]:
    layout = layout_of(plan)
    if seen.here not in layout.place_of or room not in layout.place_of:
        return []
    goal, known = layout.place_of[room], {layout.place_of.get(each) for each in seen.rooms}
    west, north, east, south = area_bounds(plan.areas[goal])

    def least_left(x: int, y: int) -> int:
        return max(west - x, 0, x - east + 1) + max(north - y, 0, y - south + 1)

    # A*, since the party may be sent to the far side of all that it has explored.
    came_from: dict[Cell, Cell | None] = {}
    start = plan.areas[layout.place_of[seen.here]].floor()
    waiting = sorted([(least_left(*cell), 0, cell, cell) for cell in start])
    while waiting:
        _, steps, cell, last = heappop(waiting)
        if cell in came_from:
            continue
        came_from[cell] = last if steps else None
        if layout.area_at.get(cell) == goal:
            way = []
            while before := came_from[cell]:
                way.append(cell := before)
            return [each for each in way if each not in layout.area_at]
        for near in _steps(seen, layout, cell):
            place = layout.area_at.get(near)
            if near not in came_from and (place is None or place == goal or place in known):
                heappush(waiting, (steps + 1 + least_left(*near), steps + 1, near, cell))
    return []


def is_secret(seen: Exploration, plan: Plan, start: Cell) -> bool:
    """Whether a square lies behind an unfound secret door, as seen from what is revealed or else from stairs.

    A longer way round counts only once no unseen room lies on it.
    """
    layout, shown = layout_of(plan), seen.squares(plan)
    known = shown if shown and not shown.isdisjoint(layout.walk([start])) else set(layout.ways_in())

    def is_open(cell: Cell, near: Cell) -> bool:
        return not seen.is_hidden(layout.door_between(cell, near))

    def is_direct(cell: Cell, near: Cell) -> bool:
        is_unseen_room = near not in known and layout.area_at.get(near) not in (
            None,
            layout.area_at.get(start),
        )
        return is_open(cell, near) and not is_unseen_room

    def nearest(passes: Callable[[Cell, Cell], bool] | None) -> Cell | None:
        return next((cell for cell in layout.walk([start], passes) if cell in known), None)

    if closest := nearest(None):
        return not nearest(is_direct) and nearest(is_open) != closest
    return bool(known or shown) and {*layout.walk([start], is_open)} != {*layout.walk([start])}


def find_door(seen: Exploration, plan: Plan, door: Door) -> Exploration:
    """From now on it is an ordinary door to the players, who see it if they can see either side."""
    seen, layout = replace(seen, found=tuple(dict.fromkeys([*seen.found, door.id]))), layout_of(plan)
    sides = door.squares if door.in_wall else layout.steps(door.cell)
    return _showing(seen, plan, seen.squares(plan).intersection(sides))


def secret_door_at(seen: Exploration, plan: Plan, place: Point) -> Door | None:
    return next(
        (door for door in plan.doors if seen.is_hidden(door) and dist(door.middle, place) < 0.6), None
    )


def exits_from(plan: Plan, room: str) -> list[Exit]:
    layout = layout_of(plan)
    return exits_of(layout, layout.place_of[room]) if room in layout.place_of else []
