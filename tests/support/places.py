"""Whole dungeons, made by their seeds."""

import re
from functools import cache

from delvebook.core.records import Records
from delvebook.core.rulebook.tables import book_table
from delvebook.dungeon.dungeon import Dungeon, levels_of
from delvebook.dungeon.maps.level_map import plan_of
from delvebook.exports.json_facts import dungeon_facts, level_facts
from delvebook.stocking.sites.making import DungeonRequest, make_dungeon
from delvebook.stocking.sites.pointers import dungeon_rooms
from delvebook.stocking.sites.survey import Survey
from delvebook.stocking.sites.tables import DoingRow, HazardRoomRow, MajorRow, RoomRow, TraceRow, items, sites
from delvebook.views.dungeon import dungeon_view
from delvebook.views.level import level_view
from tests.support.records import BOOK

SITES = list(sites(BOOK))


@cache
def _made(request):
    return make_dungeon(request, BOOK)


def rows_of(place):
    """By title, the rows that its rooms may have come from."""
    site = place.dungeon.site
    tables = {
        "places.rooms": RoomRow,
        "places.majors": MajorRow,
        "hazards.rooms": HazardRoomRow,
        f"site_{site}.hazards": HazardRoomRow,
        f"site_{site}.traces": TraceRow,
        f"site_{site}.rooms": RoomRow,
        f"site_{site}.majors": MajorRow,
    }
    rows = [row for table, row_type in tables.items() for row in BOOK.rows(table, row_type)]
    return {row.title: row for row in rows if site in items(row.sites or site)}


def named_by(cell):
    """The monsters that a cell names, by themselves or by their sort."""
    sorts = {row["sort"]: items(row["names"]) for row in book_table("inhabitants.sorts").rows}
    return [name for word in items(cell) for name in sorts.get(word, [word])]


def tenants_of(place):
    return [
        *BOOK.rows(f"site_{place.dungeon.site}.tenants", DoingRow),
        *BOOK.rows("places.tenants", DoingRow),
    ]


class Place:
    def __init__(self, seed=1, records=None, **asked):
        self.records = records or Records.of(*_made(DungeonRequest(seed=seed, **asked)))

    @property
    def dungeon(self):
        return self.records.all(Dungeon)[0]

    @property
    def levels(self):
        return levels_of(self.dungeon.id, self.records)

    @property
    def rooms(self):
        return dungeon_rooms(self.dungeon.id, self.records)

    def surveys(self):
        """For each level, its rooms and their settings, both by local id."""
        for level in self.levels:
            rooms = {room.local_id: room for room in self.rooms if room.owner_id == level.id}
            yield rooms, Survey(plan_of(level.id, self.records), list(rooms), is_top=False).places

    def views(self):
        return {
            room.id: room for level in self.levels for room in level_view(level, self.records, BOOK).rooms
        }

    def facts(self):
        levels = [level_facts(level_view(level, self.records, BOOK)) for level in self.levels]
        return {**dungeon_facts(dungeon_view(self.dungeon, self.records)), "levels": levels}

    def details(self, kind):
        """Each with its room and its place there."""
        return [
            (room, at, each)
            for room in self.rooms
            for at, each in enumerate(room.details)
            if each.kind == kind
        ]

    def sentences(self):
        """All the prose of its rooms."""
        texts = []
        for room in [room for level in self.facts()["levels"] for room in level["rooms"]]:
            texts += [room["seen"], *[each["text"] for each in room["details"] if each["kind"] != "faction"]]
            texts += [text for each in room["hazards"] for text in (each["clue"], each["text"])]
            texts += [
                each["doing"] for each in room["monsters"] if not each["doing"].startswith("waiting on")
            ]
            texts.append((room["treasure"] or {}).get("protection") or "")
        return [
            each for text in texts for each in re.split(r"(?<=[.!?])(?<!Mrs\.)(?<!Mr\.)”? +", text) if each
        ]
