"""A level on paper: its map, then its keyed room list, then the tables that go with it."""

from delvebook.core.errors import Refusal
from delvebook.core.records import Records
from delvebook.dungeon.level import Level
from delvebook.dungeon.maps.level_map import LevelMap
from delvebook.exports.pages import level_tables
from delvebook.exports.pages.job import Job
from delvebook.exports.pages.prose import paragraphs
from delvebook.exports.pages.room_entries import room_entry
from delvebook.exports.printouts import KINDS
from delvebook.views.level import LevelName, LevelView, level_name, level_view
from delvebook_printables.content import Bookmark, Chapter, Entry, Flow, MapPage, Masthead, Part
from delvebook_printables.drawing import MapDrawing


def keys(job: Job) -> list[Part]:
    return [
        part
        for level in job.levels
        for part in level_parts(
            level_view(level, job.records, job.book), printed_map(level, job.records, turn=True), job
        )
    ]


def level_parts(level: LevelView, level_map: MapDrawing | None, job: Job) -> list[Part]:
    masthead, head = _masthead(level.names), level.names.full_title
    bands = (masthead, Flow((*paragraphs(level.notes, 7), *_entries(level, job))), level_tables.tables(level))
    opening, key = Bookmark(level.id, level.names.title), Bookmark(f"{level.id} key", "Key", 1)
    chapter = Chapter(head, bands, (key,) if level_map else (opening, key), ("Room", "Rooms"), "Notes")
    return [MapPage(head, masthead, level_map, opening), chapter] if level_map else [chapter]


def _entries(level: LevelView, job: Job) -> list[Entry]:
    """An entry that is kept from last time is also kept as it was set, which is most of the work."""
    before, now = job.known.get(level.id, {}), {}
    for room in level.rooms:
        source = (room, job.printout.dice)
        known = before.get(room.id)
        now[room.id] = known if known and known[0] == source else (source, room_entry(*source))
    job.known[level.id] = now
    return [entry for _, entry in now.values()]


def maps(job: Job) -> list[Part]:
    players, pages = KINDS[job.printout.kind].for_players, list[Part]()
    for level in job.levels:
        level_map, names = printed_map(level, job.records, players, turn=True), level_name(level, job.records)
        if level_map is None:
            raise Refusal(f"{level.name} has no map. Import one, or have one drawn.")
        if players:
            # Even the level's name may give something away.
            pages.append(MapPage(names.dungeon, Masthead(names.dungeon or "Map"), level_map))
        else:
            pages.append(MapPage(names.full_title, _masthead(names), level_map))
    return pages


def printed_map(
    level: Level, records: Records, players: bool = False, *, turn: bool = False
) -> MapDrawing | None:
    if not LevelMap.of(level.id, records).can_show(players=players):
        return None
    # Most levels that a batch command prints have no map, and need none of the code that draws one.
    from delvebook.exports.maps.chart import level_chart

    return level_chart(level, records, players, turn=turn)


def _masthead(names: LevelName) -> Masthead:
    return Masthead(names.name, names.depth_label)
