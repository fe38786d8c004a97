"""Traps and tricks, and how secret and locked doors are opened."""

from msgspec.structs import replace

from delvebook.dungeon.details import HAZARDS, Detail, DetailKind, Pointer
from delvebook.dungeon.level import Room
from delvebook.dungeon.maps.plan import HEADINGS, Cell
from delvebook.stocking.sites.decks import Decks
from delvebook.stocking.sites.draft import LevelDraft, clashes
from delvebook.stocking.sites.hosting import free_hiding_place, has_dealings, hosted, temper_in
from delvebook.stocking.sites.pointers import LOOSE_KEY
from delvebook.stocking.sites.purposes import fits, is_lost_in, is_plain, with_purpose
from delvebook.stocking.sites.survey import FoundDoor, Place
from delvebook.stocking.sites.tables import GroundRow, HazardRoomRow, HazardRow, KeyPlaceRow, KeyRow, items

_ROOMS_TO_A_HAZARD = 6
_ROOMS_TO_A_HAZARD_ROOM = 8
_TINY = 6
"""A room of so few squares is the last choice for one."""
_KEY_WITHIN = 10
"""A key is in one of so many rooms that come before its door."""


def _used_passages(draft: LevelDraft, room: Room) -> list[tuple[str, Cell]]:
    """Those on a side where every way out leads somewhere."""
    passages = draft.place(room).passages
    ways = draft.ways(room) if passages else []
    blind = {HEADINGS[way.heading] for way in ways if way.heading and not way.areas}
    used = {HEADINGS[way.heading] for way in ways if way.heading and not way.direct} - blind
    return [each for each in passages if each[0] in used]


def deal_hazard(
    draft: LevelDraft, room: Room, kind: DetailKind, *, in_passage: bool = False
) -> Detail | None:
    decks, place = draft.decks, draft.place(room)
    passages = (_used_passages(draft, room) or place.passages) if in_passage else []
    where, cell = decks.pick(passages) if passages else ("", None)

    def suits(row: HazardRow) -> bool:
        if cell:
            return row.passage and not row.water
        # One statue is enough for a room.
        described = room.purpose.props if room.purpose else ()
        is_new = set(described).isdisjoint(items(row.props)) and not clashes(row.clue, room)
        return row.water == place.water and is_new

    def is_fresh(row: HazardRow) -> bool:
        return row.name not in decks.hazards and suits(row)

    def is_own(row: HazardRow) -> bool:
        return (row.sites == decks.site.id or row.ground == "cave") and is_fresh(row)

    wishes = (is_own, is_fresh, suits)
    row = decks.deal(f"hazards.{kind}s", HazardRow, *wishes, again=not place.water)
    return replace(_hazard(decks, row, kind), where=where, cell=cell) if row else None


def _hazard(decks: Decks, row: HazardRow | HazardRoomRow, kind: DetailKind) -> Detail:
    decks.hazards.add(row.name)
    # A covered pit is a secret, so the mark of a trap stands for it.
    drawn = items(row.props) if isinstance(row, HazardRow) else ()
    props = (kind, *[each for each in drawn if (kind, each) != ("trap", "pit")])
    return Detail(
        kind=kind,
        name=row.name,
        seen=row.clue,
        trigger=row.trigger,
        answer=row.effect,
        bypass=row.bypass,
        props=props,
    )


def _has_hazard(room: Room) -> bool:
    return any(each.kind in HAZARDS for each in room.details)


def add_hazard_rooms(draft: LevelDraft) -> None:
    """Rooms that are built round a trap or trick, so that it is never at odds with their purpose."""
    decks, rooms = draft.decks, list(draft.rooms.values())
    wanted = round(len(rooms) / _ROOMS_TO_A_HAZARD_ROOM) - sum(map(_has_hazard, rooms))
    for room in decks.shuffled([each for each in rooms if is_plain(draft, each) and not _has_hazard(each)]):
        place = draft.place(room)
        if wanted <= 0 or 0 < place.squares <= _TINY or draft.rank(room) == 0:
            continue

        def suits(row: HazardRoomRow, place: Place = place) -> bool:
            return row.name not in decks.hazards and fits(row, place) and not is_lost_in(row, place)

        if row := decks.deal((decks.own("hazards"), "hazards.rooms"), HazardRoomRow, suits):
            room = draft.put(with_purpose(replace(room, features=""), row, decks.dungeon.master))
            draft.add(room, _hazard(decks, row, row.kind))
            wanted -= 1


def add_hazards(draft: LevelDraft) -> None:
    """The rest are traps in passages or, for want of passages, go in rooms."""
    decks = draft.decks
    there = sum(each.kind in HAZARDS for room in draft.rooms.values() for each in room.details)
    wanted = int(len(draft.rooms) / _ROOMS_TO_A_HAZARD + decks.pick((0.2, 0.5, 0.8))) - there

    def drawbacks(room: Room) -> tuple[bool, ...]:
        place = draft.place(room)
        # Nobody lives beside a trap that he must pass every day.
        by_lair = any(draft.rooms[each].monsters for each in place.neighbours)
        is_tiny = 0 < place.squares <= _TINY
        is_busy = bool(room.monsters) or place.hidden
        return (
            not place.passages,
            not _used_passages(draft, room),
            is_busy,
            is_tiny,
            by_lair,
            bool(room.trove),
        )

    free = draft.open_rooms(lambda room: draft.rank(room) != 0 and not _has_hazard(room))
    for room in sorted(free, key=drawbacks):
        kind: DetailKind = "trap" if draft.place(room).passages else decks.pick(("trap", "trick"))
        if wanted > 0 and (hazard := deal_hazard(draft, room, kind, in_passage=True)):
            draft.add(room, hazard)
            wanted -= 1


def leave_hazard(draft: LevelDraft, old: Room) -> None:
    """The trap or trick that a room was built round goes with its old purpose."""
    if isinstance(row := draft.decks.row_of(old), HazardRoomRow):
        room = draft.rooms[old.local_id]
        details = [each for each in room.details if each.is_kept or each.seen != row.clue]
        draft.put(replace(room, details=tuple(details)))


def add_doors(draft: LevelDraft) -> None:
    told = {each.door for room in draft.rooms.values() for each in room.details}
    for found in draft.survey.doors:
        room = draft.rooms[found.room]
        if found.door.id in told or draft.is_held(room):
            continue
        if found.door.kind == "locked":
            _add_lock(draft, found)
        elif found.door.kind == "secret":
            if detail := deal_secret_door(draft):
                draft.add(room, replace(detail, door=found.door.id, where=found.side))
        elif trap := draft.decks.deal(
            "hazards.traps", HazardRow, lambda row: row.passage and not row.water, again=True
        ):
            draft.add(
                room,
                replace(_hazard(draft.decks, trap, "trap"), door=found.door.id, where=found.side, props=()),
            )


def add_spare_keys(draft: LevelDraft) -> None:
    """Those who can talk, and are found behind a locked door, have a way through it."""
    for room in draft.open_rooms(lambda room: room.monsters and draft.place(room).locked):
        first = room.monsters[0]
        if (first.level or temper_in(room) == "folk") and (
            row := draft.decks.deal("hazards.key_places", KeyPlaceRow, lambda row: row.holder == "spare")
        ):
            draft.add(
                room,
                Detail(kind="detail", name="Way in", answer=hosted(row.text, room), host=first.monster.name),
            )


def deal_secret_door(draft: LevelDraft) -> Detail | None:
    row = draft.decks.deal("hazards.secret_doors", GroundRow, again=True)
    return Detail(kind="secret door", answer=row.text) if row else None


def _add_lock(draft: LevelDraft, found: FoundDoor) -> None:
    """Its key lies in a room that can be reached without it, or any later one."""
    decks, locked, order = draft.decks, draft.rooms[found.room], draft.survey.order
    end = min(found.reached, max(draft.rank(locked), 0) + _KEY_WITHIN // 2)
    end = end if draft.rank(locked) < found.reached else found.reached
    before = [draft.rooms[each] for each in order[max(0, end - _KEY_WITHIN) : end] if each != found.room]
    before = sorted(
        decks.shuffled([each for each in before if not draft.is_held(each)]),
        key=lambda room: (
            not draft.is_open(room),
            any(each.host for each in room.details),
            not has_dealings(room),
            not (free_hiding_place(decks, room) or temper_in(room)),
        ),
    )
    if not before and 0 <= draft.rank(locked) < found.reached:
        before = [locked]
    pair = decks.deal("hazards.keys", KeyRow, again=True)
    if not pair:
        return
    lock = Detail(kind="lock", door=found.door.id, where=found.side, name=pair.key)
    if not before:
        draft.add(
            locked, replace(lock, answer=f"It has {pair.lock}, whose key is lost: pick it or force it.")
        )
        return
    key = Pointer(before[0].local_id, "key", found.door.id)
    draft.add(locked, replace(lock, answer=f"It has {pair.lock}, whose key is in {{room}}.", pointer=key))
    pointer = Pointer(found.room, "lock", found.door.id)
    draft.add(before[0], placed_key(draft, before[0], Detail(kind="key", name=pair.key, pointer=pointer)))


def placed_key(draft: LevelDraft, room: Room, key: Detail) -> Detail:
    """With the room's occupants, or else in its own hiding place."""
    others = replace(room, details=tuple([each for each in room.details if each is not key]))
    temper, hides = temper_in(room), free_hiding_place(draft.decks, others)
    temper = "" if temper == "folk" and not has_dealings(room) else temper
    holder = temper or ("hides" if hides else "")
    row = draft.decks.deal("hazards.key_places", KeyPlaceRow, lambda row: row.holder == holder, again=True)
    host = room.monsters[0].monster.name if temper else room.purpose.name if room.purpose else ""
    text = (row.text if row else LOOSE_KEY).replace("{key}", key.name)
    return replace(key, seen="", answer=hosted(text, room, hides), host=host if row else "")
