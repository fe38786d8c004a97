"""Each room's size and exits, found by walking the plan."""

from collections import defaultdict, deque
from collections.abc import Iterator

from msgspec import Struct

from delvebook.maps.plan import FEET, HEADINGS, Area, Cell, Plan, opposite, step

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
    """Passages are walked once each, however many rooms open on them."""

    def __init__(self, plan: Plan) -> None:
        self._plan = plan
        self._area_at = {cell: index for index, area in enumerate(plan.areas) for cell in area.floor()}
        self._passages = set(plan.passages)
        self._doors = {door.cell: DOOR_NAMES[door.kind] for door in plan.doors}
        self._stairs = {stairs.cell: STAIRS_NAMES[stairs.kind] for stairs in plan.stairs}
        self._reach: dict[Cell, dict[int | str, bool]] = defaultdict(dict)
        self._spread()

    def _spread(self) -> None:
        """Tells every square of passage its few nearest rooms and stairs, all spreading at once."""
        passages, reach = self._passages, self._reach
        secret = {door.cell for door in self._plan.doors if door.kind == "secret"}
        queue: deque[tuple[Cell, int | str, bool]] = deque(
            (cell, name, False) for cell, name in self._stairs.items() if name != "steps"
        )
        for cell in self._plan.passages:
            for heading in HEADINGS:
                if (area := self._area_at.get(step(cell, heading))) is not None:
                    queue.append((cell, area, False))
        while queue:
            cell, goal, hidden = queue.popleft()
            known = reach[cell]
            if goal not in known and len(known) < MOST_ROOMS_BEYOND + 2:
                known[goal] = hidden
                x, y = cell
                for near in ((x, y - 1), (x + 1, y), (x, y + 1), (x - 1, y)):
                    if near in passages:
                        queue.append((near, goal, hidden or cell in secret))

    def of(self, index: int) -> list[Way]:
        """Clockwise from the north."""
        ways = [self._way(index, cell, heading) for cell, heading in self._mouths(index)]
        area = self._plan.areas[index]
        ways += [Way("within", self._stairs[cell], (), True) for cell in area.floor() if cell in self._stairs]
        # A cave's ragged edge touches one passage in many places.
        return list(
            {
                (way.through, frozenset(way.areas), way.further) if area.shape == "cave" else at: way
                for at, way in enumerate(ways)
            }.values()
        )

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
        if (beyond := self._area_at.get(step(cell, heading), index)) != index and self._is_gateway(cell):
            return Way(side, through or "opening", (beyond,), True)
        goals = [goal for goal in self._reach.get(cell, ()) if goal not in (index, through)]
        areas = [goal for goal in goals if isinstance(goal, int)]
        further = [goal for goal in goals if isinstance(goal, str)]
        if len(goals) > MOST_ROOMS_BEYOND:
            further.append("beyond")
        ends_here = cell in self._stairs and through != "steps" and not goals
        hidden = tuple([area for area in areas if self._reach[cell][area]])
        return Way(
            side, through or "passage", tuple(areas[:MOST_ROOMS_BEYOND]), ends_here, tuple(further), hidden
        )

    def _is_gateway(self, cell: Cell) -> bool:
        return not any(step(cell, heading) in self._passages for heading in HEADINGS)
