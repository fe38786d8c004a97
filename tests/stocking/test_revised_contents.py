"""What a key placed in a room, when the key is revised and imported again."""

from msgspec.structs import replace

from delvebook.core.records import Change, Records
from delvebook.dungeon.details import Detail
from delvebook.dungeon.level import Room
from delvebook.stocking.imported import ImportedLevel, ImportedRoom
from delvebook.stocking.merge import import_change
from delvebook.stocking.written_contents import with_written_found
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


def test_a_revision_brings_nothing_back_to_a_room_that_was_restocked():
    records = Records.of(LEVEL)
    room = imported(records, "Warm. 2 ghouls.\n400 gp.")
    restocked = Room(id=room.id, key="1", title=room.title, notes=room.notes, imported=room.imported)
    records.apply(Change("", [replace(restocked, details=(Detail(kind="history"),))]))
    room = imported(records, "Cold. 2 ghouls. 3 orcs.\n400 gp.")
    assert ([each.monster.name for each in room.monsters], room.trove) == (["Orc"], None)
