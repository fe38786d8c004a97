"""What was filled in on a sheet, as edits of its character.

Each entry is a change to what was printed, such as two torches fewer. It goes on top of what has happened
in the app since, unless that is the very same change. Reading a sheet twice counts it once.
"""

import re
from collections import Counter
from typing import Any
from zlib import crc32

from msgspec.structs import replace

from delvebook.characters import entries
from delvebook.characters.character import Character
from delvebook.characters.entries import Entries
from delvebook.characters.hero import LedgerEntry
from delvebook.characters.inventory import Belonging
from delvebook.core.errors import Refusal
from delvebook.core.rulebook import Rulebook
from delvebook.core.wording import capitalised, plural
from delvebook.systems import rule_set

_LEDGER_TEXT = "Filled in on the sheet"
_MOST_OF_A_THING = 999
_NUMBER = re.compile(r"[-+]?\d{1,9}(?:[-+]\d{1,9}){0,30}")
_THOUSANDS = re.compile(r"(?<=\d)[,.'’](?=\d{3}\b)")
_COUNTED = re.compile(
    r"[-*•]?\s*(?:(?P<before>\d{1,3})(?:\s*[x×])?\s+(?!(?:ft|feet|foot)\b))?(?P<name>.+?)(?:\s*[x×]\s*(?P<after>\d{1,3}))?"
)


def filled_in(
    character: Character, printed: Character, filled: Entries, book: Rulebook
) -> tuple[Character, list[str]]:
    """The character with the entries of a sheet that showed him as `printed`, and what could not be used."""
    sheet = _Sheet(character, printed, book)
    for name, text in filled.items():
        try:
            sheet.enter(name, text, filled)
        except Refusal as refusal:
            sheet.unread.append(str(refusal))
    return sheet.character, list(dict.fromkeys(sheet.unread))


def is_earlier_filling(character: Character, printed: Character, filled: Entries, book: Rulebook) -> bool:
    """Whether the same sheet has already given him XP that this filling of it lacks."""
    rules = rule_set(character.system)
    alone = rules.hero(filled_in(printed, printed, filled, book)[0]).from_sheets
    return any(
        key.startswith(f"{_mark(printed)} {entries.XP}") and alone.get(key, 0) < given
        for key, given in rules.hero(character).from_sheets.items()
    )


def _mark(printed: Character) -> str:
    """Tells a sheet from those that were printed when he was otherwise."""
    return f"{crc32(bytes(printed.payload)):08x}"


def _number(text: str, what: str) -> int:
    """A sum may be written out, and a unit may follow it: `2,196 + 900 XP`."""
    bare = re.sub(r"\s", "", _THOUSANDS.sub("", text.replace("−", "-").replace("–", "-")))
    bare = re.sub(r"(?i)(?:/\d+|of\d+)?(?:[gs]p|hp|xp)?$", "", bare)
    if not _NUMBER.fullmatch(bare):
        raise Refusal(f"“{text}” in {what} is not a number, so it was left as it is.")
    return sum(map(int, re.findall(r"[-+]?\d+", bare)))


def _names_it(typed: str, name: str) -> bool:
    """In either number, and with or without what follows a comma: `ropes` names `Rope, 50 feet`."""
    typed = re.sub(r"^(?:an?|the|my) ", "", typed.casefold())
    names = [re.sub(r"^(?:an?|\d+ ft) ", "", each.casefold()) for each in (name, name.partition(",")[0])]
    return any(
        each in (typed, plural(typed).casefold()) or plural(each).casefold() == typed for each in names
    )


def _abridges(typed: str, name: str) -> bool:
    """`clear potion` and `potion` abridge `a clear, scentless potion`, but `gold` is no `gold ring`."""
    few, all_ = (re.findall(r"\w+", each.casefold()) for each in (typed, name))
    return bool(few) and set(few) <= set(all_) and (len(few) > 1 or few == all_[-1:])


class _Sheet:
    def __init__(self, character: Character, printed: Character, book: Rulebook) -> None:
        self._rules, self._book = rule_set(character.system), book
        self._printed, self._was = printed, self._rules.hero(printed)
        self._mark = _mark(printed)
        self._goals: Counter[str] = Counter()
        """How many more of each thing he should have than were printed."""
        self._done: set[str] = set()
        self.character = character
        self.unread: list[str] = []

    @property
    def hero(self) -> Any:
        return self._rules.hero(self.character)

    @hero.setter
    def hero(self, hero: Any) -> None:
        self.character = hero.stored_in(self.character)

    def enter(self, name: str, text: str, filled: Entries) -> None:
        kind, _, rest = name.partition(" ")
        row = name.rpartition(" ")[0]
        if kind == entries.HP:
            self._enter_hit_points(text)
        elif kind in (entries.XP, entries.GOLD, entries.SILVER):
            self._enter_total(name, kind, text)
        elif kind == entries.SUPPLY and row not in self._done:
            self._done.add(row)
            self._change_gear(rest.rpartition(" ")[0], -entries.ticks(filled, row))
        elif kind == entries.SPELL:
            self._cast(row)
        elif kind in (entries.GAINED, entries.LOST):
            for line in filter(None, map(str.strip, text.split("\n"))):
                self._enter_gear(line, gained=kind == entries.GAINED)
        elif kind == entries.NOTES:
            self._note(text)

    def _taken(self, what: str) -> int:
        """By how much this sheet has changed a count already."""
        return int(self.hero.from_sheets.get(f"{self._mark} {what}", 0))

    def _still_due(self, what: str, change: int, since: int) -> int:
        """How much of a sheet's change is not yet made, given how that count has changed since printing."""
        taken = self._taken(what)
        due = 0 if since == change and not taken else change - taken
        if due:
            self._take(what, change)
        return due

    def _take(self, what: str, change: int) -> None:
        self.hero = replace(self.hero, from_sheets={**self.hero.from_sheets, f"{self._mark} {what}": change})

    def _caution(self, what: str, change: int, since: int) -> None:
        self.unread.append(
            f"{capitalised(what)} changed by {since:+,} here after the sheet was printed. "
            f"The sheet’s {change:+,} goes on top of that."
        )

    def _enter_hit_points(self, text: str) -> None:
        play = self._rules.play
        now, was = (play.combatant(each, self._book) for each in (self.character, self._printed))
        change, since = min(_number(text, "hit points"), now.most_hp) - was.hp, now.hp - was.hp
        if due := self._still_due(entries.HP, change, since):
            self.character = play.wounded(self.character, -due, self._book)
            if since and due == change:
                self._caution("hit points", change, since)

    def _note(self, text: str) -> None:
        notes = self.character.notes
        new = [line for line in text.split("\n") if not line.strip() or line not in notes.split("\n")]
        if any(map(str.strip, new)):
            self.character = replace(self.character, notes="\n".join([notes, *new]).strip("\n"))

    def _enter_total(self, name: str, kind: str, text: str) -> None:
        """XP or coins: a new total or, if it begins with its sign, a change to what was printed."""
        what = {entries.XP: "XP", entries.GOLD: "gold", entries.SILVER: "silver"}[kind]
        classes = {
            entries.xp_entry(each.xp_class): each.xp_class
            for each in self._rules.upkeep.progress(self.hero, self._book)
        }
        xp_class = classes.get(name, "")
        now, was = (
            hero.xp_in(xp_class) if kind == entries.XP else getattr(hero, kind)
            for hero in (self.hero, self._was)
        )
        signed = text[0] in "+-−–"
        change = _number(text, what) - (0 if signed else was)
        before = self.hero
        if due := self._still_due(name, change, now - was):
            entry = replace(LedgerEntry(text=_LEDGER_TEXT, xp_class=xp_class), **{kind: due})
            try:
                self.hero = self.hero.entering(entry)
            except Refusal:
                self.hero = before
                raise
            if not signed and now != was and due == change:
                self._caution(what, change, now - was)

    def _cast(self, row: str) -> None:
        upkeep = self._rules.upkeep
        printed = {
            entries.entry(entries.SPELL, each.key): each for each in upkeep.spell_slots(self._was, self._book)
        }
        if slot := printed.get(row):
            self._goals[what := entries.entry(entries.SPELL, slot.name)] += 1
            own = [each for each in upkeep.spell_slots(self.hero, self._book) if each.name == slot.name]
            ready = [each for each in own if not each.cast]
            since = (
                len(own) - len(ready) - sum(each.cast for each in printed.values() if each.name == slot.name)
            )
            if ready and max(since, self._taken(what)) < self._goals[what]:
                self._take(what, self._goals[what])
                self.hero = upkeep.with_cast(self.hero, ready[0].key, True)

    def _enter_gear(self, line: str, *, gained: bool) -> None:
        found = _COUNTED.fullmatch(line)
        assert found
        count = min(int(found["before"] or found["after"] or 1), _MOST_OF_A_THING)
        try:
            self._change_gear(found["name"].rstrip("."), count if gained else -count)
        except Refusal as refusal:
            # The player's words are kept, even if nothing can be made of them.
            self._note(f"{'Gained' if gained else 'Lost'}: {line}")
            self.unread.append(f"{refusal} The line was put in the notes.")

    def _change_gear(self, typed: str, change: int) -> None:
        upkeep, inventory, book = self._rules.upkeep, self._rules.inventory, self._book
        if supply := next(
            (name for name in upkeep.supplies(self._was, book) if _names_it(typed, name)), None
        ):
            self._goals[supply] += change
            since = upkeep.supplies(self.hero, book).get(supply, 0) - upkeep.supplies(self._was, book)[supply]
            due = self._still_due(entries.entry(entries.SUPPLY, supply), self._goals[supply], since)
            self.hero = upkeep.with_supply(self.hero, book, supply, due)
            return
        had, has = (self._owned(hero, typed) for hero in (self._was, self.hero))
        if not any(each.unpackable for each in had):
            had, has = (self._owned(inventory.unpacked(hero, book), typed) for hero in (self._was, self.hero))
        if change < 0 and not had:
            things = inventory.belongings(inventory.unpacked(self._was, book), book)
            meant = {each.name for each in things if _abridges(typed, each.name)} - {typed}
            if len(meant) != 1:
                raise Refusal(
                    f"{'More than one thing' if meant else 'Nothing'} in the gear is called “{typed}”."
                )
            self._change_gear(meant.pop(), change)
            return
        name = had[0].name if had else typed.casefold()
        self._goals[name] += change
        since = sum(each.count for each in has) - sum(each.count for each in had)
        more = self._still_due(entries.entry("gear", name), self._goals[name], since)
        if more > 0:
            wares = [each for shelf in inventory.shelves(self.hero, book).values() for each in shelf]
            ware = next((each.ware for each in wares if _names_it(typed, each.name)), None)
            self._add(ware or inventory.own_ware(had[0].name if had else capitalised(typed), 1), typed, more)
        if more < 0 and self._count(typed) < -more:
            self.hero = inventory.unpacked(self.hero, book)
        while more < 0 and (has := self._owned(self.hero, typed)):
            gone = min(-more, has[-1].count)
            self.hero, more = inventory.remove(self.hero, has[-1].key, gone), more + gone

    def _add(self, ware: Any, typed: str, count: int) -> None:
        """The shop sells some things by the bundle, but the player counted them singly."""
        inventory, before = self._rules.inventory, self._count(typed)
        for _ in range(count):
            if self._count(typed) - before < count:
                self.hero = inventory.add(self.hero, self._book, ware, 1)
        owned = self._owned(self.hero, typed)
        if (spare := sum(each.count for each in owned) - before - count) > 0:
            self.hero = inventory.remove(self.hero, owned[-1].key, min(spare, owned[-1].count))

    def _count(self, typed: str) -> int:
        return sum(each.count for each in self._owned(self.hero, typed))

    def _owned(self, hero: Any, typed: str) -> list[Belonging]:
        return [
            each for each in self._rules.inventory.belongings(hero, self._book) if _names_it(typed, each.name)
        ]
