"""What a key placed in a room, when the key is revised and imported again."""

import pytest
from msgspec.structs import replace

from delvebook.core.errors import Refusal
from delvebook.core.records import Change, Records
from delvebook.dungeon.level import Mode, Room
from delvebook.operations import rooms
from delvebook.stocking.imported import ImportedLevel, ImportedRoom
from delvebook.stocking.merge import import_change
from delvebook.stocking.written_contents import with_written_found, written_in
from tests.support.records import BOOK
from tests.support.stocking import a_level

LEVEL = a_level()


def imported(records, notes):
    key = ImportedLevel(rooms=(ImportedRoom("1", "Ovens", notes),))
    key = with_written_found(key, records.all(Room, LEVEL.id) or [None], LEVEL, BOOK)
    records.apply(import_change(LEVEL, key, records))
    return records.all(Room, LEVEL.id)[0]


def test_what_a_deleted_line_placed_goes_with_it():
    records = Records.of(LEVEL)
    assert len(imported(records, "Warm.\n2 ghouls.\n3 orcs.\n400 gp.").monsters) == 2
    room = imported(records, "Warm.\n3 orcs.")
    assert ([each.monster.name for each in room.monsters], room.trove) == (["Orc"], None)
    assert imported(records, "") == room
    assert not imported(records, "Warm.").monsters


def restocked(records, room, **played):
    chosen = rooms.ChosenRooms(LEVEL, [replace(room, cleared=True, **played)], BOOK, records)
    records.apply(rooms.restock(chosen))
    return records.get(Room, room.id)


def test_a_revision_brings_nothing_back_to_a_room_that_was_restocked():
    records = Records.of(LEVEL)
    room = restocked(records, imported(records, "Warm. 2 ghouls.\n400 gp."), taken=True)
    assert (room.cleared, room.taken, room.has_lock) == (False, False, False)
    records.apply(Change("", [replace(room, monsters=(), trove=None)]))
    room = imported(records, "Cold. 2 ghouls. 3 orcs.\n400 gp and a ruby worth 50 gp.")
    assert ([each.monster.name for each in room.monsters], room.trove) == (["Orc"], None)


def test_a_restock_leaves_a_keys_untaken_treasure_and_a_room_that_the_referee_locked():
    records = Records.of(LEVEL)
    room = imported(records, "2 ghouls.\n400 gp.")
    with pytest.raises(Refusal, match="unlock"):
        restocked(records, room, locked=True)
    after = restocked(records, room)
    assert (after.cleared, after.trove.coins.gp, after.trove_locked) == (False, 400, True)
    assert (after.mode, after.protection) == (Mode.PLACED_TREASURE, None)
    assert restocked(records, replace(room, mode=Mode.EXEMPT), taken=True).mode is Mode.RANDOM


def test_copper_that_each_has_is_carried_and_like_gems_are_named():
    kobolds, gems = written_in("4 kobolds. They have 10 cp each. 3 garnets (50 gp each).", 1, BOOK)
    assert (kobolds.monster.coins, str(gems)) == ("2 sp", "garnet ×3 (50 gp each)")
