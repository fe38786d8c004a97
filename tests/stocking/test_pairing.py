from random import Random

import pytest
from msgspec.structs import replace

from delvebook.core.records import Change, Records
from delvebook.dungeon.level import rooms_of
from delvebook.stocking.imported import ImportedLevel, ImportedRoom
from delvebook.stocking.merge import import_change
from tests.support.stocking import a_level

LEVEL = a_level()


def take(records, *rooms, first=1):
    """Imports rooms written as `Title: notes`, and gives each room's key, title and first key."""
    listed = [ImportedRoom(str(key), *room.split(": ")) for key, room in enumerate(rooms, first)]
    records.apply(import_change(LEVEL, ImportedLevel(rooms=tuple(listed)), records))
    return [f"{room.key} {room.title} {room.local_id[5:]}" for room in rooms_of(LEVEL, records)]


@pytest.mark.parametrize(
    ("before", "after", "expected"),
    [
        (
            ["Gate", "Post", "Vault"],
            ["Gate", "Privy", "Post", "Vault"],
            "1 Gate 1,2 Privy 2~2,3 Post 2,4 Vault 3",
        ),
        (["Gate", "Post", "Vault"], ["Gate", "Vault"], "1 Gate 1,2 Vault 3,2a Post 2"),
        (["Gate", "Post"], ["Gate", "Watch"], "1 Gate 1,2 Watch 2"),
        (["Gate: Rusty.", "Post: Benches."], ["Watch: Benches.", "Porch: Rusty."], "1 Watch 2,2 Porch 1"),
        (["Gate", "Cell", "Cell"], ["Gate", "Pit", "Cell", "Cell"], "1 Gate 1,2 Pit 2~2,3 Cell 2,4 Cell 3"),
        (
            ["Gate", "Post", "Vault"],
            ["Pit", "Gate", "Watch", "Vault"],
            "1 Pit 1~2,2 Gate 1,3 Watch 2,4 Vault 3",
        ),
    ],
)
def test_rooms_pair_by_title_and_text_before_number(before, after, expected):
    take(records := Records.of(LEVEL), *before)
    assert take(records, *after) == expected.split(",")


def test_a_list_of_further_rooms_may_repeat_a_title():
    take(records := Records.of(LEVEL), "Gate", "Corridor")
    assert take(records, "Corridor", "Pit", first=3) == [
        "1 Gate 1",
        "2 Corridor 2",
        "3 Corridor 3",
        "4 Pit 4",
    ]


def test_a_list_with_its_old_numbers_does_not_undo_a_renumbering():
    take(records := Records.of(LEVEL), "Gate", "Post")
    gate, post = rooms_of(LEVEL, records)
    records.apply(Change("Move", [replace(gate, key="2"), replace(post, key="1")]))
    assert take(records, "Gate", "Post: Benches.") == ["1 Post 2", "2 Gate 1"]
    assert rooms_of(LEVEL, records)[0].notes == "Benches."


@pytest.mark.parametrize("seed", range(20))
def test_however_a_list_is_reordered_each_title_keeps_its_room(seed):
    dice, records, ids = Random(seed), Records.of(LEVEL), {}
    titles = [f"Hall {number}" for number in range(6)]
    for turn in range(5):
        take(records, *titles)
        rooms = rooms_of(LEVEL, records)
        assert [room.title for room in rooms] == titles
        assert all(ids.setdefault(room.title, room.id) == room.id for room in rooms)
        titles = dice.sample([*titles, f"Cave {turn}"], len(titles) + 1)
