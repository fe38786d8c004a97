"""A plan's floor as shapes, and its true walls: the closed outline of all that floor, joined."""

from collections import defaultdict
from collections.abc import Iterator
from functools import cached_property
from itertools import pairwise
from math import floor

from delvebook.dungeon.maps import outlines
from delvebook.dungeon.maps.grid_lines import GridLines
from delvebook.dungeon.maps.layout import Layout
from delvebook.dungeon.maps.outlines import Outline
from delvebook.dungeon.maps.plan import (
    EAST,
    HEADINGS,
    SOUTH,
    Area,
    Cell,
    Edge,
    Plan,
    Point,
    cell_at,
    edge,
    step,
)

_SIDES = {
    (0, -1): ((0, 0), (1, 0)),
    (1, 0): ((1, 0), (1, 1)),
    (0, 1): ((1, 1), (0, 1)),
    (-1, 0): ((0, 1), (0, 0)),
}
"""Where each side of a square starts and ends, going clockwise."""


class Curved:
    """Floor whose walls cut across squares: a round or many-sided room, or a cave."""

    def __init__(self, cells: set[Cell], mouths: set[Cell], area: Area | None, layout: Layout) -> None:
        self.cells, self.area = cells, area
        self.mouths = mouths
        """Its squares that are floor from side to side, to carry a doorway through its wall."""
        self._floor = layout.floor
        self._firm = mouths if area else mouths.union(*layout.doors_in_walls, *layout.plan.walls)
        self.outlines = self.outlines_of(cells)

    def outlines_of(self, cells: set[Cell]) -> tuple[Outline, ...]:
        """Of all of it or, for a cave, of any part."""
        if self.area and self.area.shape != "cave":
            return (outlines.figure(self.area),)
        return tuple([outlines.weathered(ring, self._must_stay) for ring in outlines.traced(cells)])

    def _must_stay(self, corner: Point) -> bool:
        """Whether wearing that corner of rock away would break into other floor, or round a door."""
        x, y = cell_at(corner)
        around = ((x, y), (x - 1, y), (x, y - 1), (x - 1, y - 1))
        return any(cell in self._firm or (cell not in self.cells and cell in self._floor) for cell in around)

    def walls(self, squares: set[Cell]) -> Iterator[Outline]:
        """Its outline outside its mouths, and their sides outside its outline."""
        crossings: defaultdict[tuple[Cell, Cell], list[Point]] = defaultdict(list)
        for outline in self.outlines:
            yield from self._outside_mouths(outline, crossings)
        for cell in sorted(self.mouths):
            for heading, (start, end) in _SIDES.items():
                if (beyond := step(cell, heading)) not in squares:
                    points = [step(cell, start), *crossings[cell, beyond], step(cell, end)]
                    for a, b in pairwise(sorted(points, reverse=start > end)):
                        if not self._holds(((a[0] + b[0]) / 2, (a[1] + b[1]) / 2)):
                            yield a, b

    def _outside_mouths(
        self, outline: Outline, crossings: defaultdict[tuple[Cell, Cell], list[Point]]
    ) -> Iterator[Outline]:
        mouths, here = self.mouths, cell_at(outline[0])
        line = [outline[0]]
        for a, b in outlines.sides(outline):
            if (floor(b[0]), floor(b[1])) != here:
                for point, there in _grid_crossings(a, b):
                    if there in mouths and here not in mouths:
                        crossings[there, here].append(point)
                        yield *line, point
                    elif here in mouths and there not in mouths:
                        crossings[here, there].append(point)
                        line = [point]
                    here = there
            line.append(b)
        if here not in mouths:
            yield tuple(line)

    @cached_property
    def _sides_by_row(self) -> dict[int, list[tuple[Point, Point]]]:
        rows, wanted = defaultdict(list), {y + more for _, y in self.mouths for more in (0, 1)}
        for outline in self.outlines:
            for a, b in outlines.sides(outline):
                one, other = floor(a[1]), floor(b[1])
                for row in (one,) if one == other else range(min(one, other), max(one, other) + 1):
                    if row in wanted:
                        rows[row].append((a, b))
        return rows

    def _holds(self, point: Point) -> bool:
        x, y = point
        passed = [
            1
            for (ax, ay), (bx, by) in self._sides_by_row[floor(y)]
            if (ay > y) != (by > y) and ax + (y - ay) * (bx - ax) / (by - ay) > x
        ]
        return len(passed) % 2 == 1


def _grid_crossings(a: Point, b: Point) -> Iterator[tuple[Point, Cell]]:
    """Each point where a line passes into another square, with that square."""
    (ax, ay), (bx, by), cell = a, b, cell_at(a)
    found: list[tuple[float, Point, Cell]] = []
    for x in range(floor(min(ax, bx)) + 1, floor(max(ax, bx)) + 1):
        part = (x - ax) / (bx - ax)
        found.append((part, (x, ay + (by - ay) * part), (1 if bx > ax else -1, 0)))
    for y in range(floor(min(ay, by)) + 1, floor(max(ay, by)) + 1):
        part = (y - ay) / (by - ay)
        found.append((part, (ax + (bx - ax) * part, y), (0, 1 if by > ay else -1)))
    for _, point, heading in sorted(found):
        yield point, (cell := step(cell, heading))


class Floor:
    """The floor in two kinds: whole squares, and curved parts."""

    def __init__(self, plan: Plan) -> None:
        layout = self.layout = Layout(plan, once=True)
        squares = [] if plan.natural else list(plan.passages)
        self.curved: list[Curved] = []
        doorways: defaultdict[int, list[Edge]] = defaultdict(list)
        for one, other in (*plan.openings, *layout.doors_in_walls):
            for inner, outer in ((one, other), (other, one)):
                if inner in layout.floor:
                    doorways[layout.floor[inner]].append((inner, outer))
        hollow = set(plan.passages) if plan.natural else set()
        is_square = [area.shape in ("box", "irregular") for area in plan.areas]
        squares += [cell for cell, place in layout.area_at.items() if is_square[place]]
        for place, area in enumerate(plan.areas):
            if area.shape == "cave" and plan.natural:
                hollow.update(area.cells)
            elif not is_square[place]:
                cells = set(area.floor())
                mouths = {cell for way in doorways[place] for cell in _threshold(area, *way)} & cells
                self.curved.append(Curved(cells, mouths, area, layout))
        if hollow:
            # Doors and stairs are built, even in a cave, but a secret door is made to look like rock.
            doors = [door for door in plan.doors if door.kind != "secret" or not door.in_wall]
            built = [*[cell for door in doors for cell in door.squares], *layout.stairs_at]
            built += [inner for ways in doorways.values() for inner, outer in ways if outer not in hollow]
            self.curved.append(Curved(hollow, hollow.intersection(built), None, layout))
        self._mouths = {cell for part in self.curved for cell in part.mouths}
        squares += self._mouths
        self.squares = set(squares)
        self.eastward, self.southward = GridLines(squares, EAST), GridLines(squares, SOUTH)
        self.curved_at = {cell: part for part in self.curved for cell in part.cells}

    def outer_walls(self) -> list[Outline]:
        """Lines that have the floor on their right, and join end to start into rings."""
        eastward, southward, mouths = self.eastward, self.southward, self._mouths
        return [
            *eastward.where(_only_after, mouths),
            *southward.where(_only_before, mouths),
            *[(end, start) for start, end in eastward.where(_only_before, mouths)],
            *[(end, start) for start, end in southward.where(_only_after, mouths)],
            *[line for part in self.curved for line in part.walls(self.squares)],
        ]

    def thin_walls(self) -> list[Outline]:
        """Walls with floor on both hands. A curved room has its own, which is among the outer walls."""
        squares, curved_at = self.squares, self.curved_at
        return [
            side_between(one, other)
            for one, other in self.layout.thin_walls()
            if (one in squares and other in squares) or curved_at.get(one, one) is curved_at.get(other)
        ]


def _only_before(before: int, after: int) -> int:
    return before & ~after


def _only_after(before: int, after: int) -> int:
    return after & ~before


def side_between(one: Cell, other: Cell) -> Outline:
    (_, y1), (x, y) = edge(one, other)
    return (x, y), (x, y + 1) if y1 == y else (x + 1, y)


def _threshold(area: Area, cell: Cell, outside: Cell) -> Iterator[Cell]:
    """The squares that carry a doorway on, from the edge of the room's rectangle to its wall."""
    yield cell
    heading = (cell[0] - outside[0], cell[1] - outside[1])
    if area.cells or heading not in HEADINGS:
        return
    figure, middle = outlines.figure(area), (area.x + area.width / 2, area.y + area.height / 2)
    for _ in range(area.width + area.height):
        # Done once the far side of the square lies within the room.
        x, y = cell[0] + 0.5 + heading[0] / 2, cell[1] + 0.5 + heading[1] / 2
        if all(
            outlines.inside((x + heading[1] * side, y + heading[0] * side), figure) for side in (-0.45, 0.45)
        ):
            return
        across, down = middle[0] - cell[0] - 0.5, middle[1] - cell[1] - 0.5
        if max(abs(across), abs(down)) < 1 > across * heading[0] + down * heading[1] + 0.5:
            return
        if across * heading[0] + down * heading[1] < 0.5:
            heading = (0, 1 if down > 0 else -1) if heading[0] else (1 if across > 0 else -1, 0)
        yield (cell := step(cell, heading))


def chained(lines: list[Outline]) -> list[Outline]:
    """Lines joined end to start, without the points that lie in a straight line. A ring repeats its first."""
    starting: defaultdict[Point, list[Outline]] = defaultdict(list)
    for line in lines:
        starting[line[0]].append(line)
    ends = {line[-1] for line in lines}
    chains = []
    for start in sorted(starting, key=lambda point: (point in ends, point)):
        while starting[start]:
            points = [start]
            while onward := starting.get(points[-1]):
                points += onward.pop()[1:]
                if points[-1] == start:
                    break
            chains.append(_straightened(points))
    return chains


def _straightened(points: list[Point]) -> Outline:
    kept = [points[0]]
    for (x, y), (bx, by) in pairwise(points[1:]):
        ax, ay = kept[-1]
        if (
            abs((x - ax) * (by - y) - (y - ay) * (bx - x)) > 1e-9
            or (x - ax) * (bx - x) + (y - ay) * (by - y) < 0
        ):
            kept.append((x, y))
    return *kept, points[-1]
