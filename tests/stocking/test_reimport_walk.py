"""A key is revised at random and imported again, between bouts of play, restocking and typing."""

from contextlib import suppress
from itertools import count
from random import Random

import pytest
from msgspec.structs import replace

from delvebook.core.errors import Refusal
from delvebook.core.marked_text import plain
from delvebook.core.records import Change, Records
from delvebook.dungeon.level import Room
from delvebook.dungeon.monster import Monster
from delvebook.importers.sources import read_text
from delvebook.operations import rooms as edits
from delvebook.stocking.merge import import_change
from delvebook.ui.importing.proposal import propose
from tests.support.records import BOOK
from tests.support.stocking import a_level

LEVEL = a_level()
TITLES = ("Ovens", "Pantry", "Mill race", "Strongroom")
KINDS = ("Troll", "Ogre", "Mummy", "Wight", "Gargoyle", "Minotaur", "Wraith")
"""Too deep for the level's table, so only the file can bring them."""
PLURALS = {kind: "mummies" if kind == "Mummy" else f"{kind.lower()}s" for kind in KINDS}


OWN = Monster(name="Dough golem", hd="2", ac="9", number="1")


def has_own_monster(room):
    return any(each.monster.name == OWN.name for each in room.monsters)


def has_own_trove(room):
    return bool(room.trove and room.trove.notes)


class Walk:
    def __init__(self, seed):
        self.dice, self.serial, self.records = Random(seed), count(101), Records.of(LEVEL)
        self.file = {title: [] for title in TITLES}
        self.deleted, self.typed, self.gone = ({title: set() for title in TITLES} for _ in range(3))
        self.touched = set()
        for title in TITLES:
            self.file[title].append(self.prose())
            for _ in range(3):
                self.add_line(title)
        self.import_again()

    def room(self, title):
        return next(room for room in self.records.all(Room, LEVEL.id) if room.title == title)

    def text(self, title):
        return plain(f"{self.room(title).seen}\n{self.room(title).notes}")

    def prose(self):
        return f"The wall has {next(self.serial)} cracks in it."

    def contents(self, title):
        """What only the file can have put there. Its sums are odd, and the dice give tens."""
        room = self.room(title)
        names = {each.monster.name for each in room.monsters}.intersection(KINDS)
        return names | ({"gold"} if room.trove and room.trove.coins.gp % 10 else set())

    def written(self, title):
        text = " ".join(self.file[title])
        return {name for name, word in {**PLURALS, "gold": " gp"}.items() if word in text}

    def add_line(self, title):
        kind, lines = self.dice.choice([*KINDS, "gold", "gold", "seen", "seen", ""]), self.file[title]
        if kind == "seen" and not any(">" in line for line in lines):
            lines.insert(0, f"> You see {next(self.serial)} candles burning in the dark of this place.")
        elif kind in ("", "seen") or kind in self.written(title):
            lines.append(self.prose())
        else:
            serial = next(self.serial)
            lines.append(
                f"Under the ash: {serial}1 gp."
                if kind == "gold"
                else f"2 {PLURALS[kind]} watch {serial} eggs."
            )

    def delete_line(self, title):
        if len(lines := self.file[title]) > 1:
            self.deleted[title].add(lines.pop(self.dice.randrange(len(lines))).strip("> "))

    def reword_line(self, title):
        lines = self.file[title]
        at = self.dice.randrange(len(lines))
        self.deleted[title].add(lines[at].strip("> "))
        lines[at] = lines[at].replace(".", " now.")

    def renumber(self, title):
        self.file[title] = self.file.pop(title)

    def edit(self, operation, title):
        with suppress(Refusal):
            self.records.apply(operation(edits.ChosenRooms(LEVEL, [self.room(title)], BOOK, self.records)))

    def clear(self, title):
        if not self.room(title).cleared:
            self.touched.add(title)
            self.gone[title] |= self.contents(title) - {"gold"}
            self.edit(edits.toggle_cleared, title)

    def loot(self, title):
        if self.room(title).trove and not self.room(title).taken:
            self.touched.add(title)
            self.gone[title] |= self.contents(title) & {"gold"}
            self.edit(edits.toggle_taken, title)

    def slay_one_group(self, title):
        if len((room := self.room(title)).monsters) > 1 and not room.cleared:
            self.touched.add(title)
            self.gone[title].add(room.monsters[0].monster.name)
            self.records.apply(Change("", [replace(room, monsters=room.monsters[1:])]))

    def restock(self, title):
        self.clear(title)
        room = self.room(title)
        self.edit(edits.restock, title)
        assert self.room(title).cleared == (has_own_monster(room) or (room.taken and has_own_trove(room)))

    def type_note(self, title):
        self.typed[title].add(note := f"They left {next(self.serial)} spikes.")
        self.records.apply(edits.write(self.room(title), "notes", f"{self.room(title).notes}\n{note}"))

    def place_by_hand(self, title):
        """A monster of his own, and coins that he has counted again."""
        if not (room := self.room(title)).cleared:
            self.touched.add(title)
            self.edit(lambda chosen: edits.place_monster(chosen, OWN), title)
            if room.trove and not room.taken:
                self.edit(lambda chosen: edits.set_trove(chosen, replace(room.trove, notes="A key")), title)

    def import_again(self):
        rooms = [
            "\n".join([f"## {key}. {title}", *lines])
            for key, (title, lines) in enumerate(self.file.items(), 1)
        ]
        key = read_text("\n".join(rooms).replace("\n", "\n\n")).as_one()
        [found] = propose([key], [LEVEL], self.records, keep_typed=True, depth=1).levels
        self.records.apply(import_change(LEVEL, found, self.records))


@pytest.mark.parametrize("seed", range(40))
def test_nothing_is_lost_and_nothing_comes_back(seed):
    walk = Walk(seed)
    in_file = [walk.add_line, walk.delete_line, walk.reword_line] * 2 + [walk.renumber]
    acts = [
        *in_file,
        walk.clear,
        walk.loot,
        walk.slay_one_group,
        walk.restock,
        walk.type_note,
        walk.place_by_hand,
    ]
    for _ in range(8):
        for _ in range(4):
            walk.dice.choice(acts)(walk.dice.choice(TITLES))
        before = {title: (walk.room(title), walk.contents(title)) for title in TITLES}
        walk.import_again()
        assert len(walk.records.all(Room, LEVEL.id)) == len(TITLES)
        for title, (old, held) in before.items():
            room, text = walk.room(title), walk.text(title)
            assert all(text.count(line.strip("> ")) == 1 for line in [*walk.file[title], *walk.typed[title]])
            assert not any(line in text for line in walk.deleted[title])
            assert (room.id, room.cleared, room.taken, room.details) == (
                old.id,
                old.cleared,
                old.taken,
                old.details,
            )
            assert not (walk.contents(title) - held) & walk.gone[title]
            if (
                has_own_monster(old)
                or old.cleared
                or (old.visited and old.monsters and not old.monsters_locked)
            ):
                assert room.monsters == old.monsters
            if has_own_trove(old) or old.taken or (old.visited and old.trove and not old.trove_locked):
                assert room.trove == old.trove
            if title not in walk.touched:
                assert walk.contents(title) == walk.written(title)
