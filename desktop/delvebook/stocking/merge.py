"""Imported rooms join a level: new rooms are added, known rooms are updated, and what was stocked stays."""

from collections.abc import Sequence

from msgspec import Struct
from msgspec.structs import replace

from delvebook.core import limits
from delvebook.core.marked_text import plain
from delvebook.core.records import Change, Record, Records, part_id
from delvebook.core.rulebook import Rulebook
from delvebook.dungeon.dungeon import dungeon_of
from delvebook.dungeon.level import Level, Room, in_order
from delvebook.dungeon.maps.generator import MapOptions, generate
from delvebook.dungeon.maps.level_map import GRID_ID, MAP_ID, PICTURE_ID, LevelMap, LevelPlan, PictureGrid
from delvebook.dungeon.maps.plan import Plan, Progress
from delvebook.stocking.imported import ImportedLevel
from delvebook.stocking.own_contents import with_own_contents
from delvebook.stocking.pairing import numbered
from delvebook.stocking.revising import Reviser, SavedKey
from delvebook.stocking.workbench import Workbench


class Merged(Struct, frozen=True):
    level: Level
    rooms: list[Room]
    """One for each imported room, in the same order."""
    map_parts: list[Record]
    displaced: list[Room]
    """Rooms that the file lacks but changes: it takes their keys, or renumbers rooms that they mention."""

    @property
    def records(self) -> list[Record]:
        return [self.level, *self.rooms, *self.displaced, *self.map_parts]


def merged(
    level: Level,
    imported: ImportedLevel,
    records: Records | None = None,
    *,
    keep_typed: bool = True,
    dungeon_name: str = "",
    book: Rulebook | None = None,
) -> Merged:
    """`records` has the rooms that the level has already, and its house rules unless `book` does."""
    existing = records.all(Room, level.id) if records else []
    reviser = Reviser(imported, records.all(SavedKey, level.id) if records else [], keep_typed)
    rooms, displaced = numbered(level.id, imported, existing, keep_typed=keep_typed)
    now = {room.id: room.key for room in (*rooms, *displaced)}
    if moves := {room.key: now[room.id] for room in existing if now.get(room.id, room.key) != room.key}:
        others = [(room, reviser.following(room, moves)) for room in existing if room.id not in now]
        level, rooms = reviser.following(level, moves), [reviser.following(room, moves) for room in rooms]
        displaced = [reviser.following(room, moves) for room in displaced]
        displaced += [followed for room, followed in others if followed != room]
    rooms = [reviser.room(room, new) for room, new in zip(rooms, imported.rooms, strict=True)]
    if imported.wandering:
        level = replace(
            level, table=imported.wandering, table_dice=imported.wandering_dice, special=None, rivals=()
        )
    if imported.undiced or any(new.written for new in imported.rooms):
        bench = Workbench(level, book or Rulebook.of(records or Records()))
        pairs = zip(rooms, imported.rooms, strict=True)
        rooms = [with_own_contents(room, new, bench, undiced=imported.undiced) for room, new in pairs]
    if ids_used := {room.id for room in (*existing, *rooms)}:
        limits.ROOMS.check(len(ids_used))
    parts: list[Record] = []
    if imported.plan:
        ids = {new.key: room.local_id for new, room in zip(imported.rooms, rooms, strict=True)}
        parts.append(_level_plan(level, imported.plan, ids))
    if picture := imported.picture:
        parts.append(picture.stored_as(part_id(level.id, PICTURE_ID)))
        if picture.pixels:
            parts.append(PictureGrid(id=part_id(level.id, GRID_ID), pixels=picture.pixels))
    notes = imported.notes_without_table if imported.wandering else imported.notes
    for name in (dungeon_name or dungeon_of(level, records or Records()).name, level.name):
        # A title that has become the level's own need not head its notes as well.
        first, _, rest = notes.partition("\n")
        notes = rest.strip("\n") if plain(first) == name else notes
    return Merged(reviser.level(level, notes), rooms, parts, displaced)


def import_change(
    level: Level,
    imported: ImportedLevel,
    records: Records,
    *,
    keep_typed: bool = True,
    dungeon_name: str = "",
) -> Change:
    result = merged(level, imported, records, keep_typed=keep_typed, dungeon_name=dungeon_name)
    if not result.map_parts:
        return Change(f"Import rooms into {level.name}", result.records)
    old = LevelMap.of(level.id, records)
    # A cleaner scan of the same page keeps its pins.
    new_size = imported.picture and (imported.picture.width, imported.picture.height)
    same_size = old.picture and (old.picture.width, old.picture.height) == new_size
    return Change(f"Import a map into {level.name}", result.records, [] if same_size else old.parts())


def generated_plan(
    level: Level,
    rooms: Sequence[Room],
    seed: int,
    progress: Progress | None = None,
    options: MapOptions | None = None,
) -> LevelPlan:
    """A new map for these rooms. Their keys run from the entrance inwards."""
    ids = {str(number): room.local_id for number, room in enumerate(in_order(rooms), 1)}
    return _level_plan(level, generate(len(rooms), seed, progress, options=options or MapOptions()), ids)


def _level_plan(level: Level, plan: Plan, ids: dict[str, str]) -> LevelPlan:
    areas = tuple([replace(area, room=ids[area.room]) for area in plan.areas])
    return LevelPlan(id=part_id(level.id, MAP_ID), plan=replace(plan, areas=areas))
