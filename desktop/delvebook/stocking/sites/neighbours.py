"""How the monsters of a room stand with those next door."""

from delvebook.dungeon.level import Room
from delvebook.dungeon.maps.connections import connections_of
from delvebook.dungeon.maps.layout import layout_of
from delvebook.stocking.sites.draft import LevelDraft
from delvebook.stocking.sites.hosting import people_of
from delvebook.stocking.sites.pointers import occupant

_POCKET = 3
_UNEVEN = 2.5
"""A band with so many times the hit points of another need not fear it."""


def odds_against(room: Room, other: Room) -> str:
    ours, theirs = (sum([sum(group.hp) for group in each.monsters]) for each in (room, other))
    if not theirs or max(ours, theirs) < _UNEVEN * min(ours, theirs):
        return "even"
    return "stronger" if ours > theirs else "weaker"


def is_stranger(room: Room, other: Room) -> bool:
    first, monster = room.monsters[0], occupant(other)
    if monster is None or monster.move == "0":
        return False
    return bool(first.level) or people_of(monster) != people_of(first.monster)


def in_the_way(draft: LevelDraft, room: Room) -> list[Room]:
    """If strangers shut it into a pocket of a few rooms, the lair of theirs that is nearest the way in."""
    plan, start = draft.plan, layout_of(draft.plan).place_of.get(room.local_id)
    pocket, barring = [] if start is None else [start], []
    for place in pocket:
        for goal in connections_of(plan).beyond(place):
            if not isinstance(goal, int) or len(pocket) > _POCKET:
                return []
            other = draft.rooms.get(plan.areas[goal].room)
            if other and is_stranger(room, other):
                barring.append(other)
            elif goal not in pocket:
                pocket.append(goal)
    return sorted(barring, key=draft.rank)[:1]
