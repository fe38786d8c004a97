"""The edits that only Gearing's characters can have: levels, oaths, hirelings and a good death."""

from msgspec.structs import replace

from delvebook.characters.character import Character
from delvebook.characters.death import Death, DeathRules, DeathTerms
from delvebook.characters.editing import Editing
from delvebook.core.dice import Roller, fresh_seed
from delvebook.core.limits import Limit
from delvebook.core.records import Change
from delvebook.core.rulebook import Rulebook
from delvebook.core.wording import counted
from delvebook.systems.gearing import experience
from delvebook.systems.gearing.creation import GOOD_DEATH_LEVEL, Draft, make
from delvebook.systems.gearing.hero import Adventurer
from delvebook.systems.requests import CharacterRequest

HIRED_AT_ONCE = Limit("The number of hirelings taken on at once", 1, 20)


def advance(at: Editing) -> Change:
    return at.with_hero("Advance a level", experience.advance(at.hero(Adventurer), at.book, at.roller))


def lose_level(at: Editing) -> Change:
    return at.with_hero("Lose a level", experience.lose_level(at.hero(Adventurer)))


def fulfil_oath(at: Editing) -> Change:
    return at.with_hero("Fulfil an oath", experience.fulfil_oath(at.hero(Adventurer), at.book))


def set_hireling(at: Editing, hireling: bool) -> Change:
    hero = replace(at.hero(Adventurer), hireling=hireling, employer_id="")
    return at.with_hero("Make a hireling" if hireling else "Make a full character", hero)


def hire(at: Editing, count: int) -> Change:
    """Each is rolled and equipped like any character. The rules set no wage."""
    for _ in range(HIRED_AT_ONCE.check(count)):
        _take_on(at, at.character)
    return at.change(f"Hire {counted(count, 'hireling')}")


def dismiss(at: Editing, hireling_id: str) -> Change:
    hireling = at.get(Character, hireling_id)
    at.put(replace(Adventurer.of(hireling), employer_id="").stored_in(hireling))
    return at.change(f"Dismiss {hireling.name}")


def _take_on(at: Editing, employer: Character) -> str:
    made = _newcomer(employer, 1, at.book, at.roller.unasked)
    master = Adventurer.of(employer)
    at.put(replace(master, hireling_ids=(*master.hireling_ids, made.id)).stored_in(employer))
    at.put(replace(Adventurer.of(made), hireling=True, employer_id=employer.id).stored_in(made))
    return made.id


def _newcomer(beside: Character, level: int, book: Rulebook, roller: Roller) -> Character:
    made = make(CharacterRequest(level=level), book, roller)
    return replace(made, player=beside.player)


def replacement_level(dead: Adventurer) -> int:
    """G13."""
    return GOOD_DEATH_LEVEL if dead.died_well else 1


def replacement(dead: Character, book: Rulebook, roller: Roller) -> Character:
    return _newcomer(dead, replacement_level(Adventurer.of(dead)), book, roller)


class GearingDeaths(DeathRules):
    def terms(self, at: Editing) -> DeathTerms:
        if (hero := at.hero(Adventurer)).hireling:
            return DeathTerms(outcome="Another hireling is rolled and equipped.", has_wizard=False)
        reward = f"A good death: the replacement starts at level {GOOD_DEATH_LEVEL}"
        return DeathTerms(good_death=reward, died_well=hero.died_well)

    def bury(self, at: Editing, death: Death) -> None:
        at.put(
            replace(at.hero(Adventurer), died_well=death.died_well).stored_in(
                replace(at.character, dead=True)
            )
        )

    def replacement(self, at: Editing) -> str:
        """A hireling's place is filled by another."""
        hero = at.hero(Adventurer)
        if (employer := at.find(Character, hero.employer_id)) and not employer.dead:
            return _take_on(at, employer)
        made = replacement(at.character, at.book, at.roller.unasked)
        at.put(replace(Adventurer.of(made), hireling=hero.hireling).stored_in(made))
        return made.id

    def successor_draft(self, at: Editing) -> Draft:
        return Draft(
            seed=fresh_seed(), level=replacement_level(at.hero(Adventurer)), player=at.character.player
        )
