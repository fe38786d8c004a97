import pytest
from msgspec.structs import replace

from delvebook.characters.haul import Haul
from delvebook.characters.magic import MagicItem
from delvebook.core.dice import Roller
from delvebook.core.errors import Refusal
from delvebook.core.records import Change, Records
from delvebook.dungeon.dungeon import Dungeon
from delvebook.dungeon.level import Level, Room
from delvebook.dungeon.monster import Coins, Group, Monster
from delvebook.dungeon.trove import MAGIC_TYPES, Find, Protection, Trove, Valuable
from delvebook.operations import map_drawing, places, subjects
from delvebook.operations import rooms as room_edits
from delvebook.play import haul as rooms
from delvebook.play.exploring import Exploration
from delvebook.stocking.treasure.magic import MagicRoller, item_rows
from delvebook.systems.solstice.magic import item_from

LEVEL = Level(id="level", dungeon_id="Deeps", name="First", depth=1, seed=1)
POTION = MagicItem(name="Potion of Speed", apparent="a cloudy potion", xp=150, consumable=True)
TROVE = Trove(
    depth=1, coins=Coins(sp=405, gp=50), gems=(Valuable("ruby", 100),), magic=(Find("potions", (POTION,)),)
)
ORCS = Group(Monster(name="Orc"), hp=(3, 4), coins=Coins(sp=9))
LAIR = Room(id="level/room-1", key="1", monsters=(ORCS,), trove=TROVE, cleared=True)


def everything(records, book, system="solstice"):
    return rooms.pulled(Haul(), rooms.offers(records, Haul()), system, book)


def test_only_cleared_rooms_are_pulled(book):
    haul = everything(Records.of(LEVEL, LAIR, replace(LAIR, id="level/room-2", key="2", cleared=False)), book)
    assert (haul.monster_xp, haul.in_gold, haul.in_silver % 10) == (200, 191, 4)
    assert [each.known_as for each in haul.magic] == ["a cloudy potion"]


def test_a_room_is_counted_once_and_a_trove_left_behind_is_offered_again(book):
    records = Records.of(LEVEL, replace(LAIR, protection=Protection("hidden")))
    likely = [offer for offer in rooms.offers(records, Haul()) if offer.likely]
    first = rooms.pulled(Haul(), likely, "solstice", book)
    records.apply(Change("", rooms.counted_rooms(first, records)))
    second = everything(records, book)
    assert [(haul.monster_xp, haul.in_gold) for haul in (first, second)] == [(200, 0), (0, 190)]
    records.apply(Change("", rooms.counted_rooms(second, records)))
    assert rooms.offers(records, Haul()) == []
    with pytest.raises(Refusal, match="Room 1 has been counted"):
        rooms.counted_rooms(first, records)


def test_every_item_on_the_tables_can_be_owned_and_keeps_its_secret(book):
    magic = MagicRoller(3, book, Roller(1))
    finds = [magic.find(kind, row) for kind in MAGIC_TYPES for row in item_rows(kind, book)]
    for found in [each for find in (*finds, magic.holy_sword()) for each in find.items]:
        owned = item_from(found, book)
        assert (owned.name, owned.plus, owned.magic.xp) == (found.apparent, found.bonus, found.xp)
        assert owned.ware.name == (found.base or found.apparent)
        assert bool(owned.magic.banes) == (
            bool(found.base) and (" vs. " in found.name or "Flam" in found.name)
        )


def test_only_what_was_surely_won_where_the_party_went_is_taken_as_won():
    def won(room, *visited):
        records = Records.of(LEVEL, room, Exploration(id="level/exploration", visited=visited))
        return [offer.trove for offer in rooms.won_in_play(records, Haul())]

    assert won(LAIR) == []
    assert won(LAIR, "room-1") == [False]
    assert won(replace(LAIR, taken=True), "room-1") == [False, True]


def test_a_haul_begun_before_a_restock_counts_the_old_once_and_leaves_the_new(book):
    taken = replace(LAIR, taken=True)
    records = Records.of(LEVEL, taken)
    begun = everything(records, book)
    restocked = replace(LAIR, cleared=False, attempts={"monsters": 1})
    records.apply(rooms.keeping_winnings(Change("", [restocked]), records))
    assert rooms.offers(records, begun) == []
    records.apply(Change("", rooms.counted_rooms(begun, records)))
    assert (records.get(Room, LAIR.id), rooms.offers(records, Haul())) == (restocked, [])
    records.apply(Change("", [taken]))
    records.apply(rooms.keeping_winnings(Change("", remove=[taken]), records))
    assert everything(records, book).monster_xp == 200


@pytest.mark.parametrize(
    "operation",
    [
        lambda chosen: room_edits.restock(chosen),
        lambda chosen: room_edits.reroll(chosen),
        lambda chosen: room_edits.set_trove(chosen, None),
        lambda chosen: map_drawing.delete_rooms(LEVEL, chosen.records, chosen.rooms),
        lambda chosen: places.make_major(chosen.rooms[0], "master", chosen.records),
    ],
    ids=["restock", "re-roll", "treasure", "delete", "Major Room"],
)
def test_an_operation_by_itself_keeps_what_was_won_for_the_haul(book, operation):
    taken = replace(LAIR, taken=True)
    level = replace(LEVEL, table=(Monster(name="Kobold"),))
    records = Records.of(Dungeon(id="Deeps", name="Deeps", site="mine", seed=1), level, taken)
    records.apply(operation(room_edits.ChosenRooms(level, [taken], book, records)))
    haul = everything(records, book)
    assert (haul.monster_xp, haul.in_gold) == (200, 191)


def test_unticking_a_room_takes_it_out_of_the_haul():
    records = Records.of(LEVEL, replace(LAIR, taken=True))
    records.apply(rooms.keeping_winnings(Change("", [replace(LAIR, cleared=False)]), records))
    assert rooms.offers(records, Haul()) == []


@pytest.mark.parametrize("begun_first", [False, True])
def test_a_deleted_level_leaves_its_haul_to_be_counted_once(book, begun_first):
    went = Exploration(id="level/exploration", visited=("room-1",))
    records = Records.of(LEVEL, replace(LAIR, taken=True), went)
    begun = everything(records, book)
    records.apply(subjects.delete(LEVEL, records))
    assert rooms.offers(records, begun) == []
    haul = (
        begun if begun_first else rooms.pulled(Haul(), rooms.won_in_play(records, Haul()), "solstice", book)
    )
    assert (haul.monster_xp, haul.in_gold) == (200, 191)
    assert "Coins from room 1, First" in [each.name for each in haul.treasure]
    records.apply(Change("", rooms.counted_rooms(haul, records)))
    assert rooms.offers(records, Haul()) == []
