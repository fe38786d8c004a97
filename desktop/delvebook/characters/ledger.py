"""A character's XP and coin are the sums of a dated ledger, so a mistaken entry can be put right."""

from datetime import date

from msgspec import Struct

from delvebook.core.errors import Refusal
from delvebook.core.limits import PURSE, Limit

AMOUNT = Limit("An amount of money", PURSE.low, PURSE.high)


class Entry(Struct, frozen=True, omit_defaults=True):
    reason: str
    xp: int = 0
    coin: int = 0
    day: date | None = None
    """None for what the character began with."""
    from_id: str = ""
    """The character whose XP this was, if it was bought from another."""


Ledger = tuple[Entry, ...]


def entry_today(reason: str, xp: int = 0, coin: int = 0) -> Entry:
    return Entry(reason, xp, coin, date.today())


def opening(xp: int, coin: int) -> Ledger:
    return (Entry("At the start", xp, AMOUNT.check(coin)),) if xp or coin else ()


def xp_in(ledger: Ledger) -> int:
    return sum(entry.xp for entry in ledger)


def coin_in(ledger: Ledger) -> int:
    return sum(entry.coin for entry in ledger)


class Ledgered(Struct, frozen=True, kw_only=True, omit_defaults=True):
    """The part of a character that is his ledger."""

    ledger: Ledger = ()

    @property
    def xp(self) -> int:
        return xp_in(self.ledger)

    @property
    def coin(self) -> int:
        return coin_in(self.ledger)


def solvent(ledger: Ledger, coin_name: str) -> Ledger:
    if (coin := coin_in(ledger)) < 0:
        raise Refusal(f"That needs {-coin:,} {coin_name} more than is in the purse.")
    if (xp := xp_in(ledger)) < 0:
        raise Refusal(f"That would leave {xp:,} XP. XP cannot go below 0.")
    return ledger
