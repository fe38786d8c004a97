"""Hiring henchmen and monsters, and their morale. The subject of each `Editing` is the entourage."""

from typing import NamedTuple

from msgspec import Struct
from msgspec.structs import replace

from delvebook.characters.character import new_character
from delvebook.characters.editing import Editing
from delvebook.core.dice import Breakdown, Roller, Term
from delvebook.core.errors import Illegal, Refusal
from delvebook.core.records import Change
from delvebook.core.rulebook import Band, Rulebook
from delvebook.systems.hit_dice import parse_hit_dice
from delvebook.systems.requests import CharacterRequest
from delvebook.systems.solstice import entourage, tables
from delvebook.systems.solstice.dungeon import DUNGEON
from delvebook.systems.solstice.hero import Hero, Monster
from delvebook.systems.solstice.lineup import SYSTEM, Lineup, Member, put_member
from delvebook.systems.solstice.making.orders import check_order, made_to_order, roll_loyalty
from delvebook.systems.solstice.profile import held_to


class Pay(Struct, frozen=True):
    name: str
    fee: int
    """For each level."""
    loyalty: int


class HiringReaction(Band, frozen=True, kw_only=True):
    result: str
    accepts: bool = False
    loyalty: int = 0


class LoyaltyRow(Band, frozen=True, kw_only=True):
    morale: int = 0
    instead: str = ""

    def __str__(self) -> str:
        return self.instead or f"{self.morale:+}"


class MoraleRow(Band, frozen=True, kw_only=True):
    result: str


class Hiring(NamedTuple):
    hired: list[Member]
    refusals: list[str]
    """How each candidate who turned the offer down reacted."""
    stopped: str
    """Why fewer were hired than were asked for."""


def pay_offers(book: Rulebook) -> tuple[Pay, ...]:
    return book.rows("solstice_entourage.pay", Pay)


def loyalty_row(book: Rulebook, loyalty: int) -> LoyaltyRow:
    return book.band("solstice_entourage.loyalty", LoyaltyRow, loyalty)


def morale_table(book: Rulebook) -> tuple[MoraleRow, ...]:
    return book.rows("solstice_entourage.morale", MoraleRow)


def newcomer(name: str, hero: Hero) -> Member:
    return Member(new_character(SYSTEM, name, hero), hero)


def _leader(at: Editing) -> Member:
    return Lineup.get(at, at.subject_id).leader()


def _react(at: Editing) -> HiringReaction:
    bonus = tables.score_row(at.book, _leader(at).hero.score("CHA")).reaction
    reaction = at.book.roll("solstice_entourage.reaction", HiringReaction, at.roller, bonus)
    at.roller.note(reaction.result)
    return reaction


def _check_offer(at: Editing, level: int, offer: Pay) -> None:
    lineup = Lineup.get(at, at.subject_id)
    if (fault := entourage.role_fault(lineup, at.book, "Henchman", level)) and not at.overrule:
        raise Illegal(fault)
    leader, fee = lineup.leader(), offer.fee * level
    if fee > leader.hero.funds:
        raise Refusal(f"The fee is {fee:,} gp, and {leader.name} has {leader.hero.funds:,}.")


def hire(at: Editing, count: int, order: CharacterRequest, offer: Pay) -> tuple[Change, Hiring]:
    """S53: candidates are seen until enough accept, or the leader's Charisma or gold gives out."""
    living = Lineup.get(at, at.subject_id).living
    if not order.race and any("Templar" in each.hero.classes for each in living):
        order = replace(order, alignment="Lawful")
    order = replace(order, henchman=True)
    check_order(order, at.book)
    hired, refusals, stopped = list[Member](), list[str](), ""
    while len(hired) < count:
        try:
            _check_offer(at, order.level, offer)
        except Refusal as refusal:
            if not hired:
                raise
            stopped = str(refusal)
            break
        while not (reaction := _react(at)).accepts:
            refusals.append(reaction.result)
        hired.append(_engage(at, newcomer(*made_to_order(order, at.book, at.roller)), offer, reaction))
    return at.change("Hire a henchman" if count == 1 else "Hire henchmen"), Hiring(hired, refusals, stopped)


def _engage(at: Editing, recruit: Member, offer: Pay, reaction: HiringReaction) -> Member:
    leader, fee = _leader(at), offer.fee * recruit.hero.level
    terms = Term(offer.name.lower(), offer.loyalty), Term("reaction", reaction.loyalty)
    loyalty = roll_loyalty(at.roller, entourage.charisma_term(leader.hero, at.book), *terms)
    recruit = Member(
        replace(recruit.character, entourage_id=at.subject_id, player=leader.character.player),
        replace(recruit.hero, loyalty=loyalty, fee=fee),
    )
    joined = entourage.enrol(at, at.book, at.subject_id, recruit, "Henchman", at.roller, overrule=True)
    put_member(
        at, leader.character, leader.hero.paying(fee, f"Hiring {recruit.name}") if fee else leader.hero
    )
    return joined


def monster_stats(
    book: Rulebook, hit_dice: str, ac: int, move: str, damage: str, special: str, roller: Roller
) -> Monster:
    dice = parse_hit_dice(hit_dice)[0]
    rolled = roller.roll(f"{dice.dice}d6" if dice.dice else "1d3" if dice.half else "1", "Hit points")
    return Monster(
        hit_dice=str(dice),
        level=max(1, dice.dice),
        hit_points=DUNGEON.hit_points(dice, rolled),
        ac=ac,
        move=move.strip() or "12",
        fc=DUNGEON.attack(dice, book),
        damage=DUNGEON.damage(dice, damage.strip(), book),
        special=special.strip(),
    )


def monstrous_recruit(name: str, kind: str, alignment: str, monster: Monster) -> Member:
    """Its scores are never shown. They are middling, so that they change nothing."""
    if not kind.strip():
        raise Refusal("Say what kind of monster it is, such as Ogre.")
    hero = Hero(race=kind.strip(), classes=(), scores=(10,) * 6, alignment=alignment, monster=monster)
    return newcomer(name.strip() or hero.race, hero)


def recruit_monster(at: Editing, recruit: Member, offer: Pay) -> Change:
    """There is only the one candidate, so its reaction stands unless the referee overrules it."""
    _check_offer(at, recruit.hero.level, offer)
    reaction = _react(at)
    if not (reaction.accepts or at.overrule):
        raise Illegal(f"The reaction roll is {at.roller.log[-1].total}: {recruit.name} is {reaction.result}.")
    _engage(at, recruit, offer, reaction)
    return at.change("Take on a monster")


def check_morale(
    book: Rulebook, loyalty: int, situation: int, roller: Roller
) -> tuple[Breakdown | None, str]:
    """S55: the roll, unless loyalty settles it without one, and what comes of it. For the referee alone."""
    row = loyalty_row(book, loyalty)
    if row.instead:
        return None, row.instead
    terms = (
        Term("2d6", roller.roll("2d6", "Morale")),
        Term("loyalty", row.morale),
        Term("situation", situation),
    )
    total = Breakdown.sum(*held_to(2, 12, *terms))
    return total, book.band("solstice_entourage.morale", MoraleRow, total.total).result
