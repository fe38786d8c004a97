"""Copies of a sequence with one place changed, for records that are frozen."""

from collections.abc import Sequence
from typing import TypeVar

Each = TypeVar("Each")


def swapped(items: Sequence[Each], place: int, *new: Each) -> tuple[Each, ...]:
    """With the one at `place` replaced, or, if nothing is given, taken out."""
    return (*items[:place], *new, *items[place + 1 :])


def without(items: Sequence[Each], place: int) -> tuple[Each, ...]:
    return swapped(items, place)
