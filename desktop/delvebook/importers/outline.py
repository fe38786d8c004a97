"""What a document's headings are for, and which lines lie under which."""

import re
from enum import Enum, auto
from itertools import accumulate, takewhile

from delvebook.importers.documents.tree import Document, Node

LEVEL_NAME = re.compile(
    r"\W*(?:(?:dungeon |sub-?)?(?:level|floor|deck|niveau|ebene|nivel)\s+(?:\d+\w?|[ivx]+|one|two|three"
    r"|four|five|six)\b.{0,60}"
    r"|(?:the )?(?:upper|lower|middle|top|bottom|ground|main|entrance|basement|dungeon|cave|crypt|deep\w*"
    r"|lowest"
    r"|first|second|third|fourth|fifth|sixth|final|\d+(?:st|nd|rd|th)) (?:level|floor)\W*)",
    re.IGNORECASE,
)
DIE = re.compile(r"(?<![\w])(\d{0,2})[dDW](\d{1,3}|%)(?!\w)")
WANDERING = re.compile(
    r"(?i)\b(?:wander(?:ers|ing)|random (?:encounter|monster)|encounter table|monstres errants|rencontres"
    r"|zufallsbegegnung)"
    r"|^\W*(?:d\d+ )?encounters\b"
)
STAT_LINE = re.compile(
    r"(?i)\b(?:AC|armou?r class)\W{0,3}-?\d.{0,200}\b(?:HD|hp|hit (?:dice|points))"
    r"|\bH[DP]\W{0,3}\d.{0,200}\bAC\b|\d+ ?HP,.{0,60}(?:\bSTR\b|\(d\d)"
)


class Role(Enum):
    PLACE = auto()
    """Nothing says that it is not a room."""
    LEVEL = auto()
    KEY = auto()
    """It introduces the rooms: `Map key`."""
    MATTER = auto()
    """Front or back matter: `Introduction`, `Wandering monsters`."""
    TOPIC = auto()
    """It may head a part of a room or of the whole, and is a room only if it has a key: `Treasure`."""


def _titled(names: str) -> re.Pattern[str]:
    """One of the names, with what may come around it: `The Background`, `Hooks & Rumours (d6)`."""
    lead = (
        r"(?:the|general|dungeon|adventure|plot|map|room|area|keyed|new|other|important|notable|special|key"
        r"|\w+['’]s|[dg]m|referee|d\d+|random) "
    )
    return re.compile(
        rf"(?i)\W*(?:{lead}){{0,2}}(?:{names})(?: ?(?:[:(&,/–—]|- |and |or |for |of the |table).{{0,60}})?\W*"
    )


_ROLES = (
    (Role.LEVEL, LEVEL_NAME),
    (
        Role.KEY,
        re.compile(
            r"(?i)\W*(?:the )?(?:(?:dungeon|map|room|area|location|keyed|encounter) )?(?:key|rooms|areas"
            r"|locations|dungeon|(?<= )descriptions)(?: to .*)?\W*"
        ),
    ),
    (
        Role.MATTER,
        _titled(
            r"intro(?:duction)?|background|backstory|history|overview|synopsis|summary|premise|preface"
            r"|foreword|prologue"
            r"|epilogue|conclusion|aftermath|resolution|credits?|licen[sc]e|acknowledge?ments"
            r"|(?:table of )?contents"
            r"|appendi(?:x|ces)(?: \w{1,3})?|hooks?|rumou?rs?|factions|timeline|bestiary|stat ?blocks"
            r"|dramatis personae"
            r"|(?:(?:wandering|random) (?:monster|encounter|event)s?|wander(?:ers|ing))(?: \d?d\d+)?"
            r"|monstres errants|changelog|to ?do|lore"
            r"|(?:running|about|using|concluding|starting|ending) (?:the|this) \w+|how to (?:use|run).*"
            r"|getting (?:there|started)"
            r"|set-?up|what(?:['’]s| is) (?:going on|happening)|what (?:really )?happened|further adventures"
        ),
    ),
    (
        Role.TOPIC,
        _titled(
            r"notes?|monsters?|creatures|npcs?|enemies|denizens|inhabitants|treasures?|loot"
            r"|(?:magic(?:al)? )?items|relics"
            r"|spells|traps?|exits|features|descriptions?|details|secrets?|tactics|developments?|rewards?"
            r"|encounters?"
            r"|events|tables|maps?|legend|stats|information|dressing|setting|themes?|references"
            r"|experience|xp|general"
        ),
    ),
)
_LONGEST_HEADING = 80


def role_of(title: str) -> Role:
    if len(title) > _LONGEST_HEADING:
        return Role.PLACE
    return next((role for role, pattern in _ROLES if pattern.fullmatch(title)), Role.PLACE)


class Outline:
    def __init__(self, document: Document) -> None:
        self.document = document
        self.nodes = nodes = document.nodes
        self.parents: list[int] = []
        """The heading that each line lies under, or -1."""
        self.headings: list[int] = []
        above: list[int] = []
        for index, node in enumerate(nodes):
            # A heading within a box belongs to the box, and parts nothing.
            is_heading = node.kind == "heading" and not node.quoted
            while is_heading and above and nodes[above[-1]].depth >= node.depth:
                above.pop()
            self.parents.append(above[-1] if above else -1)
            if is_heading:
                above.append(index)
                self.headings.append(index)
        self._words = [
            0,
            *accumulate(
                [node.words.count(" ") + 1 if node.words and node.kind != "code" else 0 for node in nodes]
            ),
        ]
        self.written_lines = sum([bool(node.words) for node in nodes])
        self._roles: dict[int, Role] = {}

    def role(self, index: int) -> Role:
        if index not in self._roles:
            self._roles[index] = role_of(self.nodes[index].words)
        return self._roles[index]

    def is_heading(self, index: int) -> bool:
        return self.nodes[index].kind == "heading" and not self.nodes[index].quoted

    def words_in(self, start: int = 0, end: int = -1) -> int:
        return self._words[end] - self._words[start]

    def ancestors(self, index: int) -> list[int]:
        """From the nearest heading outwards."""
        found = []
        while (index := self.parents[index]) >= 0:
            found.append(index)
        return found

    def before(self, index: int, count: int = 1) -> list[Node]:
        """The written lines just above, nearest first."""
        return [node for node in reversed(self.nodes[max(0, index - 3 * count) : index]) if node.words][
            :count
        ]

    def is_stat_block(self, heading: int) -> bool:
        """Whether it names a monster: a stat line comes straight under it, or soon and under its name."""
        name = self.nodes[heading].words.casefold()
        section = takewhile(lambda node: node.kind != "heading", self.nodes[heading + 1 : heading + 7])
        below = [node.words[:300] for node in section if node.words]
        return bool(below and STAT_LINE.match(below[0])) or any(
            line.casefold().startswith((f"{name},", f"{name}:", f"{name} (")) and STAT_LINE.search(line)
            for line in below
        )
