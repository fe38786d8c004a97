"""What changes about a character from hour to hour, as every rule set presents it to the page of play."""

from abc import ABC, abstractmethod
from typing import Generic

from msgspec import Struct

from delvebook.characters.character import Character
from delvebook.characters.editing import Hero
from delvebook.characters.sheet import Figure
from delvebook.core.records import Records
from delvebook.core.rulebook import Rulebook

TORCHES, RATIONS, OIL = "Torches", "Rations", "Oil"


class SpellSlot(Struct, frozen=True):
    key: int
    name: str
    level: int = 0
    text: str = ""
    cast: bool = False
    """It has been spent today."""

    @property
    def check_key(self) -> str:
        return f"cast:{self.key}"


class LevelProgress(Struct, frozen=True, kw_only=True):
    """Where a character stands in one class."""

    title: str
    xp: int
    least: int
    """The XP of the present level."""
    goal: int | None
    """None at the cap."""
    xp_class: str = ""
    bonus_percent: int = 0
    bonus_reason: str = ""

    @property
    def may_advance(self) -> bool:
        return self.goal is not None and self.xp >= self.goal

    def with_bonus(self, xp: int) -> int:
        return xp * (100 + self.bonus_percent) // 100


class Upkeep(ABC, Generic[Hero]):
    """All of it is safe to show to the character's player."""

    advance_words = "May train"

    @abstractmethod
    def vitals(self, hero: Hero, book: Rulebook) -> list[Figure]:
        """The few numbers that stand beside his hit points."""

    @abstractmethod
    def condition(self, hero: Hero, book: Rulebook) -> str:
        """What running out of hit points means, or has meant, for him."""

    @abstractmethod
    def supplies(self, hero: Hero, book: Rulebook) -> dict[str, int]:
        """How many he carries of each thing that is counted off. Torches and rations are always listed."""

    @abstractmethod
    def with_supply(self, hero: Hero, book: Rulebook, name: str, change: int) -> Hero:
        """With so many more or fewer of a supply. There are never fewer than none."""

    @abstractmethod
    def progress(self, hero: Hero, book: Rulebook) -> list[LevelProgress]:
        """One for each class, the likeliest to be given XP first."""

    def spell_slots(self, hero: Hero, book: Rulebook) -> list[SpellSlot]:
        return []

    def with_cast(self, hero: Hero, key: int, cast: bool) -> Hero:
        return hero

    def followers(self, character: Character, records: Records) -> list[tuple[Character, str]]:
        """The living who go with him, each with his role."""
        return []
