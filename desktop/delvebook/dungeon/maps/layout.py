"""A plan indexed by square: whose floor each is, and where one can walk from it."""

from collections.abc import Callable, Iterable, Iterator
from functools import cached_property
from itertools import chain

from msgspec.structs import replace

from delvebook.dungeon.maps.caches import former_layouts, in_runs, kept_for_plans
from delvebook.dungeon.maps.plan import Area, Cell, Door, Edge, Plan, edge, step, unused_ids

PASSAGE = -1


class Layout:
    def __init__(self, plan: Plan, *, once: bool = False) -> None:
        """With `once`, nothing is kept for the next plan that has the same rooms."""
        self.plan = plan
        self.area_at = _area_index(enumerate(plan.areas)) if once else _shared_area_index(plan.areas)
        """The place among the plan's areas of the room that has each square."""
        self.floor = _floor(plan.passages, self.area_at) if once else _shared_floor(plan.passages, plan.areas)
        """The same for every square of floor, or `PASSAGE`."""
        self.place_of = {area.room: place for place, area in enumerate(plan.areas)}
        self.stairs_at = {stairs.cell: stairs for stairs in plan.stairs}
        self.doors_in_squares = {door.cell: door for door in plan.doors if not door.in_wall}
        self.doors_in_walls = {edge(*door.squares): door for door in plan.doors if door.in_wall}
        self._gaps = {*plan.openings, *self.doors_in_walls}
        self._walls = set(plan.walls)

    @cached_property
    def at_breaks(self) -> set[Cell]:
        """The squares that have an opening, a door or a partition in one of their sides."""
        return set(chain(*self._gaps, *self._walls))

    def is_open(self, one: Cell, other: Cell) -> bool:
        """Whether two neighbouring squares are floor with no wall between. There may be a door."""
        if one not in self.floor or other not in self.floor:
            return False
        between = (one, other) if one < other else (other, one)
        return between in self._gaps or (self.floor[one] == self.floor[other] and between not in self._walls)

    def door_between(self, one: Cell, other: Cell) -> Door | None:
        """The door that is passed in stepping from `one` to `other`."""
        in_wall = self.doors_in_walls.get(edge(one, other)) if one in self.at_breaks else None
        return in_wall or self.doors_in_squares.get(other)

    def steps(self, cell: Cell) -> list[Cell]:
        """The squares that adjoin it with no wall between, clockwise from the north."""
        (x, y), floor = cell, self.floor
        # Away from doorways and partitions, only a square's own room or passage is open to it.
        owner = floor.get(cell)
        is_plain = owner is not None and cell not in self.at_breaks
        found = []
        for near in (x, y - 1), (x + 1, y), (x, y + 1), (x - 1, y):
            if floor.get(near) == owner if is_plain else near in floor and self.is_open(cell, near):
                found.append(near)
        return found

    def is_barred_from(self, one: Cell, other: Cell) -> bool:
        """Whether a one-way door forbids that step."""
        door = self.door_between(one, other)
        return door is not None and door.one_way and step(other, door.heading) == one

    def walk(
        self, starts: Iterable[Cell], passes: Callable[[Cell, Cell], bool] | None = None
    ) -> Iterator[Cell]:
        """Every square that can be reached, nearest first. `passes` may forbid a step."""
        reached = list(dict.fromkeys(cell for cell in starts if cell in self.floor))
        seen = set(reached)
        for cell in reached:
            yield cell
            for near in self.steps(cell):
                if near not in seen and (passes is None or passes(cell, near)):
                    seen.add(near)
                    reached.append(near)

    def ways_in(self) -> list[Cell]:
        """Where a party may arrive, the likeliest first."""
        kinds = ("entrance", "up", "shaft")
        return [stairs.cell for kind in kinds for stairs in self.plan.stairs if stairs.kind == kind]

    def contacts(self) -> list[Edge]:
        """Each side where a room's floor meets other floor."""
        floor = self.floor
        return [
            ((x, y), near)
            for (x, y), owner in floor.items()
            for near in ((x + 1, y), (x, y + 1))
            if floor.get(near, owner) != owner
        ]

    def thin_walls(self) -> list[Edge]:
        """Each side with floor on both hands, and neither an opening nor a door in it."""
        return sorted({*self.contacts(), *self._walls} - self._gaps)


def _area_index(areas: Iterable[tuple[int, Area]]) -> dict[Cell, int]:
    return {cell: place for place, area in areas for cell in area.floor()}


_area_indexes = in_runs(_area_index)


@kept_for_plans(2)
def _shared_area_index(areas: tuple[Area, ...]) -> dict[Cell, int]:
    """Most edits leave the rooms as they were, and the rest change few."""
    index: dict[Cell, int] = {}
    for part in _area_indexes(list(enumerate(areas))):
        index.update(part)
    return index


def _floor(passages: tuple[Cell, ...], area_at: dict[Cell, int]) -> dict[Cell, int]:
    floor = dict.fromkeys(passages, PASSAGE)
    floor.update(area_at)
    return floor


@kept_for_plans(1)
def _shared_floor(passages: tuple[Cell, ...], areas: tuple[Area, ...]) -> dict[Cell, int]:
    """Tidying a plan, or giving it a door in a wall, leaves its floor as it was."""
    return _floor(passages, _shared_area_index(areas))


@kept_for_plans(3)
def layout_of(plan: Plan) -> Layout:
    layout: Layout = former_layouts.get(plan) or Layout(plan)
    former_layouts.keep(plan, layout, len(layout.floor))
    return layout


def with_ids(plan: Plan) -> Plan:
    """Each door and stairs that has no id is given one."""
    doors, stairs = unused_ids("d", plan.doors), unused_ids("s", plan.stairs)
    return replace(
        plan,
        doors=tuple([door if door.id else replace(door, id=next(doors)) for door in plan.doors]),
        stairs=tuple([each if each.id else replace(each, id=next(stairs)) for each in plan.stairs]),
    )


def finished(plan: Plan) -> Plan:
    """A plan that was dug square by square, opened wherever its floors meet, and given its ids."""
    return replace(with_ids(plan), openings=tuple(sorted(Layout(plan).contacts())))
