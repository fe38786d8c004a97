"""What a room's monsters are doing, where they keep their treasure, and who rival adventurers are."""

from collections.abc import Sequence
from functools import partial

from msgspec.structs import replace

from delvebook.dungeon.level import TREASURE, Room
from delvebook.dungeon.monster import WITS, Group, Monster
from delvebook.dungeon.trove import Protection
from delvebook.stocking.dressing import protection_text
from delvebook.stocking.sites.decks import Decks
from delvebook.stocking.sites.draft import LevelDraft, clashes
from delvebook.stocking.sites.hosting import (
    cell_of,
    is_crowded,
    is_for,
    is_small,
    keeping,
    own_row,
    suits_group,
    temper_in,
)
from delvebook.stocking.sites.pointers import belongs_to
from delvebook.stocking.sites.survey import Place
from delvebook.stocking.sites.tables import DoingRow, FittingRow, KindsRow, RoomRow, items

_COMIC, _DEEPEST_COMIC = 40, 3
"""The chance in 100 that a group may be dealt a comic row before any other, and the last depth with one."""


def lacks_life(room: Room) -> bool:
    """Whether `enliven` has anything to add."""
    are_idle = any(not group.doing for group in room.monsters) and not _are_keyed(room)
    return not room.locked and (_lacks_container(room) or are_idle)


def _are_keyed(room: Room) -> bool:
    """The referee's own text placed its monsters, and so tells what they do."""
    return room.monsters_locked and any(group.monster.name in room.keyed for group in room.monsters)


def _lacks_container(room: Room) -> bool:
    is_told = not room.protection or room.protection.detail or room.protection.typed
    return not (is_told or TREASURE in room.keyed)


def enliven(draft: LevelDraft, room: Room, other_than: str = "") -> None:
    """Gives its monsters something to do, `other_than` that, and its protected trove a container."""
    if draft.is_held(room) or not lacks_life(room):
        return
    decks, groups = draft.decks, room.monsters
    if room.protection and _lacks_container(room):
        kind, own = room.protection.kind, cell_of(own_row(decks, room), keeping(room))
        detail = protection_text(kind, partial(_fitting, decks, draft.place(room).water), own)
        room = replace(room, protection=Protection(kind, detail))
    if _are_keyed(room):
        draft.put(room)
        return
    if groups and groups[0].level:
        groups = as_rivals(groups, decks)
    elif groups:
        first, *others = groups
        if not first.doing:
            first = (
                _at_home(first, draft, room, other_than)
                or _in_command(first, draft, room, other_than)
                or _busied(first, draft, room, other_than)
            )
        leader = first.monster.name
        others = [
            each
            if each.doing
            else replace(each, doing=f"waiting on the {leader}")
            if first.monster.retinue
            else replace(_busied(each, draft, room), sign="")
            for each in others
        ]
        groups = (first, *others)
    if groups and not (groups[0].keeps or groups[0].doing_typed or TREASURE in room.keyed):
        groups = (replace(groups[0], keeps=_keeps(groups[0].monster, draft, room)), *groups[1:])
    draft.put(replace(room, monsters=groups))


def _fitting(decks: Decks, water: bool, table: str) -> str:
    """Whoever hid a treasure in a site's room built no engines round it."""
    row = decks.deal(
        f"traps.{table}", FittingRow, lambda row: not (row.grand or (row.dry and water)), again=True
    )
    return row.text if row else ""


def _is_shut_in(room: Room, place: Place) -> bool:
    """Those who can talk have their own way with a lock."""
    return place.hidden if temper_in(room) == "folk" else place.sealed


def _is_seat(draft: LevelDraft, room: Room) -> bool:
    return any(each.home == room.id and belongs_to(room, each) for each in draft.decks.dungeon.factions)


def tenancies(draft: LevelDraft, room: Room, row: RoomRow | None) -> list[DoingRow]:
    """The rows of tenants that are written for such a room, and suit the monsters of this one."""
    written = draft.decks.tenants.get(row.title) if row and room.monsters else None
    if not (row and written):
        return []
    group, place = room.monsters[0], draft.place(room)
    # An animal's scene tells how it comes and goes, but folk behind a secret door need one that knows of it.
    is_unexplained = place.hidden and row.place != "hidden" and temper_in(room) == "folk"
    if group.level or group.asleep or is_unexplained or is_crowded(group, place):
        return []
    rows = [each for each in written if suits_group(each, group, place, draft.decks.book)]
    seats = [each for each in rows if each.seat and _is_seat(draft, room)]
    return seats or [each for each in rows if not each.seat]


def _at_home(group: Group, draft: LevelDraft, room: Room, other_than: str) -> Group | None:
    decks = draft.decks
    rows = [row for row in tenancies(draft, room, own_row(decks, room)) if row.doing != other_than]
    if not rows:
        return None
    row = decks.pick(rows)
    return replace(
        group, doing=row.doing, sign=row.sign or _sign(group.monster, draft, room), keeps=row.keeps
    )


def _in_command(group: Group, draft: LevelDraft, room: Room, other_than: str) -> Group | None:
    """Doing what a leader does, if this is a faction's seat that has no scene."""
    if group.asleep or not _is_seat(draft, room):
        return None
    suits = partial(suits_group, group=group, place=draft.place(room), book=draft.decks.book)
    row = draft.decks.deal(
        "inhabitants.commands", DoingRow, lambda row: row.doing != other_than and suits(row), again=True
    )
    return replace(group, doing=row.doing, sign=_sign(group.monster, draft, room)) if row else None


def _keeps(monster: Monster, draft: LevelDraft, room: Room) -> str:
    """The room's own chest will do for those who have hands."""
    decks = draft.decks
    if room.is_major:
        return ""
    if temper_in(room) == "folk" and (chest := cell_of(own_row(decks, room), "chest")):
        return f"in {chest}"
    suits = partial(is_for, monster=monster, book=decks.book)
    row = decks.deal("inhabitants.keeps", KindsRow, lambda row: row.names and suits(row), suits, again=True)
    return row.text if row else ""


def _sign(monster: Monster, draft: LevelDraft, room: Room) -> str:
    """A smell or a track, which is at odds with no room and no doing."""
    if draft.place(room).water or room.is_major:
        return ""

    def suits(row: KindsRow) -> bool:
        return is_for(row, monster, draft.decks.book) and not clashes(row.text, room)

    row = draft.decks.deal("inhabitants.signs", KindsRow, lambda row: row.names and suits(row), suits)
    return row.text if row else ""


def _busied(group: Group, draft: LevelDraft, room: Room, other_than: str = "") -> Group:
    """Doing what would do in any room."""
    monster, place, deal = group.monster, draft.place(room), draft.decks.deal
    if group.asleep:
        return replace(group, doing=f"curled up in the {room.title or 'room'}, breathing slowly", sign="")
    water, crowded, sealed = place.water, is_crowded(group, place), _is_shut_in(room, place)
    may_be_comic = draft.level.depth <= _DEEPEST_COMIC and draft.decks.chance(_COMIC)

    def suits(row: DoingRow) -> bool:
        if (row.crowded and not crowded) or (row.sealed and not sealed) or (row.water and not water):
            return False
        # What is said of being shut in, and the business of those who can talk, need no dry floor.
        if water and not (row.water or row.sealed or (row.preferred and monster.wits == WITS[0])):
            return False
        return suits_group(row, group, place, draft.decks.book) and not (
            (row.small and not is_small(group))
            or (row.things and not _thing(row, room))
            or clashes(row.sign, room)
            or (other_than and _worded(row, room) == other_than)
        )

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
    gone = [f"the {each}" for each in _bold(old)] + list(filter(None, [cell_of(row, "chest")]))
    gone += [each.doing for each in draft.decks.tenants.get(row.title, ())] if row else []
    if not room.monsters_locked:
        groups = [
            group.idle() if any(each in f"{group.doing} {group.keeps}" for each in gone) else group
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
