"""The monsters and treasure that a referee wrote into a room's text, and placing them there."""

import re
from collections.abc import Iterator, Sequence

from msgspec import Struct
from msgspec.structs import replace

from delvebook.core.dice import Roller, parse_dice
from delvebook.core.errors import Refusal
from delvebook.core.limits import MOST_COINS
from delvebook.core.rulebook import Rulebook
from delvebook.core.wording import counted, plural
from delvebook.dungeon.level import Room
from delvebook.dungeon.monster import Coins, Monster, faults
from delvebook.dungeon.trove import Trove, Valuable
from delvebook.stocking.monsters.groups import retyped
from delvebook.stocking.monsters.mentions import COUNT, DICE, Mention, count_of, mentions
from delvebook.stocking.monsters.stat_lines import has_stats, stat_line_in
from delvebook.stocking.valuer import LevelValuer
from delvebook.stocking.workbench import Workbench

_SENTENCE_END = re.compile(r"(?<=[.!?])\s+(?=[^a-z])")
_NOT_HERE = re.compile(
    r"(?i)\b(?:chance|in-?6|in \d+ of|wandering|rumou?r\w*|legend|once (?:was|were|held|lived)|used to"
    r"|long ago|killed by|slain by"
    r"|fears?|afraid of|hates?|fend off|summon\w*)\b|%"
)
_ELSEWHERE = re.compile(r"(?i)(?: \w+)? \(?(?:in|from|of|at) (?:(?:room|area) #?|#)\w")
_OPENING = re.compile(r"(?i)(?:^|[:;] )\W*(?:some |several |many |there are )?$")
_REMAINS = re.compile(
    r"(?i)\b(?:lies?|lying|slump\w*|sprawl\w*|chained|hangs?|clutch\w*|sits?|rests?|crushed|impaled)\b"
)
_ORDINARY_WORDS = {"Hero", "Lord", "Warrior", "Spider", "Lizard", "Wizard", "Magician", "Centipede", "Mule"}
_METAL = (
    r"(?i:([cseg]p|pp)\b"
    r"|(copper|silver|electrum|gold|platinum)(?: (?:pieces?|coins?)\b|(?=[,.;)]| and | in |$)))"
)
_SUM = re.compile(
    rf"(?<![\w.,])((?:{DICE})(?: ?[x×*] ?\d[\d,]*(?<!,))?|\d{{1,3}}(?:,\d{{3}})+|\d{{1,9}}) ?{_METAL}"
)
_SILVER_IN = {"c": 0.2, "s": 1, "e": 5}
"""By the 1974 rates. A platinum piece is 5 gp."""
_PRICE = re.compile(
    r"(?i)\b(?:costs?|pays?|paid|fee|toll|reward|bribe\w*|offers?|ransom|sells?|buys?|charges?|owes?"
    r"|demands?|wages?|price|bounty)\b"
)
_EACH = re.compile(r"(?i)\beach\b|\bapiece\b|\bea\b")
_WORTH = re.compile(
    r"(?i)(?:,? \(?(?:each )?(?:(?:is |are )?worth|valued at|value:?)(?: about| up to| some"
    r"| a total of)? | \()$"
)
_THING = re.compile(
    rf"(?i)(?:^|.*\b(?=(?:{COUNT}|the) )|.*[:;,] )(?:(?P<count>{COUNT}) "
    rf"|the )?(?P<thing>[^\W\d][^:;.()]{{0,70}})$"
)
_GEM = re.compile(
    r"(?i)\b(?:gem(?:stone)?|jewel|agate|amber|amethyst|diamond|emerald|garnet|jade|jasper|onyx|opal"
    r"|pearl|quartz"
    r"|rub(?:y|ie)|sapphire|topaz(?:e)?|tourmaline|turquoise|zircon)s?$"
)
_MOST_VALUABLES = 100
_LONGEST_LINE = 5_000


class WrittenMonsters(Struct, frozen=True):
    monster: Monster
    """Its number is the one written."""
    hp: tuple[int, ...] = ()

    def __str__(self) -> str:
        monster = self.monster
        name = monster.name if monster.number == "1" else f"{monster.number} {plural(monster.name)}"
        return f"{name} (HD {monster.hd}, AC {monster.ac})"


class WrittenTreasure(Struct, frozen=True):
    coins: tuple[tuple[str, str], ...]
    """Each sum, which may be dice, with the first letter of its metal."""
    gems: tuple[Valuable, ...]
    jewelry: tuple[Valuable, ...]

    def __str__(self) -> str:
        pieces = (*self.gems, *self.jewelry)
        things = [f"{piece.kind} ({piece.value:,} gp)" for piece in pieces]
        if len(pieces) > 2:
            things = [f"{counted(len(pieces), 'valuable')} ({sum([piece.value for piece in pieces]):,} gp)"]
        return ", ".join([*[f"{amount} {metal}p" for amount, metal in self.coins], *things])


Written = WrittenMonsters | WrittenTreasure


def written_in(text: str, depth: int, book: Rulebook) -> list[Written]:
    """From plain text. A stat line overrules a mention of the same monster."""
    lines = [line.strip()[:_LONGEST_LINE] for line in text.split("\n") if line.strip()]
    stated = list(_stated(lines, depth, book))
    sentences = [sentence for line in lines for sentence in _SENTENCE_END.split(line)]
    groups = {each.monster.name: each for each in stated}
    is_stated = " ".join(groups).casefold()
    for sentence in sentences:
        for mention in mentions(sentence, book):
            name = mention.beast.name
            if name not in groups and name.casefold() not in is_stated and _is_present(mention, sentence):
                known = mention.beast.at_depth(depth)
                if not faults(monster := replace(known, number=mention.count or known.number)):
                    groups[name] = WrittenMonsters(monster)
    monsters = [*stated, *[each for each in groups.values() if each not in stated]]
    purse, treasure = _treasure(sentences, has_monsters=bool(monsters))
    # What he wrote is all that they have.
    found: list[Written] = [
        replace(each, monster=replace(each.monster, coins="" if at else purse))
        for at, each in enumerate(monsters)
    ]
    return [*found, treasure] if treasure else found


def _stated(lines: Sequence[str], depth: int, book: Rulebook) -> Iterator[WrittenMonsters]:
    is_hit_points = re.compile(r"(?i)(?:hp\b|\d+ [☐□])[\d\s,:☐□]*").fullmatch
    for at, line in enumerate(lines):
        if has_stats(line):
            end = at + 1
            while end < len(lines) and is_hit_points(lines[end]):
                end += 1
            whole = " ".join(lines[at:end])
            # Several may share a line, each with its figures in brackets.
            parts = [
                part
                for part in re.split(r"(?<=\))[,;.]?(?: and)? (?=[^()]{1,80}\((?:AC|HD))", whole)
                if has_stats(part)
            ]
            for part in parts or [whole]:
                if found := stat_line_in(part, lines[at - 1] if at else "", depth, book):
                    yield WrittenMonsters(found.monster, found.hp)


def _is_present(mention: Mention, sentence: str) -> bool:
    before, name = sentence[: mention.start], mention.beast.name
    if _NOT_HERE.search(before) or _ELSEWHERE.match(sentence, mention.end) or has_stats(sentence):
        return False
    if (
        name == "Skeleton"
        and _REMAINS.search(sentence)
        and not re.search(r"(?i)attack|animat|rise", sentence)
    ):
        return False
    is_opening = bool(_OPENING.search(before))
    if name in _ORDINARY_WORDS and mention.count in ("", "1"):
        return (
            is_opening
            and bool(mention.count)
            and (
                name not in ("Spider", "Lizard", "Centipede")
                or bool(re.search("(?i)giant|huge|large", mention.described))
            )
        )
    if mention.count == "1":
        return not re.search(r"(?i)\b(?:of|for|to|from|than|into) $", before)
    is_whole_line = not sentence[mention.end :].strip(" .")
    is_vermin = name.startswith("Giant ") and "giant" not in sentence.lower()
    return bool(mention.count) or (is_opening and (mention.is_plural or is_whole_line) and not is_vermin)


def _treasure(sentences: Sequence[str], *, has_monsters: bool) -> tuple[str, WrittenTreasure | None]:
    """What each monster carries, and what lies in the room."""
    purse, coins, gems, jewelry = [], [], list[Valuable](), list[Valuable]()
    for sentence in sentences:
        done = 0
        for found in _SUM.finditer(sentence):
            amount, metal = found[1].replace(" ", ""), (found[2] or found[3])[0].lower()
            before, after, done = (
                sentence[done : found.start()][-120:],
                sentence[found.end() :][:12],
                found.end(),
            )
            if (
                _PRICE.search(sentence, 0, found.start())
                or after.startswith((" per ", " a day", "/"))
                or not _is_sum(amount)
            ):
                continue
            is_each = bool(_EACH.search(before[-30:]) or _EACH.match(after.lstrip()))
            if (worth := _WORTH.search(before)) and not re.search(
                r"(?i)(?:chest|pouch|purse|bag|sack|coffer|box|coins|treasure) \($", before
            ):
                pieces = _valuables(before[: worth.start()], amount, metal, is_each)
                (gems if _GEM.search(pieces[0].kind) else jewelry).extend(pieces)
            elif is_each and has_monsters and metal in "sg":
                purse.append(f"{amount} {metal}p")
            else:
                coins.append((amount, metal))
    treasure = (
        WrittenTreasure(tuple(coins), tuple(gems), tuple(jewelry)) if coins or gems or jewelry else None
    )
    return ", ".join(purse[:3]), treasure


def _is_sum(amount: str) -> bool:
    try:
        return 0 < parse_dice(amount).bounds[1] <= MOST_COINS
    except Refusal:
        return False


def _valuables(phrase: str, amount: str, metal: str, is_each: bool) -> list[Valuable]:
    found = _THING.match(phrase.strip(" ,"))
    kind = (
        " ".join(re.split(r"(?i) (?:is|are|with|that|which|lies?|on|in)\b", found["thing"])[0].split()[-5:])
        if found
        else ""
    )
    count = count_of(found["count"]) if found and found["count"] else "1"
    pieces = min(int(count), _MOST_VALUABLES) if is_each and count.isdecimal() and int(count) else 1
    gold = parse_dice(amount).mean * {"g": 1, "p": 5}.get(metal, _SILVER_IN.get(metal, 0) / 10)
    kind = re.sub(r"(?<=[^s])s$", "", re.sub("ies$", "y", kind)) if pieces > 1 else kind
    return [Valuable(kind or "valuable", max(1, round(gold)))] * pieces


def with_written(room: Room, written: Sequence[Written], bench: Workbench) -> Room:
    """The room with those placed by hand, so that the dice pass over them."""
    for each in written:
        if isinstance(each, WrittenTreasure):
            room = bench.with_trove(room, _trove(each, room, bench))
            continue
        place = len(room.monsters)
        room = bench.place_monster(room, each.monster)
        group = room.monsters[place]
        hp = each.hp * group.count if len(each.hp) == 1 else each.hp[: group.count]
        if len(hp) == group.count and all(hp):
            room = replace(
                room,
                monsters=(
                    *room.monsters[:place],
                    retyped(group, group.monster, hp),
                    *room.monsters[place + 1 :],
                ),
            )
    return room


def _trove(written: WrittenTreasure, room: Room, bench: Workbench) -> Trove:
    roller = Roller(bench.level.seed, room.local_id, "written treasure")
    silver, gold = 0.0, 0
    for amount, metal in written.coins:
        count = max(0, roller.roll(amount, f"Coins ({metal}p)"))
        silver, gold = (
            silver + count * _SILVER_IN.get(metal, 0),
            gold + count * {"g": 1, "p": 5}.get(metal, 0),
        )
    coins, gems, jewelry = Coins(round(silver), gold), written.gems, written.jewelry
    valuer = LevelValuer(bench.level.system, bench.book)
    if valuer.rules.coin == "sp":
        # Such rules read a trove's gold as silver (T23), and what he wrote must keep its worth.
        coins = Coins(gp=valuer.coin_value(coins))
        gems, jewelry = (
            tuple([replace(each, value=each.value * valuer.silver_to_gold) for each in pieces])
            for pieces in (gems, jewelry)
        )
    return Trove(depth=bench.level.depth, coins=coins, gems=gems, jewelry=jewelry, rolls=tuple(roller.log))
