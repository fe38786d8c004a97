"""Edits to a dungeon, and to which levels it has."""

from msgspec.structs import replace

from delvebook.core.records import Change, Record, Records
from delvebook.dungeon.dungeon import Dungeon, dungeon_called, dungeon_of, levels_of
from delvebook.dungeon.level import Level


def move_level(level: Level, dungeon: Dungeon, records: Records) -> Change:
    moved = replace(level, dungeon=dungeon.id)
    return Change(
        f"Move {level.name} to {dungeon.name}",
        [moved, dungeon],
        emptied(level, records) if moved != level else [],
    )


def emptied(leaving: Level, records: Records) -> list[Dungeon]:
    """Its dungeon, if that has no other level and nothing of its own to lose."""
    dungeon = dungeon_of(leaving, records)
    is_bare = dungeon == Dungeon(id=dungeon.id, name=dungeon.name)
    return [dungeon] if is_bare and len(levels_of(dungeon.id, records)) == 1 else []


def joining_namesakes(change: Change, records: Records) -> Change:
    """For levels that were made apart from the campaign: they join its dungeon of the same name, if any."""
    made = Records.of(*[each for each in change.put if isinstance(each, Dungeon)])
    put: list[Record] = []
    homes: dict[str, Dungeon] = {}
    for record in change.put:
        if isinstance(record, Level):
            own = dungeon_of(record, made)
            home = homes.setdefault(
                own.id, own if made.row(own.id) and own.notes else dungeon_called(own.name, records)
            )
            put.append(replace(record, dungeon=home.id))
        elif not isinstance(record, Dungeon):
            put.append(record)
    return replace(change, put=[*put, *homes.values()])
