"""Small campaigns, made by the program's own rules."""

from msgspec.structs import replace

from delvebook.characters.editing import Editing
from delvebook.characters.inventory import ShopItem
from delvebook.core.dice import Roller
from delvebook.core.records import Records, part_id
from delvebook.core.rulebook import Rulebook
from delvebook.dungeon.level import Level, Room
from delvebook.dungeon.room_list import new_rooms
from delvebook.operations.returns import keep_both
from delvebook.returning import read_homecoming
from delvebook.stocking.levels import create_level
from delvebook.stocking.steps import Stocker
from delvebook.systems import rule_set
from delvebook.systems.requests import CharacterRequest

BOOK = Rulebook()


def character(name="Odo", system="searchers", seed=1, **order):
    return rule_set(system).make(CharacterRequest(name=name, **order), BOOK, Roller(seed))


def bare_level(rooms, notes="", level_id="crypt"):
    """The level, then its rooms, none of them stocked."""
    level = Level(id=level_id, dungeon_id="The Barrow", name="Crypt", depth=1, seed=1, notes=notes)
    keys = map(str, range(1, rooms + 1))
    return [level, *(Room(id=part_id(level_id, key), key=key, notes=notes) for key in keys)]


def stocked_level(rooms, depth=3, seed=1, notes="", level_id=None, name="Crypt"):
    """The level, then its rooms."""
    level = create_level(BOOK, dungeon_id="The Barrow", name=name, depth=depth, seed=seed, system="solstice")
    level = replace(level, id=level_id or level.id)
    bare = [replace(room, notes=notes) for room in new_rooms(level, [str(key + 1) for key in range(rooms)])]
    return [level, *Stocker(level, BOOK).stock(bare)]


def contents(records):
    return sorted((row.position, row.id, row.body) for row in records.rows())


def editing(character, *others, seed=1):
    """For calling an operation on him."""
    return Editing(Records.of(character, *others), BOOK, character.id, Roller(seed))


def bought(system, hero, ware):
    return rule_set(system).inventory.buy(hero, BOOK, ShopItem(ware=ware, name=ware.name, cost=ware.cost), 1)


def import_characters(path, book):
    """The change that adds copies of those in a file."""
    return keep_both(read_homecoming(path, Records(), book))
