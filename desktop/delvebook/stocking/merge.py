"""Imported rooms join a level: new keys are added, known keys are updated, and what was stocked stays."""

import re
from collections.abc import Sequence
from zlib import crc32

from msgspec import Struct
from msgspec.structs import replace

from delvebook import limits
from delvebook.dice import fresh_seed
from delvebook.maps.level_map import MAP_ID, PICTURE_ID, LevelMap, LevelPlan
from delvebook.maps.plan import Plan, Progress
from delvebook.records import Change, Picture, Record, Records, part_id
from delvebook.rulebook import Rulebook
from delvebook.stocking.imported import ImportedLevel, ImportedRoom
from delvebook.stocking.level import Level, Mode, Room, in_order, room_id
from delvebook.stocking.levels import create_level, with_rivals
from delvebook.wording import folded


class Merged(Struct, frozen=True):
    level: Level
    rooms: list[Room]
    """One for each imported room, in the same order."""
    map_parts: list[Record]

    @property
    def records(self) -> list[Record]:
        return [self.level, *self.rooms, *self.map_parts]


def merged(
    level: Level, imported: ImportedLevel, existing: Sequence[Room] = (), *, keep_typed: bool = True
) -> Merged:
    """Text that the source lacks is never cleared. Nor, with `keep_typed`, is what no import wrote."""
    by_key = {room.key.casefold(): room for room in existing}
    taken = {room.id for room in existing}
    rooms = [
        _updated(
            by_key.get(new.key.casefold()) or Room(id=room_id(level.id, new.key, taken), key=new.key),
            new,
            keep_typed,
        )
        for new in imported.rooms
    ]
    if taken:
        limits.ROOMS.check(len(taken))
    parts: list[Record] = []
    if imported.plan:
        ids = {new.key: room.local_id for new, room in zip(imported.rooms, rooms, strict=True)}
        parts.append(_level_plan(level, imported.plan, ids))
    if picture := imported.picture:
        picture_id = part_id(level.id, PICTURE_ID)
        parts.append(Picture(id=picture_id, data=picture.data, width=picture.width, height=picture.height))
    notes = imported.notes
    for name in (level.dungeon, level.name):
        # A title that has become the level's own need not head its notes as well.
        notes = f"{notes}\n".removeprefix(f"{name}\n").strip("\n")
    return Merged(replace(level, notes=_with_more(level.notes, notes, "\n\n")), rooms, parts)


def import_change(
    level: Level, imported: ImportedLevel, records: Records, *, keep_typed: bool = True
) -> Change:
    result = merged(level, imported, records.all(Room, level.id), keep_typed=keep_typed)
    if not result.map_parts:
        return Change(f"Import rooms into {level.name}", result.records)
    old = LevelMap.of(level.id, records)
    # A cleaner scan of the same page keeps its pins.
    new_size = imported.picture and (imported.picture.width, imported.picture.height)
    same_size = old.picture and (old.picture.width, old.picture.height) == new_size
    return Change(f"Import a map into {level.name}", result.records, [] if same_size else old.parts())


def generated_plan(
    level: Level, rooms: Sequence[Room], seed: int, progress: Progress | None = None
) -> LevelPlan:
    """A new map for these rooms. Their keys run from the entrance inwards."""
    from delvebook.maps.generator import generate

    ids = {str(number): room.local_id for number, room in enumerate(in_order(rooms), 1)}
    return _level_plan(level, generate(len(rooms), seed, progress), ids)


def _level_plan(level: Level, plan: Plan, ids: dict[str, str]) -> LevelPlan:
    areas = tuple([replace(area, room=ids[area.room]) for area in plan.areas])
    return LevelPlan(id=part_id(level.id, MAP_ID), plan=replace(plan, areas=areas))


def _checksum(line: str) -> int:
    return crc32(line.strip().encode(errors="replace"))


def _checksums(*texts: str) -> set[int]:
    return {_checksum(line) for text in texts for line in text.split("\n") if line}


def _updated(room: Room, new: ImportedRoom, keep_typed: bool) -> Room:
    def revised(old: str, text: str) -> str:
        if not (old and text and keep_typed):
            return text or old
        gone = _checksums(text).union(room.imported)
        typed = [line for line in old.split("\n") if line.strip() and _checksum(line) not in gone]
        return "\n".join([text, *typed])

    typed_title = keep_typed and room.title and _checksum(room.title) not in room.imported
    title = room.title if typed_title else new.title or room.title
    seen = revised(room.seen, "" if new.seen == room.description else new.seen)
    notes, mode = revised(room.notes, new.notes), Mode(new.mode) if new.mode else room.mode
    if (title, seen, notes, mode) == (room.title, room.seen, room.notes, room.mode):
        return room
    given = _checksums(new.title, new.seen, new.notes).union(room.imported)
    # Our features stood in for a description, and now there is one.
    described = new.notes and not room.notes and new.seen != room.features
    return replace(
        room,
        title=title,
        seen=seen,
        notes=notes,
        mode=mode,
        imported=tuple(sorted(given & _checksums(title, seen, notes))),
        features="" if described else room.features,
    )


def _with_more(text: str, more: str, between: str) -> str:
    """Importing the same thing twice adds nothing."""
    if not text.strip():
        return more
    had = {part.strip() for part in text.split(between)}
    return between.join([text, *[part for part in more.split(between) if part.strip() not in had | {""}]])


def empty_level(book: Rulebook, dungeon: str, name: str, depth: int, system: str) -> Level:
    """For imported rooms to join."""
    name = name or f"Level {depth}"
    level = create_level(book, dungeon=dungeon, name=name, depth=depth, seed=fresh_seed(), system=system)
    return with_rivals(level, book)


def matching_levels(open_level: Level, runs: Sequence[ImportedLevel], records: Records) -> list[Level | None]:
    """For each run, the level of the dungeon that it revises, if any. One of them is `open_level`."""
    others = [
        each for each in records.all(Level) if each.dungeon == open_level.dungeon and each.id != open_level.id
    ]
    free = [open_level, *others]
    found: list[Level | None] = []
    for below, run in enumerate(runs):
        name = folded(run.name or f"Level {run.depth or open_level.depth + below}")
        found.append(match := next((level for level in free if folded(level.name) == name), None))
        free = [level for level in free if level is not match]
    return found if open_level in found else [open_level, *found[1:]]


def depth_in(name: str) -> int:
    """3 for `Level 3: The Pits`, and 0 for a name that does not say."""
    return int(found[1]) if (found := re.match(r"level (\d{1,2})\b", folded(name))) else 0


def is_another_level(imported: ImportedLevel, level: Level, records: Records) -> bool:
    """Whether it is plainly no revision of that level: it is numbered otherwise, or its rooms are others."""
    rooms = {room.key.casefold(): room for room in records.all(Room, level.id)}
    if imported.plan and LevelMap.of(level.id, records) and imported.dungeon != level.dungeon:
        return True
    if rooms and depth_in(imported.name) not in (0, level.depth, depth_in(level.name)):
        return True
    same_titles = [
        folded(new.title) == folded(old.title)
        for new in imported.rooms
        if new.title and (old := rooms.get(new.key.casefold())) and old.title
    ]
    return len(same_titles) > 2 and 3 * sum(same_titles) < len(same_titles)


def level_below(top: Level, runs: Sequence[ImportedLevel], place: int, book: Rulebook) -> Level:
    """For a later run, where the first is in `top`. Each is one deeper, unless the source says."""
    run = runs[place]
    dungeon = run.dungeon if run.dungeon not in ("", runs[0].dungeon) else top.dungeon
    depth = run.depth or min(top.depth + place, limits.DEPTH.high)
    return empty_level(book, dungeon, run.name, depth, top.system)
