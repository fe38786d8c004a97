"""Where play stands: who is underground, the clock, and the encounter in hand. One record holds it all."""

from typing import Literal

from msgspec import Struct, field

from delvebook.core.records import Record, Records
from delvebook.dungeon.level import Room
from delvebook.dungeon.monster import Group
from delvebook.systems.play import TURNS_AN_HOUR, Round, WanderingCheck
from delvebook.systems.play_checks import Opening, Stamina

Origin = Literal["room", "wandering", "recurring"]

STATES = ("asleep", "held", "surrendered")


class Creature(Struct, frozen=True, array_like=True):
    group: int
    place: int
    """Within its group."""
    hp: int
    fled: bool = False
    state: str = ""
    """One of `STATES`, if it is."""
    breaths: int = 0

    @property
    def id(self) -> str:
        return f"monster {self.group} {self.place}"


class Fight(Struct, frozen=True, kw_only=True):
    """An encounter, which need not come to blows. Its monsters are copies, so restocking leaves it alone."""

    title: str
    origin: Origin
    level_id: str
    room_id: str = ""
    groups: tuple[Group, ...]
    creatures: tuple[Creature, ...]
    latecomers: int = 0
    """How many of the last groups joined it once it had begun."""
    neighbours: tuple[tuple[str, int, int], ...] = ()
    """Each room that joined in, with the first of its groups and the one after its last."""
    stumbled_upon: bool = False
    opening: Opening | None = None
    round: Round | None = None
    step: int = 0

    def __post_init__(self) -> None:
        places = {(number, at) for number, group in enumerate(self.groups) for at in range(group.count)}
        if any((each.group, each.place) not in places for each in self.creatures):
            raise ValueError("The tracker lists a monster that is not in the encounter")

    @property
    def room_ids(self) -> list[str]:
        """Those whose monsters are in it."""
        return [self.room_id, *[room_id for room_id, _, _ in self.neighbours]]

    @property
    def has_more_steps(self) -> bool:
        return self.round is not None and self.step + 1 < len(self.round.steps)

    @property
    def hunting(self) -> bool:
        return self.origin == "wandering" and not self.stumbled_upon


class Light(Struct, frozen=True):
    turns_left: int = 0
    lit: bool = False


class Clock(Struct, frozen=True, kw_only=True):
    day: int = 1
    stamina: Stamina = Stamina()
    lights: dict[str, Light] = field(default_factory=dict)
    since_check: int = 0

    def __str__(self) -> str:
        """The turn that is about to be played."""
        hours, turns = divmod(self.stamina.awake, TURNS_AN_HOUR)
        return f"Day {self.day}, hour {hours + 1}, turn {turns + 1}"


class Delve(Record, frozen=True, kw_only=True):
    kind = "delve"

    id: str = "delve"
    level_id: str = ""
    party: tuple[str, ...] | None = None
    """None until one is chosen. It may name characters who have been deleted."""
    bearer_id: str = ""
    """Who carries the light."""
    clock: Clock = Clock()
    wandering: WanderingCheck | None = None
    """None for the usual."""
    near_room_id: str = ""
    """The room whose recurring encounter is being checked."""
    marks: dict[str, int] = field(default_factory=dict)
    fight: Fight | None = None
    deeds: int = 0
    """The last `LogEntry.deed` that has not been undone."""

    @classmethod
    def of(cls, records: Records) -> "Delve":
        return next(iter(records.all(cls)), None) or cls()


class Skirmish(Room, frozen=True, kw_only=True, omit_defaults=True):
    """A part of its level that is in no key. It is shaped like a cleared room, so a haul counts it alike."""

    kind = "skirmish"

    won_in: str = ""
    """The local id of the room that held this until it was restocked or deleted, if one did."""
    earlier: int = 0
    """As a haul's `Source` has."""
    deleted_level: str = ""
    """The name of its level, once that is gone. It is then part of nothing, and `won_in` is a whole id."""
    unvisited: bool = False
    """The party was never seen to enter that room of the deleted level."""


def place_of(room: Room) -> str:
    return ", ".join(filter(None, (room.key and f"Room {room.key}", room.title)))
