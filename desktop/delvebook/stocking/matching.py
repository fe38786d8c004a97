"""Which level of a dungeon an imported list or map revises, if any."""

import re
from collections.abc import Sequence

from delvebook.core.records import Records
from delvebook.core.wording import folded
from delvebook.dungeon.dungeon import dungeon_of, levels_of
from delvebook.dungeon.level import Level, Room
from delvebook.dungeon.maps.level_map import LevelMap, plan_of
from delvebook.stocking.imported import ImportedLevel


def depth_in(name: str) -> int:
    """3 for `Level 3: The Pits`, and 0 for a name that does not say."""
    return int(found[1]) if (found := re.match(r"level (\d{1,2})\b", folded(name))) else 0


def matching_levels(open_level: Level, runs: Sequence[ImportedLevel], records: Records) -> list[Level | None]:
    """For each run, the level that it revises. The first falls to `open_level`, if that is still free."""
    others = [each for each in levels_of(open_level.dungeon_id, records) if each.id != open_level.id]
    free = [open_level, *others]
    found: list[Level | None] = []
    for run in runs:
        found.append(match := next((level for level in free if _revises(run, level, records)), None))
        free = [level for level in free if level is not match]
    return [open_level, *found[1:]] if found[0] is None and open_level not in found else found


def _revises(run: ImportedLevel, level: Level, records: Records) -> bool:
    if is_another_level(run, level, records):
        return False
    same, compared = _same_titles(run, level, records)
    number = depth_in(run.name)
    is_named = folded(run.name) == folded(level.name) or 0 < number == (depth_in(level.name) or level.depth)
    return (is_named and (same > 0 or not compared)) or 2 * same > compared > 0


def is_another_level(run: ImportedLevel, level: Level, records: Records) -> bool:
    """Whether it is plainly no revision of that level: its number, rooms or map are others."""
    if (
        run.plan
        and (drawn := LevelMap.of(level.id, records))
        and run.dungeon != dungeon_of(level, records).name
    ):
        return not drawn.plan or drawn.plan.plan.passages != run.plan.passages
    if run.picture and run.rooms and any(area.drawn for area in plan_of(level.id, records).areas):
        return True
    if records.count(Room, level.id) and depth_in(run.name) not in (0, level.depth, depth_in(level.name)):
        return True
    same, compared = _same_titles(run, level, records)
    return compared > 2 and 3 * same < compared


def _same_titles(run: ImportedLevel, level: Level, records: Records) -> tuple[int, int]:
    """How many of its titles the level has, under whatever key, out of how many it might have."""
    ours = {folded(room.title) for room in records.all(Room, level.id) if room.title}
    theirs = {folded(room.title) for room in run.rooms if room.title} if ours else set()
    return len(ours & theirs), min(len(ours), len(theirs))
