from random import Random

import pytest
from msgspec.structs import replace

from delvebook.core.records import Change, Records
from delvebook.dungeon.level import Level, Room
from delvebook.dungeon.maps.plan import Area, Plan
from delvebook.stocking.imported import ImportedLevel, ImportedRoom
from delvebook.stocking.merge import import_change
from delvebook.stocking.workbench import Workbench
from tests.support.records import BOOK
from tests.support.stocking import a_level

PLAN = Plan((Area("1", 0, 0, 2, 2),))


class Desk:
    def __init__(self):
        self.records = Records.of(a_level())

    @property
    def level(self):
        return self.records.all(Level)[0]

    @property
    def room(self):
        return self.records.all(Room, self.level.id)[0]

    def take(self, notes, plan=None, level_notes="", mode=""):
        source = ImportedLevel(
            rooms=(ImportedRoom("1", notes=notes, mode=mode),), plan=plan, notes=level_notes
        )
        self.records.apply(import_change(self.level, source, self.records))
        return self.room.notes

    def put(self, room):
        self.records.apply(Change("Type", [room]))


def test_a_map_and_a_list_each_revise_only_their_own_notes():
    desk = Desk()
    desk.take("Rusty.")
    assert desk.take("A crown.", PLAN) == "Rusty.\nA crown."
    assert desk.take("Oiled.") == "Oiled.\nA crown."
    assert desk.take("A ring.", PLAN) == "Oiled.\nA ring."


def test_a_line_mended_in_the_app_stays_mended_when_the_same_list_comes_again():
    desk = Desk()
    desk.take("Two orsc.\nA well.")
    desk.put(replace(desk.room, notes="Two orcs.\nA well."))
    assert desk.take("Two orsc.\nA well.") == "Two orcs.\nA well."


def test_a_level_s_notes_are_revised_and_do_not_pile_up():
    desk = Desk()
    for name in ("Bob", "Rob"):
        desk.take("", level_notes=f"Damp.\n\nThe lord is {name}.")
    assert desk.level.notes == "Damp.\n\nThe lord is Rob."


def test_a_list_with_an_old_mode_does_not_hand_a_placed_trove_to_the_dice():
    desk = Desk()
    desk.take("Rusty.")
    bench = Workbench(desk.level, BOOK)
    desk.put(placed := bench.place_rolled_trove(desk.room, 9))
    desk.take("Rusty.", mode="random")
    assert bench.reroll(desk.room).trove == placed.trove


@pytest.mark.parametrize("seed", range(40))
def test_after_any_imports_the_room_has_the_last_list_and_all_that_was_typed(seed):
    dice, desk, typed = Random(seed), Desk(), []
    for turn in range(12):
        listed = dice.sample([f"Line {number}." for number in range(6)], dice.randint(1, 4))
        assert sorted(desk.take("\n".join(listed)).split("\n")) == sorted(listed + typed)
        if dice.random() < 0.4:
            lines = desk.room.notes.split("\n")
            typed.append(f"Typed {turn}.")
            lines.insert(dice.randint(0, len(lines)), typed[-1])
            desk.put(replace(desk.room, notes="\n".join(lines)))
