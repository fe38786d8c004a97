"""What each room was for: its title and description, chosen to fit the map."""

import re
from collections.abc import Callable

from msgspec.structs import replace

from delvebook.core.wording import folded
from delvebook.dungeon.details import Detail, DetailKind
from delvebook.dungeon.level import Room
from delvebook.stocking.sites.draft import LevelDraft, clashes, is_open
from delvebook.stocking.sites.survey import Place
from delvebook.stocking.sites.tables import MajorRow, RoomRow, SeenRow, TraceRow, items
from delvebook.stocking.sites.templates import filled

_NOOKS = re.compile(
    r"\b(Cell|Closet|Cupboard|Office|Lodge|Lodging|Corner|Niche|Alcove|Booth|Post|Hole|Box|Desk|Bench|Stool|Seat"
    r"|Chair|Stall|Store|Cabin|Study|Parlor|Wardrobe|Nursery|Hatch|Tap|Cache|Den|’s Room)$"
)
_HALLS = re.compile(r"\b(Hall|Ward|Yard|Gallery|Dormitory|Court|Walk|Street|Field|Village|Floor|Beds)\b")
_TOO_LARGE_FOR_A_NOOK, _TOO_SMALL_FOR_A_HALL = 20, 6
"""In squares."""
_TOO_MANY_FOR_A_NOOK = 6
_TRACES_A_LEVEL = 3
_SECOND_DETAIL = 20
"""The chance in 100 that a room with nothing else gets one."""


def fits(row: RoomRow, place: Place) -> bool:
    if row.water != place.water or (row.place and not getattr(place, row.place)):
        return False
    if not place.mapped:
        return True
    if not (row.size or isinstance(row, MajorRow)) and (
        (place.squares >= _TOO_LARGE_FOR_A_NOOK and _NOOKS.search(row.title))
        or (place.squares <= _TOO_SMALL_FOR_A_HALL and _HALLS.search(row.title))
    ):
        return False
    has_columns = place.columns or "columns" not in row.props
    return row.size in ("", "any", place.size) and row.shape in ("", place.shape) and has_columns


def with_purpose(room: Room, row: RoomRow, master: str) -> Room:
    """A typed title or description stays."""
    kind: DetailKind = "major" if isinstance(row, MajorRow) else "purpose"
    detail = Detail(kind=kind, name=row.title, seen=row.seen, answer=row.answer, props=items(row.props))
    return shown(replace(room, details=(detail, *room.details)), master)


def shown(room: Room, master: str) -> Room:
    """With its purpose as its title and description."""
    if not (purpose := room.purpose):
        return room
    features = "" if room.seen else filled(purpose.seen, {"master": master})
    return replace(room, title=room.title or purpose.name, features=features)


def hidden(room: Room) -> Room:
    """Without the title and description that its purpose gave it."""
    is_ours = room.purpose is not None and room.title == room.purpose.name
    return replace(room, title="" if is_ours else room.title, features="")


def is_written(room: Room) -> bool:
    return bool(room.seen or room.notes)


def give_purposes(draft: LevelDraft, rooms: list[Room]) -> None:
    """The rooms that few rows would suit choose first."""

    def is_plain(room: Room) -> tuple[bool, int]:
        place = draft.place(room)
        return not (place.entrance or place.hidden or place.water or place.stairs), draft.rank(room)

    for room in sorted(
        [each for each in rooms if is_open(each) and not (each.purpose or is_written(each))], key=is_plain
    ):
        give_purpose(draft, room)


def give_purpose(draft: LevelDraft, room: Room) -> None:
    decks, place, zone = draft.decks, draft.place(room), draft.zone(room)
    tables = (decks.own("rooms"), "places.rooms")
    beside = {draft.rooms[each].title for each in place.neighbours} - {""}

    is_crowd = not room.title and sum(group.count for group in room.monsters) >= _TOO_MANY_FOR_A_NOOK

    def suits(row: RoomRow) -> bool:
        if is_crowd and (row.size == "small" or _NOOKS.search(row.title)):
            return False
        return fits(row, place) and not (row.empty and room.guarded)

    row: RoomRow | None
    if room.title:
        # Only a row of the referee's own title could not be at odds with it.
        row = decks.deal(tables, RoomRow, lambda row: folded(row.title) == folded(room.title) and suits(row))
        if not row and (
            plain := decks.deal("places.details", SeenRow, lambda row: row.water == place.water, again=True)
        ):
            row = RoomRow(title="", seen=plain.seen, answer=plain.answer)
    else:
        special = (
            "entrance" if place.entrance else "hidden" if place.hidden else "stairs" if place.stairs else ""
        )
        is_odd = place.size == "large" or place.shape or 0 < place.squares <= 6
        wishes: list[Callable[[RoomRow], object]] = [
            lambda row: special and row.place == special and row.zone and suits(row),
            lambda row: special and row.place == special and suits(row),
            lambda row: row.near in beside and suits(row),
            lambda row: is_odd and (row.size or row.shape) and row.zone in (0, zone) and suits(row),
            lambda row: row.zone in (0, zone) and not row.near and suits(row),
            suits,
        ]
        row = decks.deal(tables, RoomRow, *wishes, again=True)
    if row:
        draft.put(with_purpose(replace(room, features=""), row, decks.dungeon.master))


def deal_trace(draft: LevelDraft, room: Room) -> Detail | None:
    fate = draft.decks.dungeon.fate_id
    row = draft.decks.deal(
        draft.decks.own("traces"), TraceRow, lambda row: row.fate == fate and not clashes(row.seen, room)
    )
    return Detail(kind="trace", seen=row.seen, answer=row.answer) if row else None


def deal_detail(draft: LevelDraft, room: Room) -> Detail | None:
    water = draft.place(room).water
    row = draft.decks.deal(
        "places.details", SeenRow, lambda row: row.water == water and not clashes(row.seen, room)
    )
    return Detail(kind="detail", seen=row.seen, answer=row.answer) if row else None


def _is_undisturbed(draft: LevelDraft, room: Room) -> bool:
    """Whether something could have been dropped there in passing, and have lain there since."""
    return not (room.monsters or draft.place(room).hidden)


def add_traces(draft: LevelDraft, levels: int) -> None:
    """Signs of what befell the place. A dungeon of one level has them all."""
    count = min(len(draft.rooms) // 4, max(_TRACES_A_LEVEL, 8 // levels))
    for room in draft.open_rooms(
        0, lambda room: _is_undisturbed(draft, room) and not draft.place(room).water
    )[:count]:
        if trace := deal_trace(draft, room):
            draft.add(room, trace)


def add_second_details(draft: LevelDraft) -> None:
    for room in draft.open_rooms(0, lambda room: room.purpose and room.purpose.name and not room.seen):
        if (
            _is_undisturbed(draft, room)
            and draft.decks.chance(_SECOND_DETAIL)
            and (detail := deal_detail(draft, room))
        ):
            draft.add(room, detail)
