"""A plan drawn in ink: hatched rock, walls, a grid, water, doors and stairs. One unit is one square."""

from collections import defaultdict
from collections.abc import Iterable, Iterator
from itertools import islice
from math import cos, pi, sin

from msgspec.structs import replace

from delvebook.dungeon.maps import outlines
from delvebook.dungeon.maps.layout import Layout
from delvebook.dungeon.maps.outlines import Outline, scatter
from delvebook.dungeon.maps.plan import (
    EAST,
    HEADINGS,
    SOUTH,
    Area,
    Cell,
    Plan,
    area_of,
    edge,
    step,
    stretches,
)
from delvebook.exports.maps.symbols import COLUMN, RIPPLE, WALL, door_sign, placed, way_sign
from delvebook_printables.drawing import WHITE, Clipped, Label, Packed, Path, Shape

WATER = Path((), closed=True, fill=0.87, stroke=0.35, width=0.04)

_PATCH = 12
_MOST_HATCHED_WALL = 14_000
_GRID = Path((), stroke=0.68, width=0.03)


def floor_shapes(plan: Plan, look: str = "ink") -> tuple[Shape, ...]:
    """In the plan's own squares. Floors are painted over walls, which joins rooms of any shape."""
    return tuple(map(_packed, _shapes(plan)))


def _packed(shape: Shape) -> Shape:
    return replace(shape, outlines=Packed.of(shape.outlines)) if isinstance(shape, Path) else shape


def _shapes(plan: Plan) -> Iterator[Shape]:
    floor = _Floor(plan)
    curves = [outline for _, shape in floor.shaped for outline in shape]
    yield from _in_patches(Path((), stroke=0.2, width=0.035), _hatching(curves, floor.squares))
    yield from _in_patches(Path((), width=2 * WALL), _sides(floor.squares, floors_beside=1))
    yield from (Path(shape, closed=True, width=2 * WALL) for _, shape in floor.shaped)
    yield from (Path(shape, True, WHITE, None) for _, shape in floor.shaped)
    yield from _in_patches(Path((), True, WHITE, WHITE, 0.02), outlines.strips(floor.squares))
    yield from _water(plan, floor)
    yield from _in_patches(_GRID, _sides(floor.squares, floors_beside=2))
    for area, shape in floor.shaped:
        yield Clipped(shape, (replace(_GRID, outlines=Packed.of(_grid_over(area))),))
    yield from _thin_walls(floor)
    for point in plan.columns:
        yield from placed(COLUMN, point)
    for stairs in plan.stairs:
        yield from way_sign(stairs.kind, stairs.cell, stairs.heading)
    for door in plan.doors:
        yield from door_sign(door)
    yield from (Label(each.cell[0] + 0.5, each.cell[1] + 0.5, each.text, 0.85) for each in plan.labels)


class _Floor:
    """The floor in two kinds: whole squares, and rooms whose walls cut across squares."""

    def __init__(self, plan: Plan) -> None:
        self.layout = Layout(plan)
        self.squares = set(plan.passages)
        areas = list(plan.areas)
        if plan.natural:
            cells = {*plan.passages, *[cell for area in areas if area.shape == "cave" for cell in area.cells]}
            areas = [area for area in areas if area.shape != "cave"]
            areas += [area_of("", sorted(cells), "cave")] if cells else []
            # Doors and stairs are built, even in a cave.
            built = [*[cell for door in plan.doors for cell in door.squares], *self.layout.stairs_at]
            self.squares = cells.intersection(built)
        self.shaped: list[tuple[Area, tuple[Outline, ...]]] = []
        for area in areas:
            if area.shape in ("box", "irregular"):
                self.squares.update(area.floor())
            else:
                self.shaped.append((area, tuple(outlines.outlines_of(area))))
                self.squares.update(_thresholds(area, self.layout))


def _thin_walls(floor: _Floor) -> Iterator[Shape]:
    """Walls with floor on both sides, which the floors have painted over."""
    walls = floor.layout.thin_walls()
    shape_at = {cell: shape for area, shape in floor.shaped for cell in area.floor()} if walls else {}
    straight: list[Outline] = []
    for one, other in walls:
        x, y = other
        runs_south = one[1] == y
        if one in floor.squares or other in floor.squares or shape_at.get(one) is shape_at.get(other):
            straight.append(((x, y), (x, y + 1) if runs_south else (x + 1, y)))
        else:
            near = outlines.box(x - 0.5, y, 1, 1) if runs_south else outlines.box(x, y - 0.5, 1, 1)
            yield Clipped((near,), (Path((*shape_at[one], *shape_at[other]), closed=True, width=WALL),))
    yield from _in_patches(Path((), width=WALL), straight)


def _thresholds(area: Area, layout: Layout) -> Iterator[Cell]:
    """The squares that carry each doorway on, from the edge of the room's rectangle to its wall."""
    cells = set(area.floor())
    figure = () if area.cells else outlines.figure(area)
    middle = (area.x + area.width / 2, area.y + area.height / 2)
    for rim in sorted(cells):
        for heading in HEADINGS:
            cell, outside = rim, step(rim, heading, -1)
            if outside in cells or not (
                layout.is_open(rim, outside) or edge(rim, outside) in layout.doors_in_walls
            ):
                continue
            yield cell
            for _ in range(area.width + area.height) if figure else ():
                # Done once the far side of the square lies within the room.
                x, y = cell[0] + 0.5 + heading[0] / 2, cell[1] + 0.5 + heading[1] / 2
                ends = [(x + heading[1] * side, y + heading[0] * side) for side in (-0.49, 0.49)]
                if all(outlines.inside(end, figure) for end in ends):
                    break
                across, down = middle[0] - cell[0] - 0.5, middle[1] - cell[1] - 0.5
                if across * heading[0] + down * heading[1] < 0.5:
                    heading = (0, 1 if down > 0 else -1) if heading[0] else (1 if across > 0 else -1, 0)
                cell = step(cell, heading)
                yield cell


def _in_patches(style: Path, lines: Iterable[Outline]) -> list[Path]:
    """One path for each patch of the map, so that a page or a window draws only what it shows."""
    patches: defaultdict[tuple[float, float], list[Outline]] = defaultdict(list)
    for line in lines:
        patches[line[0][0] // _PATCH, line[0][1] // _PATCH].append(line)
    return [replace(style, outlines=tuple(patch)) for patch in patches.values()]


def _sides(squares: set[Cell], floors_beside: int) -> list[Outline]:
    """Sides of squares, end to end, as single lines. A wall has floor on one side, and the grid on both."""
    lines: list[Outline] = []
    for dx, dy in (EAST, SOUTH):
        starts = {
            start
            for x, y in squares
            for start in ((x, y), (x + dy, y + dx))
            if (start in squares) + ((start[0] - dy, start[1] - dx) in squares) == floors_beside
        }
        for start in starts:
            if (start[0] - dx, start[1] - dy) not in starts:
                end = start
                while end in starts:
                    end = (end[0] + dx, end[1] + dy)
                lines.append((start, end))
    return sorted(lines)


def _grid_over(area: Area) -> tuple[Outline, ...]:
    east, south = area.x + area.width, area.y + area.height
    return (
        *[((x, area.y), (x, south)) for x in range(area.x + 1, east)],
        *[((area.x, y), (east, y)) for y in range(area.y + 1, south)],
    )


def _tuft(angle: float) -> list[tuple[float, float, float, float]]:
    dx, dy = cos(angle), sin(angle)
    return [
        (-dy * side - dx * reach, dx * side - dy * reach, -dy * side + dx * reach, dx * side + dy * reach)
        for side, reach in ((-0.16, 0.22), (0, 0.27), (0.16, 0.22))
    ]


_TUFTS = [[_tuft(pi / 2 * turned + pi / 4 + (lean - 3) * 0.2) for lean in range(7)] for turned in (0, 1)]


def _hatching(curves: list[Outline], squares: set[Cell]) -> Iterator[Outline]:
    """Tufts of three strokes, two to a square, on the rock side of each wall. A vast map goes without."""
    walls: list[Outline] = list(islice(outlines.edges(squares), _MOST_HATCHED_WALL + 1))
    if len(walls) + sum(map(len, curves)) / 4 > _MOST_HATCHED_WALL:
        return
    tufts: set[tuple[float, float]] = set()
    for (ax, ay), (bx, by) in walls:
        dx, dy = bx - ax, by - ay
        # A wall runs clockwise round its floor, so the rock is on its left.
        tufts.update(
            [
                ((2 * ax + dx * part + dy / 2) // 1, (2 * ay + dy * part - dx / 2) // 1)
                for part in (0.5, 1.5, 2.5)
            ]
        )
    for curve in curves:
        for x, y in outlines.along(curve, 0.3):
            tufts.update(
                [((2 * x + dx) // 1, (2 * y + dy) // 1) for dx in (-0.55, 0.55) for dy in (-0.55, 0.55)]
            )
    for across, down in sorted(tufts):
        if (across // 2, down // 2) not in squares:
            luck = scatter(across, down)
            x, y = across / 2 + 0.21 + luck * 0.08, down / 2 + 0.29 - luck * 0.08
            for ax, ay, bx, by in _TUFTS[int(across + down) % 2][int(luck * 700) % 7]:
                yield (x + ax, y + ay), (x + bx, y + by)


def _water(plan: Plan, floor: _Floor) -> Iterator[Shape]:
    if not (wet := set(plan.water)):
        return
    basin_at = {cell: shape for area, shape in floor.shaped for cell in area.floor()}
    dry = (floor.squares | basin_at.keys()) - wet
    # A curved wall strays from the squares, so there the water runs on beneath it and is cut to shape.
    beneath = {(x + dx, y + dy) for x, y in wet & basin_at.keys() for dx in (-1, 0, 1) for dy in (-1, 0, 1)}
    for pool in stretches((wet | beneath) - dry, plan.water):
        cells = wet.intersection(pool)
        shores = [outlines.shoreline(outline, dry) for outline in outlines.traced(set(pool))]
        shapes: list[Shape] = [replace(WATER, outlines=tuple(shores))]
        for x, y in sorted(cells):
            shapes += placed(RIPPLE, (x + 0.5, y + 0.5)) if scatter(x, y, 2) < 0.3 else []
        basins = {id(basin_at[cell]): basin_at[cell] for cell in sorted(cells) if cell in basin_at}
        walls = [outline for basin in basins.values() for outline in basin]
        yield from (
            [Clipped((*outlines.strips(floor.squares & cells), *walls), tuple(shapes))] if walls else shapes
        )
