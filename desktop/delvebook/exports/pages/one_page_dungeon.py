"""A small level on one page: map, terse key and wandering table."""

from delvebook.core.errors import Refusal
from delvebook.dungeon.level import Level, Room
from delvebook.exports.pages import level_tables
from delvebook.exports.pages.job import PrintJob
from delvebook.exports.pages.level_pages import linked_rooms, printed_map
from delvebook.exports.pages.prose import paragraphs
from delvebook.exports.pages.room_entries import terse_entry
from delvebook.views.level import level_view
from delvebook_printables.content import Bookmark, Masthead, OnePage

_TOO_LARGE = "This level is too large for one page. Print it as a spread."
_TOO_LONG = (
    "This level is too large for one page, by about {lines} lines. "
    "Shorten its longest rooms ({longest}) or its wandering table, or print it as a spread."
)
_MAP_TOO_LARGE = "This level's map is too large for one page. Print it as a spread, which divides it up."
_MOST_ROOMS = 80
"""No more than this could fit, so no time is spent on trying."""


def one_page_dungeons(job: PrintJob) -> list[OnePage]:
    return [_one_page(level, job) for level in job.levels]


def _one_page(stored: Level, job: PrintJob) -> OnePage:
    if job.records.count(Room, stored.id) > _MOST_ROOMS:
        raise Refusal(_TOO_LARGE)
    level = level_view(stored, job.records, job.book)
    key = (
        *paragraphs(level.notes, 7),
        *map(terse_entry, linked_rooms(level, job.records)),
        level_tables.wandering_list(level.wandering),
        *level_tables.credit(level),
    )
    names = level.names
    masthead = Masthead(names.dungeon, names.title) if names.dungeon else Masthead(names.title)
    return OnePage(
        masthead,
        printed_map(stored, job.records),
        key,
        _TOO_LONG,
        _MAP_TOO_LARGE,
        Bookmark(level.id, level.names.title),
    )
