"""Checking a referee's own rows for a table, and putting them in force."""

from collections.abc import Sequence
from typing import Any

import msgspec
from msgspec import Struct
from msgspec.structs import replace

from delvebook.core.errors import Refusal
from delvebook.core.records import Record
from delvebook.core.rulebook.editing_cells import Cells, cells_of, columns_of, heading, value_of
from delvebook.core.rulebook.rulebook import HouseRules, Option, Rulebook
from delvebook.core.rulebook.tables import book_table
from delvebook.core.wording import folded, uncapitalised

MOST_ROWS = 2_000
_IDENTITY = ("name", "caster", "table", "from_level")
"""Two rows that agree in all of these that the table has are the same thing twice."""

Row = dict[str, Any]


class TableFault(Refusal):
    """Knows its row, counted from 0, and its column, so that an editor can mark the cell."""

    def __init__(self, cells: Sequence[Cells], place: int, key: str, cause: str) -> None:
        name = cells[place].get("name", "").strip()
        where = (
            f"Row {place + 1}" + (f" ({name[:60]})" if name else "") + (f", {heading(key)}" if key else "")
        )
        super().__init__(f"{where}: {uncapitalised(cause).rstrip('.')}.")
        self.place, self.key = place, key


class UnfinishedTable(Record, frozen=True, kw_only=True):
    """Rows that have a fault, and so are not in force. They are kept until they are mended or discarded."""

    kind = "unfinished-table"
    undoable = False

    cells: list[Cells]


class Editable(Struct, frozen=True):
    name: str
    row_type: type

    @property
    def keys(self) -> list[str]:
        return [column.key for column in columns_of(self.row_type)]

    @property
    def unfinished_id(self) -> str:
        return f"unfinished-table {self.name}"

    @property
    def banded(self) -> bool:
        """Whether each roll or depth must lead to exactly one row."""
        return "min" in self.keys

    @property
    def laddered(self) -> bool:
        """Whether it is a table of levels, which climbs one row at a time."""
        return "level" in self.keys and "xp" in self.keys and "name" not in self.keys

    def cells(self, book: Rulebook) -> list[Cells]:
        return [cells_of(row, self.row_type) for row in book.plain_rows(self.name)]

    def checked(self, cells: Sequence[Cells]) -> list[Row]:
        """The rows to store, or a refusal that names the first row at fault."""
        if len(cells) > MOST_ROWS:
            raise Refusal(f"A table has at most {MOST_ROWS:,} rows, not {len(cells):,}.")
        if not cells and (self.banded or self.laddered):
            raise Refusal("This table needs at least one row.")
        rows = [self._row(cells, place) for place in range(len(cells))]
        if self.banded:
            self._check_bands(cells, rows)
            return sorted(rows, key=lambda row: row["min"])
        (_check_ladder if self.laddered else _check_distinct)(cells, rows)
        return rows

    def _row(self, cells: Sequence[Cells], place: int) -> Row:
        row = {}
        for column in columns_of(self.row_type):
            try:
                value = value_of(column, cells[place].get(column.key, column.default))
            except Refusal as refusal:
                raise TableFault(cells, place, column.key, str(refusal)) from refusal
            if value is not None:
                row[column.key] = value
        try:
            msgspec.convert(row, self.row_type)
        except (msgspec.ValidationError, Refusal) as error:
            raise TableFault(cells, place, "", str(error)) from error
        return row

    def _check_bands(self, cells: Sequence[Cells], rows: list[Row]) -> None:
        printed = book_table(self.name).rows
        low, high = printed[0]["min"], printed[-1]["max"]
        for place, row in enumerate(rows):
            if row["min"] > row["max"]:
                raise TableFault(cells, place, "max", f"it runs backwards, from {row['min']} to {row['max']}")
            if row["min"] < low or row["max"] > high:
                key = "min" if row["min"] < low else "max"
                raise TableFault(cells, place, key, f"{row[key]} is outside this table’s {low} to {high}")
        reached, before = low - 1, 0
        for place, row in sorted(enumerate(rows), key=lambda pair: pair[1]["min"]):
            if row["min"] > reached + 1:
                missed = _span(reached + 1, row["min"] - 1)
                raise TableFault(cells, place, "min", f"there is a gap before it: no row covers {missed}")
            if row["min"] <= reached:
                twice = _span(row["min"], min(reached, row["max"]))
                raise TableFault(cells, place, "min", f"it overlaps row {before + 1}: both cover {twice}")
            reached, before = row["max"], place
        if reached < high:
            missed = _span(reached + 1, high)
            raise TableFault(cells, before, "max", f"there is a gap after it: no row covers {missed}")


def _span(low: int, high: int) -> str:
    return str(low) if low == high else f"{low} to {high}"


def _check_ladder(cells: Sequence[Cells], rows: list[Row]) -> None:
    for place, row in enumerate(rows):
        if row["level"] != place + 1:
            raise TableFault(cells, place, "level", f"levels count up from 1, so this must be {place + 1}")
        if not place and row["xp"]:
            raise TableFault(cells, place, "xp", "the first level starts at 0 XP")
        if place and row["xp"] <= (below := rows[place - 1]["xp"]):
            raise TableFault(cells, place, "xp", f"it must need more XP than the {below:,} of level {place}")


def _check_distinct(cells: Sequence[Cells], rows: list[Row]) -> None:
    seen: dict[tuple[str, ...], int] = {}
    for place, row in enumerate(rows):
        keys = [key for key in _IDENTITY if key in row]
        first = seen.setdefault(tuple([folded(str(row[key])) for key in keys]), place)
        if keys and first != place:
            raise TableFault(
                cells, place, keys[0], f"row {first + 1} has the same {heading(keys[0]).lower()}"
            )


def with_table(rules: HouseRules, table: Editable, cells: Sequence[Cells]) -> HouseRules:
    """Rows that are the book's again are no house rule."""
    rows = table.checked(cells)
    tables = {name: own for name, own in rules.tables.items() if name != table.name}
    if [cells_of(row, table.row_type) for row in rows] != table.cells(Rulebook()):
        tables[table.name] = rows
    return replace(rules, tables=tables)


def with_setting(rules: HouseRules, option: Option[Any], value: bool | int) -> HouseRules:
    if type(value) is not type(option.default) or not option.least <= value <= option.most:
        allowed = "on or off" if isinstance(option.default, bool) else f"from {option.least} to {option.most}"
        raise Refusal(f"“{option.wording}” must be {allowed}, not {value}.")
    settings = {key: own for key, own in rules.settings.items() if key != option.key}
    return replace(rules, settings=settings if value == option.default else {**settings, option.key: value})
