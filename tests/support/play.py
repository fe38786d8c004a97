"""A table to play at: a small campaign in memory, and dice that show what a test says."""

from msgspec.structs import replace

from delvebook.core.dice import DiceNeeded, Roller
from delvebook.core.records import Records
from delvebook.dungeon.level import Level, Room
from delvebook.dungeon.monster import Coins, Group, Monster
from delvebook.play import encounters
from delvebook.play.clock import aftermath
from delvebook.play.delve import Delve
from delvebook.play.session import PlaySession
from delvebook.systems import rule_set
from tests.support.records import BOOK, character

ORC = Monster(name="Orc", hd="1", ac="6", number="2")


def solstice(name="Brokk", race="Human", calling="Fighting Man", scores=(10,) * 6, gear=("Sword",), **order):
    calling = None if race in ("Elf", "Faun") else calling
    return character(
        name, "solstice", race=race, character_class=calling, abilities=scores, gear=gear, **order
    )


def changed(who, **fields):
    rules = rule_set(who.system)
    return rules.with_hero(who, replace(rules.hero(who), **fields))


def group(*hp, sp=0, **monster):
    return Group(replace(ORC, **monster), hp, Coins(sp=sp))


def lair(*groups, system="solstice", depth=1, **room):
    level = Level(
        id="den", dungeon_id="The Barrow", name="Den", depth=depth, seed=1, system=system, table=(ORC,)
    )
    return [level, Room(id="den/1", key="1", monsters=groups, has_monster=bool(groups), **room)]


class Table:
    def __init__(self, *party, foes=(), more=(), **room):
        system = party[0].system if party else "solstice"
        delve = Delve(party=tuple(each.id for each in party))
        self.records = Records.of(*party, *more, *lair(*foes, system=system, **room), delve)
        self.session = PlaySession(self.records, BOOK)
        if foes:
            self.do(lambda at, dice: encounters.enter_room(at, "den/1", dice))

    def do(self, act, *faces):
        """The act must use every face, and ask for no more."""
        dice = Roller(typed=faces)
        change, result = self.session.attempt("Test", lambda: act(self.session, dice))
        try:
            dice.throw(1, 1_000, "")
        except DiceNeeded:
            self.records.apply(change)
            return result
        raise AssertionError(f"Not all of {faces} were rolled")

    def who(self, name):
        return next(each for each in (*self.session.party, *self.session.monsters) if each.name == name)

    def hero(self, name):
        stored = self.session.character(self.who(name).id)
        return rule_set(stored.system).hero(stored)

    def checks(self, name):
        at = self.session
        if name in ("encounter", "aftermath"):
            return aftermath(at) if name == "aftermath" else at.rules.encounter_checks(at)
        return at.checks(self.who(name).id)

    def roll(self, name, label, *faces, **answers):
        return self._perform(self.checks(name), label, faces, answers)

    def then(self, outcome, label, *faces, **answers):
        return self._perform(outcome.sequels(), label, faces, answers)

    def _perform(self, checks, label, faces, answers):
        found = [each for each in checks if each.label.startswith(label)]
        assert found, [each.label for each in checks]
        asks = {ask.key: ask for ask in found[0].asks}
        chosen = {
            key: [option.startswith(answer) for option in asks[key].options].index(True)
            if isinstance(answer, str)
            else answer
            for key, answer in answers.items()
        }
        assert chosen.keys() <= asks.keys()
        return self.do(lambda at, dice: at.perform("", found[0], chosen, dice), *faces)

    def open(self, *faces, party=True, monsters=True):
        self.do(lambda at, dice: encounters.open_encounter(at, dice, party=party, monsters=monsters), *faces)
        return self.session.opening

    def next_round(self, *faces):
        self.do(encounters.next_round, *faces)
        return self.session.fight.round


def offered(outcome):
    return [each.label for each in outcome.sequels()]
