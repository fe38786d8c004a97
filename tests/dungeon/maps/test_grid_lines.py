from collections import Counter
from itertools import product
from operator import and_
from random import Random

import pytest

from delvebook.dungeon.maps.grid_lines import GridLines, strips
from delvebook.dungeon.maps.outlines import sides, traced
from delvebook.dungeon.maps.plan import EAST, SOUTH


@pytest.fixture(params=range(25))
def cells(request):
    chance = Random(request.param)
    share = chance.uniform(0.2, 0.9)
    return {cell for cell in product(range(-5, 4), range(-3, 6)) if chance.random() < share}


def test_rectangles_cover_each_square_once(cells):
    covered = [
        cell
        for (west, north), _, (east, south), _ in strips(cells)
        for cell in product(range(west, east), range(north, south))
    ]
    assert Counter(covered) == Counter(cells)


def test_grid_lines_run_between_squares_and_stop_at_those_barred(cells):
    barred = set(sorted(cells)[::7])
    free = cells - barred
    tops = [
        (x, y)
        for (start, y), (end, _) in GridLines(cells, EAST).where(and_, barred)
        for x in range(start, end)
    ]
    lefts = [
        (x, y)
        for (x, start), (_, end) in GridLines(cells, SOUTH).where(and_, barred)
        for y in range(start, end)
    ]
    assert Counter(tops) == Counter((x, y) for x, y in free if (x, y - 1) in free)
    assert Counter(lefts) == Counter((x, y) for x, y in free if (x - 1, y) in free)


@pytest.mark.parametrize("corners_only", [False, True])
def test_outlines_run_clockwise_round_exactly_the_squares(cells, corners_only):
    downs_to_the_east = Counter()
    for outline in traced(cells, corners_only=corners_only):
        for (ax, ay), (bx, by) in sides(outline):
            assert (ax == bx) != (ay == by)
            for cell in product(range(-9, ax), range(min(ay, by), max(ay, by))):
                downs_to_the_east[cell] += 1 if by > ay else -1
    assert downs_to_the_east == Counter(cells)


def test_squares_that_touch_at_a_corner_have_an_outline_each():
    assert list(map(len, traced({(0, 0), (1, 1), (2, 0)}))) == [4, 4, 4]
