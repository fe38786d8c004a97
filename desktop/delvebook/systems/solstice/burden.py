"""Coming home laden: what would slow a character stays at home."""

from bisect import bisect_left

from msgspec.structs import replace

from delvebook.characters.hero import LedgerEntry
from delvebook.core.rulebook import Rulebook
from delvebook.core.wording import coin_words, listed
from delvebook.systems.solstice import delving, gear
from delvebook.systems.solstice.hero import Hero
from delvebook.systems.solstice.profile import Profile


def unburdened(before: Hero, laden: Hero, book: Rulebook) -> tuple[Hero, str]:
    """As fast as he was `before`, and what he left at home for that: coins, and heavy new things."""
    pace = delving.move(Profile(before.as_players_know(), book)).total

    def is_slowed(hero: Hero) -> bool:
        return delving.move(Profile(hero.as_players_know(), book)).total < pace

    def leaving(hero: Hero, coins: int) -> Hero:
        sp = min(coins, hero.sp)
        gp = min(coins - sp, hero.gp)
        return hero.noting(
            LedgerEntry(text="Left at home, to keep up the pace", gp=-gp, sp=-sp, home_gp=gp, home_sp=sp)
        )

    hero, left, carried = laden, [], laden.gp + laden.sp
    had = {item.id: item.count for item in before.carried}
    for item in sorted(laden.carried, key=lambda item: (item.magic is not None, -item.weight)):
        gained = item.count - had.get(item.id, 0)
        if gained > 0 and item.weight and is_slowed(leaving(hero, carried)):
            stored = replace(item, count=gained, place="at home")
            hero = gear.receive(gear.remove(hero, item.id, gained), stored)
            left.append(stored.counted_name)
    if is_slowed(hero):
        coins = bisect_left(range(carried), True, key=lambda coins: not is_slowed(leaving(hero, coins)))
        lighter = leaving(hero, coins)
        left += coin_words(hero.gp - lighter.gp, hero.sp - lighter.sp)
        hero = lighter
    return hero, listed(left)
