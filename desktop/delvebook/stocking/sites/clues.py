"""Clues and rumours, which point at real things in other rooms."""

from collections import Counter
from collections.abc import Sequence
from functools import partial

from msgspec.structs import replace

from delvebook.dungeon.details import Detail, Need, Pointer, Rumour
from delvebook.dungeon.level import Room
from delvebook.stocking.sites.decks import Decks
from delvebook.stocking.sites.draft import LevelDraft, clashes
from delvebook.stocking.sites.majors import role_of
from delvebook.stocking.sites.pointers import occupant
from delvebook.stocking.sites.tables import ClueRow, MajorRow, RumourRow, items

_ROOMS_TO_A_CLUE = 5
_SHARES = {"lair": 3, "trap": 1.5}
"""How often clues are about these, beside one about anything else."""
_CLUE_REACH = 2
"""In rooms."""
_RUMOURS: tuple[tuple[Need, bool], ...] = (
    ("master", True),
    ("major", True),
    ("major", True),
    ("lair", False),
    ("hoard", True),
    ("trap", True),
    ("empty", False),
    ("secret", True),
    ("hoard", False),
    ("major", True),
    ("lair", True),
    ("trap", False),
    ("major", True),
    ("empty", False),
    ("lair", True),
)
RUMOURS = 10


def offers(room: Room) -> list[Pointer]:
    """What a clue or rumour could tell of a room."""
    kinds, monster = (
        {each.kind for each in room.details if not each.where or each.kind != "trap"},
        occupant(room),
    )
    found = []
    if room.is_major and room.purpose:
        found.append(Pointer(room.id, "master" if role_of(room) == "master" else "major", room.purpose.name))
    if monster and role_of(room) != "master":
        found.append(Pointer(room.id, "lair", monster.name))
    ordinary: dict[Need, object] = {
        "hoard": room.trove and not room.taken,
        "trap": "trap" in kinds,
        "secret": "secret door" in kinds,
        "empty": not (room.monsters or room.trove or room.has_treasure),
    }
    return found + [Pointer(room.id, need) for need, is_so in ordinary.items() if is_so and not room.is_major]


def deal_clue(
    draft: LevelDraft, room: Room, master: Room | None = None, told: set[tuple[str, str]] | None = None
) -> Detail | None:
    """To the master if he is given, and otherwise to something near that the party comes to later."""
    decks, told = draft.decks, set() if told is None else told
    near = [draft.rooms[each] for each in draft.survey.near(room.local_id, _CLUE_REACH)]
    later = [each for each in near if draft.rank(each) > draft.rank(room)]
    options = [
        (target, pointer)
        for target in ([master] if master else later)
        for pointer in offers(target)
        if _could_tell(draft, room, target, pointer.needs)
    ]
    so_far = Counter(need for _, need in told)
    for target, pointer in sorted(
        decks.shuffled(options), key=lambda pair: so_far[pair[1].needs] / _SHARES.get(pair[1].needs, 1)
    ):
        monster = occupant(target)

        def suits(
            row: ClueRow, need: str = pointer.needs, kind: str = monster.kind if monster else ""
        ) -> bool:
            return (
                row.target == need
                and not clashes(row.seen, room)
                and (not row.kinds or kind in items(row.kinds))
                and not (row.empty and room.guarded)
            )

        if (master or (target.id, pointer.needs) not in told) and (
            row := decks.deal("clues.clues", ClueRow, lambda row: row.kinds and suits(row), suits)
        ):
            told.add((target.id, pointer.needs))
            pointer = replace(
                pointer,
                room=target.local_id if target.owner_id == room.owner_id else target.id,
                kinds=items(row.kinds),
            )
            return Detail(
                kind="clue", seen=row.seen, answer=row.answer, pointer=pointer, needs_empty=row.empty
            )
    return None


def _could_tell(draft: LevelDraft, room: Room, target: Room, need: str) -> bool:
    if need == "lair":
        # No trail runs through a secret door.
        return not draft.place(target).sealed
    # A sign of some other room's trap or secret door would be taken for this room's own.
    return all(each.kind != {"secret": "secret door"}.get(need, need) for each in room.details)


def _is_frequented(draft: LevelDraft, room: Room) -> bool:
    """Whether passers-by could have left a sign there."""
    place = draft.place(room)
    return draft.rank(room) >= 0 and not (place.water or place.sealed or room.monsters)


def add_clues(draft: LevelDraft, master: Room | None) -> None:
    """The first of a level's clues leads to the master."""
    wanted, told = len(draft.rooms) // _ROOMS_TO_A_CLUE, set[tuple[str, str]]()
    for room in draft.open_rooms(1, partial(_is_frequented, draft)):
        if wanted <= 0:
            return
        if clue := (master and deal_clue(draft, room, master)) or deal_clue(draft, room, None, told):
            draft.add(room, clue)
            wanted -= 1
        master = None


def deal_rumours(decks: Decks, rooms: Sequence[Room], kept: Sequence[Rumour], count: int) -> list[Rumour]:
    """About a third are false, and no two are about one room."""
    told = {each.pointer.room for each in kept if each.pointer}
    options = decks.shuffled([(room, pointer) for room in rooms for pointer in offers(room)])
    tables = (decks.own("majors"), "places.majors")
    of_majors = {
        row.title: row.rumour for table in reversed(tables) for row in decks.book.rows(table, MajorRow)
    }
    rumours: list[Rumour] = []
    for need, true in _RUMOURS if count > 1 else decks.shuffled(_RUMOURS):
        by_title = need not in ("master", "major")
        fitting = (
            pair
            for pair in options
            if pair[1].needs == need and pair[0].id not in told and not (by_title and pair[0].is_major)
        )
        room, pointer = next(fitting, (None, None))
        if room is None or pointer is None or len(rumours) == count:
            continue
        row: RumourRow | None = RumourRow(text=of_majors.get(pointer.about, ""), target="master")
        if by_title:
            row = decks.deal("clues.rumours", RumourRow, partial(_is_rumour_of, need, true))
        if row and row.text:
            told.add(room.id)
            text = row.text.replace("{founder}", decks.dungeon.founder)
            rumours.append(Rumour(text=text, true=true, truth=row.truth, pointer=pointer))
    return decks.shuffled(rumours)


def _is_rumour_of(need: str, true: bool, row: RumourRow) -> bool:
    return (row.target, row.true) == (need, true)
