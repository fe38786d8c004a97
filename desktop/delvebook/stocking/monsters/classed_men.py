"""Men with a class and level: their figures, retinues and spells (T5, T25)."""

from collections.abc import Sequence
from itertools import cycle, islice
from typing import cast

from msgspec import Struct

from delvebook.core.dice import Roller
from delvebook.core.rulebook import Rulebook
from delvebook.dungeon.monster import Monster
from delvebook.systems.hit_dice import HitDice
from delvebook.systems.solstice.tables import Caster, Family, Spell, level_row, spells_of

CHAOTIC = "Chaotic"
_EVIL_TITLES = {"Vicar": "Priest", "Village Priest": "Hedge Priest", "Patriarch": "High Priest"}


class Follower(Struct, frozen=True, kw_only=True):
    """A row of a retinue."""

    retinue: str
    role: str
    number: str
    character_class: str
    low: int
    high: int

    def __str__(self) -> str:
        levels = f"{self.low}-{self.high}" if self.high > self.low else self.low
        who = f"a {self.role}" if self.number == "1" else f"{self.number} {self.role}s"
        return f"{who} of level {levels}"


class _UsualSpells(Struct, frozen=True):
    caster: str
    spells: tuple[str, ...]


def followers(monster: Monster, book: Rulebook) -> list[Follower]:
    if not monster.retinue:
        return []
    return [row for row in book.rows("encounters.retinues", Follower) if row.retinue == monster.retinue]


def classed_man(character_class: str, level: int, alignment: str, book: Rulebook) -> Monster:
    """Named by his level's title. Armor is supplied: none for a Magic User, else chain and then plate."""
    row = level_row(book, cast(Family, character_class), level)
    is_evil = character_class == "Cleric" and alignment == CHAOTIC
    ac, move = ("9", "12") if character_class == "Magic User" else ("4", "9") if level < 3 else ("2", "6")
    return Monster(
        name=f"Evil {_EVIL_TITLES.get(row.title, row.title)}" if is_evil else row.title,
        hd=str(HitDice(row.dice, row.pips)),
        ac=ac,
        move=move,
        kind="men",
        character_class=character_class,
        level=level,
        alignment=alignment,
    )


def ready_spells(man: Monster, book: Rulebook, roller: Roller | None = None) -> tuple[str, ...]:
    """One for each of his slots. With no roller, the usual ones."""
    if man.character_class not in ("Magic User", "Cleric"):
        return ()
    caster = cast(Caster, man.character_class)
    spells = choose_spells(caster, level_row(book, caster, man.level).spells, book, roller)
    return tuple([(man.alignment == CHAOTIC and spell.reverse) or spell.name for spell in spells])


def choose_spells(caster: Caster, slots: Sequence[int], book: Rulebook, roller: Roller | None) -> list[Spell]:
    """`slots` is by spell level. Half of each level's are fit for a fight, and none repeats needlessly."""
    rows = book.rows("encounters.usual_spells", _UsualSpells)
    usual = [name for row in rows if row.caster == caster for name in row.spells]
    chosen: list[Spell] = []
    for level, count in enumerate(slots, 1):
        known = spells_of(book, caster, level)
        first = sorted(
            [each for each in known if each.name in usual], key=lambda each: usual.index(each.name)
        )
        if roller:
            first = roller.shuffled(first, "Spells")[: (count + 1) // 2]
        rest = [each for each in known if each not in first]
        chosen += islice(cycle(first + (roller.shuffled(rest, "Spells") if roller else rest)), count)
    return chosen
