"""What a Searchers character owns after creation, when the budget of dice no longer applies."""

from collections.abc import Sequence

from msgspec import Struct
from msgspec.structs import replace

from delvebook.characters.magic import MagicItem
from delvebook.characters.rows import named, swapped, without
from delvebook.core.errors import Refusal
from delvebook.core.rulebook import Rulebook
from delvebook.core.wording import match_names
from delvebook.systems.searchers import tables
from delvebook.systems.searchers.hero import Searcher
from delvebook.systems.searchers.tables import HELM, SHIELD, Armour, Item, Weapon

_MOST_OF_ONE_THING = 9_999


class Guard(Struct, frozen=True):
    """A helm or a shield."""

    name: str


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
    guards = [Guard(HELM)] * hero.helm + [Guard(SHIELD)] * hero.shield
    return [*hero.weapons, *([hero.armour] if hero.armour else []), *guards, *hero.finds, *hero.kit]


def acquire(hero: Searcher, thing: Thing) -> Searcher:
    """New armour is put on, and the old suit goes into the pack."""
    if isinstance(thing, MagicItem):
        return replace(hero, finds=(*hero.finds, thing))
    if isinstance(thing, Weapon):
        return replace(hero, weapons=(*hero.weapons, thing))
    if isinstance(thing, Armour):
        dressed = replace(hero, armour=thing)
        return acquire(dressed, Item(f"{hero.armour.name} (spare)")) if hero.armour else dressed
    if isinstance(thing, Guard):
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
            return revise_find(hero, thing, replace(thing, quantity=thing.quantity - 1))
        return replace(hero, finds=without(hero.finds, hero.finds.index(thing)))
    if isinstance(thing, Weapon):
        return replace(hero, weapons=without(hero.weapons, hero.weapons.index(thing)))
    if isinstance(thing, Armour):
        return replace(hero, armour=None)
    if isinstance(thing, Guard):
        return replace(hero, **{thing.name.lower(): False})
    place = hero.kit.index(thing)
    if thing.count > 1:
        return replace(hero, kit=swapped(hero.kit, place, replace(thing, count=thing.count - 1)))
    return replace(hero, kit=without(hero.kit, place))


def use_one(hero: Searcher, thing: Thing) -> Searcher:
    """Spends a charge, or else one of the things itself."""
    if isinstance(thing, MagicItem) and thing.charges is not None:
        return revise_find(hero, thing, thing.less_a_charge())
    return drop(hero, thing)


def revise_find(hero: Searcher, find: MagicItem, revised: MagicItem) -> Searcher:
    return replace(hero, finds=swapped(hero.finds, hero.finds.index(find), revised))


def take_in_hand(hero: Searcher, weapon: Weapon) -> Searcher:
    return replace(hero, weapons=(weapon, *without(hero.weapons, hero.weapons.index(weapon))))


def with_count(thing: Thing, count: int) -> Thing:
    if isinstance(thing, MagicItem):
        return replace(thing, quantity=count)
    return replace(thing, count=count) if isinstance(thing, Item) else thing


def count_of(thing: Thing) -> int:
    return thing.quantity if isinstance(thing, MagicItem) else thing.count if isinstance(thing, Item) else 1


def name_of(thing: Thing) -> str:
    """Safe to show to a player."""
    return thing.known_name if isinstance(thing, MagicItem) else thing.name


def labelled(thing: Thing) -> str:
    count = count_of(thing)
    return f"{name_of(thing)} ×{count:,}" if count > 1 else name_of(thing)


def state_of(hero: Searcher, thing: Thing) -> str:
    if thing == Guard(SHIELD) and not hero.shield_up:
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
    if isinstance(thing, Weapon):
        return "; ".join(filter(None, [f"{thing.dice}d6", traits(thing)]))
    if isinstance(thing, Armour):
        return f'AC {thing.ac}, move {thing.move_of(race)}"'
    if isinstance(thing, Guard):
        return "AC 1 better"
    return thing.known_text if isinstance(thing, MagicItem) else ""
