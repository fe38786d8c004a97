"""Small campaigns, made by the program's own rules."""

from delvebook.dice import Roller
from delvebook.records import part_id
from delvebook.rulebook import Rulebook
from delvebook.stocking.level import Level, Room
from delvebook.systems import rule_set
from delvebook.systems.interface import Order

BOOK = Rulebook()


def character(name="Odo", system="searchers", seed=1, **order):
    return rule_set(system).make(Order(name=name, **order), BOOK, Roller(seed))


def bare_level(rooms, notes="", level_id="crypt"):
    """The level, then its rooms, none of them stocked."""
    level = Level(id=level_id, dungeon="The Barrow", name="Crypt", depth=1, seed=1, notes=notes)
    keys = map(str, range(1, rooms + 1))
    return [level, *(Room(id=part_id(level_id, key), key=key, notes=notes) for key in keys)]


def contents(records):
    return sorted((row.position, row.id, row.body) for row in records.rows())
