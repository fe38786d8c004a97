"""Format 1 placed pins on the drawing: two squares out from the plan's corner, or in a picture's pixels."""

import pytest

from delvebook.campaign.upgrade import upgrade_records
from delvebook.dungeon.maps.plan import edge

PINS = {"id": "L/map:pins", "pins": [["room-2", 3.5, 210]]}


def test_a_plan_moves_to_where_its_pins_are_and_stays_open_where_floors_touched():
    area = {"room": "room-1", "x": -7, "y": 10, "width": 2, "height": 1}
    plan = {"areas": [area], "passages": [[-5, 10]], "doors": [[[-5, 10], [1, 0], "locked"]]}
    new = upgrade_records({"plan": [{"id": "L/map:plan", "plan": plan}], "pins": [PINS]})
    plan = new["plan"][0]["plan"]
    assert plan["areas"] == [area | {"x": 2, "y": 2}]
    assert plan["doors"] == [[[4, 2], [1, 0], "locked", "d1"]]
    assert [edge(*map(tuple, gap)) for gap in plan["openings"]] == [((3, 2), (4, 2))]
    assert new["pins"] == [PINS]


def test_a_pin_on_a_picture_stays_on_the_same_pixel():
    picture = {"id": "L/map:picture", "data": "", "width": 840, "height": 420}
    [[_, x, y]] = upgrade_records({"picture": [picture], "pins": [PINS]})["pins"][0]["pins"]
    # With no grid of its own, a picture is 42 squares across.
    assert (x * 20, y * 20) == pytest.approx((3.5, 210))
