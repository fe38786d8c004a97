"""A wandering table as CSV that imports again."""

from delvebook.dungeon.level import Level
from delvebook.dungeon.monster import SPECIAL_ENTRY
from delvebook.exports.text.csv_text import csv_text

_COLUMNS = (
    "name",
    "hd",
    "ac",
    "move",
    "number",
    "coins",
    "notes",
    "attack",
    "damage",
    "xp",
    "kind",
    "wits",
    "build",
)


def monster_table_csv(level: Level) -> str:
    entries = [*enumerate(level.table, 1), *([(SPECIAL_ENTRY, level.special)] if level.special else [])]
    rows = [[*(getattr(monster, column) for column in _COLUMNS), entry] for entry, monster in entries]
    headers = [*_COLUMNS, "entry"]
    if level.table_dice or any(monster.use for _, monster in entries):
        headers += ["use", level.table_dice or "roll"]
        rows = [[*row, monster.use, monster.roll] for row, (_, monster) in zip(rows, entries, strict=True)]
    return csv_text([headers, *rows])
