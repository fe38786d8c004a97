"""Checks and look-ups for table rows and other lists."""

from collections.abc import Iterable
from typing import Protocol, TypeVar

from msgspec import Struct

from delvebook.core.dice import Roller
from delvebook.core.rulebook import Band, Rulebook
from delvebook.core.wording import folded


class HasName(Protocol):
    @property
    def name(self) -> str: ...


AnyNamed = TypeVar("AnyNamed", bound=HasName)


class Idea(Struct, frozen=True):
    name: str


def suggest(table: str, book: Rulebook, roller: Roller) -> str:
    return roller.pick(book.rows(table, Idea), "A suggestion").name


def named(rows: Iterable[AnyNamed], name: str) -> AnyNamed | None:
    wanted = folded(name)
    return next((row for row in rows if folded(row.name) == wanted), None)


def within(low: int, high: int, **values: int) -> None:
    """For a row's `__post_init__`, where msgspec turns the ValueError into its own error."""
    for field, value in values.items():
        if not low <= value <= high:
            raise ValueError(f"{field.replace('_', ' ')} must be from {low:,} to {high:,}, not {value:,}")


def span(band: Band) -> str:
    return f"{band.min}-{band.max}" if band.min < band.max else str(band.min)
