import json
from io import BytesIO
from math import dist
from xml.etree import ElementTree

import pytest
from msgspec.structs import replace
from PIL import Image

from delvebook.core.errors import Refusal
from delvebook.core.records import Change, Records, part_id
from delvebook.dungeon.level import Level, rooms_of
from delvebook.dungeon.maps.level_map import PICTURE_ID, PINS_ID, Picture, Pin, Pins, plan_of, stored_plan
from delvebook.dungeon.maps.plan import MapLabel
from delvebook.exports.maps.chart import level_chart
from delvebook.exports.maps.map_sheet import map_sheet, svg
from delvebook.importers.sources import read_text
from delvebook_printables.drawing import Label, Packed
from tests.support.maps import WATABOU, stocked
from tests.support.records import bare_level
from tests.support.run import two_levels


def numbers(chart):
    return sorted(shape.text for shape in chart.drawing.shapes if isinstance(shape, Label))


def test_a_level_with_no_map_has_no_chart(book):
    assert level_chart(*stocked(read_text("1. Hall").as_one(), book)) is None


def test_map_and_key_agree_after_rooms_are_deleted_and_renumbered(book):
    level, records = stocked(read_text(WATABOU).as_one(), book)
    assert numbers(level_chart(level, records)) == ["1", "2", "3"]
    first, _, third = rooms_of(level, records)
    records.apply(Change("", [replace(third, key="1")], [first]))
    assert numbers(level_chart(level, records)) == ["1", "2"]


def test_the_legend_has_what_the_map_uses(book):
    level, records = stocked(read_text(WATABOU).as_one(), book)
    records.apply(
        Change(
            "", [replace(room, monsters=(), trove=None, cleared=True) for room in rooms_of(level, records)]
        )
    )
    meanings = [symbol.meaning for symbol in level_chart(level, records).legend]
    assert meanings == ["Archway", "Locked door", "Secret door", "Stairs up", "Water", "Cleared"]


def test_the_players_map_is_that_of_a_dungeon_with_no_secrets(book):
    whole = json.loads(WATABOU)
    whole["rects"][0] |= {"y": -9, "h": 12}
    entrance, lock, _, _ = whole["doors"]
    rects = [rect for rect in whole["rects"] if rect["y"] < 3]
    plain = whole | {"rects": rects, "doors": [entrance, lock | {"type": 1}]}
    with_secrets, without = (
        level_chart(*stocked(read_text(json.dumps(each)).as_one(), book), players=True)
        for each in (whole, plain)
    )
    assert with_secrets == without
    assert numbers(with_secrets) == []
    assert [symbol.meaning for symbol in with_secrets.legend] == ["Door", "Stairs up", "Water"]


def test_svg_is_well_formed_whatever_the_title(book):
    chart = level_chart(*stocked(read_text(WATABOU).as_one(), book))
    root = ElementTree.fromstring(svg(map_sheet(chart, "Tam <the Bold> & Co\x01")))
    texts = {element.text for element in root.iter("{http://www.w3.org/2000/svg}text")}
    assert {"Tam <the Bold> & Co", "1", "2", "3", "Secret door", "One square is 10 feet"} <= texts


def test_a_stored_plan_past_the_limits_is_refused_and_not_drawn(book):
    level, records = stocked(read_text(WATABOU).as_one(), book)
    rows = [replace(row, body=row.body.replace(b'"width":3', b'"width":3000000')) for row in records.rows()]
    with pytest.raises(Refusal, match="larger than the limit"):
        level_chart(level, Records(rows))


def test_packed_outlines_come_back_as_they_were():
    outlines = [((0, 0), (1999.125, -0.1)), (), ((1, 2), (3, 4), (5, 6))]
    packed = Packed.of(outlines)
    assert list(packed) == list(packed) == outlines


@pytest.mark.parametrize("turn", [False, True])
def test_a_pin_in_the_corner_of_a_picture_is_not_cut_off(turn):
    level, *rooms = bare_level(2)
    Image.new("RGB", (840, 600), "white").save(data := BytesIO(), "PNG")
    picture = Picture(id=part_id(level.id, PICTURE_ID), data=data.getvalue(), width=840, height=600)
    pins = Pins(id=part_id(level.id, PINS_ID), pins=(Pin("1", 0.1, 0.1), Pin("2", 41.9, 29.9)))
    records = Records()
    records.apply(Change("", [level, *rooms, picture, pins]))
    drawing = level_chart(level, records, turn=turn).drawing
    labels = [shape for shape in drawing.shapes if isinstance(shape, Label)]
    assert (len(labels), drawing.width, drawing.height) == (2, 840, 600), "a picture is never turned"
    for each in labels:
        assert min(each.x, each.y, drawing.width - each.x, drawing.height - each.y) > each.size / 2


def test_words_below_a_number_do_not_run_into_it_or_each_other_on_a_turned_map():
    records = Records.of(*two_levels())
    words = (MapLabel((8, 2), "Deep well"), MapLabel((8, 3), "Slippery"), MapLabel((15, 0), "A"))
    records.apply(Change("", [stored_plan("upper", replace(plan_of("upper", records), labels=words))]))
    chart = level_chart(records.get(Level, "upper"), records, turn=True)
    assert chart.caption.startswith("North is to the left")
    at = {each.text: (each.x, each.y) for each in chart.drawing.shapes if isinstance(each, Label)}
    assert len({at[text][1] for text in ("2", "Deep well", "Slippery")}) == 3
    assert max(dist(at["2"], at[text]) for text in ("Deep well", "Slippery")) < 2.5
    assert at["A"] == (at["3"][0] - 1, at["3"][1]), "it was clear already"
