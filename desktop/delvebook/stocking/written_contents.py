"""Finding the monsters, treasure and wandering table that a referee wrote into his key."""

import re
from collections.abc import Iterator, Sequence
from itertools import pairwise
from math import ceil

from msgspec.structs import replace

from delvebook.core.dice import parse_dice
from delvebook.core.errors import Refusal
from delvebook.core.limits import MOST_COINS
from delvebook.core.marked_text import plain
from delvebook.core.rulebook import Rulebook
from delvebook.dungeon.level import Level, Room
from delvebook.dungeon.monster import as_dice, faults
from delvebook.dungeon.trove import Valuable
from delvebook.stocking.imported import (
    GOLD_IN,
    SILVER_IN,
    ImportedLevel,
    Undiced,
    Withdrawn,
    Written,
    WrittenMonsters,
    WrittenTreasure,
)
from delvebook.stocking.monsters.bestiary import knowing
from delvebook.stocking.monsters.mentions import COUNT, DICE, MonsterMention, count_of, mentions
from delvebook.stocking.monsters.stat_lines import AND_ANOTHER, has_stats, stat_line_in, with_own_figures
from delvebook.stocking.monsters.unknown import unknown_mentions
from delvebook.stocking.monsters.written_table import is_unknown, own_table
from delvebook.stocking.own_contents import awaits_figures, is_as_written, keyed_as
from delvebook.stocking.respelling import GEM, respelt
from delvebook.stocking.revising import listed_lines, text_checksums
from delvebook.stocking.steps import treasure_is_diced, trove_has_own_part
from delvebook.stocking.workbench import Workbench
from delvebook.stocking.written_absence import says_none

_SENTENCE_END = re.compile(r"(?<=[.!?])\s+(?=[^a-z])")
_MORE_FIGURES = re.compile(
    r"(?i)(?:hp|hit points|AC|HD)[:. ]{0,2}\d|(?:it|he|she|they|each)(?: each)? ha(?:s|ve) "
)
_BLOCK_LINE = re.compile(
    r"(?i)(?:AC|HD|hp|MV|ML|THAC0|armou?r class|hit (?:dice|points)|move(?:ment)?|damage|dmg|morale)[: ]+-?\d"
    r"|(?:(?:no\. of )?attacks?|saves?(?: as)?|alignment):"
)
_NOT_HERE = re.compile(
    r"(?i)\b(?:chance|in-?6|in \d+ of|wandering|rumou?r\w*|legend|once (?:was|were|held|lived)|used to"
    r"|long ago|killed by|slain by"
    r"|statues?|carv\w+|depict\w+|murals?|portraits?|fears?|afraid of|hates?|fend off|summon\w*)\b|%"
    r"|\b(?:into|becom(?:es?|ing)) $"
)
_ELSEWHERE = re.compile(r"(?i)\)?(?: \w+)? \(?(?:in|from|of|at) (?:(?:room|area) #?|#)\w")
_OPENING = re.compile(r"(?i)(?:^|[:;] )\W*(?:some |several |many |there are )?$")
_LIVING_HERE = re.compile(
    r"(?i)(?:(?:^|[:;] )(?:an? |the |this is (?:an?|the) )?(?:\w+ )?"
    r"(?:pack|band|gang|group|swarm|colony|flock|family|patrol|nest|lair|den) of"
    r"|\b(?:is|are) (?:(?:guarded|occupied|inhabited|infested) (?:by|with)|home to)) $"
)
_NO_LONGER = re.compile(
    r"(?i)\b(?:former|abandoned|deserted|old|once|was|were|empty|gone|dead|passed|beyond)\b"
)
_REMAINS = re.compile(
    r"(?i)\b(?:lies?|lying|slump\w*|sprawl\w*|chained|hangs?|clutch\w*|sits?|rests?|crushed|impaled)\b"
)
_ORDINARY_WORDS = {"Hero", "Lord", "Warrior", "Spider", "Lizard", "Wizard", "Magician", "Centipede", "Mule"}
_ROLE = (
    r"(?i:abbot|abbess|prior(?:ess)?|monk|nun|priest(?:ess)?|bishop|hermit|king|queen|prince(?:ss)?|lord|lady"
    r"|baron(?:ess)?|count(?:ess)?|duke|duchess|knight|captain|sergeant|lieutenant|chief(?:tain)?|leader|boss"
    r"|master|mistress|champion|shaman|witch|\w*guard|guardian|sentry|sentries|sentinel|lookout|warden"
    r"|\w*keeper|jailer|gaoler|cook|smith|steward|servant|slave|prisoner|captive|pet|mount|mate|wife|husband"
    r"|bride|widow|mother|father|brother|sister|\w*man|\w*men|occupant|owner|monster|creature|beast)s?"
)
_NO_NAME = (
    r"When|Whenever|If|Once|While|After|Before|Until|Unless|Since|As|Because|Though|Although|Where|What|Here"
    r"|There|Then|Now|But|And|Or|So|Even|Sometimes|Often|Otherwise|Perhaps|Tonight|Today|Later|Beware|\w+ly"
)
_CALLED_BEFORE_BRACKETS = re.compile(rf"(?:\b{_ROLE}|\w [A-Z][a-z]+)[*_]* \($")
_NAMED = re.compile(rf"\b(?!(?:{_NO_NAME})\b)[A-Z][a-z]+(?: the | \()$")
_OWN_NAME = re.compile(
    rf"(?<![\w'’-])(?!(?:{_NO_NAME}|The|An?|This|That|His|Her|Its|Their)\b)"
    r"([A-Z][\w'’-]+(?: [A-Z][\w'’-]+){0,2})(?: the | \()$"
)
_DEAD = re.compile(r"(?i)\b(?:dead|slain|(?:corpse|body|bones|remains|tomb) of) (?:\w+ ){1,3}\($")
_DOES = re.compile(r"\)? [a-z]+s\b")
_METAL = (
    r"(?i:([cseg]p|pp)\b"
    r"|(copper|silver|electrum|gold|platinum)(?: (?:pieces?|coins?)\b|(?=[,.;)]| and | in |$)))"
)
_SUM = re.compile(
    rf"(?<![\w.,)])((?:{DICE})(?: ?[x×*] ?\d[\d,]*(?<!,))?|\d{{1,3}}(?:,\d{{3}})+|\d{{1,9}}) ?{_METAL}"
)
_PRICE = re.compile(
    r"(?i)\b(?:costs?|pays?|paid|fee|toll|reward|bribe\w*|offers?|ransom|sells?|buys?|charges?|owes?"
    r"|demands?|wages?|price|bounty|fare|admission|wagers?|bets?|in (?:exchange|return) for)\b"
    # These make a price only of the sum that comes straight after them.
    r"|\b(?:weigh(?:s|ing|t:?)?|enc(?:umbrance)?[.:]?|(?:once|formerly) (?:held|contained)) $"
    r"|\b(?:ask|want|throw|toss|drop|insert|put|plac|giv|donat|sacrific|offer|pay)(?:e|es|s|[pt]?ing)?"
    r"(?: (?:in|for|him|her|it|them))?(?: at least)? $"
    r"|\b(?:pass(?:age)?|cross|enter|through|guides?|talks?|helps?)(?: \w+){0,2} for $"
)
_PRICE_AFTER = re.compile(
    r"(?i) per | a (?:day|night|week|head|go)\b|/| to (?:pass|cross|enter)\b"
    r"| (?:toll|fee|fare|fine|bribe|reward|bounty|ransom|donation)\b"
    r"| (?:in |of )?weight\b"
    r"|(?: \w+){0,3} (?:was|were|has been|have been|is|are) (?:long )?(?:stolen|taken|gone)\b(?! from)"
    r"|(?: \w+){0,3} (?:is|are) (?:an? |all |only )?(?:illus\w+|fake|counterfeit|worthless)\b"
    r"| (?:must be|is) (?:paid|thrown|tossed|dropped|offered|given|asked|demanded)\b"
)
_EACH = re.compile(r"(?i)\beach\b|\bapiece\b|\bea\b")
_CONTAINERS = re.compile(
    rf"(?i)\b({COUNT}) (?:[a-z]+ ){{0,2}}"
    r"(?:sack|bag|chest|pouch|purse|coffer|box|urn|jar|pot|barrel|crate)e?s\b"
)
_WORTH = re.compile(
    r"(?i)(?:,? \(?(?:each )?(?:(?:is |are )?worth|valued at|value:?)(?: about| up to| some"
    r"| a total of)? | \()$"
)
_THING = re.compile(
    rf"(?i)(?:.*(?<![\w-])(?=(?:{COUNT}|the) )|.*[:;,] |^)(?:(?P<count>{COUNT}) "
    rf"|the )?(?P<thing>[^\W\d][^:;.()]{{0,70}})$"
)
_FIRST_THING = re.compile(rf"\b(?P<count>{COUNT}) (?P<thing>[^\W\d][^:;.()]*)")
_GEM = re.compile(rf"(?i)\b(?:{GEM})s?$")
_MOST_VALUABLES = 100
_LONGEST_LINE = 5_000


def written_in(
    text: str, depth: int, book: Rulebook, wider: Rulebook | None = None, title: str = ""
) -> list[Written]:
    """From plain text. A stat line overrules a mention, which may be of a monster that only `wider` has."""
    # A title such as "3 ghouls" is all that some rooms have.
    lines = _lines(text.strip() or title)
    stated = list(_stated(lines, depth, book))
    sentences = [sentence for line in lines for sentence in _SENTENCE_END.split(line)]
    groups = {each.monster.name: each for each in stated}
    is_stated = " ".join(groups).casefold()
    unknown: dict[str, str] = {}
    for sentence, below in pairwise([*sentences, ""]):
        named = list(mentions(sentence, wider or book))
        strangers = _strangers(sentence, named)
        for each in strangers:
            if each.beast.name not in is_stated and _is_present(each, sentence, has_hp=False):
                unknown.setdefault(each.beast.name, sentence[each.start : each.end])
        starts = [each.start for each in (*named, *strangers)]
        rest = f"{sentence.rstrip('.')}. {below}" if _MORE_FIGURES.match(below) else sentence
        for mention in named:
            name = mention.beast.name
            usual = mention.beast.at_depth(depth)
            after = rest[mention.end : min([at for at in starts if at >= mention.end], default=None)]
            after = "" if AND_ANOTHER.match(after) and has_stats(after) else after
            known, hp = with_own_figures(usual, after, mention.number)
            has_own = bool(hp) or known != usual
            # Named again, they are the same ones, unless they have a number and figures of their own.
            is_more = has_own and mention.number and name in groups and groups[name].hp != hp
            is_new = name not in groups and name.casefold() not in is_stated
            if (is_new or is_more) and _is_present(mention, sentence, has_hp=bool(hp)):
                is_one = not mention.is_plural and (len(hp) == 1 or _is_somebody(mention, sentence))
                number = mention.number or ("1" if is_one else str(len(hp)) if hp[1:] else known.number)
                if number == "1" and (own_name := _own_name(mention, sentence)):
                    known = replace(known, name=f"{own_name} the {known.name}")
                if not faults(monster := replace(known, number=number)):
                    groups[f"{name} {len(groups)}" if is_more else name] = WrittenMonsters(monster, hp)
    monsters = [*stated, *[each for each in groups.values() if each not in stated]]
    purse, treasure = _treasure(sentences, has_monsters=bool(monsters))
    # What he wrote is all that they have.
    found: list[Written] = [
        replace(each, monster=replace(each.monster, coins="" if at else purse))
        for at, each in enumerate(monsters)
    ]
    if unknown:
        found.append(Undiced("monsters", tuple(sorted(unknown.values()))))
    found += [treasure] if treasure else []
    for kind in (WrittenMonsters.kind, WrittenTreasure.kind):
        if all(each.kind != kind for each in found) and any(
            says_none(each, kind) for each in (title, *sentences)
        ):
            found.append(Undiced(kind))
    return found


def _strangers(sentence: str, known: Sequence[MonsterMention]) -> list[MonsterMention]:
    """The creatures that the bestiary lacks. The guards of `6 kobold guards` are none."""
    return [
        each
        for each in unknown_mentions(sentence)
        if not any(other.start < each.end and each.start <= other.end + 1 for other in known)
    ]


def _lines(text: str) -> list[str]:
    """A stat block with a figure to each line becomes one line."""
    lines: list[str] = []
    for line in filter(None, map(str.strip, text.split("\n"))):
        if lines and _BLOCK_LINE.match(line) and _BLOCK_LINE.match(lines[-1]) and not has_stats(line):
            lines[-1] = f"{lines[-1]}; {line}"[:_LONGEST_LINE]
        else:
            lines.append(line[:_LONGEST_LINE])
    return [respelt(line) for line in lines]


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
                found = stat_line_in(part, lines[at - 1] if at else "", depth, book)
                if found and not found.monster.name.startswith("Wandering "):
                    yield WrittenMonsters(found.monster, found.hp)


def _is_present(mention: MonsterMention, sentence: str, *, has_hp: bool) -> bool:
    before, name = sentence[: mention.start], mention.beast.name
    if _NOT_HERE.search(before) or _ELSEWHERE.match(sentence, mention.end):
        return False
    if has_stats(sentence):
        # It has been read as a stat line, but for any who are listed beside that.
        is_first = not has_stats(before) and "(" not in before and AND_ANOTHER.match(sentence, mention.end)
        is_later = has_stats(before) and re.search(r"\),? (?:and|with|plus) $", before)
        return bool(mention.number and (is_first or is_later))
    if has_hp:
        return True
    if (
        name == "Skeleton"
        and _REMAINS.search(sentence)
        and not re.search(r"(?i)attack|animat|rise", sentence)
    ):
        return False
    is_said_here = mention.is_plural and sentence.startswith(" here ", mention.end)
    is_living_here = _LIVING_HERE.search(before) and not _NO_LONGER.search(sentence)
    if (
        (is_said_here or is_living_here)
        and (mention.is_plural or mention.number)
        and name not in _ORDINARY_WORDS
    ):
        return True
    is_opening = bool(_OPENING.search(before))
    if name in _ORDINARY_WORDS and mention.number in ("", "1"):
        return (
            is_opening
            and bool(mention.number)
            and (
                name not in ("Spider", "Lizard", "Centipede")
                or bool(re.search("(?i)giant|huge|large", mention.described))
            )
        )
    if mention.number == "1":
        return not re.search(r"(?i)\b(?:of|for|to|from|than) $", before)
    if _is_somebody(mention, sentence):
        return True
    is_whole_line = not sentence[mention.end :].strip(" .")
    is_vermin = name.startswith("Giant ") and "giant" not in sentence.lower()
    return bool(mention.number) or (is_opening and (mention.is_plural or is_whole_line) and not is_vermin)


def _is_somebody(mention: MonsterMention, sentence: str) -> bool:
    """As in `the abbot (wight)` or `Grask the ogre sleeps`, and not `an inscription (goblin)`."""
    before, after = sentence[: mention.start][-80:], sentence[mention.end :]
    if _CALLED_BEFORE_BRACKETS.search(before):
        return after.startswith((")", ",")) and not _DEAD.search(before)
    return bool(_NAMED.search(before) and _DOES.match(after)) and not mention.is_plural


def _own_name(mention: MonsterMention, sentence: str) -> str:
    """As in `Abbot Merrow (wight) sits` or `Here is Grask the ogre`, and not `Guard Room (ogre)`."""
    before = sentence[: mention.start][-80:]
    found = _OWN_NAME.search(before)
    if not (found and _is_somebody(mention, sentence)) or re.fullmatch(_ROLE, found[1]):
        return ""
    lead_in = before[: found.start()]
    if re.search(r"(?i)\b(?:the|an?|in|of|at) $", lead_in):
        return ""
    return found[1] if _DOES.match(sentence, mention.end) or re.search("[a-z] $", lead_in) else ""


def _treasure(sentences: Sequence[str], *, has_monsters: bool) -> tuple[str, WrittenTreasure | None]:
    """What each monster carries, and what lies in the room."""
    purse, coins, gems, jewelry = [], [], list[Valuable](), list[Valuable]()
    for sentence in sentences:
        done = 0
        for found in _SUM.finditer(sentence):
            amount, metal = found[1].replace(" ", ""), (found[2] or found[3])[0].lower()
            before = sentence[done : found.start()][-200:]
            before = before.removeprefix(" each") if done else before
            after = sentence[found.end() :][:12]
            done = found.end()
            if (
                _PRICE.search(sentence, 0, found.start())
                or _PRICE_AFTER.match(sentence, found.end())
                or not _is_sum(amount)
            ):
                continue
            is_each = bool(_EACH.search(before[-30:]) or _EACH.match(after.lstrip()))
            is_aside = before.endswith("(") and not re.match(
                r"\)| (?:value|each|ea|apiece|the |total|in all|for )", after
            )
            if (
                (worth := _WORTH.search(before))
                and not is_aside
                and not re.search(r"(?i)(?:chest|pouch|purse|bag|sack|coffer|box|coins|treasure) \($", before)
            ):
                pieces = _valuables(before[: worth.start()], amount, metal, is_each)
                for piece in pieces:
                    (gems if _GEM.search(piece.kind) else jewelry).append(piece)
            elif is_each and (held := _CONTAINERS.findall(sentence, 0, found.start())):
                coins += [(total, metal)] if (total := _total(amount, count_of(held[-1]))) else []
            elif is_each:
                # With nobody to count, the total is not known.
                purse += [_carried(amount, metal)] if has_monsters else []
            else:
                coins.append((amount, metal))
    treasure = (
        WrittenTreasure(tuple(coins), tuple(gems), tuple(jewelry)) if coins or gems or jewelry else None
    )
    return ", ".join(purse[:3]), treasure


def _total(amount: str, count: str) -> str:
    """What so many containers hold between them, or nothing if dice leave that open."""
    figure = amount.replace(",", "")
    total = f"{int(figure) * int(count):,}" if figure.isdecimal() and count.isdecimal() else ""
    return total if total and _is_sum(total) else ""


def _carried(amount: str, metal: str) -> str:
    """Monsters carry only silver and gold, so other coin is changed at its average."""
    if metal in "sg":
        return f"{amount} {metal}p"
    rate, coin = (GOLD_IN[metal], "gp") if metal in GOLD_IN else (SILVER_IN[metal], "sp")
    return f"{max(1, round(parse_dice(amount).mean * rate))} {coin}"


def _is_sum(amount: str) -> bool:
    try:
        return 0 < parse_dice(amount).bounds[1] <= MOST_COINS
    except Refusal:
        return False


def _valuables(phrase: str, amount: str, metal: str, is_each: bool) -> list[Valuable]:
    found = _THING.match(phrase.strip(" ,")) or _FIRST_THING.search(phrase)
    thing = re.split(r"(?i) (?:is|are|with|that|which|lies?|on|in|for)\b", found["thing"])[0] if found else ""
    kind = " ".join(thing.split()[-5:]).removeprefix("of ")
    if is_each and kind.endswith("s") and not (found and found["count"]):
        return []  # Nothing says how many.
    count = as_dice(count_of(found["count"])) if found and found["count"] else "1"
    pieces = min(ceil(parse_dice(count).mean), _MOST_VALUABLES) if is_each and _is_sum(count) else 1
    pieces = max(1, pieces)
    gold = parse_dice(amount).mean * GOLD_IN.get(metal, SILVER_IN.get(metal, 0) / 10)
    kind = re.sub(r"(?<=[^s])s$", "", re.sub("ies$", "y", kind)) if pieces > 1 else kind
    return [Valuable(kind or "valuable", max(1, round(gold)))] * pieces


def with_written_found(
    imported: ImportedLevel, before: Sequence[Room | None], level: Level, book: Rulebook
) -> ImportedLevel:
    """With what each room's text says is there. `before` has the room that each revises.

    Nothing is proposed for text that the level has already, or over what was edited, locked or played.
    """
    rooms, bench = [], Workbench(level, book)
    texts = [plain(f"{new.seen}\n{new.notes}") for new in imported.rooms]
    stated = _stated(_lines("\n".join([plain(imported.notes), *texts])), level.depth, book)
    # One who is alone, such as Grak, may be a person and no kind of monster.
    kinds = [each.monster for each in stated if each.monster.number != "1"]
    wider = knowing(book, [*kinds, *imported.wandering, *level.table])
    for new, old, text in zip(imported.rooms, before, texts, strict=True):
        lines, listed = text_checksums(text), listed_lines(old) if old else set()
        is_known = old is not None and lines <= listed | text_checksums(old.seen, old.notes)
        # A room for which the file has no text keeps its own, and so what that placed.
        is_cut = bool(lines) and not listed <= lines
        found: list[Written] = []
        if (is_cut or not is_known or (old and awaits_figures(old))) and not imported.is_saved_key:
            found = written_in(text, level.depth, book, wider, new.title)
            found = _revisions(found, old, bench, wider, only_cut=is_known) if old else found
        rooms.append(replace(new, written=tuple(found)))
    return replace(imported, rooms=tuple(rooms))


def _revisions(
    found: Sequence[Written], room: Room, bench: Workbench, wider: Rulebook, *, only_cut: bool
) -> list[Written]:
    """What the file placed before follows the file. Otherwise, only what the dice gave makes way.

    A text that is `only_cut` has lost lines and gained none.
    """
    lines = plain(f"{room.seen}\n{room.notes}").split("\n")
    listed = listed_lines(room)
    text = "\n".join([line for line in lines if text_checksums(line) <= listed])
    earlier = written_in(text, bench.level.depth, bench.book, wider, room.title)
    revisions: list[Written] = []
    for kind in (WrittenMonsters.kind, WrittenTreasure.kind):
        was, now = (
            [each for each in some if each.kind == kind and keyed_as(each) not in room.spent]
            for some in (earlier, found)
        )
        if awaits_figures(room) and any(isinstance(each, WrittenMonsters) for each in now):
            revisions += now
        elif was != now and is_as_written(room, was, bench):
            revisions += now or [Withdrawn(kind)]
        elif not only_cut:
            revisions += [each for each in now if not _is_settled(each, room)]
    return revisions


def with_table_found(run: ImportedLevel, level: Level, book: Rulebook) -> tuple[ImportedLevel, str]:
    """The run with the wandering table that its text holds, if that can be used, and any warning."""
    table = run.table and own_table(run.table, level, book)
    if not table:
        return run, ""
    if any(map(is_unknown, table.rows)):
        text = plain("\n".join([run.notes, *[room.notes for room in run.rooms]]))
        stated = _stated(_lines(text), level.depth, book)
        table = table.with_figures([each.monster for each in stated])
    if table.rows == level.table:
        return replace(run, notes=run.notes_without_table), ""
    if table.faults or not table.stocks_rooms:
        return run, table.why_unusable
    return replace(run, wandering=table.rows, wandering_dice=table.dice), table.warning


def _is_settled(written: Written, room: Room) -> bool:
    if isinstance(written, WrittenMonsters):
        return room.locked or room.monsters_locked or room.cleared or (room.visited and bool(room.monsters))
    is_known = room.visited and room.trove is not None
    return not treasure_is_diced(room) or is_known or trove_has_own_part(room)
