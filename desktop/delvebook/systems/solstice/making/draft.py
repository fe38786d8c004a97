"""A character in the wizard. Only choices are kept: the dice come from the seed, and the rest is derived."""

from collections.abc import Callable, Sequence
from contextlib import suppress
from functools import lru_cache

from msgspec import Struct, field
from msgspec.structs import replace

from delvebook.characters.making import BaseDraft, MagicChance
from delvebook.core import limits
from delvebook.core.dice import DiceNeeded, Roll, Roller
from delvebook.core.errors import Illegal, Refusal
from delvebook.core.rulebook import Rulebook
from delvebook.systems.solstice import casting, delving, gear, legality, tables
from delvebook.systems.solstice.hero import Hero, Item, Scores, SpellName, permitted
from delvebook.systems.solstice.levels import start_at
from delvebook.systems.solstice.making import creation, scores
from delvebook.systems.solstice.making.creation import Pairing, suggest_name
from delvebook.systems.solstice.making.kits import SYMBOLS, with_starting_magic
from delvebook.systems.solstice.making.scores import Flourish, Trade
from delvebook.systems.solstice.profile import Profile
from delvebook.systems.solstice.tables import KOBOLD
from delvebook.systems.solstice.wares import Weapon


class ScoreLine(Struct, frozen=True):
    number: int
    scores: Scores


class Draft(BaseDraft, frozen=True, kw_only=True):
    entourage_id: str = ""
    kobold: bool = False
    attempt: int = 0
    typed: Scores | None = None
    line: ScoreLine | None = None
    """Taken from the entourage's block, like the Style Points, only when the character is finished."""
    flourishes: tuple[Flourish, ...] = ()
    chosen_race: str = ""
    classes: tuple[str, ...] = ()
    trades: tuple[Trade, ...] = ()
    hit_dice: tuple[int, ...] | None = None
    rerolls: dict[int, tuple[int, ...]] = field(default_factory=dict)
    """The levels gained, counted from 0, whose dice a Style Point re-rolls; each with any real dice."""
    alignment: str = ""
    language: str = ""
    typed_gold: int | None = None
    items: tuple[Item, ...] = ()
    prepared: tuple[SpellName, ...] = ()
    overrule: bool = False
    """The referee allows what the rules do not."""

    @property
    def race(self) -> str:
        return KOBOLD if self.kobold else self.chosen_race

    @property
    def pairing(self) -> Pairing:
        return Pairing(self.race, self.classes)

    @property
    def line_used(self) -> ScoreLine | None:
        return None if self.kobold else self.line

    @property
    def rolled(self) -> Scores:
        if self.line_used:
            return self.line_used.scores
        return self.typed or _rolled_scores(self.seed, self.attempt, self.kobold)

    @property
    def styled(self) -> tuple[Scores, list[Flourish]]:
        """The scores before trades, and the Style Points that had any effect on them."""
        line, spent = self.rolled, []
        for flourish in self.flourishes:
            with suppress(Refusal):
                line = scores.flourished(line, flourish)
                spent.append(flourish)
        return line, spent

    @property
    def untraded(self) -> Scores:
        return self.styled[0]

    @property
    def standing_trades(self) -> list[Trade]:
        """Those that the scores still allow, if they have been changed since."""
        line, made = self.untraded, list[Trade]()
        for trade in self.trades:
            if not scores.trade_fault(line, made, trade):
                made.append(trade)
        return made

    @property
    def final_scores(self) -> Scores:
        return scores.traded(self.untraded, self.standing_trades)

    @property
    def spoken(self) -> str:
        """The free language, for a race that has one."""
        return self.language.strip() or creation.any_language(self.dice("language"))

    @property
    def gold_roll(self) -> Roll:
        roller = self.dice("gold")
        roller.roll(creation.STARTING_GOLD, "Gold")
        return roller.log[-1]

    def gold(self, book: Rulebook) -> int:
        """The starting roll, typed or rolled, and a veteran's savings."""
        rolled = self.gold_roll.total if self.typed_gold is None else self.typed_gold
        return rolled + creation.savings_at(book, self.pairing, self.level)

    def gold_left(self, book: Rulebook) -> int:
        return self.gold(book) - creation.cost_of(self.items)


def score_roller(seed: int, attempt: int) -> Roller:
    return Roller(seed, "scores", attempt)


@lru_cache(maxsize=16)
def _rolled_scores(seed: int, attempt: int, kobold: bool) -> Scores:
    """Every question about a draft begins with these."""
    return scores.roll_scores(score_roller(seed, attempt), kobold)


def scores_fault(draft: Draft) -> str:
    try:
        scores.checked(draft.rolled, *((2, 16) if draft.kobold else (3, 18)))
    except Refusal as refusal:
        return f"On {scores.score_dice(draft.kobold)}, {refusal}"
    return ""


def pairing_fault(draft: Draft, book: Rulebook, pairing: Pairing) -> str:
    """Why no trade could open it, if none could."""
    if (pairing.race == KOBOLD) != draft.kobold:
        return "These scores are a Kobold's." if draft.kobold else "A Kobold is chosen first, and rolls 2d8."
    if fault := legality.pairing_fault(book, *pairing) or legality.level_fault(book, *pairing, draft.level):
        return fault
    if scores.opening_trades(book, *pairing, draft.untraded) is None:
        return f"{legality.scores_fault(book, *pairing, draft.untraded)} No trade can open it."
    return ""


def race_fault(draft: Draft, book: Rulebook, race: str) -> str:
    faults = [pairing_fault(draft, book, Pairing(race, each)) for each in tables.races(book)[race].pairings]
    return faults[0] if all(faults) else ""


def choose_race(draft: Draft, book: Rulebook, race: str) -> Draft:
    """The class stays if the race allows it, and is chosen at once if the race has only one."""
    if fault := race_fault(draft, book, race):
        if (race == KOBOLD) != draft.kobold:
            raise Refusal(f"{fault} Go back to the dice to change that.")
        _unless_overruled(draft, fault)
    if race == draft.race:
        return draft
    draft = replace(draft, chosen_race=race, hit_dice=None, rerolls={})
    open_to = tables.races(book)[race].pairings
    if draft.classes in open_to:
        return draft
    return replace(draft, classes=open_to[0] if len(open_to) == 1 else (), trades=())


def choose_class(draft: Draft, book: Rulebook, classes: tuple[str, ...]) -> Draft:
    """S7: a change of class undoes the trades. Any that the new class needs are made."""
    _unless_overruled(draft, pairing_fault(draft, book, Pairing(draft.race, classes)))
    if classes == draft.classes:
        return draft
    opening = scores.opening_trades(book, draft.race, classes, draft.untraded)
    return replace(draft, classes=classes, trades=tuple(opening or ()), hit_dice=None, rerolls={})


def make_trade(draft: Draft, trade: Trade) -> Draft:
    if fault := scores.trade_fault(draft.untraded, draft.standing_trades, trade):
        raise Refusal(fault)
    return replace(draft, trades=(*draft.standing_trades, trade))


def take_back_trade(draft: Draft, trade: Trade) -> Draft:
    trades = draft.standing_trades
    if trade in trades:
        trades.remove(trade)
    return replace(draft, trades=tuple(trades))


def choose_level(draft: Draft, book: Rulebook, level: int) -> Draft:
    """A race or class that stops short of it is closed from then on."""
    limits.CHARACTER_LEVEL.check(level)
    if draft.kobold:
        _unless_overruled(
            draft, legality.level_fault(book, KOBOLD, list(tables.races(book)[KOBOLD].caps), level)
        )
    return draft if level == draft.level else replace(draft, level=level, hit_dice=None, rerolls={})


def choose_alignment(draft: Draft, book: Rulebook, alignment: str) -> Draft:
    _unless_overruled(draft, legality.alignment_fault(book, *draft.pairing, alignment))
    return replace(draft, alignment=alignment)


def _unless_overruled(draft: Draft, fault: str) -> None:
    if fault and not draft.overrule:
        raise Illegal(fault)


def hero_so_far(draft: Draft, book: Rulebook) -> Hero:
    """It needs a race and class. A choice that another has closed gives way, but is not forgotten."""
    pairing, (line, flourishes) = draft.pairing, draft.styled
    alignment = draft.alignment
    if not alignment or (legality.alignment_fault(book, *pairing, alignment) and not draft.overrule):
        alignment = creation.usual_alignment(book, pairing)
    hero = creation.first_level(book, pairing, line, draft.standing_trades, alignment, draft.spoken)
    if flourishes:
        hero = replace(
            hero, origin=f"{hero.origin} Style Points before that: {', '.join(map(str, flourishes))}."
        )
    past_cap = draft.overrule and bool(legality.level_fault(book, *pairing, draft.level))
    try:
        hero = start_at(
            hero, book, draft.level, Roller(draft.seed, "hit dice", typed=draft.hit_dice), past_cap
        )
    except DiceNeeded:
        # More dice are needed than when they were typed: a cap has been lifted, or a table changed.
        hero = start_at(hero, book, draft.level, draft.dice("hit dice"), past_cap)
    hero = _rerolled(hero, draft)
    hero = casting.with_starting_book(hero, book, draft.dice("spells"))
    for spell in draft.prepared:
        with suppress(Illegal):
            hero = casting.prepare(hero, book, spell)
    hero = _wearing(replace(hero, items=draft.items), book, draft.overrule)
    if draft.overrule:
        for fault in (
            legality.pairing_fault(book, *pairing),
            legality.scores_fault(book, *pairing, hero.scores),
            legality.alignment_fault(book, *pairing, alignment),
            legality.level_fault(book, *pairing, draft.level),
        ):
            hero = permitted(hero, fault, overrule=True)
    return creation.with_purse(hero, draft.gold(book), creation.cost_of(draft.items))


def _rerolled(hero: Hero, draft: Draft) -> Hero:
    """S12."""
    advances = list(hero.advances)
    for place, typed in draft.rerolls.items():
        if place < len(advances) and (gained := advances[place]).throws:
            rolled = draft.dice("hit dice again", place).faces(gained.dice, 6, "Hit dice again")
            again = typed if len(typed) == gained.dice else rolled
            advances[place] = replace(gained, throws=(*gained.throws, again))
    return replace(hero, advances=tuple(advances))


def style_points_spent(draft: Draft, book: Rulebook) -> int:
    advances = hero_so_far(draft, book).advances if draft.rerolls and draft.race and draft.classes else ()
    return len(draft.styled[1]) + sum(len(each.throws) > 1 for each in advances)


def _wearing(hero: Hero, book: Rulebook, overrule: bool) -> Hero:
    who = Profile(hero, book)
    for item in hero.items:
        if fault := legality.place_fault(who, item, item.place):
            hero = (
                permitted(hero, fault, True) if overrule else gear.revise(hero, replace(item, place="stowed"))
            )
    return hero


def shopped(draft: Draft, book: Rulebook, change: Callable[[Hero], Hero]) -> Draft:
    """What is put back is refunded in full, since the price is worked out from the basket."""
    return replace(draft, items=change(hero_so_far(draft, book)).items)


def with_sensible_kit(draft: Draft, book: Rulebook) -> Draft:
    return shopped(draft, book, lambda hero: creation.kitted(hero, book, draft.gold_left(book)))


def completed(draft: Draft, book: Rulebook) -> Draft:
    """Everything that is decided and still legal is kept."""
    if fault := scores_fault(draft):
        raise Refusal(fault)
    draft = _with_pairing(draft, book)
    draft = replace(draft, name=draft.name.strip() or usual_name(draft, book), **draft.looks(book))
    if draft.final:
        return draft
    draft = returned(draft, useless_gear(draft, book))
    if draft.gold_left(book) < 0:
        draft = replace(draft, items=())
    if not any(isinstance(item.ware, Weapon) for item in draft.items):
        draft = with_sensible_kit(draft, book)
    return with_spells(draft, book)


def with_spells(draft: Draft, book: Rulebook) -> Draft:
    """With each empty slot filled."""
    return replace(
        draft, prepared=casting.fill_slots(hero_so_far(draft, book), book, draft.dice("prepared")).prepared
    )


def useless_gear(draft: Draft, book: Rulebook) -> list[Item]:
    """What he bought and cannot use, as after a change of class, with its ammunition."""
    if draft.overrule:
        return []
    who = Profile(hero_so_far(draft, book), book)
    useless = [item for item in draft.items if legality.place_fault(who, item, legality.places_for(item)[0])]
    shot = {item.ware.ammunition: item in useless for item in draft.items if isinstance(item.ware, Weapon)}
    symbols = {name for owner, names in SYMBOLS.items() for name in names if owner not in draft.classes}
    return useless + [
        item for item in draft.items if shot.get(item.ware.name) or (useless and item.ware.name in symbols)
    ]


def returned(draft: Draft, items: Sequence[Item]) -> Draft:
    return replace(draft, items=tuple([item for item in draft.items if item not in items]))


def finished_hero(whole: Draft, book: Rulebook) -> Hero:
    """For a draft that is `completed`."""
    hero = replace(hero_so_far(whole, book), **whole.looks(book))
    if whole.with_magic:
        hero = with_starting_magic(hero, book, MagicChance(whole.level, 100, whole.dice("magic")))
    return delving.coins_at_home(hero, book)


def usual_name(draft: Draft, book: Rulebook) -> str:
    return suggest_name(book, draft.race, draft.dice("name"))


def _with_pairing(draft: Draft, book: Rulebook) -> Draft:
    if draft.race and draft.classes and draft.overrule:
        return draft
    if draft.race and draft.classes and not pairing_fault(draft, book, draft.pairing):
        needed = scores.opening_trades(book, *draft.pairing, draft.untraded, draft.standing_trades)
        if needed is None:
            needed = scores.opening_trades(book, *draft.pairing, draft.untraded)
        return replace(draft, trades=tuple(needed or ()))
    among = [each for each in creation.pairings(book) if not pairing_fault(draft, book, each)]
    if not among:
        raise Refusal(f"No Kobold reaches level {draft.level}. Lower the level, or roll 3d6.")
    among = [each for each in among if each.race == draft.race] or among
    if draft.alignment:
        among = [
            each for each in among if not legality.alignment_fault(book, *each, draft.alignment)
        ] or among
    pairing = creation.suited(book, among, draft.untraded, draft.dice("pairing"))
    return replace(
        draft,
        chosen_race=draft.chosen_race if draft.kobold else pairing.race,
        classes=pairing.classes,
        trades=tuple(creation.best_trades(book, pairing, draft.untraded) or ()),
        hit_dice=None,
    )
