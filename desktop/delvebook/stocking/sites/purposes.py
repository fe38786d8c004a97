"""What each room was for: its title and description, chosen to fit the map."""

import re
from collections import Counter
from collections.abc import Callable

from msgspec.structs import replace

from delvebook.core.rulebook import Rulebook
from delvebook.core.wording import folded
from delvebook.dungeon.details import Detail, DetailKind
from delvebook.dungeon.level import Room
from delvebook.stocking.sites.doings import tenancies
from delvebook.stocking.sites.draft import LevelDraft, clashes, is_open, things_in
from delvebook.stocking.sites.hosting import cell_of, keeping
from delvebook.stocking.sites.survey import Place
from delvebook.stocking.sites.tables import DoingRow, MajorRow, RoomRow, SeenRow, TraceRow, items
from delvebook.stocking.sites.templates import filled

_NOOKS = re.compile(
    r"\b(Cell|Closet|Cupboard|Office|Lodge|Lodging|Corner|Niche|Alcove|Booth|Post|Hole|Box|Desk|Bench|Stool|Seat"
    r"|Chair|Stall|Store|Cabin|Study|Parlor|Wardrobe|Nursery|Hatch|Tap|Cache|Den|Kennel|’s Room)$"
)
_HALLS = re.compile(r"\b(Hall|Ward|Yard|Gallery|Dormitory|Court|Walk|Street|Field|Village|Floor|Beds)\b")
_TOO_LARGE_FOR_A_NOOK, _TOO_SMALL_FOR_A_HALL, _VAST = 20, 6, 25
"""In squares."""
_TOO_MANY_FOR_A_NOOK = 6
_ROOMS_TO_A_TRACE = 12
_COMMON_ROOMS = 25
"""The chance in 100 that a room of any site may come before one of this site's own."""
_STAIRS_ROOMS = 50
"""The chance in 100 that a room by the stairs is made for them."""


def fits(row: RoomRow, place: Place) -> bool:
    if row.water != place.water or (row.place and not getattr(place, row.place)):
        return False
    if row.shallow and not place.shallow:
        return False
    if not place.mapped:
        return True
    if (
        row.size in ("", "any")
        and not isinstance(row, MajorRow)
        and (
            (place.squares >= _TOO_LARGE_FOR_A_NOOK and _NOOKS.search(row.title))
            or (len(place.neighbours) > 2 and row.title.endswith(" Cell"))
            or (place.squares <= _TOO_SMALL_FOR_A_HALL and _HALLS.search(row.title))
        )
    ):
        return False
    has_columns = place.columns or "columns" not in row.props
    is_of_size = row.size in ("", "any", place.size) or (row.size == "roomy" and place.size != "small")
    return is_of_size and row.shape in ("", place.shape) and has_columns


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


def is_bare(room: Room) -> bool:
    """Whether it is still to be given a purpose."""
    return is_open(room) and not (room.purpose or is_written(room))


def is_plain(draft: LevelDraft, room: Room) -> bool:
    """Whether it is a dry, untitled room that the dice and the map ask nothing of."""
    place = draft.place(room)
    is_special = place.entrance or place.sealed or place.water or place.shape == "cave"
    return (
        is_bare(room) and draft.is_open(room) and not (is_special or room.title or room.guarded or room.trove)
    )


def give_purposes(draft: LevelDraft, rooms: list[Room]) -> None:
    """The rooms that few rows would suit choose first."""

    def ease(room: Room) -> tuple[bool, bool, int]:
        place = draft.place(room)
        is_special = place.entrance or place.hidden or place.water
        return not is_special, not (room.monsters or room.protection), draft.rank(room)

    for room in sorted([each for each in rooms if is_bare(each) and draft.is_open(each)], key=ease):
        give_purpose(draft, room)


def give_purpose(draft: LevelDraft, room: Room) -> None:
    """The dice come first, so a row is sought that has a place for what they gave."""
    decks, place, zone = draft.decks, draft.place(room), draft.zone(room)
    tables = (decks.own("rooms"), "places.rooms")
    beside = {draft.rooms[each].title for each in place.neighbours} - {""}
    is_crowd = not room.title and sum(group.count for group in room.monsters) >= _TOO_MANY_FOR_A_NOOK
    special = "entrance" if place.entrance else "hidden" if place.hidden else ""
    by_stairs = place.stairs and decks.chance(_STAIRS_ROOMS)
    common, may_be_common = decks.book.derived(_common_rooms), decks.chance(_COMMON_ROOMS)
    kept_in, near = keeping(room), draft.things_near(room)
    fears_mirrors = any("mirror" in group.monster.notes for group in room.monsters)

    def suits(row: RoomRow) -> bool:
        if is_crowd and (row.size == "small" or _NOOKS.search(row.title)):
            return False
        if "{secret}" in row.answer and not draft.survey.has_secret_door:
            return False
        if fears_mirrors and "mirror" in f"{row.seen} {row.answer}":
            return False
        return fits(row, place) and not (row.empty and room.guarded)

    known: dict[tuple[str, str], list[DoingRow]] = {}

    def tenants(row: RoomRow) -> list[DoingRow]:
        if (key := (row.title, row.place)) not in known:
            known[key] = tenancies(draft, room, row)
        return known[key]

    drawbacks: tuple[Callable[[RoomRow], object], ...] = (
        lambda row: special and row.place != special,
        lambda row: place.shape == "cave" and row.shape != "cave",
        lambda row: is_lost_in(row, place),
        lambda row: not (cell_of(row, kept_in) if kept_in else tenants(row)),
        lambda row: not any(each.seat for each in tenants(row)),
        lambda row: not near.isdisjoint(things_in(row.seen)),
        lambda row: len(place.neighbours) > 2 and _NOOKS.search(row.title),
        lambda row: by_stairs != (row.place == "stairs"),
        lambda row: row.seen in common and not may_be_common,
        lambda row: row.near not in beside,
        lambda row: row.near and row.near not in beside,
        lambda row: row.zone not in (0, zone),
        # The few rows that can fill a large room are saved for one.
        lambda row: row.size in ("roomy", "any") and place.size != "large",
    )
    row: RoomRow | None
    if room.title:
        # Only a row of the referee's own title could not be at odds with it.
        row = decks.deal(tables, RoomRow, lambda row: folded(row.title) == folded(room.title) and suits(row))
        if not row and (
            plain := decks.deal("places.details", SeenRow, lambda row: row.water == place.water, again=True)
        ):
            row = RoomRow(title="", seen=plain.seen, answer=plain.answer)
    else:
        row = decks.deal_best(tables, RoomRow, suits, drawbacks)
    if row:
        draft.put(with_purpose(replace(room, features=""), row, decks.dungeon.master))


def _common_rooms(book: Rulebook) -> set[str]:
    return {row.seen for row in book.rows("places.rooms", RoomRow)}


def is_lost_in(row: RoomRow, place: Place) -> bool:
    """A row of no stated size is written for a room, and not for a hall."""
    return place.squares >= _VAST and not (row.size or row.shape)


def without_purpose(room: Room) -> Room:
    return replace(hidden(room), details=tuple([each for each in room.details if each is not room.purpose]))


def give_trace(draft: LevelDraft, room: Room, fate: str) -> bool:
    """Makes it a room that shows that fate, or that master's hand, and says whether any row fits."""
    decks, place = draft.decks, draft.place(room)

    def suits(row: TraceRow) -> bool:
        return (
            row.fate == fate
            and fits(row, place)
            and not (is_lost_in(row, place) or (row.empty and room.guarded))
        )

    if row := decks.deal(decks.own("traces"), TraceRow, suits):
        draft.put(with_purpose(replace(room, features=""), row, decks.dungeon.master))
    return row is not None


def fate_shown(draft: LevelDraft, room: Room) -> str:
    row = draft.decks.row_of(room)
    return row.fate if isinstance(row, TraceRow) else ""


def add_traces(draft: LevelDraft, levels: int) -> None:
    """Fewer levels have more to a level."""
    dungeon, there = draft.decks.dungeon, Counter(fate_shown(draft, room) for room in draft.rooms.values())
    for fate, in_all, fewest in ((dungeon.master, 3, 1), (dungeon.fate_id, 8, 3)):
        count = (
            min(len(draft.rooms) * fewest // _ROOMS_TO_A_TRACE, max(fewest, in_all // levels)) - there[fate]
        )
        for room in draft.decks.shuffled([each for each in draft.rooms.values() if is_plain(draft, each)]):
            if fate and count > 0:
                count -= give_trace(draft, room, fate)


def deal_detail(draft: LevelDraft, room: Room) -> Detail | None:
    water = draft.place(room).water
    row = draft.decks.deal(
        "places.details", SeenRow, lambda row: row.water == water and not clashes(row.seen, room)
    )
    return Detail(kind="detail", seen=row.seen, answer=row.answer) if row else None
