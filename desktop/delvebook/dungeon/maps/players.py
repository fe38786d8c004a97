"""A plan as it would be had its secrets never been there, so that nothing drawn from it can give one away."""

from msgspec.structs import replace

from delvebook.dungeon.maps.plan import HEADINGS, Cell, Plan, step, stretches

_WIDEST_PASSAGE = 3


def players_plan(plan: Plan) -> Plan:
    """Without secret doors, what lies only behind them, or what leads only to them. No lock or trap shows."""
    secret = {door.cell for door in plan.doors if door.kind == "secret"}
    shown = _open_floor(plan, secret)
    ends = {stairs.cell for stairs in plan.stairs if stairs.kind != "steps"}
    _fill_approaches(shown, set(plan.passages) - ends, secret)
    doors = [
        replace(door, kind="door") if door.kind in ("locked", "trapped") else door for door in plan.doors
    ]
    return Plan(
        tuple([replace(area, room="") for area in plan.areas if next(area.floor()) in shown]),
        tuple([cell for cell in plan.passages if cell in shown]),
        tuple([door for door in doors if door.cell in shown]),
        tuple([stairs for stairs in plan.stairs if stairs.cell in shown]),
        tuple([cell for cell in plan.water if cell in shown]),
        tuple([(x, y) for x, y in plan.columns if (x // 1, y // 1) in shown]),
        natural=plan.natural,
    )


def _open_floor(plan: Plan, secret: set[Cell]) -> set[Cell]:
    """What can be walked from the way in. A part that nothing joins to it is walked from its first room."""
    starts = [
        *[stairs.cell for kind in ("entrance", "up") for stairs in plan.stairs if stairs.kind == kind],
        *[next(area.floor()) for area in plan.areas],
    ]
    floor = {*plan.passages, *[cell for area in plan.areas for cell in area.floor()]}
    ways_in = [part[0] for part in stretches(floor, starts)]
    return {cell for part in stretches(floor - secret, ways_in) for cell in part}


def _fill_approaches(floor: set[Cell], passages: set[Cell], secret: set[Cell]) -> None:
    """Takes out of `floor` each dead end that a secret door has left, back to its room or junction."""
    waiting = [step(cell, heading) for cell in sorted(secret) for heading in HEADINGS]
    while waiting:
        if (cell := waiting.pop()) in floor and cell in passages:
            for heading in HEADINGS:
                row = _row(cell, heading, floor)
                behind = [step(each, heading, -1) for each in row]
                if (
                    len(row) <= _WIDEST_PASSAGE
                    and passages.issuperset(row)
                    and floor.issuperset(behind)
                    and floor.isdisjoint([step(each, heading) for each in row])
                ):
                    floor.difference_update(row)
                    waiting += behind
                    break


def _row(cell: Cell, heading: Cell, floor: set[Cell]) -> list[Cell]:
    """The floor from wall to wall, across the heading."""
    row = [cell]
    for side in ((heading[1], heading[0]), (-heading[1], -heading[0])):
        beside = cell
        while (beside := step(beside, side)) in floor and len(row) <= _WIDEST_PASSAGE:
            row.append(beside)
    return row
