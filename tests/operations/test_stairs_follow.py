"""Stairs stay true when their photo is moved, or their level's depth is changed."""

import pytest
from msgspec.structs import replace

from delvebook.core.records import Change, Records
from delvebook.dungeon.level import Level, Room
from delvebook.dungeon.maps.level_map import LevelMap, Pin, plan_of, stored_plan
from delvebook.dungeon.maps.plan import EAST, NORTH, SOUTH, Area, MapLabel, Stairs
from delvebook.exports.json_facts import level_facts
from delvebook.importers.photos import WHOLE, Tidying, tidied_picture
from delvebook.operations import levels, map_stairs, maps, photos
from delvebook.views.exits import room_exits
from delvebook.views.level import level_view
from delvebook.views.map import map_faults, referees_map
from tests.support.records import BOOK
from tests.support.run import over_a_photo, two_levels


@pytest.fixture
def photo():
    """It is 42 squares by 20. Room 2 has the stairs at (20, 10), and room 1 a pit at (3, 4)."""
    records = Records.of(*over_a_photo(Pin("room-1", 5, 5), Pin("room-2", 24, 6)))
    records.apply(map_stairs.add_stairs(records.get(Level, "lower"), records, Stairs((3, 4), EAST, "pit")))
    redraw(records, "lower", labels=(MapLabel((4, 6), "Well"),))
    return records


def redraw(records, level_id, **parts):
    records.apply(Change("", [stored_plan(level_id, replace(plan_of(level_id, records), **parts))]))


def nearby(records):
    return [str(room_exits(room, records)) for room in records.all(Room, "lower")]


def tidy(records, corners):
    how, old = Tidying(corners, 0), LevelMap.of("lower", records)
    records.apply(photos.tidy_photo(old, records, tidied_picture(old.picture, how), how.moved))
    return plan_of("lower", records)


def line_up(records, stretch):
    records.apply(maps.line_up_picture(records.get(Level, "lower"), records, (0, 0), stretch))
    return plan_of("lower", records)


def test_stairs_and_labels_turn_with_a_photo(photo):
    plan = tidy(photo, (*WHOLE[2:], *WHOLE[:2]))
    assert [(each.cell, each.heading) for each in plan.stairs] == [((21, 9), SOUTH), ((38, 15), (-1, 0))]
    assert (sorted(plan.passages), plan.labels) == ([(21, 9), (38, 15)], (MapLabel((37, 13), "Well"),))
    assert nearby(photo) == ["Nearby: pit.", "Nearby: stairs up to 1:6."]


def test_stairs_that_are_cropped_away_stay_at_the_edge(photo):
    plan = tidy(photo, ((1 / 3, 0), (1, 0), (1, 1), (1 / 3, 1)))
    assert [each.cell for each in plan.stairs] == [(20, 10), (14, 4)]


def test_stairs_are_stretched_with_a_picture_that_is_lined_up(photo):
    plan = line_up(photo, 3)
    assert [(each.cell, each.heading) for each in plan.stairs] == [((61, 31), NORTH), ((10, 13), EAST)]
    assert nearby(photo) == ["Nearby: pit.", "Nearby: stairs up to 1:6."]


def test_two_flights_never_shrink_to_one_square(photo):
    assert len({each.cell for each in line_up(photo, 0.04).stairs}) == 2


def test_stairs_in_a_traced_room_stay_in_it(photo):
    redraw(photo, "lower", areas=(Area(room="room-2", x=19, y=9, width=3, height=3),), passages=((3, 4),))
    assert [each.cell for each in line_up(photo, 3).stairs] == [(20, 10), (10, 13)]


def test_json_gives_the_stairs_of_a_pinned_room(photo):
    facts = level_facts(level_view(photo.get(Level, "lower"), photo, BOOK))
    assert [room["exits"] for room in facts["rooms"]] == [
        [{"to": None, "door": None, "stairs": "pit"}],
        [{"to": "1:6", "door": None, "stairs": "up"}],
    ]


def at_depth(records, depth):
    records.apply(levels.set_depth(records.get(Level, "upper"), depth, records))
    return [
        (
            [link.text for link in referees_map(level, records).links],
            [fault.text for fault in map_faults(level, records)],
        )
        for level in records.all(Level)
    ]


def test_stairs_turn_round_when_one_level_is_moved_past_the_other():
    records = Records.of(*two_levels())
    assert at_depth(records, 2) == [(["down to 2:1"], []), (["up to 2:6"], [])]
    assert at_depth(records, 4) == [(["up to 2:1"], []), (["down to 4:6"], [])]
    assert at_depth(records, 1) == [(["down to 2:1"], []), (["up to 1:6"], [])]


def test_a_pit_that_would_fall_upward_is_to_check():
    records = Records.of(*two_levels())
    for level_id, kind in (("upper", "pit"), ("lower", "shaft")):
        redraw(records, level_id, stairs=(replace(plan_of(level_id, records).stairs[0], kind=kind),))
    assert [faults for _, faults in at_depth(records, 4)] == [
        ["Pit by room 6: the other end is above"],
        ["Shaft up by room 1: the other end is below"],
    ]
