"""Look-ups in the tables that are in force."""

from collections.abc import Callable
from typing import Any, TypeVar, cast

import msgspec
from msgspec import Struct

from delvebook.core.dice import Roller
from delvebook.core.records import Records
from delvebook.core.rulebook.house_rules import HouseRules, Option, Value
from delvebook.core.rulebook.tables import book_table


class Band(Struct, frozen=True, kw_only=True):
    """A row that a total, score or depth from `min` to `max` leads to."""

    min: int
    max: int


AnyRow = TypeVar("AnyRow")
AnyBand = TypeVar("AnyBand", bound=Band)
Derived = TypeVar("Derived")


class Rulebook:
    def __init__(self, house_rules: HouseRules | None = None) -> None:
        self.house_rules = house_rules or HouseRules()
        self._derived: dict[object, Any] = {}

    @classmethod
    def of(cls, records: Records) -> "Rulebook":
        return cls(next(iter(records.all(HouseRules)), None))

    def setting(self, option: Option[Value]) -> Value:
        return cast(Value, self.house_rules.settings.get(option.key, option.default))

    def plain_rows(self, table: str) -> list[dict[str, Any]]:
        own = self.house_rules.tables.get(table)
        return book_table(table).rows if own is None else own

    def rows(self, table: str, row_type: type[AnyRow]) -> tuple[AnyRow, ...]:
        rows: tuple[AnyRow, ...] | None = self._derived.get(key := (table, row_type))
        if rows is None:
            rows = self._derived[key] = tuple(
                [msgspec.convert(row, row_type) for row in self.plain_rows(table)]
            )
        return rows

    def band(self, table: str, row_type: type[AnyBand], total: int) -> AnyBand:
        """A total past either end of the table reads the nearest row."""
        rows = self.rows(table, row_type)
        for row in rows:
            if total <= row.max:
                return row
        return rows[-1]

    def roll(self, table: str, row_type: type[AnyBand], roller: Roller, bonus: int = 0) -> AnyBand:
        """Roll the table's own die. The caller says what the row means, with `roller.note`."""
        printed = book_table(table)
        dice = f"{printed.die}{bonus:+}" if bonus else printed.die
        return self.band(table, row_type, roller.roll(dice, printed.title))

    def derived(self, build: Callable[["Rulebook"], Derived]) -> Derived:
        """Something worked out from the tables, such as an index by name, built once for this rulebook."""
        if build not in self._derived:
            self._derived[build] = build(self)
        return cast(Derived, self._derived[build])
