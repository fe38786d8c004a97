"""Whatever is drawn, the map and the key stay one thing."""

import json
import random
from collections import Counter
from contextlib import suppress

import pytest
from msgspec.structs import replace
from PIL import Image, ImageDraw

from delvebook.core.errors import Refusal
from delvebook.core.records import Records
from delvebook.dungeon.level import rooms_of
from delvebook.dungeon.maps import drawing, fittings, rearranging, selection
from delvebook.dungeon.maps.level_map import plan_of
from delvebook.dungeon.maps.plan import HEADINGS, Area, Prop, edge, moved_plan, step
from delvebook.dungeon.maps.regions import area_bounds, cells_in
from delvebook.dungeon.maps.selection import Selection
from delvebook.exports.maps.files import tabletop_file, tabletop_of
from delvebook.operations import map_drawing, map_stairs, maps
from delvebook.stocking.merge import generated_plan
from delvebook.views.exits import level_connections, room_exits
from tests.support.records import BOOK, bare_level

KINDS = ("arch", "door", "trapped", "portcullis", "locked", "barred", "secret")


def any_edit(rng, level, records):
    plan = plan_of(level.id, records)
    x, y = near = rng.choice(
        [*plan.passages, *[cell for area in plan.areas for cell in area.floor()], (0, 0)]
    )
    far, point = (x + rng.randint(-5, 5), y + rng.randint(-5, 5)), (x + rng.random(), y + rng.random())
    box = (far[0], far[1], far[0] + rng.randint(1, 5), far[1] + rng.randint(1, 5))
    chosen = (
        selection.selection_at(plan, point)
        if rng.random() < 0.7
        else selection.selection_in(plan, (x - 6, y - 6, x + 6, y + 6))
    )
    area, site = rng.choice(plan.areas or [None]), fittings.door_site(plan, point)
    shape = rng.choice(["box", "box", "round", "polygon", "cave"])
    by, side = (far[0] - x, far[1] - y), edge(near, step(near, rng.choice([*HEADINGS])))
    edits = [
        *[
            (
                map_drawing.draw_room,
                drawing.shaped_area(plan, box, shape, rng.randint(3, 8) * (shape == "polygon")),
            )
        ]
        * 3,
        *[(map_drawing.draw_passage, drawing.bent_path(near, far, across_first=x % 2 == 0))] * 3,
        (map_drawing.erase, cells_in((x, y, x + 2, y + 1))),
        (lambda *where: map_drawing.set_walls(*where, [side], built=rng.random() < 0.5),),
        (map_stairs.add_stairs, fittings.stairs_site(plan, far, "down")),
        (map_drawing.add_prop, Prop("altar", near)),
    ]
    if site:
        edits += [
            (map_drawing.set_door, replace(site, kind=rng.choice(KINDS), one_way=rng.random() < 0.2))
        ] * 4
    if area:
        edits += [(map_drawing.paint, area.room, [step((area.x, area.y), (-1, 0))])]
        edits += [
            (
                map_drawing.resize,
                area.room,
                (area.x, area.y, area.x + rng.randint(1, 6), area.y + rng.randint(1, 6)),
            )
        ]
        edits += [(maps.renumber_by_walking,)]
    if chosen:
        edits += [(map_drawing.move, chosen, by), (map_drawing.turn, chosen), (map_drawing.delete, chosen)]
        edits += [
            (map_drawing.paste, moved_plan(selection.piece_of(plan, chosen), (3 * by[0], 3 * by[1])), {})
        ]
    operation, *arguments = rng.choice(edits)
    return operation(level, records, *arguments)


def walked_exits(plan, room):
    """From the walls and doors alone: the hardest door on the easiest way to each neighbour."""
    owner = dict.fromkeys(plan.passages, "") | {
        cell: area.room for area in plan.areas for cell in area.floor()
    }
    in_walls = {frozenset(door.squares): door for door in plan.doors if door.in_wall}
    in_squares = {door.cell: door for door in plan.doors if not door.in_wall}
    gaps, walls, found = set(plan.openings), set(plan.walls), {}
    for allowed in range(len(KINDS) + 1):
        reached = [cell for cell in owner if owner[cell] == room]
        seen = set(reached)
        for cell in reached:
            for heading in HEADINGS:
                near = step(cell, heading)
                wall_door, side = in_walls.get(frozenset((cell, near))), edge(cell, near)
                if near in seen or near not in owner:
                    continue
                if not (wall_door or side in gaps or (owner[near] == owner[cell] and side not in walls)):
                    continue
                doors = [each for each in (wall_door, in_squares.get(near)) if each]
                if any(
                    each.kind not in KINDS[:allowed]
                    or (each.one_way and step(each.heading, heading) == (0, 0))
                    for each in doors
                ):
                    continue
                if owner[near]:
                    found.setdefault(owner[near], KINDS[allowed - 1] if allowed else None)
                else:
                    seen.add(near)
                    reached.append(near)
    return found


def check(level, records):
    plan, rooms = plan_of(level.id, records), {room.local_id: room for room in rooms_of(level, records)}
    floor = Counter([*plan.passages, *[cell for area in plan.areas for cell in area.floor()]])
    assert set(floor.values()) <= {1}, "no square has two owners"
    assert {area.room for area in plan.areas} <= rooms.keys(), "every room on the map has its entry"
    assert len({room.key for room in rooms.values()}) == len(rooms)
    assert len({way.id for way in (*plan.doors, *plan.stairs)} - {""}) == len(plan.doors) + len(plan.stairs)
    assert all(each.cell in floor for each in (*plan.stairs, *plan.props))
    connections = level_connections(level.id, records)
    for area in plan.areas:
        room = rooms[area.room]
        expected = {rooms[other].key: door for other, door in walked_exits(plan, area.room).items()}
        assert {way.to: way.door for way in connections[room.id] if not way.stairs} == expected
        ways = room_exits(room, records).exits
        named = {key for way in ways if "in only" not in str(way) for key, link in way.parts if link}
        if not any(wall[0] in area.floor() for wall in plan.walls):
            assert named == expected.keys() or (
                named < expected.keys() and "beyond" in str(list(map(str, ways)))
            )


@pytest.mark.parametrize("seed", range(24))
def test_after_any_edits_exits_agree_with_walls_and_doors_and_every_room_has_its_entry(seed):
    rng, (level, *rooms) = random.Random(seed), bare_level(5 * (seed % 2))
    records = Records.of(level, *rooms, *([generated_plan(level, rooms, seed)] if rooms else []))
    for turn in range(40):
        with suppress(Refusal):
            records.apply(any_edit(rng, level, records))
        if turn % 8 == 7:
            check(level, Records(records.rows()))
    assert_walls_are_closed(level, records)


@pytest.mark.parametrize("seed", range(12))
def test_tidying_near_an_edit_gives_what_tidying_everywhere_would(seed, monkeypatch):
    def plans():
        rng, (level, *rooms) = random.Random(seed), bare_level(12)
        records = Records.of(level, *rooms, generated_plan(level, rooms, seed))
        for _ in range(60):
            with suppress(Refusal):
                records.apply(any_edit(rng, level, records))
            yield plan_of(level.id, records)

    near = list(plans())
    monkeypatch.setattr(drawing, "_VAST", -1)
    assert near == list(plans())


def assert_walls_are_closed(level, records):
    if not plan_of(level.id, records).has_floor:
        return
    file = json.loads(tabletop_file(level, records, BOOK, ".dd2vtt", 8))
    lines = [*file["line_of_sight"], *[portal["bounds"] for portal in file["portals"]]]
    scale, size = 8, file["resolution"]["map_size"]
    picture = Image.new("L", (size["x"] * scale, size["y"] * scale))
    for line in lines:
        ImageDraw.Draw(picture).line([(point["x"] * scale, point["y"] * scale) for point in line], 255, 2)
    ImageDraw.floodfill(picture, (0, 0), 128)
    plan, table = plan_of(level.id, records), tabletop_of(level, records)
    west, north = plan.bounds()[:2]
    margin = (table.width - (plan.bounds()[2] - west)) / 2
    squares = [
        *plan.passages,
        *[cell for area in plan.areas if area.shape in ("box", "irregular") for cell in area.floor()],
    ]
    middles = [((x - west + margin + 0.5) * scale, (y - north + margin + 0.5) * scale) for x, y in squares]
    assert [at for at in middles if picture.getpixel(at) == 128] == [], "nothing leaks in from outside"


@pytest.mark.parametrize("seed", range(12))
def test_a_generated_room_that_is_nudged_keeps_its_neighbours(seed):
    level, *rooms = bare_level(8)
    records = Records.of(level, *rooms, generated_plan(level, rooms, seed))
    plan, moves = plan_of(level.id, records), 0
    for area in plan.areas:
        for by in HEADINGS:
            with suppress(Refusal):
                after = rearranging.moved(plan, Selection(frozenset([area.room])), by)
                assert walked_exits(after, area.room).keys() >= walked_exits(plan, area.room).keys(), (
                    area,
                    by,
                )
                moves += 1
    assert moves > 16


def test_four_turns_bring_a_room_back():
    plan = drawing.with_areas(plan_of("", Records()), [Area("1", 0, 0, 5, 2, drawn=True)])
    plan = start = replace(plan, props=(Prop("altar", (4, 0)),), columns=((1.0, 1.0),))
    turns = [plan := rearranging.turned(plan, Selection(frozenset("1"))) for _ in range(4)]
    assert (area_bounds(turns[0].areas[0]), turns[-1]) == ((1, -1, 3, 4), start)


def test_a_passage_dug_across_a_doorway_leaves_the_door_in_the_rooms_wall():
    plan = drawing.with_areas(plan_of("", Records()), [Area("1", 0, 0, 2, 2), Area("2", 3, 0, 2, 2)])
    plan = fittings.with_door(plan, fittings.door_site(plan, (2.1, 0.5)))
    [door] = drawing.with_passage(plan, [(2, -1), (2, 0)]).doors
    assert (door.id, door.middle) == ("d1", (3, 0.5))
