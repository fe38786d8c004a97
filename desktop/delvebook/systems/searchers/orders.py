"""A Searchers character made to order."""

from msgspec.structs import replace

from delvebook.characters.hero import AMOUNT
from delvebook.characters.rows import named
from delvebook.core.dice import Roller
from delvebook.core.limits import CHARACTER_LEVEL, SEED
from delvebook.core.rulebook import Rulebook
from delvebook.systems.requests import CharacterRequest, refuse_lacking, refuse_two_suits
from delvebook.systems.searchers import gear, tables
from delvebook.systems.searchers.creation import Draft, completed, cost_of, finished_hero
from delvebook.systems.searchers.hero import Searcher
from delvebook.systems.searchers.numbers import hit_dice


def made_to_order(order: CharacterRequest, book: Rulebook, roller: Roller) -> tuple[str, Searcher]:
    refuse_lacking(order, "Searchers of the Unknown Refired", "alignment", "abilities", "henchman")
    draft = Draft(
        seed=roller.unasked.throw(1, SEED.high, "Seed")[0],
        race="" if order.race is None else tables.race_named(order.race, book).name,
        level=CHARACTER_LEVEL.check(order.level),
    )
    things = gear.things_named(order.gear, book) if order.gear else []
    if order.character_class is not None:
        draft = replace(draft, calling=tables.calling_named(order.character_class, book).name)
    elif things:
        draft = replace(draft, calling=roller.unasked.pick(_classes_suited_to(things, book), "Class"))
    draft = completed(draft, book)
    hero = finished_hero(draft, book, order.magic if order.gear is None else 0)
    gold = hero.gp * order.wealth // 100 if order.gold is None else AMOUNT.check(order.gold)
    hero = replace(hero, today=hit_dice(hero, book).roll(roller), ledger=()).gaining(
        "At the start", hero.xp, gold
    )
    if order.gear is not None:
        refuse_two_suits([thing.name for thing in things if isinstance(thing, tables.Armour)])
        hero = replace(hero, armour=None, helm=False, shield=False, weapons=(), kit=())
        for thing in things:
            hero = gear.acquire(hero, thing)
    return order.name or draft.full_name, hero


def _classes_suited_to(things: list[gear.Thing], book: Rulebook) -> list[str]:
    """Named gear is free, but a class left to chance should be one that could have started with it."""
    dice = sum(cost_of(thing.name, book) for thing in things)
    suits = [thing.name for thing in things if isinstance(thing, tables.Armour)]
    return [
        calling.name
        for calling in book.derived(tables.callings).values()
        if calling.weaponry_dice >= dice
        and all(named(tables.starting_armours(calling.name, book), suit) for suit in suits)
    ] or [tables.FIGHTER]
