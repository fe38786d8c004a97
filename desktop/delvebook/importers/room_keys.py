"""The key that a line begins or ends with, such as `12.`, `Room 4a:`, `K1.2`, `B)` or `(7)`."""

import re
from enum import IntEnum

from msgspec import Struct

from delvebook.core.wording import NUMBER_WORDS
from delvebook.importers.documents.tree import Node, number_text


class Rank(IntEnum):
    """How plainly a line says that it begins a room."""

    BARE = 0
    MARKED = 1
    WORDED = 2
    BOLD = 3
    HEADING = 4


NUMBERS = "numbers"
"""The usual kind of key. Others are letters, Roman numerals, and numbers after some unknown word."""


class RoomStart(Struct, frozen=True, gc=False):
    """A line that may begin a room."""

    index: int
    key: str = ""
    text_start: int = 0
    """Where in the line's words the title begins. It goes on to `text_end`."""
    text_end: int | None = None
    kind: str = ""
    rank: Rank = Rank.BARE
    mark: str = ""
    depth: int = 0
    prefix: str = ""
    first: int = 0
    last: int = 0
    part: tuple[int, str] = (0, "")
    """The 2 of `K1.2`, or the a of `4a`."""

    @property
    def order(self) -> tuple[str, int, tuple[int, str]]:
        return self.prefix, self.first, self.part

    @property
    def is_part(self) -> bool:
        return any(self.part)

    def rest(self, node: Node) -> str:
        return node.words[self.text_start : self.text_end]

    def follows(self, other: "RoomStart") -> bool:
        """Whether this is the very next key: 5 or 4a after 4."""
        return (self.kind, self.prefix) == (other.kind, other.prefix) and (
            self.first == other.last + 1 or (self.first == other.first and self.part > other.part)
        )

    def looks_like(self, other: "RoomStart") -> bool:
        return (self.rank, self.mark) == (other.rank, other.mark) and abs(self.depth - other.depth) < 2


_ROOM = (
    r"(?i:(?:room|area|chamber|location|cave)s?|encounter|zone|hex|rm\.?|no\.|salle|pièce|lieu|raum|bereich"
    r"|sala|área|stanza|habitación|kamer|rum|pokój|komnata|комната|зал)"
)
_NOT_A_PLACE = re.compile(
    r"(?i)level|floor|deck|chapter|part|section|step|day|night|week|hour|turn|round|act|phase|stage"
    r"|session|page"
    r"|table|figure|appendix|option|wave|tier|rule|see|hp|hd|ac|xp|dc|cr|armou?r|morale|move|damage|version"
)
_SEPARATOR = r"(?P<mark>\.?[)\]]|[.:](?!\d)|\s{0,3}[-–—]{1,2}(?![\d>])|\t|(?=\s)|$)"
_NUMBER = re.compile(
    rf"(?:(?P<word>{_ROOM})\s{{0,3}}|(?P<other>[^\W\d_]{{3,12}}) )?(?P<open>[(\[#]|§ ?|n[°º] ?)?"
    r"(?P<key>(?P<prefix>[A-Z]{1,2}-?)?(?P<first>\d{1,5})(?:\.(?P<part>\d{1,4})(?!\d))?(?P<suffix>[a-zA-Z]?)"
    r"(?:(?:[-–—/&]|(?:(?:, \d{1,5}){0,9}(?:,|,? and| [-–&]| to) )(?=\d+[a-z]?(?:[.):](?!\d)| [-–—] )))"
    rf"(?P=prefix)?(?P<last>\d{{1,5}})[a-z]?)?){_SEPARATOR}"
)
_COUNTING_WORDS = NUMBER_WORDS[:12]
_ROMAN = {number_text(number, "I"): number for number in range(1, 40)}
_LETTERS = re.compile(
    rf"(?P<word>{_ROOM} )?\(?(?P<key>[A-Z]{{1,2}}|[a-z]|[IVX]{{3,7}}|(?i:{'|'.join(_COUNTING_WORDS)}))"
    r"(?P<mark> ?[.:)](?=\s|$)| [-–—]+(?= )|\t|$)"
)
_LAST = re.compile(rf"(?<=\S) [(\[](?P<word>{_ROOM} |#?)(?P<key>(?P<first>\d{{1,5}})[a-z]?)[)\]]:?$")
_BEFORE_TITLE = re.compile(r"\s*(?:(?:[-=]>|[=→]) |[:–—]|-+(?!\d))?\s*")
_ORNAMENT = re.compile("[\u25a0-\u27bf\u2b00-\u2bff\ufe0f\u200d\U0001f300-\U0001faff]{1,6} ?")
"""An emoji or dingbat before a key. Ballot boxes, which count hit points, come after a figure."""
_SEVERAL = re.compile(r"(?i),| and | to |[a-z]{4}s\b")
_STATISTICS = {
    "AC",
    "HD",
    "HP",
    "XP",
    "MV",
    "ML",
    "DC",
    "CR",
    "AT",
    "GP",
    "SP",
    "SV",
    "AL",
    "TT",
    "NB",
    "GM",
    "DM",
}
_QUANTITY = re.compile(r"(?i)(?:[cgesp]p|hp|hd|xp|ft|feet|gold (?:pieces|coins)|x)\b")
_LONGEST_TITLED_LINE = 80


def starts_in(index: int, node: Node) -> list[RoomStart]:
    """Each way to read a key in the line. There are two for `I. Hall`, a letter or a numeral."""
    if node.is_row or node.kind in ("blank", "code"):
        return []
    if (numbered := _numbered(index, node)) and numbered.kind == NUMBERS:
        return [numbered]
    others = _lettered(index, node)
    if len(node.words) < _LONGEST_TITLED_LINE and (found := _LAST.search(node.words)):
        number, rank = int(found["first"]), _rank(node, found)
        others.append(
            RoomStart(index, found["key"], 0, found.start(), "last", rank, "", node.depth, "", number, number)
        )
    return [numbered, *others] if numbered else others


def key_in(cell: str) -> tuple[str, str, bool] | None:
    """A cell's numeric key, its other words, and whether punctuation parts the two."""
    node = Node("paragraph", ((),), cell)
    found = _numbered(0, node)
    return (found.key, found.rest(node), bool(found.mark)) if found and found.kind == NUMBERS else None


def _rank(node: Node, found: re.Match[str]) -> Rank:
    if node.kind in ("heading", "callout"):
        return Rank.HEADING
    if node.spans and node.spans[0].bold:
        return Rank.BOLD
    if found["word"]:
        return Rank.WORDED
    return Rank.BARE if found.re is _NUMBER and not found["mark"].strip(" ") else Rank.MARKED


def _mark(node: Node, found: re.Match[str]) -> str:
    return (
        ("•" if node.kind == "bullet" else "") + ("room" if found["word"] else "") + found["mark"].strip(" ")
    )


def _text_start(node: Node, found: re.Match[str]) -> int:
    lead = _BEFORE_TITLE.match(node.words, found.end())
    return lead.end() if lead else found.end()


def _numbered(index: int, node: Node) -> RoomStart | None:
    ornament = _ORNAMENT.match(node.words)
    found = _NUMBER.match(node.words, ornament.end() if ornament else 0)
    if not found or found["prefix"] in _STATISTICS or _NOT_A_PLACE.fullmatch(found["other"] or ""):
        return None
    start, is_marked = _text_start(node, found), bool(found["mark"].strip(" "))
    rest, is_heading = node.words[start : start + 20], node.kind in ("heading", "callout")
    if not is_marked and (_QUANTITY.match(rest) or (found["other"] and rest)):
        return None  # "40 sp" and "About 3 Ghouls" are no keys.
    if found["open"] == "(" and not is_marked and rest[:1].islower():
        return None  # Nor is "(2 in 6 chance)".
    if not is_heading and not is_marked and rest[:1].islower() and (found["word"] or found["open"] == "#"):
        return None  # "Room 8 is flooded" is a sentence.
    if _SEVERAL.search(found["word"] or found["key"]) and not (is_heading or rest[:1].isupper()):
        return None  # So are "Rooms 2 and 3: see below" and hit points, "4, 5, 2."
    first = int(found["first"])
    return RoomStart(
        index,
        re.sub(" ?[-–—] ?| to ", "-", found["key"]),
        # An unknown word with no title after it, as in "Cell 2", is the title.
        0 if found["other"] and not rest else start,
        None,
        f"after {found['other'].casefold()}" if found["other"] else NUMBERS,
        _rank(node, found),
        _mark(node, found),
        node.depth,
        found["prefix"] or "",
        first,
        max(first, int(found["last"] or 0)),
        (int(found["part"] or 0), found["suffix"].lower()),
    )


def _lettered(index: int, node: Node) -> list[RoomStart]:
    found = _LETTERS.match(node.words)
    if not found or (key := found["key"]) in _STATISTICS:
        return []
    counts = {}
    if len(key) < 3:
        # After Z comes AA, and then either AB or BB.
        counts["letters" if key.isupper() else "small letters"] = (
            key,
            26 * (len(key) - 1) + ord(key[-1].upper()) - 64,
        )
    if key in _ROMAN:
        counts["Roman"] = (str(_ROMAN[key]), _ROMAN[key])
    if found["word"] and key.lower() in _COUNTING_WORDS:
        counts[NUMBERS] = (str(number := _COUNTING_WORDS.index(key.lower()) + 1), number)
    start, rank, mark = _text_start(node, found), _rank(node, found), _mark(node, found)
    return [
        RoomStart(index, shown, start, None, kind, rank, mark, node.depth, "", count, count)
        for kind, (shown, count) in counts.items()
    ]
