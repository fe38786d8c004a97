"""Whether what is dealt suits its site, its room's size and those who are in it."""

import re
from collections import Counter

import pytest
from msgspec.structs import replace

from delvebook.core.records import Change
from delvebook.core.rulebook.tables import book_table
from delvebook.dungeon.details import HAZARDS
from delvebook.dungeon.level import Room
from delvebook.dungeon.maps.level_map import plan_of
from delvebook.dungeon.monster import Group
from delvebook.operations.places import reroll_purpose, settled
from delvebook.stocking.monsters.bestiary import beast_called
from delvebook.stocking.sites.hosting import hosted, people_of, temper_in
from delvebook.stocking.sites.making import DungeonRequest, make_dungeon
from delvebook.stocking.sites.pointers import occupant
from delvebook.stocking.sites.tables import DoingRow, LeaderRow, editable_site_tables, items
from delvebook.views.exits import level_connections
from tests.stocking.test_places import made
from tests.support.places import SITES, Place, named_by, rows_of, tenants_of
from tests.support.records import BOOK
from tests.support.stocking import house_book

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
        group.count > 2 and sum(max(hp, 4) for hp in group.hp) > 8 * squares for group, squares in found
    )


def test_monsters_are_busy_only_with_things_that_are_there():
    # Rows that say what is done in them leave few monsters in need of anything else to do.
    book = house_book(places__tenants=[], **{f"site_{site}__tenants": [] for site in SITES})
    dungeons = [make_dungeon(DungeonRequest(seed=1, site=site, rooms=30), book) for site in SITES]
    rooms = [room for records in dungeons for room in records if isinstance(room, Room)]
    used = [(thing, room) for room in rooms for thing in things_used(room)]
    assert len(used) > 10
    assert all(f"**{thing}**" in room.purpose.seen.lower() for thing, room in used)


def own_parts(room, row, tenants):
    """Which of its monsters' doing and its treasure's place are from that row."""
    texts = [group.doing for group in room.monsters] + [room.protection.detail if room.protection else ""]
    texts += [group.keeps for group in room.monsters]
    cells = filter(None, (row.hides, row.chest, *[each.doing for each in tenants if each.room == row.title]))
    return [cell for cell in cells if any(cell[1:] in text for text in texts)]


def test_they_leave_those_things_when_the_room_is_rerolled():
    place = Place(1, site="temple", rooms=34)
    rows = rows_of(place)
    rooms = [
        room
        for room in place.rooms
        if things_used(room) or own_parts(room, rows[room.title], tenants_of(place))
    ]
    assert any(room.protection for room in rooms)
    for old in rooms:
        records = place.records.copy()
        records.apply(reroll_purpose(old, records))
        room = records.get(Room, old.id)
        assert all(group.doing for group in room.monsters)
        assert all(f"**{thing}**" in room.purpose.seen.lower() for thing in things_used(room))
        assert not own_parts(room, rows[old.title], tenants_of(place))


def test_most_lairs_and_unguarded_treasures_are_told_of_by_their_own_room():
    rooms = [
        (room, own_parts(room, rows_of(place)[room.title], tenants_of(place)))
        for place, room, _ in all_rooms(1)
        if not room.is_major
    ]
    lairs = [bool(parts) for room, parts in rooms if room.monsters]
    troves = [bool(parts) for room, parts in rooms if room.protection]
    assert sum(lairs) > len(lairs) / 2
    assert sum(troves) > len(troves) * 0.8


def test_a_trap_or_trick_is_in_a_passage_or_in_a_room_that_was_built_round_it():
    inside = [
        (getattr(rows_of(place)[room.title], "name", ""), each.name)
        for place, room, _ in all_rooms(1)
        for each in room.details
        if each.kind in HAZARDS and not each.where
    ]
    assert len(inside) > 40
    assert all(built_for == name for built_for, name in inside)


def test_a_room_that_is_rerolled_loses_the_trap_that_it_was_built_round():
    place = Place(1, site="temple", rooms=34)
    room = next(room for room, _, trap in place.details("trap") if not trap.where)
    place.records.apply(reroll_purpose(room, place.records))
    assert "trap" not in [each.kind for each in place.records.get(Room, room.id).details]


def test_nothing_is_dropped_into_a_room_to_carry_a_key_or_a_clue():
    for _, room, _ in all_rooms(1):
        assert not [each.seen for each in room.details if each.kind == "detail" and each.seen]
        assert all(
            "{way}" in each.seen for each in room.details if each.kind in ("key", "clue") and each.seen
        )


def test_a_sign_at_a_way_out_names_a_way_that_leads_to_its_target():
    signs = 0
    for place in [made(site, 1) for site in SITES]:
        views = place.views()
        for room, at, _ in [each for each in place.details("clue") if each[2].seen]:
            [told] = [each for each in views[room.id].details if each.place == at]
            side = re.search(r"the (north|south|east|west) ", told.seen)[1]
            ways = [way for way in views[room.id].ways.exits if str(way).startswith(side)]
            assert told.leads_to.id in [goal for way in ways for _, goal in way.parts]
            signs += 1
    assert signs > 30


def test_a_key_outlasts_whoever_had_it_and_what_they_knew_does_not():
    place = Place(1, site="temple", rooms=34)
    for kind, stays in (("key", True), ("clue", False)):
        room, at, _ = next(each for each in place.details(kind) if each[0].monsters)
        place.records.apply(Change("", [replace(room, monsters=())]))
        told = [each.text for each in place.views()[room.id].details if each.place == at]
        assert [text.startswith("A turn’s search finds") for text in told] == [True] * stays


@pytest.mark.parametrize("name", ["Yellow Mold", "Green Slime"])
def test_what_cannot_move_is_not_said_to(name):
    place = Place(1, site="wizard", rooms=34)
    own = [row.doing.partition("{")[0] for row in DOINGS if name in row.names]
    for room in [each for each in place.rooms if not each.is_major][:12]:
        grown = Change("", [replace(room, monsters=(Group(beast_called(name, BOOK).at_depth(3), (4,)),))])
        [new] = settled(grown, room.owner_id, place.records).put
        assert new.monsters[0].doing.startswith(tuple(own))


def test_a_leader_suits_the_monsters_of_his_room():
    rows = {row.name: row for row in BOOK.rows("inhabitants.leaders", LeaderRow)}
    for place in [made(site, number) for site in SITES for number in (1, 2)]:
        for faction in place.dungeon.factions:
            row, chief = rows[faction.leader], place.records.get(Room, faction.home).monsters[0].monster
            assert chief.name in named_by(row.names or chief.name)
            assert chief.kind in items(row.kinds or chief.kind)


def test_rooms_behind_secret_doors_are_listed_together():
    ways = [str(way) for site in SITES for room in made(site, 1).views().values() for way in room.ways.exits]
    assert any(re.search(r"a secret way \(\d+, \d+", way) for way in ways)
    assert all(way.count("(secret)") < 2 for way in ways)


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
    assert not [
        room.title for room in rooms for each in room.details if each.kind == "clue" and not each.host
    ]


def surveyed(number):
    """Each room with its dungeon and its setting."""
    for place in [made(site, number) for site in SITES]:
        for rooms, places in place.surveys():
            yield from [(place, room, places) for room in rooms.values()]


def test_every_answer_is_led_by_the_thing_that_it_is_about():
    leads = {view.lead for site in SITES for room in made(site, 1).views().values() for view in room.details}
    assert len(leads) > 300
    assert "A closer look" not in leads


def test_a_clue_in_a_lair_is_one_that_its_occupants_have():
    for _, room, _ in all_rooms(1):
        for clue in [each for each in room.details if each.kind == "clue" and room.monsters]:
            assert (clue.host, room.monsters[0].monster.wits) == (
                room.monsters[0].monster.name,
                "intelligent",
            )


def test_no_trail_leads_through_a_secret_door_and_no_clue_is_taken_for_the_rooms_own():
    for _, room, places in surveyed(1):
        kinds = {each.kind for each in room.details}
        for pointer in [each.pointer for each in room.details if each.kind == "clue"]:
            assert pointer.needs != "lair" or places[room.local_id].hidden or not places[pointer.room].sealed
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


def test_a_room_is_not_locked_in_by_a_door_that_is_rooms_away():
    locked = [(place, room) for place, room, places in surveyed(1) if places[room.local_id].locked]
    assert locked
    for place, room in locked:
        ways = level_connections(room.owner_id, place.records)[room.id]
        assert {"locked", "secret"} & {each.door for each in ways}, room.title


def test_those_behind_a_locked_door_have_a_way_through_it():
    rooms = [
        room
        for number in (1, 2)
        for _, room, places in surveyed(number)
        if places[room.local_id].locked and not room.is_major and temper_in(room) == "folk"
    ]
    assert rooms
    assert all("Way in" in [each.name for each in room.details] for room in rooms)


def test_a_rival_party_is_not_called_by_the_name_of_its_first_member():
    rivals = next(room for _, room, _ in all_rooms(1) if room.monsters and room.monsters[0].level)
    assert hosted("The {own} picked the lock.", rivals) == "The rivals picked the lock."


def test_those_said_to_be_cornered_cannot_reach_the_stairs_without_meeting_strangers():
    rows = [row for row in book_table("clues.clues").rows if row.get("holder") == "cornered"]
    cornered = tuple(row["answer"].rpartition("{own}")[2] for row in rows)
    found = [
        (place, room)
        for number in (1, 2, 3)
        for place, room, _ in all_rooms(number)
        if any(each.answer.endswith(cornered) for each in room.details)
    ]
    assert len(found) > 8
    for place, room in found:
        ways, kind = level_connections(room.owner_id, place.records), people_of(room.monsters[0].monster)
        keyed, pocket = {each.key: each for each in place.rooms if each.owner_id == room.owner_id}, [room]
        for way in (way for each in pocket for way in ways[each.id]):
            assert not way.stairs
            other = keyed[way.to]
            if other not in pocket and not (occupant(other) and people_of(occupant(other)) != kind):
                pocket.append(other)


def test_no_engine_guards_a_humble_box():
    tables = ("traps.locks", "traps.traps")
    grand = [row["text"] for table in tables for row in book_table(table).rows if row.get("grand")]
    kept = [room.protection.detail for _, room, _ in all_rooms(1) if room.protection]
    assert grand
    assert not [text for text in kept for each in grand if each in text]


def test_no_powder_or_flame_guards_a_treasure_in_water():
    dry = [row["text"] for row in book_table("traps.traps").rows if row.get("dry")]
    rooms = [room for number in (1, 2) for _, room, places in surveyed(number) if places[room.local_id].water]
    kept = [room.protection.detail for room in rooms if room.protection and "trapped" in room.protection.kind]
    assert kept
    assert not [text for text in kept for each in dry if each in text]


def test_no_dungeon_has_a_room_and_its_twin_or_a_sentry_in_a_dead_end():
    for place, room, places in surveyed(1):
        row = rows_of(place)[room.title]
        assert not {each.title for each in place.rooms} & set(items(row.twins))
        assert row.place != "through" or len(places[room.local_id].neighbours) > 1


def test_magicians_keep_to_their_own_business_or_their_rooms():
    own = {row.doing for row in DOINGS if row.preferred or row.sealed or row.crowded}
    own |= {row.doing for row in BOOK.rows("inhabitants.commands", DoingRow)}
    own |= {row.doing for site in SITES for row in tenants_of(made(site, 1))}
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
