"""What monsters are doing, who rival adventurers are, and the factions that arise from what was rolled."""

from collections import defaultdict
from collections.abc import Sequence
from functools import partial

from msgspec.structs import replace

from delvebook.core.wording import plural
from delvebook.dungeon.details import Faction
from delvebook.dungeon.level import Room
from delvebook.dungeon.monster import WITS, Group, Monster
from delvebook.dungeon.trove import Protection
from delvebook.stocking.dressing import protection_text
from delvebook.stocking.sites.circumstances import suits_circumstances
from delvebook.stocking.sites.decks import Decks
from delvebook.stocking.sites.draft import LevelDraft, clashes, is_open
from delvebook.stocking.sites.hosting import (
    cell_of,
    is_small,
    keeping,
    own_doing,
    own_row,
    people_of,
    temper_in,
)
from delvebook.stocking.sites.majors import role_of
from delvebook.stocking.sites.pointers import belongs_to, occupant
from delvebook.stocking.sites.survey import Place
from delvebook.stocking.sites.tables import DoingRow, FittingRow, KindsRow, LeaderRow, items

_MOST_FACTIONS = 3
_DOORSTEP = 8
"""So many of a dungeon's first rooms."""
_COMIC, _DEEPEST_COMIC = 40, 3
"""The chance in 100 that a group may be dealt a comic row before any other, and the last depth with one."""
_HIT_POINTS_TO_A_SQUARE, _LEAST_BULK = 8, 4
"""Hit points stand for bulk: a square of the map has room for two men, or half an ogre."""


def lacks_life(room: Room) -> bool:
    """Whether `enliven` has anything to add."""
    undetailed = room.protection is not None and not (room.protection.detail or room.protection.typed)
    return not room.locked and (undetailed or any(not group.doing for group in room.monsters))


def enliven(draft: LevelDraft, room: Room, other_than: str = "") -> None:
    """Gives its monsters something to do, `other_than` that, and its protected trove a container."""
    if not lacks_life(room):
        return
    decks, groups = draft.decks, room.monsters
    if room.protection and not (room.protection.detail or room.protection.typed):
        kind, own = room.protection.kind, cell_of(own_row(decks, room), keeping(room))
        detail = protection_text(kind, partial(_fitting, decks, draft.place(room).water), own)
        room = replace(room, protection=Protection(kind, detail))
    if groups and groups[0].level:
        groups = as_rivals(groups, decks)
    elif groups:
        first, *others = groups
        if not first.doing:
            first = (
                _in_command(first, draft, room)
                or _at_home(first, draft, room, other_than)
                or busied(first, draft, room)
            )
        leader = first.monster.name
        others = [
            each
            if each.doing
            else replace(each, doing=f"waiting on the {leader}")
            if first.monster.retinue
            else replace(busied(each, draft, room), sign="")
            for each in others
        ]
        groups = (first, *others)
    draft.put(replace(room, monsters=groups))


def _fitting(decks: Decks, water: bool, table: str) -> str:
    """Whoever hid a treasure in a site's room built no engines round it."""
    row = decks.deal(
        f"traps.{table}", FittingRow, lambda row: not (row.grand or (row.dry and water)), again=True
    )
    return row.text if row else ""


def _is_crowded(group: Group, place: Place) -> bool:
    bulk = sum(max(each, _LEAST_BULK) for each in group.hp)
    return group.count > 2 and 0 < place.squares * _HIT_POINTS_TO_A_SQUARE < bulk


def _is_shut_in(room: Room, place: Place) -> bool:
    """Those who can talk have their own way with a lock."""
    return place.hidden if temper_in(room) == "folk" else place.sealed


def _is_for(row: KindsRow | DoingRow, monster: Monster) -> bool:
    """What cannot move, such as a mold, has only the rows that name it."""
    if row.names or monster.move == "0":
        return monster.name in items(row.names)
    return not row.kinds or people_of(monster) in items(row.kinds)


def _in_command(group: Group, draft: LevelDraft, room: Room) -> Group | None:
    """Doing what a leader does, if this is a faction's seat."""
    factions = draft.decks.dungeon.factions
    if group.asleep or not any(each.home == room.id and belongs_to(room, each) for each in factions):
        return None

    def suits(row: DoingRow) -> bool:
        return not (row.alone if group.count > 1 else row.many) and _is_for(row, group.monster)

    row = draft.decks.deal("inhabitants.commands", DoingRow, suits, again=True)
    return replace(group, doing=row.doing, sign=_sign(group.monster, draft, room)) if row else None


def seat_leaders(draft: LevelDraft) -> None:
    """Factions arise once the rooms are filled, so their leaders are then taken off common chores."""
    for room in list(draft.rooms.values()):
        if room.monsters and is_open(room) and not room.monsters_locked:
            first, *others = room.monsters
            if leader := _in_command(first, draft, room):
                draft.put(replace(room, monsters=(leader, *others)))


def _at_home(group: Group, draft: LevelDraft, room: Room, other_than: str) -> Group | None:
    """Doing what the room's own row says, unless it has more pressing business."""
    decks, place, monster = draft.decks, draft.place(room), group.monster
    row = own_row(decks, room)
    doing = own_doing(decks, room, row)
    is_unexplained = _is_shut_in(room, place) and not (row and row.place == "hidden")
    if doing in ("", other_than) or group.asleep or is_unexplained or _is_crowded(group, place):
        return None
    if not suits_circumstances(doing, group.count, draft, room):
        return None
    return replace(group, doing=doing, sign=_sign(monster, draft, room))


def _sign(monster: Monster, draft: LevelDraft, room: Room) -> str:
    """A smell or a track, which is at odds with no room and no doing."""
    if draft.place(room).water or room.is_major:
        return ""

    def suits(row: KindsRow) -> bool:
        return _is_for(row, monster) and not clashes(row.text, room)

    row = draft.decks.deal("inhabitants.signs", KindsRow, lambda row: row.names and suits(row), suits)
    return row.text if row else ""


def busied(group: Group, draft: LevelDraft, room: Room) -> Group:
    monster, water, deal = group.monster, draft.place(room).water, draft.decks.deal
    if group.asleep:
        return replace(group, doing=f"curled up in the {room.title or 'room'}, breathing slowly", sign="")
    wits = "intelligent" if monster.wits == WITS[0] else "animal"
    is_crowded, is_sealed = _is_crowded(group, draft.place(room)), _is_shut_in(room, draft.place(room))
    may_be_comic = draft.level.depth <= _DEEPEST_COMIC and draft.decks.chance(_COMIC)

    def suits(row: DoingRow) -> bool:
        if (
            clashes(row.sign, room)
            or (row.crowded and not is_crowded)
            or (row.sealed and not is_sealed)
            or (row.small and not is_small(group))
            or (row.things and not _thing(row, room))
        ):
            return False
        if (
            row.wits not in ("", wits)
            or (row.alone if group.count > 1 else row.many)
            or (row.water and not water)
        ):
            return False
        # What is said of being shut in, and the business of those who can talk, need no dry floor.
        if water and not (row.water or row.sealed or (row.preferred and wits == "intelligent")):
            return False
        return _is_for(row, monster) and suits_circumstances(row.doing, group.count, draft, room)

    wishes = (
        lambda row: row.crowded and suits(row),
        lambda row: row.sealed and suits(row),
        lambda row: row.preferred and suits(row),
        lambda row: row.things and suits(row),
        lambda row: row.water == water and row.names and (may_be_comic or not row.comic) and suits(row),
        lambda row: row.water == water and (may_be_comic or not row.comic) and suits(row),
        lambda row: row.water == water and suits(row),
        suits,
    )
    if row := deal("inhabitants.doings", DoingRow, *wishes):
        # What is chalked on a floor would not show under water.
        sign = row.sign if row.water == water and not room.is_major else ""
        return replace(group, doing=_worded(row, room), sign=sign or _sign(monster, draft, room))
    again = deal("inhabitants.doings", DoingRow, suits, again=True)
    return replace(group, doing=_worded(again, room) if again else "keeping still, and watching", sign="")


def leave_things(draft: LevelDraft, old: Room) -> None:
    """Monsters and treasure that were in some part of a room's old description find another place."""
    room, row = draft.rooms[old.local_id], draft.decks.row_of(old)
    gone = [f"the {each}" for each in _bold(old)] + list(filter(None, [cell_of(row, temper_in(old))]))
    if not room.monsters_locked:
        groups = [
            replace(group, doing="") if any(each in group.doing for each in gone) else group
            for group in room.monsters
        ]
        room = replace(room, monsters=tuple(groups))
    if room.protection and cell_of(row, keeping(old)) and not room.trove_locked:
        room = replace(room, protection=Protection(room.protection.kind))
    enliven(draft, room)


def _bold(room: Room) -> list[str]:
    is_shown = room.features and not room.is_major
    return room.purpose.seen.lower().split("**")[1::2] if room.purpose and is_shown else []


def _thing(row: DoingRow, room: Room) -> str:
    """What the row needs, as the room's description names it."""
    return next((each for each in _bold(room) if each.rpartition(" ")[2] in items(row.things)), "")


def _worded(row: DoingRow, room: Room) -> str:
    return row.doing.replace("{thing}", _thing(row, room))


def as_rivals(party: Sequence[Group], decks: Decks) -> tuple[Group, ...]:
    members = [
        each if each.doing else replace(each, doing=decks.text("inhabitants.rival_traits").rstrip("."))
        for each in party
    ]
    if members and not members[0].party:
        about = f"{decks.text('inhabitants.rival_names')}. {decks.text('inhabitants.rival_motives')}"
        members[0] = replace(members[0], party=about)
    return tuple(members)


def arising_factions(decks: Decks, rooms: Sequence[Room], kept: Sequence[Faction]) -> list[Faction]:
    """The two or three peoples that hold the most rooms. One kind alone splits by its sorts of monster."""
    taken = {name for faction in kept for name in faction.members}
    speakers = [
        monster
        for room in rooms
        if not (room.is_major or room.cleared)
        and (monster := occupant(room))
        and monster.wits == WITS[0]
        and monster.name not in taken
    ]
    peoples: defaultdict[str, list[Monster]] = defaultdict(list)
    by_kind = len(set(map(people_of, speakers))) + len(kept) > 1
    for monster in speakers:
        peoples[people_of(monster) if by_kind else monster.name].append(monster)
    largest = sorted(peoples.values(), key=len, reverse=True)[: max(0, _MOST_FACTIONS - len(kept))]
    if len(largest) + len(kept) == _MOST_FACTIONS and largest and len(largest[-1]) == 1:
        largest.pop()  # One room makes no third power.
    ids = [each for each in "abcdef" if all(each != faction.id for faction in kept)]
    everyone, order = list(kept), [*[each.id for each in kept], *ids[: len(largest)]]
    for place, people in enumerate(largest, len(kept)):
        # With three, the last is the master's enemy, so that no quarrel is told twice over.
        is_against_master = len(order) == 1 or (decks.dungeon.master and place == _MOST_FACTIONS - 1)
        enemy = "" if is_against_master else order[(place + 1) % len(order)]
        faction = Faction(
            id=order[place], name="", members=tuple(dict.fromkeys(each.name for each in people)), enemy=enemy
        )
        everyone.append(described(replace(faction, home=_strongest(faction, rooms, decks)), rooms, decks))
    return everyone


def _strongest(faction: Faction, rooms: Sequence[Room], decks: Decks) -> str:
    """No leader lives on the doorstep, nor in a flood or a closet if the band has anywhere better."""
    own = [room for room in rooms if belongs_to(room, faction) and room.monsters]
    doorstep = {room.id for room in rooms[:_DOORSTEP]}

    def strength(room: Room) -> tuple[bool, bool, int]:
        row = decks.row_of(room)
        is_fit = not (row and (row.water or row.size == "small"))
        return room.id not in doorstep, is_fit, sum(room.monsters[0].hp) + 2 * max(room.monsters[0].hp)

    return max(own, key=strength).id if own else ""


def described(faction: Faction, rooms: Sequence[Room], decks: Decks) -> Faction:
    """With a new name, leader, want and offer, which suit the monsters of the leader's room."""
    own = sorted(
        [room for room in rooms if belongs_to(room, faction)], key=lambda room: room.id != faction.home
    )
    chief = (own and occupant(own[0])) or Monster(name="")

    is_master_dumb = any(
        role_of(room) == "master" and room.monsters and room.monsters[0].monster.wits != WITS[0]
        for room in rooms
    )

    def suits(row: KindsRow) -> bool:
        # What is said of an enemy is worded for a people, and not for one master.
        return _is_for(row, chief) and bool(faction.enemy or "{enemy}" not in row.text)

    def text(table: str) -> str:
        def is_apt(row: KindsRow) -> bool:
            # The master's enemies are not at his court, and an animal keeps none.
            is_courtly = "{master}" in row.text and (table == "offers" or "{enemy}" in row.text)
            return suits(row) and not (is_courtly and (is_master_dumb or not faction.enemy))

        wishes = (lambda row: row.names and is_apt(row), is_apt)
        row = decks.deal(f"inhabitants.{table}", KindsRow, *wishes, again=True)
        return row.text if row else ""

    leader = decks.deal(
        "inhabitants.leaders",
        LeaderRow,
        lambda row: (row.names or row.kinds) and suits(row),
        suits,
        again=True,
    )
    return replace(
        faction,
        name=text("faction_names") or f"The {plural(faction.members[0])}",
        leader=leader.name if leader else "",
        leader_text=leader.text if leader else "",
        wants=text("wants"),
        offers=text("offers"),
    )
