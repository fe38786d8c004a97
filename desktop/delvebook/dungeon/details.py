"""What Delvebook's own tables add to a room, and a dungeon's rumours and factions (T26).

Their texts are templates: `**bold**` marks a thing to touch, and a slot such as `{room}` is filled
when it is shown. So they follow a renumbering, a re-roll and a change of rule set.
"""

from typing import Literal

from msgspec import Struct

from delvebook.dungeon.maps.plan import Cell

DetailKind = Literal[
    "purpose",
    "major",
    "hoard",
    "detail",
    "clue",
    "sight",
    "key",
    "lock",
    "secret door",
    "trap",
    "trick",
    "history",
]
HAZARDS = ("trap", "trick")
Need = Literal["", "lair", "trap", "hoard", "secret", "master", "major", "empty", "lock", "key"]


class Pointer(Struct, frozen=True, omit_defaults=True):
    """The room that a clue or rumour is about, and what must be so there for it to hold."""

    room: str
    """A local id from the same level, or else a whole one."""
    needs: Need
    about: str = ""
    """What was there when this was written: a monster's name, a Major Room's, or a door's id."""
    kinds: tuple[str, ...] = ()
    """The kinds of monster that its words would suit as well. With none, any."""


class Detail(Struct, frozen=True, kw_only=True, omit_defaults=True):
    """Something to be seen or found in a room, with the referee's answer."""

    kind: DetailKind
    name: str = ""
    seen: str = ""
    """Read aloud. For a trap or trick, the clue."""
    answer: str = ""
    """For a trap or trick, the effect."""
    trigger: str = ""
    bypass: str = ""
    where: str = ""
    """The side of the room that its door or passage is on."""
    cell: Cell | None = None
    """Its square, if it is in a passage."""
    door: str = ""
    """The id of the door that it tells of."""
    props: tuple[str, ...] = ()
    """What it puts on the map."""
    pointer: Pointer | None = None
    host: str = ""
    """The name of the room's purpose, or of its monsters, if it makes sense only while they are there."""
    edited: bool = False
    locked: bool = False

    @property
    def is_kept(self) -> bool:
        return self.edited or self.locked


class Rumour(Struct, frozen=True, kw_only=True, omit_defaults=True):
    text: str
    true: bool = True
    truth: str = ""
    """What is so, if it is false."""
    pointer: Pointer | None = None
    edited: bool = False
    locked: bool = False


class Faction(Struct, frozen=True, kw_only=True, omit_defaults=True):
    id: str
    name: str
    members: tuple[str, ...]
    """The names of its monsters. Its rooms are wherever they are."""
    leader: str = ""
    leader_text: str = ""
    home: str = ""
    """The id of the leader's room, for as long as the faction holds it."""
    wants: str = ""
    offers: str = ""
    enemy: str = ""
    """Another faction's id. With none, its enemy is the master of the place."""
    locked: bool = False
