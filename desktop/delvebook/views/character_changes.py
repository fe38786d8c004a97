"""How a character differs from what he was, in words that his player may see."""

from collections import Counter
from collections.abc import Iterator
from typing import Any, NamedTuple

from msgspec.structs import replace

from delvebook.characters import entries
from delvebook.characters.character import Character
from delvebook.characters.hero import LOOKS, BaseHero
from delvebook.characters.inventory import COIN_NAMES, Belonging
from delvebook.core.records import Records
from delvebook.core.rulebook import Rulebook
from delvebook.core.wording import listed, times
from delvebook.systems import rule_set
from delvebook.systems.interface import RuleSet


def character_changes(before: Character, after: Character, book: Rulebook) -> list[str]:
    """Such as `XP 2,196 to 3,096`."""
    rules = rule_set(after.system)
    before, after = rules.players_copy(before), rules.players_copy(after)
    if before == after:
        return []
    heroes = rules.hero(before), rules.hero(after)
    old, new = _figures(before, book), _figures(after, book)
    changes = [
        f"{label} {old.get(label) or 'none'} to {new.get(label) or 'none'}".strip()
        for label in old | new
        if old.get(label, "") != new.get(label, "")
    ]
    numbers = [
        {each.label: each.value for each in rules.numbers(hero, book) if each.key or each.entry != entries.HP}
        for hero in heroes
    ]
    changes += [
        f"{label} {was} to {now}"
        for label, was in numbers[0].items()
        if (now := numbers[1].get(label, was)) != was and label not in old
    ]
    changes += _word_changes(*heroes)
    changes += _list_changes(before, after, book)
    if before.dead != after.dead:
        changes.append("Has died" if after.dead else "Is alive again")
    if after.notes != before.notes:
        changes += _note_changes(before.notes, after.notes)
    return changes or (["Small details of the sheet"] if heroes[0] != heroes[1] else [])


def _word_changes(before: BaseHero, after: BaseHero) -> Iterator[str]:
    for name in after.public:
        was, now = getattr(before, name), getattr(after, name)
        if isinstance(now, str) and now != was:
            label = LOOKS.get(name, name.capitalize())
            yield (
                f"{label}: “{was}” to “{now}”"
                if was and now
                else f"{label} {'' if now else 'was '}“{was or now}”"
            )


def _note_changes(before: str, after: str) -> Iterator[str]:
    for lead, text, other in (("Taken out of", before, after), ("Added to", after, before)):
        lines = [line for line in text.removeprefix(other).split("\n") if line not in other]
        if words := " ".join(lines).split():
            yield f"{lead} the notes: {' '.join(words)}"


def _figures(character: Character, book: Rulebook) -> dict[str, str]:
    rules = rule_set(character.system)
    hero = rules.hero(character)
    classes, now = rules.upkeep.progress(hero, book), rules.play.combatant(character, book)
    return {
        "Name": character.name,
        "Player": character.player,
        "": rules.describe(character),
        **{f"{each.xp_class} XP" if classes[1:] else "XP": f"{each.xp:,}" for each in classes},
        "Hit points now": str(now.hp),
        **{label: f"{getattr(hero, coin):,}" for coin, label in COIN_NAMES.items()},
        **{name: f"{count:,}" for name, count in rules.upkeep.supplies(hero, book).items()},
    }


def _list_changes(before: Character, after: Character, book: Rulebook) -> Iterator[str]:
    rules = rule_set(after.system)
    heroes = rules.hero(before), rules.hero(after)
    supplies = {name for hero in heroes for name in rules.upkeep.supplies(hero, book)}
    gear: list[Counter[str]] = [Counter(), Counter()]
    places: list[dict[str, str]] = [{}, {}]
    old, new = (rules.inventory.belongings(rules.inventory.unpacked(hero, book), book) for hero in heroes)
    called = {each.origin: each.name for each in new if each.origin}
    now_called = [replace(each, name=called.get(each.origin, each.name)) for each in old]
    renamed = [f"{a.name} to {b.name}" for a, b in zip(old, now_called, strict=True) if a.name != b.name]
    for counts, where, things in zip(gear, places, (now_called, new), strict=True):
        for each in things:
            counts[each.name] += 0 if each.name in supplies else each.count
            where.setdefault(each.name, each.place.lower())
    moved = [
        f"{name} ({place})"
        for name, place in places[1].items()
        if places[0].get(name, place) != place and gear[0][name] == gear[1][name]
    ]
    slots = [rules.upkeep.spell_slots(hero, book) for hero in heroes]
    spells = [Counter([each.name for each in own]) for own in slots]
    cast = [Counter([each.name for each in own if each.cast]) for own in slots]
    for lead, names in (
        ("Gained", gear[1] - gear[0]),
        ("Lost or used", gear[0] - gear[1]),
        ("Renamed", Counter(renamed)),
        ("Used", _uses(now_called, new)),
        ("Moved", Counter(moved)),
        ("New spells", spells[1] - spells[0]),
        ("Spells given up", spells[0] - spells[1]),
        ("Cast", cast[1] - cast[0]),
        ("Ready again", (cast[0] - cast[1]) & spells[1]),
    ):
        if names:
            yield f"{lead}: {listed([times(name, count) for name, count in names.items()])}"


def _uses(old: list[Belonging], new: list[Belonging]) -> Counter[str]:
    """Of the things that he still has, all of them."""

    def counts(things: list[Belonging], name: str) -> list[int]:
        return [each.magic.uses if each.magic else each.tries for each in things if each.name == name]

    pairs = {each.name: (counts(old, each.name), counts(new, each.name)) for each in new}
    return +Counter({name: sum(now) - sum(was) for name, (was, now) in pairs.items() if len(was) == len(now)})


class ChangedFigure(NamedTuple):
    label: str
    was: str
    now: str


def changed_figures(
    rules: RuleSet[Any, Any], before: BaseHero, after: BaseHero, book: Rulebook
) -> list[ChangedFigure]:
    """The load is left out: it changes only by the coins that paid for the training."""
    was = {each.label: each.value for each in rules.numbers(before.as_players_know(), book)}
    return [
        ChangedFigure(each.label, was.get(each.label, "–"), each.value)
        for each in rules.numbers(after.as_players_know(), book)
        if each.value != was.get(each.label) and each.key != "load"
    ]


def changed_numbers(records: Records, old: Rulebook, new: Rulebook) -> Iterator[tuple[Character, list[str]]]:
    """Each character in turn, with what other rules change, such as `Dodge 13+ → 12+`."""
    for character in records.all(Character):
        rules = rule_set(character.system)
        hero = rules.hero(character).as_players_know()
        before, after = (
            {figure.key or figure.label: figure for figure in rules.numbers(hero, book)}
            for book in (old, new)
        )
        changes = []
        for key, figure in (before | after).items():
            was, now = (side[key].value if key in side else "" for side in (before, after))
            if was != now:
                changes.append(f"{figure.label} {was or 'none'} → {now or 'none'}")
        yield character, changes
