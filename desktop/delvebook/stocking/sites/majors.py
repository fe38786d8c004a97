"""Major Rooms: set pieces, recurring encounters and the master of the place. None is diced (T26)."""

from msgspec.structs import replace

from delvebook.core.dice import Roller
from delvebook.core.marked_text import plain
from delvebook.dungeon.details import Detail
from delvebook.dungeon.dungeon import Dungeon
from delvebook.dungeon.level import Mode, Recurring, Room
from delvebook.dungeon.monster import WITS
from delvebook.dungeon.trove import Trove, Valuable
from delvebook.stocking.monsters.bestiary import Beast, beast_called
from delvebook.stocking.monsters.groups import GroupRoller
from delvebook.stocking.monsters.wandering import can_be_met, threat, usual_threat
from delvebook.stocking.sites.draft import LevelDraft
from delvebook.stocking.sites.pointers import role_of
from delvebook.stocking.sites.purposes import fits, hidden, is_written, with_purpose
from delvebook.stocking.sites.tables import MajorRow, items
from delvebook.stocking.sites.templates import filled
from delvebook.stocking.treasure.hoards import hoard_worth, rolled_hoard, rounded

_FEWEST, _MOST, _ROOMS_TO_ONE = 3, 5, 7
_MASTER_ABOVE_DEPTH = 4
_BEST_OF = 8
"""A master is rolled so many times and the toughest is kept, so that he outdoes the rest of his kind."""
_DOORSTEP = 4
_CRAMPED = 9
"""A room of fewer squares is the last choice."""


def add_majors(draft: LevelDraft, *, with_master: bool, hoard: int = 0) -> None:
    """In rooms that have no typed text, and apart from each other. `hoard` is the master's, in gp."""
    there = [role_of(room) for room in draft.rooms.values() if room.is_major]
    count = min(max(_FEWEST, min(_MOST, len(draft.rooms) // _ROOMS_TO_ONE)), (len(draft.rooms) + 1) // 2)
    roles = [*(["master"] if with_master else []), *([] if "recurring" in there else ["recurring"])]
    for role in [*roles, *["set"] * count][: max(with_master, count - len(there))]:
        any(
            make_major(draft, room, wanted, hoard)
            for wanted in (role, "set")
            for room in _candidates(draft, role)
        )


def _candidates(draft: LevelDraft, role: str) -> list[Room]:
    def is_free(room: Room) -> bool:
        held = room.has_lock or room.mode is not Mode.RANDOM or any(each.is_kept for each in room.details)
        return draft.is_open(room) and not (
            held or is_written(room) or room.purpose or draft.place(room).water
        )

    def drawbacks(room: Room) -> tuple[object, ...]:
        place = draft.place(room)
        beside_one = any(draft.rooms[each].is_major for each in place.neighbours)
        is_unfit = 0 < place.squares < _CRAMPED or place.shape == "cave"
        first = (draft.rank(room) < 0, bool(room.title), draft.rank(room) == 0, is_unfit)
        if role == "master":
            return (
                *first,
                place.hidden,
                draft.rank(room) * 2 < len(draft.rooms),
                -min(place.squares, 24),
                -draft.rank(room),
            )
        return (
            *first,
            beside_one,
            place.hidden and role != "set",
            # What is behind a lock should be worth its key.
            role == "set" and not (place.locked and place.sealed),
            # A prize would not have lain long on the main road.
            draft.rank(room) < _DOORSTEP or len(place.neighbours) > 2,
            role == "set" and len(place.neighbours) > 1,
            place.stairs,
            place.size != "large" and draft.decks.chance(50),
        )

    return sorted(draft.decks.shuffled(filter(is_free, draft.rooms.values())), key=drawbacks)[:12]


def make_major(draft: LevelDraft, room: Room, role: str, hoard: int = 0) -> bool:
    """Says whether any row of that role fits the room."""
    decks, place, depth = draft.decks, draft.place(room), draft.level.depth

    def suits(row: MajorRow) -> bool:
        return row.role == role and fits(row, place) and (role == "set" or _beast(row, draft) is not None)

    def is_fair(row: MajorRow) -> bool:
        beast = _beast(row, draft)
        most = usual_threat(depth) + (_MASTER_ABOVE_DEPTH if role == "master" else 0)
        return beast is None or (can_be_met(beast, depth, decks.book) and threat(beast, decks.book) <= most)

    tables = (decks.own("majors"), "places.majors")
    wishes = [lambda row: suits(row) and is_fair(row), *([suits] if role == "master" else [])]
    row = decks.deal(tables, MajorRow, *wishes, again=role != "recurring")
    if row is None:
        return False
    if role == "master":
        decks.dungeon = _ruled_by(row, draft)
    room = with_purpose(emptied(room), row, decks.dungeon.master)
    draft.put(_peopled(room, row, draft, hoard))
    return True


def emptied(room: Room) -> Room:
    """As it was before it was diced, or made a Major Room."""
    details = tuple([each for each in room.details if each.kind not in ("purpose", "major", "hoard")])
    bare = hidden(room)
    return Room(
        id=room.id,
        key=room.key,
        title=bare.title,
        seen=room.seen,
        notes=room.notes,
        imported=room.imported,
        details=details,
        attempts=room.attempts,
    )


def _ruled_by(row: MajorRow, draft: LevelDraft) -> Dungeon:
    dungeon = draft.decks.dungeon
    present = plain(filled(row.present, {"master": row.master}))
    hooks = dungeon.hooks.replace(dungeon.master, row.master) if dungeon.master else dungeon.hooks
    story = {
        part: text for part, text in (("present", present), ("hooks", hooks)) if part not in dungeon.locked
    }
    return replace(dungeon, master=row.master, **story)


def _beast(row: MajorRow, draft: LevelDraft) -> Beast | None:
    """For a master, the highest rung of his ladder that the depth can bear."""
    book, depth = draft.decks.book, draft.level.depth
    ladder = list(filter(None, [beast_called(name, book) for name in items(row.monsters or row.monster)]))
    borne = [
        each
        for each in ladder
        if threat(each, book) <= depth + _MASTER_ABOVE_DEPTH + 1 and can_be_met(each, depth, book)
    ]
    return borne[-1] if borne else next(iter(ladder), None)


def _talks(row: MajorRow, draft: LevelDraft) -> bool:
    """A master has his wits on every rung of his ladder, unless it starts with a mere animal."""
    lowest = beast_called(items(row.monsters or row.monster)[0], draft.decks.book)
    return lowest is not None and lowest.at_depth(1).kind not in ("vermin", "beasts")


def _peopled(room: Room, row: MajorRow, draft: LevelDraft, hoard: int) -> Room:
    level, book, beast = draft.level, draft.decks.book, _beast(row, draft)
    roller = Roller(level.seed, room.local_id, "major", row.title)
    room = replace(room, mode=Mode.EXEMPT)
    if row.prize:
        prize = Valuable(row.prize, rounded(100 * level.depth * roller.roll("1d4+1", "The prize")))
        room = replace(room, trove=Trove(depth=level.depth, jewelry=(prize,)), has_treasure=True)
    if beast and row.role == "recurring":
        # Half of a room's usual group.
        entry = replace(beast.at_depth(level.depth), number=beast.number_for(1 + level.depth), coins="")
        return replace(
            room,
            mode=Mode.RECURRING,
            recurring=Recurring(
                source=f"From {row.source}" if row.source else "", monsters=(entry,), cumulative=True
            ),
        )
    if beast and row.role == "master":
        table = GroupRoller(level, book)
        table.in_lair = False
        tries = [
            table.groups(replace(beast.at_depth(level.depth), number="1"), roller) for _ in range(_BEST_OF)
        ]
        master, *retinue = max(tries, key=lambda groups: groups[0].hp)
        master = replace(
            master, doing=row.doing, detail=", ".join(filter(None, (f"this is {row.master}", master.detail)))
        )
        if _talks(row, draft):
            master = replace(master, monster=replace(master.monster, wits=WITS[0]))
        trove = (
            hoard_worth(hoard, level.depth, book, roller)
            if hoard
            else rolled_hoard(level.depth, book, roller)
        )
        return replace(
            room,
            mode=Mode.PLACED_MONSTER,
            monsters=(master, *retinue),
            has_monster=True,
            trove=trove,
            has_treasure=True,
            trove_locked=True,
            details=(*room.details, Detail(kind="hoard", answer=row.hoard)),
        )
    return room
