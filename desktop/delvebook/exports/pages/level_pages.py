"""A level on paper: its map, then its keyed room list, then the tables that go with it."""

import re
from collections.abc import Sequence

from delvebook.core.errors import Refusal
from delvebook.core.records import Records
from delvebook.core.rulebook import Rulebook
from delvebook.dungeon.dungeon import dungeon_of
from delvebook.dungeon.level import Level, Room, rooms_of
from delvebook.dungeon.maps.level_map import LevelMap
from delvebook.exports.pages import level_tables
from delvebook.exports.pages.prose import paragraphs
from delvebook.exports.pages.room_entries import room_entry
from delvebook.stocking.room_text import RoomText
from delvebook.stocking.ways import RoomWays, room_ways
from delvebook_printables.content import (
    Band,
    Bookmark,
    Chapter,
    Entry,
    Flow,
    MapPage,
    Masthead,
    Part,
    SideBySide,
    Together,
)
from delvebook_printables.drawing import MapDrawing


class EntryMemo:
    """Keeps the entries of the last key, so that after an edit only the rooms that changed are set again."""

    def __init__(self) -> None:
        self._wording: object = None
        self._layout: object = None
        self._ways: dict[str, RoomWays] = {}
        self._known: dict[str, tuple[Room, RoomWays | None, Entry]] = {}

    def entries(
        self, level: Level, rooms: Sequence[Room], records: Records, words: RoomText, dice: bool
    ) -> list[Entry]:
        ids_by_key = {room.key: room.id for room in rooms}
        layout = (LevelMap.of(level.id, records).plan, [(room.id, room.key) for room in rooms])
        if layout != self._layout:
            self._layout, self._ways = layout, room_ways(level, records)
        wording = (words.rules, words.book, dice)
        before = self._known if wording == self._wording else {}
        self._wording, self._known = wording, {}
        for room in rooms:
            known, ways = before.get(room.id), self._ways.get(room.id)
            if known is None or known[0] is not room or known[1] != ways:
                known = (room, ways, room_entry(room, ways, ids_by_key, words, dice))
            self._known[room.id] = known
        return [entry for _, _, entry in self._known.values()]


def level_parts(
    level: Level, records: Records, book: Rulebook, *, dice: bool = False, memo: EntryMemo | None = None
) -> list[Part]:
    """With `dice`, each room lists the rolls that stocked it."""
    rooms, words = rooms_of(level, records), RoomText(level.system, book)
    entries = (memo or EntryMemo()).entries(level, rooms, records, words, dice)
    tables: tuple[Band, ...] = (
        level_tables.wandering_table(
            level, words, Bookmark(f"{level.id} wandering", "Wandering monsters", 1)
        ),
        SideBySide(((level_tables.level_totals(rooms, words),), (level_tables.reaction_table(words),))),
        *level_tables.rival_party(level, words),
    )
    bands = (level_masthead(level), Flow((*paragraphs(level.notes, 7), *entries)), Together(tables))
    opening, head = Bookmark(level.id, level_title(level)), running_head(level, records)
    key = Bookmark(f"{level.id} key", "Key", 1)
    chart = chart_of(level, records)
    chapter = Chapter(head, bands, (key,) if chart else (opening, key), ("Room", "Rooms"), "Notes")
    return [MapPage(head, level_masthead(level), chart, opening), chapter] if chart else [chapter]


def chart_of(level: Level, records: Records, players: bool = False) -> MapDrawing | None:
    if not LevelMap.of(level.id, records).can_show(players=players):
        return None
    # Most levels that a batch command prints have no map, and need none of the code that draws one.
    from delvebook.exports.maps.chart import level_chart

    return level_chart(level, records, players)


def map_plate(level: Level, records: Records, *, players: bool) -> MapPage:
    chart = chart_of(level, records, players)
    if chart is None:
        raise Refusal(f"{level.name} has no map. Import one, or have one drawn.")
    if players:
        # Even the level's name may give something away.
        dungeon = dungeon_of(level, records).name
        return MapPage(dungeon, Masthead(dungeon or "Map"), chart)
    return MapPage(running_head(level, records), level_masthead(level), chart)


def level_title(level: Level) -> str:
    depth = f"Level {level.depth}"
    return level.name if _names_its_depth(level) else f"{depth}: {level.name}"


def level_masthead(level: Level) -> Masthead:
    return Masthead(level.name, "" if _names_its_depth(level) else f"Level {level.depth}")


def running_head(level: Level, records: Records) -> str:
    return " · ".join(filter(None, (dungeon_of(level, records).name, level_title(level))))


def _names_its_depth(level: Level) -> bool:
    return re.match(rf"level {level.depth}\b", level.name, re.IGNORECASE) is not None
