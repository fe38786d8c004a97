"""Rooms in the order read, parted into levels wherever the numbering starts again."""

import re
from collections.abc import Iterator, Sequence
from itertools import count, product
from string import ascii_lowercase, ascii_uppercase

from msgspec import Struct
from msgspec.structs import replace

from delvebook.core import limits
from delvebook.core.errors import Refusal
from delvebook.stocking.imported import ImportedLevel, ImportedRoom, WrittenTable

_NUMBER = re.compile(r"\d{1,9}")


class Heading(Struct, frozen=True):
    """What stands between rooms and belongs to none."""

    dungeon: str = ""
    name: str = ""
    notes: str = ""
    table: WrittenTable | None = None


_NOTHING = Heading()


class ListedRoom(Struct, frozen=True, gc=False):
    """A room as it stands in its source, with whatever comes between it and the room before."""

    room: ImportedRoom
    place: str
    heading: Heading = Heading()


def levels_of(entries: Sequence[ListedRoom], name: str, closing: Heading = _NOTHING) -> list[ImportedLevel]:
    if not entries:
        raise Refusal(f"{name} has no rooms. Give each a line such as “12. Guard post”.")
    limits.ROOMS.check(len(entries))
    runs = list(_runs(entries))
    dungeon = entries[0].heading.dungeon
    return [_level(run, name, dungeon, closing if run is runs[-1] else _NOTHING) for run in runs]


def _number(key: str) -> int:
    found = _NUMBER.search(key)
    return int(found[0]) if found else 0


def _runs(entries: Sequence[ListedRoom]) -> Iterator[Sequence[ListedRoom]]:
    """A run begins where the numbers last fell back, once a key has come round again."""
    start = fell_back = previous = 0
    seen: set[str] = set()
    for at, entry in enumerate(entries):
        if not (key := entry.room.key.casefold()):
            continue
        number = _number(key)
        if number < previous or (key in seen and entry.heading.name):
            fell_back = at
        goes_on = at + 1 < len(entries) and _number(entries[at + 1].room.key) > previous > number
        if key in seen and fell_back > start and (entry.heading.name or not goes_on or fell_back < at):
            yield entries[start:fell_back]
            start, seen = fell_back, {each.room.key.casefold() for each in entries[fell_back:at]}
        if key in seen and goes_on:
            fell_back = start
        seen.add(key)
        previous = number
    yield entries[start:]


def _level(run: Sequence[ListedRoom], name: str, dungeon: str, closing: Heading) -> ImportedLevel:
    taken = {entry.room.key.casefold() for entry in run}
    numbers = count(max(map(_number, taken)) + 1)
    suffixes: dict[str, Iterator[str]] = {}
    rooms, warnings = [], []
    for entry in run:
        room, key = entry.room, entry.room.key.casefold()
        if not key:
            room = replace(room, key=str(next(numbers)))
        elif key in suffixes:
            suffix = next(each for each in suffixes[key] if key + each not in taken)
            warnings.append(
                f"{name} repeats the key {room.key} at {entry.place}. That room is {room.key}{suffix}."
            )
            room = replace(room, key=room.key + suffix)
            taken.add(key + suffix)
        else:
            suffixes[key] = letters(ascii_lowercase)
        rooms.append(room)
    headings = [*[entry.heading for entry in run], closing]
    return ImportedLevel(
        rooms=tuple(rooms),
        dungeon=dungeon,
        name=run[0].heading.name,
        notes="\n\n".join([heading.notes for heading in headings if heading.notes]),
        table=next((heading.table for heading in headings if heading.table), None),
        place=run[0].place,
        warnings=tuple(warnings),
    )


def letters(alphabet: str = ascii_uppercase) -> Iterator[str]:
    """A, B ... Z, AA, AB and so on."""
    return ("".join(each) for length in count(1) for each in product(alphabet, repeat=length))


def as_one(levels: Sequence[ImportedLevel], name: str) -> ImportedLevel:
    """Every room is kept. The later runs take a letter before their keys: B1, B2, then C1."""
    if len(levels) == 1:
        return levels[0]
    limits.ROOMS.check(sum(len(level.rooms) for level in levels))
    rooms, warnings = list(levels[0].rooms), list(levels[0].warnings)
    taken = {room.key.casefold() for room in rooms}
    prefixes = letters()
    next(prefixes)
    for level in levels[1:]:
        keys = [room.key for room in level.rooms]
        if not taken.isdisjoint(map(str.casefold, keys)):
            lettered = ([_prefixed(prefix, key) for key in keys] for prefix in prefixes)
            keys = next(each for each in lettered if taken.isdisjoint(map(str.casefold, each)))
            now = f"rooms are keyed {keys[0]} to {keys[-1]}" if len(keys) > 1 else f"room is keyed {keys[0]}"
            warnings.append(f"The numbering in {name} starts again at {level.place}. From there the {now}.")
        taken.update(map(str.casefold, keys))
        rooms += [replace(room, key=key) for room, key in zip(level.rooms, keys, strict=True)]
        warnings += level.warnings
    notes = "\n\n".join(filter(None, [level.notes for level in levels]))
    table = next((level.table for level in levels if level.table), None)
    return replace(levels[0], table=table, rooms=tuple(rooms), notes=notes, warnings=tuple(warnings))


def _prefixed(prefix: str, key: str) -> str:
    return prefix + key if key[0].isdigit() else f"{prefix}-{key}"
