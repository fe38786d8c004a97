"""Adding, numbering and ordering a level's rooms. Rooms are always in the order of their keys."""

import re
from collections.abc import Iterable, Sequence
from itertools import count
from string import ascii_lowercase

from msgspec.structs import replace

from delvebook.core import limits
from delvebook.core.errors import Refusal
from delvebook.dungeon.level import Level, Room, room_id
from delvebook.dungeon.maps.caches import in_runs

LONGEST_KEY = 40
_NUMBER = re.compile(r"\d{1,9}", re.ASCII)


def new_rooms(level: Level, keys: Iterable[str], others: Sequence[Room] = ()) -> list[Room]:
    taken = {room.id for room in others}
    return [Room(id=room_id(level.id, key, taken), key=key) for key in keys]


def last_number(rooms: Sequence[Room]) -> int:
    return max(_last_numbers(rooms), default=0)


@in_runs
def _last_numbers(rooms: Sequence[Room]) -> int:
    numbers = (
        int(number) for room in rooms if room.key[:1].isdigit() for number in _NUMBER.findall(room.key)
    )
    return max(numbers, default=0)


def added(level: Level, rooms: Sequence[Room], how_many: int) -> list[Room]:
    """Numbered on from the highest number in use."""
    limits.ROOMS.check(len(rooms) + how_many)
    last = last_number(rooms)
    return new_rooms(level, map(str, range(last + 1, last + 1 + how_many)), rooms)


def inserted(level: Level, rooms: Sequence[Room], after: Room) -> Room:
    """12a after 12, and 12b after 12a, so that no other number changes."""
    limits.ROOMS.check(len(rooms) + 1)
    return new_rooms(level, [free_key(after.key, {room.key.casefold() for room in rooms})], rooms)[0]


def free_key(after: str, used: set[str]) -> str:
    """The first of 12a, 12b and so on that is not among `used`, to which it is added."""
    stem = re.sub(r"(?<=\d)[a-y]$", "", after)
    keys = (stem + "z" * rounds + letter for rounds in count() for letter in ascii_lowercase)
    key = next(key for key in keys if key.casefold() not in used and key > after)
    used.add(key.casefold())
    return key


def with_key(room: Room, typed: str, rooms: Sequence[Room]) -> Room:
    key = " ".join(typed.split())
    if not key or len(key) > LONGEST_KEY:
        raise Refusal(f"A room needs a number of up to {LONGEST_KEY} characters, such as 12 or 12a.")
    if any(other.key.casefold() == key.casefold() and other.id != room.id for other in rooms):
        raise Refusal(f"There is already a room {key}. Choose another number, or move this room up or down.")
    return replace(room, key=key)


def renumbered(rooms: Sequence[Room], first: int = 1) -> list[Room]:
    return _keyed(rooms, map(str, count(first)))


def moved(rooms: Sequence[Room], ids: set[str], before: int) -> list[Room]:
    """The rooms `ids` go in front of the room at `before`. The numbers stay in place, so rooms trade them."""
    ahead = [room for room in rooms[:before] if room.id not in ids]
    behind = [room for room in rooms[before:] if room.id not in ids]
    return _keyed(
        [*ahead, *(room for room in rooms if room.id in ids), *behind], [room.key for room in rooms]
    )


def _keyed(rooms: Sequence[Room], keys: Iterable[str]) -> list[Room]:
    """Only those whose key changes."""
    return [replace(room, key=key) for room, key in zip(rooms, keys, strict=False) if key != room.key]
