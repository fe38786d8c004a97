"""A plan as it would be had its secrets never been there, so that nothing drawn from it can give one away."""

from collections.abc import Collection

from msgspec.structs import replace

from delvebook.dungeon.maps.layout import PASSAGE, Layout, layout_of
from delvebook.dungeon.maps.plan import (
    EAST,
    HEADINGS,
    SOUTH,
    Cell,
    Door,
    Plan,
    Prop,
    Stairs,
    edge,
    only,
    opposite,
    step,
)

_WIDEST_PASSAGE = 3
_PLAIN_STAIRS = ("up", "down", "steps", "entrance")
_PLAIN_PROPS = ("statue", "altar", "fountain", "well", "dais", "sarcophagus", "rubble")
_PLAIN_DOORS = ("arch", "portcullis", "barred")


def players_plan(plan: Plan, found: Collection[str] = ()) -> Plan:
    """Without secret doors, what lies only behind them, or what leads only to them.

    `found` has the ids of secret doors that the players know of, which look like any other door.
    """
    secret = [door for door in plan.doors if door.kind == "secret" and door.id not in found]
    sealed = Layout(sealed_off(plan, secret)) if secret else layout_of(plan)
    floor = _open_floor(layout_of(plan), sealed)
    filled = _approaches(sealed, floor, [cell for door in secret for cell in door.squares])
    doors = [door for door in sealed.plan.doors if filled.isdisjoint(door.squares)]
    return as_seen(only(replace(sealed.plan, doors=tuple(doors)), floor - filled))


def as_seen(plan: Plan) -> Plan:
    """A plan made again from only what can be seen by someone who stands in it."""
    areas = [replace(area, room="", drawn=False) for area in plan.areas]
    props = [Prop(prop.kind, prop.cell, prop.heading) for prop in plan.props if prop.kind in _PLAIN_PROPS]
    stairs = [
        Stairs(each.cell, each.heading, each.kind) for each in plan.stairs if each.kind in _PLAIN_STAIRS
    ]
    return Plan(
        areas=tuple(sorted(areas, key=lambda area: min(area.floor()))),
        passages=tuple(sorted(plan.passages)),
        doors=tuple(sorted(map(_plain_door, plan.doors), key=lambda door: door.middle)),
        stairs=tuple(sorted(stairs, key=lambda each: each.cell)),
        water=tuple(sorted(plan.water)),
        columns=tuple(sorted(plan.columns)),
        natural=plan.natural,
        openings=tuple(sorted(plan.openings)),
        walls=tuple(sorted(plan.walls)),
        props=tuple(sorted(props, key=lambda prop: prop.cell)),
    )


def _plain_door(door: Door) -> Door:
    """Even the way that it faces could tell of a one-way door."""
    heading = door.heading if door.heading in (EAST, SOUTH) else opposite(door.heading)
    kind = door.kind if door.kind in _PLAIN_DOORS else "door"
    return Door(min(door.squares), heading, kind, in_wall=door.in_wall)


def sealed_off(plan: Plan, secret: list[Door]) -> Plan:
    """With rock or wall where those doors were."""
    floor, gone = layout_of(plan).floor, set(secret)
    rock = {door.cell for door in secret if not door.in_wall}
    sides = {edge(*door.squares) for door in secret if door.in_wall}
    return replace(
        plan,
        passages=tuple([cell for cell in plan.passages if cell not in rock]),
        doors=tuple([door for door in plan.doors if door not in gone]),
        openings=tuple([gap for gap in plan.openings if gap not in sides]),
        walls=tuple({*plan.walls, *[side for side in sides if floor.get(side[0]) == floor.get(side[1])]}),
    )


def _open_floor(whole: Layout, sealed: Layout) -> set[Cell]:
    """What can be walked from the way in. A part that nothing joins to it is walked from its first room."""
    joined: set[Cell] = set()
    floor: set[Cell] = set()
    plan = sealed.plan
    for start in (*whole.ways_in(), *[next(area.floor()) for area in plan.areas], *plan.passages):
        if start not in joined:
            joined.update(whole.walk([start]))
            floor.update(sealed.walk([start]))
    return floor


def _approaches(layout: Layout, floor: set[Cell], secret: list[Cell]) -> set[Cell]:
    """Each dead end that a secret door has left, back to its room or junction."""
    ends = {stairs.cell for stairs in layout.plan.stairs if stairs.kind in ("up", "down", "entrance")}
    filled: set[Cell] = set()

    def leads(cell: Cell, heading: Cell) -> bool:
        return layout.is_open(cell, near := step(cell, heading)) and near not in filled

    def row_across(cell: Cell, heading: Cell) -> list[Cell]:
        row = [cell]
        for side in ((heading[1], heading[0]), (-heading[1], -heading[0])):
            beside = cell
            while leads(beside, side) and len(row) <= _WIDEST_PASSAGE:
                row.append(beside := step(beside, side))
        return row

    waiting = [
        near
        for cell in sorted(secret)
        for near in ([cell] if cell in layout.floor else [step(cell, heading) for heading in HEADINGS])
    ]
    while waiting:
        if (cell := waiting.pop()) not in floor or cell in filled:
            continue
        for heading in HEADINGS:
            row = row_across(cell, heading)
            if len(row) <= _WIDEST_PASSAGE and all(
                layout.floor[each] == PASSAGE
                and each not in ends
                and leads(each, opposite(heading))
                and not leads(each, heading)
                for each in row
            ):
                filled.update(row)
                waiting += [step(each, heading, -1) for each in row]
                break
    return filled
