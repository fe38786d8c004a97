"""Two rooms side by side, with a passage along the south of both.

1 1 1|2 2 2
1 1 1|2 2 2
. . . . . .
"""

import pytest
from msgspec.structs import replace

from delvebook.core.records import Change, Records, part_id
from delvebook.dungeon.maps.layout import Layout
from delvebook.dungeon.maps.level_map import PINS_ID, Pin, Pins, stored_plan
from delvebook.dungeon.maps.plan import (
    EAST,
    NORTH,
    SOUTH,
    WEST,
    Area,
    Door,
    MapLabel,
    Plan,
    Prop,
    Stairs,
    StairsEnd,
)
from delvebook.dungeon.maps.players import players_plan
from delvebook.exports.maps.chart import level_chart
from delvebook.views.exits import room_exits
from delvebook.views.map import players_map, referees_map
from delvebook_printables.drawing import Label
from tests.support.records import bare_level

ONE, TWO = Area("1", 0, 0, 3, 2), Area("2", 3, 0, 3, 2)
BARE = Plan((ONE, TWO), tuple((x, 2) for x in range(6)))


def shared(kind="door", **more):
    return Door((2, 0), EAST, kind, "d1", in_wall=True, **more)


def exits(plan):
    level, *rooms = bare_level(2)
    records = Records.of(level, *rooms, stored_plan(level.id, plan))
    return [[str(way) for way in room_exits(room, records).exits] for room in rooms]


@pytest.mark.parametrize(
    ("changes", "expected"),
    [
        ({}, [[], []]),
        ({"doors": (shared("locked"),)}, [["east: locked door to 2"], ["west: locked door to 1"]]),
        (
            {"doors": (shared(one_way=True),)},
            [["east: one-way door (out only) to 2"], ["west: one-way door (in only) to 1"]],
        ),
        (
            {"openings": (((2, 0), (3, 0)), ((2, 1), (3, 1)))},
            [["east: opening to 2"], ["west: opening to 1"]],
        ),
        (
            {"openings": (((0, 1), (0, 2)),), "doors": (Door((5, 1), SOUTH, "secret", in_wall=True),)},
            [["south: passage to 2 (secret)"], ["south: secret door, then passage to 1"]],
        ),
        (
            {"openings": (((0, 1), (0, 2)), ((5, 1), (5, 2))), "walls": (((2, 2), (3, 2)),)},
            [["south: passage to a dead end"]] * 2,
        ),
        ({"doors": (Door((0, 0), NORTH, "door", in_wall=True),)}, [["north: door with rock behind it"], []]),
    ],
)
def test_floors_that_touch_are_joined_only_by_a_door_or_an_opening(changes, expected):
    assert exits(replace(BARE, **changes)) == expected


def test_a_shared_wall_is_whole_but_for_its_door():
    plan = Plan((ONE, TWO), doors=(shared(),))
    assert Layout(plan).thin_walls() == [((2, 1), (3, 1))]


def test_a_secret_door_in_a_shared_wall_hides_the_room_until_it_is_found():
    plan = Plan((ONE, TWO), doors=(shared("secret"),))
    assert players_plan(plan) == players_plan(Plan((ONE,)))
    assert players_plan(plan, found={"d1"}) == players_plan(replace(plan, doors=(shared(),)))


def test_a_secret_door_between_two_known_rooms_is_plain_wall():
    known = replace(BARE, openings=(((0, 1), (0, 2)), ((5, 1), (5, 2))))
    assert players_plan(replace(known, doors=(shared("secret"),))) == players_plan(known)


def test_players_see_nothing_that_is_the_referees():
    plain = Plan((ONE, TWO), doors=(shared(),), stairs=(Stairs((0, 0), WEST, "down"),))
    marked = Plan(
        (replace(TWO, drawn=True), ONE),
        doors=(Door((3, 0), WEST, "trapped", "d9", in_wall=True, one_way=True),),
        stairs=(Stairs((0, 0), WEST, "down", "s1", StairsEnd("below", "s4")), Stairs((4, 1), SOUTH, "pit")),
        labels=(MapLabel((1, 1), "Ambush"),),
        props=(Prop("trap", (1, 0)), Prop("trick", (5, 0))),
    )
    assert players_plan(marked) == players_plan(plain)


def test_a_pin_stays_beside_its_room_when_the_map_grows_westwards():
    level, *rooms = bare_level(3)
    pins = Pins(id=part_id(level.id, PINS_ID), pins=(Pin("3", 1.5, 3.5),))
    records = Records.of(level, *rooms, pins)
    for plan in (Plan((ONE,)), Plan((ONE, replace(TWO, x=-20)))):
        records.apply(Change("", [stored_plan(level.id, plan)]))
        shapes = level_chart(level, records).drawing.shapes
        at = {shape.text: (shape.x, shape.y) for shape in shapes if isinstance(shape, Label)}
        assert (at["3"][0] - at["1"][0], at["3"][1] - at["1"][1]) == (0, 2.5)


def test_an_empty_map_is_stored_but_not_printed():
    level, room = bare_level(1)
    records = Records(Records.of(level, room, stored_plan(level.id, Plan())).rows())
    assert (referees_map(level, records), players_map(level, records), room_exits(room, records)) == (
        None,
    ) * 3
