"""Stairs and pits, and the links that they make between levels."""

from msgspec.structs import replace

from delvebook.core.errors import Refusal
from delvebook.core.records import Change, Record, Records
from delvebook.core.rulebook import Rulebook
from delvebook.core.sequences import swapped
from delvebook.dungeon.dungeon import dungeon_of
from delvebook.dungeon.level import Level
from delvebook.dungeon.maps import fittings
from delvebook.dungeon.maps.layout import layout_of
from delvebook.dungeon.maps.level_map import plan_of, stored_plan
from delvebook.dungeon.maps.plan import Plan, Stairs, StairsEnd, link_stairs, opposite
from delvebook.dungeon.maps.stairs import (
    OTHER_END,
    goes_down,
    goes_wrong_way,
    levels_beyond,
    loose_ends,
    other_end,
)
from delvebook.operations.importing import empty_level
from delvebook.operations.maps import plan_change

_LINED_UP = 2
"""Ends that are within this many squares of each other are taken to be a pair."""


def add_stairs(level: Level, records: Records, stairs: Stairs) -> Change:
    """They are linked at once to a loose end that lines up with them on the next level."""
    plan = fittings.with_stairs(plan_of(level.id, records), stairs)
    stairs, name = (
        layout_of(plan).stairs_at[stairs.cell],
        "Add a pit" if stairs.kind == "pit" else "Add stairs",
    )
    if stairs.kind in OTHER_END:
        for other in levels_beyond(level, records, below=goes_down(stairs))[:1]:
            for end in loose_ends(other, OTHER_END[stairs.kind], records):
                if max(abs(end.cell[0] - stairs.cell[0]), abs(end.cell[1] - stairs.cell[1])) <= _LINED_UP:
                    return _linked(
                        name, records, (level, plan, stairs), (other, plan_of(other.id, records), end)
                    )
    return plan_change(name, level, records, plan)


def link(level: Level, records: Records, stairs: Stairs, other: Level, end: Stairs) -> Change:
    """`stairs` replace those on their square, so that they can change from down to up as they are linked."""
    plan = plan_of(level.id, records)
    if stairs not in plan.stairs:
        plan = fittings.with_stairs(plan, stairs)
    here = (level, plan, layout_of(plan).stairs_at[stairs.cell])
    there = (other, plan_of(other.id, records), end)
    return _linked(f"Link the stairs to {other.name}", records, here, there)


def link_to_new_end(level: Level, records: Records, stairs: Stairs, other: Level) -> Change:
    """The other end is put on the same square of that level."""
    plan = plan_of(other.id, records)
    if stairs.cell in layout_of(plan).stairs_at:
        raise Refusal(f"{other.name} has other stairs on that square.")
    heading = None if plan.has_floor else opposite(stairs.heading)
    plan = fittings.with_stairs(
        plan, fittings.stairs_site(plan, stairs.cell, OTHER_END[stairs.kind], heading)
    )
    there = (other, plan, layout_of(plan).stairs_at[stairs.cell])
    return _linked(
        f"Link the stairs to {other.name}", records, (level, plan_of(level.id, records), stairs), there
    )


def link_to_new_level(level: Level, records: Records, stairs: Stairs, book: Rulebook) -> Change:
    """A blank level below, with only the other end on it. It is the first record put."""
    below = empty_level(book, dungeon_of(level, records), "", level.depth + 1, level.system)
    linked = link_to_new_end(level, records, stairs, below := replace(below, map_look=level.map_look))
    return Change(f"Add {below.name}", [below, *linked.put])


def unlink(level: Level, records: Records, stairs: Stairs) -> Change:
    plans = [stored_plan(level.id, link_stairs(plan_of(level.id, records), stairs.id, None))]
    if end := other_end(level.id, stairs, records):
        plans.append(
            stored_plan(end.level.id, link_stairs(plan_of(end.level.id, records), end.stairs.id, None))
        )
    return Change("Unlink the stairs", plans)


def righted(level: Level, records: Records) -> list[Record]:
    """The plans in which stairs down become stairs up, at both ends, once a level is past the other."""
    plans: dict[str, Plan] = {}
    for stairs in plan_of(level.id, records).stairs:
        end = other_end(level.id, stairs, records)
        if end and stairs.kind in ("up", "down") and goes_wrong_way(level, stairs, end):
            for id_, old in ((level.id, stairs), (end.level.id, end.stairs)):
                plan, new = plans.get(id_) or plan_of(id_, records), replace(old, kind=OTHER_END[old.kind])
                plans[id_] = replace(plan, stairs=swapped(plan.stairs, plan.stairs.index(old), new))
    return [stored_plan(id_, plan) for id_, plan in plans.items()]


def _linked(
    name: str, records: Records, one: tuple[Level, Plan, Stairs], other: tuple[Level, Plan, Stairs]
) -> Change:
    ends = [
        plan_change(
            name, level, records, link_stairs(plan, stairs.id, StairsEnd(far_level.id, far_stairs.id))
        )
        for (level, plan, stairs), (far_level, _, far_stairs) in ((one, other), (other, one))
    ]
    return Change(name, [*ends[0].put, *ends[1].put])
