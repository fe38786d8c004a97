"""The many ways that a referee writes a figure, respelt in the few that the key's readers know."""

import re
from collections.abc import Callable

from delvebook.core.wording import NUMBER_WORDS, counted, singular
from delvebook.dungeon.monster import as_dice
from delvebook.stocking.monsters.mentions import COUNT, count_of

GEM = (
    r"gem(?:stone)?|jewel|agate|amber|amethyst|diamond|emerald|garnet|jade|jasper|onyx|opal|pearl|quartz"
    r"|rub(?:y|ie)|sapphire|topaz(?:e)?|tourmaline|turquoise|zircon"
)
_FINERY = (
    r"ring|necklace|bracelet|brooch|crown|tiara|torc|goblet|chalice|ewer|cup|idol|statuette|pendant|amulet"
    r"|armband|circlet|comb|candlestick|locket|ornament"
)
_VALUABLE = rf"(?:[a-z]+ )??(?:{GEM}|{_FINERY})s?\b"
_GOODS = (
    r"silk|velvet|cloth|linen|fur|pelt|tapestr(?:y|ie)|rug|carpet|robe|cloak|spice|incense|perfume|dye|wine|brandy"
    r"|ivory|tusk|book|tome|painting|mirror|vase|plate|platter|bowl|harp|mask|dagger|figurine|ingot"
)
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
_ARMOR = {"leather": 7, "chain": 5, "plate": 3}
_NO_THING = (
    r"(?:toll|fee|fare|fine|bribe|reward|bounty|ransom|donation|debt|loan|wager|bet|tax|piece|coin|hoard|pile"
    r"|stash|cache|purse|pouch|bag|sack|chest|and|in|or|each|per|for|to|of|is)s?\b"
)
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


def _as_dice(found: re.Match[str]) -> str:
    """100-400 is 1d4x100."""
    low, high, scale = int(found[1].replace(",", "")), int(found[2].replace(",", "")), 1
    if not 0 < low < high:
        return found[0]
    while low % 10 == high % 10 == 0:
        low, high, scale = low // 10, high // 10, scale * 10
    dice = as_dice(f"{low}-{high}")
    if scale > 1 and "+" in dice:
        return as_dice(f"{low * scale}-{high * scale}")
    return f"{dice}x{scale}" if scale > 1 else dice


def _as_armor(found: re.Match[str]) -> str:
    return f"AC {_ARMOR.get(found[1].lower(), 9) - bool(found[2])}"


def _as_hit_dice(found: re.Match[str]) -> str:
    """A class and level, such as `C3`, stand for the hit dice of one who is given none."""
    return found[0] if re.search(r"(?i)HD|hit dice", found.string) else f"{found[1]}HD {found[2]},"


_SPELLINGS: list[tuple[str, str | Callable[[re.Match[str]], str]]] = [
    (r"\b(?:h\.p\.|hps\b|HTK\b|hits(?=: ?\d| \d+, ?\d))", "hp"),
    (r"\b(?:able to|(?:who |which |that )?can) take (\d{1,3}) (?:hits|points)(?: of damage)?", r"(hp \1)"),
    (r"(?<![a-z.])(?:a\.c|h\.d|[csegp]\.p)\.", lambda found: found[0].replace(".", "")),
    (r"\b(hp|AC|HD) ?= ?", r"\1 "),
    (r"\bHD:? ?1(?:-|d)[2-4] ?hp\b(?![:. ]{0,2}\d)", "HD 1/2"),
    (
        r"\bAC:? (?:as )?(leather|chain|plate|unarmou?red|none)(?: ?mail| armou?r)?"
        r"( ?(?:and|&|\+|with) ?shield)?",
        _as_armor,
    ),
    (r"(, |\()(?-i:F|C|MU|M|T|Ftr|Clr) ?(\d{1,2})[:,;](?= AC\b)", _as_hit_dice),
    (r",? (?-i:F|C|MU|M|T|Ftr|Clr)(\d{1,2}) \((?=AC\b)(?!.*HD)", r" (HD \1, "),
    (r"(?<=\d) ?\([x×] ?(\d{1,2})\)", r"x\1"),
    (r"\((\d{1,3})\) (?=(?:[a-z]+ ){0,2}[a-z]+s worth )", r"\1 "),
    (rf"\b{_SMALL} \((\d{{1,3}})\)", r"\1"),
    (r"(?<=\bhp)[: ]+\d{1,2}(?:-\d{1,2}){2,40}\b", lambda found: found[0].replace("-", ", ")),
    (
        r"\b(\d{1,3}) (?:fe)?males? and (\d{1,3}) (?:fe)?male\b",
        lambda found: str(int(found[1]) + int(found[2])),
    ),
    (r"\b(\d{1,3}(?:, ?\d{1,3})+) hits\b", r"hp \1"),
    (r"\bpieces of jewel(?:le)?ry\b", "ornaments"),
    (r"(?<=\d )(copper|silver)s\b", r"\1 pieces"),
    (r"\bw/ ?(?=\d)", "with "),
    (
        r"\b(?:\d{1,3} ?hp(?:,| &| and) ){1,30}\d{1,3} ?hp\b",
        lambda found: "hp " + ", ".join(re.findall(_FIGURE, found[0])),
    ),
    (rf"{_IN_WORDS}(?=({_METAL}| hp| hit points)?)", _in_figures),
    (rf"\bbetween ({_FIGURE}) and ({_FIGURE})\b|(?<![\w,])({_FIGURE}) to ({_FIGURE})\b", r"\1\3-\2\4"),
    (
        rf"(?<![\w,])(?:(?:{_FIGURE})[gsc](?:, ?|/| and | )){{1,4}}(?:{_FIGURE})[gsc]\b",
        lambda found: re.sub(r"(?<=\d)([gscGSC])", r" \1p", found[0]),
    ),
    (rf"(?<![a-z])({_COIN}) ?/ ?(?=\d[\d,]* ?(?:{_COIN}))", r"\1, "),
    (rf"(?<![\w,+-])({_FIGURE})[-–]({_FIGURE})(?={_METAL})", _as_dice),
    (rf" ?@ ?({_FIGURE}) ?({_COIN})(?: each| ea\b)?", r" worth \1 \2 each"),
    (rf"\bof ({_FIGURE}) ?({_COIN}) (?:in )?(?:value|worth)\b", r"worth \1 \2"),
    (r"\b(?:(?:would|will|could|might) )?(?:fetch(?:es)?|(?:can )?be sold for)(?= \d)", "worth"),
    (rf"(?<![\w,])({_FIGURE}) ?({_COIN}) ?[x×] ?(\d{{1,2}})\b(?!,\d)", r"\3 x \1 \2"),
    (
        rf"(?<![\w,])({_FIGURE}) ?({_COIN}) worth of (?!coin|copper|silver\b|gold\b)([a-z]+)",
        r"the \3 worth \1 \2",
    ),
    (
        rf"(?:^|(?<=[.:;] ))((?:an? )?{_VALUABLE}(?<!s))(?:,|:| [–—-]) (?=(?:{_FIGURE}) ?gp(?:$|[.;]))",
        r"\1 worth ",
    ),
    (
        rf"(?:^|(?<=[.:;] ))({COUNT} (?:[a-z]+s? of )?"
        r"(?:(?!(?:in|under|behind|beneath|on|by) )[a-z]+ ){0,2}"
        rf"(?:{_GOODS}|{GEM}|{_FINERY})s?)(?:,|:| [–—-]) (?=(?:{_FIGURE}) ?gp(?:$|[.;]| each))",
        r"\1 worth ",
    ),
    (r"\bbase(?: value)?(?: of)?(?= \d)", "worth"),
    (rf"\b(\d{{1,3}}(?:\.\d)?)k(?={_METAL})", lambda found: str(round(float(found[1]) * 1000))),
    (rf"(?<![\w.,])(?<!room )(\d{{1,3}})[. ](\d{{3}})(?={_METAL})(?!{_METAL} {_VALUABLE})", r"\1,\2"),
    (rf"(?<!\d )\b({_COIN}): ?({_FIGURE})\b(?!{_METAL}|d\d)", r"\2 \1"),
    (rf"(?:^|(?<=[,;:] ))({_COIN}) ({_FIGURE})(?=$|[;.]|, )", r"\2 \1"),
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
    (rf"\b(an?) ((?:{_FIGURE}) ?(?:{_COIN})) (?!{_NO_THING})([a-z]+)", _with_worth),
    (rf"(?<![\w+-])(\d{{1,2}}) ?[x×] ?({_FIGURE}) ?({_COIN})", _multiplied),
]
_HAS_FIGURE = re.compile(rf"\d|\b(?:a\.?c\b|hundred|thousand|{'|'.join(_VALUES)})")
_COMPILED = [(re.compile(pattern, re.IGNORECASE), plain) for pattern, plain in _SPELLINGS]


def respelt(line: str) -> str:
    if not _HAS_FIGURE.search(line.lower()):
        return line
    for pattern, plain in _COMPILED:
        line = pattern.sub(plain, line)
    return line
