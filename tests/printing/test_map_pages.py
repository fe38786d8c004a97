import json

from delvebook.exports.printouts import Kind
from delvebook.importers.sources import read_text
from tests.support.maps import stocked, stored_parts
from tests.support.pdfs import printed
from tests.support.records import BOOK


def map_pages(*rects):
    file = {"version": "1", "rects": [dict(zip("xywh", rect, strict=True)) for rect in rects]}
    level, records = stocked(read_text(json.dumps(file)).as_one(), BOOK)
    return printed(Kind.REFEREES_MAP, *stored_parts(level, records)).texts


def test_a_map_of_two_far_rooms_prints_no_blank_page():
    first, last = map_pages((0, 0, 4, 4), (1990, 1990, 4, 4))
    assert "row 1 of" in first.lower()
    assert "2" in last.split()


def test_a_long_passage_is_printed_all_the_way_but_not_the_rock_inside_its_bend():
    pages = map_pages((0, 0, 4, 4), (4, 1, 400, 1), (1, 4, 1, 400))
    words = pages[0].lower().replace(",", " ").split()
    down, across = (int(words[words.index(word) + 3]) for word in ("row", "column"))
    assert min(down, across) > 2
    assert len(pages) == down + across - 1
