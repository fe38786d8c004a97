"""Rolling a party: characters who fill its roles and can adventure together."""

from collections.abc import Mapping
from typing import Any

from msgspec import Struct

from delvebook.characters.character import Character
from delvebook.core.dice import Roller
from delvebook.core.limits import CHARACTER_LEVEL, Limit
from delvebook.core.rulebook import Rulebook
from delvebook.core.wording import match_name
from delvebook.systems import rule_set
from delvebook.systems.requests import CharacterRequest

PARTY_SIZE = Limit("The size of a party", 1, 60)
GOLD = {"Usual": 100, "Lean": 50, "Rich": 200}
MAGIC = {"Usual": 100, "None": 0, "Plenty": 200}
_TRIES_FOR_A_NEW_NAME = 8


class PartyRequest(Struct, frozen=True, kw_only=True):
    system: str
    count: int = 6
    level: int = 1
    mix: str = "Balanced"
    gold: str = "Usual"
    magic: str = "Usual"


def roll_party(
    party: PartyRequest, book: Rulebook, seed: int, kept: Mapping[int, Character] | None = None
) -> list[Character]:
    """Those who are `kept` stay in their seats, counted from 0, and the others are rolled to suit them."""
    rules = rule_set(party.system)
    roles = rules.guide.mixes[match_name(party.mix, rules.guide.mixes, "mix")]
    wanted = CharacterRequest(
        level=CHARACTER_LEVEL.check(party.level),
        wealth=GOLD[match_name(party.gold, GOLD, "amount of gold")],
        magic=MAGIC[match_name(party.magic, MAGIC, "amount of magic")],
    )
    seats = range(PARTY_SIZE.check(party.count))
    seated = {seat: each for seat, each in (kept or {}).items() if seat in seats}
    heroes: list[Any] = [rules.hero(each) for each in seated.values()]
    for seat in [seat for seat in seats if seat not in seated]:
        taken = {each.name.split()[0] for each in seated.values()}
        for attempt in range(_TRIES_FOR_A_NEW_NAME):
            roller = Roller(seed, seat, attempt)
            made = rules.make(
                rules.guide.recruit(roles[seat % len(roles)], wanted, heroes, book, roller), book, roller
            )
            hero = rules.hero(made)
            twin = any(hero.background == other.background or hero.quirk == other.quirk for other in heroes)
            if made.name.split()[0] not in taken and not twin:
                break
        seated[seat] = made
        heroes.append(hero)
    return [seated[seat] for seat in seats]
