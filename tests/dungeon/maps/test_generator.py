import random

import pytest
from msgspec.structs import replace

from delvebook.core.errors import Refusal
from delvebook.dungeon.maps.exits import exits_of
from delvebook.dungeon.maps.generator import generate
from delvebook.dungeon.maps.layout import Layout
from delvebook.dungeon.maps.map_styles import STYLES, MapOptions
from delvebook.dungeon.maps.plan import EAST, HEADINGS, SOUTH, Area, Door, Plan, Stairs, StairsEnd, edge, step
from delvebook.dungeon.maps.players import players_plan

SIZES = [(rooms, seed) for rooms in (1, 2, 3, 4, 7, 15, 40) for seed in range(9)] + [(200, 1)]


def squares(plan):
    return [*plan.passages, *[cell for area in plan.areas for cell in area.floor()]]


def without_secret_doors(layout):
    def passes(one, other):
        return getattr(layout.door_between(one, other), "kind", "") != "secret"

    return set(layout.walk(layout.ways_in()[:1], passes))


def assert_whole(plan):
    cells, layout = squares(plan), Layout(plan)
    assert len(set(cells)) == len(cells), "nothing overlaps"
    assert set(layout.walk(layout.ways_in()[:1])) == set(cells)
    assert without_secret_doors(layout) & {each.cell for each in plan.stairs if each.kind == "down"}
    assert all(exits_of(layout, place) for place in range(len(plan.areas)))
    assert len({way.id for way in (*plan.doors, *plan.stairs)}) == len(plan.doors) + len(plan.stairs)
    assert {*plan.water, *[prop.cell for prop in plan.props]} <= set(cells)
    for door in plan.doors:
        if not door.in_wall:
            around = {heading for heading in HEADINGS if step(door.cell, heading) in layout.floor}
            assert around == {door.heading, step((0, 0), door.heading, -1)}


def loops_in(plan):
    """Sides between different spaces, less those that a tree of them would have."""
    layout = Layout(plan)
    passages = sum(1 for _ in passage_networks(layout))
    doors = [door for door in plan.doors if door.in_wall]
    return len(plan.openings) + len(doors) - (len(plan.areas) + passages - 1)


def passage_networks(layout):
    left = set(layout.plan.passages)

    def passes(one, other):
        return other in left and edge(one, other) not in layout.doors_in_walls

    while left:
        left.difference_update(network := list(layout.walk([min(left)], passes)))
        yield network


@pytest.mark.parametrize("style", STYLES)
def test_any_map_is_whole_and_has_a_way_down_that_needs_no_secret_door(style):
    for rooms, seed in SIZES:
        size = ("small", "medium", "large")[seed % 3]
        plan = generate(rooms, seed, options=MapOptions(style=style, size=size, secrets="many"))
        assert [area.room for area in plan.areas] == [str(key + 1) for key in range(rooms)]
        assert_whole(plan)


@pytest.mark.parametrize("style", STYLES)
def test_most_of_a_level_is_open_to_those_who_find_no_secret_door(style):
    for seed in range(20):
        assert len(players_plan(generate(20, seed, options=MapOptions(style=style))).areas) >= 14


def test_rooms_vary_and_secret_doors_are_few():
    plan = generate(100, 3)
    assert {area.shape for area in plan.areas} == {"box", "round", "polygon", "irregular", "cave"}
    assert len({(area.width, area.height) for area in plan.areas}) > 12
    assert 0 < sum(door.kind == "secret" for door in plan.doors) < len(plan.doors) / 6
    assert Layout(plan).thin_walls(), "some rooms share a wall"


@pytest.mark.parametrize("style", STYLES)
def test_size_loops_and_secrets_do_as_they_say(style):
    def made(**options):
        return generate(60, 4, options=MapOptions(style=style, **options))

    floor = [len(Layout(made(size=size)).area_at) for size in ("small", "medium", "large")]
    loops = [loops_in(made(loops=loops)) for loops in ("none", "few", "many")]
    secrets = [
        sum(each.kind == "secret" for each in made(secrets=it).doors) for it in ("none", "few", "many")
    ]
    assert floor[0] < floor[1] < floor[2]
    assert 0 == loops[0] < loops[1] < loops[2]
    assert 0 == secrets[0] < secrets[1] < secrets[2]
    assert made(furnished=False).props == () != made().props


@pytest.mark.parametrize("style", STYLES)
def test_the_players_find_honest_dead_ends(style):
    for seed in range(5):
        layout = Layout(players_plan(generate(20, seed, options=MapOptions(style=style))))
        ends = [cell for cell in layout.plan.passages if len(layout.steps(cell)) == 1]
        assert set(ends) - layout.stairs_at.keys()


def test_caves_have_no_masonry_and_no_door_but_a_secret_one():
    plan = generate(30, 1, options=MapOptions(style="caves"))
    assert plan.natural
    assert ({area.shape for area in plan.areas}, {door.kind for door in plan.doors}) == ({"cave"}, {"secret"})


@pytest.mark.parametrize("rooms", [5, 18, 31])
def test_a_temple_is_symmetrical(rooms):
    plan = generate(rooms, rooms, options=MapOptions(style="temple"))
    for cells in (set(squares(plan)), {each.cell for each in plan.doors}, {each.cell for each in plan.props}):
        assert {(-x, y) for x, y in cells} == cells


def scattered_rooms(seed):
    """Rooms as a referee might draw them, apart, and one with a secret closet behind a thin wall."""
    chance = random.Random(seed)
    corners = chance.sample([(x, y) for x in range(10, 60, 9) for y in range(0, 50, 9)], chance.randint(0, 4))
    areas = [
        Area(
            f"major-{x}-{y}",
            x,
            y,
            chance.randint(3, 8),
            chance.randint(3, 8),
            chance.choice(["box", "round"]),
        )
        for x, y in corners
    ]
    areas += [Area("hall", 0, 0, 4, 4), Area("closet", 4, 1, 2, 2)]
    return Plan(tuple(areas), doors=(Door((3, 1), EAST, "secret", "d1", in_wall=True),))


@pytest.mark.parametrize("style", STYLES)
def test_the_rest_of_a_level_grows_round_what_is_kept(style):
    for seed in range(12):
        keep, rooms = scattered_rooms(seed), seed % 4 * 5
        plan = generate(rooms, seed, options=MapOptions(style=style), keep=keep)
        assert plan.areas[: len(keep.areas)] == keep.areas
        assert len(plan.areas) == len(keep.areas) + rooms
        assert_whole(plan)
        assert keep.doors[0] in plan.doors
        assert (4, 1) not in without_secret_doors(Layout(plan)), "the closet stays a secret"


@pytest.mark.parametrize("style", STYLES)
def test_stairs_that_lead_somewhere_are_all_given_a_place(style):
    kinds = ("up", "up", "down", "down", "pit")
    stairs = [
        Stairs((0, 0), SOUTH, kind, f"s{n}", StairsEnd("other", f"s{n}")) for n, kind in enumerate(kinds)
    ]
    plan = generate(12, 1, options=MapOptions(style=style), stairs=stairs)
    linked = [replace(each, cell=(0, 0), heading=SOUTH) for each in plan.stairs if each.to]
    assert sorted(linked, key=lambda each: each.id) == stairs
    assert_whole(plan)


def test_the_seed_decides():
    assert generate(20, 7) == generate(20, 7) != generate(20, 8)


@pytest.mark.parametrize("rooms", [0, 10_001])
def test_the_limit_on_rooms(rooms):
    with pytest.raises(Refusal, match="10,000"):
        generate(rooms, 1)
