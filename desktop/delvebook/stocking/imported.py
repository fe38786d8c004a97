"""A level as it was read from a file or pasted text, before it joins a campaign."""

from msgspec import Struct

from delvebook.dungeon.maps.plan import Plan


class ImportedRoom(Struct, frozen=True, gc=False):
    key: str
    title: str = ""
    notes: str = ""
    seen: str = ""
    """What the party sees at once. This and the notes are marked text."""
    mode: str = ""
    """Empty where the source does not say."""


class ImportedPicture(Struct, frozen=True):
    data: bytes
    width: int
    height: int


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


class ImportedLevel(Struct, frozen=True, kw_only=True):
    """No two of its rooms share a key."""

    rooms: tuple[ImportedRoom, ...] = ()
    dungeon: str = ""
    name: str = ""
    notes: str = ""
    depth: int | None = None
    table: WrittenTable | None = None
    plan: Plan | None = None
    picture: ImportedPicture | None = None
    place: str = ""
    """Where it starts in its source: `line 12`."""
    is_saved_key: bool = False
    """Delvebook wrote the file."""
    warnings: tuple[str, ...] = ()
