import pytest
from msgspec.structs import replace

from delvebook.core.dice import Roller
from delvebook.core.errors import Refusal
from delvebook.dungeon import room_list
from delvebook.dungeon.level import Mode, in_order
from delvebook.dungeon.monster import Monster
from delvebook.stocking.finding import matching
from delvebook.stocking.levels import with_mode
from delvebook.stocking.room_text import RoomText
from delvebook.stocking.steps import DICED, Stage
from delvebook.stocking.treasure.magic import MagicRoller
from delvebook.stocking.workbench import Workbench, with_cleared, with_finds, with_taken
from tests.support.records import BOOK
from tests.support.stocking import a_level

LEVEL = a_level(10, seed=5)
BENCH = Workbench(LEVEL, BOOK)
BARE = room_list.added(LEVEL, [], 100)
ROOMS = BENCH.stock(BARE)
LAIR = next(room for room in ROOMS if room.monsters and room.trove and not room.trove.magic)
LAIR = with_finds(LAIR, MagicRoller(10, BOOK, Roller(1)).finds(2))


def contents(room):
    return room.monsters, room.trove, room.protection, room.features


def test_inserting_a_room_changes_no_other():
    extra = room_list.inserted(LEVEL, BARE, BARE[11])
    stocked = BENCH.stock(in_order([extra, *BARE]))
    assert [room.key for room in stocked[11:14]] == ["12", "12a", "13"]
    assert stocked[:12] + stocked[13:] == ROOMS


def test_the_steps_one_at_a_time_come_to_the_same_as_all_at_once():
    rooms = BARE
    for stage in DICED:
        rooms = [BENCH.roll(room, [stage]) for room in rooms]
    assert rooms == ROOMS
    assert BENCH.stock(ROOMS) == ROOMS


def test_rerolling_one_part_leaves_the_others():
    monsters, trove, find = BENCH.reroll_monsters(LAIR), BENCH.reroll_trove(LAIR), BENCH.reroll_find(LAIR, 0)
    assert (monsters.monsters != LAIR.monsters, monsters.trove) == (True, LAIR.trove)
    assert (trove.monsters, trove.trove != LAIR.trove) == (LAIR.monsters, True)
    assert find.trove.magic[0] != LAIR.trove.magic[0]
    assert replace(find.trove, magic=find.trove.magic[1:]) == replace(LAIR.trove, magic=LAIR.trove.magic[1:])


def test_a_placed_item_outlives_every_reroll_of_its_trove():
    room = BENCH.place_find(LAIR, MagicRoller.holy_sword)
    sword = room.trove.magic[-1]
    for _ in range(20):
        room = BENCH.reroll(room)
        assert sword in room.trove.magic
        assert bool(room.protection) != bool(room.monsters)


@pytest.mark.parametrize(
    ("level", "room", "why"),
    [
        (replace(LEVEL, locked=True), LAIR, "The level is locked"),
        (replace(LEVEL, locked_steps=frozenset({3})), LAIR, "Step 3 is locked"),
        (LEVEL, replace(LAIR, locked=True), f"Room {LAIR.key} is locked"),
        (LEVEL, BENCH.place_monster(LAIR, Monster(name="Imp")), "The monsters are locked"),
    ],
)
def test_a_lock_holds_and_says_which_it_is(level, room, why):
    bench = Workbench(level, BOOK)
    with pytest.raises(Refusal, match=why):
        bench.reroll_monsters(room)
    again = room
    for _ in range(10):
        again = bench.reroll(again)
        assert again.monsters == room.monsters


def test_a_bad_table_row_stops_stocking_and_is_named():
    level = replace(LEVEL, table=(*LEVEL.table, Monster(name="Imp", hd="x")))
    with pytest.raises(Refusal, match="Row 11 of the wandering table: “x”"):
        Workbench(level, BOOK).stock(BARE)


def test_a_mode_takes_out_only_what_it_rules_out():
    assert contents(with_mode(LAIR, Mode.EXEMPT))[:3] == ((), None, None)
    assert contents(with_mode(LAIR, Mode.NO_MONSTER))[:2] == ((), LAIR.trove)
    assert with_mode(replace(LAIR, monsters_locked=True), Mode.EXEMPT).monsters == LAIR.monsters
    assert BENCH.reroll(with_mode(LAIR, Mode.PLACED_MONSTER)).monsters == LAIR.monsters


def test_a_trove_rolled_for_another_depth_stays_through_stocking():
    room = BENCH.place_rolled_trove(BARE[0], 1)
    assert (room.mode, room.trove.coins.sp <= 600) == (Mode.PLACED_TREASURE, True)
    assert BENCH.reroll(BENCH.roll(room)).trove == room.trove


def test_restocking_dices_only_the_cleared_rooms():
    delved = [with_taken(with_cleared(room, True), True) for room in ROOMS[:50]] + ROOMS[50:]
    restocked = [BENCH.restock(room) for room in delved]
    assert restocked[50:] == ROOMS[50:]
    assert not any(room.cleared or room.taken for room in restocked)
    for old, new in zip(ROOMS[:50], restocked, strict=False):
        assert (new.features, old.trove is None or new.trove != old.trove) == (old.features, True)
    assert 7 <= sum(bool(room.monsters) for room in restocked[:50]) <= 27


def test_restocking_keeps_treasure_that_was_left_and_whatever_is_locked():
    assert BENCH.restock(with_cleared(LAIR, True)).trove == LAIR.trove
    held = replace(with_cleared(LAIR, True), monsters_locked=True)
    assert BENCH.restock(held) == held
    assert not with_cleared(with_mode(LAIR, Mode.RECURRING), True).cleared


def test_a_hundred_rooms_repeat_no_sentence():
    first, last = ({room.features.rstrip(".").split(". ")[end] for room in ROOMS} for end in (0, -1))
    assert len(first) == len(last) == 100
    details = [RoomText("solstice", BOOK).protection_line(room).text for room in ROOMS if room.protection]
    assert len(set(details)) == len(details) > 5
    assert not any("{" in detail for detail in details)


def test_dressing_alters_no_odds_replaces_no_text_and_can_be_switched_off_and_on():
    plain = Workbench(replace(LEVEL, dressing=False), BOOK)
    undressed = plain.stock(BARE)
    assert [contents(room)[:2] for room in undressed] == [contents(room)[:2] for room in ROOMS]
    assert not any(room.features or (room.protection and room.protection.detail) for room in undressed)
    switched_off = list(map(plain.redressed, ROOMS))
    assert list(map(contents, switched_off)) == list(map(contents, undressed))
    assert list(map(BENCH.redressed, switched_off)) == ROOMS
    assert not BENCH.roll(replace(BARE[0], notes="Mine.")).features


def test_numbering():
    rooms = in_order(room_list.new_rooms(LEVEL, ["10", "B1", "2", "12a", "12"]))
    assert [room.key for room in rooms] == ["2", "10", "12", "12a", "B1"]
    assert [room_list.inserted(LEVEL, rooms, rooms[at]).key for at in (0, 2, 3)] == ["2a", "12b", "12b"]
    assert [room.key for room in room_list.added(LEVEL, rooms, 2)] == ["13", "14"]
    moved = room_list.moved(rooms, {rooms[2].id}, 0)
    assert [(room.id, room.key) for room in moved] == [
        (rooms[2].id, "2"),
        (rooms[0].id, "10"),
        (rooms[1].id, "12"),
    ]
    with pytest.raises(Refusal, match="already a room b1"):
        room_list.with_key(rooms[0], "b1", rooms)


def test_a_new_room_never_takes_the_id_of_a_renumbered_one():
    [renumbered] = room_list.renumbered(room_list.new_rooms(LEVEL, ["2"]))
    [new] = room_list.added(LEVEL, [renumbered], 1)
    assert (new.key, new.id != renumbered.id) == ("2", True)


def test_search_and_filters():
    item = LAIR.trove.items[0].name
    assert LAIR in matching([*ROOMS, LAIR], f"{item.upper()} {LAIR.monsters[0].monster.name}", "Magic")
    assert matching(ROOMS, "", "Empty") == [room for room in ROOMS if not room.monsters and not room.trove]
    assert matching(ROOMS, "xyzzy", "All", keep={ROOMS[3].id}) == [ROOMS[3]]


def test_a_step_can_be_rolled_again_alone():
    again = [BENCH.roll(room, [Stage.MONSTERS], again=True) for room in ROOMS]
    assert [(bool(room.monsters), room.trove) for room in again] == [
        (bool(room.monsters), room.trove) for room in ROOMS
    ]
    assert all(new.monsters != old.monsters for new, old in zip(again, ROOMS, strict=True) if old.monsters)


def test_words_written_in_a_trove_outlive_every_reroll():
    room = replace(LAIR, trove=replace(LAIR.trove, notes="The duke's letter"))
    for _ in range(20):
        room = BENCH.reroll(room)
        assert room.trove.notes == "The duke's letter"


@pytest.mark.parametrize("mode", Mode)
def test_a_trove_placed_in_step_1_stays_whatever_the_room_becomes(mode):
    placed = BENCH.place_rolled_trove(BARE[0], 3)
    assert BENCH.reroll(with_mode(placed, mode)).trove == placed.trove
