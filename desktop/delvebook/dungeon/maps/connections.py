"""How a level hangs together: what each room leads to, what cannot be reached, and the order of a walk."""

from collections import defaultdict
from functools import lru_cache
from heapq import heappop, heappush
from itertools import count

from delvebook.dungeon.maps.layout import PASSAGE, Layout, layout_of
from delvebook.dungeon.maps.plan import Cell, Door, Plan, Stairs

DOORS_BY_HARDNESS = ("arch", "door", "trapped", "portcullis", "locked", "barred", "secret")


class Connections:
    """The floor as spaces, each a room or a stretch of passage with no door in it, and the ways between."""

    def __init__(self, layout: Layout) -> None:
        self._layout = layout
        self._space_at: dict[Cell, int] = {}
        self._owners: list[int] = []
        self._ways: defaultdict[int, list[tuple[int, Door | None]]] = defaultdict(list)
        self._stairs: defaultdict[int, list[Stairs]] = defaultdict(list)
        self._spaces_of: defaultdict[int, list[int]] = defaultdict(list)
        crossings: list[tuple[Cell, Cell]] = []

        def stays(one: Cell, other: Cell) -> bool:
            if layout.floor[one] == layout.floor[other] and not (
                layout.door_between(one, other) or one in layout.doors_in_squares
            ):
                return True
            crossings.append((one, other))
            return False

        for cell, owner in layout.floor.items():
            if cell not in self._space_at:
                self._space_at.update(dict.fromkeys(layout.walk([cell], stays), len(self._owners)))
                self._spaces_of[owner].append(len(self._owners))
                self._owners.append(owner)
        for one, other in crossings:
            if not layout.is_barred_from(one, other):
                self._ways[self._space_at[one]].append(
                    (self._space_at[other], layout.door_between(one, other))
                )
        for stairs in layout.plan.stairs:
            if stairs.kind != "steps" and stairs.cell in self._space_at:
                self._stairs[self._space_at[stairs.cell]].append(stairs)

    def beyond(self, place: int) -> dict[int | Stairs, Door | None]:
        """Each room and stairs reached from that room without passing through another.

        With each is the hardest door on the easiest way there.
        """
        found: dict[int | Stairs, Door | None] = {}
        order, seen = count(), set()
        waiting: list[tuple[int, int, int, Door | None]] = [
            (-1, next(order), each, None) for each in self._spaces_of[place]
        ]
        while waiting:
            hardness, _, space, hardest = heappop(waiting)
            if space in seen:
                continue
            seen.add(space)
            if self._owners[space] not in (PASSAGE, place):
                found.setdefault(self._owners[space], hardest)
                continue
            found.update(dict.fromkeys(self._stairs[space], hardest))
            for near, door in self._ways[space]:
                its = DOORS_BY_HARDNESS.index(door.kind) if door else -1
                heappush(
                    waiting, (max(hardness, its), next(order), near, door if its > hardness else hardest)
                )
        return found

    def unreachable(self) -> list[int]:
        """The places of the rooms that no way in leads to. With no way in, the first room is taken for it."""
        layout = self._layout
        linked = [each.cell for each in layout.plan.stairs if each.to and each.kind == "down"]
        starts = layout.ways_in() + linked or [next(area.floor()) for area in layout.plan.areas[:1]]
        reached = [self._space_at[cell] for cell in starts if cell in self._space_at]
        seen = set(reached)
        for space in reached:
            fresh = {near for near, _ in self._ways[space]} - seen
            seen |= fresh
            reached += fresh
        return sorted({*range(len(layout.plan.areas))} - {self._owners[space] for space in seen})


@lru_cache(maxsize=2)
def connections_of(plan: Plan) -> Connections:
    return Connections(layout_of(plan))


def nearest_area(layout: Layout, cell: Cell) -> int | None:
    """The place of the room that has that square, or that is the shortest walk from it."""
    return next((layout.area_at[each] for each in layout.walk([cell]) if each in layout.area_at), None)


def walking_order(layout: Layout) -> list[int]:
    """The places of all rooms, as a party would come to them that always went on to the nearest new one.

    It takes a secret door only to what lies behind no other.
    """
    areas = layout.plan.areas
    starts = [*layout.ways_in(), *[next(area.floor()) for area in areas]]

    def is_plain(one: Cell, other: Cell) -> bool:
        door = layout.door_between(one, other)
        return not (door and door.kind == "secret") and not layout.is_barred_from(one, other)

    plain = set(layout.walk(starts[:1], is_plain))
    order: dict[int, None] = {}
    exhausted: set[Cell] = set()

    def passes(one: Cell, other: Cell) -> bool:
        if other in exhausted or (
            layout.area_at.get(other) in order and layout.floor[other] != layout.floor[one]
        ):
            return False
        return (
            (one in plain and is_plain(one, other))
            if other in plain
            else not layout.is_barred_from(one, other)
        )

    for start in starts:
        trail = [start] if layout.area_at.get(start) not in order else []
        while trail:
            walked = []
            for cell in layout.walk(trail[-1:], passes):
                if (place := layout.area_at.get(cell)) is not None and place not in order:
                    order[place] = None
                    trail.append(cell)
                    break
                walked.append(cell)
            else:
                exhausted.update(walked)
                trail.pop()
    return list(order)
