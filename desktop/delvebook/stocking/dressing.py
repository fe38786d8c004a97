"""Our own features, containers, hiding places, locks and traps. They never touch Solstice's dice."""

import re
from collections.abc import Callable
from functools import lru_cache
from zlib import crc32

from delvebook.core.dice import Roller
from delvebook.core.rulebook import Rulebook
from delvebook.core.wording import capitalised
from delvebook.stocking.treasure.finery import Text

_NUMBER = re.compile(r"\d{1,9}", re.ASCII)


@lru_cache(maxsize=256)
def _shuffled(seed: int, table: str, attempt: int, size: int) -> list[int]:
    return Roller(seed, table, attempt).shuffled(range(size), "")


class Dresser:
    """Each table is a shuffled deck, dealt by room number.

    So neighbouring rooms do not repeat each other, yet no room depends on which others exist.
    """

    def __init__(self, seed: int, book: Rulebook) -> None:
        self.seed, self.book = seed, book

    def features(self, room_id: str, attempt: int) -> str:
        place = _place(room_id)
        return " ".join(
            [self._deal(table, place, attempt) for table in ("dressing.features", "dressing.touches")]
        )

    def protection(self, kind: str, room_id: str, attempt: int) -> str:
        return protection_text(kind, lambda table: self._deal(f"traps.{table}", _place(room_id), attempt))

    def _deal(self, table: str, place: int, attempt: int) -> str:
        rows = self.book.rows(table, Text)
        return rows[_shuffled(self.seed, table, attempt, len(rows))[place % len(rows)]].text


def protection_text(kind: str, deal: Callable[[str], str], own: str = "") -> str:
    """`deal` gives a row of a table in `traps.toml`. `own` is the room's own hiding place or chest."""
    if kind == "hidden":
        return f"{capitalised(own)}." if own else f"In {deal('vessels')}, {deal('hiding_places')}."
    parts = [f"In {own or deal('chests')}."]
    parts += [deal(table) for word, table in (("locked", "locks"), ("trapped", "traps")) if word in kind]
    return " ".join(parts)


def _place(room_id: str) -> int:
    """Rooms 11, 12 and 13 are dealt cards in a row. 12a and B12 are dealt from elsewhere in the deck."""
    if number := _NUMBER.search(room_id):
        return int(number[0]) + crc32((room_id[: number.start()] + room_id[number.end() :]).encode())
    return crc32(room_id.encode())
