"""What a Searchers character owns after creation, when the budget of dice no longer applies."""

from collections.abc import Sequence

from msgspec.structs import replace

from delvebook.characters.magic import MagicItem
from delvebook.characters.rows import named
from delvebook.core.errors import Refusal
from delvebook.core.rulebook import Rulebook
from delvebook.core.sequences import swapped, without
from delvebook.core.wording import match_names, times
from delvebook.systems.searchers import tables
from delvebook.systems.searchers.hero import Searcher
from delvebook.systems.searchers.tables import HELM, SHIELD, Armour, Guard, Item, Weapon, magic_of, name_of

_MOST_OF_ONE_THING = 9_999

_NEAREST = {
    "Hammer": "Mace",
    "Leather": "Brigandine",
    "Bronze Lamellar": "Mail",
    "Bronze Plate Armor": "Plate",
    "Plate Mail": "Plate",
    "Two Handed Sword": "Great sword",
}
"""What a magic item's Solstice weapon or suit is here, where its last word does not say."""

Thing = Armour | Guard | Weapon | Item | MagicItem


def catalogue(book: Rulebook) -> list[Thing]:
    return [*tables.weapons(book), *tables.armours(book), Guard(HELM), Guard(SHIELD), *tables.kit_items(book)]


def things_named(typed: Sequence[str], book: Rulebook) -> list[Thing]:
    spellings: dict[str, Thing] = {
        f"{suit.name} {word}": suit for suit in tables.armours(book) for word in ("Armour", "Armor")
    }
    spellings |= {thing.name: thing for thing in book.derived(catalogue)}
    return [spellings[name] for name in match_names(typed, spellings, "Searchers gear")]


def belongings(hero: Searcher) -> list[Thing]:
    return [*hero.weapons, *hero.worn, *hero.finds, *hero.kit]


def as_arm(find: MagicItem, book: Rulebook) -> Weapon | Armour | Guard | None:
    """The plain weapon, suit or shield that it is used as, if any (U18)."""
    arms = [each for each in book.derived(catalogue) if isinstance(each, Weapon | Armour | Guard)]
    plain = named(arms, _NEAREST.get(find.base, find.base.rpartition(" ")[2]))
    return plain and replace(plain, find=replace(find, quantity=1))


def _spare(arm: Armour | Guard) -> Thing:
    return arm.find or Item(f"{arm.name} (spare)")


def acquire(hero: Searcher, thing: Thing) -> Searcher:
    """New armour is put on, and the old suit goes into the pack."""
    if isinstance(thing, MagicItem):
        return replace(hero, finds=(*hero.finds, thing))
    if isinstance(thing, Weapon):
        return replace(hero, weapons=(*hero.weapons, thing))
    if isinstance(thing, Armour):
        dressed = replace(hero, armour=thing)
        return acquire(dressed, _spare(hero.armour)) if hero.armour else dressed
    if isinstance(thing, Guard):
        if thing.name == SHIELD and (thing.find or hero.magic_shield):
            hero = acquire(hero, _spare(hero.worn[-1])) if hero.shield else hero
            return replace(hero, shield=True, magic_shield=thing.find)
        if thing in belongings(hero):
            raise Refusal(f"One {thing.name.lower()} is all that anyone can use.")
        return replace(hero, **{thing.name.lower(): True})
    if not thing.name.strip():
        raise Refusal("Give the item a name.")
    if (same := named(hero.kit, thing.name)) and same.count + thing.count <= _MOST_OF_ONE_THING:
        more = replace(same, count=same.count + thing.count)
        return replace(hero, kit=swapped(hero.kit, hero.kit.index(same), more))
    return replace(hero, kit=(*hero.kit, thing))


def drop(hero: Searcher, thing: Thing) -> Searcher:
    """Of several alike in the pack, one goes."""
    if isinstance(thing, MagicItem):
        if thing.quantity > 1:
            return hero.revising(thing, replace(thing, quantity=thing.quantity - 1))
        return replace(hero, finds=without(hero.finds, hero.finds.index(thing)))
    if isinstance(thing, Weapon):
        place = hero.weapons.index(thing)
        return replace(hero, weapons=without(hero.weapons, place), shooting=hero.shooting and place > 0)
    if isinstance(thing, Armour):
        return replace(hero, armour=None)
    if isinstance(thing, Guard):
        if thing.name == HELM:
            return replace(hero, helm=False)
        return replace(hero, shield=False, magic_shield=None)
    place = hero.kit.index(thing)
    if thing.count > 1:
        return replace(hero, kit=swapped(hero.kit, place, replace(thing, count=thing.count - 1)))
    return replace(hero, kit=without(hero.kit, place))


def take_in_hand(hero: Searcher, weapon: Weapon) -> Searcher:
    others = without(hero.weapons, hero.weapons.index(weapon))
    return replace(hero, weapons=(weapon, *others), shooting=bool(weapon.missile))


def count_of(thing: Thing) -> int:
    return thing.quantity if isinstance(thing, MagicItem) else thing.count if isinstance(thing, Item) else 1


def labelled(thing: Thing) -> str:
    return times(name_of(thing), count_of(thing))


def state_of(hero: Searcher, thing: Thing) -> str:
    if isinstance(thing, Guard) and thing.name == SHIELD and not hero.shield_up:
        return "slung"
    return "worn" if isinstance(thing, Armour | Guard) else ("in hand" if thing is hero.in_hand else "")


def traits(weapon: Weapon) -> str:
    words = [
        "slow" if weapon.slow else "",
        "two hands" if weapon.two_handed else "",
        "may be thrown" if weapon.thrown else "",
        f"{weapon.against_shields:+} against shields" if weapon.against_shields else "",
        f"{weapon.in_dungeons:+} in dungeons" if weapon.in_dungeons else "",
        weapon.note,
    ]
    return "; ".join(filter(None, words))


def in_brief(thing: Thing, race: str) -> str:
    if find := magic_of(thing):
        return find.known_text
    if isinstance(thing, Weapon):
        return "; ".join(filter(None, [f"{thing.dice}d6", traits(thing)]))
    if isinstance(thing, Armour):
        return f'AC {thing.ac}, move {thing.move_of(race)}"'
    if isinstance(thing, Guard):
        return "AC 1 better"
    return ""
