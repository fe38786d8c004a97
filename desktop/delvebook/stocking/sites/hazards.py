"""Traps and tricks, and how secret and locked doors are opened."""

from msgspec.structs import replace

from delvebook.dungeon.details import HAZARDS, Detail, DetailKind, Pointer
from delvebook.dungeon.level import Room
from delvebook.stocking.sites.draft import LevelDraft, clashes, is_open, things_seen
from delvebook.stocking.sites.survey import FoundDoor
from delvebook.stocking.sites.tables import HazardRow, KeyRow, SecretDoorRow, SeenRow, items

_ROOMS_TO_A_HAZARD = 6
_TRAPS, _IN_PASSAGE = 60, 35
"""Shares in 100."""
_TINY = 6
"""A room of so few squares is the last choice for one."""
_KEY_WITHIN = 10
"""A key is in one of so many rooms that come before its door."""


def deal_hazard(
    draft: LevelDraft, room: Room, kind: DetailKind, *, in_passage: bool = False
) -> Detail | None:
    decks, place = draft.decks, draft.place(room)
    where, cell = decks.pick(place.passages) if in_passage and place.passages else ("", None)

    def suits(row: HazardRow) -> bool:
        if cell:
            return row.passage and not row.water
        # One statue is enough for a room.
        described = room.purpose.props if room.purpose else ()
        is_new = set(described).isdisjoint(items(row.props)) and not clashes(row.clue, room)
        return row.water == place.water and is_new

    row = decks.deal(f"hazards.{kind}s", HazardRow, suits, again=not place.water)
    return replace(_hazard(row, kind), where=where, cell=cell) if row else None


def _hazard(row: HazardRow, kind: DetailKind) -> Detail:
    # A covered pit is a secret, so the mark of a trap stands for it.
    props = (kind, *[each for each in items(row.props) if (kind, each) != ("trap", "pit")])
    return Detail(
        kind=kind,
        name=row.name,
        seen=row.clue,
        trigger=row.trigger,
        answer=row.effect,
        bypass=row.bypass,
        props=props,
    )


def add_hazards(draft: LevelDraft) -> None:
    decks = draft.decks
    there = sum(each.kind in HAZARDS for room in draft.rooms.values() for each in room.details)
    wanted = int(len(draft.rooms) / _ROOMS_TO_A_HAZARD + decks.pick((0.2, 0.5, 0.8))) - there
    free = draft.open_rooms(
        1, lambda room: draft.rank(room) != 0 and all(each.kind not in HAZARDS for each in room.details)
    )

    def drawbacks(room: Room) -> tuple[bool, bool]:
        place = draft.place(room)
        return 0 < place.squares <= _TINY, bool(room.monsters) or place.hidden

    for room in sorted(free, key=drawbacks):
        kind: DetailKind = "trap" if decks.chance(_TRAPS) else "trick"
        if wanted > 0 and (hazard := deal_hazard(draft, room, kind, in_passage=decks.chance(_IN_PASSAGE))):
            draft.add(room, hazard)
            wanted -= 1


def add_doors(draft: LevelDraft) -> None:
    told = {each.door for room in draft.rooms.values() for each in room.details}
    for found in draft.survey.doors:
        room = draft.rooms[found.room]
        if found.door.id in told or room.locked:
            continue
        if found.door.kind == "locked":
            _add_lock(draft, found)
        elif found.door.kind == "secret":
            if detail := deal_secret_door(draft):
                draft.add(room, replace(detail, door=found.door.id, where=found.side))
        elif trap := draft.decks.deal(
            "hazards.traps", HazardRow, lambda row: row.passage and not row.water, again=True
        ):
            draft.add(room, replace(_hazard(trap, "trap"), door=found.door.id, where=found.side, props=()))


def deal_secret_door(draft: LevelDraft) -> Detail | None:
    row = draft.decks.deal("hazards.secret_doors", SecretDoorRow, again=True)
    return Detail(kind="secret door", answer=row.text) if row else None


def _add_lock(draft: LevelDraft, found: FoundDoor) -> None:
    """Its key lies in a room that can be reached without it, or any later one."""
    decks, locked, order = draft.decks, draft.rooms[found.room], draft.survey.order
    end = min(found.reached, max(draft.rank(locked), 0) + _KEY_WITHIN // 2)
    end = end if draft.rank(locked) < found.reached else found.reached
    before = [draft.rooms[each] for each in order[max(0, end - _KEY_WITHIN) : end] if each != found.room]
    before = sorted(
        decks.shuffled([each for each in before if not each.locked]),
        key=lambda room: (
            not is_open(room),
            draft.place(room).water,
            things_seen(room) + bool(room.monsters),
        ),
    )
    if not before and 0 <= draft.rank(locked) < found.reached:
        before = [locked]
    pair = decks.deal("hazards.keys", KeyRow, again=True)
    hiding = (
        decks.deal("hazards.key_places", SeenRow, lambda row: not clashes(row.seen, before[0]), again=True)
        if before
        else None
    )
    if not pair:
        return
    lock = Detail(kind="lock", door=found.door.id, where=found.side, name=pair.key)
    if not hiding:
        draft.add(
            locked, replace(lock, answer=f"It has {pair.lock}, whose key is lost: pick it or force it.")
        )
        return
    key = Pointer(before[0].local_id, "key", found.door.id)
    draft.add(locked, replace(lock, answer=f"It has {pair.lock}, whose key is in {{room}}.", pointer=key))
    pointer = Pointer(found.room, "lock", found.door.id)
    draft.add(
        before[0],
        Detail(
            kind="key",
            name=pair.key,
            seen=hiding.seen,
            answer=hiding.answer.replace("{key}", pair.key),
            pointer=pointer,
        ),
    )


def hidden_otherwise(draft: LevelDraft, key: Detail) -> Detail | None:
    """The same key, somewhere else in its room."""
    row = draft.decks.deal("hazards.key_places", SeenRow, again=True)
    return replace(key, seen=row.seen, answer=row.answer.replace("{key}", key.name)) if row else None
