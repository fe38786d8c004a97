"""A dungeon's rumours, true and false, each about a real room."""

from collections.abc import Collection, Sequence
from functools import partial

from msgspec.structs import replace

from delvebook.core.records import Records
from delvebook.dungeon.details import Need, Rumour
from delvebook.dungeon.level import Room
from delvebook.stocking.sites.clues import offers
from delvebook.stocking.sites.decks import Decks
from delvebook.stocking.sites.pointers import is_told, occupant, occupants_name
from delvebook.stocking.sites.tables import MajorRow, RumourRow, TraceRow, items

_RUMOURS: tuple[tuple[Need, bool], ...] = (
    ("master", True),
    ("major", True),
    ("major", True),
    ("lair", False),
    ("hoard", True),
    ("major", True),
    ("empty", False),
    ("lair", True),
    ("hoard", False),
    ("major", True),
    ("trap", True),
    ("secret", True),
    ("trap", False),
    ("major", True),
    ("empty", False),
    ("lair", True),
)
RUMOURS = 10


def deal_rumours(decks: Decks, rooms: Sequence[Room], kept: Sequence[Rumour], count: int) -> list[Rumour]:
    """About a third are false, and no two are about one room. One of a hoard tells of an unguarded one."""
    told = {each.pointer.room for each in kept if each.pointer}
    options = decks.shuffled([(room, pointer) for room in rooms for pointer in offers(room)])
    tables = (decks.own("majors"), "places.majors")
    of_majors = {
        row.title: row.rumour for table in reversed(tables) for row in decks.book.rows(table, MajorRow)
    }
    rumours: list[Rumour] = []
    for need, true in _RUMOURS if count > 1 else decks.shuffled(_RUMOURS):
        by_title = need not in ("master", "major")
        fitting = (
            pair
            for pair in options
            if pair[1].needs == need and pair[0].id not in told and not (by_title and pair[0].is_major)
            if not (need == "hoard" and pair[0].guarded)
            # What shows the fate of the place has a title that nobody would know it by.
            if not isinstance(decks.row_of(pair[0]), TraceRow)
        )
        room, pointer = next(fitting, (None, None))
        if room is None or pointer is None or len(rumours) == count:
            continue
        row: RumourRow | None = RumourRow(text=of_majors.get(pointer.about, ""), target="master")
        if by_title:
            monster = occupant(room)
            suits = partial(_is_rumour_of, need, true, monster.kind if monster else "")
            row = decks.deal("clues.rumours", RumourRow, suits)
        if row and row.text:
            told.add(room.id)
            text = row.text.replace("{founder}", decks.dungeon.founder)
            pointer = replace(pointer, kinds=items(row.kinds))
            rumours.append(Rumour(text=text, true=true, truth=row.truth, pointer=pointer))
    return decks.shuffled(rumours)


def as_heard(rumour: Rumour, room_ids: Collection[str], records: Records) -> Rumour:
    """If it tells of one of those rooms, its words are fixed as they now read, whatever moves in."""
    pointer = rumour.pointer
    if not (pointer and pointer.room in room_ids and is_told(rumour, records)):
        return rumour
    room = records.get(Room, pointer.room)
    if pointer.needs == "lair" and not rumour.edited and (monster := occupant(room)):
        pointer = replace(pointer, about=monster.name)
    text, truth = (each.replace("{monsters}", occupants_name(room)) for each in (rumour.text, rumour.truth))
    return replace(rumour, text=text, truth=truth, pointer=pointer, edited=True)


def _is_rumour_of(need: str, true: bool, kind: str, row: RumourRow) -> bool:
    return (row.target, row.true) == (need, true) and (not row.kinds or kind in items(row.kinds))
