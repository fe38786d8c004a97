"""Look-ups in the tables that are in force: the books', and those where a campaign departs from them."""

from collections.abc import Callable
from typing import Any, ClassVar, Generic, TypeVar, cast

import msgspec
from msgspec import Struct, field

from delvebook.core.dice import Roller
from delvebook.core.records import Record, Records
from delvebook.core.rulebook.tables import book_table

Value = TypeVar("Value", bound=int)


class Option(Struct, Generic[Value], frozen=True):
    """A passage that can be read two ways, offered as a setting."""

    key: str
    wording: str
    default: Value
    least: int = 0
    most: int = 1


class HouseRules(Record, frozen=True, kw_only=True):
    kind = "house-rules"

    id: str = "house-rules"
    settings: dict[str, bool | int] = field(default_factory=dict)
    tables: dict[str, list[dict[str, Any]]] = field(default_factory=dict)
    """Rows that stand in place of a book table's, by the table's name."""


class Band(Struct, frozen=True, kw_only=True):
    """A row that a total, score or depth from `min` to `max` leads to."""

    min: int
    max: int


AnyRow = TypeVar("AnyRow")
AnyBand = TypeVar("AnyBand", bound=Band)
Derived = TypeVar("Derived")
_NO_HOUSE_RULES = HouseRules()


class Rulebook:
    _last: ClassVar["Rulebook | None"] = None

    def __init__(self, house_rules: HouseRules | None = None) -> None:
        self.house_rules = house_rules or HouseRules()
        self._derived: dict[object, Any] = {}

    @classmethod
    def of(cls, records: Records) -> "Rulebook":
        """The last one will do while the house rules are the same, and has its tables ready."""
        house_rules, book = next(iter(records.all(HouseRules)), _NO_HOUSE_RULES), cls._last
        if book is None or book.house_rules is not house_rules:
            book = cls._last = cls(house_rules)
        return book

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
