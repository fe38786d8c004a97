"""A plan with its secrets taken out, so that nothing drawn from it can give one away."""

from msgspec.structs import replace

from delvebook.maps.plan import HEADINGS, Plan, step, stretches


def players_plan(plan: Plan) -> Plan:
    """Secret doors are rock, as are the small parts that only they lead to. No lock or trap shows."""
    secret = {door.cell for door in plan.doors if door.kind == "secret"}
    floor = {*plan.passages, *[cell for area in plan.areas for cell in area.floor()]} - secret
    way_in = next((stairs.cell for stairs in plan.stairs if stairs.kind in ("up", "entrance")), None)
    behind = stretches(floor, [step(cell, heading) for cell in secret for heading in HEADINGS])
    largest = max(map(len, behind), default=0)
    shown = floor.difference(*[part for part in behind if 2 * len(part) < largest and way_in not in part])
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
