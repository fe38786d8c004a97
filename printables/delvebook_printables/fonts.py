"""The embedded fonts: which has a character, and how wide it is. Each is read when first needed."""

import re
import unicodedata
from collections.abc import Callable
from functools import cache, lru_cache
from itertools import groupby

from reportlab.pdfbase.pdfmetrics import registerFont
from reportlab.pdfbase.ttfonts import TTFont

from delvebook_resources import FONTS

FALLBACKS = ("DejaVuSans", "WenQuanYiMicroHei")
STAND_IN = "\N{REPLACEMENT CHARACTER}"
"""Printed for a character that no font has."""

_LINE_END = re.compile("\r\n?|[\v\f\x85\u2028\u2029]")
_INKLESS = re.compile(
    "[\x00-\x08\x0e-\x1f\x7f-\x9f\xad\u200b-\u200f\u202a-\u202e\u2060-\u2069\ufe00-\ufe0f\ufeff]"
)


@cache
def font(name: str) -> TTFont:
    loaded = TTFont(name, FONTS / f"{name}.ttf")
    registerFont(loaded)
    return loaded


def printable(text: str) -> str:
    """Accents joined to their letters, one kind of line end, and no control characters."""
    if text.isascii() and text.isprintable():
        return text
    text = _INKLESS.sub("", _LINE_END.sub("\n", text))
    return unicodedata.normalize("NFC", text.replace("\t", " "))


@cache
def font_with(character: str, face: str) -> str | None:
    return next((name for name in (face, *FALLBACKS) if ord(character) in font(name).face.charToGlyph), None)


def font_runs(text: str, face: str) -> list[tuple[str, str]]:
    """The text in pieces that one font each can print, with that font's name."""
    if all(font_with(character, face) == face for character in set(text)):
        return [(face, text)]
    runs = [(name, "".join(run)) for name, run in groupby(text, lambda each: font_with(each, face))]
    return [(name, run) if name else (FALLBACKS[0], STAND_IN * len(run)) for name, run in runs]


@cache
def measurer(face: str) -> Callable[[str], float]:
    """Gives a word's width at a size of one point. A key uses the same words over and over."""

    @lru_cache(maxsize=20_000)
    def width(word: str) -> float:
        return sum(font(name).stringWidth(run, 1) for name, run in font_runs(word, face))

    return width
