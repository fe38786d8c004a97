"""Hirelings, and replacements for the dead."""

from msgspec.structs import replace

from delvebook.characters.character import Character
from delvebook.core.dice import Roller
from delvebook.core.limits import Limit
from delvebook.core.records import Change, Records
from delvebook.core.rulebook import Rulebook
from delvebook.core.wording import counted
from delvebook.systems.gearing import creation
from delvebook.systems.gearing.hero import Adventurer
from delvebook.systems.requests import CharacterRequest

HIRED_AT_ONCE = Limit("The number of hirelings taken on at once", 1, 20)
GOOD_DEATH_LEVEL = 2


def hire(employer: Character, count: int, book: Rulebook, roller: Roller) -> Change:
    """Each is rolled and equipped like any character. The rules set no wage."""
    hired = []
    for _ in range(HIRED_AT_ONCE.check(count)):
        made = replace(creation.make(CharacterRequest(), book, roller), player=employer.player)
        hired.append(replace(Adventurer.of(made), hireling=True, employer_id=employer.id).stored_in(made))
    master = Adventurer.of(employer)
    master = replace(master, hireling_ids=(*master.hireling_ids, *(each.id for each in hired)))
    return Change(f"Hire {counted(count, 'hireling')}", [master.stored_in(employer), *hired])


def dismiss(hireling: Character) -> Change:
    free = replace(Adventurer.of(hireling), employer_id="")
    return Change(f"Dismiss {hireling.name}", [free.stored_in(hireling)])


def replacement_level(dead: Adventurer) -> int:
    """G13."""
    return GOOD_DEATH_LEVEL if dead.died_well else 1


def replacement(dead: Character, book: Rulebook, roller: Roller) -> Character:
    made = creation.make(CharacterRequest(level=replacement_level(Adventurer.of(dead))), book, roller)
    return replace(made, player=dead.player)


def replacing(dead: Character, records: Records, book: Rulebook, roller: Roller) -> Change:
    """The newcomer is the last that it puts. A hireling's place is filled by another."""
    hero = Adventurer.of(dead)
    employer = records.find(Character, hero.employer_id)
    if employer and not employer.dead:
        newcomers = list(hire(employer, 1, book, roller).put)
    else:
        made = replacement(dead, book, roller)
        newcomers = [replace(Adventurer.of(made), hireling=hero.hireling).stored_in(made)]
    return Change(f"Replace {dead.name}", [dead, *newcomers])
