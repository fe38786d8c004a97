"""How a rule set states a stocked level's monsters, traps and treasure (T23).

Each has `DUNGEON` in `systems/<id>/dungeon.py`, which loads without its character rules.
"""

from abc import ABC, abstractmethod
from importlib import import_module
from typing import NamedTuple

from delvebook.errors import Refusal
from delvebook.rulebook import Rulebook
from delvebook.systems import SYSTEMS
from delvebook.systems.hit_dice import HitDice


class Saves(NamedTuple):
    """What a trap's text calls the roll to escape each kind of harm."""

    poison: str
    dodge: str
    magic: str


class DungeonRules(ABC):
    attack_wording = "attack +{}"
    saves: Saves
    coin = "gp"
    """The coin that treasure is valued in. One of them brought home is 1 XP."""
    value_divisor = 1
    """What a trove's value in gp is divided by, to give its value in `coin`."""
    weighs_treasure = False
    rewards_magic = False
    shares_monster_xp = True

    def hit_points(self, hit_dice: HitDice, rolled: int) -> int:
        """`rolled` is the total of a d6 for each die, or of a d3 for half a die."""
        return max(1, rolled + hit_dice.pips)

    def written(self, hit_dice: HitDice) -> str:
        return str(hit_dice)

    def attack(self, hit_dice: HitDice, book: Rulebook) -> int:
        return hit_dice.dice

    @abstractmethod
    def damage(self, hit_dice: HitDice, book_damage: str, book: Rulebook) -> str:
        """`book_damage` is the monster's own figure in the 1974 books, if it has one."""

    def monster_xp(self, hit_dice: HitDice) -> int:
        return 100 * hit_dice.dice or (50 if hit_dice.half else 10)

    def trap_damage(self, depth: int) -> str:
        """Supplied: a die for each two levels down, so that a trap keeps pace with hit points."""
        return f"{min((depth + 1) // 2, 10)}d6"


def dungeon_rules(system_id: str) -> DungeonRules:
    if system_id not in SYSTEMS:
        raise Refusal(f"This level is stocked for “{system_id}”, which this release of Delvebook lacks.")
    rules: DungeonRules = import_module(f"delvebook.systems.{system_id}.dungeon").DUNGEON
    return rules
