"""Doors and stairs drawn by hand: where one would go, and the plan with it or without it."""

from collections.abc import Callable, Sequence

from msgspec.structs import replace

from delvebook.dungeon.maps.drawing import erased, tidied, with_passage
from delvebook.dungeon.maps.layout import PASSAGE, layout_of, with_ids
from delvebook.dungeon.maps.plan import (
    HEADINGS,
    NORTH,
    Cell,
    Door,
    Plan,
    Point,
    Stairs,
    StairsKind,
    cell_at,
    edge,
    opposite,
    outward,
    step,
)

_DOOR_REACH = 0.42


def door_near(plan: Plan, point: Point, reach: float = _DOOR_REACH) -> Door | None:
    def away(door: Door) -> float:
        x, y = door.middle
        return max(abs(x - point[0]), abs(y - point[1]))

    layout, cell = layout_of(plan), cell_at(point)
    near = [
        layout.doors_in_squares.get(cell),
        *[layout.doors_in_walls.get(edge(cell, step(cell, by))) for by in HEADINGS],
    ]
    nearest = min(filter(None, near), key=away, default=None)
    return nearest if nearest and away(nearest) <= reach else None


def door_site(plan: Plan, point: Point) -> Door | None:
    """Where a door would go. Where one square of rock parts two floors, it takes that square."""
    floor, cell = layout_of(plan).floor, cell_at(point)
    sites = []
    for heading in HEADINGS:
        one, other = cell, step(cell, heading)
        away = 0.5 - (point[0] - cell[0] - 0.5) * heading[0] - (point[1] - cell[1] - 0.5) * heading[1]
        if one not in floor:
            one, other, heading = other, one, opposite(heading)
        if one not in floor:
            continue
        if other not in floor:
            through = step(other, heading) in floor
            sites.append(
                (away - 0.2 * through, Door(other if through else one, heading, "door", in_wall=not through))
            )
        elif floor[one] != floor[other] or not layout_of(plan).is_open(one, other):
            sites.append((away - 0.3, Door(one, heading, "door", in_wall=True)))
        elif floor[one] == PASSAGE:
            sites.append((away - 0.15, Door(one, heading, "door", in_wall=True)))
    nearest = min(sites, key=lambda site: site[0], default=None)
    return nearest[1] if nearest and nearest[0] < 0.6 else None


def with_door(plan: Plan, door: Door) -> Plan:
    """In place of any door that stands there, or that has its id."""
    if not door.in_wall and door.cell not in layout_of(plan).floor:
        path = [step(door.cell, door.heading, along) for along in (-1, 0, 1)]
        plan = _dug_apart(plan, path)
    squares = door.squares
    others = [
        each
        for each in plan.doors
        if each.id != door.id and not (each.cell in squares and each.middle == door.middle)
    ]
    return tidied(plan, doors=with_ids(Plan(doors=(*others, door))).doors)


def _dug_apart(plan: Plan, path: Sequence[Cell]) -> Plan:
    """A passage that is walled off from any other that it only brushes."""
    floor = layout_of(plan).floor
    brushed = [
        edge(cell, near)
        for cell in path
        if cell not in floor
        for by in HEADINGS
        if (near := step(cell, by)) not in path
    ]
    return with_passage(replace(plan, walls=(*plan.walls, *brushed)), path)


def without_door(plan: Plan, door: Door) -> Plan:
    """With wall where it stood in a wall, however thick, and bare passage where it stood in one."""
    layout = layout_of(plan)
    if not door.in_wall and all(layout.floor[near] != PASSAGE for near in layout.steps(door.cell)):
        return erased(plan, [door.cell])
    return replace(plan, doors=tuple([each for each in plan.doors if each != door]))


def stairs_site(plan: Plan, cell: Cell, kind: StairsKind, heading: Cell | None = None) -> Stairs:
    """Unless told otherwise, they lead away from the floor beside them."""
    layout = layout_of(plan)
    joins = layout.is_open if cell in layout.floor else lambda _, near: near in layout.floor
    away = [each for each in HEADINGS if joins(cell, step(cell, each, -1))]
    blind = [each for each in away if not joins(cell, step(cell, each))]
    return Stairs(cell, heading or next(iter(blind + away), NORTH), kind)


def with_stairs(plan: Plan, stairs: Stairs) -> Plan:
    """In rock, a square is dug for them, which opens on the floor behind them."""
    floor, behind = layout_of(plan).floor, step(stairs.cell, stairs.heading, -1)
    if stairs.cell not in floor:
        plan = _dug_apart(plan, [behind, stairs.cell] if behind in floor else [stairs.cell])
    others = [each for each in plan.stairs if each.cell != stairs.cell]
    return with_ids(replace(plan, stairs=(*others, stairs)))


def with_picture_moved(plan: Plan, moved: Callable[[float, float], Point]) -> Plan:
    """The stairs and labels that stand on a picture, away from any traced floor, go where it goes."""
    traced = layout_of(plan).floor.keys() - {each.cell for each in plan.stairs}

    def is_loose(cell: Cell) -> bool:
        return traced.isdisjoint([cell, *[step(cell, by) for by in HEADINGS]])

    def middle(cell: Cell) -> Point:
        return moved(cell[0] + 0.5, cell[1] + 0.5)

    loose = [each for each in plan.stairs if is_loose(each.cell)]
    labels = [replace(it, cell=cell_at(middle(it.cell))) if is_loose(it.cell) else it for it in plan.labels]
    plan = erased(plan, [each.cell for each in loose]) if loose else plan
    for stairs in loose:
        (x, y), (far_x, far_y) = middle(stairs.cell), middle(step(stairs.cell, stairs.heading))
        heading = max(HEADINGS, key=lambda by: by[0] * (far_x - x) + by[1] * (far_y - y))
        # A picture that shrinks can bring two flights to one square.
        cell = next(each for each in outward(cell_at((x, y))) if each not in layout_of(plan).floor)
        plan = replace(
            _dug_apart(plan, [cell]), stairs=(*plan.stairs, replace(stairs, cell=cell, heading=heading))
        )
    return replace(plan, labels=tuple(labels))
