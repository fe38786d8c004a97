"""What a dungeon's clues, rumours and factions say once the party has been through it."""

import pytest
from msgspec.structs import replace

from delvebook.core.records import Change
from delvebook.operations.rooms import ChosenRooms, restock
from delvebook.views.dungeon import dungeon_view
from tests.support.places import Place
from tests.support.records import BOOK


@pytest.fixture
def place():
    return Place(1, site="temple", rooms=34, depth=1)


def sack(place):
    rooms = [replace(room, cleared=True, taken=bool(room.trove)) for room in place.rooms]
    place.records.apply(Change("Sack it", rooms))


def test_the_slain_offer_no_clue_and_leave_no_fresh_tracks(place):
    def shown(chosen):
        views = place.views()
        return [any(each.place == at for each in views[room.id].details) for room, at, _ in chosen]

    clues = [each for each in place.details("clue") if each[2].pointer]
    offered = [
        each for each in clues if each[0].monsters and each[2].host == each[0].monsters[0].monster.name
    ]
    tracks = [each for each in clues if each[2].pointer.needs == "lair" and not each[2].host]
    assert (set(shown(offered)), set(shown(tracks))) == ({True}, {True})
    place.records.apply(Change("Slay", [replace(room, cleared=True) for room, _, _ in offered]))
    assert not any(shown(offered))
    sack(place)
    assert not all(shown(tracks))


def test_a_faction_with_none_left_says_only_that(place):
    assert "Offers" in [line.lead for line in dungeon_view(place.dungeon, place.records).factions[0].lines]
    sack(place)
    assert [line.text for line in dungeon_view(place.dungeon, place.records).factions[0].lines] == [
        "None is left."
    ]


def test_rumours_keep_their_words_and_numbers_through_play_and_restocking(place):
    def rumours():
        return dungeon_view(place.dungeon, place.records).rumours

    printed = [each.text for each in rumours()]
    for _ in range(2):
        sack(place)
        assert [each.text for each in rumours()] == printed
        place.records.apply(restock(ChosenRooms(place.levels[0], place.rooms, BOOK, place.records)))
        assert [each.text for each in rumours()] == printed
        assert any(each.stale for each in rumours())
