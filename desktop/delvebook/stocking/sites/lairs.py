"""Sharing out a new level's lairs, so that each group of monsters has a place that it could live in.

The dice say which rooms are lairs, and give each a group and its treasure. Only which lair is whose is
chosen here, and never by the treasure, so every room keeps the odds of the five steps.
"""

from itertools import combinations

from msgspec.structs import replace

from delvebook.dungeon.level import Room
from delvebook.stocking.sites.draft import LevelDraft
from delvebook.stocking.sites.hosting import is_crowded, is_for, is_small, people_of, temper_in
from delvebook.stocking.sites.tables import KindsRow

_AT_A_TIME = 14
"""Lairs are shared out among so many neighbours in the order of the walk, so time grows as the level does."""
_SWIMMERS = KindsRow(text="", names="swimmers")


def share_out(draft: LevelDraft) -> None:
    lairs = [
        room for each in draft.survey.order if (room := draft.rooms[each]).monsters and draft.is_open(room)
    ]
    for start in range(0, len(lairs), _AT_A_TIME):
        rooms = lairs[start : start + _AT_A_TIME]
        for room, tenant in zip(rooms, _tenants(draft, rooms), strict=True):
            draft.put(replace(tenant, id=room.id, key=room.key))


def _tenants(draft: LevelDraft, rooms: list[Room]) -> list[Room]:
    """The same rooms, in the order in which their contents are best laid in them."""
    ids, everyone = [room.local_id for room in rooms], range(len(rooms))
    misfit = [[_misfit(draft, tenant, room) for tenant in rooms] for room in rooms]
    discord = [[_discord(one, other) for other in rooms] for one in rooms]
    # Neighbours matter most to those who have no other way out.
    beside = [
        [
            (ids.index(each), 3 if place.end or draft.survey.places[each].end else 1)
            for each in place.neighbours
            if each in ids
        ]
        for place in map(draft.place, rooms)
    ]
    order = list(everyone)

    def cost(at: int) -> int:
        return misfit[at][order[at]] + sum([discord[order[at]][order[near]] * by for near, by in beside[at]])

    is_better = True
    while is_better:
        is_better = False
        for one, other in combinations(everyone, 2):
            before = cost(one) + cost(other)
            order[one], order[other] = order[other], order[one]
            if cost(one) + cost(other) < before:
                is_better = True
            else:
                order[one], order[other] = order[other], order[one]
    return [rooms[each] for each in order]


def _misfit(draft: LevelDraft, tenant: Room, room: Room) -> int:
    """How hard it would be to believe in those monsters in that room."""
    group, place, temper = tenant.monsters[0], draft.place(room), temper_in(tenant)
    needs_air = temper in ("folk", "beast") or bool(group.level)
    swims = is_for(_SWIMMERS, group.monster, draft.decks.book)
    faults = (
        (12, is_crowded(group, place)),
        (3, place.size == "small" and group.count > 4 and not is_small(group)),
        (1, place.size == "large" and group.count < 3),
        (6, place.water and needs_air and not swims),
        (1, swims and not place.water),
        (8, place.sealed and (temper == "beast" or bool(group.level))),
        (2, place.sealed and temper == "folk"),
        (3, place.end and bool(group.level)),
        (2, temper == "beast" and place.end),
    )
    return sum([weight for weight, is_so in faults if is_so])


def _discord(one: Room, other: Room) -> int:
    """One people draws together, rival parties keep apart, and an animal would not last beside another.

    It must be the same either way round, or the swapping might never end.
    """
    if one.monsters[0].level and other.monsters[0].level:
        return 4
    if "beast" in (temper_in(one), temper_in(other)):
        return 2
    return -1 if people_of(one.monsters[0].monster) == people_of(other.monsters[0].monster) else 1
