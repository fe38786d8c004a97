"""Monsters as a referee mentions them in words: `3 ghouls`, `2d4 goblins (arguing)`, `Goblin (2d4)`."""

import re
from collections.abc import Iterator
from typing import NamedTuple

from delvebook.core.rulebook import Rulebook
from delvebook.core.wording import NUMBER_WORDS, folded, plural
from delvebook.stocking.monsters.bestiary import Beast, bestiary

_COUNTS = {word: number for number, word in enumerate(NUMBER_WORDS, 1)} | {
    **{"half a dozen": 6, "two dozen": 24, "a dozen": 12, "a pair of": 2, "a couple of": 2, "a trio of": 3},
    **{"a score of": 20, "a half-dozen": 6, "a half dozen": 6, "a brace of": 2},
    **{"thirty": 30, "forty": 40, "fifty": 50, "a single": 1, "a lone": 1, "an": 1, "a": 1},
}
DICE = r"\d{0,2}[dD]\d{1,3}(?: ?[+-] ?\d{1,2}\b)?"
COUNT = rf"(?:{DICE}|\d{{1,3}} ?[-–] ?\d{{1,3}}|\d{{1,3}}|(?i:{'|'.join(_COUNTS)}))"
_NO_LABEL = r"(?<![Ll]evel )(?<![Rr]oom )(?<![Aa]rea )|(?!\d)"
_COUNT_BEFORE = re.compile(
    rf"(?<![\w#+/.-])(?:{_NO_LABEL}|(?<=[a-z] room ))({COUNT})(?: ?[x×])? ((?:[^\W\d][\w'’-]*,? ){{0,3}})$"
)
_COUNT_AFTER = re.compile(rf" ?(?:[x×] ?({COUNT})\b|\( ?[x×]? ?({COUNT})\)|: ({DICE}|\d{{1,3}})(?= \(|\.?$))")
_WORD = re.compile(r"[^\W\d_]+")
_NO_ADJECTIVE = re.compile(
    r"(?i)\b(?:of|the|to|in|on|by|for|from|with|and|or|at|as|is|are|that|like|than|against|vs|ft|feet"
    r"|into|onto|an?|turns?|rounds?|[cgs]p)\b"
)
_SPECIES_BEFORE = re.compile(
    r"(?i)\b(?:tiger|fire|oil|stag|rhinoceros|boring|bombardier|scarab|crab|wolf|phase|widow|driver|army|sea"
    r"|water|pit|rock|ice|frost|horned|gecko|draco|monitor) $"
)
"""A tiger beetle is another creature than the bestiary's beetle, as a hungry one is not."""
_SCENERY_WORDS = (
    r"(?:statue(?:tte)?|carving|painting|mural|tapestr(?:y|ie)|fresco|mosaic|idol|figurine|picture|image"
    r"|relief"
    r"|corpse|bod(?:y|ie)|carcass|skull|bone|remain|hide|pelt|skin|head|tooth|teeth|egg|track|footprint"
    r"|dropping"
    r"|spoor|sign|web|mask|tomb|graffiti|blood|sound|smell|stench|noise|howl|voice|trace|shape|form)s?"
)
_SCENERY_BEFORE = re.compile(
    rf"(?i)(?:{_SCENERY_WORDS} (?:of|depict\w+|show\w+)|\b(?:carved|painted|depicts|shows|like|resembl\w+"
    rf"|as))(?: [\w'’-]+){{0,3}} $"
    rf"|\b{_SCENERY_WORDS} \([^()]*$"
    r"|\b(?:dead|slain|stuffed|petrified|wooden|toy|stone|marble|bronze|no|former|broken|headless"
    r"|inanimate) (?:\w+ )?$"
)
_SCENERY_AFTER = re.compile(r"(?i)['’]s?(?!\w)|-\w| (?:lies?|lay) dead| (?:m[ae]n|folk)\b")
_SCENERY_NOUN = re.compile(rf"(?i) {_SCENERY_WORDS}\b")
_LONGEST_NAME = 3

Spellings = dict[str, tuple[Beast, bool]]
"""Each folded name, with its monster and whether it is a plural."""


class MonsterMention(NamedTuple):
    beast: Beast
    number: str
    """A figure or dice, or nothing if none is given."""
    start: int
    """Where the phrase begins, with its count."""
    end: int
    described: str
    """The words between the count and the name: `hungry`."""
    is_plural: bool


def count_of(written: str) -> str:
    """`3` for `three`. Dice and figures stay as they are."""
    return str(_COUNTS.get(written.lower(), written.replace(" ", "")))


def mentions(text: str, book: Rulebook) -> Iterator[MonsterMention]:
    """Those that are living monsters, and not statues, tracks or bones."""
    return mentions_among(text, *book.derived(_names))


def mentions_among(text: str, names: Spellings, last_words: set[str]) -> Iterator[MonsterMention]:
    words = list(_WORD.finditer(text))
    for at in [at for at, word in enumerate(words) if word[0].casefold() in last_words]:
        for first in range(max(0, at + 1 - _LONGEST_NAME), at + 1):
            start, end = words[first].start(), words[at].end()
            if found := names.get(folded(text[start:end])):
                is_longer = at + 1 < len(words) and folded(text[start : words[at + 1].end()]) in names
                before = text[max(0, start - 80) : start]
                is_longer = is_longer or (found[0].kind == "vermin" and bool(_SPECIES_BEFORE.search(before)))
                if not (is_longer or _SCENERY_BEFORE.search(before) or _SCENERY_AFTER.match(text, end)):
                    mention = _counted(MonsterMention(found[0], "", start, end, "", found[1]), before, text)
                    if not _describes_a_thing(mention, text):
                        yield mention
                break


def _describes_a_thing(mention: MonsterMention, text: str) -> bool:
    """As in `a goblin hide`. In `two goblins hide` and `a goblin hides`, the next word is a verb."""
    noun = _SCENERY_NOUN.match(text, mention.end)
    return bool(noun and not mention.is_plural and not (mention.number == "1" and noun[0].endswith("s")))


def _counted(bare: MonsterMention, before: str, text: str) -> MonsterMention:
    if after := _COUNT_AFTER.match(text, bare.end):
        return bare._replace(number=count_of(after[1] or after[2] or after[3]), end=after.end())
    found = _COUNT_BEFORE.search(before)
    while found and _NO_ADJECTIVE.search(found[2]):
        found = _COUNT_BEFORE.search(before, found.end(1))
    if not found or (bare.is_plural and count_of(found[1]) == "1"):
        return bare
    return bare._replace(
        number=count_of(found[1]), start=bare.start - len(found[0]), described=found[2].strip()
    )


def _names(book: Rulebook) -> tuple[Spellings, set[str]]:
    return spellings_of(bestiary(book))


def spellings_of(beasts: dict[str, Beast]) -> tuple[Spellings, set[str]]:
    """With the last word of every name."""
    names: Spellings = {}
    for name, beast in beasts.items():
        spellings = {
            name,
            name.replace("gray", "grey"),
            name.replace("mold", "mould"),
            name.replace("spectre", "specter"),
        }
        for spelling in spellings:
            names.setdefault(plural(spelling), (beast, True))
            names[spelling] = (beast, False)
        if name.startswith("giant "):
            # Vermin that come by the number are the giant sort.
            names.setdefault(plural(name.removeprefix("giant ")), (beast, True))
    return names, {name.rpartition(" ")[2] for name in names}
