"""Hirelings, and replacements for the dead."""

from msgspec.structs import replace

from delvebook.characters.character import Character
from delvebook.core.dice import Roller
from delvebook.core.limits import Limit
from delvebook.core.records import Change, Records
from delvebook.core.rulebook import Rulebook
from delvebook.core.wording import counted
from delvebook.systems.gearing.hero import Adventurer
from delvebook.systems.gearing.plugin import RULES
from delvebook.systems.interface import CharacterRequest

HIRED_AT_ONCE = Limit("The number of hirelings taken on at once", 1, 20)
GOOD_DEATH_LEVEL = 2


def hire(employer: Character, count: int, book: Rulebook, roller: Roller) -> Change:
    """Each is rolled and equipped like any character. The rules set no wage."""
    hired = []
    for _ in range(HIRED_AT_ONCE.check(count)):
        made = replace(RULES.make(CharacterRequest(), book, roller), player=employer.player)
        hired.append(RULES.with_hero(made, replace(RULES.hero(made), hireling=True, employer_id=employer.id)))
    master = RULES.hero(employer)
    master = replace(master, hireling_ids=(*master.hireling_ids, *(each.id for each in hired)))
    return Change(f"Hire {counted(count, 'hireling')}", [RULES.with_hero(employer, master), *hired])


def dismiss(hireling: Character) -> Change:
    free = replace(RULES.hero(hireling), employer_id="")
    return Change(f"Dismiss {hireling.name}", [RULES.with_hero(hireling, free)])


def replacement_level(dead: Adventurer) -> int:
    """G13."""
    return GOOD_DEATH_LEVEL if dead.died_well else 1


def replacement(dead: Character, book: Rulebook, roller: Roller) -> Character:
    made = RULES.make(CharacterRequest(level=replacement_level(RULES.hero(dead))), book, roller)
    return replace(made, player=dead.player)


def replacing(dead: Character, records: Records, book: Rulebook, roller: Roller) -> Change:
    """The newcomer is the last that it puts. A hireling's place is filled by another."""
    hero = RULES.hero(dead)
    employer = records.find(Character, hero.employer_id)
    if employer and not employer.dead:
        newcomers = list(hire(employer, 1, book, roller).put)
    else:
        made = replacement(dead, book, roller)
        newcomers = [RULES.with_hero(made, replace(RULES.hero(made), hireling=hero.hireling))]
    return Change(f"Replace {dead.name}", [dead, *newcomers])
