"""Where one campaign departs from the books."""

from typing import Any, Generic, TypeVar

from msgspec import Struct, field

from delvebook.core.records import Record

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
