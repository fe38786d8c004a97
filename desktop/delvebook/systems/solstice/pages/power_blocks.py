"""What race and class allow, and spells, as blocks of a sheet."""

from collections import Counter

from delvebook.characters import entries
from delvebook.characters.figures import marked
from delvebook.characters.sheet import Grid, Note, Slot
from delvebook.core.wording import listed, times
from delvebook.systems.solstice import casting, combat, tables
from delvebook.systems.solstice.profile import Career, Profile
from delvebook.systems.solstice.tables import SPELLS, Race, Spell

_MOST_EMPTY_SLOTS = 12


def class_abilities(who: Profile, career: Career) -> list[str]:
    rules, found = career.rules, list(career.rules.abilities)
    if rules.table == "Fighting Man":
        many = combat.attacks_on_weak_foes(who)
        found.append(
            "Damage left over from a kill goes on to a foe whose armour is no better"
            + (f"; or {many} attacks if all foes are of 1 HD." if many > 1 else ".")
        )
        found.append("Two weapons: -1 to hit, +1 damage.")
    limits = {
        "kit": "His +1 to hit and damage and +2 to saves are counted in, and lost in body armour.",
        "leather": "Missile and task bonuses are counted in, and lost with a shield or metal armour.",
        "none": "" if who.race.casts_in_ac else "No armour or shield.",
    }
    found.append(limits.get(rules.armour, ""))
    if len(who.careers) == 1 and (allowed := rules.weapons or who.race.weapons):
        usable = [name for name in allowed if name in (who.race.weapons or allowed)]
        found.append(f"Wields only {_weapon_list(usable)}.")
    elif rules.name == "Scout":
        found.append(f"Wields only {_weapon_list([*rules.weapons, 'Staff'])}.")
    if rules.magic_items:
        found.append(f"Uses at most {rules.magic_items} magic items.")
    if rules.table == "Cleric" and not casting.spells_a_day(who):
        found.append(f"Casts spells from level {2 + rules.spells_behind}.")
    if rules.name == "Cleric" and casting.is_anti_cleric(who.hero):
        found.append("Anti-cleric: spells are reversed, and no turning.")
    return list(filter(None, found))


def _weapon_list(names: list[str]) -> str:
    kinds = (
        "bows" if name.endswith(" Bow") else "crossbows" if "Crossbow" in name else name.lower()
        for name in names
    )
    return ", ".join(dict.fromkeys(kinds))


def race_in_brief(race: Race) -> list[str]:
    """For choosing one. On a sheet, the bonuses among these are in the numbers already."""
    saves = [name for name, bonus in zip(tables.SAVES, race.saves, strict=True) if bonus]
    facts = [
        f"+{max(race.saves)} to saves against {listed(saves)}." if saves else "",
        "AC is 1 better, or 2 against giants, ogres and trolls." if race.small else "",
        f"{race.vision}." if race.vision else "",
        *race.abilities,
        f"Wields only {_weapon_list(list(race.weapons))}." if race.weapons else "",
        "Can be raised only by a Wish." if race.wish_only else "",
        f"Speaks {listed(['Common', *race.languages, *(['one more'] if race.picks_language else [])])}.",
    ]
    return list(filter(None, facts))


def powers(who: Profile) -> list[Note]:
    notes = [Note(who.race.name, " ".join(who.race.abilities))]
    notes += [Note(career.name, " ".join(class_abilities(who, career))) for career in who.careers]
    if who.hero.monster:
        notes.append(Note("Special", who.hero.monster.special))
    return [note for note in notes if note.text]


def turning(who: Profile) -> list[Note]:
    if (turn := casting.turning(who)) is None:
        return []
    needs = ", ".join(f"{foe} {need}" for foe, need in turn.needs.items() if need != "–")
    symbol = {None: f"Needs a {turn.symbol}.", -1: "-1 with a wooden cross."}.get(turn.modifier, "")
    key = " T turns without a roll, D destroys." if any(need in "TD" for need in turn.needs.values()) else ""
    return [
        Note(
            turn.title, f"within 30 ft, roll this or more on 2d6: {needs}.{key} {symbol}".strip(), key="turn"
        )
    ]


def spells(who: Profile) -> list[Note]:
    notes = []
    for level, slots in enumerate(casting.spells_a_day(who), 1):
        prepared = [
            Slot(
                casting.spell_named(who, each).name,
                casting.is_cast(who.hero, key),
                entries.entry(entries.SPELL, key),
            )
            for key, each in enumerate(who.hero.prepared)
            if each.level == level
        ]
        counts = Counter([each.name + (" (cast)" if each.cast else "") for each in prepared])
        names = ", ".join(times(name, count) for name, count in counts.items())
        empty = [Slot()] * min(slots.total - len(prepared), _MOST_EMPTY_SLOTS)
        notes.append(Note(f"Level {level} spells, {marked(slots)} a day", names, slots=(*prepared, *empty)))
    return notes


def spell_details(who: Profile) -> Grid:
    """The whole book or list. To keep to one page, a new caster with spells ready has only those."""
    hero, levels = who.hero, range(1, len(casting.spells_a_day(who)) + 1)
    found: list[Spell] = [casting.look_up(who, each) for each in dict.fromkeys(hero.prepared)]
    whole = hero.level > 1 or len(hero.cast) >= len(hero.prepared)
    if whole and who.of_family("Magic User"):
        found += [casting.look_up(who, each) for each in hero.spell_book]
    elif whole:
        found += [spell for level in levels for spell in casting.spell_list(who, level)]
    cast = [
        casting.as_cast(hero, spell) for spell in sorted(dict.fromkeys(found), key=lambda spell: spell.level)
    ]
    rows = [
        (str(each.level), each.name, each.range or "–", each.duration or "–", each.effect) for each in cast
    ]
    footnote = "Outdoors, read ranges as yards."
    if SPELLS in who.book.house_rules.tables:
        footnote += " A game inch is 10 ft."
    return Grid(
        "Spells in detail", ("Level", "Spell", "Range", "Duration", "Effect"), tuple(rows), 0, footnote
    )
