"""A character's death and replacement, as every rule set presents them."""

from abc import ABC, abstractmethod

from msgspec import Struct
from msgspec.structs import replace

from delvebook.characters.editing import Editing


class Death(Struct, frozen=True):
    cause: str = ""
    died_well: bool = False


class DeathTerms(Struct, frozen=True, kw_only=True):
    """What the referee is told, and asked, when a character dies."""

    outcome: str = "A replacement is rolled and equipped at once, or made in the wizard."
    asks_cause: bool = False
    good_death: str = ""
    """What dying well earns, if anything."""
    died_well: bool = False
    has_wizard: bool = True


class DeathRules(ABC):
    """Each method is about the subject of its `Editing`."""

    def terms(self, at: Editing) -> DeathTerms:
        return DeathTerms()

    def bury(self, at: Editing, death: Death) -> None:
        at.put(replace(at.character, dead=True))

    @abstractmethod
    def replacement(self, at: Editing) -> str:
        """Puts someone new in the place of the dead, and gives his id."""

    def heir_id(self, at: Editing) -> str:
        """Who will inherit from one who has been buried, if anyone."""
        return ""

    @abstractmethod
    def successor_draft(self, at: Editing) -> object:
        """Settles the estate, and begins the wizard's draft of his replacement."""
