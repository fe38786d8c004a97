"""A character made in one go, with whatever the order leaves out rolled or chosen."""

from collections.abc import Callable
from functools import lru_cache

from msgspec.structs import replace

from delvebook.characters.hero import AMOUNT
from delvebook.characters.making import MagicChance, rolled_looks
from delvebook.core import limits
from delvebook.core.dice import Breakdown, Roller, Term
from delvebook.core.errors import Refusal
from delvebook.core.rulebook import Rulebook
from delvebook.core.wording import folded, match_name, match_names
from delvebook.systems.requests import CharacterRequest
from delvebook.systems.solstice import casting, legality, tables
from delvebook.systems.solstice.delving import coins_at_home
from delvebook.systems.solstice.gear import cautions, new_item, outfit
from delvebook.systems.solstice.hero import Hero, Item, Scores
from delvebook.systems.solstice.levels import start_at
from delvebook.systems.solstice.making import creation
from delvebook.systems.solstice.making.creation import Pairing, suggest_name
from delvebook.systems.solstice.making.kits import henchman_kit, with_starting_magic
from delvebook.systems.solstice.making.scores import Trade, checked, roll_scores, traded
from delvebook.systems.solstice.profile import Profile, held_to
from delvebook.systems.solstice.tables import ALIGNMENTS, KOBOLD
from delvebook.systems.solstice.wares import spellings

HENCHMAN_GOLD = "1d6x10"
FEE_A_LEVEL = 100
_ONE_KOBOLD_IN = 14
_LEAST_GOLD = 30
_GIFTED = (9, 13)
"""The least that a gifted character has in each prime requisite, and in the better."""
_LOTS = {
    "quiver of 20 arrows": {"Quiver": 1, "Arrows": 20},
    "20 arrows": {"Arrows": 20},
    "case of 30 quarrels": {"Bolt Case": 1, "Bolts": 30},
    "30 quarrels": {"Bolts": 30},
}
"""In the 1974 price list, but not as Solstice bundles them."""
_IN_A_KIT = {"helm", "helmet", "greaves", "bracers"}
_STRONG: Scores = (16, 12, 12, 12, 12, 12)
"""Within reach of any race's dice, so that gear which passes for these can be rolled for."""


def made_to_order(order: CharacterRequest, book: Rulebook, roller: Roller) -> tuple[str, Hero]:
    hero = _bare(order, book, roller)
    hero = start_at(hero, book, order.level, roller)
    hero = casting.fill_slots(casting.with_starting_book(hero, book, roller), book, roller)
    if order.gear is not None:
        hero = outfit(hero, book, _ordered_gear(order, book), wear_all=True)
    elif order.henchman:
        hero = outfit(hero, book, henchman_kit(hero, book, roller))
    gold, spent = roller.roll(HENCHMAN_GOLD if order.henchman else creation.STARTING_GOLD, "Gold"), 0
    if order.henchman:
        hero = replace(hero, role="Henchman", fee=FEE_A_LEVEL * hero.level)
    else:
        saved = creation.savings_at(book, Pairing(hero.race, hero.classes), order.level)
        gold = (gold + saved) * order.wealth // 100
    if order.gear is None and not order.henchman:
        gold = max(gold, _LEAST_GOLD)
        hero = creation.kitted(hero, book, gold)
        spent = creation.cost_of(hero.items)
        hero = with_starting_magic(hero, book, MagicChance(order.level, order.magic, roller.unasked))
    if order.gold is not None:
        gold, spent = AMOUNT.check(order.gold), 0
    name = (order.name or "").strip() or suggest_name(book, hero.race, roller)
    hero = creation.with_purse(replace(hero, **rolled_looks(book, roller)), gold, spent)
    return name, coins_at_home(hero, book) if order.gold is None and order.gear is None else hero


def check_order(order: CharacterRequest, book: Rulebook) -> None:
    """Refuses what no dice could make."""
    _candidates(order, book)


def roll_loyalty(roller: Roller, *modifiers: Term) -> Breakdown:
    """S55."""
    return Breakdown.sum(*held_to(1, 25, Term("3d6", roller.roll("3d6", "Loyalty")), *modifiers))


def _bare(order: CharacterRequest, book: Rulebook, roller: Roller) -> Hero:
    candidates = _candidates(order, book)
    kobolds = [each for each in candidates if each.race == KOBOLD]
    others = [each for each in candidates if each.race != KOBOLD]
    kobold = not others or (bool(kobolds) and roller.unasked.chance(1, _ONE_KOBOLD_IN, "Kobold"))
    among = kobolds if kobold else others
    trades: list[Trade] = []
    if order.abilities is None:
        pairing, scores, trades = _rolled(order, book, among, roller)
    else:
        scores = checked(order.abilities, 2)
        pairing = creation.suited(book, among, scores, roller)
    alignment = order.alignment and match_name(order.alignment, ALIGNMENTS, "alignment")
    if not alignment and tables.races(book)[pairing.race].alignment:
        alignment = creation.usual_alignment(book, pairing)
    elif not alignment:
        weighted = ("Lawful", "Lawful", "Lawful", "Neutral", "Neutral", "Chaotic")
        allowed = legality.open_alignments(book, *pairing)
        alignment = roller.unasked.pick([each for each in weighted if each in allowed], "Alignment")
    return creation.first_level(book, pairing, scores, trades, alignment, creation.any_language(roller))


def _rolled(
    order: CharacterRequest, book: Rulebook, among: list[Pairing], roller: Roller
) -> tuple[Pairing, Scores, list[Trade]]:
    """S53: the set is rolled again until it opens one of the pairings."""
    while True:
        scores, untried = roll_scores(roller, among[0].race == KOBOLD), list(among)
        while untried:
            untried.remove(pairing := creation.suited(book, untried, scores, roller))
            trades = creation.best_trades(book, pairing, scores)
            if trades is None or _gear_fault(order, book, pairing, final := traded(scores, trades)):
                continue
            primes = creation.primes(book, pairing, final)
            if not order.gifted or (min(primes) >= _GIFTED[0] and max(primes) >= _GIFTED[1]):
                return pairing, scores, trades


@lru_cache(maxsize=8)
def _candidates(order: CharacterRequest, book: Rulebook) -> list[Pairing]:
    """The pairings that the order leaves open. If it leaves none, the refusal is the likeliest one's."""
    limits.CHARACTER_LEVEL.check(order.level)
    left = _named(order, book)

    def narrow(fault: Callable[[Pairing], str]) -> None:
        if not (kept := [each for each in left if not fault(each)]):
            raise Refusal(fault(left[0]))
        left[:] = kept

    def prefer(suits: Callable[[Pairing], bool]) -> None:
        left[:] = list(filter(suits, left)) or left

    if order.alignment:
        alignment = match_name(order.alignment, ALIGNMENTS, "alignment")
        narrow(lambda each: legality.alignment_fault(book, *each, alignment))
    # An Elf can be level 6, but not as the Fighting Man that was asked for.
    named = _named_classes(order, book)
    narrow(lambda each: legality.level_fault(book, each.race, named or each.classes, order.level))
    scores = _STRONG
    if order.abilities is not None:
        scores = checked(order.abilities, 2 if any(each.race == KOBOLD for each in left) else 3)
        narrow(
            lambda each: "Only a Kobold can have a score of 2." if 2 in scores and each.race != KOBOLD else ""
        )
        narrow(lambda each: legality.scores_fault(book, *each, scores))
        prefer(lambda each: each.race != KOBOLD or max(scores) <= 16)
    if order.gear is None:
        return left
    narrow(lambda each: _gear_fault(order, book, each, scores))
    gear = _ordered_gear(order, book)
    dressed = {each: outfit(_probe(each, scores), book, gear, wear_all=True) for each in left}
    prefer(lambda each: not cautions(Profile(dressed[each], book)))
    return left


def _named_classes(order: CharacterRequest, book: Rulebook) -> list[str]:
    typed = order.character_class.split("/") if order.character_class else []
    return [match_name(each, tables.classes(book), "class") for each in typed]


def _named(order: CharacterRequest, book: Rulebook) -> list[Pairing]:
    race = order.race and match_name(order.race, tables.races(book), "race")
    classes = _named_classes(order, book)
    found = [
        each
        for each in creation.pairings(book)
        if (not race or each.race == race) and set(classes) <= set(each.classes)
    ]
    if not found:
        raise Refusal(legality.pairing_fault(book, race or "Human", classes))
    return found


def _ordered_gear(order: CharacterRequest, book: Rulebook) -> list[Item]:
    wares, items = spellings(book), []
    for piece in order.gear or ():
        if folded(piece) in _IN_A_KIT and folded(piece) not in map(folded, wares):
            raise Refusal(f"“{piece}” is part of each suit of armour, and of the Armor Kit. Leave it out.")
    for name in match_names(order.gear or (), [*_LOTS, *wares], "item"):
        if name in wares:
            items.append(new_item(wares[name]))
        else:
            lot = zip(match_names(list(_LOTS[name]), wares, "item"), _LOTS[name].values(), strict=True)
            items += [Item(ware=wares[part], count=count) for part, count in lot]
    return items


def _probe(pairing: Pairing, scores: Scores) -> Hero:
    return Hero(race=pairing.race, classes=pairing.classes, scores=scores, alignment="Lawful")


def _gear_fault(order: CharacterRequest, book: Rulebook, pairing: Pairing, scores: Scores) -> str:
    if not order.gear:
        return ""
    who = Profile(_probe(pairing, scores), book)
    faults = (
        legality.place_fault(who, item, legality.places_for(item)[0]) for item in _ordered_gear(order, book)
    )
    return next(filter(None, faults), "")
