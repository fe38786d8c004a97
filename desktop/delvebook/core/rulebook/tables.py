"""The tables that ship with the program. `treasure.gem_value` is `[gem_value]` in `treasure.toml`."""

from functools import cache
from typing import Any

import msgspec
import tomli
from msgspec import Struct

from delvebook_resources import TABLES


class Table(Struct, frozen=True, forbid_unknown_fields=True):
    title: str
    source: str
    """Whose figures these are: a rule set, the 1974 books, or "Supplied by Delvebook"."""
    rows: list[dict[str, Any]]
    confidence: str = ""
    die: str = ""
    """What is rolled to pick a row by its `min` and `max`, if anything is."""
    note: str = ""
    editable: bool = False
    """Whether house rules may replace its rows."""


@cache
def _tables_in(file_stem: str) -> dict[str, Table]:
    with (TABLES / f"{file_stem}.toml").open("rb") as file:
        return msgspec.convert(tomli.load(file), dict[str, Table])


def book_table(name: str) -> Table:
    file_stem, _, key = name.partition(".")
    return _tables_in(file_stem)[key]


def table_names() -> list[str]:
    return [f"{path.stem}.{key}" for path in sorted(TABLES.glob("*.toml")) for key in _tables_in(path.stem)]
