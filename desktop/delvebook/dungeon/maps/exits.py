"""A room's exits, found by walking the plan."""

from collections import deque
from collections.abc import Iterator

from msgspec import Struct

from delvebook.dungeon.maps.layout import PASSAGE, Layout
from delvebook.dungeon.maps.outlines import label_point
from delvebook.dungeon.maps.plan import HEADINGS, Cell, Door, Stairs, edge, opposite, step

MOST_ROOMS_BEYOND = 3


class Exit(Struct, frozen=True, gc=False, kw_only=True):
    heading: Cell | None
    """None for stairs that are in the room itself."""
    door: Door | None = None
    stairs: Stairs | None = None
    """What one passes first, if it is no door."""
    direct: bool = True
    """No passage lies between."""
    areas: tuple[int, ...] = ()
    """The nearest rooms that it leads to, as places in the plan's `areas`."""
    hidden: tuple[int, ...] = ()
    """Those of `areas` that have a secret door on the way, besides the first one passed."""
    further_stairs: tuple[Stairs, ...] = ()
    goes_on: bool = False
    """The passage reaches more than is listed."""

    @property
    def is_open(self) -> bool:
        """It is in plain sight, and needs no key."""
        return not self.door or self.door.kind not in ("secret", "locked")


def exits_of(layout: Layout, place: int) -> list[Exit]:
    """The exits of the area at that place, clockwise from the north."""
    area, mouths = layout.plan.areas[place], list(_mouths(layout, place))
    if layout.plan.natural and area.shape == "cave":
        exits = _cave_exits(layout, place, mouths)
    else:
        exits = [_exit(layout, cell, heading, heading) for cell, heading in mouths]
    within = filter(None, map(layout.stairs_at.get, area.floor()))
    return exits + [Exit(heading=None, stairs=stairs) for stairs in within]


def _mouths(layout: Layout, place: int) -> Iterator[tuple[Cell, Cell]]:
    """A square of the room, and a heading out of it, for each door or gap in its walls."""
    floor, area = layout.floor, layout.plan.areas[place]
    cells = list(filter(layout.at_breaks.__contains__, area.floor()))
    for heading in HEADINGS:
        dx, dy = heading
        beyond = {
            (x, y): near
            for x, y in cells
            if floor.get(near := (x + dx, y + dy)) != place
            and (layout.is_open((x, y), near) or edge((x, y), near) in layout.doors_in_walls)
        }
        if not beyond:
            continue
        along = (-dy, dx)
        for cell in sorted(beyond, key=lambda cell: cell[0] * along[0] + cell[1] * along[1]):
            near, before = beyond[cell], step(cell, opposite(along))
            widens_a_gap = (
                before in beyond
                and layout.is_open(beyond[before], near)
                and floor[beyond[before]] == floor[near]
                and not layout.door_between(cell, near)
                and edge(before, beyond[before]) not in layout.doors_in_walls
            )
            if not widens_a_gap:
                yield cell, heading


def _cave_exits(layout: Layout, place: int, mouths: list[tuple[Cell, Cell]]) -> list[Exit]:
    """A cave's ragged edge meets each neighbour in many places, so only what is new is told."""
    x, y = label_point(layout.plan.areas[place])
    exits, told = [], set[object]()
    for cell, heading in sorted(mouths, key=lambda mouth: step(*mouth) not in layout.area_at):
        beyond = step(cell, heading)
        across, down = beyond[0] + 0.5 - x, beyond[1] + 0.5 - y
        found = _exit(layout, cell, heading, max(HEADINGS, key=lambda to: to[0] * across + to[1] * down))
        goals = {*found.areas, *found.further_stairs, *(["more"] if found.goes_on else [])}
        if found.door or found.stairs or not told >= goals:
            told |= goals
            exits.append(found)
    clockwise: list[Cell | None] = [*HEADINGS]
    return sorted(exits, key=lambda found: clockwise.index(found.heading))


def _exit(layout: Layout, inside: Cell, heading: Cell, side: Cell) -> Exit:
    cell = step(inside, heading)
    door = layout.door_between(inside, cell)
    if layout.floor.get(cell) != PASSAGE:
        return Exit(heading=side, door=door, areas=(layout.area_at[cell],) if cell in layout.floor else ())
    stairs = None if door else layout.stairs_at.get(cell)
    goals = _reached(layout, layout.floor[inside], cell, stairs)
    areas = tuple([goal for goal in goals if isinstance(goal, int)][:MOST_ROOMS_BEYOND])
    hidden = tuple([area for area in areas if goals[area]])
    in_thick_wall = all(layout.floor[near] != PASSAGE for near in layout.steps(cell))
    ends_here = stairs is not None and stairs.kind != "steps" and not goals
    return Exit(
        heading=side,
        door=door,
        stairs=stairs,
        direct=ends_here or (in_thick_wall and bool(areas) and not hidden),
        areas=areas,
        hidden=hidden,
        further_stairs=tuple([goal for goal in goals if isinstance(goal, Stairs)]),
        goes_on=len(goals) > MOST_ROOMS_BEYOND,
    )


def _reached(layout: Layout, place: int, start: Cell, passed: Stairs | None) -> dict[int | Stairs, bool]:
    """The nearest rooms and stairs along a passage, each with whether a secret door hides it."""
    goals: dict[int | Stairs, bool] = {}
    queue, seen = deque([(start, False)]), {start}

    def note_stairs(cell: Cell, hidden: bool) -> None:
        if (stairs := layout.stairs_at.get(cell)) and stairs.kind != "steps" and stairs is not passed:
            alike = (stairs.kind, stairs.to)
            if all((each.kind, each.to) != alike for each in goals if isinstance(each, Stairs)):
                goals[stairs] = hidden

    note_stairs(start, False)
    while queue and len(goals) <= MOST_ROOMS_BEYOND:
        cell, hidden = queue.popleft()
        for near in layout.steps(cell):
            if near in seen or (owner := layout.floor[near]) == place:
                continue
            door = layout.door_between(cell, near)
            if door and layout.is_barred_from(cell, near):
                continue
            behind_secret = hidden or (door is not None and door.kind == "secret")
            if owner == PASSAGE:
                seen.add(near)
                queue.append((near, behind_secret))
                if near in layout.stairs_at:
                    note_stairs(near, hidden)
            else:
                goals.setdefault(owner, behind_secret)
    return goals
