"""A monster's stat line as a module prints it: `6 Hobgoblins: AC 6, HD 1+1, hp 5, 4, Mv 9, XP 25`."""

import re
from typing import NamedTuple

from msgspec.structs import replace

from delvebook.core.rulebook import Rulebook
from delvebook.core.wording import singular
from delvebook.dungeon.monster import Monster, as_dice, faults
from delvebook.stocking.monsters.bestiary import beast_called
from delvebook.stocking.monsters.mentions import COUNT, count_of, mentions

_HIT_DICE = r"(?:1/2|½|1 ?hp(?![:. ]{0,2}\d)|\d{1,2}(?: ?[+-] ?\d{1,2})?)"
_HARM = (
    r"(?:\d{0,2}d\d{1,2}(?: ?[+-] ?\d(?![\dd]))?|[1-9]\d?[-–]\d{1,2})"
    r"(?!\d| ?(?:rounds?|turns?|[cseg]p)\b)"
)
_FIGURES = {
    "hd": re.compile(
        rf"(?i)\b(?:HD|hit dice)[:. ]{{0,2}}({_HIT_DICE})(?:d8(\+\d)?)?"
        rf"|(?<![\w+-])({_HIT_DICE})\** ?HD\b"
    ),
    "ac": re.compile(r"(?i)\b(?:AC|armou?r class)[:. ]{0,2}(-?\d{1,2})\b"),
    "move": re.compile(r"(?i)\b(?:MV|move(?:ment)?)[:. ]{0,2}\(?(\d{1,3})(?: ?(['’′]|ft))?( ?\(\d+)?"),
    "damage": re.compile(
        rf"(?i)(?<![\w&])(?:D|DG|Da?mg?|Dam|Damage)[:. ]{{1,2}}({_HARM}(?: ?/ ?{_HARM}){{0,7}})"
    ),
    "hp": re.compile(
        r"(?i)\b(?:hp|hit points)[:. ]{0,2}((?:\d{1,3}(?![\dd])(?: ?[x×] ?\d{1,3})?(?:[,/ ☐□]|and )*){1,60})"
        r"|\b(\d{1,3}) ?hp\b(?!:? \d)"
    ),
}
_BLOWS = (
    r"(?:bite|claw|talon|beak|sting|tail|horn|gore|tusk|hoof|hoove|kick|butt|fist|slam|touch|tentacle|pincer"
    r"|weapon|\w*sword|\w*axe|\w*bow|\w*hammer|spear|club|mace|dagger|knife|staff|flail|whip|sling|scimitar"
    r"|morning ?star|pick|lance|trident|halberd|javelin|cleaver|att(?:ack)?|atk)s?"
)
_ATTACK = re.compile(
    r"(?i)(?:[,;:.(/]|\band|\bor) ?(?:"
    rf"(?:#?at[tk]?s?[:.]? )?(?:\d ?[x×]? )?(?:[a-z]+ )?{_BLOWS}(?: \+\d)?(?: for)?:? \(?({_HARM})"
    rf"|({_HARM}) (?:damage|dmg|{_BLOWS}(?=[,;.)]|$)))"
)
"""Damage that is given by what deals it: `bite 1d8`, `Att 2 × claw (1d4)`, `1d6 damage`."""
_NAME = re.compile(
    rf"(?:(?<![\w#])(?P<count>{COUNT})(?: ?[x×])? )?"
    rf"(?P<name>[^\W\d][\w'’-]*(?: (?!x\d)[^\W\d][\w'’-]*){{0,3}})"
    rf"(?: ?[(x×] ?(?P<after>(?=\d|d\d){COUNT})\)?)?[\s:.,(\[–—-]*$"
)
AND_ANOTHER = re.compile(rf",? (?:and|plus) (?={COUNT} [^\W\d])")
_MEASURE = re.compile(r"(?i)(?:rounds?|turns?|hours?|minutes?|feet|ft|yards?)\b.*")
_COUNTED_NAME = re.compile(rf"\b(?!an? )(?P<count>{COUNT}) (?P<name>(?:[^\W\d]+ ){{0,2}}?[^\W\d]+s)\b")
_NO_NAME = re.compile(
    r"(?i)^.*\b(?:the|are|is|of|by|with|and|here|holds?|contains?|lairs?|stats?|statistics)\b ?"
)
_PROPER_NAME = re.compile(r"(?<!\S)(?!The )[A-Z]\S*(?: (?:the |of )?[A-Z]\S*)*$")
_OTHER_FIGURES = re.compile(r"(?:\b(?:[A-Z]{2,3}|Size|Align\w*)[: ]{1,2}[\w+-]{1,12}[,;/] ?){1,6}$")
"""Those that we have no use for, such as `AL N;`, may come first."""
_BRACKETED = re.compile(r"[(\[](?:[^()\[\]]|\([^()]*\)|\[[^\[\]]*\])*")
_WORST_DESCENDING_AC = 9
_OWN_FIGURES = re.compile(
    r"(?i)(?:^[\s,:–—-]*(?:(?:each )?with |each )?|[(\[]|[.;,] |\bha(?:s|ve) )"
    r"(?P<figures>(?:(?:AC|HD|hp|hit points|hit dice|armou?r class|dmg|damage)[:. ]{0,2}-?\d"
    r"|(?P<hp>\d{1,3}(?:(?:, and |, ?|/| and )\d{1,3}){0,59})"
    r" ?(?:hp|hit points)\b(?! (?:of|damage|dmg|per|a)\b)|\d{1,2}(?:[+-]\d)? ?HD\b)[^()\[\]]*)"
)
"""Those that follow a monster's name, or open a bracket or a sentence: not `ghouls drain 2 hp`."""
_BREAKABLE = re.compile(
    r"(?i)\b(?:door|gate|grate|portcullis|chest|box|statue|idol|altar|wall|barricade|rope|chain|web|boat)s?\W*"
    r"(?:(?:it|which|that) (?:ha(?:s|ve) )?)?$"
)
"""A thing that may have an armor class and hit points of its own."""


class StatLine(NamedTuple):
    monster: Monster
    hp: tuple[int, ...]
    other_words: str
    """What the line says before the monster's name."""


def has_stats(line: str) -> bool:
    return bool(_FIGURES["ac"].search(line) and _FIGURES["hd"].search(line))


def stat_line_in(line: str, above: str, depth: int, book: Rulebook) -> StatLine | None:
    """The line needs AC and HD. If it begins with them, the monster's name is the line `above`."""
    if not has_stats(line):
        return None
    start = _figures_start(line)
    found = {cell: match for cell, pattern in _FIGURES.items() if (match := pattern.search(line, start))}
    lead = line[: start or min(match.start() for match in found.values())]
    lead = _OTHER_FIGURES.sub("", lead[-300:])
    lead = (lead if re.search(r"[^\W\d]", lead) else above)[-200:]
    # In "2 ghouls and an owlbear (AC 5", the figures are those of the last.
    named = _NAME.search(lead, max([each.end() for each in AND_ANOTHER.finditer(lead)], default=0))
    if named and _MEASURE.fullmatch(named["name"]):
        # In "4 baboons attack in 1-6 rounds: AC 6", the monster comes earlier.
        named = _COUNTED_NAME.search(lead, 0, named.start())
    if not named:
        return None
    name, count = named["name"], named["count"] or named.groupdict().get("after")
    name = proper[0] if (proper := _PROPER_NAME.search(name)) else _NO_NAME.sub("", name)
    if name and _NO_NAME.match(named["name"].removesuffix(name)):
        count = named.groupdict().get("after")  # "1d6 chance that the Imp" counts no imps.
    if count and count_of(count) != "1" and not beast_called(name, book):
        name = singular(name)
    known = next(reversed(list(mentions(lead, book))), None)
    if known and known.end < named.start("name") and name:
        known = None
    beast = beast_called(name, book) or (known and known.beast)
    # What opens the brackets may say what he is: "Osric (wererat, HD 3".
    first = min(match.start() for match in found.values())
    aside = _OTHER_FIGURES.sub("", line[start + 1 : first][:80]).strip(" ,;:") if start else ""
    aside = "" if re.search(r"[\d()]", aside) else aside
    beast = beast or beast_called(aside, book)
    if not (name or beast):
        return None
    base = beast.at_depth(depth) if beast else Monster(name=name, move="12")
    is_own_name = name and not beast_called(name, book) and (not beast or name[0].isupper())
    number = count_of(count) if count else (known and known.number) or ""
    hp = _hit_points(found, number)
    monster = replace(
        _with_figures(base, found),
        name=name[0].upper() + name[1:] if is_own_name else base.name,
        damage=_damage(line, found),
        notes="; ".join(filter(None, (aside, base.notes))),
        number=number or str(len(hp) or 1),
    )
    return None if faults(monster) else StatLine(monster, hp, lead[: named.start()].strip(" ,.:;"))


def with_own_figures(known: Monster, after: str, number: str = "") -> tuple[Monster, tuple[int, ...]]:
    """A known monster and its hit points, by any part of a stat line in the words `after` its name."""
    if not (own := _OWN_FIGURES.search(after)):
        return known, ()
    # A list of hit points, or hit dice, is still the monsters'.
    if _BREAKABLE.search(after, 0, own.start("figures")) and not re.search(
        r"(?i)HD|each|\d(?:, ?|/| and )\d+\b(?! ?hp)", own[0]
    ):
        return known, ()
    figures = f"hp {own['hp']}; {own['figures']}" if own["hp"] else own["figures"]
    found = {cell: match for cell, pattern in _FIGURES.items() if (match := pattern.search(figures))}
    monster = _with_figures(known, found)
    if found and (damage := _damage(figures, found)):
        monster = replace(monster, damage=damage)
    return known if faults(monster) else monster, _hit_points(found, number)


def _with_figures(monster: Monster, found: dict[str, re.Match[str]]) -> Monster:
    if hd := found.get("hd"):
        monster = replace(monster, hd=((hd[1] or hd[3]) + (hd[2] or "")).replace(" ", ""))
    if "ac" in found:
        ac = int(found["ac"][1])
        # Later books count armor upwards from 10.
        monster = replace(monster, ac=str(19 - ac if ac > _WORST_DESCENDING_AC else ac))
    return replace(monster, move=_inches(found["move"])) if "move" in found else monster


def _hit_points(found: dict[str, re.Match[str]], number: str) -> tuple[int, ...]:
    """`2 x 4` is two with 4 or four with 2, whichever makes up their `number`. Or else it is unread."""
    terms = re.findall(r"(\d+)(?: ?[x×] ?(\d+))?", hp[1] or hp[2]) if (hp := found.get("hp")) else []
    if not any(second for _, second in terms):
        return tuple([int(first) for first, _ in terms])
    count_first = [
        int(second or first) for first, second in terms for _ in range(int(first) if second else 1)
    ]
    count_last = [int(first) for first, second in terms for _ in range(int(second or 1))]
    return next((tuple(each) for each in (count_first, count_last) if str(len(each)) == number), ())


def _damage(line: str, found: dict[str, re.Match[str]]) -> str:
    """The dice of each attack, in order. A range such as 2-8 becomes its dice."""
    if "damage" in found:
        blows = found["damage"][1].split("/")
    else:
        start = min(match.start() for match in found.values())
        blows = [each[1] or each[2] for each in _ATTACK.finditer(line, start)]
    return "/".join([as_dice(each.replace(" ", "")) for each in blows])


def _figures_start(line: str) -> int:
    """Where the brackets open that hold them, if any do: the prose before may have figures of its own."""
    return next((found.start() for found in _BRACKETED.finditer(line) if has_stats(found[0])), 0)


def _inches(move: re.Match[str]) -> str:
    """120 feet a turn, which may be written 120' (40'), is 12 inches. So is 40 feet a round."""
    figure = int(move[1])
    if move[3] or figure >= 90:
        return str(max(1, figure // 10))
    return str(figure * 3 // 10 if move[2] else figure)
