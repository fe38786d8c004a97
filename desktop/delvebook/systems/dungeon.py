"""How a rule set states a stocked level's monsters, traps and treasure (T23)."""

from abc import ABC, abstractmethod
from collections.abc import Mapping, Sequence
from types import MappingProxyType
from typing import NamedTuple

from delvebook.core.dice import Roller
from delvebook.core.rulebook import Rulebook
from delvebook.systems.hit_dice import HitDice


class Saves(NamedTuple):
    """What a trap's text calls the roll to escape each kind of harm."""

    poison: str
    dodge: str
    magic: str


class Rival(NamedTuple):
    """A character, as a line among the monsters."""

    name: str
    hit_dice: int
    hp: int
    ac: int
    attack: int
    gear: Sequence[str]
    damage: str = "1d6"
    move: str = ""
    spells: Sequence[str] = ()
    saves_as: str = ""
    """The class of the 1974 books whose saves he has, if any."""


class DungeonRules(ABC):
    id: str
    attack_wording = "attack +{}"
    saves: Saves
    coin = "gp"
    """The coin that treasure is valued in. One of them brought home is 1 XP."""
    reaction_table = "stocking.reaction"
    has_alignment = False
    """Whether its characters have one."""
    class_words: Mapping[str, str] = MappingProxyType({})
    """What it says in place of each phrase of the 1974 tables that names a class."""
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

    def classed_blow(self, character_class: str, level: int, book: Rulebook) -> tuple[int, str] | None:
        """The attack figure and damage of a man with a class, if they are not a monster's."""
        return None

    def attacks_on_sight(self, wits: str) -> bool:
        return False

    def reworded(self, text: str) -> str:
        """Text from the 1974 tables, naming no class that this rule set lacks (T23)."""
        for phrase, own in self.class_words.items():
            text = text.replace(phrase, own)
        return text

    def monster_xp(self, hit_dice: HitDice) -> int:
        return 100 * hit_dice.dice or (50 if hit_dice.half else 10)

    def trap_damage(self, depth: int) -> str:
        """Supplied: a die for each two levels down, so that a trap keeps pace with hit points."""
        return f"{min((depth + 1) // 2, 10)}d6"

    @abstractmethod
    def rival(self, level: int, alignment: str, book: Rulebook, roller: Roller) -> Rival:
        """An adventurer made by the rule set's own character rules."""

    @abstractmethod
    def xp_for(self, level: int, book: Rulebook) -> int:
        """The XP that a fighter needs for a level."""
