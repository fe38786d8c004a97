import csv
import io
from random import Random

import msgspec
import pytest

from delvebook.core.records import Change, Records
from delvebook.dungeon.level import Mode, rooms_of
from delvebook.dungeon.monster import Group, Monster
from delvebook.exports.json_facts import level_facts
from delvebook.exports.text import key_text
from delvebook.importers.sources import read_source, read_text
from delvebook.stocking.imported import ImportedLevel, ImportedRoom
from delvebook.stocking.merge import import_change
from delvebook.views.level import level_view
from tests.support.maps import WATABOU, stocked
from tests.support.records import bare_level

AWKWARD = [
    *(
        "## 99. Not a room",
        "1. Sleep",
        "**bold** and _thin_",
        "```",
        "---",
        "> said",
        "- item",
        "-",
        "=1+1",
        "'=2",
    ),
    *(
        "<!-- end -->",
        "<b>D&D</b> &amp;",
        "back\\slash",
        'a | b; c, "d"',
        "[link](here)",
        "Zośka 王",
        "@home",
        "C#",
    ),
]


def as_json(level):
    return msgspec.json.encode(level_facts(level)).decode()


FORMS = {".md": key_text.markdown, ".csv": key_text.csv, ".json": as_json}


@pytest.mark.parametrize("suffix", FORMS)
@pytest.mark.parametrize("seed", range(12))
def test_a_key_imports_again_as_it_was(tmp_path, book, suffix, seed):
    dice = Random(seed)

    def text():
        return dice.choice(["\n", "\n\n", "\n    ", " "]).join(dice.sample(AWKWARD, dice.randint(0, 4)))

    keys = ["1", "2", "2a", "16-17", "B12", "Crypt", "3.1", "No. 9"]
    rooms = [
        ImportedRoom(key, dice.choice(["", *AWKWARD]), text(), text(), dice.choice(list(Mode)))
        for key in keys
    ]
    level, records = stocked(ImportedLevel(rooms=tuple(rooms), notes=text()), book)
    path = tmp_path / f"key{suffix}"
    path.write_bytes(FORMS[suffix](level_view(level, records, book)).encode())
    again = read_source(path).as_one()
    assert [(room.key, room.title, room.notes, room.seen, room.mode) for room in again.rooms] == [
        (room.key, room.title, room.notes, room.description, room.mode) for room in rooms_of(level, records)
    ]
    assert again.notes == ("" if suffix == ".csv" else level.notes)
    assert records.apply(import_change(level, again, records)).edits == ()


@pytest.mark.parametrize("write", [key_text.text, key_text.markdown, key_text.csv])
def test_what_was_stocked_is_in_the_key(book, write):
    level, records = stocked(read_text("\n".join(f"{key}. Hall" for key in range(1, 41))).as_one(), book)
    key, rooms = write(level_view(level, records, book)), rooms_of(level, records)
    groups = [group for room in rooms for group in room.monsters]
    assert groups
    assert all(f"hp {', '.join(map(str, group.hp))}." in key for group in groups)
    assert key.count("Worth ") == sum(bool(room.trove) for room in rooms) > 0


def test_exits_follow_a_renumbered_or_deleted_room(book):
    level, records = stocked(read_text(WATABOU).as_one(), book)
    _, second, third = rooms_of(level, records)
    records.apply(Change("", [msgspec.structs.replace(second, key="7")], [third]))
    assert "east: locked door to 7; south: secret door, then passage to an unkeyed room" in key_text.text(
        level_view(level, records, book)
    )


def test_no_cell_is_a_formula(book):
    rooms = [ImportedRoom(str(key), f"{sign}A1", f" {sign}A1") for key, sign in enumerate("=+-@")]
    _, *rows = csv.reader(
        io.StringIO(key_text.csv(level_view(*stocked(ImportedLevel(rooms=tuple(rooms)), book), book)))
    )
    assert [row[1:3] for row in rows] == [[f"'{sign}A1"] * 2 for sign in "=+-@"]


@pytest.mark.parametrize("write", [key_text.text, key_text.markdown, key_text.csv])
def test_a_cleared_room_names_its_monsters_without_their_figures(book, write):
    level, room = bare_level(1)
    bear = Monster(name="Werebear", hd="6", ac="2", move="9")
    room = msgspec.structs.replace(room, monsters=(Group(bear, (23,)),), cleared=True)
    key = write(level_view(level, Records.of(level, room), book))
    assert ("Cleared of Werebear." in key, "hp 23" in key) == (True, False)


@pytest.mark.parametrize("write", [key_text.text, key_text.markdown])
@pytest.mark.parametrize("features", ["", "Cobwebs."])
def test_our_own_dressing_is_credited_only_where_it_is_written(book, write, features):
    level, room = bare_level(1)
    records = Records.of(level, msgspec.structs.replace(room, features=features))
    assert ("Delvebook's own" in write(level_view(level, records, book))) == bool(features)
