"""A referee's own wandering table, from its cells as he wrote them to rows that can be rolled (T3)."""

import re
from collections.abc import Sequence
from itertools import accumulate
from math import gcd
from typing import NamedTuple

from msgspec.structs import replace

from delvebook.core.errors import Refusal
from delvebook.core.rulebook import Rulebook
from delvebook.core.wording import folded, listed, plural
from delvebook.dungeon.level import Level
from delvebook.dungeon.monster import (
    BUILDS,
    EVENT,
    MOST_ENTRIES,
    SPECIAL_ENTRY,
    WANDERS,
    WITS,
    Monster,
    faults,
)
from delvebook.stocking.imported import WrittenTable
from delvebook.stocking.monsters.bestiary import beast_called, bestiary
from delvebook.stocking.monsters.mentions import COUNT, count_of, mentions
from delvebook.stocking.monsters.stat_lines import stat_line_in, with_own_figures
from delvebook.stocking.monsters.table_odds import D66, odds, roll_faults

_NAME = r"(?!d\d)[^\W\d](?:(?! - )[^(,.;:–—\d]){0,60}"
_COUNTED = re.compile(rf"(?P<count>{COUNT})(?: ?[x×])? (?P<name>{_NAME})(?P<rest>.*)")
_COUNTED_AFTER = re.compile(
    rf"(?P<name>{_NAME}?) ?(?:\(|[x×] ?|, )(?P<count>(?=\d|d\d){COUNT})\b(?! ?(?:HP|hp|HD))\)?(?P<rest>.*)"
)
_INDEXED = re.compile(r"([^\W\d]+), ([^\W\d]+)(?= ?\(|$)")
"""A name as an index has it: `Rat, Giant`."""
_WITH_FIGURES = re.compile(rf"(?P<name>{_NAME}) ?[-–—:,(] ?(?P<rest>(?:\d+ ?)?(?:HP|hp|HD|AC)\b.*)")
_SIGN_OF = re.compile(
    r"(?i)\b(?:sounds?|noises?|tracks|distant|distance|far off|echo\w*|signs?|spoor|heard?)\b"
)
_NO_MONSTER = re.compile(r"(?i)nothing|none|no encounter|empty|(?:re-?)?roll\b.*|special|event|[-–—]+")
_FREQUENCIES = {"common": 8, "uncommon": 4, "rare": 2, "very rare": 1}
_FIGURES = ("hd", "ac", "move", "number", "coins", "attack", "damage", "xp", "kind")
_WORD = re.compile(r"[^\W\d]{2,}")
_FIGURE_WORDS = "hd ac mv move dmg dam damage"
_NOTHING = ("-", "–", "—")


class OwnTable(NamedTuple):
    rows: tuple[Monster, ...]
    dice: str
    special: Monster | None
    faults: list[str]
    """Each names its row and column."""
    doubt: str = ""

    @property
    def stocks_rooms(self) -> bool:
        return any(not row.use for row in self.rows)

    @property
    def warning(self) -> str:
        names = [f"“{row.name}”" for row in self.rows if is_unknown(row)]
        shown = listed(names if len(names) < 7 else [*names[:5], f"{len(names) - 5} more"])
        unknown = f"The bestiary has no {shown}. Such a row is told as an event until you give it hit dice."
        return f"{self.doubt} {unknown if names else ''}".strip()

    @property
    def why_unusable(self) -> str:
        """For a table within a key, which is passed over if it cannot stock rooms."""
        cause = self.faults[0] if self.faults else "It names no monster of the bestiary."
        return f"The key’s wandering table stays in the level’s notes. {cause}"

    def with_figures(self, stated: Sequence[Monster]) -> "OwnTable":
        """A row that the bestiary does not know takes the figures of a monster of its name."""
        by_name = {
            folded(name): monster
            for monster in reversed(stated)
            for name in (monster.name, plural(monster.name))
        }

        def known(row: Monster) -> Monster:
            found = by_name.get(folded(row.name)) or by_name.get(folded(plural(row.name)))
            if not (found and is_unknown(row)):
                return row
            return replace(found, number=row.number, roll=row.roll, notes=row.notes, locked=True)

        return self._replace(rows=tuple(map(known, self.rows)))

    def put_on(self, level: Level) -> Level:
        return replace(level, table=self.rows, table_dice=self.dice, special=self.special)


def is_unknown(row: Monster) -> bool:
    """Whether it names a monster that has no figures yet. It is told as an event meanwhile."""
    return row.use == EVENT and not row.hd and bool(row.number)


def event(text: str) -> Monster:
    return Monster(name=text, hd="", ac="", move="", number="", use=EVENT)


def own_table(written: WrittenTable, level: Level, book: Rulebook) -> OwnTable:
    """For that level's depth. A bad cell is kept, for the caller to mark or refuse."""
    if len(written.rows) > MOST_ENTRIES:
        raise Refusal(f"The table has more than the limit of {MOST_ENTRIES:,} monsters.")
    rows, ordinary, special, found = [], [], None, []
    counts_its_rows = any(re.match(r"\d|d\d", row.cells["name"]) for row in written.rows)
    for row in written.rows:
        cells = {column: " ".join(cell.replace("\n", "; ").split()) for column, cell in row.cells.items()}
        if counts_its_rows and not cells["number"] and folded(cells["name"]) in bestiary(book):
            # Among "2d4 rats" and "3 orcs", "gray ooze" is one.
            cells["number"] = "1"
        monster = _monster(
            {column: cell for column, cell in cells.items() if cell not in ("", *_NOTHING)}, level.depth, book
        )
        found += [f"{row.place}, column {cell}: {fault}" for cell, fault in faults(monster).items()]
        if folded(cells["entry"]) == SPECIAL_ENTRY and special is None:
            special = monster
        else:
            rows.append(monster)
            ordinary.append(replace(row, cells=cells))
    dice, rolls = _odds(replace(written, rows=tuple(ordinary)))
    table = OwnTable(
        tuple([replace(row, roll=roll, locked=True) for row, roll in zip(rows, rolls, strict=True)]),
        dice,
        special,
        found,
        written.doubt,
    )
    found += [
        f"{ordinary[place].place}: {fault}" for place, fault in roll_faults(table.put_on(level)).items()
    ]
    return table


def _monster(cells: dict[str, str], depth: int, book: Rulebook) -> Monster:
    name, notes = cells.get("name", ""), cells.get("notes", "")
    given = {column: cells[column] for column in _FIGURES if column in cells}
    for column, choices in (("wits", WITS), ("build", BUILDS), ("use", (WANDERS, EVENT))):
        if (choice := cells.get(column, "").lower()) in choices:
            given[column] = choice
    blank = Monster(name=name, hd="", ac="", move="", notes=notes)
    if given.get("use") == EVENT:
        return replace(event(name), notes=notes, **given)
    if "hd" in given:
        # One with hit dice is the referee's own, however it is named.
        if beast := beast_called(name, book):
            known = beast.at_depth(depth)
            blank = replace(
                blank,
                **(known.traits if given["hd"] == known.hd else {"kind": known.kind, "wits": known.wits}),
            )
        return replace(blank, **given)
    monster = _from_words(name, depth, book, has_number="number" in given)
    own_notes = "; ".join(filter(None, (notes, monster.notes)))
    if monster.use == EVENT:
        given = {column: cell for column, cell in given.items() if is_unknown(monster)}
    return replace(monster, notes=own_notes, **given)


def _from_words(text: str, depth: int, book: Rulebook, *, has_number: bool) -> Monster:
    """`2d4 goblins (arguing)` is a monster with its number, and `A bell tolls` is an event."""
    if indexed := _INDEXED.match(text):
        kind, sort = indexed.groups()
        names = [name for name in (f"{sort} {kind}", sort, kind) if beast_called(name, book)]
        if names[:1] == [kind] and sort.casefold() != "giant":
            text = f"{kind}{text[indexed.end() :]}, {sort}"
        elif names or sort[0].isupper():
            text = [*names, f"{sort} {kind}"][0] + text[indexed.end() :]
    if beast := beast_called(text, book):
        return beast.at_depth(depth)
    if stated := stat_line_in(text, "", depth, book):
        # What the figures cannot hold, such as a poison or a morale score, keeps the whole row as its note.
        held = f"{stated.other_words} {plural(stated.monster.name)} {stated.monster.name} {_FIGURE_WORDS}"
        is_held = set(_WORD.findall(folded(text))) <= set(_WORD.findall(folded(held)))
        said = stated.other_words if is_held else text
        return replace(stated.monster, notes="; ".join(filter(None, (said, stated.monster.notes))))
    found = list(mentions(text, book))
    if (
        found
        and not _SIGN_OF.search(text[: found[0].start])
        and (found[0].number or text[: found[0].start].count(" ") < 3)
    ):
        first = found[0]
        known, _ = with_own_figures(first.beast.at_depth(depth), text[first.end :] if not found[1:] else "")
        is_simple = not first.start and not first.described
        said = re.sub(r"^\((.*)\)$", r"\1", text[first.end :].strip(" ,.:;–—-")) if is_simple else text
        numbers = [each.number for each in found if each.number and each.beast == first.beast]
        return replace(
            known, number=[*numbers, known.number][0], notes="; ".join(filter(None, (said, known.notes)))
        )
    counted = _COUNTED_AFTER.fullmatch(text) or _COUNTED.fullmatch(text)
    if counted and counted["count"].lower() not in ("a", "an"):
        rest = re.sub(r"^\((.*)\)$", r"\1", counted["rest"].strip(" ,.:;–—-"))
        return replace(event(counted["name"].strip()), number=count_of(counted["count"]), notes=rest)
    if figures := _WITH_FIGURES.fullmatch(text):
        return replace(event(figures["name"].strip()), number="1", notes=figures["rest"])
    is_name = (
        text.count(" ") < 3
        and all(word[:1].isupper() for word in text.split())
        and not _NO_MONSTER.fullmatch(text)
    )
    return replace(event(text), number="1" if text and (has_number or is_name) else "")


def _odds(written: WrittenTable) -> tuple[str, list[str]]:
    """The table's dice and each row's totals. There are none if its rows are equally likely."""
    rolls = [row.cells["roll"].removesuffix(".") for row in written.rows]
    count, dice = len(rolls), written.dice.lower().replace("w", "d")
    in_order = rolls == list(map(str, range(1, count + 1))) and dice in ("", f"d{count}", f"1d{count}")
    if in_order or not any(rolls) or all(roll.endswith("%") for roll in rolls):
        weights = [row.cells["weight"] or ("" if in_order else row.cells["roll"]) for row in written.rows]
        if any("-" in weight or "–" in weight for weight in weights):
            return _fitting_dice(weights, written.dice_named), weights
        return _by_weights(weights, [row.place for row in written.rows])
    return dice or _fitting_dice(rolls, written.dice_named), rolls


def _by_weights(cells: Sequence[str], places: Sequence[str]) -> tuple[str, list[str]]:
    """Weights become ranges on one die, so that the table can be rolled by hand."""
    thousandths = []
    for cell, place in zip(cells, places, strict=True):
        found = re.fullmatch(
            r"(\d{1,6}(?:[.,]\d{1,3})?) ?(?:%|x|(?:in|/) ?([1-9]\d{0,2}))?", cell.lower() or "1"
        )
        if not found and cell.lower() not in _FREQUENCIES:
            raise Refusal(f"{place}: “{cell}” is not a weight. Write it like 3, 25% or rare.")
        weight = float(found[1].replace(",", ".")) if found else _FREQUENCIES[cell.lower()]
        thousandths.append(round(1000 * weight * (3600 / int(found[2]) if found and found[2] else 1)))
    if len(set(thousandths)) < 2:
        return "", [""] * len(cells)
    is_percent = sum(thousandths) == 100_000 and not any(each % 1000 for each in thousandths)
    unit = 1000 if is_percent else gcd(*thousandths)
    weights = [each // unit for each in thousandths]
    spans = [(high - weight + 1, high) for weight, high in zip(weights, accumulate(weights), strict=True)]
    return f"d{sum(weights)}", [
        "" if high < low else str(low) if low == high else f"{low}-{high}" for low, high in spans
    ]


def _fitting_dice(rolls: Sequence[str], named: Sequence[str]) -> str:
    """Of the dice that a caption names, those that give these totals; or else the usual dice for them."""
    totals = [
        int(each) or (100 if each == "00" else 10) for roll in rolls for each in re.findall(r"\d{1,6}", roll)
    ] or [1]
    low, high = min(totals), max(totals)
    for dice in named:
        try:
            if min(odds(dice)) == low and (max(odds(dice)) == high or rolls[-1].endswith("+")):
                return dice
        except Refusal:
            continue
    if (low, high) == (11, 66):
        return D66
    if 1 < low <= 4 and high % low == 0:
        return f"{low}d{high // low}"
    return f"d{high}"
