"""A level on paper: its map, then its keyed room list, then the tables that go with it."""

from collections import defaultdict

from msgspec.structs import replace

from delvebook.core.records import Records
from delvebook.dungeon.dungeon import players_label
from delvebook.dungeon.level import Level
from delvebook.dungeon.maps.caches import kept_for_plans
from delvebook.dungeon.maps.layout import layout_of
from delvebook.dungeon.maps.level_map import LevelMap, plan_of
from delvebook.dungeon.maps.outlines import label_point, outlines_of, traced
from delvebook.dungeon.maps.plan import Cell, Plan, Point
from delvebook.dungeon.room_links import linked, room_finder
from delvebook.exports.pages import level_tables
from delvebook.exports.pages.job import PrintJob
from delvebook.exports.pages.prose import paragraphs
from delvebook.exports.pages.room_entries import room_entry
from delvebook.exports.printouts import KINDS
from delvebook.views.level import LevelName, LevelView, level_name, level_view
from delvebook.views.room import RoomView
from delvebook_printables.content import (
    Bookmark,
    Chapter,
    Entry,
    Flow,
    Locator,
    LocatorRoom,
    MapPage,
    Masthead,
    Part,
)
from delvebook_printables.drawing import MapDrawing, Packed, Path

_PATCH, _GREY = 24, 0.78


def keys(job: PrintJob) -> list[Part]:
    return [part for level in job.levels for part in level_parts(level, job)[1]]


def level_parts(stored: Level, job: PrintJob, *, factions: bool = True) -> tuple[LevelView, list[Part]]:
    # First, since drawing a vast map takes the most memory, and gives most of it back.
    level_map = printed_map(stored, job.records, turn=True)
    level = level_view(stored, job.records, job.book)
    level = level if factions else replace(level, factions=())
    masthead, head = _masthead(level.names), level.names.full_title
    notes = paragraphs(linked(level.notes, room_finder(stored, job.records)), 7)
    key = Flow((*notes, *_entries(level, job)), locator=_locator(stored, level, job.records))
    bands = (masthead, key, *level_tables.tables(level, job.paper.is_small))
    opening, start = Bookmark(level.id, level.names.title), Bookmark(f"{level.id} key", "Key", 1)
    notes_title = "Notes" if job.printout.key.pencil_lines else None
    chapter = Chapter(
        head, bands, (start,) if level_map else (opening, start), ("Room", "Rooms"), notes_title
    )
    return level, [MapPage(head, masthead, level_map, opening), chapter] if level_map else [chapter]


def linked_rooms(level: LevelView, records: Records) -> list[RoomView]:
    """Its rooms, with each “Room 14” in their text made a link."""
    find = room_finder(records.get(Level, level.id), records)
    return [
        replace(room, seen=linked(room.seen, find), notes=linked(room.notes, find)) for room in level.rooms
    ]


def _locator(stored: Level, level: LevelView, records: Records) -> Locator | None:
    plan = plan_of(stored.id, records)
    if not plan.areas or not LevelMap.of(stored.id, records).can_show(players=True):
        return None
    passages, outlines = _bare_floor(plan)
    rooms = {
        room.id: LocatorRoom(room.key, *outlines[local_id])
        for room in level.rooms
        if (local_id := room.id.partition("/")[2]) in outlines
    }
    return Locator(rooms, passages, _PATCH)


@kept_for_plans(2)
def _bare_floor(plan: Plan) -> tuple[dict[Cell, Path], dict[str, tuple[Point, Packed]]]:
    """All of the floor by its patches, and the middle and outlines of each room."""
    rooms = {area.room: (label_point(area), Packed.of(outlines_of(area))) for area in plan.areas}
    cells: defaultdict[Cell, set[Cell]] = defaultdict(set)
    for cell in layout_of(plan).floor:
        cells[cell[0] // _PATCH, cell[1] // _PATCH].add(cell)
    return {
        patch: Path(Packed.of(traced(own, corners_only=True)), True, _GREY, None)
        for patch, own in cells.items()
    }, rooms


def _entries(level: LevelView, job: PrintJob) -> list[Entry]:
    """An entry that is kept from last time is also kept as it was set, which is most of the work."""
    before, now = job.known.get(level.id, {}), {}
    for room in linked_rooms(level, job.records):
        source = (room, job.printout.key)
        known = before.get(room.id)
        now[room.id] = known if known and known[0] == source else (source, room_entry(*source))
    job.known[level.id] = now
    return [entry for _, entry in now.values()]


def maps(job: PrintJob) -> list[Part]:
    players, pages = KINDS[job.printout.kind].for_players, list[Part]()
    for level in job.levels:
        level_map, names = printed_map(level, job.records, players, turn=True), level_name(level, job.records)
        if level_map is None:
            from delvebook.views.map import no_map_refusal

            raise no_map_refusal(level, job.records)
        if players:
            title = players_label(level, job.records)
            pages.append(MapPage(title, Masthead(title), level_map))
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
