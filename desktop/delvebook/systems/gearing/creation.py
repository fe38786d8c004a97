"""Making a character under Gearing's rules, step by step in the wizard or all at once."""

from collections.abc import Sequence

from msgspec import field
from msgspec.structs import replace

from delvebook.characters.character import Character, new_character
from delvebook.characters.hero import AMOUNT
from delvebook.characters.making import BaseDraft, MagicChance, savings, starting_magic
from delvebook.characters.rows import Idea, suggest
from delvebook.core.dice import Roller
from delvebook.core.errors import Refusal
from delvebook.core.limits import CHARACTER_LEVEL, SEED
from delvebook.core.rulebook import Rulebook
from delvebook.systems.gearing import gear, missiles, tables
from delvebook.systems.gearing.hero import COIN, SCORE, SCORE_NAMES, SYSTEM, Adventurer, HitRoll
from delvebook.systems.gearing.tables import Armour, Shield, Thing, Weapon
from delvebook.systems.requests import CharacterRequest, refuse_lacking, refuse_two_suits

SILVER = "Silver"
SILVER_PER_PIP = 10
_LEAST_SILVER = 30
_KEPT_FOR_SUNDRIES = 8
_SUNDRY_SLOTS = 3
"""For a light, the means to light it, and food."""
GOOD_DEATH_LEVEL = 2
"""G13: one who starts at this level has only the usual silver."""


class Draft(BaseDraft, frozen=True, kw_only=True):
    typed: dict[str, int] = field(default_factory=dict)
    """Totals from real dice, by the name of the score, or SILVER."""
    typed_hp: dict[int, tuple[int, ...]] = field(default_factory=dict)
    """Faces from real dice, by level."""
    basket: tuple[Thing, ...] = ()
    wealth: int = 100
    """A percentage of the usual silver."""
    oath: str = ""
    attempt: int = 0
    """How often the dice have been rolled again."""

    def stream(self, *keys: str | int) -> tuple[str | int, ...]:
        return (*keys, self.attempt) if self.attempt else keys


def three_dice(draft: Draft, what: str) -> tuple[int, ...]:
    return Roller(draft.seed, *draft.stream(what)).faces(3, 6, what)


def total_of(draft: Draft, what: str) -> int:
    return draft.typed.get(what) or sum(three_dice(draft, what))


def roll_hit_dice(level: int, book: Rulebook, roller: Roller) -> HitRoll:
    rank = tables.rank(level, book)
    return HitRoll(roller.faces(rank.hd, 6, f"Hit points for level {level}"), rank.hd_bonus)


def hit_roll(draft: Draft, level: int, book: Rulebook) -> HitRoll:
    return roll_hit_dice(
        level, book, Roller(draft.seed, *draft.stream("hp", level), typed=draft.typed_hp.get(level))
    )


def silver(draft: Draft, book: Rulebook) -> int:
    saved = savings(tables.rank(draft.level, book).xp) if draft.level > GOOD_DEATH_LEVEL else 0
    return max(
        _LEAST_SILVER,
        (total_of(draft, SILVER) * SILVER_PER_PIP + min(saved, AMOUNT.high // 10)) * draft.wealth // 100,
    )


def silver_left(draft: Draft, book: Rulebook) -> int:
    return silver(draft, book) - sum(thing.cost for thing in draft.basket)


def add_to_basket(draft: Draft, thing: Thing, book: Rulebook, count: int = 1) -> Draft:
    if (cost := thing.cost * count) > (left := silver_left(draft, book)):
        raise Refusal(f"That costs {cost:,} {COIN}, and there is {max(left, 0):,} {COIN} left.")
    return replace(draft, basket=(*draft.basket, *[thing] * count))


def put_back(draft: Draft, thing: Thing) -> Draft:
    basket = list(reversed(draft.basket))
    basket.remove(thing)
    return replace(draft, basket=tuple(reversed(basket)))


def _equipped(hero: Adventurer, things: Sequence[Thing]) -> Adventurer:
    """Of several suits, the best is worn."""
    for thing in sorted(things, key=lambda each: each.ac if isinstance(each, Armour) else 99):
        hero = gear.acquire(hero, thing)
    return hero


def _unburdened(hero: Adventurer, book: Rulebook) -> Adventurer:
    """What is over the limit goes on the beasts, if there are any: the last bought first, weapons never."""
    for possession in reversed(gear.in_slots(hero)):
        if possession.place == "carried" and not isinstance(possession.thing, Weapon):
            over = gear.spare_slots(hero, book) < 0
            if over and gear.slots_of(possession) <= gear.pack_room(hero) - gear.pack_used(hero):
                packed = [replace(e, place="packed") if e is possession else e for e in hero.possessions]
                hero = replace(hero, possessions=tuple(packed))
    return hero


def hero_so_far(draft: Draft, book: Rulebook) -> Adventurer:
    strength, dexterity, constitution = (SCORE.check(total_of(draft, name)) for name in SCORE_NAMES)
    hero = Adventurer(
        scores=(strength, dexterity, constitution),
        hit_rolls=tuple([hit_roll(draft, level, book) for level in range(1, draft.level + 1)]),
        oath=draft.oath.strip(),
    ).gaining("At the start", tables.rank(draft.level, book).xp, max(0, silver_left(draft, book)))
    return _unburdened(_equipped(hero, draft.basket), book)


def sensible_kit(draft: Draft, book: Rulebook) -> Draft:
    """Adds what the basket lacks of arms, missiles, armour, light and food, as silver and slots allow."""
    roller = Roller(draft.seed, "kit")
    hero = _equipped(Adventurer(scores=(0, 0, 0), hit_rolls=()), draft.basket)
    basket, left = list(draft.basket), silver_left(draft, book)

    def take(thing: Thing, keeping: int = 0) -> None:
        nonlocal hero, left
        after = gear.acquire(hero, thing)
        if thing.cost <= left - keeping and gear.spare_slots(after, book) >= 0:
            hero, left = after, left - thing.cost
            basket.append(thing)

    for kind in missiles.kinds_shot(hero):
        quiver = missiles.first_quiver(kind, book)
        for missile in [each for each in quiver if each not in basket]:
            take(missile)
    if not hero.in_hand:
        arms = [w for w in book.rows("gearing.weapons", Weapon) if w.cost <= left - _KEPT_FOR_SUNDRIES]
        arms = [w for w in arms if not w.missile and not (w.two_handed and hero.shield)]
        if arms := [w for w in arms if w.cost <= left // 4 and w.size != "light"] or arms:
            take(roller.pick(arms, "Weapon"))
    # Heavy armour leaves no slot for a light, so the best suit is the best that leaves room for some kit.
    for suit in sorted(book.rows("gearing.armour", Armour), key=lambda each: each.ac):
        if not hero.armour and suit.ac >= gear.slots_used(hero) + _SUNDRY_SLOTS:
            take(suit, keeping=_KEPT_FOR_SUNDRIES)
    free_slots = gear.spare_slots(hero, book)
    if free_slots > _SUNDRY_SLOTS and not hero.shield and not (hero.in_hand and hero.in_hand.two_handed):
        take(book.rows("gearing.shield", Shield)[0], keeping=_KEPT_FOR_SUNDRIES)
    ideas = book.rows("gearing_ideas.kit", Idea)
    for idea in ideas if draft.level <= GOOD_DEATH_LEVEL else ideas[:_SUNDRY_SLOTS]:
        if (thing := tables.find_ware(idea.name, book)) and thing not in basket:
            take(thing)
    return replace(draft, basket=tuple(basket))


def finished_hero(whole: Draft, book: Rulebook, plenty: int = 100) -> Adventurer:
    """For a draft that is `completed`. Magic that there is no slot for is at home."""
    hero = replace(hero_so_far(whole, book), **whole.looks(book))
    level = whole.level if whole.level > GOOD_DEATH_LEVEL else 1
    chance = MagicChance(level, plenty if whole.with_magic else 0, whole.dice("magic"))
    for find in starting_magic(chance, book, lambda item: not item.users):
        hero = gear.add_find(hero, find)
        if gear.spare_slots(hero, book) < 0:
            hero = gear.move(hero, hero.possessions[-1], "home")
    return hero


def suggested_name(book: Rulebook, roller: Roller) -> str:
    return f"{suggest('gearing_ideas.names', book, roller)} {suggest('gearing_ideas.bynames', book, roller)}"


def completed(draft: Draft, book: Rulebook) -> Draft:
    """Everything that was decided stands; the rest comes from the draft's seed."""
    draft = replace(draft, name=draft.name.strip() or suggested_name(book, draft.dice("name")))
    if draft.final:
        return draft
    while silver_left(draft, book) < 0:  # the silver was lowered after the shopping
        draft = replace(draft, basket=draft.basket[:-1])
    if not any(isinstance(thing, Weapon) for thing in draft.basket):
        draft = sensible_kit(draft, book)
    return draft


def made_to_order(order: CharacterRequest, book: Rulebook, roller: Roller) -> tuple[str, Adventurer]:
    refuse_lacking(
        order, "Gearing's OD&D Reference Document", "race", "character_class", "alignment", "henchman"
    )
    level = CHARACTER_LEVEL.check(order.level)
    scores = order.abilities or [roller.roll("3d6", name) for name in SCORE_NAMES]
    if len(scores) != len(SCORE_NAMES):
        raise Refusal(
            f"Gearing's rules have three scores, not {len(scores)}. Give STR, DEX and CON, as 12,9,14."
        )
    typed = dict(zip(SCORE_NAMES, map(SCORE.check, scores), strict=True)) | {
        SILVER: roller.roll("3d6", SILVER)
    }
    draft = Draft(
        seed=roller.unasked.throw(1, SEED.high, "Seed")[0],
        level=level,
        typed=typed,
        wealth=order.wealth,
        typed_hp={each: roll_hit_dice(each, book, roller).faces for each in range(1, level + 1)},
    )
    if order.gear is None:
        hero = finished_hero(sensible_kit(draft, book), book, order.magic)
    else:
        things = tables.wares_named(order.gear, book)
        refuse_two_suits([thing.name for thing in things if isinstance(thing, Armour)])
        hero = _unburdened(_equipped(finished_hero(draft, book, 0), things), book)
    if order.gold is not None:
        hero = replace(hero, ledger=()).gaining("At the start", hero.xp, AMOUNT.check(order.gold))
    return order.name or suggested_name(book, roller.unasked), hero


def make(order: CharacterRequest, book: Rulebook, roller: Roller) -> Character:
    return new_character(SYSTEM, *made_to_order(order, book, roller))
