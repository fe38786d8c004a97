"""A small level on one page: map, terse key and wandering table."""

from delvebook.core.errors import Refusal
from delvebook.core.records import Records
from delvebook.core.rulebook import Rulebook
from delvebook.dungeon.dungeon import dungeon_of
from delvebook.dungeon.level import Level, Room, rooms_of
from delvebook.exports.pages import level_tables
from delvebook.exports.pages.level_pages import chart_of, level_title
from delvebook.exports.pages.prose import paragraphs
from delvebook.exports.pages.room_entries import line_spans, room_title
from delvebook.stocking.room_text import Line, RoomText, cleared_text, unfinished
from delvebook_printables.content import (
    BODY,
    TABLE,
    Block,
    Bookmark,
    Entry,
    Face,
    Masthead,
    OnePage,
    Span,
    Text,
)

_TOO_LARGE = "This level is too large for one page. Print its keyed room list instead."
_MOST_ROOMS = 80
"""No more than this could fit, so no time is spent on trying."""


def one_page_dungeon(level: Level, records: Records, book: Rulebook) -> OnePage:
    if records.count(Room, level.id) > _MOST_ROOMS:
        raise Refusal(_TOO_LARGE)
    words = RoomText(level.system, book)
    rooms = rooms_of(level, records)
    key: tuple[Block, ...] = (
        *paragraphs(level.notes, 7),
        *[_terse_entry(room, words) for room in rooms],
        level_tables.wandering_list(level, words),
        *level_tables.credit(rooms),
    )
    dungeon = dungeon_of(level, records).name
    masthead = Masthead(dungeon, level_title(level)) if dungeon else Masthead(level_title(level))
    return OnePage(
        masthead, chart_of(level, records), key, _TOO_LARGE, Bookmark(level.id, level_title(level))
    )


def _terse_entry(room: Room, words: RoomText) -> Entry:
    """One paragraph. The map gives its size and exits."""
    spans = [
        Span(f"{room.key}. ", Face.BOLD, BODY + 1),
        Span(room.title and f"{room.title}. ", Face.DISPLAY, BODY),
    ]
    spans.append(Span(" ".join([*(room.description or room.notes).split(), ""])))
    lines = [Line(cleared_text(room), "")] if room.cleared else list(map(words.group_line, room.monsters))
    lines += words.recurring_lines(room)
    if room.description and room.notes.strip():
        lines.append(Line("Notes", " ".join(room.notes.split())))
    if room.trove:
        protection = words.protection_line(room)
        coins = "; ".join(line.text for line in words.valuables_lines(room.trove))
        lines += [protection] if protection else []
        lines.append(Line("Treasure, taken" if room.taken else "Treasure", coins and f"{coins}."))
        lines += words.magic_lines(room.trove.items)
    lines += [Line("", text) for text in unfinished(room)]
    spans += [span for line in lines for span in line_spans(line, end=" ")]
    return Entry((Text(tuple(spans), TABLE),), room.key, Bookmark(room.id, room_title(room), 1), space=3.5)
