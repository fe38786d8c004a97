"""What players may be handed from a dungeon. Each is built up from words that they are told anyway."""

from collections.abc import Iterable

from delvebook.core.records import Records
from delvebook.dungeon.dungeon import Dungeon
from delvebook.dungeon.level import Level, Room
from delvebook.views.dungeon import dungeon_view


def rumours_heard(dungeon: Dungeon, records: Records) -> list[str]:
    """In alphabetical order, so that its place does not say whether one is true."""
    return sorted(filter(None, [each.text.strip() for each in dungeon_view(dungeon, records).rumours]))


def item_looks(levels: Iterable[Level], records: Records) -> list[str]:
    """What each magic item still in those levels seems to be, in an order that does not say where it lies."""
    troves = [
        room.trove
        for level in levels
        for room in records.all(Room, level.id)
        if room.trove and not room.taken
    ]
    return sorted(
        [item.apparent or "something out of the ordinary" for trove in troves for item in trove.items]
    )
