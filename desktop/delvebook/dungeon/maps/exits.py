"""Each room's size and exits, found by walking the plan."""

from collections import deque
from collections.abc import Iterator

from msgspec import Struct

from delvebook.dungeon.maps.outlines import label_point
from delvebook.dungeon.maps.plan import FEET, HEADINGS, Area, Cell, Plan, opposite, step

DOOR_NAMES = {
    "arch": "archway",
    "door": "door",
    "locked": "locked door",
    "trapped": "trapped door",
    "secret": "secret door",
    "portcullis": "portcullis",
    "barred": "barred door",
}
STAIRS_NAMES = {"up": "stairs up", "down": "stairs down", "steps": "steps", "entrance": "way out"}
MOST_ROOMS_BEYOND = 3

_FIGURES = {3: "triangular", 4: "diamond", 5: "five-sided", 6: "hexagonal", 7: "seven-sided", 8: "octagonal"}


class Way(Struct, frozen=True, gc=False):
    heading: str
    through: str
    """What one passes first: `secret door`, `passage`, `stairs down`."""
    areas: tuple[int, ...]
    """The nearest rooms that it leads to, as places in the plan's `areas`."""
    direct: bool
    """No passage lies between."""
    further: tuple[str, ...] = ()
    """What else the passage reaches: `stairs up`, `beyond`."""
    hidden: tuple[int, ...] = ()
    """Those of `areas` that have a secret door on the way, besides the first one passed."""


def size_of(area: Area) -> str:
    width, height = area.width * FEET, area.height * FEET
    span = f"{width} × {height} ft"
    if area.shape in ("round", "polygon"):
        figure = "round" if area.shape == "round" else _FIGURES.get(area.sides, f"{area.sides}-sided")
        return f"{figure}, {width} ft across" if width == height else f"{figure}, {span}"
    return {"cave": f"cave, about {span}", "irregular": f"{span}, irregular"}.get(area.shape, span)


class Ways:
    def __init__(self, plan: Plan) -> None:
        self._plan = plan
        self._area_at = {cell: index for index, area in enumerate(plan.areas) for cell in area.floor()}
        self._passages = set(plan.passages)
        self._doors = {door.cell: DOOR_NAMES[door.kind] for door in plan.doors}
        self._secret = {door.cell for door in plan.doors if door.kind == "secret"}
        self._stairs = {stairs.cell: STAIRS_NAMES[stairs.kind] for stairs in plan.stairs}

    def of(self, index: int) -> list[Way]:
        """Clockwise from the north."""
        area = self._plan.areas[index]
        mouths = list(self._mouths(index))
        if self._plan.natural:
            ways = self._cave_ways(index, [cell for cell, _ in mouths])
        else:
            ways = [self._way(index, cell, heading) for cell, heading in mouths]
        return ways + [
            Way("within", self._stairs[cell], (), True) for cell in area.floor() if cell in self._stairs
        ]

    def _cave_ways(self, index: int, mouths: list[Cell]) -> list[Way]:
        """A cave's ragged edge meets each neighbour in many places, so only what is new is told."""
        x, y = label_point(self._plan.areas[index])
        ways, told = [], set[int | str]()
        for cell in sorted(mouths, key=lambda cell: cell not in self._area_at):
            across, down = cell[0] + 0.5 - x, cell[1] + 0.5 - y
            way = self._way(
                index, cell, max(HEADINGS, key=lambda heading: heading[0] * across + heading[1] * down)
            )
            if cell in self._doors or cell in self._stairs or not told.issuperset((*way.areas, *way.further)):
                told.update(way.areas, way.further)
                ways.append(way)
        return sorted(ways, key=lambda way: list(HEADINGS.values()).index(way.heading))

    def _mouths(self, index: int) -> Iterator[tuple[Cell, Cell]]:
        """One square just outside the room for each gap in its walls."""
        area_at, cells = self._area_at, list(self._plan.areas[index].floor())
        for heading in HEADINGS:
            dx, dy = heading
            gaps = {
                cell
                for x, y in cells
                if (cell := (x + dx, y + dy)) in self._passages or area_at.get(cell, index) != index
            }
            along = (-dy, dx)
            for cell in sorted(gaps, key=lambda cell: cell[0] * along[0] + cell[1] * along[1]):
                before = step(cell, opposite(along))
                if before not in gaps or cell in self._doors or area_at.get(before) != area_at.get(cell):
                    yield cell, heading

    def _way(self, index: int, cell: Cell, heading: Cell) -> Way:
        side = HEADINGS[heading]
        if cell in self._area_at:
            return Way(side, "opening", (self._area_at[cell],), True)
        through = self._doors.get(cell) or self._stairs.get(cell)
        goals = self._reached(index, cell)
        areas = tuple([goal for goal in goals if isinstance(goal, int)][:MOST_ROOMS_BEYOND])
        further = tuple([goal for goal in goals if isinstance(goal, str)])
        if not any(step(cell, near) in self._passages for near in HEADINGS) and areas:
            return Way(side, through or "opening", areas, True)
        if len(goals) > MOST_ROOMS_BEYOND:
            further += ("beyond",)
        ends_here = cell in self._stairs and through != "steps" and not goals
        hidden = tuple([area for area in areas if goals[area]])
        return Way(side, through or "passage", areas, ends_here, further, hidden)

    def _reached(self, index: int, start: Cell) -> dict[int | str, bool]:
        """The nearest rooms and stairs along a passage, each with whether a secret door hides it."""
        goals: dict[int | str, bool] = {}
        queue, seen = deque([(start, False)]), {start}
        while queue and len(goals) <= MOST_ROOMS_BEYOND:
            (x, y), hidden = queue.popleft()
            for near in ((x, y - 1), (x + 1, y), (x, y + 1), (x - 1, y)):
                if near not in self._passages:
                    if (area := self._area_at.get(near, index)) != index:
                        goals.setdefault(area, hidden)
                elif near not in seen:
                    seen.add(near)
                    queue.append((near, hidden or near in self._secret))
                    if self._stairs.get(near, "steps") != "steps":
                        goals.setdefault(self._stairs[near], hidden)
        return goals
