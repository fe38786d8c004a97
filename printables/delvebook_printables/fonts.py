"""The embedded fonts: which has a character, and how wide it is. Each is read when first needed."""

import re
import sys
import unicodedata
from collections.abc import Callable
from functools import cache, lru_cache
from importlib import import_module
from importlib.util import find_spec
from itertools import groupby, repeat
from typing import Any

from delvebook_resources import FONTS

# ReportLab would load HarfBuzz for every PDF, and never use it.
_harfbuzz = sys.modules.setdefault("uharfbuzz", None)  # type: ignore[arg-type]
from reportlab.pdfbase.pdfmetrics import registerFont  # noqa: E402
from reportlab.pdfbase.ttfonts import TTFont, TTFontParser  # noqa: E402

if _harfbuzz is None:
    del sys.modules["uharfbuzz"]


def _ushort_at(parser: Any, place: int) -> Any:
    return parser._ttf_data[place] << 8 | parser._ttf_data[place + 1]


def _next_ushort(parser: Any) -> Any:
    parser._pos = end = parser._pos + 2
    return parser._ttf_data[end - 2] << 8 | parser._ttf_data[end - 1]


# Half of the time that ReportLab takes to open a font goes in its own two of these.
TTFontParser.get_ushort, TTFontParser.read_ushort = _ushort_at, _next_ushort  # type: ignore[method-assign, assignment]

FALLBACKS = ("DejaVuSans", "WenQuanYiMicroHei")
EMOJI = "NotoEmoji-Regular"
SCRIPTS = {
    "NotoSerifHebrew": re.compile("[\u0590-\u05ff\ufb1d-\ufb4f]"),
    "NotoNaskhArabic": re.compile("[\u0600-\u06ff\u0750-\u077f\u08a0-\u08ff\ufb50-\ufdff\ufe70-\ufefc]"),
    "NotoSerifDevanagari": re.compile("[\u0900-\u097f\ua8e0-\ua8ff]"),
    "NotoSerifThai": re.compile("[\u0e00-\u0e7f]"),
}
"""The font of each script that must be shaped. Each comes regular and bold."""
SHAPED = frozenset({EMOJI, *(f"{name}-{weight}" for name in SCRIPTS for weight in ("Regular", "Bold"))})
RIGHT_TO_LEFT = re.compile("[\u0590-\u08ff\ufb1d-\ufdff\ufe70-\ufefc]")
STAND_IN = "\N{REPLACEMENT CHARACTER}"
"""Printed for a character that no font has."""

_LINE_END = re.compile("\r\n?|[\v\f\x85\u2028\u2029]")
_INKLESS = re.compile(
    "[\x00-\x08\x0e-\x1f\x7f-\x9f\xad\u061c\u200b\u200e\u200f\u202a-\u202e\u2060-\u2069\ufe00-\ufe0e\ufeff]"
)
_JOINERS = "\u200c\u200d\ufe0f"
"""They have no ink, but change how their neighbours are shaped."""
_EMOJI_SEQUENCE = re.compile(
    "(.\ufe0f\u20e3?|(?<=\u200d)[\u2190-\u2bff]|[\u2190-\u2bff](?=[\u200d\U0001f3fb-\U0001f3ff]))"
)
"""A symbol that another font also has, where it is meant as an emoji."""


@cache
def can_shape() -> bool:
    """There is no HarfBuzz for Windows on Arm."""
    return find_spec("uharfbuzz") is not None


def shaper() -> Any:
    return import_module("delvebook_printables.shaping")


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
    """The first font that has it. No font is read that could not have it."""
    weight = "Bold" if "Bold" in face else "Regular"
    shaped = [f"{name}-{weight}" for name, script in SCRIPTS.items() if script.match(character)]
    names = shaped or ([EMOJI] if character > "\uffff" else [face, FALLBACKS[0], EMOJI, *FALLBACKS[1:]])
    return next((name for name in names if _has(name, character)), None)


def _has(name: str, character: str) -> bool:
    return (name not in SHAPED or can_shape()) and ord(character) in font(name).face.charToGlyph


def missing_from(text: str, face: str) -> set[str]:
    return {each for each in text if each not in _JOINERS and not font_with(each, face)}


def font_runs(text: str, face: str) -> list[tuple[str, str]]:
    """The text in pieces that one font each can print, with that font's name."""
    if text.isascii() or all(each not in _JOINERS and font_with(each, face) == face for each in set(text)):
        return [(face, text)]
    fonts: list[tuple[str | None, str]] = []
    for place, piece in enumerate(_EMOJI_SEQUENCE.split(text)):
        for each in piece:
            if each not in _JOINERS:
                fonts.append((EMOJI if place % 2 and _has(EMOJI, each) else font_with(each, face), each))
            elif fonts and fonts[-1][0] in SHAPED:
                fonts.append((fonts[-1][0], each))
    runs = [(name, "".join([each for _, each in run])) for name, run in groupby(fonts, lambda pair: pair[0])]
    return [(name, run) if name else (FALLBACKS[0], STAND_IN * len(run)) for name, run in runs]


@cache
def measurer(face: str) -> Callable[[str], float]:
    """Gives a word's width at a size of one point. A key uses the same words over and over."""

    @lru_cache(maxsize=20_000)
    def width(word: str) -> float:
        if word.isascii():
            return _run_width(face, word)
        return sum(_run_width(name, run) for name, run in font_runs(word, face))

    return width


def _run_width(name: str, text: str) -> float:
    if name not in SHAPED:
        face: Any = font(name).face
        return 0.001 * float(sum(map(face.charWidths.get, map(ord, text), repeat(face.defaultWidth))))
    glyphs = shaper().glyphs(text, name, bool(RIGHT_TO_LEFT.match(text)))
    return float(sum([glyph.advance for glyph in glyphs]) / 1000)
