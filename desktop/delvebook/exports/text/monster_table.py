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
    return csv_text([[*_COLUMNS, "entry"], *rows])
