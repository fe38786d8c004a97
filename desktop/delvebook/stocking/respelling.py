"""The many ways that a referee writes a figure, respelt in the few that the key's readers know."""

import re
from collections.abc import Callable

from delvebook.core.wording import NUMBER_WORDS, counted, singular
from delvebook.stocking.monsters.mentions import COUNT, count_of

GEM = (
    r"gem(?:stone)?|jewel|agate|amber|amethyst|diamond|emerald|garnet|jade|jasper|onyx|opal|pearl|quartz"
    r"|rub(?:y|ie)|sapphire|topaz(?:e)?|tourmaline|turquoise|zircon"
)
_VALUABLE = rf"(?:[a-z]+ )??(?:{GEM}|ring|necklace|bracelet|brooch|crown|tiara|torc|goblet|chalice)s?\b"
_TENS = ("twenty", "thirty", "forty", "fifty", "sixty", "seventy", "eighty", "ninety")
_VALUES = {word: at for at, word in enumerate(NUMBER_WORDS, 1)} | {
    word: 10 * at for at, word in enumerate(_TENS, 2)
}
_SMALL = rf"(?:(?:{'|'.join(_TENS)})[- ](?:{'|'.join(NUMBER_WORDS[:9])})|{'|'.join(_VALUES)})\b"
_IN_WORDS = (
    rf"\b(?:(?:{_SMALL}|a) (?:hundred|thousand)\b(?:(?: and)? (?:{_SMALL}|hundred|thousand)){{0,4}}|{_SMALL})"
)
_COIN = r"[cseg]p\b|pp\b"
_METAL = rf" ?(?:{_COIN}|copper|silver|electrum|gold|platinum)"
_FIGURE = r"\d{1,3}(?:,\d{3})+|\d{1,7}"


def _in_figures(found: re.Match[str]) -> str:
    """A lone word stays, unless it counts coins or hit points: `one` is seldom a number."""
    words = re.findall(r"\w+", found[0].lower())
    if words[0] in NUMBER_WORDS and not (words[1:] or found[1]):
        return found[0]
    total = 0
    for word in words:
        if scale := {"hundred": 100, "thousand": 1000}.get(word):
            total += (total % 1000) * (scale - 1)
        else:
            total += _VALUES.get(word, int(word == "a"))
    return str(total)


def _one_by_one(found: re.Match[str]) -> str:
    values = re.findall(_FIGURE, found[2])
    if count_of(found[0].split()[0]) != str(len(values)) or ("gp" in found[2] and found[3] != "gp"):
        return found[0]  # "2 gems worth 50 gp, 200 sp" lists no gems.
    return ", ".join([f"a {singular(found[1])} worth {value} {found[3]}" for value in values])


def _with_worth(found: re.Match[str]) -> str:
    each = "" if found[1].lower() in ("a", "an", "1", "one") else " each"
    return f"{found[1]} {found[3]} worth {found[2]}{each}"


def _multiplied(found: re.Match[str]) -> str:
    if re.search(rf"(?i)\b(?:{GEM})s\b", found.string[: found.start()]):
        return f"{counted(int(found[1]), 'gem')} worth {found[2]} {found[3]} each"
    return f"{int(found[1]) * int(found[2].replace(',', ''))} {found[3]}"


_SPELLINGS: list[tuple[str, str | Callable[[re.Match[str]], str]]] = [
    (r"\b(?:h\.p\.|hps\b)", "hp"),
    (r"(?<![a-z.])(?:a\.c|h\.d|[cseg]\.p)\.", lambda found: found[0].replace(".", "")),
    (r"\b(hp|AC|HD) ?= ?", r"\1 "),
    (r"\bw/ ?(?=\d)", "with "),
    (
        r"\b(?:\d{1,3} ?hp(?:,| &| and) ){1,30}\d{1,3} ?hp\b",
        lambda found: "hp " + ", ".join(re.findall(_FIGURE, found[0])),
    ),
    (rf"{_IN_WORDS}(?=({_METAL}| hp| hit points)?)", _in_figures),
    (rf"\b(\d{{1,3}}(?:\.\d)?)k(?={_METAL})", lambda found: str(round(float(found[1]) * 1000))),
    (rf"(?<![\w.,])(?<!room )(\d{{1,3}})[. ](\d{{3}})(?={_METAL})(?!{_METAL} {_VALUABLE})", r"\1,\2"),
    (rf"(?<!\d )\b({_COIN}): ?({_FIGURE})\b(?!{_METAL}|d\d)", r"\2 \1"),
    (rf"\b({_VALUABLE})(?: at|,)(?= (?:{_FIGURE}) ?(?:{_COIN}) (?:each|apiece))", r"\1 worth"),
    (rf"\b((?:hold|contain)s? (?:{_FIGURE}))(?= and (?:{_FIGURE}) ?({_COIN}))", r"\1 \2"),
    (
        rf"\b{COUNT} ((?:{_VALUABLE}|[a-z]+(?= worth))(?<=s)),? \(?(?:worth )?"
        rf"((?:(?:{_FIGURE})(?: ?gp)?(?:, and |, | and )){{1,20}}(?:{_FIGURE})) ?({_COIN})\)?",
        _one_by_one,
    ),
    (
        rf"\b({COUNT})(?: ?[x×] ?| )((?:{_FIGURE}) ?(?:{_COIN})) (?!(?:and|in|or|a|an|plus) )({_VALUABLE})",
        _with_worth,
    ),
    (rf"(?<![\w+-])(\d{{1,2}}) ?[x×] ?({_FIGURE}) ?({_COIN})", _multiplied),
]
_COMPILED = [(re.compile(pattern, re.IGNORECASE), plain) for pattern, plain in _SPELLINGS]


def respelt(line: str) -> str:
    for pattern, plain in _COMPILED:
        line = pattern.sub(plain, line)
    return line
