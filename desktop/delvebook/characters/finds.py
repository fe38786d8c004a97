"""Found magic in a rule set that gives it no numbers: what it seems, and what it is."""

from collections.abc import Iterable
from typing import Annotated, Any

from msgspec import Meta, Struct
from msgspec.structs import replace

from delvebook.characters.haul import Loot
from delvebook.core.errors import Refusal


class Find(Struct, frozen=True, kw_only=True, omit_defaults=True):
    apparent: str
    true_name: str = ""
    notes: str = ""
    charges: int | None = None
    """These three are the referee's secret until it is identified."""
    identified: bool = False
    count: Annotated[int, Meta(ge=1)] = 1

    @classmethod
    def of(cls, loot: Loot) -> "Find":
        return cls(
            apparent=loot.apparent,
            true_name=loot.name,
            notes=loot.notes,
            charges=loot.charges,
            identified=loot.identified,
            count=loot.quantity,
        )

    @property
    def name(self) -> str:
        """Safe to show to a player."""
        return self.true_name if self.identified else self.apparent

    @property
    def powers(self) -> str:
        return self.notes + ("" if self.charges is None else f" Charges: {self.charges}.")

    @property
    def in_brief(self) -> str:
        """Safe to show to a player."""
        return self.powers if self.identified else "Unidentified"

    def as_players_know(self) -> "Find":
        return self if self.identified else Find(apparent=self.apparent, count=self.count)

    def less_a_charge(self) -> "Find":
        if not self.charges:
            raise Refusal(f"Nothing happens: {self.name} is spent.")
        return replace(self, charges=self.charges - 1)


def secrets_of(finds: Iterable[Find]) -> dict[str, Any]:
    unknown = [
        {"seems": each.apparent, "is": each.true_name, "notes": each.powers}
        for each in finds
        if each.true_name and not each.identified
    ]
    return {"unidentified": unknown} if unknown else {}
