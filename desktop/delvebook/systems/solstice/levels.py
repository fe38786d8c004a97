"""Training, hit dice for a new level, and levels lost."""

from msgspec.structs import replace

from delvebook.characters.hero import LedgerEntry
from delvebook.core import limits
from delvebook.core.dice import Roller
from delvebook.core.errors import Refusal
from delvebook.core.rulebook import Rulebook
from delvebook.systems.solstice import tables
from delvebook.systems.solstice.hero import Advance, Hero, permitted
from delvebook.systems.solstice.legality import with_article
from delvebook.systems.solstice.profile import Career, Profile
from delvebook.systems.solstice.tables import ONE_LEVEL_AN_ADVENTURE


def _advance(hero: Hero, book: Rulebook, class_name: str, roller: Roller) -> Hero:
    level = limits.CHARACTER_LEVEL.check(hero.level_in(class_name) + 1)
    row = tables.level_row(book, tables.classes(book)[class_name].table, level)
    throws = (
        () if hero.race == tables.KOBOLD else (roller.faces(row.dice, 6, f"Hit dice, {class_name} {level}"),)
    )
    gained = Advance(character_class=class_name, dice=row.dice, pips=row.pips, throws=throws)
    return replace(hero, advances=(*hero.advances, gained))


def start_at(hero: Hero, book: Rulebook, level: int, roller: Roller, past_cap: bool = False) -> Hero:
    """A new character's levels, rolled one by one, with the least XP for them. A class stops at its cap."""
    race = tables.races(book)[hero.race]
    for step in range(2, level + 1):
        for name in hero.classes:
            if past_cap or step <= race.cap(name):
                hero = _advance(hero, book, name, roller)
    for career in Profile(hero, book).careers if level > 1 else ():
        hero = hero.noting(
            LedgerEntry(text=f"Began as {career.name} {career.level}", xp=career.row.xp, xp_class=career.name)
        )
    return hero


def training_fault(who: Profile, career: Career) -> str:
    if career.next_xp is None:
        return f"{with_article(who.race.name)} stops at {career.name} {career.cap}."
    goal = f"{career.name} {career.level + 1}"
    if not career.may_train:
        return f"{goal} needs {career.next_xp:,} XP: {career.next_xp - career.xp:,} to go."
    latest = next(
        (entry for entry in reversed(who.hero.ledger) if entry.kind == "training" or entry.xp > 0), None
    )
    if latest and latest.kind == "training" and who.book.setting(ONE_LEVEL_AN_ADVENTURE):
        return "By this campaign's house rules, only one level is gained after each adventure."
    if (cost := career.training_cost) > who.hero.funds:
        return f"Training to {goal} costs {cost:,} gp, and there is only {who.hero.funds:,}."
    return ""


def train(hero: Hero, book: Rulebook, class_name: str, roller: Roller, overrule: bool = False) -> Hero:
    """S48: one level, paid for first. A referee who overrules takes what gold there is, up to the cost."""
    who = Profile(hero, book)
    career = who.careers[hero.classes.index(class_name)]
    hero = permitted(hero, training_fault(who, career), overrule)
    what = f"Training to {class_name} {career.level + 1}"
    hero = hero.paying(min(career.training_cost, hero.funds), what, kind="training")
    return _advance(hero, book, class_name, roller)


def may_reroll(hero: Hero) -> bool:
    return bool(hero.advances) and len(hero.advances[-1].throws) == 1


def reroll_hit_dice(hero: Hero, roller: Roller) -> Hero:
    """S12: the newest level's dice again. The better total stands."""
    if not may_reroll(hero):
        raise Refusal("A Style Point re-rolls the hit dice of the newest level, once, and a Kobold has none.")
    last = hero.advances[-1]
    again = replace(
        last, throws=(*last.throws, roller.faces(last.dice, 6, "Hit dice again, for a Style Point"))
    )
    return replace(hero, advances=(*hero.advances[:-1], again))


def lose_level(hero: Hero, book: Rulebook, drained: bool) -> Hero:
    """Takes back the newest level and its hit points. A drain leaves the least XP for the level below."""
    if not hero.advances:
        raise Refusal("There is no level to lose: this character is at first level.")
    name = hero.advances[-1].character_class
    hero = replace(hero, advances=hero.advances[:-1])
    career = Profile(hero, book).careers[hero.classes.index(name)]
    lost = min(0, career.row.xp - career.xp) if drained else 0
    text = f"{'Drained' if drained else 'Put back'} to {name} {career.level}"
    return hero.noting(LedgerEntry(text=text, xp=lost, xp_class=name))
