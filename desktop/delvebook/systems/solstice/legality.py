"""Why a choice is against the rules. Each function gives the reason, or nothing if it is legal."""

from collections.abc import Sequence

from delvebook.core.rulebook import Rulebook
from delvebook.core.wording import listed, plural
from delvebook.systems.solstice import tables
from delvebook.systems.solstice.hero import Item, Place, Scores
from delvebook.systems.solstice.profile import Profile
from delvebook.systems.solstice.tables import (
    ABILITIES,
    ALIGNMENTS,
    BINDING_ALIGNMENTS,
    FAUN_ANY_DEXTERITY,
    KOBOLD,
)
from delvebook.systems.solstice.wares import Armour, Weapon, use_of


def with_article(noun: str) -> str:
    return f"{'An' if noun[:1] in 'AEIOU' else 'A'} {noun}"


def pairing_fault(book: Rulebook, race_name: str, classes: Sequence[str]) -> str:
    race = tables.races(book)[race_name]
    if tuple(classes) in race.pairings:
        return ""
    if race.both_classes:
        open_to = f"is always both {listed(list(race.caps))}"
    else:
        open_to = f"may be {listed([f'a {name}' for name in race.caps], 'or')}"
    return (
        f"{with_article(race_name)} cannot be a {' / '.join(classes)}. {with_article(race_name)} {open_to}."
    )


def minimums(book: Rulebook, race: str, classes: Sequence[str]) -> dict[str, int]:
    if race == "Faun" and book.setting(FAUN_ANY_DEXTERITY):
        return {}
    return {key: least for name in classes for key, least in tables.classes(book)[name].minimums.items()}


def scores_fault(book: Rulebook, race: str, classes: Sequence[str], scores: Scores) -> str:
    short = [
        f"{ability} {least} (not {score})"
        for ability, least in minimums(book, race, classes).items()
        if (score := scores[ABILITIES.index(ability)]) < least
    ]
    return f"{with_article(race if len(classes) > 1 else classes[0])} needs {listed(short)}." if short else ""


def alignment_fault(book: Rulebook, race: str, classes: Sequence[str], alignment: str) -> str:
    for name in classes:
        if alignment not in (allowed := tables.classes(book)[name].alignments):
            return f"{with_article(name)} must be {listed(allowed, 'or')}, not {alignment}."
    rules = tables.races(book).get(race)
    if rules and rules.alignment not in ("", alignment) and book.setting(BINDING_ALIGNMENTS):
        return f"By this campaign's house rules, a{with_article(race)[1:]} must be {rules.alignment}."
    return ""


def open_alignments(book: Rulebook, race: str, classes: Sequence[str]) -> list[str]:
    return [each for each in ALIGNMENTS if not alignment_fault(book, race, classes, each)]


def level_fault(book: Rulebook, race: str, classes: Sequence[str], level: int) -> str:
    caps = {name: tables.races(book)[race].cap(name) for name in classes}
    if level <= max(caps.values()):
        return ""
    tops = listed([f"{name} {cap}" for name, cap in caps.items()])
    return f"{with_article(race)} stops at {tops}, and cannot be level {level}."


def weapon_fault(who: Profile, weapon: Weapon) -> str:
    """S25, S26: it must be on the race's list, and on that of either class."""
    lists = [career.rules.weapons for career in who.careers]
    if lists and all(lists) and not any(weapon.category in each for each in lists):
        whose = who.race.name if len(lists) > 1 else who.careers[0].name
        allowed = list(dict.fromkeys(name for each in lists for name in each))
    elif who.race.weapons and weapon.category not in who.race.weapons:
        whose, allowed = who.race.name, list(who.race.weapons)
    else:
        return ""
    return f"{with_article(whose)} cannot wield the {weapon.name}, only: {', '.join(allowed)}."


def armour_fault(who: Profile, armour: Armour) -> str:
    if who.careers and all(career.rules.armour == "none" for career in who.careers):
        return f"{with_article(who.careers[0].name)} may use neither armour nor shield."
    if who.race.name == KOBOLD and who.hero.score("STR") < armour.kobold_strength:
        return f"A Kobold needs STR {armour.kobold_strength} to wear {armour.name}."
    return ""


def magic_fault(who: Profile, item: Item) -> str:
    magic = item.magic
    if not (magic and magic.users) or any(career.rules.table in magic.users for career in who.careers):
        return ""
    users = listed([plural(name) for name in magic.users])
    fault = (
        f"Only {users} can use the {item.name}."
        if magic.identified
        else f"Nothing comes of using {item.name}."
    )
    return "" if fault in who.hero.overruled else fault


def places_for(item: Item) -> list[Place]:
    """Where it could go at all, the usual way of using it first."""
    ware = item.ware
    used: list[Place]
    if isinstance(ware, Weapon):
        by_hands: dict[str, list[Place]] = {
            "1h": ["in hand"] if ware.range else ["in hand", "off hand"],
            "H": ["in hand", "both hands"],
            "2h": ["both hands"],
        }
        used = by_hands[ware.hands]
    elif isinstance(ware, Armour):
        used = ["off hand" if ware.piece == "shield" else "worn"]
    else:
        used = [] if use_of(ware) in ("pack", "gem", "transport") else ["worn"]
    return [*used, "stowed", "at home"]


def place_fault(who: Profile, item: Item, place: Place) -> str:
    ware = item.ware
    if place in ("stowed", "at home"):
        return ""
    # To refuse what is unidentified would tell the player what it is.
    if item.magic and item.magic.identified and (fault := magic_fault(who, item)):
        return fault
    if isinstance(ware, Armour):
        return armour_fault(who, ware)
    if not isinstance(ware, Weapon):
        return ""
    if place == "off hand" and not who.of_family("Fighting Man"):
        return "Only a Fighting Man, Barbarian or Scout can fight with two weapons."
    if place == "off hand" and not ware.off_hand:
        return f"The {ware.name} cannot be used in the off hand. Take a Dagger, Hand Axe or Mace."
    for career in who.careers:
        if place == "both hands" and ware.category in career.rules.one_hand_only:
            return f"{with_article(career.name)} may use the {ware.name} in one hand only."
    return weapon_fault(who, ware)


def magic_in_use(who: Profile) -> int:
    """S50: a quiver of like arrows is one; loot and undrunk potions are none."""
    return sum(not magic.consumable or use_of(item.ware) == "ammunition" for item, magic in who.magic_in_use)
