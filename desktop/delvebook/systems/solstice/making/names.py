"""Suggested names."""

from msgspec import Struct

from delvebook.core.dice import Roller
from delvebook.core.rulebook import Rulebook


class _Names(Struct, frozen=True):
    race: str
    given: str
    starts: str
    ends: str


def suggest_name(book: Rulebook, race: str, roller: Roller) -> str:
    rows = book.rows("names.solstice", _Names)
    row = next((row for row in rows if row.race == race), rows[0])
    given, start, end = (
        roller.unasked.pick(words.split(), "Name") for words in (row.given, row.starts, row.ends)
    )
    return f"{given} {start}{end}"
