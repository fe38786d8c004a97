"""Whether what monsters are doing suits their number, the map, their rank and the rest of their entry."""

import re

import pytest

from delvebook.core.rulebook.tables import book_table
from delvebook.dungeon.level import Room
from delvebook.operations.places import reroll_doing
from delvebook.stocking.sites.hosting import temper_in
from delvebook.stocking.sites.making import DungeonRequest, make_dungeon
from delvebook.stocking.sites.tables import DoingRow
from tests.stocking.test_place_fit import DOINGS, surveyed, things_used
from tests.stocking.test_places import made
from tests.support.places import SITES, Place
from tests.support.records import BOOK
from tests.support.stocking import house_book

COMMANDS = {row.doing: row for row in BOOK.rows("inhabitants.commands", DoingRow)}


def lairs():
    return [
        (place, room, places)
        for number in (1, 2)
        for place, room, places in surveyed(number)
        if room.monsters and not (room.is_major or room.monsters[0].level)
    ]


def rooms_where_all_folk_would_be(doing):
    tables = ("places.rooms", "site_prison.rooms")
    book = house_book(
        **{
            each.replace(".", "__"): [row | {"folk": doing} for row in book_table(each).rows]
            for each in tables
        }
    )
    records = make_dungeon(DungeonRequest(seed=1, site="prison", levels=3, rooms=30), book)
    return [room for room in records if isinstance(room, Room)]


@pytest.mark.parametrize("doing", ["lost, and calling for a guide", "stuck in the mud"])
def test_a_band_in_a_passing_plight_has_no_settled_life(doing):
    rooms = rooms_where_all_folk_would_be(doing)
    in_plight = [room for room in rooms if room.monsters and room.monsters[0].doing == doing]
    assert in_plight
    for room in in_plight:
        assert not [each for each in room.details if each.kind == "clue" or each.name == "Way in"]
        level = [each for other in rooms if other.owner_id == room.owner_id for each in other.details]
        assert room.local_id not in [
            each.pointer.room for each in level if each.pointer and each.pointer.needs == "lair"
        ]


def test_nobody_quarrels_alone():
    doing = "quarrelling over a map"
    groups = [group for room in rooms_where_all_folk_would_be(doing) for group in room.monsters]
    assert min(group.count for group in groups if group.doing == doing) > 1


def test_no_animal_in_water_does_what_needs_a_dry_floor():
    dry = {row.doing for row in DOINGS if not (row.water or row.sealed)}
    wet = [room for _, room, places in lairs() if places[room.local_id].water and temper_in(room) == "beast"]
    assert wet
    assert not [room.title for room in wet if room.monsters[0].doing in dry or things_used(room)]


def test_nothing_waits_for_traffic_in_a_dead_end_and_nobody_is_lost_by_the_stairs():
    waiting = 0
    for _, room, places in lairs():
        here, doing = places[room.local_id], room.monsters[0].doing
        if re.search(r"\btoll\b|all comers|who passes|whatever comes", doing):
            waiting += 1
            assert len(here.neighbours) > 1 or here.stairs, doing
        if doing.startswith("lost"):
            assert not any(places[each].stairs for each in (room.local_id, *here.neighbours))
    assert waiting


def test_a_leader_does_no_common_chore():
    seats = [
        place.records.get(Room, faction.home).monsters[0]
        for place in [made(site, 1) for site in SITES]
        for faction in place.dungeon.factions
    ]
    assert len(seats) > 8
    assert all(each.asleep or COMMANDS[each.doing].many == (each.count > 1) for each in seats)


def test_a_leader_is_still_one_after_a_reroll():
    place = Place(1, site="temple", rooms=34)
    home = place.dungeon.factions[0].home
    old = place.records.get(Room, home)
    place.records.apply(reroll_doing(old, 0, place.records))
    assert place.records.get(Room, home).monsters[0].doing in set(COMMANDS) - {old.monsters[0].doing}


@pytest.mark.parametrize(
    ("site", "name", "wits"),
    [("temple", "the Voice", "intelligent"), ("cisterns", "Old Gulp", "non-intelligent")],
)
def test_a_master_who_talks_has_the_wits_to(site, name, wits):
    def only(table):
        return [row for row in book_table(table).rows if row.get("master", name) == name]

    book = house_book(
        **{each.replace(".", "__"): only(each) for each in (f"site_{site}.majors", "places.majors")}
    )
    records = make_dungeon(DungeonRequest(seed=1, site=site, levels=1, rooms=30), book)
    groups = [group for room in records if isinstance(room, Room) for group in room.monsters]
    assert [group.monster.wits for group in groups if f"this is {name}" in group.detail] == [wits]


@pytest.mark.parametrize("doing", ["sitting on the lid, and sighing", "rocking the cradle"])
def test_no_crowd_does_what_has_room_for_a_few(doing):
    groups = [group for room in rooms_where_all_folk_would_be(doing) for group in room.monsters]
    assert max(group.count for group in groups if group.doing == doing) <= 3


@pytest.mark.parametrize("site", SITES)
def test_a_rumour_of_treasure_leads_to_no_monsters(site):
    place = made(site, 1)
    told = [each.pointer.room for each in place.dungeon.rumours if each.pointer.needs == "hoard"]
    assert told
    assert not [each for each in told if place.records.get(Room, each).monsters]
