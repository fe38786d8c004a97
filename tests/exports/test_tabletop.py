import json
import re
from base64 import b64decode
from collections import Counter
from io import BytesIO
from itertools import pairwise
from math import pi
from zipfile import ZipFile

import pytest
from msgspec.structs import replace
from PIL import Image

from delvebook.core.errors import Refusal
from delvebook.core.marked_text import Block, Span, stored
from delvebook.core.records import Records
from delvebook.dungeon.maps.generator import generate
from delvebook.dungeon.maps.level_map import stored_plan
from delvebook.dungeon.maps.map_styles import STYLES, MapOptions
from delvebook.dungeon.maps.plan import EAST, SOUTH, Area, Door, MapLabel, Plan, Prop, Stairs
from delvebook.exports.maps.files import secret_doors_note, tabletop_file
from delvebook.exports.maps.tabletop import Tabletop
from tests.dungeon.maps.test_walls import jumble
from tests.support.records import BOOK, bare_level

#  111 222    A locked door in the passage from 1 to 2. Room 3 lies behind a secret door in the wall of 1,
#  111L222    and a portcullis leads from it to 4.
#  111 222
#  33344
PLAN = Plan(
    areas=(
        Area("1", 10, 10, 3, 3),
        Area("2", 14, 10, 3, 3),
        Area("3", 10, 13, 3, 1),
        Area("4", 13, 13, 2, 1),
    ),
    passages=((13, 11),),
    openings=(((12, 11), (13, 11)), ((13, 11), (14, 11))),
    doors=(
        Door((13, 11), EAST, "locked", "d1"),
        Door((11, 12), SOUTH, "secret", "d2", in_wall=True),
        Door((12, 13), EAST, "portcullis", "d3", in_wall=True),
    ),
)


def level_with(plan, **first_room):
    level, first, *rooms = bare_level(4)
    return level, Records.of(level, replace(first, **first_room), *rooms, stored_plan(level.id, plan))


def exported(plan, suffix, pixels=20, **first_room):
    return tabletop_file(*level_with(plan, **first_room), BOOK, suffix, pixels)


def points(line):
    return [(each["x"], each["y"]) for each in line]


def crosses(lines, start, end):
    def side(a, b, c):
        return (b[0] - a[0]) * (c[1] - a[1]) > (b[1] - a[1]) * (c[0] - a[0])

    return any(
        side(a, b, start) != side(a, b, end) and side(start, end, a) != side(start, end, b)
        for line in lines
        for a, b in pairwise(line)
    )


def test_a_universal_vtt_file_has_every_key_and_a_picture_of_its_size():
    file = json.loads(exported(PLAN, ".dd2vtt", None))
    assert (file["format"], file["lights"], file["objects_line_of_sight"]) == (0.3, [], [])
    assert file["resolution"] == {
        "map_origin": {"x": 0, "y": 0},
        "map_size": {"x": 9, "y": 6},
        "pixels_per_grid": 100,
    }
    picture = Image.open(BytesIO(b64decode(file["image"])))
    assert (picture.format, picture.size) == ("PNG", (900, 600))
    assert (picture.getpixel((100, 250)), picture.getpixel((450, 200))) == (0, 0), "ink lies on the walls"


def test_doors_are_portals_and_a_secret_door_is_a_wall_that_is_listed():
    file = json.loads(exported(PLAN, ".dd2vtt"))
    assert [
        (points(each["bounds"]), points([each["position"]]), each["closed"]) for each in file["portals"]
    ] == [
        ([(4.5, 2), (4.5, 3)], [(4.5, 2.5)], True),
        ([(4, 4), (4, 5)], [(4, 4.5)], False),
    ]
    assert [each["rotation"] for each in file["portals"]] == [pytest.approx(pi / 2)] * 2
    walls = list(map(points, file["line_of_sight"]))
    assert not crosses(walls, (2.5, 2.5), (6.5, 2.5)), "the doorway from 1 to 2"
    assert not crosses(walls, (2.5, 4.5), (5.5, 4.5)), "the doorway from 3 to 4"
    assert all(crosses(walls, (x, 3.5), (x, 4.5)) for x in (1.5, 2.5, 3.5, 5.5))
    assert "2.5 across and 4 down (room 1)" in secret_doors_note(*level_with(PLAN))


def test_the_picture_has_the_secret_rooms_and_nothing_that_tells_of_a_secret():
    marked = replace(
        PLAN,
        props=(Prop("trap", (10, 10)),),
        labels=(MapLabel((30, 3), "The key is here"),),
        stairs=(Stairs((15, 10), SOUTH, "pit"),),
    )
    plain = replace(PLAN, doors=(replace(PLAN.doors[0], kind="door"), PLAN.doors[2]))
    assert exported(marked, ".png") == exported(plain, ".png")
    assert exported(marked, ".png") != exported(replace(plain, areas=PLAN.areas[:2] + PLAN.areas[3:]), ".png")


def test_a_secret_door_in_the_middle_of_its_square_leaves_no_recess():
    table = Tabletop.of(replace(PLAN, doors=(Door((13, 11), EAST, "secret"),)), "ink")
    assert sorted(ends for _, ends in table.doors()) == [((4, 2), (4, 3)), ((5, 2), (5, 3))]


PLANS = [
    *[generate(9, 1, options=MapOptions(style=style)) for style in STYLES],
    *map(jumble, range(1, 30, 3)),
]


@pytest.mark.parametrize("plan", PLANS, ids=range(len(PLANS)))
def test_no_sight_leaks_from_the_floor_into_the_rock(plan):
    table = Tabletop.of(plan, "ink")
    walls = table.walls()
    for x, y in table.plan.passages[::5]:
        for outside in ((-1, y + 0.41), (x + 0.41, -1), (table.width + 1, y + 0.59)):
            assert crosses(walls, (x + 0.5, y + 0.5), outside)


def test_a_foundry_scene_has_secret_and_locked_doors_and_the_key_as_a_journal():
    notes = stored([Block("bullet", ((Span("The "), Span("idol", bold=True), Span(" is <cursed> & cold")),))])
    archive = ZipFile(BytesIO(exported(PLAN, ".zip", 50, title="Guard post", notes=notes)))
    scene, journal = (json.loads(archive.read(name)) for name in ("scene.json", "journal.json"))
    assert (
        Image.open(archive.open(scene["background"]["src"])).size
        == (scene["width"], scene["height"])
        == (450, 300)
    )
    assert " " not in scene["background"]["src"]
    assert (scene["padding"], scene["grid"]["size"], scene["grid"]["distance"]) == (0, 50, 10)
    assert scene["_stats"] == journal["_stats"] == {"coreVersion": "12.331"}
    assert [each for each in scene["walls"] if "door" in each] == [
        {"c": [225, 100, 225, 150], "door": 1, "ds": 2},
        {"c": [100, 200, 150, 200], "door": 2, "ds": 0},
        {"c": [200, 200, 200, 250], "door": 1, "ds": 0, "sight": 0, "light": 0, "sound": 0},
    ]
    assert all(type(number) is int for wall in scene["walls"] for number in wall["c"])
    assert scene["notes"][0] == {"x": 125, "y": 125, "text": "1", "iconSize": 40}
    pages = {page["name"]: page["text"]["content"] for page in journal["pages"]}
    assert (
        "<ul><li>The <strong>idol</strong> is &lt;cursed&gt; &amp; cold</li></ul>" in pages["1. Guard post"]
    )
    assert "secret door" in pages["1. Guard post"]
    ids = Counter(page["_id"] for page in journal["pages"])
    assert all(re.fullmatch(r"[A-Za-z0-9]{16}", id_) and count == 1 for id_, count in ids.items())


def test_a_large_level_gets_fewer_pixels_and_too_many_are_refused():
    wide = Plan((Area("1", 0, 0, 3, 3), Area("2", 99, 115, 3, 3)))
    assert Tabletop.of(wide, "ink").usual_pixels() == 70
    with pytest.raises(Refusal, match=r"limit of 100 megapixels.* Give 70 pixels a square"):
        exported(wide, ".png", 100)


def test_a_level_with_no_drawn_map_has_no_walls_to_export():
    with pytest.raises(Refusal, match="no drawn map"):
        exported(Plan(), ".dd2vtt")
