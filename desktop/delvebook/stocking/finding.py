"""Searching and filtering a level's rooms."""

from collections.abc import Callable, Collection, Sequence

from delvebook.core.wording import plural
from delvebook.dungeon.details import HAZARDS
from delvebook.dungeon.level import Mode, Room


def _has_monsters(room: Room) -> bool:
    return room.guarded or room.mode is Mode.RECURRING


def _has_treasure(room: Room) -> bool:
    return bool(room.trove or room.has_treasure) or room.mode is Mode.PLACED_TREASURE


FILTERS: dict[str, Callable[[Room], object]] = {
    "All": lambda _: True,
    "Monsters": _has_monsters,
    "Treasure": _has_treasure,
    "Magic": lambda room: room.trove and room.trove.magic,
    "Empty": lambda room: not (_has_monsters(room) or _has_treasure(room)),
    "Major": lambda room: room.is_major,
    "Traps": lambda room: any(each.kind in HAZARDS for each in room.details),
    "Visited": lambda room: room.visited,
    "Cleared": lambda room: room.cleared,
    "Locked": lambda room: room.has_lock,
}


def matching(
    rooms: Sequence[Room], search: str, shown: str, keep: Collection[str] = (), entered: Collection[str] = ()
) -> list[Room]:
    """Those that pass the filter `shown` and hold every word of `search`, and any whose id is in `keep`.

    `entered` has the ids of those that the party has walked into, which leaves no mark on a room.
    """
    words = search.casefold().split()
    if shown == "All" and not words:
        return list(rooms)

    def passes(room: Room) -> object:
        return FILTERS[shown](room) or (shown == "Visited" and room.id in entered)

    return [
        room for room in rooms if room.id in keep or (passes(room) and (not words or _holds(room, words)))
    ]


def _holds(room: Room, words: list[str]) -> bool:
    parts = [room.key, room.title, room.description, room.notes]
    parts += [text for each in room.details for text in (each.name, each.seen, each.answer)]
    for group in room.monsters:
        parts += [group.monster.name, plural(group.monster.name), group.monster.kind, group.detail]
        parts += [group.doing, group.keeps if room.trove else "", group.monster.notes, *group.spells]
    if room.recurring and room.mode is Mode.RECURRING:
        parts += [room.recurring.source, *(monster.name for monster in room.recurring.monsters)]
    if trove := room.trove:
        parts += [
            trove.notes,
            *(piece.kind for piece in trove.gems + trove.jewelry),
            *(item.name for item in trove.items),
        ]
        parts += [room.protection.kind, room.protection.detail] if room.protection else []
    text = " ".join(parts).casefold()
    return all(word in text for word in words)
