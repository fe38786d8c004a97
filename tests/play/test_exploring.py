"""What stays revealed when a level's map is generated again, and what counts as behind a secret door."""

import pytest
from msgspec.structs import replace

from delvebook.dungeon.maps.generator import generate
from delvebook.dungeon.maps.layout import finished
from delvebook.dungeon.maps.plan import EAST, Area, Door, Plan, Stairs
from delvebook.play.exploring import (
    Exploration,
    find_door,
    is_secret,
    on_new_map,
    reveal_passage,
    reveal_room,
)
from tests.support.run import row_of_rooms


@pytest.mark.parametrize("seed", range(5))
def test_a_new_map_reveals_no_more_of_the_passages_that_it_keeps(seed):
    plan = generate(20, seed)
    seen = reveal_room(Exploration(id="level/exploration"), plan, plan.areas[0].room)
    seen = reveal_passage(seen, plan, plan.passages[len(plan.passages) // 2])
    again = on_new_map(seen, plan, plan)
    assert (again.passages, again.rooms) == (seen.passages, seen.rooms)
    assert again.ways_on


def ring():
    """Rooms a and b above c and d, joined in a ring. The door from a towards b is secret."""
    corners = {"a": (0, 0), "b": (7, 0), "c": (0, 7), "d": (7, 7)}
    return finished(
        Plan(
            areas=tuple(Area(room, x, y, 3, 3) for room, (x, y) in corners.items()),
            passages=tuple(cell for n in range(3, 7) for cell in ((n, 1), (n, 8), (1, n), (8, n))),
            doors=(Door((3, 1), EAST, "secret"),),
        )
    )


def having_seen(plan, *rooms):
    seen = Exploration(id="level/exploration")
    for room in rooms:
        seen = reveal_room(seen, plan, room)
    return seen


@pytest.mark.parametrize(
    ("rooms", "square", "secret"),
    [
        ("a", (4, 1), True),
        ("a", (8, 1), True),
        ("a", (1, 8), False),
        ("a", (5, 8), False),
        ("acd", (8, 1), False),
        ("acd", (4, 1), True),
        ("acdb", (4, 1), False),
    ],
)
def test_what_is_behind_a_secret_door_is_secret_until_the_party_has_come_round_to_it(rooms, square, secret):
    plan = ring()
    seen = having_seen(plan, *rooms)
    assert is_secret(seen, plan, square) == secret
    assert not is_secret(find_door(seen, plan, plan.doors[0]), plan, square)


def test_stairs_from_above_in_a_hidden_room_leave_it_secret_from_this_side():
    plan = replace(row_of_rooms(6), stairs=(Stairs((36, 0), (0, -1), "up"),))
    assert is_secret(having_seen(plan, "room-5"), plan, (36, 2))
    assert not is_secret(having_seen(plan), plan, (36, 2))
