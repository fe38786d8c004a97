from io import BytesIO
from itertools import combinations
from typing import get_args

import pytest
from msgspec.structs import replace
from PIL import Image, ImageChops, ImageStat

from delvebook.core.errors import Refusal
from delvebook.core.records import Records
from delvebook.dungeon.maps.generator import generate
from delvebook.dungeon.maps.layout import Layout
from delvebook.dungeon.maps.level_map import stored_plan
from delvebook.dungeon.maps.map_styles import STYLES, MapOptions
from delvebook.dungeon.maps.plan import Area, Plan, Prop, PropKind, only
from delvebook.exports.maps.chart import level_chart
from delvebook.exports.maps.files import map_picture
from delvebook.exports.maps.floor import floor_shapes
from delvebook.exports.maps.map_sheet import MapSheet, Piece
from delvebook.exports.maps.raster import png
from delvebook_printables.drawing import Label, Photo
from tests.support.records import bare_level

SCALE = 40
ROOM = Plan((Area("1", 2, 2, 6, 6),))


def painted(plan, look="ink", corner=(0, 0)):
    """Ten squares each way."""
    piece = Piece(floor_shapes(plan, look), -corner[0] * SCALE, -corner[1] * SCALE, SCALE)
    return Image.open(BytesIO(png(MapSheet(10 * SCALE, 10 * SCALE, (piece,)))))


def grey(image, *box):
    return ImageStat.Stat(image.crop([round(each * SCALE) for each in box])).mean[0]


def level_with(plan, look="ink"):
    level, *rooms = bare_level(len(plan.areas))
    return replace(level, map_look=look), Records.of(level, *rooms, stored_plan(level.id, plan))


def test_an_inked_room_has_bold_walls_hatching_and_a_shadow_under_two_walls():
    image = painted(ROOM)
    assert grey(image, 2, 1.95, 8, 2.05) == 0
    assert grey(image, 2, 1.5, 8, 1.9) < 200 < 254 < grey(image, 2, 0, 8, 0.7)
    assert grey(image, 2.5, 2.1, 7.5, 2.2) < 215 < 245 < grey(image, 2.5, 7.8, 7.5, 7.9)


def test_the_light_look_takes_less_than_half_the_toner():
    inked, light = (255 - ImageStat.Stat(painted(ROOM, look)).mean[0] for look in ("ink", "light"))
    assert light < inked / 2


def test_the_grid_shows_through_water_which_stays_within_the_walls():
    flooded = replace(ROOM, water=tuple(ROOM.areas[0].floor()))
    dry, wet = painted(ROOM), painted(flooded)
    assert grey(wet, 4.97, 4.2, 5.03, 4.8) < grey(wet, 5.3, 4.2, 5.7, 4.8) - 5 < 210
    left, top, right, bottom = ImageChops.difference(dry, wet).getbbox()
    assert 2 * SCALE <= min(left, top) < max(right, bottom) <= 8 * SCALE


def test_every_prop_has_a_sign_of_its_own_and_a_line_in_the_legend():
    plans = {kind: replace(ROOM, props=(Prop(kind, (3, 3)),)) for kind in get_args(PropKind)}
    images = [painted(plan, "light").tobytes() for plan in (ROOM, *plans.values())]
    assert all(one != other for one, other in combinations(images, 2))
    for kind, plan in plans.items():
        assert [each.meaning for each in level_chart(*level_with(plan)).legend] == [kind.capitalize()]


@pytest.mark.parametrize("style", STYLES)
def test_ink_depends_only_on_the_plan_nearby(style):
    """The editor draws again only the patches that have changed."""
    plan = generate(25, 2, options=MapOptions(style=style))
    x, y = corner = plan.areas[9].x - 3, plan.areas[9].y - 3
    near = {(across, down) for across in range(x - 3, x + 13) for down in range(y - 3, y + 13)}
    near.update(*[area.floor() for area in plan.areas if not near.isdisjoint(area.floor())])
    part = only(plan, near)
    assert len(Layout(part).floor) < len(Layout(plan).floor)
    difference = ImageChops.difference(painted(plan, corner=corner), painted(part, corner=corner))
    assert sum(difference.histogram()[90:]) == 0


def test_the_blue_look_is_for_screens_and_prints_inked():
    level, records = level_with(ROOM, "blue")
    image = Image.open(BytesIO(map_picture(level, records, ".png", players=False))).convert("RGB")
    assert (0x2F, 0x74, 0xB5) in [colour for _, colour in sorted(image.getcolors())[-2:]]
    assert b"#2f74b5" in map_picture(level, records, ".svg", players=True)
    assert level_chart(level, records) == level_chart(*level_with(ROOM))


def test_a_wide_map_is_turned_for_an_upright_page_and_says_where_north_is():
    level, records = level_with(Plan((Area("1", 0, 0, 4, 4), Area("2", 30, 0, 4, 4), Area("3", 0, 8, 4, 4))))
    chart = level_chart(level, records, turn=True)
    at = {each.text: (each.x, each.y) for each in chart.drawing.shapes if isinstance(each, Label)}
    assert (chart.drawing.width, chart.drawing.height) == (16, 38)
    assert at == {"1": (4, 34), "2": (4, 4), "3": (12, 34)}, "east is up, and south to the right"
    assert (chart.legend[0].meaning, chart.caption) == (
        "North",
        "North is to the left. One square is 10 feet",
    )
    assert level_chart(*level_with(ROOM), turn=True) == level_chart(*level_with(ROOM))


def test_a_name_in_any_script_is_drawn_and_not_left_as_boxes():
    def title(text):
        return png(MapSheet(90, 40, (Piece((Label(45, 20, text, 24),)),)))

    assert len({title(text) for text in ("王", "明", "Ж", "Ł", "")}) == 5


def test_a_stored_picture_cannot_bring_in_another_file():
    drawing = b'<svg xmlns="http://www.w3.org/2000/svg"><image href="private.png"/></svg>'
    with pytest.raises(Refusal, match="picture is damaged"):
        png(MapSheet(8, 8, (Piece((Photo(0, 0, 8, 8, drawing),)),)))
