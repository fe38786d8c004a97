"""The edits of a character's gear and coins, in any rule set."""

from collections.abc import Sequence
from typing import Any

from msgspec.structs import replace

from delvebook.characters.character import Character
from delvebook.characters.editing import Editing
from delvebook.characters.hero import LedgerEntry
from delvebook.characters.inventory import Belonging, Inventory, ShopItem
from delvebook.characters.magic import MagicItem, owner_text
from delvebook.core.errors import Refusal
from delvebook.core.records import Change, Records
from delvebook.operations.characters import hero_of
from delvebook.play.session import PlaySession
from delvebook.systems import rule_set
from delvebook.systems.play_checks import Outcome, healing


def _inventory(at: Editing) -> Inventory[Any]:
    return rule_set(at.character.system).inventory


def buy(at: Editing, item: ShopItem, count: int = 1) -> Change:
    return at.with_hero(f"Buy {item.name}", _inventory(at).buy(hero_of(at.character), at.book, item, count))


def add_free(at: Editing, item: ShopItem, count: int = 1) -> Change:
    hero = _inventory(at).add(hero_of(at.character), at.book, item.ware, count)
    return at.with_hero(f"Add {item.name}", hero)


def add_own(at: Editing, name: str, count: int, bulk: int) -> Change:
    if not (name := name.strip()):
        raise Refusal("Give the item a name.")
    return add_free(at, ShopItem(ware=_inventory(at).own_ware(name, bulk), name=name), count)


def add_magic(at: Editing, items: Sequence[MagicItem]) -> Change:
    hero = hero_of(at.character)
    for item in items:
        hero = _inventory(at).add_magic(hero, at.book, item)
    return at.with_hero(f"Add {items[0].known_name}", hero)


def identify(at: Editing, thing: Belonging) -> Change:
    return at.with_hero("Identify a magic item", _inventory(at).identify(hero_of(at.character), thing.key))


def move(at: Editing, thing: Belonging, place: str) -> Change:
    hero = _inventory(at).move(hero_of(at.character), at.book, thing.key, place, at.overrule)
    return at.with_hero(f"{thing.name}: {thing.moves[place].lower()}", hero)


def use(at: Editing, thing: Belonging) -> Change:
    """It is logged with his rolls. What heals is rolled, and heals him.

    The log tells the referee what an unidentified item was, since it may now be gone from the gear.
    """
    session = PlaySession(at.records, at.book, system=at.character.system)
    session.roller_id = at.subject_id
    hero = _inventory(at).use(hero_of(at.character), at.book, thing.key, at.overrule)
    left = thing
    if thing.magic and thing.magic.charges is not None:
        left = next(each for each in _inventory(at).belongings(hero, at.book) if each.key == thing.key)
    session.put(hero.having_spent(filter(None, [left.magic])).stored_in(at.character))
    told = Outcome("Used", left.notes)
    if thing.magic and thing.magic.heals:
        if (who := session.combatant(at.subject_id)).out in ("slain", "dead"):
            raise Refusal(f"{who.name} is {who.out}, and past healing.")
        told = healing(session, who, at.roller.roll(thing.magic.heals, "Healing")).roll(at.roller)
    secret = ""
    if left.magic and left.magic.is_secret:
        secret = f"Really {left.magic.name}. {owner_text(left.magic)}".strip()
    session.tell(f"{at.character.name}: {thing.name}", told, at.roller, secret)
    return session.change(f"Use {thing.name}")


def unpack(at: Editing, thing: Belonging) -> Change:
    return at.with_hero(
        f"Unpack {thing.name}", _inventory(at).unpack(hero_of(at.character), at.book, thing.key)
    )


def drop(at: Editing, thing: Belonging, count: int) -> Change:
    return at.with_hero(f"Drop {thing.name}", _inventory(at).remove(hero_of(at.character), thing.key, count))


def sell(at: Editing, thing: Belonging, count: int, price: int) -> Change:
    hero = _inventory(at).remove(hero_of(at.character), thing.key, count)
    entry = replace(
        LedgerEntry(text=f"Sold {replace(thing, count=count).counted_name}"), **{hero.coin_name: price}
    )
    return at.with_hero(f"Sell {thing.name}", hero.entering(entry))


def takers(giver: Character, records: Records) -> list[Character]:
    """Who can be given something, those of his own entourage first."""
    living = [each for each in records.all(Character) if each.system == giver.system and not each.dead]
    others = [each for each in living if each.id != giver.id]
    return sorted(others, key=lambda each: (each.entourage_id != giver.entourage_id, each.name.casefold()))


def give(at: Editing, taker: Character, thing: Belonging, count: int) -> Change:
    kept, taken = _inventory(at).hand_over(
        hero_of(at.character), hero_of(taker), thing.key, count, at.subject_id
    )
    at.put(taken.stored_in(taker))
    return at.with_hero(f"Give {thing.name} to {taker.name}", kept)


def give_coins(at: Editing, taker: Character, coins: int) -> Change:
    at.put(hero_of(taker).gaining(f"A gift from {at.character.name}", coin=coins).stored_in(taker))
    kept = hero_of(at.character).paying(coins, f"A gift to {taker.name}")
    return at.with_hero(f"Give coins to {taker.name}", kept)


def count_coins(at: Editing, /, **coins: int) -> Change:
    """Sets the coins that are named to what the player says they are."""
    hero = hero_of(at.character)
    held = {"gp": hero.gp, "sp": hero.sp, "home_gp": hero.home_gp, "home_sp": hero.home_sp}
    return at.with_hero("Count coins", hero.counting_coins(**held | coins))
