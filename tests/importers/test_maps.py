import json
from collections import Counter

import pytest

from delvebook.dungeon.level import rooms_of
from delvebook.dungeon.maps.layout import Layout
from delvebook.dungeon.maps.plan import cell_at, step
from delvebook.importers.sources import read_source, read_text
from delvebook.views.exits import room_exits
from delvebook.views.map import referees_map
from tests.support.maps import WATABOU, donjon, stocked

WATABOU_KINDS = {
    "1": "door",
    "2": "arch",
    "3": "up",
    "4": "portcullis",
    "5": "locked",
    "6": "secret",
    "7": "barred",
    "8": "down",
    "9": "steps",
}


def real_maps(samples, folder):
    expected = json.loads((samples / "expected.json").read_text())["files"]
    found = [
        (read_source(samples / name).as_one(), counts)
        for name, counts in expected.items()
        if name.startswith(folder)
    ]
    assert found
    return found


def floor_of(plan):
    return {*plan.passages, *[cell for area in plan.areas for cell in area.floor()]}


def entries(text, book):
    level, records = stocked(read_text(text).as_one(), book)
    ways = {room.id: room_exits(room, records) for room in rooms_of(level, records)}
    return {room.key: str(ways[room.id]) for room in rooms_of(level, records)}


def test_sizes_and_exits(book):
    assert entries(WATABOU, book) == {
        "1": "30 × 30 ft. Exits: east: locked door to 2; "
        "south: secret door, then passage to 3; west: stairs up.",
        "2": "30 × 30 ft. Exits: west: locked door to 1.",
        "3": "Round, 30 ft across. Exits: west: archway, then passage to 1 (secret).",
    }


@pytest.mark.parametrize("bleed", [0, 4])
def test_bleed_moves_nothing(book, bleed):
    assert entries(donjon(bleed), book) == {
        "1": "30 × 20 ft. Exits: east: locked door to 2; south: passage to stairs down.",
        "2": "30 × 20 ft. Exits: west: locked door to 1.",
    }


def test_donjons_monsters_come_only_if_asked_for():
    assert read_text(donjon(0)).as_one().rooms[0].notes == "A dry well."
    asked = read_text(donjon(0), with_contents=True).as_one()
    assert asked.rooms[0].notes == "A dry well.\nMonsters: 6 x Hobgoblin; Treasure: 9 gp."


def test_real_watabou_maps(samples):
    for level, counts in real_maps(samples, "watabou"):
        plan = level.plan
        assert (level.dungeon, len(level.rooms)) == (counts["title"], counts["rooms"])
        assert Counter(way.kind for way in plan.doors + plan.stairs) == {
            WATABOU_KINDS[kind]: count for kind, count in counts["doors_by_type"].items() if kind != "0"
        }
        noted = [int(room.key) for room in level.rooms if room.notes]
        assert (len(noted), len(noted) + len(plan.labels)) == (counts["notes_in_rooms"], counts["notes"])
        assert max(noted) <= counts["notes"] < min(int(room.key) for room in level.rooms if not room.notes)
        assert len(floor_of(plan)) == counts["floor_cells"]
        assert (len(plan.water), len(plan.columns)) == (counts["water_on_floor"], counts["columns"])
        assert sum(area.shape == "round" for area in plan.areas) == counts["rotundas"]


def test_real_donjon_maps(samples):
    for level, counts in real_maps(samples, "donjon"):
        plan = level.plan
        assert (level.dungeon, level.depth) == (counts["name"], counts["level"])
        assert [room.key for room in level.rooms] == [str(key + 1) for key in range(counts["rooms"])]
        assert Counter(door.kind for door in plan.doors) == Counter(counts["doors_by_type"])
        assert len(plan.passages) == counts["corridor_cells"] + counts["doors"]
        assert Counter(stairs.kind for stairs in plan.stairs) == Counter(
            counts["stairs"], entrance=counts["egress"]
        )
        assert len({feature.text for feature in plan.labels}) == counts["corridor_features"]
        assert sum(bool(room.notes) for room in level.rooms) >= counts["notes"]


@pytest.mark.parametrize("folder", ["watabou", "donjon"])
def test_each_number_is_in_its_room_and_each_door_in_a_wall(samples, book, folder):
    for imported, _ in real_maps(samples, folder):
        level, records = stocked(imported, book)
        view = referees_map(level, records)
        area_at = Layout(view.plan).area_at
        assert len(view.labels) == len(imported.rooms)
        for label in view.labels:
            assert f"{level.id}/{view.plan.areas[area_at[cell_at(label.at)]].room}" == label.room_id
        floor = floor_of(view.plan)
        for door in view.plan.doors:
            across = door.heading[::-1]
            assert step(door.cell, door.heading) in floor or step(door.cell, door.heading, -1) in floor
            assert floor.isdisjoint([step(door.cell, across), step(door.cell, across, -1)])


def test_exits_agree_with_what_donjon_says_lies_beyond_each_door(samples, book):
    path = samples / "donjon" / "adnd_189_rooms.json"
    level, records = stocked(read_source(path).as_one(), book)
    ways = {room.id: room_exits(room, records) for room in rooms_of(level, records)}
    for room, theirs in zip(rooms_of(level, records), json.loads(path.read_text())["rooms"][1:], strict=True):
        doors = [(side, door) for side, doors in theirs["doors"].items() for door in doors]
        ours = [(str(way).split(":")[0], str(way).split()[-1]) for way in ways[room.id].exits]
        assert len(ours) == len(doors)
        assert {(side, str(door["out_id"])) for side, door in doors if "out_id" in door} <= set(ours)


def test_a_second_import_is_like_the_first():
    first, _, again = (read_text(text).as_one() for text in (WATABOU, donjon(4), WATABOU))
    assert first == again
