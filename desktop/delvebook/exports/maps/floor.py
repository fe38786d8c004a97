"""A plan in ink, back to front: rock, floor, water, shadow, grid, props, walls and doors.

One unit is one square. What is drawn at a point depends only on where it is, and on the plan near it.
"""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Set
from itertools import chain, pairwise
from math import ceil, hypot
from operator import and_, or_

from msgspec.structs import replace

from delvebook.dungeon.maps import outlines
from delvebook.dungeon.maps.grid_lines import GridLines, rectangles, strips
from delvebook.dungeon.maps.outlines import Outline, scatter
from delvebook.dungeon.maps.plan import EAST, SOUTH, Bounds, Cell, Plan, cell_at, step, stretches
from delvebook.dungeon.maps.walls import Curved, Floor, chained
from delvebook.exports.maps import symbols
from delvebook.exports.maps.hatching import hatching
from delvebook.exports.maps.looks import Look, look_named
from delvebook_printables.drawing import WHITE, Clipped, Group, Label, Packed, Path, Shape

_PATCH = 24
_MOST_HATCHED_FLOOR = 12_000
"""A map of more squares is printed too small for hatching, shadows or pebbles to be made out."""
_LONGEST_LINE = 60
_INK = 1.5
"""How far from a wall its hatching may reach."""
_GREY = 0.8
_SHADOW_EAST, _SHADOW_SOUTH = 0.1, 0.12
_AROUND = [(x, y) for x in (-1, 0, 1) for y in (-1, 0, 1)]


def floor_shapes(
    plan: Plan, look: str | Look = "ink", only: Bounds | None = None, unexplored: Set[Cell] = frozenset()
) -> tuple[Shape, ...]:
    """In the plan's own squares, to be painted on a ground of the look's `rock`, or `only` a part of it."""
    return tuple(_shapes(plan, look if isinstance(look, Look) else look_named(look), only, unexplored))


def ground(width: float, height: float, look: str) -> tuple[Shape, ...]:
    """The rock, unless it is bare paper."""
    rock = look_named(look).rock
    return () if rock == WHITE else (Path((outlines.box(0, 0, width, height),), True, rock, None),)


def _shapes(plan: Plan, look: Look, only: Bounds | None, unexplored: Set[Cell]) -> Iterator[Shape]:
    floor = Floor(plan)
    outer, thin = [piece for line in floor.outer_walls() for piece in _pieces(line)], floor.thin_walls()
    if unexplored:
        outer = chained([side for line in outer for side in _sides_of_known(line, unexplored)])
    if only:
        outer, thin = _reaching(outer, only), _reaching(thin, only)
    parts = [(cells, Packed.of(shape)) for part in floor.curved for cells, shape in _curved_pieces(part)]
    detailed = look.inked and len(floor.layout.floor) <= _MOST_HATCHED_FLOOR
    grid = Path((), stroke=look.grid, width=0.025)
    walls = _in_patches(Path((), width=look.wall), outer)
    if look.band:
        yield from (replace(wall, stroke=look.band, width=0.75) for wall in walls)
    if detailed:
        yield from hatching(outer)
    yield from (Path(shape, True, WHITE, None) for _, shape in parts)
    yield from _in_patches(Path((), True, WHITE, WHITE, 0.02), rectangles(floor.eastward))
    yield from _water(plan, floor, look)
    if detailed:
        lit = [*outer, *thin, *[line[::-1] for line in thin]]
        yield from _in_patches(Path((), stroke=_GREY, width=0.2), _shadows(lit))
    yield from _in_patches(grid, chain(floor.eastward.where(and_), floor.southward.where(and_)))
    yield from (
        Clipped(shape, (replace(grid, outlines=Packed.of(_grid_over(cells))),)) for cells, shape in parts
    )
    if detailed:
        yield from _pebbles(plan, floor)
    yield from map(symbols.prop_sign, sorted(plan.props, key=lambda prop: prop.kind != "dais"))
    yield from (Group(x, y, symbols.COLUMN) for x, y in plan.columns)
    yield from (*walls, *_in_patches(Path((), width=look.wall), thin))
    yield from map(symbols.stairs_sign, plan.stairs)
    yield from (symbols.door_sign(door, look.wall) for door in plan.doors)
    yield from (Label(x + 0.5, y + 0.5, "?", 0.7) for x, y in sorted(unexplored))
    for (x, y), text in [(each.cell, each.text) for each in plan.labels]:
        # On bare paper, so that it can be read over hatching or solid rock.
        reach = 0.2 * len(text) - 0.15
        yield Path((((x + 0.5 - reach, y + 0.5), (x + 0.5 + reach, y + 0.5)),), stroke=WHITE, width=0.85)
        yield Label(x + 0.5, y + 0.5, text, 0.85)


def _sides_of_known(wall: Outline, unexplored: Set[Cell]) -> Iterator[Outline]:
    """The wall in lengths of a square or less, but for those that would close an unexplored square."""
    for (ax, ay), (bx, by) in pairwise(wall):
        length = hypot(bx - ax, by - ay) or 1
        parts, right = ceil(length), ((ay - by) / length / 3, (bx - ax) / length / 3)
        points = [(ax + (bx - ax) * at / parts, ay + (by - ay) * at / parts) for at in range(parts)]
        for a, b in pairwise([*points, (bx, by)]):
            if cell_at(((a[0] + b[0]) / 2 + right[0], (a[1] + b[1]) / 2 + right[1])) not in unexplored:
                yield a, b


def _pieces(line: Outline) -> Iterable[Outline]:
    if len(line) == 2:
        return (line,)
    return (line[start : start + _LONGEST_LINE + 1] for start in range(0, len(line) - 1, _LONGEST_LINE))


def _reaching(walls: list[Outline], bounds: Bounds) -> list[Outline]:
    """Those whose ink may fall in the rectangle."""
    west, north, east, south = bounds[0] - _INK, bounds[1] - _INK, bounds[2] + _INK, bounds[3] + _INK
    kept = []
    for wall in walls:
        xs, ys = zip(*wall, strict=True)
        if min(xs) < east and max(xs) > west and min(ys) < south and max(ys) > north:
            kept.append(wall)
    return kept


def _in_patches(style: Path, lines: Iterable[Outline]) -> list[Path]:
    """One path for each patch of the map, so that a page or a window draws only what it shows."""
    patches: defaultdict[tuple[float, float, type], list[Outline]] = defaultdict(list)
    for line in lines:
        (x, y), (end_x, end_y) = line[0], line[-1]
        # Lines that keep to the grid stay apart from curves, as whole numbers.
        patches[x // _PATCH, y // _PATCH, type(x + y + end_x + end_y)].append(line)
    return [replace(style, outlines=Packed.of(patch)) for patch in patches.values()]


def _curved_pieces(part: Curved) -> Iterator[tuple[set[Cell], tuple[Outline, ...]]]:
    """Its squares and their outlines. A whole level of caves comes in patches, which overlap."""
    if len(part.cells) < 4 * _PATCH**2 or (part.area and part.area.shape != "cave"):
        yield part.cells, part.outlines
        return
    patches: defaultdict[Cell, set[Cell]] = defaultdict(set)
    for x, y in part.cells:
        patches[x // _PATCH, y // _PATCH].add((x, y))
    for (across, down), cells in sorted(patches.items()):
        xs, ys = (range(each * _PATCH - 2, (each + 1) * _PATCH + 2) for each in (across, down))
        yield cells, part.outlines_of(part.cells.intersection([(x, y) for x in xs for y in ys]))


def _shadows(walls: Iterable[Outline]) -> Iterator[Outline]:
    """The stretches of wall that have floor to their south-east, moved that way."""
    for wall in walls:
        line: list[tuple[float, float]] = []
        for (ax, ay), (bx, by) in pairwise(wall):
            if bx - ax > by - ay:
                line = line or [(ax + _SHADOW_EAST, ay + _SHADOW_SOUTH)]
                line.append((bx + _SHADOW_EAST, by + _SHADOW_SOUTH))
            elif line:
                yield tuple(line)
                line = []
        if line:
            yield tuple(line)


def _grid_over(cells: set[Cell]) -> list[Outline]:
    """All four sides of each square, for a floor that may stray a little from them."""
    return [line for heading in (EAST, SOUTH) for line in GridLines(cells, heading).where(or_)]


def _pebbles(plan: Plan, floor: Floor) -> Iterator[Shape]:
    taken = {*plan.water, *floor.layout.doors_in_squares, *floor.layout.stairs_at}
    for x, y in sorted(floor.layout.floor.keys() - taken):
        if (luck := scatter(x, y, 6)) < 0.16:
            part = floor.curved_at.get((x, y))
            in_cave = part and (part.area is None or part.area.shape == "cave")
            if (
                luck < 0.07
                if part is None
                else in_cave and all(step((x, y), by) in part.cells for by in _AROUND[1::2])
            ):
                yield Group(x, y, symbols.PEBBLES[int(luck * 9973) % len(symbols.PEBBLES)])


def _with_neighbours(cells: Iterable[Cell]) -> set[Cell]:
    return {(x + dx, y + dy) for x, y in cells for dx, dy in _AROUND}


def _water(plan: Plan, floor: Floor, look: Look) -> Iterator[Shape]:
    """Each pool runs on beneath the walls that it meets, and is cut to the floor."""
    owners, wet = floor.layout.floor, {cell for cell in plan.water if cell in floor.layout.floor}
    for pool in stretches(wet, sorted(wet)):
        around = _with_neighbours(pool)
        basins = {owners[cell] for cell in pool}
        basin = {cell for cell in around if owners.get(cell) in basins}
        basin.update(*map(floor.layout.steps, pool))
        shores = Packed.of(map(outlines.shoreline, outlines.traced((around - basin).union(pool))))
        edges = list(strips(basin & floor.squares))
        for part in dict.fromkeys(floor.curved_at[cell] for cell in sorted(basin) if cell in floor.curved_at):
            edges += part.outlines if part.area else part.outlines_of(_with_neighbours(around) & part.cells)
        yield Clipped(Packed.of(edges), symbols.water(shores, look))
