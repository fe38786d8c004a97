"""Moving, turning and resizing part of a plan, so that each room stays joined to what it led to."""

from collections.abc import Callable, Mapping
from itertools import pairwise
from typing import NamedTuple

from msgspec.structs import replace

from delvebook.core.errors import Refusal
from delvebook.dungeon.maps import drawing
from delvebook.dungeon.maps.layout import PASSAGE, layout_of
from delvebook.dungeon.maps.plan import (
    HEADINGS,
    Area,
    Bounds,
    Cell,
    Door,
    Plan,
    edge,
    moved_plan,
    step,
)
from delvebook.dungeon.maps.players import players_plan
from delvebook.dungeon.maps.selection import (
    Selection,
    piece_of,
    squares_of,
    turned_piece,
    with_piece,
    without,
)

_MOST_SQUARES_SEARCHED = 2_000


def moved(plan: Plan, chosen: Selection, by: Cell) -> Plan:
    return _rearranged(plan, chosen, lambda piece: moved_plan(piece, by))


def turned(plan: Plan, chosen: Selection) -> Plan:
    return _rearranged(plan, chosen, turned_piece)


def resized(plan: Plan, room: str, bounds: Bounds) -> Plan:
    """What stands in the room stays where it is, and its doors go with their walls."""

    def resize(piece: Plan) -> Plan:
        return replace(piece, areas=(drawing.resized(piece.areas[0], bounds),))

    chosen = Selection(frozenset([room]))
    made = _rearranged(plan, chosen, resize, false_doors_follow=True)
    if len(made.stairs) < len(plan.stairs):
        raise Refusal("That would leave its stairs in the rock. Move them first.")
    return made


class _Link(NamedTuple):
    """A way out of a room that is moving, to floor that is not."""

    room: str
    inside: Cell
    heading: Cell
    door: Door | None
    door_stays: bool
    """It is the secret door that hides the room, so it belongs to the wall that it is found in."""


def _rearranged(
    plan: Plan, chosen: Selection, change: Callable[[Plan], Plan], *, false_doors_follow: bool = False
) -> Plan:
    layout, piece, squares = layout_of(plan), piece_of(plan, chosen), squares_of(plan, chosen)

    def hides(door: Door | None, inside: Cell, outside: Cell) -> bool:
        if not (door and door.kind == "secret"):
            return False
        in_view = layout_of(players_plan(plan)).floor
        return outside in in_view and inside not in in_view

    links = [
        _Link(area.room, cell, heading, door, hides(door, cell, near))
        for area in piece.areas
        for cell in area.floor()
        for heading in HEADINGS
        if (near := step(cell, heading)) not in squares
        and (
            ((door := layout.doors_in_walls.get(edge(cell, near))) and false_doors_follow)
            or layout.is_open(cell, near)
        )
    ]
    doors = {link.door for link in links}
    piece = change(replace(piece, doors=tuple([door for door in piece.doors if door not in doors])))
    return _rejoined(with_piece(without(plan, chosen), piece), links, layout.floor)


def _rejoined(plan: Plan, links: list[_Link], old_floor: Mapping[Cell, int]) -> Plan:
    """With each room joined again to what it was joined to, by a new passage if need be."""
    if not links:
        return plan
    layout = layout_of(plan)
    floor, doors, openings, walls = (
        dict(layout.floor),
        list(plan.doors),
        list(plan.openings),
        list(plan.walls),
    )
    for link in links:
        place, outside = layout.place_of[link.room], step(link.inside, link.heading)
        path = _in_line(plan.areas[place], link, floor, is_blind=outside not in old_floor) or _route(
            outside, link.inside, place, floor
        )
        if not path:
            continue
        dug = path[1:-1]
        openings += [edge(*pair) for pair in pairwise(path)]
        walls += [
            edge(cell, near)
            for cell in dug
            for by in HEADINGS
            if (near := step(cell, by)) in floor and near not in path
        ]
        floor.update(dict.fromkeys(dug, PASSAGE))
        if door := link.door:
            sides = path[-2:] if link.door_stays else path[:2]
            start, end = sides if door.heading == link.heading else sides[::-1]
            doors.append(replace(door, cell=start, heading=step(end, start, -1)))
    dug = [cell for cell in floor if cell not in layout.floor]
    return drawing.tidied(
        plan,
        passages=(*plan.passages, *dug),
        doors=tuple(doors),
        openings=tuple(openings),
        walls=tuple(walls),
    )


def _in_line(area: Area, link: _Link, floor: Mapping[Cell, int], *, is_blind: bool) -> list[Cell]:
    """From the room's wall straight to where the way led, if the room still lies in line with it."""
    (dx, dy), (x, y) = link.heading, link.inside
    in_line = [
        (cell[0] - x) * dx + (cell[1] - y) * dy
        for cell in area.floor()
        if (cell[0] - x) * dy == (cell[1] - y) * dx
    ]
    if not in_line or min(in_line) > 1:
        return []
    rim = max(in_line)
    path = [
        step(link.inside, link.heading, along)
        for along in range(rim, rim + 2 if is_blind else max(rim, 0) + 2)
    ]
    return path if (is_blind or path[-1] in floor) and not any(cell in floor for cell in path[1:-1]) else []


def _route(outside: Cell, first: Cell, place: int, floor: Mapping[Cell, int]) -> list[Cell]:
    """The shortest way through rock from a room to where a way led, which it comes to as it did before."""
    if first in floor or outside not in floor or floor[outside] == place:
        return []
    came_from, reached = {first: outside}, [first]
    onward = step(first, outside, -1)
    for cell in reached:
        for heading in (onward, *HEADINGS):
            if floor.get(near := step(cell, heading)) == place:
                path = [near, cell]
                while path[-1] != outside:
                    path.append(came_from[path[-1]])
                return path
            if near not in floor and near not in came_from and len(reached) < _MOST_SQUARES_SEARCHED:
                came_from[near] = cell
                reached.append(near)
    return []
