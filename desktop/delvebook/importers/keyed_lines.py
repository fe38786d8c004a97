"""Finds which lines of a referee's notes begin a room."""

import re
from enum import IntEnum
from itertools import pairwise

from msgspec import Struct


class Rank(IntEnum):
    """How plainly a line says that it begins a room."""

    BARE = 0
    MARKED = 1
    WORDED = 2
    BOLD = 3
    HEADING = 4


class KeyedLine(Struct, frozen=True, gc=False):
    index: int
    key: str
    rest: str
    rank: Rank
    mark: str
    depth: int
    """A heading's level, or any other line's indent."""
    prefix: str
    first: int
    last: int
    suffix: str

    @property
    def order(self) -> tuple[str, int, str]:
        return self.prefix, self.first, self.suffix

    def follows(self, other: "KeyedLine") -> bool:
        """Whether this is the very next key: 5 or 4a after 4."""
        return self.prefix == other.prefix and (
            self.first == other.last + 1 or (self.first == other.first and self.suffix > other.suffix)
        )

    def looks_like(self, other: "KeyedLine") -> bool:
        return (self.rank, self.mark) == (other.rank, other.mark) and abs(self.depth - other.depth) < 2


HEADING = re.compile(r"\s{0,3}(#{1,6})(?:\s+|(?<=##)(?=\w))(.*)")
LEVEL_NAME = re.compile(
    r"\W*(?:(?:dungeon |sub-?)?(?:level|floor|deck)\s+(?:\d+\w?|[ivx]+|one|two|three|four|five|six)\b.{0,60}"
    r"|(?:\w+ ){1,2}(?:level|floor)\W*)",
    re.IGNORECASE,
)
_KEY = re.compile(
    r"(?P<word>(?i:(?:room|area|chamber|location|cave)s?|rm\.?|no\.)\s{0,3}#?)?(?P<open>[(\[#]|§ ?)?"
    r"(?P<key>(?P<prefix>[A-Z]{1,2}-?|\d{1,2}\.(?=\d))?(?P<first>\d{1,5})(?P<suffix>[a-zA-Z]?)"
    r"(?:(?:[-–—/&]|(?:(?:, \d{1,5}){0,9}(?:,|,? and| [-–&]| to) )(?=\d+[a-z]?(?:[.):](?!\d)| [-–—] )))"
    r"(?P=prefix)?(?P<last>\d{1,5})[a-z]?)?)"
    r"(?P<bold>\*\*|__)?(?P<mark>\.?[)\]]|[.:](?!\d)|\s{0,3}[-–—]{1,2}(?![\d>])|\t|(?=\s)|$)"
)
_WORDED = "room"
_SEVERAL = re.compile(r"(?i),| and | to |[a-z]{4}s\b")
_ARROW = re.compile(r"^(?:[-=]>|[=→]) ")
_DIE = re.compile(r"\b1?[dD](\d{1,3})\b")
_ROLLED_ON = re.compile(r"(?i)\W*(?:(?:wandering|random) (?:monster|encounter)|rumou?r)s?(?: table)?\W*")
_POINTS_ON = re.compile(r"(?i)\b(?:see|(?:see|to|in|into|of|from) (?:area|room))$")
_LEAD = re.compile(r"(\s*)([-*+•]\s+(?:\[[ xX]\] )?)?(\*{1,3}|_{1,3})?")
_STATISTICS = {"AC", "HD", "HP", "XP", "MV", "ML", "DC", "CR", "AT", "GP", "SP"}


def keyed_line(index: int, line: str) -> KeyedLine | None:
    heading = HEADING.match(line)
    text = heading[2] if heading else line
    lead = _LEAD.match(text)
    found = lead and _KEY.match(text, lead.end())
    if not lead or not found or found["prefix"] in _STATISTICS:
        return None
    mark, rest = found["mark"].strip(" "), text[found.end() :]
    if (found["word"] or found["open"] == "#") and not mark and rest.strip()[:1].islower() and not heading:
        return None  # "Room 8 is flooded" is a sentence.
    if _SEVERAL.search(found[0]) and not (heading or rest.strip(" *_")[:1].isupper()):
        return None  # So are "Rooms 2 and 3: see below" and hit points, "4, 5, 2."
    if heading:
        rank = Rank.HEADING
    elif len(lead[3] or "") > 1:
        rank = Rank.BOLD
    else:
        rank = Rank.WORDED if found["word"] else Rank.MARKED if mark else Rank.BARE
    if lead[3] and not found["bold"]:
        rest = (
            rest.strip().removeprefix(lead[3]) if rest.strip().startswith(lead[3]) else lead[3] + rest.strip()
        )
    first = int(found["first"])
    return KeyedLine(
        index,
        re.sub(" ?[-–—] ?| to ", "-", found["key"]),
        _ARROW.sub("", rest.strip()).lstrip("-–—:").strip(),
        rank,
        (lead[2] or "")[:1] + (_WORDED if found["word"] else "") + mark,
        len(heading[1]) if heading else len(lead[1].expandtabs(4)),
        found["prefix"] or "",
        first,
        max(first, int(found["last"] or 0)),
        found["suffix"].lower(),
    )


def room_starts(lines: list[str], fenced: set[int]) -> list[KeyedLine]:
    found = [
        keyed
        for index, line in enumerate(lines)
        if index not in fenced and (keyed := keyed_line(index, line))
    ]
    if len(found) > 1 and _is_title(found):
        del found[0]
    found = _without_dice_tables(found, lines) or found
    if not found:
        return []
    best = max(line.rank for line in found)
    if best == Rank.HEADING:
        return _headings(found)
    bare = [line for line in found if line.rank == Rank.BARE]
    if best == Rank.BARE or (
        found[0].rank == Rank.BARE and found[0].first == 1 and 2 * len(bare) > len(found)
    ):
        return _bare(found, bare, lines)
    return _list_items(found, lines, best)


def _without_dice_tables(found: list[KeyedLine], lines: list[str]) -> list[KeyedLine]:
    """Under `Rumours (d4)` or `Wandering monsters`, a list that counts line by line is not rooms."""
    rows: set[int] = set()
    for at, line in enumerate(found):
        caption = next(filter(None, reversed(lines[max(0, line.index - 2) : line.index])), "")
        if line.first != 1 or line.rank > Rank.MARKED:
            continue
        if (die := _DIE.search(caption[:200])) or _ROLLED_ON.fullmatch(caption[:200]):
            end = at + 1
            while (
                end < len(found)
                and found[end].follows(found[end - 1])
                and found[end].index == found[end - 1].index + 1
            ):
                end += 1
            if not die or (found[end - 1].last == int(die[1]) and not caption.endswith(".")):
                rows.update(range(at, end))
    return [line for at, line in enumerate(found) if at not in rows]


def _is_title(found: list[KeyedLine]) -> bool:
    """As in `# B2 The Keep` or `# 5 Room Dungeon`."""
    top = found[0]
    alone = all(line.rank != Rank.HEADING or line.depth > 1 for line in found[1:])
    return top.rank == Rank.HEADING and top.depth == 1 and not top.mark and bool(top.rest) and alone


def _headings(found: list[KeyedLine]) -> list[KeyedLine]:
    headings = [line for line in found if line.rank == Rank.HEADING]
    # Chapters may be numbered too: `## 2. Lower level`, or `## 3. The key` over `### Room 1`.
    likely = [line for line in headings if _WORDED in line.mark] or headings
    depth = min(
        [line.depth for line in likely if not LEVEL_NAME.fullmatch(line.rest)], default=likely[0].depth
    )
    main = [line for line in headings if line.depth == depth]
    if 2 * sum(bool(line.mark) for line in main) > len(main):
        # Among `## 7. Fountain`, `## 3 Goblins` is a stat block.
        main = [line for line in main if line.mark or not line.rest]
    others = [line for line in found if line.rank != Rank.HEADING or line.depth >= depth]
    return _with_gaps_filled(main, [line for line in others if line.rank >= Rank.WORDED])


def _bare(found: list[KeyedLine], bare: list[KeyedLine], lines: list[str]) -> list[KeyedLine]:
    """With no punctuation to go by, `3 orcs` is told from `3 Crypt` by its place in the count."""
    kept: list[KeyedLine] = []
    for line, after in zip(bare, [*bare[1:], None], strict=True):
        is_next = line.follows(kept[-1]) if kept else line.first == 1
        intrudes = bool(kept and after and after.follows(kept[-1])) and (
            not is_next or line.rest[:1].islower()
        )
        if not intrudes and (is_next or not line.rest[:1].islower()):
            kept.append(line)
    counts = len(kept) > 1 and any(b.follows(a) for a, b in pairwise(kept))
    mostly = 2 * len(kept) > sum(bool(line.strip()) for line in lines)
    return _with_gaps_filled(kept, found) if counts or mostly else []


def _list_items(found: list[KeyedLine], lines: list[str], best: Rank) -> list[KeyedLine]:
    strongest = [line for line in found if line.rank == best]
    # The width of a number is allowed for, since some lists line up on the right.
    margin = min(line.depth + len(str(line.first)) for line in strongest)
    flush = min(line.depth for line in strongest)
    main = [
        line for line in strongest if line.depth <= flush + 1 or line.depth + len(str(line.first)) <= margin
    ]
    kept: list[KeyedLine] = []
    at = 0
    while at < len(main):
        inner = _inner_list(main, at, kept[-1], lines) if kept else 0
        if not inner:
            kept.append(main[at])
        at += inner or 1
    return _with_gaps_filled(kept, [line for line in found if line.depth <= flush + 1])


def _inner_list(main: list[KeyedLine], at: int, room: KeyedLine, lines: list[str]) -> int:
    """How many keyed lines, from this one, are a list or a stray number inside `room`."""
    line = main[at]
    if line.follows(room):
        return 0
    before = next(lines[index].strip() for index in reversed(range(room.index, line.index)) if lines[index])
    if LEVEL_NAME.fullmatch(before):
        return 0
    resumes = at + 1 < len(main) and main[at + 1].follows(room)
    unfinished = (len(before) > 30 and re.search("[a-z,]$", before)) or _POINTS_ON.search(before)
    if resumes and unfinished and line.index > room.index + 1:
        return 1  # A sentence was wrapped just before a number.
    if line.first != 1 or line.order > room.order or line.prefix or line.suffix:
        return 0
    end = at + 1
    while end < len(main) and main[end].follows(main[end - 1]) and main[end].looks_like(line):
        end += 1
    if end < len(main) and main[end].follows(room):
        return end - at
    if not line.looks_like(room):
        return end - at
    if before.endswith(":"):
        return next((each - at for each in range(at + 2, end) if main[each].follows(room)), end - at)
    return 0


def _with_gaps_filled(main: list[KeyedLine], found: list[KeyedLine]) -> list[KeyedLine]:
    """A room that is written less plainly than its neighbours counts if its key falls between theirs."""
    waiting = iter(main)
    coming = next(waiting, None)
    kept: list[KeyedLine] = []
    inner: KeyedLine | None = None
    for line in found:
        if line is coming:
            kept.append(line)
            coming, inner = next(waiting, None), None
        elif inner and line.follows(inner) and line.looks_like(inner):
            inner = line
        elif _fits(kept[-1] if kept else None, line, coming):
            kept.append(line)
        elif line.first == 1:
            inner = line
    return _without_preamble(kept, main)


def _fits(before: KeyedLine | None, line: KeyedLine, after: KeyedLine | None) -> bool:
    if before and (line.order <= before.order or (line.first == 1 and not line.prefix + line.suffix)):
        return False
    if after and line.order >= after.order and (before is None or before.order < after.order):
        return bool(before and line.prefix != after.prefix and line.rest[:1].isupper())
    if line.rank == Rank.BARE or (line.rank == Rank.HEADING and not line.mark):
        if line.rank == Rank.BARE and not line.rest[:1].isupper():
            return False
        in_count = line.follows(before) if before else line.first == 1
        return bool(line.prefix or line.suffix) or (in_count and (bool(after) or line.rank == Rank.HEADING))
    return True


def _without_preamble(kept: list[KeyedLine], main: list[KeyedLine]) -> list[KeyedLine]:
    """A numbered list above the first room, such as rumours, is rooms only if it counts up to that room."""
    first = kept.index(main[0]) if main else 0
    return kept if not first or main[0].follows(kept[first - 1]) else kept[first:]
