"""Whether what is dealt suits its site, its room's size and those who are in it."""

import re
from collections import Counter

import pytest

from delvebook.core.rulebook.tables import book_table
from delvebook.dungeon.details import HAZARDS
from delvebook.dungeon.level import Room
from delvebook.dungeon.maps.level_map import plan_of
from delvebook.operations.places import reroll_purpose
from delvebook.stocking.sites.survey import Survey
from delvebook.stocking.sites.tables import DoingRow, editable_site_tables, items
from tests.stocking.test_places import made
from tests.support.places import SITES, Place
from tests.support.records import BOOK

DOINGS = BOOK.rows("inhabitants.doings", DoingRow)
WITH_THINGS = [re.compile(re.escape(row.doing).replace(r"\{thing\}", "(.+)")) for row in DOINGS if row.things]


def all_rooms(number):
    """Each with its dungeon and its number of squares."""
    for place in [made(site, number) for site in SITES]:
        for room in place.rooms:
            [area] = [
                each for each in plan_of(room.owner_id, place.records).areas if each.room == room.local_id
            ]
            yield place, room, len(list(area.floor()))


def things_used(room):
    return [
        found[1] for group in room.monsters for each in WITH_THINGS if (found := each.fullmatch(group.doing))
    ]


def test_a_row_for_some_sites_is_dealt_in_no_other():
    for table in editable_site_tables():
        assert all(set(items(row.get("sites", ""))) <= set(SITES) for row in book_table(table).rows)
    only = {row["seen"]: items(row["sites"]) for row in book_table("places.rooms").rows if row.get("sites")}
    dealt = [(place, room) for place, room, _ in all_rooms(1) if room.purpose.seen in only]
    assert dealt
    assert all(place.dungeon.site in only[room.purpose.seen] for place, room in dealt)


@pytest.mark.parametrize("site", SITES)
def test_no_two_rows_that_a_site_deals_together_share_a_title(site):
    tables = (f"site_{site}.rooms", f"site_{site}.majors", "places.majors")
    titles = Counter(row["title"] for table in tables for row in book_table(table).rows)
    assert [title for title, count in titles.items() if count > 1] == []


def test_no_hall_is_tiny_and_no_closet_is_vast_or_holds_a_crowd():
    for _, room, squares in all_rooms(1):
        if not room.is_major and room.title.endswith((" Closet", " Office", " Niche", " Booth")):
            assert squares < 20, room.title
            assert sum(group.count for group in room.monsters) < 6, room.title
        assert room.is_major or squares > 6 or not room.title.endswith((" Hall", " Ward")), room.title


def test_only_a_crowd_is_said_to_be_crowded():
    crowded = {row.doing for row in DOINGS if row.crowded}
    found = [
        (group, squares)
        for _, room, squares in all_rooms(2)
        for group in room.monsters
        if group.doing in crowded
    ]
    assert found
    assert all(
        group.count > 2 and sum(max(hp, 5) for hp in group.hp) > 6 * squares for group, squares in found
    )


def test_monsters_are_busy_only_with_things_that_are_there():
    used = [(thing, room) for _, room, _ in all_rooms(1) for thing in things_used(room)]
    assert len(used) > 30
    assert all(f"**{thing}**" in room.purpose.seen.lower() for thing, room in used)


def test_they_leave_those_things_when_the_room_is_rerolled():
    place = Place(1, site="temple", rooms=34)
    rooms = [room for room in place.rooms if things_used(room)]
    assert rooms
    for old in rooms:
        records = place.records.copy()
        records.apply(reroll_purpose(old, records))
        room = records.get(Room, old.id)
        assert all(group.doing for group in room.monsters)
        assert all(f"**{thing}**" in room.purpose.seen.lower() for thing in things_used(room))


def test_comedy_is_rare_in_the_deep():
    comic = {row.doing for row in DOINGS if row.comic}
    doings = [group.doing for _, room, _ in all_rooms(2) for group in room.monsters]
    assert sum(each in comic for each in doings) < len(doings) / 20


def test_traps_and_tricks_keep_out_of_tiny_rooms():
    sizes = [
        squares for _, room, squares in all_rooms(1) if any(each.kind in HAZARDS for each in room.details)
    ]
    assert sum(each <= 6 for each in sizes) < len(sizes) / 20


def test_no_clue_is_left_behind_a_secret_door():
    hidden = {
        row["seen"]
        for table in ("places.rooms", *[f"site_{site}.rooms" for site in SITES])
        for row in book_table(table).rows
        if row.get("place") == "hidden"
    }
    rooms = [room for _, room, _ in all_rooms(1) if room.purpose.seen in hidden]
    assert rooms
    assert not [room.title for room in rooms for each in room.details if each.kind == "clue"]


def surveyed(number):
    """Each room with its dungeon and its setting."""
    for place in [made(site, number) for site in SITES]:
        for level in place.levels:
            rooms = [room for room in place.rooms if room.owner_id == level.id]
            survey = Survey(plan_of(level.id, place.records), rooms, is_top=False)
            yield from [(place, room, survey.places) for room in rooms]


def test_every_answer_is_led_by_the_thing_that_it_is_about():
    leads = {view.lead for site in SITES for room in made(site, 1).views().values() for view in room.details}
    assert len(leads) > 300
    assert "A closer look" not in leads


def test_nothing_is_left_lying_in_a_lair_or_a_hidden_room():
    for _, room, places in surveyed(1):
        if room.monsters or places[room.local_id].hidden:
            assert not {"clue", "trace", "detail"} & {each.kind for each in room.details}, room.title


def test_no_trail_leads_through_a_secret_door_and_no_clue_is_taken_for_the_rooms_own():
    for _, room, places in surveyed(1):
        kinds = {each.kind for each in room.details}
        for pointer in [each.pointer for each in room.details if each.kind == "clue"]:
            assert pointer.needs != "lair" or not places[pointer.room].sealed
            assert (pointer.needs == "secret") + ("secret door" in kinds) < 2
            assert (pointer.needs == "trap") + ("trap" in kinds) < 2


def test_only_those_who_are_shut_in_say_so():
    sealed = {row.doing for row in DOINGS if row.sealed}
    found = [
        places[room.local_id]
        for _, room, places in surveyed(1)
        if any(group.doing in sealed for group in room.monsters)
    ]
    assert found
    assert all(each.hidden or (each.locked and len(each.neighbours) < 2) for each in found)


def test_magicians_keep_to_their_own_business():
    own = {row.doing for row in DOINGS if row.preferred or row.sealed or row.crowded}
    doings = [
        group.doing
        for _, room, _ in all_rooms(1)
        for group in room.monsters[:1]
        if group.monster.name in ("Conjurer", "Theurgist", "Magician") and not room.is_major
    ]
    assert doings
    assert set(doings) <= own


def test_treasure_in_a_cave_is_not_hidden_in_masonry():
    tables = ("traps.chests", "traps.hiding_places")
    built = [row["text"] for table in tables for row in book_table(table).rows if row.get("ground")]
    kept = [
        room.protection.detail for seed in (1, 2) for room in made("caves", seed).rooms if room.protection
    ]
    assert built
    assert kept
    assert not [text for text in kept for each in built if each in text]
