"""A wandering table as CSV that imports again."""

from delvebook.documents.text.csv_text import csv_text
from delvebook.stocking.level import Level
from delvebook.stocking.monsters.monster import SPECIAL_ENTRY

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
