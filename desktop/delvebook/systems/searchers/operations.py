"""The edits that only a Searchers character can have, and his replacement."""

from msgspec.structs import replace

from delvebook.characters.character import Character
from delvebook.characters.death import DeathRules
from delvebook.characters.editing import Editing
from delvebook.core.dice import fresh_seed
from delvebook.core.records import Change
from delvebook.systems.requests import CharacterRequest
from delvebook.systems.searchers.creation import Draft, make
from delvebook.systems.searchers.hero import Searcher, at_level


def set_level(at: Editing, level: int) -> Change:
    return at.with_hero(f"Set level {level}", at_level(at.hero(Searcher), level))


def set_race(at: Editing, race: str) -> Change:
    return at.with_hero("Change race", replace(at.hero(Searcher), race=race))


def set_class(at: Editing, name: str) -> Change:
    return at.with_hero("Change class", replace(at.hero(Searcher), calling=name))


def set_age(at: Editing, years_aged: int) -> Change:
    return at.with_hero("Change age", replace(at.hero(Searcher), years_aged=years_aged), merge_key="age")


def write_spells(character: Character, spells: tuple[str, ...]) -> Change:
    hero = replace(Searcher.of(character), spells=spells)
    return Change(f"Edit the spells of {character.name}", [hero.stored_in(character)])


class SearchersDeaths(DeathRules):
    def replacement(self, at: Editing) -> str:
        made = make(CharacterRequest(), at.book, at.roller.unasked)
        at.put(replace(made, player=at.character.player))
        return made.id

    def successor_draft(self, at: Editing) -> Draft:
        return Draft(seed=fresh_seed(), player=at.character.player)
