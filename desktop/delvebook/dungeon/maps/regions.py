"""Rectangles of a plan: what lies in one, and where two plans differ."""

from collections.abc import Iterable, Iterator, Sequence
from itertools import product
from typing import TypeVar

from delvebook.dungeon.maps.plan import Area, Bounds, Cell, Plan, bounds_of, cell_at

Item = TypeVar("Item")
_STRIDE = 64


def area_bounds(area: Area) -> Bounds:
    return area.x, area.y, area.x + area.width, area.y + area.height


def grown(bounds: Bounds, by: int) -> Bounds:
    return bounds[0] - by, bounds[1] - by, bounds[2] + by, bounds[3] + by


def overlap(one: Bounds, other: Bounds) -> bool:
    return one[0] < other[2] and other[0] < one[2] and one[1] < other[3] and other[1] < one[3]


def around(all_bounds: Iterable[Bounds]) -> Bounds:
    west, north, east, south = zip(*all_bounds, strict=True)
    return min(west), min(north), max(east), max(south)


def cells_in(bounds: Bounds) -> list[Cell]:
    return list(product(range(bounds[0], bounds[2]), range(bounds[1], bounds[3])))


def _figures(plan: Plan, bounds: Bounds) -> list[Bounds]:
    """A doorway into a round or many-sided room is drawn as far as its wall, which may be well inside."""
    return [
        box
        for area in plan.areas
        if area.shape in ("round", "polygon") and overlap(box := area_bounds(area), bounds)
    ]


def within(plan: Plan, bounds: Bounds) -> Plan:
    """What lies in a rectangle, and the whole of each room that reaches into it."""
    left, top, right, bottom = bounds
    areas = [
        area
        for area in plan.areas
        if area.x < right and area.y < bottom and area.x + area.width > left and area.y + area.height > top
    ]
    west, north, east, south = around(
        [bounds, *[grown(box, 1) for box in _figures(Plan(tuple(areas)), bounds)]]
    )
    across, down = range(west, east), range(north, south)
    return Plan(
        areas=tuple(areas),
        passages=tuple([cell for cell in plan.passages if cell[0] in across and cell[1] in down]),
        doors=tuple([each for each in plan.doors if each.cell[0] in across and each.cell[1] in down]),
        stairs=tuple([each for each in plan.stairs if each.cell[0] in across and each.cell[1] in down]),
        water=tuple([cell for cell in plan.water if cell[0] in across and cell[1] in down]),
        columns=tuple([(x, y) for x, y in plan.columns if west <= x < east and north <= y < south]),
        natural=plan.natural,
        openings=tuple([gap for gap in plan.openings if gap[0][0] in across and gap[0][1] in down]),
        walls=tuple([wall for wall in plan.walls if wall[0][0] in across and wall[0][1] in down]),
        props=tuple([each for each in plan.props if each.cell[0] in across and each.cell[1] in down]),
    )


def differences(old: Plan, new: Plan) -> list[Bounds]:
    """Rectangles that between them hold every change to the floor, its walls and what stands on it."""
    if old.natural != new.natural or old.has_floor != new.has_floor:
        return [plan.bounds() for plan in (old, new) if plan.has_floor]
    changed = list(_changes(old, new))
    return changed + _figures(new, grown(around(changed), 1)) if 0 < len(changed) < 100 else changed


def unshared(before: Sequence[Item], after: Sequence[Item]) -> set[Item]:
    """What only one of them holds. Their like beginnings and ends are passed over, many items at a time."""
    if before is after:
        return set()
    start, end, most = 0, 0, min(len(before), len(after))
    while start < most and before[start : start + _STRIDE] == after[start : start + _STRIDE]:
        start += _STRIDE
    while start + end + _STRIDE <= most and (
        before[-end - _STRIDE : -end or None] == after[-end - _STRIDE : -end or None]
    ):
        end += _STRIDE
    return set(before[start : -end or None]) ^ set(after[start : -end or None])


def _changes(old: Plan, new: Plan) -> Iterator[Bounds]:
    for name in ("areas", "passages", "doors", "stairs", "water", "columns", "openings", "walls", "props"):
        for each in unshared(getattr(old, name), getattr(new, name)):
            if name == "areas":
                yield area_bounds(each)
            elif name in ("openings", "walls"):
                yield bounds_of(each)
            else:
                yield bounds_of([cell_at(each) if isinstance(each, tuple) else each.cell])
