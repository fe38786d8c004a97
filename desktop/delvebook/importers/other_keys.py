"""Keys that are not a number at the head of a line: `A. Hall`, `IV. Pit`, `Raum 2:`, `Crypt (2)`."""

import re
from collections import Counter
from collections.abc import Callable
from itertools import pairwise

from delvebook.importers.keyed_lines import HEADING, LEVEL_NAME, KeyedLine, Rank
from delvebook.importers.prose import heading_text, unmarked

_WORDS = ("one", "two", "three", "four", "five", "six", "seven", "eight", "nine", "ten", "eleven", "twelve")
_UNITS = ("", "I", "II", "III", "IV", "V", "VI", "VII", "VIII", "IX")
_ROMAN = {"X" * (number // 10) + _UNITS[number % 10]: number for number in range(1, 40)}
_ROOM = r"(?i:room|area|chamber|location|cave) "
_REST = r"(?: ?[.:)]| [-–—]+(?= )|\t|$)\s*(?P<rest>.*)"
_LONGEST_LINE = 2_000

_Key = tuple[str, int]
"""As the room will have it, and its place in the count."""


def _counted(number: int) -> _Key:
    return str(number), number


def _number(key: str) -> _Key:
    return key, int(re.sub(r"\D", "", key))


def _letter(key: str) -> _Key:
    return key, 26 * (len(key) - 1) + ord(key[-1].upper()) - ord("A") + 1


_FORMS: tuple[tuple[str, Callable[[str], _Key]], ...] = (
    (rf"(?P<form>{_ROOM}|\(?)(?P<key>[A-Z]{{1,2}}){_REST}", _letter),
    (rf"(?P<form>{_ROOM}|\(?)(?P<key>[a-z]){_REST}", _letter),
    (rf"(?P<form>{_ROOM}|)(?P<key>{'|'.join(_ROMAN)}){_REST}", lambda key: _counted(_ROMAN[key])),
    (
        rf"(?P<form>{_ROOM})(?P<key>(?i:{'|'.join(_WORDS)})){_REST}",
        lambda key: _counted(_WORDS.index(key.lower()) + 1),
    ),
    (r"(?P<form>[^\W\d]{3,12} )(?P<key>\d{1,5}[a-z]?)(?: ?[.:)]| [-–—]+)\s+(?P<rest>.+)", _number),
    (rf"(?P<rest>.{{1,70}}) [(\[](?P<form>{_ROOM}|#?)(?P<key>\d{{1,5}}[a-z]?)[)\]]:?", _number),
)


def other_starts(lines: list[str], fenced: set[int]) -> list[KeyedLine]:
    """By the form that finds most rooms. Its keys must count up, as initials and stray figures do not."""
    bare = [
        (index, *_bare(line))
        for index, line in enumerate(lines)
        if index not in fenced and 0 < len(line) < _LONGEST_LINE and not LEVEL_NAME.fullmatch(line)
    ]
    return max((_starts(re.compile(pattern), read, bare) for pattern, read in _FORMS), key=len)


def _bare(line: str) -> tuple[int, str]:
    """Its depth as a heading, or 0, and its words."""
    heading = HEADING.match(line)
    text = heading_text(heading[2]) if heading else re.sub(r"^[-*+•]\s+", "", line)
    return len(heading[1]) if heading else 0, unmarked(text)


def _starts(
    pattern: re.Pattern[str], read: Callable[[str], _Key], bare: list[tuple[int, int, str]]
) -> list[KeyedLine]:
    found = []
    for index, depth, text in bare:
        if match := pattern.fullmatch(text):
            key, place = read(match["key"])
            rank, form = Rank.HEADING if depth else Rank.MARKED, match["form"].lower()
            found.append(KeyedLine(index, key, match["rest"], rank, form, depth, "", place, place, ""))
    forms = Counter((line.mark, line.depth) for line in found)
    usual = max(forms, key=forms.__getitem__, default=None)
    kept: list[KeyedLine] = []
    for line in found:
        # Two letters are a key only once the alphabet has run out: "AC: 5" and "HD: 2" are none.
        is_initials = line.key.isalpha() and len(line.key) > 1 and not (kept and line.follows(kept[-1]))
        if (line.mark, line.depth) == usual and not is_initials:
            kept.append(line)
    if len(kept) < 2:
        return []
    # Other lines are keyed only where no headings part the text, and if they open it or count from one.
    headings = Counter(depth for _, depth, _ in bare if depth)
    is_opening = kept[0].first == 1 or kept[0].index == bare[0][0]
    if not kept[0].depth and (max(headings.values(), default=0) > 1 or not is_opening):
        return []
    in_step = sum(after.follows(before) for before, after in pairwise(kept))
    return kept if 2 * in_step >= len(kept) else []
