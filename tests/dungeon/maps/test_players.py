import pytest
from msgspec.structs import replace

from delvebook.dungeon.maps.generator import generate
from delvebook.dungeon.maps.layout import finished
from delvebook.dungeon.maps.plan import (
    EAST,
    HEADINGS,
    SOUTH,
    WEST,
    Door,
    Plan,
    Stairs,
    area_of,
    step,
    stretches,
)
from delvebook.dungeon.maps.players import as_seen, players_plan

DOORS = {"S": "secret", "D": "door", "T": "trapped", "L": "locked"}


def sketched(text):
    """Digits are rooms, < the way in, > a way down, a letter a door, and a dot a passage."""
    marks = {(x, y): mark for y, row in enumerate(text.split()) for x, mark in enumerate(row) if mark != "#"}
    rooms = sorted({mark for mark in marks.values() if mark.isdigit()})
    plan = Plan(
        tuple(area_of("", [at for at in marks if marks[at] == room], "irregular") for room in rooms),
        tuple(at for at, mark in marks.items() if not mark.isdigit()),
        tuple(
            Door(at, EAST if step(at, EAST) in marks else SOUTH, DOORS[mark])
            for at, mark in marks.items()
            if mark in DOORS
        ),
        tuple(
            Stairs(at, WEST, "up" if mark == "<" else "down") for at, mark in marks.items() if mark in "<>"
        ),
    )
    return finished(plan)


@pytest.mark.parametrize(
    ("whole", "known"),
    [
        pytest.param("<11D..S22222 #11####22222", "<11 #11", id="a door and passage to a larger part"),
        pytest.param("<1....2 ###.### ###..S3", "<1....2", id="a branch round a bend"),
        pytest.param("<1..... ###S### ###3###", "<1.....", id="an honest dead end stays"),
        pytest.param("<1..>S3", "<1..>", id="a way down stays"),
        pytest.param("<11.... #11.... #11##.. #####..S3", "<11 #11 #11", id="a wide passage"),
        pytest.param("<1D2 #.#. #.S.", "<1D2", id="both sides of a secret loop"),
        pytest.param("<1S2.<", "<1", id="hidden stairs up"),
        pytest.param("<1T2L3", "<1D2D3", id="traps and locks look ordinary"),
        pytest.param("<1#2S3", "<1#2", id="a part that nothing joins"),
    ],
)
def test_the_players_plan_is_the_plan_that_never_had_the_secret(whole, known):
    assert players_plan(sketched(whole)) == as_seen(sketched(known))


@pytest.mark.parametrize("seed", range(25))
def test_a_generated_map_shows_players_no_island_and_no_dead_end_at_a_secret_door(seed):
    plan = generate(30, seed)
    shown = players_plan(plan)
    floor = {*shown.passages, *[cell for area in shown.areas for cell in area.floor()]}
    assert {*stretches(floor, [plan.stairs[0].cell])[0]} == floor
    whole = {*plan.passages, *[cell for area in plan.areas for cell in area.floor()]}
    for cell in set(shown.passages) - {stairs.cell for stairs in shown.stairs}:
        near = {step(cell, heading) for heading in HEADINGS}
        assert len(near & floor) > 1 or len(near & whole) == 1
    trapped = tuple(replace(door, kind="trapped") if door.kind == "door" else door for door in plan.doors)
    assert players_plan(replace(plan, doors=trapped)) == shown
