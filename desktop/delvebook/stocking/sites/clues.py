"""Clues, which point at real things in other rooms."""

from collections import Counter
from functools import partial

from msgspec.structs import replace

from delvebook.core.sequences import swapped
from delvebook.dungeon.details import HAZARDS, Detail, Need, Pointer
from delvebook.dungeon.level import Room
from delvebook.dungeon.trove import Trove
from delvebook.stocking.sites.draft import LevelDraft, clashes
from delvebook.stocking.sites.hosting import free_hiding_place, has_dealings, hosted, people_of, temper_in
from delvebook.stocking.sites.neighbours import in_the_way, is_stranger, odds_against
from delvebook.stocking.sites.pointers import NEAREST, occupant, role_of
from delvebook.stocking.sites.tables import ClueRow, items

_ROOMS_TO_A_CLUE = {"way": 10, "folk": 12, "hides": 30, "": 6}
"""By holder. One with no holder is only for a room of the referee's own."""
_SHARES = {"lair": 3, "trap": 1.5}
"""How often clues are about these, beside one about anything else."""
_ENOUGH = ("clue", "sight", "key", *HAZARDS)
_MOST_NEIGHBOURS = 2
_LEAST_HOARD = 50
"""In gp. Nothing points to less."""
_CLUE_REACH, _NEAREST_REACH = 3, 8
"""In rooms."""


def offers(room: Room, *, passages: bool = False) -> list[Pointer]:
    """What a clue or rumour could tell of a room and, if asked, of its `passages`."""
    kinds = {each.kind for each in room.details if passages or not each.where or each.kind != "trap"}
    monster = occupant(room)
    found = []
    if room.is_major and room.purpose:
        found.append(Pointer(room.id, "master" if role_of(room) == "master" else "major", room.purpose.name))
    if monster and role_of(room) != "master":
        found.append(Pointer(room.id, "lair", monster.name))
    ordinary: dict[Need, object] = {
        "hoard": room.trove and not room.taken and _is_worth_telling(room.trove),
        "trap": "trap" in kinds,
        "secret": "secret door" in kinds,
        "empty": not (room.monsters or room.trove or room.has_treasure or kinds & set(HAZARDS)),
    }
    return found + [Pointer(room.id, need) for need, is_so in ordinary.items() if is_so and not room.is_major]


def _is_worth_telling(trove: Trove) -> bool:
    coins = trove.coins.gp + trove.coins.sp // 10
    return bool(trove.gems or trove.jewelry or trove.magic or trove.notes or coins >= _LEAST_HOARD)


Told = set[tuple[str, str]]
"""The rooms that clues tell of, each with what is told."""


def deal_clue(draft: LevelDraft, room: Room) -> Detail | None:
    """Whatever sort the room has a place for."""
    clues = (_clue(draft, room, holder, _options(draft, room, holder), set()) for holder in _ROOMS_TO_A_CLUE)
    return next(filter(None, clues), None)


def _next_door(draft: LevelDraft, room: Room) -> dict[str, bool]:
    """The first room that each of its open ways leads to, the nearest first, and whether it is in sight."""
    ways = [way for way in draft.ways(room) if way.areas and way.is_open and way.areas[0] not in way.hidden]
    return {
        first: way.direct
        and not draft.plan.natural
        and (not way.door or way.door.kind in ("arch", "portcullis"))
        for way in sorted(ways, key=lambda way: not way.direct)
        if (first := draft.plan.areas[way.areas[0]].room) in draft.rooms
    }


def _options(draft: LevelDraft, room: Room, holder: str) -> list[tuple[Room, Pointer]]:
    """A sign at a way out tells of what is just beyond it, and any other of something near."""
    near = (
        [each for each, in_sight in _next_door(draft, room).items() if not in_sight]
        if holder == "way"
        else draft.survey.near(room.local_id, _CLUE_REACH)
    )
    return [
        (target, pointer)
        for target in map(draft.rooms.__getitem__, near)
        if draft.rank(target) > draft.rank(room)
        for pointer in offers(target)
        if _could_tell(draft, room, target, pointer.needs) and (holder, pointer.needs) != ("folk", "lair")
    ]


def _clue(
    draft: LevelDraft, room: Room, holder: str, options: list[tuple[Room, Pointer]], told: Told
) -> Detail | None:
    decks, hides, host = draft.decks, free_hiding_place(draft.decks, room), ""
    if holder in ("rivals", "cornered", "vassal") or (holder == "folk" and has_dealings(room)):
        host = room.monsters[0].monster.name
    elif holder == "hides" and hides and room.purpose:
        host = room.purpose.name
    elif holder in ("folk", "hides"):
        return None
    so_far = Counter(need for _, need in told)
    for target, pointer in sorted(
        decks.shuffled(options), key=lambda pair: so_far[pair[1].needs] / _SHARES.get(pair[1].needs, 1)
    ):
        # What spawns in a Major Room posts no lookouts and makes no truces.
        monster = None if target.is_major else occupant(target)

        suits = partial(
            _is_clue_for,
            room,
            holder,
            pointer.needs,
            people_of(monster) if monster else "",
            odds_against(room, target),
        )
        if (target.id, pointer.needs) not in told and (
            row := decks.deal("clues.clues", ClueRow, partial(suits, particular=True), suits)
        ):
            told.add((target.id, pointer.needs))
            pointer = replace(
                pointer,
                room=target.local_id if target.owner_id == room.owner_id else target.id,
                kinds=items(row.kinds),
            )
            answer = hosted(row.answer, room, hides)
            return Detail(
                kind="sight" if holder == "sight" else "clue",
                name=row.lead,
                seen=row.seen,
                answer=answer,
                pointer=pointer,
                host=host,
            )
    return None


def _is_clue_for(
    room: Room, holder: str, need: str, kind: str, odds: str, row: ClueRow, *, particular: bool = False
) -> bool:
    """A `particular` one is written for that kind of monster."""
    if (row.holder, row.target) != (holder, need) or (row.odds and odds not in items(row.odds)):
        return False
    return (kind in items(row.kinds) if row.kinds else not particular) and not clashes(row.seen, room)


def _could_tell(draft: LevelDraft, room: Room, target: Room, need: str) -> bool:
    if need == "lair":
        # No trail runs through a secret door, and what cannot move leaves none.
        monster, is_apart = occupant(target), draft.place(target).sealed and not draft.place(room).hidden
        return not is_apart and monster is not None and monster.move != "0"
    if need == "hoard":
        return not (target.guarded or room.trove)
    # A sign of some other room's trap or secret door would be taken for this room's own.
    return all(each.kind != {"secret": "secret door"}.get(need, need) for each in room.details)


def _is_frequented(draft: LevelDraft, holder: str, room: Room) -> bool:
    """Whether it could have that sort of clue, and has not enough to tell of already."""
    place = draft.place(room)
    if draft.rank(room) < 0 or place.sealed or any(each.kind in _ENOUGH for each in room.details):
        return False
    if holder == "folk":
        return has_dealings(room)
    return not (place.water or room.monsters or (not holder and draft.decks.row_of(room)))


def _add_neighbours(draft: LevelDraft) -> None:
    """Those who can talk have come to some terms with the strangers who bar their way, or live next door."""
    pairs = set[frozenset[str]]()
    lairs = draft.open_rooms(
        lambda room: temper_in(room) == "folk" or any(each.level for each in room.monsters)
    )
    terms = [(room, "cornered", in_the_way(draft, room)) for room in lairs if temper_in(room)]
    terms += [
        (
            room,
            "folk" if temper_in(room) else "rivals",
            [draft.rooms[each] for each in _next_door(draft, room)],
        )
        for room in lairs
    ]
    told = Counter[str]()
    for room, holder, others in terms:
        for other in others:
            pair, most = frozenset((room.id, other.id)), 1 if holder == "rivals" else _MOST_NEIGHBOURS
            is_near = holder == "cornered" or _could_tell(draft, room, other, "lair")
            if told[room.id] < most and pair not in pairs and is_near and is_stranger(room, other):
                options = [(other, each) for each in offers(other) if each.needs == "lair"]
                if clue := _clue(draft, room, holder, options, set()):
                    draft.add(room, clue)
                    pairs.add(pair)
                    told[room.id] += 1


def _add_sight_lines(draft: LevelDraft) -> None:
    """An empty room that opens straight into a lair says so."""

    def is_free(room: Room) -> bool:
        has_clue = any(each.kind in ("clue", "sight") for each in room.details)
        return draft.is_open(room) and not (room.monsters or has_clue or draft.place(room).hidden)

    for lair in list(filter(temper_in, draft.rooms.values())):
        options = [(lair, each) for each in offers(lair) if each.needs == "lair"]
        for each, in_sight in _next_door(draft, lair).items() if lair.monsters[0].monster.move != "0" else ():
            room = draft.rooms[each]
            if in_sight and is_free(room) and (clue := _clue(draft, room, "sight", options, set())):
                draft.add(room, clue)


def _add_vassals(draft: LevelDraft, master: Room, of_master: list[tuple[Room, Pointer]]) -> None:
    """Those who live next to the master have come to terms with him."""
    for room in [draft.rooms[each] for each in draft.place(master).neighbours]:
        can_talk = draft.is_open(room) and temper_in(room) == "folk"
        if can_talk and (clue := _clue(draft, room, "vassal", of_master, set())):
            draft.add(room, clue)


def add_clues(draft: LevelDraft, master: Room | None) -> None:
    """One of a level's clues leads to the master."""
    _add_neighbours(draft)
    _add_sight_lines(draft)
    for room in list(draft.rooms.values()):
        aim(draft, room)
    told = Told()
    of_master = [(master, each) for each in offers(master) if each.needs == "master"] if master else []
    if master and master.owner_id == draft.level.id:
        _add_vassals(draft, master, of_master)
    wanted = 0
    for holder, rooms_to_one in _ROOMS_TO_A_CLUE.items():
        # Those that found no place are made up by the next sort.
        wanted += round(len(draft.rooms) / rooms_to_one)
        for room in draft.open_rooms(partial(_is_frequented, draft, holder)):
            if wanted <= 0:
                break
            clue = _clue(draft, room, holder, of_master, told)
            if clue := clue or _clue(draft, room, holder, _options(draft, room, holder), told):
                draft.add(room, clue)
                wanted -= 1


def aim(draft: LevelDraft, room: Room) -> None:
    """Points each answer that tells of the nearest trap, secret door, lair or treasure at a real one."""
    for at, detail in enumerate(room.details):
        if not detail.pointer and (
            need := next((each for each in NEAREST if f"{{{each}}}" in detail.answer), "")
        ):
            near = [draft.rooms[each] for each in draft.survey.near(room.local_id, _NEAREST_REACH)]
            # What the party has passed already is no news.
            near = [other for other in near if draft.rank(other) > draft.rank(room)] + near
            found = (
                Pointer(other.local_id, each.needs, each.about)
                for other in near
                for each in offers(other, passages=True)
                if each.needs == need
            )
            details = swapped(room.details, at, replace(detail, pointer=next(found, None)))
            room = draft.put(replace(room, details=details))
