import pytest

from delvebook.core.errors import Refusal
from delvebook.dungeon.maps.exits import exits_of
from delvebook.dungeon.maps.generator import generate
from delvebook.dungeon.maps.layout import Layout
from delvebook.dungeon.maps.plan import HEADINGS, step

SIZES = [(rooms, seed) for rooms in (1, 2, 3, 4, 7, 15, 40) for seed in range(12)] + [(200, 1)]


def walked(floor, start):
    reached = [start]
    unwalked = floor - {start}
    for cell in reached:
        near = unwalked & {step(cell, heading) for heading in HEADINGS}
        unwalked -= near
        reached += near
    return set(reached)


@pytest.mark.parametrize(("rooms", "seed"), SIZES)
def test_any_map_is_whole(rooms, seed):
    plan = generate(rooms, seed)
    assert [area.room for area in plan.areas] == [str(key + 1) for key in range(rooms)]
    cells = [*plan.passages, *[cell for area in plan.areas for cell in area.floor()]]
    floor = set(cells)
    assert len(floor) == len(cells), "nothing overlaps"
    assert walked(floor, cells[0]) == floor
    assert {stairs.kind for stairs in plan.stairs} == {"up", "down"}
    for door in plan.doors:
        around = {heading for heading in HEADINGS if step(door.cell, heading) in floor}
        assert around == {door.heading, step((0, 0), door.heading, -1)}
    layout = Layout(plan)
    assert set(layout.walk([cells[0]])) == floor
    assert all(exits_of(layout, place) for place in range(rooms))
    assert len({way.id for way in (*plan.doors, *plan.stairs)}) == len(plan.doors) + len(plan.stairs)
    if rooms >= 3:
        assert any(door.kind == "secret" for door in plan.doors)
        assert any(
            walked(floor - {door.cell}, plan.stairs[0].cell) == floor - {door.cell} for door in plan.doors
        ), "a loop"


def test_rooms_vary_and_secret_doors_are_few():
    plan = generate(100, 3)
    assert {area.shape for area in plan.areas} == {"box", "round", "polygon", "irregular", "cave"}
    assert len({(area.width, area.height) for area in plan.areas}) > 12
    assert sum(door.kind == "secret" for door in plan.doors) < len(plan.doors) / 6


def test_the_seed_decides():
    assert generate(20, 7) == generate(20, 7) != generate(20, 8)


@pytest.mark.parametrize("rooms", [0, 10_001])
def test_the_limit_on_rooms(rooms):
    with pytest.raises(Refusal, match="10,000"):
        generate(rooms, 1)
