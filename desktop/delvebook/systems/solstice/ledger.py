"""Gold and XP, each change of which is a dated line."""

from msgspec.structs import replace

from delvebook.core.errors import Refusal
from delvebook.systems.solstice.hero import Entry, Hero
from delvebook.systems.solstice.wares import MOST


def funds(hero: Hero) -> int:
    return hero.gp + hero.home_gp


def pay(hero: Hero, gp: int, what: str, *, training: bool = False) -> Hero:
    """From the purse, then from the gold at home. S39: there is no credit."""
    if gp > funds(hero):
        raise Refusal(f"{what} costs {gp:,} gp, and there is only {funds(hero):,} gp to pay with.")
    from_purse = min(gp, max(0, hero.gp))
    return hero.noting(Entry(text=what, gp=-from_purse, home_gp=from_purse - gp, training=training))


def give(giver: Hero, giver_name: str, taker: Hero, taker_name: str, gp: int) -> tuple[Hero, Hero]:
    return pay(giver, gp, f"A gift to {taker_name}"), enter(
        taker, Entry(text=f"A gift from {giver_name}", gp=gp)
    )


def enter(hero: Hero, entry: Entry) -> Hero:
    return _sound(hero.noting(entry))


def correct(hero: Hero, line: int, entry: Entry | None) -> Hero:
    """Puts a line right or, given none, strikes it out."""
    mended = (entry,) if entry else ()
    return _sound(replace(hero, ledger=(*hero.ledger[:line], *mended, *hero.ledger[line + 1 :])))


def count_coins(hero: Hero, gp: int, sp: int, home_gp: int, home_sp: int) -> Hero:
    """Sets the coins to what the player says they are, with a line for the difference."""
    entry = Entry(
        text="Coins counted",
        gp=gp - hero.gp,
        sp=sp - hero.sp,
        home_gp=home_gp - hero.home_gp,
        home_sp=home_sp - hero.home_sp,
    )
    if not any((entry.gp, entry.sp, entry.home_gp, entry.home_sp)):
        return hero
    if entry.gp == -entry.home_gp and entry.sp == -entry.home_sp:
        entry = replace(entry, text="Coins moved between purse and home")
    return enter(hero, entry)


def _sound(hero: Hero) -> Hero:
    totals = {
        "gold in the purse": hero.gp,
        "silver in the purse": hero.sp,
        "gold at home": hero.home_gp,
        "silver at home": hero.home_sp,
        **{f"{name} XP": hero.xp_in(name) for name in hero.classes},
    }
    for what, total in totals.items():
        if not 0 <= total <= MOST:
            raise Refusal(f"That would bring the {what} to {total:,}. It must be from 0 to {MOST:,}.")
    return hero
