"""Edits to a dungeon, and to which levels it has."""

from collections.abc import Sequence

from msgspec.structs import replace

from delvebook.core.records import Change, Picture, Record, Records, part_id
from delvebook.dungeon.dungeon import COVER, Dungeon, dungeon_called, dungeon_of, levels_of
from delvebook.dungeon.level import Level
from delvebook.stocking.imported import ImportedPicture


def add_level(level: Level, parts: Sequence[Record]) -> Change:
    """A level that was made whole elsewhere, with its dungeon, rooms and map."""
    return Change(f"Add {level.name}", [level, *parts])


def move_level(level: Level, dungeon: Dungeon, records: Records) -> Change:
    moved = replace(level, dungeon_id=dungeon.id)
    return Change(
        f"Move {level.name} to {dungeon.name}",
        [moved, dungeon],
        emptied(level, records) if moved != level else [],
    )


def emptied(leaving: Level, records: Records) -> list[Dungeon]:
    """Its dungeon, if that has no other level and nothing of its own to lose."""
    dungeon = dungeon_of(leaving, records)
    return [dungeon] if dungeon.is_bare and len(levels_of(dungeon.id, records)) == 1 else []


def joining_namesakes(change: Change, records: Records) -> Change:
    """Levels that were made apart from the campaign join its dungeon of the same name.

    Two dungeons that each have a page stay two, since their rooms tell of different stories.
    """
    homes: dict[str, Dungeon] = {}
    for new in [each for each in change.put if isinstance(each, Dungeon)]:
        home = dungeon_called(new.name, records)
        if records.row(home.id) and (new.is_bare or home.is_bare):
            homes[new.id] = home if new.is_bare else replace(new, id=home.id)
    put = [
        replace(each, dungeon_id=homes[each.dungeon_id].id)
        if isinstance(each, Level) and each.dungeon_id in homes
        else homes.get(each.id, each)
        for each in change.put
    ]
    return replace(change, put=put)


def set_cover(dungeon: Dungeon, picture: ImportedPicture) -> Change:
    return Change("Set the cover picture", [dungeon, picture.stored_as(part_id(dungeon.id, COVER))])


def remove_cover(cover: Picture) -> Change:
    return Change("Remove the cover picture", remove=[cover])
