"""Spells known and prepared, and turning."""

from collections.abc import Sequence

from msgspec import Struct
from msgspec.structs import replace

from delvebook.core.dice import Breakdown, Roller, Term
from delvebook.core.errors import Refusal
from delvebook.core.rulebook import Rulebook
from delvebook.core.sequences import without
from delvebook.core.wording import counted
from delvebook.systems.solstice import tables
from delvebook.systems.solstice.hero import Hero, SpellName, permitted
from delvebook.systems.solstice.profile import Profile
from delvebook.systems.solstice.tables import Spell, spells_of
from delvebook.systems.solstice.wares import use_of

_REPEAT_DIVISOR = 6


class _Usefulness(Struct, frozen=True):
    weight: int
    names: tuple[str, ...]


class _TurningRow(Struct, frozen=True):
    undead: str
    by_level: tuple[str, ...]


class Turning(Struct, frozen=True):
    title: str
    needs: dict[str, str]
    """By foe: the least 2d6 roll, T, D, or a dash for no effect."""
    symbol: str
    modifier: int | None
    """To the roll, from the symbol that is carried. None without one, when there is no turning."""


def is_anti_cleric(hero: Hero) -> bool:
    return "Cleric" in hero.classes and hero.alignment == "Chaotic"


def spells_a_day(who: Profile) -> list[Breakdown]:
    """First spell level first."""
    for career in who.careers:
        level = career.level - career.rules.spells_behind
        if career.rules.table != "Fighting Man" and level >= 1:
            reason = f"level {career.level} {career.name}"
            slots = enumerate(tables.level_row(who.book, career.rules.table, level).spells, 1)
            return [who.figure(f"spells:{place}", Term(reason, count)) for place, count in slots]
    return []


def empty_slots(who: Profile) -> int:
    return sum(slots.total for slots in spells_a_day(who)) - len(who.hero.prepared)


def spell_list(who: Profile, level: int) -> list[Spell]:
    """Every spell of a level that the class could have."""
    if who.of_family("Magic User"):
        return spells_of(who.book, "Magic User", level)
    if not who.of_family("Cleric"):
        return []
    extra = spells_of(who.book, "Magic User", level) if who.career("Shaman") else []
    return spells_of(who.book, "Cleric", level) + [spell for spell in extra if spell.shaman]


def known_spells(who: Profile, level: int) -> list[Spell]:
    if who.of_family("Magic User"):
        return [look_up(who, name) for name in who.hero.spell_book if name.level == level]
    return spell_list(who, level)


def look_up(who: Profile, wanted: SpellName) -> Spell:
    """A spell that is on no list, being the caster's own or dropped by house rules, has only its name."""
    found = (spell for spell in spell_list(who, wanted.level) if spell.name == wanted.name)
    return next(found, None) or Spell(name=wanted.name, caster="Magic User", level=wanted.level)


def as_cast(hero: Hero, spell: Spell) -> Spell:
    if not (spell.reverse and is_anti_cleric(hero)):
        return spell
    return replace(spell, name=spell.reverse, effect=spell.reverse_effect or f"The opposite of {spell.name}.")


def spell_named(who: Profile, name: SpellName) -> Spell:
    """As this caster casts it."""
    return as_cast(who.hero, look_up(who, name))


def prepared_names(who: Profile) -> list[str]:
    return [spell_named(who, each).name for each in who.hero.prepared]


def casting_fault(who: Profile) -> str:
    """S24. A suit is magic in a players' copy too, though its plus is unknown there."""
    if not (who.worn and who.race.casts_in_ac and who.of_family("Magic User")):
        return ""
    item, armour = who.worn[0]
    return "" if item.find and armour.suit_ac in who.race.casts_in_ac else f"Cannot cast in {item.name}."


def prepare(hero: Hero, book: Rulebook, spell: SpellName, overrule: bool = False) -> Hero:
    who = Profile(hero, book)
    slots = spells_a_day(who)
    allowed = slots[spell.level - 1].total if spell.level <= len(slots) else 0
    if spell.name not in [known.name for known in known_spells(who, spell.level)]:
        fault = f"{spell.name} is not among the spells that this caster knows."
        advice = " Once it is learnt, use Add to book." if who.of_family("Magic User") else ""
        hero = permitted(hero, fault, overrule, advice)
    if sum(each.level == spell.level for each in hero.prepared) >= allowed:
        fault = f"This caster prepares {counted(allowed, 'spell')} of level {spell.level} a day."
        hero = permitted(hero, fault, overrule)
    return replace(hero, prepared=tuple(sorted((*hero.prepared, spell), key=lambda each: each.level)))


def unprepare(hero: Hero, spell: SpellName) -> Hero:
    """Of several alike, one that has not been cast goes first."""
    prepared = _less(hero.prepared, spell)
    spent = hero.cast.count(spell) > prepared.count(spell)
    return replace(hero, prepared=prepared, cast=_less(hero.cast, spell) if spent else hero.cast)


def _less(spells: tuple[SpellName, ...], spell: SpellName) -> tuple[SpellName, ...]:
    return without(spells, spells.index(spell)) if spell in spells else spells


def is_cast(hero: Hero, slot: int) -> bool:
    """`slot` is a place in `prepared`. Of several alike, the first are the ones that were cast."""
    spell = hero.prepared[slot]
    return hero.prepared[:slot].count(spell) < hero.cast.count(spell)


def with_cast(hero: Hero, key: int, cast: bool) -> Hero:
    if cast == is_cast(hero, key):
        return hero
    spell = hero.prepared[key]
    return replace(hero, cast=(*hero.cast, spell) if cast else _less(hero.cast, spell))


def inscribe(hero: Hero, spell: SpellName) -> Hero:
    if not spell.name.strip():
        raise Refusal("Give the spell a name.")
    return hero if spell in hero.spell_book else replace(hero, spell_book=(*hero.spell_book, spell))


def erase(hero: Hero, spell: SpellName) -> Hero:
    return replace(
        hero,
        spell_book=tuple(each for each in hero.spell_book if each != spell),
        prepared=tuple(each for each in hero.prepared if each != spell),
        cast=tuple(each for each in hero.cast if each != spell),
    )


def with_starting_book(hero: Hero, book: Rulebook, roller: Roller) -> Hero:
    """S40: all first-level spells. One who starts higher has, of each level, one more than he can prepare."""
    if "Magic User" not in hero.classes:
        return hero
    names = [SpellName(1, spell.name) for spell in spells_of(book, "Magic User", 1)]
    for level, slots in enumerate(spells_a_day(Profile(hero, book))[1:], 2):
        unpicked = [spell.name for spell in spells_of(book, "Magic User", level)]
        for _ in range(min(len(unpicked), slots.total + 1)):
            name = _useful(unpicked, (), book, roller)
            unpicked.remove(name)
            names.append(SpellName(level, name))
    return replace(hero, spell_book=tuple(names))


def fill_slots(hero: Hero, book: Rulebook, roller: Roller) -> Hero:
    """Keeps what is prepared, and gives each empty slot a spell that a player might (S61)."""
    who = Profile(hero, book)
    prepared = list(hero.prepared)
    for level, slots in enumerate(spells_a_day(who), 1):
        taken = [each.name for each in prepared if each.level == level]
        known = [spell.name for spell in known_spells(who, level)]
        while known and len(taken) < slots.total:
            taken.append(_useful(known, taken, book, roller))
            prepared.append(SpellName(level, taken[-1]))
    return replace(hero, prepared=tuple(sorted(prepared, key=lambda each: each.level)))


def _spell_weights(book: Rulebook) -> dict[str, int]:
    return {name: row.weight for row in book.rows("spells.usefulness", _Usefulness) for name in row.names}


def _useful(names: Sequence[str], taken: Sequence[str], book: Rulebook, roller: Roller) -> str:
    """One of them by its weight. A level's first is never a trifle, and only the best are taken twice."""
    usual = book.derived(_spell_weights)
    weights = [usual.get(name, 1) // _REPEAT_DIVISOR ** taken.count(name) for name in names]
    if not taken:
        weights = [weight if 4 * weight >= max(weights) else 0 for weight in weights]
    return roller.unasked.weighted(names, weights if any(weights) else [1] * len(names), "Spell")


def turning(who: Profile) -> Turning | None:
    career = who.career("Shaman") or who.career("Cleric")
    if not career or is_anti_cleric(who.hero):
        return None
    rows = who.book.rows("solstice_levels.turning", _TurningRow)
    needs = [row.by_level[min(career.level, len(row.by_level)) - 1] for row in rows]
    carried = {use_of(item.ware) for item in who.hero.carried}
    if career.name == "Shaman":
        foes = [f"{dice} HD" for dice in range(1, len(rows))] + [f"{len(rows)}+"]
        modifier = 0 if "totem" in carried else None
        return Turning("Turn unnatural", dict(zip(foes, needs, strict=True)), "totem", modifier)
    modifier = 0 if "cross" in carried else -1 if "wooden cross" in carried else None
    return Turning(
        "Turn undead", dict(zip((row.undead for row in rows), needs, strict=True)), "cross", modifier
    )
