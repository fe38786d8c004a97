"""The spell list, which characters and scrolls both draw on."""

from typing import Literal

from msgspec import Struct

from delvebook.core.rulebook import Rulebook

SPELLS = "spells.list"
Caster = Literal["Magic User", "Cleric"]
HIGHEST_LEVEL: dict[Caster, int] = {"Magic User": 6, "Cleric": 5}


class Spell(Struct, frozen=True, kw_only=True):
    name: str
    caster: Caster
    level: int
    range: str = ""
    duration: str = ""
    effect: str = ""
    reverse: str = ""
    """What a Chaotic Cleric casts in its place."""
    reverse_effect: str = ""
    shaman: bool = False
    """A Magic User spell that a Shaman has as well."""

    def __post_init__(self) -> None:
        if not self.name.strip():
            raise ValueError("A spell needs a name")
        if not 1 <= self.level <= HIGHEST_LEVEL[self.caster]:
            raise ValueError(f"{self.caster} spells are of level 1 to {HIGHEST_LEVEL[self.caster]}")


def spells_of(book: Rulebook, caster: Caster, level: int) -> list[Spell]:
    """In the printed order. House rules may leave a level empty."""
    return [spell for spell in book.rows(SPELLS, Spell) if spell.caster == caster and spell.level == level]
