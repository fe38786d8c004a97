"""Levels, oaths and funerals."""

from collections.abc import Mapping
from datetime import date

from msgspec.structs import replace

from delvebook.characters.character import Character
from delvebook.characters.hero import LedgerEntry
from delvebook.core.dice import Roller
from delvebook.core.errors import Refusal
from delvebook.core.rulebook import Rulebook
from delvebook.systems.gearing.creation import roll_hit_dice
from delvebook.systems.gearing.hero import Adventurer, KeptOath
from delvebook.systems.gearing.tables import OATH_A_NIGHT, level_at, rank


def levels_due(hero: Adventurer, book: Rulebook) -> int:
    return max(0, level_at(hero.xp, book) - hero.level)


def advance(hero: Adventurer, book: Rulebook, roller: Roller) -> Adventurer:
    needed = rank(hero.level + 1, book).xp
    if hero.xp < needed:
        raise Refusal(f"Level {hero.level + 1} needs {needed:,} XP, which is {needed - hero.xp:,} more.")
    return replace(hero, hit_rolls=(*hero.hit_rolls, roll_hit_dice(hero.level + 1, book, roller)))


def lose_level(hero: Adventurer) -> Adventurer:
    if hero.level == 1:
        raise Refusal("There is no level below the first.")
    return replace(hero, hit_rolls=hero.hit_rolls[:-1])


def exploration_xp(new_places: int) -> int:
    """10 for the first new room or hex of a delve, 20 for the second, and so on (G8)."""
    return 5 * new_places * (new_places + 1)


def oath_xp(hero: Adventurer, book: Rulebook) -> int:
    """G10."""
    return rank(hero.level, book).xp or rank(2, book).xp // 2


def oath_terms(hero: Adventurer, book: Rulebook) -> str:
    return f"Once fulfilled, it is worth {oath_xp(hero, book):,} XP. Until then, treasure gives half XP."


def why_oath_must_wait(hero: Adventurer, book: Rulebook) -> str:
    if not hero.oath.strip():
        return "No oath has been sworn."
    if book.setting(OATH_A_NIGHT):
        if any(kept.day == date.today() for kept in hero.oaths_kept):
            return "One oath has been fulfilled today already, and the limit is one a game night."
    elif any(kept.level == hero.level for kept in hero.oaths_kept):
        return f"One oath has been fulfilled at level {hero.level} already, and the limit is one a level."
    return ""


def fulfil_oath(hero: Adventurer, book: Rulebook) -> Adventurer:
    if reason := why_oath_must_wait(hero, book):
        raise Refusal(reason)
    words = hero.oath.strip()
    return replace(
        hero,
        oath="",
        oaths_kept=(*hero.oaths_kept, KeptOath(words, hero.level, date.today())),
    ).gaining(f"Oath fulfilled: {words}", oath_xp(hero, book))


def xp_unmourned(dead_id: str, heroes: Mapping[str, Adventurer]) -> int:
    """From everyone's ledger, so that striking a funeral out frees its XP again."""
    bought = sum(entry.xp for hero in heroes.values() for entry in hero.ledger if entry.from_id == dead_id)
    return max(0, heroes[dead_id].xp - bought)


def mourn(mourner: Adventurer, dead: Character, heroes: Mapping[str, Adventurer], silver: int) -> Adventurer:
    """The mourner, having bought that much of the dead character's XP (G12)."""
    if not 0 <= silver <= (left := xp_unmourned(dead.id, heroes)):
        raise Refusal(f"Only {left:,} XP of {dead.name} can still be bought, not {silver:,}.")
    return mourner.entering(
        LedgerEntry(text=f"Funeral of {dead.name}", xp=silver, sp=-silver, from_id=dead.id)
    )
