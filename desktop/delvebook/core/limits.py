"""The stated limits, past which input is refused at once."""

from typing import NamedTuple

from delvebook.core.errors import Refusal


class Limit(NamedTuple):
    what: str
    low: int
    high: int

    def check(self, value: int) -> int:
        if not self.low <= value <= self.high:
            raise Refusal(f"{self.what} must be from {self.low:,} to {self.high:,}, not {value:,}.")
        return value


ROOMS = Limit("The number of rooms in a level", 1, 10_000)
DEPTH = Limit("The depth", 1, 100)
CHARACTER_LEVEL = Limit("A character's level", 1, 36)
BATCH_COUNT = Limit("The count", 1, 100_000)
SHEETS = Limit("The number of characters in one PDF", 1, 2_000)
PURSE = Limit("The purse", 0, 1_000_000_000)
SEED = Limit("The seed", 0, 2**63 - 1)
MOST_COINS = 2_000_000_000
DICE_IN_EXPRESSION = 1_000
IMPORT_BYTES = 20_000_000
TABLETOP_BYTES = 150_000_000
"""Such a map holds its picture."""
PICTURE_PIXELS = 100_000_000
