"""The traps and tricks that the party is at, whichever room they are keyed to."""

from delvebook.core.records import Records
from delvebook.dungeon.details import HAZARDS, Detail
from delvebook.dungeon.level import Room
from delvebook.dungeon.maps.layout import layout_of
from delvebook.dungeon.maps.level_map import plan_of
from delvebook.dungeon.maps.plan import Cell, Plan
from delvebook.play.exploring import Exploration


def hazards_at_hand(level_id: str, records: Records) -> list[tuple[Room, int]]:
    """Those of its room and of the way that it has just come, each as a room and a place in its details."""
    seen, plan = Exploration.of(level_id, records), plan_of(level_id, records)
    place = layout_of(plan).place_of.get(seen.here)
    floor = set() if place is None else set(plan.areas[place].floor())
    walked = set(seen.walked).intersection(seen.passages)
    found = []
    for room in records.all(Room, level_id):
        for at, detail in enumerate(room.details):
            if detail.kind not in HAZARDS:
                continue
            squares = _squares(detail, plan)
            if room.local_id == seen.here:
                is_met = not (room.cleared or _is_shut_off(seen, plan, floor, squares))
            else:
                is_met = bool(squares & floor)
            if is_met or squares & walked:
                found.append((room, at))
    return found


def _squares(hazard: Detail, plan: Plan) -> set[Cell]:
    if hazard.door:
        return {cell for door in plan.doors if door.id == hazard.door for cell in door.squares}
    return {hazard.cell} if hazard.cell else set()


def _is_shut_off(seen: Exploration, plan: Plan, floor: set[Cell], squares: set[Cell]) -> bool:
    """Whether the passages from a room reach those squares only through an unfound secret door."""
    layout = layout_of(plan)

    def is_passage(_: Cell, near: Cell) -> bool:
        return near not in layout.area_at

    def is_open(cell: Cell, near: Cell) -> bool:
        return is_passage(cell, near) and not seen.is_hidden(layout.door_between(cell, near))

    return (
        bool(squares)
        and squares.isdisjoint(layout.walk(floor, is_open))
        and not squares.isdisjoint(layout.walk(floor, is_passage))
    )
