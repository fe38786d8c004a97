"""Which of two campaigns has changed which part of a character, since he last passed between them."""

from collections.abc import Sequence
from zlib import crc32

import msgspec
from msgspec.structs import asdict, replace

from delvebook.characters.character import Arrival, Character
from delvebook.characters.hero import LOOKS, BaseHero
from delvebook.operations.characters import hero_of

_OWN_PARTS = ("name", "player", "notes")
_HERO_PARTS = (*LOOKS, "wounds")
"""These and `_OWN_PARTS` can each be kept alone, and so can each thing in his gear."""
_THING = "gear "
_REST = "numbers"
"""The ledger and all else. His gear goes with any change to it, as a sword does with its price."""


def _marks(character: Character) -> dict[str, int]:
    """Only of what his player knows, since they travel with the player's copy."""
    hero = hero_of(character).as_players_know()
    rest = {name: value for name, value in asdict(hero.holding([])).items() if name not in hero.standing}
    parts = {name: getattr(character, name) for name in _OWN_PARTS}
    parts |= {name: rest.pop(name) for name in _HERO_PARTS}
    parts[_REST] = rest, character.dead
    for each in hero.held:
        parts.setdefault(_THING + each.id, []).append((each.thing, each.in_use))
    return {name: crc32(msgspec.json.encode(value, order="sorted")) for name, value in parts.items()}


def arrival(sent: Character, original: Character | None) -> Arrival:
    journeys = [each.arrival.journey for each in (sent, original) if each and each.arrival]
    return Arrival(max(journeys, default=0) + 1, _marks(sent))


def having_given(before: Character, after: Character) -> Character:
    """`after`, noting that what has changed in him was his player's doing."""
    was, now = _marks(before), _marks(after)
    changed = {name: now.get(name) for name in was if was[name] != now.get(name)}
    return replace(after, given_up=tuple((dict(before.given_up) | changed).items()))


def changed_here(
    original: Character, sent: Character, former: Sequence[Character]
) -> tuple[list[str], list[str]]:
    """The parts that have changed here and differ in the copy: those that only we changed, and the others.

    The last arrival says what both once had. A look that he once had here is also no news.
    """
    ours, theirs = _marks(original), _marks(sent)
    arrivals = [each.arrival for each in (sent, original) if each.arrival]
    shared = max(arrivals, key=lambda each: each.journey).marks if arrivals else ours
    past = [hero_of(each) for each in former if each.id == sent.id]
    stale = {name for name in LOOKS for hero in past if getattr(hero, name) == getattr(hero_of(sent), name)}
    shared = shared | {name: theirs[name] for name in stale}
    changed = [name for name in ours | theirs if ours.get(name) not in (shared.get(name), theirs.get(name))]
    if _has_been_paid(sent, original):
        # Both may have parted with one thing, so that he is paid for what someone else has here.
        changed += [
            name
            for name in shared
            if name.startswith(_THING) and ours.get(name) == theirs.get(name) != shared[name]
        ]
    changed = [name for name in changed if (name, ours.get(name)) not in original.given_up]
    kept = [name for name in changed if name != _REST and theirs.get(name) == shared.get(name)]
    return kept, [name for name in changed if name not in kept]


def _has_been_paid(sent: Character, original: Character) -> bool:
    """Whether the copy's ledger has a new line such as a sale makes."""
    known = hero_of(original).ledger
    return any(each.gp + each.sp > 0 and not each.xp for each in hero_of(sent).ledger if each not in known)


def merged(
    original: Character, sent: Character, whole: Character, former: Sequence[Character]
) -> tuple[Character, list[str]]:
    """`whole` is `sent` with its secrets. It gets the changes made here, but for those that are named."""
    kept, undone = changed_here(original, sent, former)
    ours, hero = hero_of(original), hero_of(whole)
    hero = replace(hero, **{name: getattr(ours, name) for name in kept if name in _HERO_PARTS})
    lost = [
        LOOKS.get(name, name).lower() for name in undone if name != "notes" and not name.startswith(_THING)
    ]
    if things := {name.removeprefix(_THING) for name in (*kept, *undone) if name.startswith(_THING)}:
        collides = any(name == _REST or name.startswith(_THING) for name in undone)
        if not collides and (equipped := _with_things_of(hero, ours, things)):
            hero = equipped
        else:
            lost.append("gear")
    own = {name: getattr(original, name) for name in kept if name in _OWN_PARTS}
    # A copy whose notes merely stop short may be from before the rest was written.
    if "notes" in undone or original.notes.startswith(sent.notes) or not (sent.arrival or original.arrival):
        own["notes"] = _both_notes(original.notes, sent.notes)
    return replace(hero.stored_in(whole), **own), lost


def _with_things_of(hero: BaseHero, ours: BaseHero, ids: set[str]) -> BaseHero | None:
    """With those things as we have them, unless each side has taken up something of its own."""
    mine = [each for each in ours.held if each.id in ids]
    theirs = [each for each in hero.held if each.id not in ids]
    used_here = {each.id for each in ours.held if each.in_use}
    if any(each.in_use for each in mine) and any(each.in_use and each.id not in used_here for each in theirs):
        return None
    places = {each.id: place for place, each in enumerate(hero.held)}
    return hero.holding(sorted([*theirs, *mine], key=lambda each: places.get(each.id, len(hero.held))))


def _both_notes(ours: str, theirs: str) -> str:
    """Ours, and then each line of theirs that it lacks."""
    if ours.startswith(theirs) or theirs.startswith(ours):
        return max(ours, theirs, key=len)
    lines = ours.split("\n")
    return "\n".join([*lines, *[line for line in theirs.split("\n") if line not in lines]])
