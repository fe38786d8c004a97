"""What has been typed on an after-adventure screen. It outlives a crash, and comes back on Undo."""

from typing import TypeVar

from msgspec import Struct, field
from msgspec.structs import replace

from delvebook.characters.character import Character
from delvebook.characters.haul import Haul
from delvebook.core.records import Record, Records, new_id


class Participant(Struct, frozen=True):
    id: str
    died: bool = False

    @property
    def survived(self) -> bool:
        return not self.died


class Adventure(Record, frozen=True, kw_only=True):
    """Each rule set has its own kind, of which a campaign holds one."""

    undoable = False

    id: str = "adventure"
    mark: str = field(default_factory=new_id)
    name: str = ""
    party: tuple[Participant, ...] = ()
    haul: Haul = Haul()

    @property
    def title(self) -> str:
        return self.name.strip() or "An adventure"

    @property
    def applied(self) -> "Applied":
        return Applied(id=f"{self.id}-applied", mark=self.mark)


class Applied(Record, frozen=True, kw_only=True):
    """Put by the change that applies an adventure, and so taken away again by Undo."""

    kind = "applied-adventure"

    mark: str


AnyAdventure = TypeVar("AnyAdventure", bound=Adventure)


def in_progress(records: Records, fresh: AnyAdventure) -> AnyAdventure:
    """The one that was being typed or has been undone, less anyone who is gone; or else `fresh`."""
    kept = records.find(type(fresh), fresh.id)
    if kept is None or kept.applied in records.all(Applied):
        return fresh
    living = [
        participant
        for participant in kept.party
        if (each := records.find(Character, participant.id)) and not each.dead
    ]
    return replace(kept, party=tuple(living))
