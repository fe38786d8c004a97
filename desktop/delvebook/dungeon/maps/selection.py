"""Part of a plan, picked out to be moved, turned, resized, copied or deleted."""

from collections.abc import Mapping

from msgspec import Struct
from msgspec.structs import replace

from delvebook.core.errors import Refusal
from delvebook.dungeon.maps import drawing, fittings
from delvebook.dungeon.maps.layout import PASSAGE, layout_of, with_ids
from delvebook.dungeon.maps.plan import (
    HEADINGS,
    Bounds,
    Cell,
    Door,
    MapLabel,
    Plan,
    Point,
    Prop,
    Stairs,
    bounds_of,
    cell_at,
    edge,
    moved_plan,
    only,
    step,
)
from delvebook.dungeon.maps.regions import area_bounds, around
from delvebook.dungeon.maps.turning import turned_plan

Thing = Door | Stairs | Prop | MapLabel | Point
"""What stands on a plan. A column is only its point."""
_THINGS = ("doors", "stairs", "props", "labels", "columns")


class Selection(Struct, frozen=True):
    """What stands on a chosen room or square goes with it, and need not be in `things`."""

    rooms: frozenset[str] = frozenset()
    """Local ids, of rooms that are drawn or pinned."""
    passages: frozenset[Cell] = frozenset()
    things: frozenset[Thing] = frozenset()

    def __bool__(self) -> bool:
        return bool(self.rooms or self.passages or self.things)

    def __or__(self, other: "Selection") -> "Selection":
        return Selection(self.rooms | other.rooms, self.passages | other.passages, self.things | other.things)

    def __sub__(self, other: "Selection") -> "Selection":
        return Selection(self.rooms - other.rooms, self.passages - other.passages, self.things - other.things)

    @property
    def lone_thing(self) -> Thing | None:
        return (
            next(iter(self.things)) if len(self.things) == 1 and not (self.rooms or self.passages) else None
        )


def things_of(plan: Plan) -> list[Thing]:
    return [thing for name in _THINGS for thing in getattr(plan, name)]


def middle_of(thing: Thing) -> Point:
    if isinstance(thing, tuple):
        return thing
    return thing.middle if isinstance(thing, Door) else (thing.cell[0] + 0.5, thing.cell[1] + 0.5)


def thing_at(plan: Plan, point: Point) -> Thing | None:
    (x, y), cell = point, cell_at(point)
    near: list[Thing] = [
        *[each for each in plan.columns if abs(each[0] - x) < 0.3 and abs(each[1] - y) < 0.3],
        *filter(None, [fittings.door_near(plan, point, 0.33), layout_of(plan).stairs_at.get(cell)]),
        *[each for each in plan.props if each.cell == cell],
        *[
            each
            for each in plan.labels
            if each.cell[1] == cell[1] and abs(each.cell[0] + 0.5 - x) < max(0.5, len(each.text) / 4.5)
        ],
    ]
    return near[0] if near else None


def selection_at(plan: Plan, point: Point) -> Selection:
    """The thing there, or else the room, or else the passage as far as its next doors and junctions."""
    layout, cell = layout_of(plan), cell_at(point)
    if (thing := thing_at(plan, point)) is not None:
        return Selection(things=frozenset([thing]))
    if cell in layout.area_at:
        return Selection(frozenset([plan.areas[layout.area_at[cell]].room]))

    def runs_on(one: Cell, other: Cell) -> bool:
        return (
            layout.floor[other] == PASSAGE
            and len(layout.steps(other)) < 3
            and edge(one, other) not in layout.doors_in_walls
        )

    return Selection(passages=frozenset(layout.walk([cell], runs_on)))


def selection_in(plan: Plan, bounds: Bounds) -> Selection:
    """The rooms that lie wholly in a rectangle, and all else that is in it."""
    west, north, east, south = bounds
    rooms = [area.room for area in plan.areas if around([bounds, area_bounds(area)]) == bounds]
    passages = [(x, y) for x, y in plan.passages if west <= x < east and north <= y < south]
    floor = squares_of(plan, found := Selection(frozenset(rooms), frozenset(passages)))
    things = [
        thing
        for thing in things_of(plan)
        if west <= (at := middle_of(thing))[0] <= east
        and north <= at[1] <= south
        and not _stands_on(thing, floor)
    ]
    return replace(found, things=frozenset(things))


def squares_of(plan: Plan, chosen: Selection) -> set[Cell]:
    layout = layout_of(plan)
    areas = [plan.areas[layout.place_of[room]] for room in chosen.rooms if room in layout.place_of]
    return {cell for area in areas for cell in area.floor()} | chosen.passages


def _alcoves(plan: Plan, chosen: Selection) -> set[Cell]:
    """The squares of the stairs that are set in its rooms' walls."""
    layout, squares = layout_of(plan), squares_of(plan, chosen)
    return {
        cell
        for cell in layout.stairs_at
        if layout.floor.get(cell) == PASSAGE
        and len(ways := layout.steps(cell)) == 1
        and ways[0] in squares
        and ways[0] in layout.area_at
    }


def with_alcoves(plan: Plan, chosen: Selection, by: Cell) -> Selection:
    """With the stairs in its rooms' walls, where a move leaves them clear of other floor."""
    alcoves = _alcoves(plan, chosen)
    staying = layout_of(plan).floor.keys() - squares_of(plan, chosen) - alcoves
    clear = [
        cell
        for cell in alcoves
        if staying.isdisjoint(step(step(cell, by), side) for side in ((0, 0), *HEADINGS))
    ]
    return replace(chosen, passages=chosen.passages.union(clear))


def _stands_on(thing: Thing, squares: set[Cell]) -> bool:
    return not squares.isdisjoint(thing.squares if isinstance(thing, Door) else [cell_at(middle_of(thing))])


def still_in(plan: Plan, chosen: Selection) -> Selection:
    """Without the passages and things that have gone."""
    passages = frozenset([cell for cell in chosen.passages if layout_of(plan).floor.get(cell) == PASSAGE])
    return Selection(chosen.rooms, passages, chosen.things and chosen.things.intersection(things_of(plan)))


def piece_of(plan: Plan, chosen: Selection) -> Plan:
    """What is chosen, as a plan of its own."""
    piece = only(plan, squares_of(plan, chosen))
    if not chosen.things:
        return piece
    wanted = chosen.things.union(things_of(piece))
    return replace(
        piece, **{name: tuple([each for each in getattr(plan, name) if each in wanted]) for name in _THINGS}
    )


def bounds_of_piece(piece: Plan) -> Bounds:
    return (
        piece.bounds()
        if piece.has_floor
        else bounds_of(
            [each.cell if isinstance(each, Door) else cell_at(middle_of(each)) for each in things_of(piece)]
        )
    )


def deleted(plan: Plan, chosen: Selection) -> Plan:
    chosen = replace(chosen, passages=chosen.passages | _alcoves(plan, chosen))
    for door in [thing for thing in plan.doors if thing in chosen.things]:
        plan = fittings.without_door(plan, door)
    return without(plan, chosen)


def without(plan: Plan, chosen: Selection) -> Plan:
    squares = squares_of(plan, chosen)
    if chosen.things:
        plan = replace(
            plan,
            **{
                name: tuple([each for each in getattr(plan, name) if each not in chosen.things])
                for name in _THINGS
            },
        )
    return drawing.erased(plan, squares) if squares else plan


def turned_piece(piece: Plan) -> Plan:
    """A quarter turn clockwise, about its middle. Four of them bring it back."""
    west, north, east, south = bounds_of_piece(piece)
    shift = int((east - west - (south - north)) / 2)

    turned = turned_plan(turned_plan(turned_plan(piece)))
    return moved_plan(turned, (west + shift + south, north - shift - west))


def collides(plan: Plan, piece: Plan, moving: frozenset[str] = frozenset()) -> bool:
    """Whether a room of the piece would lie on a room of the plan, other than those that are moving."""
    area_at = layout_of(plan).area_at
    under = {area_at.get(cell) for area in piece.areas for cell in area.floor()}
    return any(place is not None and plan.areas[place].room not in moving for place in under)


def with_piece(plan: Plan, piece: Plan) -> Plan:
    if collides(plan, piece):
        raise Refusal("Another room is in the way.")
    if piece.areas:
        plan = drawing.with_areas(plan, [replace(area, drawn=True) for area in piece.areas])
    floor = layout_of(plan).floor
    piece = replace(piece, passages=tuple([cell for cell in piece.passages if cell not in floor]))
    names = ("passages", "water", "openings", "walls", *_THINGS)
    made = drawing.tidied(plan, **{name: getattr(plan, name) + getattr(piece, name) for name in names})
    if not piece.has_floor and len(things_of(made)) < len(things_of(plan)) + len(things_of(piece)):
        raise Refusal("That needs a clear place on the floor.")
    return with_ids(made)


def as_copy(piece: Plan, rooms: Mapping[str, str]) -> Plan:
    """For other rooms, and with no door or stairs that is taken for the original."""
    return replace(
        piece,
        areas=tuple([replace(area, room=rooms[area.room]) for area in piece.areas]),
        doors=tuple([replace(door, id="") for door in piece.doors]),
        stairs=tuple([replace(each, id="", to=None) for each in piece.stairs]),
        props=tuple([replace(prop, room=rooms.get(prop.room, "")) for prop in piece.props]),
    )


def selection_of(piece: Plan) -> Selection:
    floor = set(layout_of(piece).floor)
    things = [thing for thing in things_of(piece) if not _stands_on(thing, floor)]
    return Selection(
        frozenset([area.room for area in piece.areas]), frozenset(piece.passages), frozenset(things)
    )
