"""Which room of a level each room of a revised list is, and what the rooms are numbered afterwards."""

from collections import defaultdict
from collections.abc import Callable, Hashable, Sequence
from itertools import groupby
from zlib import crc32

from msgspec.structs import replace

from delvebook.core.wording import folded
from delvebook.dungeon.level import Room, in_order, room_id
from delvebook.dungeon.room_list import free_key
from delvebook.stocking.imported import ImportedLevel, ImportedRoom
from delvebook.stocking.revising import listed_lines, text_checksums

_LISTED_KEY = "key"
"""In `Room.imported`: the number that a list last gave the room, if it is not the one in the room's id."""


def paired(imported: ImportedLevel, existing: Sequence[Room]) -> list[Room | None]:
    """For each imported room, the existing room that it revises. Title and text count before number."""
    if imported.plan or not existing:
        by_key = {room.key.casefold(): room for room in existing}
        return [by_key.get(new.key.casefold()) for new in imported.rooms]
    return _Pairing(imported.rooms, in_order(existing)).result()


class _Pairing:
    """Rooms are named by their places in `new` and `old`."""

    def __init__(self, new: Sequence[ImportedRoom], old: Sequence[Room]) -> None:
        self._new, self._old = new, old
        self._new_text = [frozenset(text_checksums(room.seen, room.notes)) for room in new]
        self._old_text = [frozenset(listed_lines(room)) for room in old]
        self._pairs: dict[int, int] = {}
        self._taken: set[int] = set()

    def result(self) -> list[Room | None]:
        new, old = self._new, self._old
        self._by(
            lambda at: self._new_text[at] and (folded(new[at].title), self._new_text[at]),
            lambda at: (folded(old[at].title), self._old_text[at]),
        )
        self._by_title()
        self._by(self._new_text.__getitem__, self._old_text.__getitem__)
        self._by_shared_line()
        if any(new[at].key.casefold() != old[was].key.casefold() for at, was in self._pairs.items()):
            self._by_place()
        else:
            self._by(lambda at: new[at].key.casefold(), lambda at: old[at].key.casefold())
        return [old[self._pairs[at]] if at in self._pairs else None for at in range(len(new))]

    def _pair(self, at: int, was: int) -> None:
        self._pairs[at] = was
        self._taken.add(was)

    def _by(self, of_new: Callable[[int], Hashable], of_old: Callable[[int], Hashable]) -> None:
        """Pairs rooms that give the same value. Several alike pair in order, if both sides have as many."""
        groups: defaultdict[Hashable, tuple[list[int], list[int]]] = defaultdict(lambda: ([], []))
        for at in range(len(self._new)):
            if at not in self._pairs and (value := of_new(at)):
                groups[value][0].append(at)
        for was in range(len(self._old)):
            if was not in self._taken and (value := of_old(was)) in groups:
                groups[value][1].append(was)
        for news, olds in groups.values():
            if len(news) == len(olds):
                for at, was in zip(news, olds, strict=True):
                    self._pair(at, was)

    def _by_title(self) -> None:
        new, old = self._new, self._old
        titles, keys = {folded(room.title) for room in old}, {room.key.casefold() for room in old}
        # A list of further rooms may well have a "Corridor" of its own.
        is_revision = 2 * sum(folded(room.title) in titles for room in new) > len(new)
        self._by(
            lambda at: (is_revision or new[at].key.casefold() in keys) and folded(new[at].title),
            lambda was: folded(old[was].title),
        )

    def _by_shared_line(self) -> None:
        """A line that only one room has, on each side, follows a room that was renamed and edited."""
        news, olds = _only_owners(self._new_text), _only_owners(self._old_text)
        for line, at in news.items():
            if at not in self._pairs and line in olds and olds[line] not in self._taken:
                self._pair(at, olds[line])

    def _by_place(self) -> None:
        """Once numbers have shifted they say nothing, so the rest are told by the room that they follow."""
        runs = groupby(range(len(self._new)), self._pairs.__contains__)
        for gap in [list(places) for is_paired, places in runs if not is_paired]:
            first = last = self._pairs.get(gap[0] - 1, -1) + 1
            while last < len(self._old) and last not in self._taken:
                last += 1
            if len(gap) == last - first:
                for at, was in zip(gap, range(first, last), strict=True):
                    self._pair(at, was)
                continue
            namesakes = defaultdict(list)
            for was in reversed(range(first, last)):
                namesakes[folded(self._old[was].title)].append(was)
            for at in gap:
                if (title := folded(self._new[at].title)) and namesakes[title]:
                    self._pair(at, namesakes[title].pop())


def _only_owners(texts: Sequence[frozenset[int]]) -> dict[int, int]:
    owners = defaultdict(list)
    for at, lines in enumerate(texts):
        for line in sorted(lines):
            owners[line].append(at)
    return {line: places[0] for line, places in owners.items() if len(places) == 1}


def numbered(
    level_id: str, imported: ImportedLevel, existing: Sequence[Room], *, keep_typed: bool
) -> tuple[list[Room], list[Room]]:
    """The room, old or new, for each imported one, under its final key; then others that had to give way."""
    pairs = list(zip(imported.rooms, paired(imported, existing), strict=True))
    ids = {room.id for room in existing}
    if imported.plan:
        return [old or Room(id=room_id(level_id, new.key, ids), key=new.key) for new, old in pairs], []
    # A list that has changed no number of its own does not undo the referee's renumbering.
    keeps_ours = (
        keep_typed
        and not imported.is_saved_key
        and any(old for _, old in pairs)
        and all(_was_listed_as(old, new.key) for new, old in pairs if old)
    )
    listed = {new.key.casefold() for new, _ in pairs}
    ours = {room.key.casefold() for room in existing}
    used = listed | ours
    rooms = []
    for new, old in pairs:
        key = new.key
        if old and (keeps_ours or old.key.casefold() == key.casefold()):
            key = old.key
        elif keeps_ours and key.casefold() in ours:
            key = free_key(key, used)
        room = old or Room(id=room_id(level_id, key, ids), key=key)
        if not _was_listed_as(room, new.key):
            room = replace(room, imported={**room.imported, _LISTED_KEY: _key_checksum(new.key)})
        rooms.append(room if key == room.key else replace(room, key=key))
    revised, keys = {room.id for room in rooms}, {room.key.casefold() for room in rooms}
    in_the_way = [room for room in existing if room.id not in revised and room.key.casefold() in keys]
    return rooms, [replace(room, key=free_key(room.key, used)) for room in in_the_way]


def _key_checksum(key: str) -> tuple[int]:
    return (crc32(key.casefold().encode(errors="replace")),)


def _was_listed_as(room: Room, key: str) -> bool:
    if _LISTED_KEY in room.imported:
        return room.imported[_LISTED_KEY] == _key_checksum(key)
    return room.local_id.partition("~")[0] == f"room-{key.casefold()}"
