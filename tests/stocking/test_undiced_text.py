"""Text that places nothing and still keeps the dice off: unknown monsters, and `No treasure`."""

import pytest

from delvebook.core.records import Records
from delvebook.core.rulebook import Rulebook
from delvebook.dungeon.level import Mode, Room
from delvebook.dungeon.monster import Monster
from delvebook.stocking.imported import ImportedLevel, ImportedRoom, Undiced
from delvebook.stocking.merge import import_change
from delvebook.stocking.monsters.bestiary import with_own_monster
from delvebook.stocking.written_contents import with_written_found, written_in
from tests.support.batch import batch_json
from tests.support.records import BOOK
from tests.support.stocking import a_level

LEVEL = a_level()


def undiced(text, title=""):
    return [each for each in written_in(text, 1, BOOK, title=title) if isinstance(each, Undiced)]


@pytest.mark.parametrize(
    ("text", "names"),
    [
        ("3 stirges.", ["3 stirges"]),
        ("Stirges (2d4) in the rafters.", ["Stirges (2d4)"]),
        ("Two orcs and an owlbear.", ["an owlbear"]),
        ("A gelatinous cube fills the passage.", ["A gelatinous cube"]),
        ("Harpies nest on the ledge.", ["Harpies"]),
        ("Five grimlings lurk behind the door.", ["Five grimlings"]),
        ("A huge snarfle sleeps here.", ["A huge snarfle"]),
        ("2 mud wumps (hp 4, 5).", ["2 mud wumps"]),
        ("4 giant bats.", ["4 giant bats"]),
        ("A pack of wolves sleeps here.", ["wolves"]),
        ("The ceiling is infested with stirges.", ["stirges"]),
        ("This is the lair of an owlbear.", ["an owlbear"]),
        ("An owlbear (AC 5, HD 5) and 3 stirges.", ["3 stirges"]),
        ("The abandoned lair of an owlbear.", []),
        ("2d4 glorps.", ["2d4 glorps"]),
        ("Monster: flumph.", ["flumph"]),
        ("4 cultists chant at the altar.", ["4 cultists"]),
        *[
            (text, [])
            for text in (
                *("3 giant rats.", "6 kobold guards.", "3 stirges (AC 7, HD 1).", "An evil high priest."),
                *("3 barrels stand here.", "A statue of a harpy.", "Four dead stirges.", "Bat droppings."),
                *("The 3 stirges in room 4 hear it.", "Treasure: 2d6 gems.", "Two pipes feed the pool."),
                *("Adventurers have looted it.", "A guard room.", "A snake-shaped handle.", "A bear trap."),
                *("1d6 torches.", "A fighter can lift the gate.", "A thief may pick the lock."),
                *("Guard post.", "A giant mushroom.", "A dragon skull.", "A red dragon."),
            )
        ],
    ],
)
def test_a_creature_that_the_bestiary_lacks_is_named(text, names):
    assert [name for each in undiced(text) for name in each.unknown] == names


@pytest.mark.parametrize(
    ("kinds", "texts"),
    [
        (
            ["monsters", "treasure"],
            [
                *("Empty.", "EMPTY", "An empty room.", "This room is empty.", "Dusty and empty."),
                *("Nothing here.", "Nothing of interest.", "No monsters or treasure.", "Cobwebs. Empty."),
                *("The cave is empty except for a few bones.", "Monsters: none. Treasure: none."),
                *("Old barracks, now empty.", "There is nothing in this room.", "No monsters, no treasure."),
            ],
        ),
        (
            ["monsters"],
            [
                *("No monsters here.", "There are no creatures in it.", "Unoccupied.", "Nobody is here."),
                *("The hall is deserted.", "Nothing lives here.", "Empty but for 50 gp.", "Monster: -"),
            ],
        ),
        (
            ["treasure"],
            [
                *("No treasure.", "3 orcs. They have no treasure.", "There is nothing of value here."),
                *("2 ghouls. The room is otherwise empty.", "Treasure: nil", "No traps or loot."),
            ],
        ),
        (
            [],
            [
                *("The chest is empty.", "An empty chest.", "Empty book shelves", "The room seems empty."),
                *("No wandering monsters come here.", "If there are no monsters, a bell rings."),
                *("A barrel (empty).", "The lever does nothing.", "Room 5 is empty.", "A well, empty."),
                *("A fountain. It is empty.", "No treasure except 5 gp.", "Pull the lever: nothing."),
            ],
        ),
    ],
)
def test_a_room_is_said_to_have_none(kinds, texts):
    assert {text: [each.kind for each in undiced(text)] for text in texts} == dict.fromkeys(texts, kinds)


@pytest.mark.parametrize(
    ("text", "groups"),
    [
        ("Two ghouls and an owlbear (AC 5, HD 5).", [("Owlbear", "5", ()), ("Ghoul", "2", ())]),
        ("Two ghouls and a glorp (AC 5, HD 5).", [("Glorp", "5", ()), ("Ghoul", "2", ())]),
        ("3 stirges (AC 7, HD 2) and 2 orcs.", [("Stirge", "2", ()), ("Orc", "1", ())]),
        ("2 orcs and a stirge (hp 4).", [("Orc", "1", ())]),
        ("The door is guarded by orcs.", [("Orc", "1", ())]),
        ("The ghouls here have piled up rubble.", [("Ghoul", "2", ())]),
    ],
)
def test_each_of_a_room_s_monsters_is_placed_with_only_its_own_figures(text, groups):
    placed = [each for each in written_in(text, 1, BOOK) if not isinstance(each, Undiced)]
    assert [(each.monster.name, each.monster.hd, each.hp) for each in placed] == groups


def test_a_title_may_say_that_the_room_is_empty():
    assert len(undiced("Dust and cobwebs.", "Empty room")) == 2
    assert not undiced("Dust and cobwebs.", "The Empty Throne")


def test_the_dice_do_not_contradict_the_text(tmp_path):
    texts = ("3 stirges.", "No monsters here.", "Empty.", "No treasure.")
    key = "".join(f"{at + 1}. Hall\n{texts[at % 4]}\n" for at in range(200))
    (path := tmp_path / "a.txt").write_text(key, encoding="utf-8")
    rooms = batch_json("stock", path, "--keep-contents", "--seed", 1)["rooms"]
    held = [
        [any(room[part] for room in rooms[at::4]) for part in ("monsters", "treasure")] for at in range(4)
    ]
    assert held == [[False, True], [False, True], [False, False], [True, False]]


def imported(records, notes, book=BOOK):
    key = ImportedLevel(rooms=(ImportedRoom("1", "Ovens", notes),))
    key = with_written_found(key, records.all(Room, LEVEL.id) or [None], LEVEL, book)
    records.apply(import_change(LEVEL, key, records))
    return records.all(Room, LEVEL.id)[0]


@pytest.mark.parametrize("first", ["Empty.", "3 stirges. No treasure.", "3 stirges and 2 orcs."])
def test_a_revised_text_lifts_what_the_old_one_ruled_out(first):
    records = Records.of(LEVEL)
    room = imported(records, first)
    assert imported(records, first) == room
    room = imported(records, "3 stirges (AC 7, HD 1). 40 gp.")
    assert ([each.monster.name for each in room.monsters], room.trove.coins.gp) == (["Stirge"], 40)
    assert not imported(records, first).trove
    room = imported(records, "Warm.")
    assert (room.has_lock, room.mode, room.keyed, room.monsters) == (False, Mode.RANDOM, (), ())


def test_the_same_key_places_a_monster_that_has_since_joined_the_bestiary():
    records = Records.of(LEVEL)
    assert imported(records, "3 stirges.").guarded
    book = Rulebook(with_own_monster(BOOK, Monster(name="Stirge", ac="7")))
    assert [(each.monster.ac, each.count) for each in imported(records, "3 stirges.", book).monsters] == [
        ("7", 3)
    ]


@pytest.mark.parametrize(
    "text", ["3 tiger beetles", "2 giant fire beetles", "4 crab spiders", "6 driver ants", "2 sea snakes"]
)
def test_another_species_is_not_taken_for_the_bestiarys_vermin(text):
    assert written_in(text, 1, BOOK) == [Undiced("monsters", (text,))]
