"""Whether what monsters are doing suits their kind, their number, their room, the map and their rank."""

import re
from collections import Counter

import pytest
from msgspec.structs import replace

from delvebook.core.marked_text import plain
from delvebook.core.records import Change, Records
from delvebook.core.rulebook.tables import book_table
from delvebook.dungeon.level import Room
from delvebook.dungeon.monster import Group
from delvebook.operations.places import furnish, reroll_doing, reroll_purpose
from delvebook.stocking.monsters.bestiary import beast_called
from delvebook.stocking.sites import lairs as sharing
from delvebook.stocking.sites.hosting import is_crowded, people_of, temper_in
from delvebook.stocking.sites.making import DungeonRequest, make_dungeon
from delvebook.stocking.sites.pointers import target_of
from delvebook.stocking.sites.tables import ClueRow, DoingRow, items
from delvebook.stocking.valuer import LevelValuer
from delvebook.systems.hit_dice import parse_hit_dice
from delvebook.views.exits import room_exits
from tests.stocking.test_place_fit import DOINGS, surveyed, things_used
from tests.stocking.test_places import made
from tests.support.places import SITES, Place, rows_of, tenants_of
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


def prison_with(**tables):
    book = house_book(places__tenants=[], **{f"site_prison__{name}": rows for name, rows in tables.items()})
    return Place(
        records=Records.of(book.house_rules, *make_dungeon(DungeonRequest(seed=1, site="prison"), book))
    )


def groups_that_take(**cells):
    """If every room of a prison has this one row of tenants."""
    titles = [row["title"] for row in book_table("site_prison.rooms").rows]
    place = prison_with(tenants=[{"room": title, "doing": "testing", **cells} for title in titles])
    return [group for room in place.rooms for group in room.monsters if group.doing == "testing"]


def test_a_row_of_tenants_goes_only_to_the_numbers_that_it_is_for():
    counts = {group.count for group in groups_that_take(fewest=2, most=4)}
    assert counts
    assert counts <= {2, 3, 4}


def test_a_sort_stands_for_its_monsters_and_no_others():
    names = {group.monster.name for group in groups_that_take(names="warbands, outlaws")}
    assert len(names) > 1
    assert names <= {"Orc", "Hobgoblin", "Gnoll", "Thoul", "Bandit", "Brigand"}


@pytest.mark.parametrize("site", SITES)
def test_tenants_are_written_for_rooms_that_the_site_has(site):
    rooms = rows_of(made(site, 1))
    assert not [row.room for row in BOOK.rows(f"site_{site}.tenants", DoingRow) if row.room not in rooms]


def test_tenants_are_found_only_in_their_own_room():
    found = [
        (room.title, row.room)
        for place, room, _ in lairs()
        for row in tenants_of(place)
        if row.doing == room.monsters[0].doing and row.keeps
    ]
    assert all(title == written_for for title, written_for in found)


def test_every_guarded_treasure_has_a_place_until_the_referee_writes_his_own():
    for place in [made(site, 1) for site in SITES]:
        kept = [each.kept for each in place.views().values() if each.trove and each.groups and not each.major]
        assert all(kept)
    place = Place(1, site="temple", rooms=34)
    guarded = [room for room in place.rooms if room.trove and temper_in(room)]
    views = place.views()
    assert len(guarded) > 5
    assert all(views[room.id].kept.text in str(views[room.id].treasure_lines[1]) for room in guarded)
    assert not [each for each in views.values() if each.kept and not each.trove]
    room = guarded[0]
    place.records.apply(Change("", [replace(room, trove=replace(room.trove, notes="In the font."))]))
    assert place.views()[room.id].kept is None


def test_sharing_out_lairs_leaves_fewer_crowds_and_strangers_side_by_side(monkeypatch):
    def awkward():
        records = [make_dungeon(DungeonRequest(seed=7, site=site), BOOK) for site in SITES]
        crowds = strangers = 0
        for place in [Place(records=Records.of(*each)) for each in records]:
            for rooms, places in place.surveys():
                for room in [each for each in rooms.values() if temper_in(each)]:
                    near = [
                        rooms[each] for each in places[room.local_id].neighbours if temper_in(rooms[each])
                    ]
                    crowds += is_crowded(room.monsters[0], places[room.local_id])
                    strangers += len({people_of(each.monsters[0].monster) for each in (room, *near)}) > 1
        return crowds, strangers

    shared = awkward()
    monkeypatch.setattr(sharing, "share_out", lambda draft: None)
    as_diced = awkward()
    assert shared[0] < as_diced[0] / 2
    assert shared[1] < as_diced[1]


def test_any_two_neighbours_suit_each_other_equally_so_that_sharing_out_ends():
    names = (
        "Medusa",
        "Manticore",
        "Gargoyle",
        "Orc",
        "Ogre",
        "Caveman",
        "Bandit",
        "Spider",
        "Ghoul",
        "Gray Ooze",
    )
    rooms = [
        Room(id="a/b", key="1", monsters=(Group(beast_called(name, BOOK).at_depth(4), (9,)),))
        for name in names
    ]
    assert all(
        sharing._discord(one, other) == sharing._discord(other, one) for one in rooms for other in rooms
    )


@pytest.mark.parametrize(
    ("slot", "words", "is_so"),
    [
        ("trap", "the nearest trap", lambda room: "trap" in [each.kind for each in room.details]),
        ("lair", "the nearest monsters", lambda room: room.monsters or room.recurring),
        ("hoard", "the nearest treasure", lambda room: room.trove),
    ],
)
def test_the_nearest_thing_is_named_by_its_room_for_as_long_as_it_is_there(slot, words, is_so):
    rows = [row | {"answer": f"It tells of {{{slot}}}."} for row in book_table("site_prison.rooms").rows]
    place = prison_with(rooms=rows)
    told = [
        (room.id, each)
        for room in place.views().values()
        for each in room.details
        if "It tells of" in each.text
    ]
    assert len([each for _, each in told if each.leads_to]) > len(told) / 2
    for _, each in [pair for pair in told if pair[1].leads_to]:
        assert is_so(place.records.get(Room, each.leads_to.id))
        assert plain(each.text).endswith(f"Room {each.leads_to.key}.")
    room_id, first = next(pair for pair in told if pair[1].leads_to)
    target = place.records.get(Room, first.leads_to.id)
    place.records.apply(Change("", [Room(id=target.id, key=target.key)]))
    assert place.views()[room_id].details[0].text == f"It tells of {words}."


def clues_of(holder):
    """Each with its row, its room and its target."""
    rows = [row for row in BOOK.rows("clues.clues", ClueRow) if row.holder == holder]
    for place in [made(site, number) for site in SITES for number in (1, 2)]:
        for room, _, clue in place.details("sight" if holder == "sight" else "clue"):
            for row in [row for row in rows if clue.answer.endswith(row.answer.rpartition("{own}")[2])]:
                yield place, row, room, target_of(clue.pointer, room.owner_id, place.records)


def test_nobody_bullies_the_stronger_or_dreads_the_weaker():
    told = Counter()
    for _, row, room, target in [*clues_of("folk"), *clues_of("cornered")]:
        ours, theirs = (sum(hp for group in each.monsters for hp in group.hp) for each in (room, target))
        if row.odds and theirs:
            odds = "stronger" if ours >= 2.5 * theirs else "weaker" if theirs >= 2.5 * ours else "even"
            assert odds in items(row.odds)
            told[odds] += 1
    assert len(told) == 3


def test_a_lair_is_in_sight_only_through_an_opening_or_bars():
    found = list(clues_of("sight"))
    assert len(found) > 8
    for place, _, room, target in found:
        ways = str(room_exits(room, place.records))
        assert re.search(rf": (opening|archway|portcullis) to {target.key}\b", ways), ways


def test_those_who_live_next_to_the_master_have_come_to_terms_with_him():
    told = {room.id for _, _, room, _ in clues_of("vassal")}
    beside = {
        room.id
        for place, room, places in lairs()
        for lair, _, _ in place.details("hoard")
        if temper_in(room) == "folk"
        and lair.owner_id == room.owner_id
        and lair.local_id in places[room.local_id].neighbours
    }
    assert told == beside != set()


def test_a_master_is_tougher_than_most_of_his_kind():
    masters = [lair.monsters[0] for site in SITES for lair, _, _ in made(site, 1).details("hoard")]
    dice = sum(parse_hit_dice(each.monster.hd)[0].dice for each in masters)
    assert sum(each.rolled[0] for each in masters) > 4 * dice


def test_the_rooms_that_show_a_masters_hand_change_with_him():
    masters = [row["master"] for row in book_table("site_prison.majors").rows if row.get("master")]
    rows = [
        {"title": f"{master} {number}", "fate": master, "seen": f"**{master}**, {number}.", "size": "any"}
        for master in masters
        for number in range(4)
    ]
    place = prison_with(traces=rows)

    def marked():
        return [room.title.rpartition(" ")[0] for room in place.rooms if room.title[-1].isdigit()]

    first = place.dungeon.master
    assert marked() == [first] * 3
    [(lair, _, _)] = place.details("hoard")
    place.records.apply(reroll_purpose(lair, place.records))
    assert marked() == [place.dungeon.master] * 3 != [first] * 3


def test_what_the_referee_typed_for_them_to_do_outlasts_a_new_furnishing():
    place = Place(1, site="temple", rooms=34)
    room = next(room for room in place.rooms if temper_in(room))
    typed = replace(room.monsters[0], doing="baking a pie", keeps="in the oven", doing_typed=True)
    place.records.apply(Change("", [replace(room, monsters=(typed,))]))
    place.records.apply(furnish(place.dungeon, "temple", [room.owner_id], place.records))
    kept = place.records.get(Room, room.id).monsters[0]
    assert (kept.doing, kept.keeps) == ("baking a pie", "in the oven")


def test_no_animal_in_water_does_what_needs_a_dry_floor():
    dry = {row.doing for row in DOINGS if not (row.water or row.sealed)}
    wet = [room for _, room, places in lairs() if places[room.local_id].water and temper_in(room) == "beast"]
    assert wet
    assert not [room.title for room in wet if room.monsters[0].doing in dry or things_used(room)]


def test_nothing_waits_for_traffic_in_a_dead_end():
    waiting = 0
    for place, room, places in lairs():
        here = places[room.local_id]
        if room.monsters[0].doing in {row.doing for row in (*DOINGS, *tenants_of(place)) if row.through}:
            waiting += 1
            open_ways = [
                str(way) for way in room_exits(room, place.records).exits if "secret door" not in str(way)
            ]
            assert len(open_ways) > 1 or here.stairs, room.title
    assert waiting


def test_every_toll_is_kept_where_people_pass():
    rows = {row for site in SITES for row in tenants_of(made(site, 1)) if re.search(r"\btoll\b", row.doing)}
    assert rows
    assert [row.room for row in rows if not row.through] == []


def test_most_leaders_hold_court_and_nobody_else_does():
    seats = courts = 0
    for place in [made(site, 1) for site in SITES]:
        homes = {faction.home for faction in place.dungeon.factions}
        commands = {*COMMANDS, *[row.doing for row in tenants_of(place) if row.seat]}
        in_command = {room.id for room in place.rooms if room.monsters and room.monsters[0].doing in commands}
        assert in_command <= homes
        seats, courts = seats + len(homes), courts + len(in_command)
    assert courts > seats * 0.7


def test_a_leader_is_still_one_after_a_reroll():
    place = prison_with(tenants=[])
    home = place.dungeon.factions[0].home
    old = place.records.get(Room, home)
    place.records.apply(reroll_doing(old, 0, place.records))
    assert place.records.get(Room, home).monsters[0].doing in set(COMMANDS) - {old.monsters[0].doing}


def test_a_room_that_needs_daylight_is_only_on_the_top_level():
    place = prison_with(rooms=[row | {"shallow": True} for row in book_table("site_prison.rooms").rows])
    titles = {row["title"] for row in book_table("site_prison.rooms").rows}
    assert {room.owner_id for room in place.rooms if room.title in titles} == {place.levels[0].id}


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


@pytest.mark.parametrize("site", SITES)
def test_a_rumour_of_treasure_leads_to_a_fair_sum_and_no_monsters(site):
    place = made(site, 1)
    told = [each.pointer.room for each in place.dungeon.rumours if each.pointer.needs == "hoard"]
    assert told
    for room in [place.records.get(Room, each) for each in told]:
        assert not room.monsters
        assert room.trove.magic or LevelValuer("solstice", BOOK).value(room.trove) >= 50 or room.trove.gems
