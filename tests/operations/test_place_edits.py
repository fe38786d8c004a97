"""Editing, locking and re-rolling what makes a dungeon a place."""

from contextlib import suppress
from random import Random

import pytest
from msgspec.structs import replace

from delvebook.core.errors import Refusal
from delvebook.core.marked_text import plain
from delvebook.core.records import Change
from delvebook.core.wording import quoted
from delvebook.dungeon.level import Level, Room
from delvebook.dungeon.maps.level_map import plan_of
from delvebook.dungeon.maps.map_styles import MapOptions
from delvebook.dungeon.monster import Coins, Group
from delvebook.dungeon.trove import Trove, Valuable
from delvebook.operations import levels as level_edits
from delvebook.operations import map_generation, places
from delvebook.operations import rooms as room_edits
from delvebook.operations.map_drawing import delete_rooms
from delvebook.play.delve import Skirmish
from delvebook.play.exploring import Exploration
from delvebook.stocking.monsters.bestiary import beast_called
from delvebook.stocking.sites.pointers import holds, target_of
from delvebook.stocking.workbench import with_cleared, with_taken
from tests.support.places import Place, rows_of
from tests.support.records import BOOK


@pytest.fixture
def place():
    return Place(1, site="temple", rooms=34, depth=1)


def edit(place, rooms, operation, *given):
    level = next(each for each in place.levels if each.id == rooms[0].owner_id)
    chosen = room_edits.ChosenRooms(
        level, [place.records.get(Room, each.id) for each in rooms], BOOK, place.records
    )
    return place.records.apply(places.settled(operation(chosen, *given), level.id, place.records))


def tracks(place):
    """A clue to a lair of some one kind, and that lair."""
    room, at, clue = next(
        each
        for each in place.details("clue")
        if each[2].pointer.kinds and target_of(each[2].pointer, each[0].owner_id, place.records).monsters
    )
    return room, at, clue, target_of(clue.pointer, room.owner_id, place.records)


def told(place, room, at):
    return next((each for each in place.views()[room.id].details if each.place == at), None)


def with_monster(lair, **fields):
    return Change("", [replace(lair, monsters=(Group(replace(lair.monsters[0].monster, **fields), (3, 3)),))])


def test_an_unedited_clue_follows_its_target_or_goes(place):
    room, at, _, lair = tracks(place)
    place.records.apply(with_monster(replace(lair, key="77"), name="Boggart"))
    assert {"Boggarts", "77"} <= set(
        plain(told(place, room, at).text).replace(".", " ").replace(",", " ").split()
    )
    place.records.apply(with_monster(lair, name="Cloud", kind="weather"))
    assert told(place, room, at) is None
    place.records.apply(delete_rooms(place.records.get(Level, lair.owner_id), place.records, [lair]))
    assert (told(place, room, at), lair.id in [each.id for each in place.views()[room.id].leads_to]) == (
        None,
        False,
    )


def test_an_edited_clue_is_flagged_until_it_is_edited_again(place):
    room, at, clue, lair = tracks(place)
    place.records.apply(
        places.write_detail(room, at, replace(clue, answer="Mine, to {room}."), place.records)
    )
    assert plain(told(place, room, at).text) == f"Mine, to Room {lair.key}."
    place.records.apply(with_monster(lair, name="Boggart"))
    assert (told(place, room, at).stale, "Check this" in told(place, room, at).text) == (True, True)
    room = place.records.get(Room, room.id)
    with pytest.raises(Refusal, match="edited"):
        places.roll_detail(room, "clue", at, place.records)
    place.records.apply(places.write_detail(room, at, room.details[at], place.records))
    assert not told(place, room, at).stale


def test_a_trap_is_rerolled_alone_and_its_mark_goes_with_it(place):
    room, at, trap = place.details("trap")[0]
    before = place.rooms
    place.records.apply(places.roll_detail(room, "trap", at, place.records))
    [new] = [each for each in place.rooms if each not in before]
    assert replace(new, details=room.details) == room
    assert [one == other for one, other in zip(new.details, room.details, strict=True)].count(False) == 1
    assert new.details[at].name not in [each.name for was in before for each in was.details]
    place.records.apply(places.swap_detail(new, at, place.records))
    assert not [
        prop
        for prop in plan_of(room.owner_id, place.records).props
        if (prop.room, prop.kind) == (room.local_id, trap.kind)
    ]


def test_switching_off_hides_all_that_is_ours_and_on_brings_it_back(place):
    typed = place.rooms[3]
    place.records.apply(room_edits.write(typed, "title", "My Title"))
    at_first = place.facts()["levels"][0]
    place.records.apply(places.show_site(place.levels[0], place.records, on=False))
    rooms = place.facts()["levels"][0]["rooms"]
    assert [each["title"] for each in rooms if each["title"]] == ["My Title"]
    assert not any(each["seen"] or each["hazards"] or each["details"] or each["leads_to"] for each in rooms)
    assert not plan_of(place.levels[0].id, place.records).props
    place.records.apply(places.show_site(place.levels[0], place.records, on=True))
    assert place.facts()["levels"][0] == at_first


def test_damage_and_saves_follow_the_rule_set(place):
    def hazards():
        return " ".join(
            each["text"] for room in place.facts()["levels"][2]["rooms"] for each in room["hazards"]
        )

    level = place.levels[2]
    assert "2d6 damage" in hazards()
    place.records.apply(level_edits.set_system(level, place.records.all(Room, level.id), "searchers", BOOK))
    assert ("3 dice of damage" in hazards(), "2d6 damage" in hazards(), "save vs" in hazards()) == (
        True,
        False,
        False,
    )


def test_furnishing_again_keeps_rooms_that_the_party_only_walked_through(place):
    level = place.levels[0]
    walked = [room for room in place.records.all(Room, level.id) if not room.is_major][:4]
    seen = replace(Exploration.of(level.id, place.records), visited=tuple(room.local_id for room in walked))
    place.records.apply(Change("", [seen]))
    place.records.apply(places.furnish(place.dungeon, "mine", [level.id], place.records))
    for old in walked:
        now = place.records.get(Room, old.id)
        assert (now.title, now.purpose, now.monsters, now.locked) == (
            old.title,
            old.purpose,
            old.monsters,
            False,
        )


def test_furnishing_again_keeps_what_is_typed_edited_locked_or_played(place):
    ordinary = [room for room in place.rooms if not room.is_major]
    room, at, trap = next(each for each in place.details("trap") if each[0] not in ordinary[:3])
    place.records.apply(places.write_detail(room, at, replace(trap, answer="Ouch."), place.records))
    kept = [
        replace(ordinary[0], seen="Mine.", features=""),
        replace(ordinary[1], locked=True),
        replace(ordinary[2], cleared=True),
    ]
    place.records.apply(Change("", kept))
    place.records.apply(places.write_story(place.dungeon, "origin", "I dug it."))
    place.records.apply(
        places.furnish(place.dungeon, "mine", [each.id for each in place.levels], place.records)
    )
    now = [place.records.get(Room, each.id) for each in kept]
    assert [(each.title, each.description, each.rolls) for each in now] == [
        (each.title, each.description, each.rolls) for each in kept
    ]
    assert "Ouch." in [each.answer for each in place.records.get(Room, room.id).details]
    assert (place.dungeon.origin, place.dungeon.site, len(place.details("hoard"))) == ("I dug it.", "mine", 1)
    assert sum(one.title == other.title for one, other in zip(ordinary, place.rooms, strict=False)) < 10


def test_another_fate_leaves_other_traces_and_another_master_is_named_everywhere(place):
    def fates():
        return [row.fate for room in place.rooms if hasattr(row := rows_of(place)[room.title], "fate")]

    old, master = fates(), place.dungeon.master
    place.records.apply(places.reroll_story(place.dungeon, "fate", place.records))
    assert set(fates()) == {place.dungeon.fate_id, master} != set(old)
    assert len(fates()) > len(old) / 2
    place.records.apply(places.reroll_story(place.dungeon, "present", place.records))
    assert place.dungeon.master != master
    assert set(fates()) == {place.dungeon.fate_id, place.dungeon.master}
    assert master not in str(place.facts())


def test_restocking_says_who_moved_in_and_keeps_a_record(place):
    rooms = [room for room in place.rooms[:34] if room.monsters and not room.is_major]
    edit(place, rooms, room_edits.toggle_cleared)
    before = [place.records.get(Room, each.id) for each in rooms]
    edit(place, rooms, room_edits.restock)
    after = [place.records.get(Room, each.id) for each in rooms]
    assert any(each.monsters for each in after)
    for old, new in zip(before, after, strict=True):
        record = new.details[-1].answer
        assert (new.visited, new.title, "The party cleared it of" in record) == (True, old.title, True)
        assert ("nothing moved in" in record or "has been left" in record) is (not new.monsters)
        assert all(group.doing for group in new.monsters)
        assert not new.monsters or f"Room {new.key}: " in room_edits.restock_news(before, after)


@pytest.mark.parametrize("operation", [room_edits.restock, room_edits.reroll])
def test_what_was_won_but_not_yet_counted_outlasts_new_dice_in_a_furnished_level(place, operation):
    room = next(each for each in place.rooms if each.monsters and not each.is_major)
    # Those of an imported key, like these, have been given nothing to do.
    slain = tuple(replace(each, doing="") for each in room.monsters)
    place.records.apply(Change("Clear", [replace(room, monsters=slain, cleared=True)]))
    edit(place, [room], operation)
    assert not place.records.get(Room, room.id).cleared
    assert [each.monsters for each in place.records.all(Skirmish, room.owner_id)] == [slain]


def test_a_placed_monster_is_given_something_to_do_and_a_new_room_a_purpose(place):
    level = place.levels[0]
    [room] = (change := room_edits.add(level, place.rooms[:34], 1)).put
    place.records.apply(change)
    edit(place, [room], room_edits.place_monster, beast_called("Orc", BOOK).at_depth(1))
    edit(place, [room], room_edits.stock)
    room = place.records.get(Room, room.id)
    assert (bool(room.title), bool(room.features), bool(room.monsters[0].doing)) == (True, True, True)


def test_a_new_map_keeps_the_major_rooms_and_gets_its_own_doors_and_marks(place):
    level, majors = place.levels[0], [each.title for each in place.rooms if each.is_major]
    request = map_generation.MapRequest.of(level, place.records, 34, MapOptions(), keep=False)
    place.records.apply(map_generation.use_map(level, place.records, request, request.plan(5)))
    plan, rooms = plan_of(level.id, place.records), place.records.all(Room, level.id)
    assert [each.title for each in place.rooms if each.is_major] == majors
    assert all(holds(each, room, place.records) for room in rooms for each in room.details)
    assert {each.door for room in rooms for each in room.details if each.door} >= {
        door.id for door in plan.doors if door.kind == "secret"
    }
    assert {prop.kind for prop in plan.props} >= {"trap"}


def test_a_new_map_keeps_rooms_that_the_party_only_walked_through(place):
    level = place.levels[0]
    walked = place.records.all(Room, level.id)
    seen = replace(Exploration.of(level.id, place.records), visited=tuple(room.local_id for room in walked))
    place.records.apply(Change("", [seen]))
    request = map_generation.MapRequest.of(level, place.records, 34, MapOptions(), keep=False)
    place.records.apply(map_generation.use_map(level, place.records, request, request.plan(6)))
    plan, rooms = plan_of(level.id, place.records), [place.records.get(Room, each.id) for each in walked]
    for old, now in zip(walked, rooms, strict=True):
        assert replace(now, details=()) == replace(old, details=())
        assert {(each.seen, each.answer) for each in now.details} >= {
            (each.seen, each.answer) for each in old.details
        }
    secret = {door.id for door in plan.doors if door.kind == "secret"}
    assert secret
    assert {each.door for room in rooms for each in room.details} >= secret
    in_passages = {each.cell for room in rooms for each in room.details if each.cell}
    assert in_passages
    assert in_passages <= set(plan.passages)


def test_a_level_is_added_below_with_no_second_master_and_no_repeated_room():
    place = Place(4, site="crypt", levels=2, rooms=12)
    place.records.apply(places.add_level_below(place.dungeon, 12, place.records))
    assert ([each.depth for each in place.levels], len(place.details("hoard"))) == ([1, 2, 3], 1)
    assert len({room.title for room in place.rooms}) == 36


@pytest.mark.parametrize("seed", range(3))
def test_any_run_of_rerolls_leaves_no_slot_unfilled_and_no_lead_astray(seed):
    place, dice = Place(seed, levels=2, rooms=10), Random(seed)

    def move():
        room, records, dungeon = dice.choice(place.rooms), place.records, place.dungeon
        at = dice.randrange(len(room.details))
        moves = [
            lambda: records.apply(places.roll_detail(room, room.details[at].kind, at, records)),
            lambda: records.apply(
                places.roll_detail(room, dice.choice(["trap", "trick", "clue", "detail"]), 99, records)
            ),
            lambda: records.apply(
                places.make_major(room, dice.choice(["set", "recurring", "master"]), records)
            ),
            lambda: records.apply(places.reroll_rumour(dungeon, dice.randrange(11), records)),
            lambda: records.apply(places.find_factions(dungeon, records)),
            lambda: edit(place, [room], room_edits.reroll),
        ]
        with suppress(Refusal):
            dice.choice(moves)()

    for _ in range(40):
        move()
    facts = place.facts()
    keys = {f"{level['depth']}:{room['key']}" for level in facts["levels"] for room in level["rooms"]}
    assert {each for level in facts["levels"] for room in level["rooms"] for each in room["leads_to"]} <= keys
    assert not [text for text in place.sentences() if "{" in text or "room that is gone" in text]
    assert len(place.details("hoard")) <= 1


def test_furnishing_added_rooms_leaves_those_that_were_furnished_and_the_rumours(place):
    ids, before, rumours = [each.id for each in place.levels], place.rooms, place.dungeon.rumours
    with pytest.raises(Refusal, match="furnished already"):
        places.furnish(place.dungeon, "temple", ids, place.records, afresh=False)
    place.records.apply(Change("", [added := Room(id=f"{ids[0]}/annex", key="99")]))
    place.records.apply(places.furnish(place.dungeon, "temple", ids, place.records, afresh=False))
    assert place.records.get(Room, added.id).purpose
    assert [place.records.get(Room, each.id) for each in before] == before
    assert place.dungeon.rumours == rumours


def test_newcomers_do_not_take_over_the_scene_of_the_slain(place):
    rooms = [room for room in place.rooms[:34] if not room.is_major]
    pairs = []
    for _ in range(12):
        edit(place, rooms, room_edits.toggle_cleared)
        before = [place.records.get(Room, each.id) for each in rooms]
        edit(place, rooms, room_edits.restock)
        pairs += [(old.monsters, place.records.get(Room, old.id).monsters) for old in before]
    scenes = [(old[0].doing, new[0].doing) for old, new in pairs if old and new and not new[0].asleep]
    assert len(scenes) > 20
    assert [old for old, new in scenes if old == new] == []


def test_a_rumour_that_quotes_somebody_is_quoted_once():
    assert quoted("He says, “Look first.”") == "“He says, ‘Look first.’”"


@pytest.mark.parametrize("site", ["mine", "temple", "prison"])
def test_furnishing_tells_nothing_more_of_what_the_referees_text_placed(place, site):
    level = place.levels[0]
    zombies, trove = (
        Group(beast_called("zombie", BOOK).at_depth(1), hp=(3, 4)),
        Trove(depth=1, coins=Coins(gp=9)),
    )
    own = Room(
        id=f"{level.id}/vats",
        key="99",
        notes="2 zombies lie in the vats, on 9 gp.",
        monsters=(zombies,),
        trove=trove,
        keyed=("Zombie", "treasure"),
        monsters_locked=True,
        trove_locked=True,
    )
    place.records.apply(Change("", [own]))
    place.records.apply(places.furnish(place.dungeon, site, [level.id], place.records))
    assert place.records.get(Room, own.id).monsters == (zombies,)


@pytest.mark.parametrize("site", ["temple", "crypt", "mine"])
@pytest.mark.parametrize("seed", range(3))
def test_no_lock_that_the_referee_never_set_bars_a_restock(site, seed):
    place = Place(seed, site=site, rooms=20, depth=2)
    [lair] = [room for room in place.rooms if any(each.kind == "hoard" for each in room.details)]
    sacked = [with_taken(with_cleared(room, True), True) for room in place.rooms]
    place.records.apply(Change("", sacked))
    edit(place, sacked, room_edits.restock)
    assert not [room.key for room in place.records.all(Room, lair.owner_id) if room.cleared]
    after = place.records.get(Room, lair.id)
    assert after.trove != lair.trove
    assert "hoard" not in [each.kind for each in after.details]


def test_a_masters_hoard_that_was_left_behind_is_still_there_after_a_restock(place):
    [lair] = [room for room in place.rooms if any(each.kind == "hoard" for each in room.details)]
    edit(place, [lair], room_edits.toggle_cleared)
    edit(place, [lair], room_edits.restock)
    after = place.records.get(Room, lair.id)
    assert (after.cleared, after.trove, after.trove_locked) == (False, lair.trove, True)


@pytest.mark.parametrize("part", ["description", "notes", "gem"])
def test_a_restock_loses_nothing_that_was_typed_into_a_masters_hoard(place, part):
    [lair] = [room for room in place.rooms if any(each.kind == "hoard" for each in room.details)]
    if part == "description":
        at = [each.kind for each in lair.details].index("hoard")
        place.records.apply(
            places.write_detail(lair, at, replace(lair.details[at], answer="The Eye"), place.records)
        )
    else:
        typed = {"notes": "The Eye"} if part == "notes" else {"gems": (Valuable("The Eye", 500),)}
        edit(place, [lair], room_edits.set_trove, replace(lair.trove, **typed))
    sacked = with_taken(with_cleared(place.records.get(Room, lair.id), True), True)
    place.records.apply(Change("", [sacked]))
    with pytest.raises(Refusal, match="unlock"):
        edit(place, [lair], room_edits.restock)
    place.records.apply(Change("", [replace(sacked, trove_locked=False)]))
    edit(place, [lair], room_edits.restock)
    after = place.records.get(Room, lair.id)
    assert not after.cleared
    assert "hoard" not in [each.kind for each in after.details]
    assert any("The Eye" in each.answer for each in after.details) == (part != "gem")
