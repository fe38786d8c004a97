"""Bringing imported rooms and maps into a campaign."""

from collections.abc import Sequence

from delvebook.core import limits
from delvebook.core.dice import fresh_seed
from delvebook.core.records import Change, Record, Records
from delvebook.core.rulebook import Rulebook
from delvebook.dungeon.dungeon import Dungeon, dungeon_called
from delvebook.dungeon.level import Level
from delvebook.dungeon.maps.level_map import LevelMap, plan_of
from delvebook.play import exploring
from delvebook.stocking.imported import ImportedLevel
from delvebook.stocking.levels import create_level, with_rivals
from delvebook.stocking.merge import import_change


def empty_level(book: Rulebook, dungeon: Dungeon, name: str, depth: int, system: str) -> Level:
    """For imported rooms to join."""
    name = name or f"Level {depth}"
    level = create_level(
        book, dungeon_id=dungeon.id, name=name, depth=depth, seed=fresh_seed(), system=system
    )
    return with_rivals(level, book)


def import_levels(
    runs: Sequence[ImportedLevel],
    top: Level,
    later: Sequence[Level | None],
    dungeon: Dungeon,
    records: Records,
    *,
    keep_typed: bool,
) -> Change:
    """The first run goes into `top`, of `dungeon`. A later one with no level gets a new one, each deeper."""
    book, dungeons, levels = Rulebook.of(records), {dungeon.name: dungeon}, [top]
    for place, (run, level) in enumerate(zip(runs[1:], later, strict=True), 1):
        if level is None:
            name = dungeon.name if run.dungeon in ("", runs[0].dungeon) else run.dungeon
            home = dungeons.setdefault(name, dungeon_called(name, records))
            depth = run.depth or min(top.depth + place, limits.DEPTH.high)
            level = empty_level(book, home, run.name, depth, top.system)
        levels.append(level)
    names = {each.id: each.name for each in dungeons.values()}
    changes = [
        import_change(
            level, run, records, keep_typed=keep_typed, dungeon_name=names.get(level.dungeon_id, "")
        )
        for level, run in zip(levels, runs, strict=True)
    ]
    put: list[Record] = [record for change in changes for record in change.put]
    for level, run, change in zip(levels, runs, changes, strict=True):
        if run.plan or run.picture:
            put += _unseen_again(level.id, records, Records.of(*change.put))
    return Change(
        changes[0].name if records.row(top.id) else f"Import {dungeon.name}",
        [*put, *dungeons.values()],
        [record for change in changes for record in change.remove],
    )


def _unseen_again(level_id: str, records: Records, imported: Records) -> list[Record]:
    """What was revealed of one map says nothing of another, even a photo of the same size."""
    old, new = LevelMap.of(level_id, records), LevelMap.of(level_id, imported)
    if (old.plan, old.picture) == (new.plan, new.picture):
        return []
    plan = plan_of(level_id, imported)
    return exploring.revised(level_id, records, lambda seen: exploring.on_replaced_map(seen, plan))
