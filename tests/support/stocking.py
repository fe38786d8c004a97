"""Levels, and dice that are given in advance."""

from msgspec.structs import replace

from delvebook.core.dice import Roller
from delvebook.core.rulebook import HouseRules, Rulebook
from delvebook.dungeon.monster import BAND
from delvebook.stocking.levels import create_level
from delvebook.stocking.monsters.wandering import rival_party
from tests.support.records import BOOK


def a_level(depth=1, seed=1, system="solstice", book=BOOK, **more):
    level = create_level(book, dungeon_id="The Barrow", name="Crypt", depth=depth, seed=seed, system=system)
    return replace(level, **{"id": "crypt", "special": rival_party(depth, BAND), **more})


def using(faces, procedure):
    """What `procedure` gives with exactly these faces: none missing, and none left over."""
    roller = Roller(typed=faces)
    result = procedure(roller)
    assert [face for roll in roller.log for face in roll.faces] == list(faces)
    return result


def house_book(settings=None, **tables):
    return Rulebook(
        HouseRules(
            settings=settings or {}, tables={name.replace("__", "."): rows for name, rows in tables.items()}
        )
    )
