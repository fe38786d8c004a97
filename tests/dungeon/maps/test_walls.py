import random
from itertools import pairwise

import pytest
from msgspec.structs import replace

from delvebook.dungeon.maps.generator import generate
from delvebook.dungeon.maps.layout import Layout
from delvebook.dungeon.maps.map_styles import STYLES, MapOptions
from delvebook.dungeon.maps.plan import Area, Door, Plan, area_of
from delvebook.dungeon.maps.walls import Floor, chained


def rings_of(plan):
    return chained(Floor(plan).outer_walls())


def winding(point, rings):
    x, y = point
    return sum(
        1 if by > ay else -1
        for ring in rings
        for (ax, ay), (bx, by) in pairwise(ring)
        if (ay > y) != (by > y) and ax + (y - ay) * (bx - ax) / (by - ay) > x
    )


def jumble(seed):
    """Rooms of every shape that touch anyhow, with passages between and any of their sides opened."""
    chance, areas, taken = random.Random(seed), [], set()
    for number in range(14):
        size = [chance.randint(0, 11) for _ in "xy"] + [chance.randint(1, 6) for _ in "wh"]
        area = Area(str(number), *size, chance.choice(["box", "round", "polygon"]), chance.randint(3, 8))
        if chance.random() < 0.35 and (cells := [each for each in area.floor() if chance.random() < 0.8]):
            area = area_of(str(number), cells, "cave")
        if taken.isdisjoint(area.floor()):
            areas.append(area)
            taken.update(area.floor())
    passages = sorted({(chance.randint(0, 15), chance.randint(0, 15)) for _ in range(90)} - taken)
    plan = Plan(tuple(areas), tuple(passages), natural=seed % 3 == 0)
    sides = [side for side in Layout(plan).contacts() if chance.random() < 0.3]
    doors = [
        Door(one, (other[0] - one[0], other[1] - one[1]), chance.choice(["door", "secret"]), in_wall=True)
        for one, other in sides[::2]
    ]
    return replace(plan, openings=tuple(sides[1::2]), doors=tuple(doors))


def test_a_room_and_its_passage_make_one_ring():
    plan = Plan((Area("1", 0, 0, 3, 3),), ((3, 1), (4, 1)), openings=(((2, 1), (3, 1)),))
    assert rings_of(plan) == [((0, 0), (3, 0), (3, 1), (5, 1), (5, 2), (3, 2), (3, 3), (0, 3), (0, 0))]


@pytest.mark.parametrize("shape", ["round", "polygon"])
def test_a_curved_wall_is_broken_only_at_its_doorway(shape):
    shut = Plan((Area("1", 0, 0, 5, 5, shape, 8),), ((5, 2), (6, 2)))
    assert len(rings_of(shut)) == 2
    [ring] = rings_of(replace(shut, openings=(((4, 2), (5, 2)),)))
    assert [winding(point, [ring]) for point in ((2.5, 2.5), (4.999, 2.05), (6.5, 2.5), (0.2, 0.2))] == [
        1,
        1,
        1,
        0,
    ]


def test_the_walls_of_any_jumble_of_rooms_are_closed():
    for seed in range(150):
        assert all(ring[0] == ring[-1] for ring in rings_of(jumble(seed))), seed


@pytest.mark.parametrize("style", STYLES)
def test_the_walls_of_a_generated_map_hold_its_passages_and_no_rock(style):
    plan = generate(12, 2, options=MapOptions(style=style))
    rings, floor = rings_of(plan), Layout(plan).floor
    west, north, east, south = plan.bounds()
    rock = [(x, y) for x in range(west, east, 2) for y in range(north, south, 3) if (x, y) not in floor]
    assert all(ring[0] == ring[-1] for ring in rings)
    assert {winding((x + 0.5, y + 0.5), rings) for x, y in plan.passages} == {1}
    assert {winding((x + 0.5, y + 0.5), rings) for x, y in rock} == {0}
