"""Monsters and treasure as Gearing's rules give them: silver does the work of gold (T23)."""

from typing import Any

from delvebook.core.rulebook import Rulebook
from delvebook.systems.dungeon import DungeonRules, Saves
from delvebook.systems.hit_dice import HitDice

_CLASS_WORDS = {
    " Clerics and Magic Users only.": "",
    " Magic Users only.": "",
    " Clerics only.": "",
    "Magic User spell": "arcane spell",
    "Cleric spell": "priestly spell",
    "Magic User": "spell-caster",
    "Cleric": "priest",
    "Fighting Men": "warriors",
    "Fighting Man": "warrior",
    "Templar": "sworn champion",
}


class GearingDungeon(DungeonRules):
    id = "gearing"
    saves = Saves("Physique save", "Dodge save", "Warding save")
    coin = "sp"
    reaction_table = "gearing.reaction"
    class_words = _CLASS_WORDS
    shares_monster_xp = False

    def damage(self, hit_dice: HitDice, book_damage: str, book: Rulebook) -> str:
        return book_damage or "1d6"

    def monster_xp(self, hit_dice: HitDice) -> int:
        """Only a monster of note is worth any, and the referee names the figure (G9)."""
        return 0

    def xp_for(self, level: int, book: Rulebook) -> int:
        from delvebook.systems.gearing.tables import rank

        return rank(level, book).xp

    def rival_blow(self, facts: dict[str, Any]) -> tuple[int, str]:
        return facts["attack_bonus"], "1d6"


DUNGEON = GearingDungeon()
