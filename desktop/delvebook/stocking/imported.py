"""A level as it was read from a file or pasted text, before it joins a campaign."""

from collections import Counter
from collections.abc import Sequence
from typing import ClassVar, Literal

from msgspec import Struct

from delvebook.core.records import Picture
from delvebook.core.wording import counted, listed, plural, times
from delvebook.dungeon.maps.plan import Plan
from delvebook.dungeon.monster import Monster
from delvebook.dungeon.trove import Valuable

SILVER_IN = {"c": 0.2, "s": 1, "e": 5}
GOLD_IN = {"g": 1, "p": 5}
"""What a coin is worth at the 1974 rates, by the first letter of its metal. A trove holds silver and gold."""

_MOST_NAMED = 6

WrittenKind = Literal["monsters", "treasure"]


class WrittenMonsters(Struct, frozen=True):
    kind: ClassVar[WrittenKind] = "monsters"

    monster: Monster
    """Its number is the one written."""
    hp: tuple[int, ...] = ()

    def __str__(self) -> str:
        monster = self.monster
        name = monster.name if monster.number == "1" else f"{monster.number} {plural(monster.name)}"
        return f"{name} (HD {monster.hd}, AC {monster.ac})"


class WrittenTreasure(Struct, frozen=True):
    kind: ClassVar[WrittenKind] = "treasure"

    coins: tuple[tuple[str, str], ...]
    """Each sum, which may be dice, with the first letter of its metal."""
    gems: tuple[Valuable, ...]
    jewelry: tuple[Valuable, ...]

    def __str__(self) -> str:
        pieces = (*self.gems, *self.jewelry)
        things = [
            f"{times(piece.kind, count)} ({piece.value:,} gp{' each' * (count > 1)})"
            for piece, count in Counter(pieces).items()
        ]
        if len(things) > 2:
            things = [f"{counted(len(pieces), 'valuable')} ({sum([piece.value for piece in pieces]):,} gp)"]
        return ", ".join([*[f"{amount} {metal}p" for amount, metal in self.coins], *things])


class Undiced(Struct, frozen=True):
    """The text has settled this, though it places nothing: there is none, or the bestiary lacks it."""

    kind: WrittenKind
    unknown: tuple[str, ...] = ()
    """The monsters as they were written: `3 stirges`."""

    def __str__(self) -> str:
        if self.unknown:
            return f"{listed(self.unknown)}: not in the bestiary, so left as text"
        return f"No {self.kind}, as written"


class Withdrawn(Struct, frozen=True):
    """What an earlier text placed, and the revised one no longer has."""

    kind: WrittenKind

    def __str__(self) -> str:
        return f"No {self.kind} any more"


Written = WrittenMonsters | WrittenTreasure | Undiced | Withdrawn


class ImportedRoom(Struct, frozen=True, gc=False):
    key: str
    title: str = ""
    notes: str = ""
    seen: str = ""
    """What the party sees at once. This and the notes are marked text."""
    mode: str = ""
    """Empty where the source does not say."""
    written: tuple[Written, ...] = ()
    """What was read in its text, and is to be placed."""


class ImportedPicture(Struct, frozen=True):
    data: bytes
    width: int
    height: int
    pixels: float | None = None
    """To the side of a square, if its file says."""

    def stored_as(self, record_id: str) -> Picture:
        return Picture(id=record_id, data=self.data, width=self.width, height=self.height)


class WrittenRow(Struct, frozen=True):
    place: str
    cells: dict[str, str]
    """By the column's name, such as `name`, `hd` or `roll`. Every column is there."""


class WrittenTable(Struct, frozen=True):
    """A wandering table, cell by cell as it was written."""

    rows: tuple[WrittenRow, ...]
    dice: str = ""
    """Those that head its column of rolls."""
    dice_named: tuple[str, ...] = ()
    """Any that the text above it speaks of."""
    text: str = ""
    """As it stands in a key's notes, if it was read from them."""
    doubt: str = ""
    """A warning, if its file has other tables that might have been meant."""


class ImportedLevel(Struct, frozen=True, kw_only=True):
    """No two of its rooms share a key."""

    rooms: tuple[ImportedRoom, ...] = ()
    dungeon: str = ""
    name: str = ""
    notes: str = ""
    depth: int | None = None
    table: WrittenTable | None = None
    wandering: tuple[Monster, ...] = ()
    """The rows made of that table, with their dice, if it is to become the level's."""
    wandering_dice: str = ""
    undiced: bool = False
    """The dice are to add nothing to a room that has text."""
    plan: Plan | None = None
    picture: ImportedPicture | None = None
    place: str = ""
    """Where it starts in its source: `line 12`."""
    is_saved_key: bool = False
    """Delvebook wrote the file."""
    warnings: tuple[str, ...] = ()

    @property
    def notes_without_table(self) -> str:
        """For a level that has the table as its own, and would otherwise print it twice."""
        if not (self.table and self.table.text):
            return self.notes
        before, _, after = self.notes.partition(self.table.text)
        return "\n".join(filter(None, (before.rstrip("\n"), after.lstrip("\n"))))


def unknown_monsters_warning(levels: Sequence[ImportedLevel]) -> str:
    """Nothing, unless a room has monsters that the bestiary lacks."""
    names = [
        f"{name} (room {room.key})"
        for level in levels
        for room in level.rooms
        for each in room.written
        if isinstance(each, Undiced)
        for name in each.unknown
    ]
    if names[_MOST_NAMED + 1 :]:
        names[_MOST_NAMED:] = [f"{len(names) - _MOST_NAMED:,} more"]
    warning = (
        f"Not in the bestiary: {listed(names)}. The dice put no other monster there. To have their figures, "
        "write (AC 7, HD 1) or the like after the name, or place them by hand afterwards."
    )
    return warning if names else ""
