import pytest

from delvebook.core.marked_text import Block, Span, blocks, stored
from delvebook.dungeon.level import Room
from delvebook.dungeon.room_links import follow, linked, mentions


@pytest.mark.parametrize(
    ("text", "keys"),
    [
        ("The key is in Room 14.", ["14"]),
        ("see room 12a, or area #3", ["12a", "3"]),
        ("Rooms 3, 4 and 7 flood; rooms 8-9 do not", ["3", "4", "7", "8", "9"]),
        ("ROOM B holds rm. 1.10's key", ["B", "1.10"]),
        ("Leads to room 2-4 and Area K12", ["2-4", "K12"]),
        ("Room 5, 3 orcs", ["5"]),
        ("A room 20 feet wide, a room 30 by 40", []),
        ("Round room 20' across. Bare room 20x30. Dry room 10 ft. wide", []),
        ("Level 2, room 5; room 6 on level 3; room 7 (level 1)", ["2/5", "3/6", "1/7"]),
        ("mushroom 4, former room 9, room for 3, the room a man left", []),
    ],
)
def test_what_is_a_mention(text, keys):
    assert [each.key for each in mentions(text)] == keys


def test_only_rooms_that_exist_are_links_and_keep_their_style():
    text = stored([Block("bullet", ((Span("To Room "), Span("14", bold=True), Span(" or room 99")),))])
    assert blocks(linked(text, {"14": Room(id="id", key="14")}.get))[0].spans == (
        Span("To "),
        Span("Room ", room="id"),
        Span("14", bold=True, room="id"),
        Span(" or room 99"),
    )


def test_rooms_that_trade_numbers_are_each_followed():
    text = "Room 1 opens room 2.\n\nRooms 2, 3 and 1 are 2*3*4 <b>."
    assert follow(text, {"1": "2", "2": "10"}) == "Room 2 opens room 10.\n\nRooms 10, 3 and 2 are 2*3*4 <b>."


def test_a_room_that_has_gone_is_not_mistaken_for_the_one_that_takes_its_number():
    assert follow("Room 4 fell into room 5.", {"5": "4"}) == "Former room 4 fell into room 4."


def test_a_number_that_changes_style_half_way_is_followed():
    text = stored([Block("paragraph", ((Span("See room 1"), Span("4", bold=True, room="level/a")),))])
    assert "".join(span.text for span in blocks(follow(text, {"14": "9"}))[0].spans) == "See room 9"
