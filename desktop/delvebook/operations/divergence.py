"""Which of two campaigns has changed which part of a character, since he last passed between them."""

from zlib import crc32

import msgspec
from msgspec.structs import asdict

from delvebook.characters.character import Arrival, Character
from delvebook.characters.hero import LOOKS
from delvebook.operations.characters import hero_of

OWN_PARTS = ("name", "player", "notes")
HERO_PARTS = (*LOOKS, "wounds")
"""These and `OWN_PARTS` can each be kept alone. The rest hangs together, as a sword and its price do."""
_REST = "gear or numbers"


def _marks(character: Character) -> dict[str, int]:
    """Only of what his player knows, since they travel with the player's copy."""
    hero = hero_of(character).as_players_know()
    rest = {name: value for name, value in asdict(hero).items() if name not in hero.standing}
    parts = {name: getattr(character, name) for name in OWN_PARTS}
    parts |= {name: rest.pop(name) for name in HERO_PARTS}
    parts[_REST] = rest, character.dead
    return {name: crc32(msgspec.json.encode(value, order="sorted")) for name, value in parts.items()}


def arrival(sent: Character, original: Character | None) -> Arrival:
    journeys = [each.arrival.journey for each in (sent, original) if each and each.arrival]
    return Arrival(max(journeys, default=0) + 1, _marks(sent))


def changed_here(original: Character, sent: Character) -> tuple[list[str], list[str]]:
    """The parts that have changed here and differ in the copy: those that can be kept, and the others."""
    if not (arrivals := [each.arrival for each in (sent, original) if each.arrival]):
        return [], []
    shared, ours, theirs = max(arrivals, key=lambda each: each.journey).marks, _marks(original), _marks(sent)
    changed = [name for name, mark in ours.items() if mark not in (shared.get(name), theirs[name])]
    kept = [name for name in changed if name != _REST and theirs[name] == shared.get(name)]
    return kept, [name for name in changed if name not in kept]
