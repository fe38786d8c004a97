"""What gems, jewelry and unidentified magic look like. None of it alters a value."""

from msgspec import Struct

from delvebook.core.dice import Roller
from delvebook.core.rulebook import Band, Rulebook


class Text(Struct, frozen=True):
    text: str


class _Kinds(Band, frozen=True):
    kinds: tuple[str, ...]


def pick_text(table: str, book: Rulebook, roller: Roller) -> str:
    return roller.pick(book.rows(table, Text), "").text


def gem_kind(value: int, book: Rulebook, roller: Roller) -> str:
    return roller.pick(book.band("finery.gems", _Kinds, value).kinds, "")


def jewel_kind(value: int, book: Rulebook, roller: Roller) -> str:
    setting = roller.pick(book.band("finery.settings", _Kinds, value).kinds, "")
    return setting.format(pick_text("finery.jewelry", book, roller))


def looks(sort: str, noun: str, book: Rulebook, roller: Roller) -> str:
    """`a cloudy potion`. It is drawn apart from what the thing is, so it gives nothing away."""
    words = pick_text(f"finery.{sort}", book, roller).format(noun)
    if noun.endswith("s"):
        return words
    return f"{'an' if words[0] in 'aeiou' else 'a'} {words}"
