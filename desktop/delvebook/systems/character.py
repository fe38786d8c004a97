"""The records that every rule set shares. What only one rule set understands is in `payload`."""

from msgspec import Raw

from delvebook.records import Record


class Character(Record, frozen=True, kw_only=True):
    kind = "character"

    system: str
    name: str
    payload: Raw
    payload_version: int = 1
    player: str = ""
    notes: str = ""
    """The player's own, so they print on the sheet."""
    entourage_id: str = ""
    """May name an entourage that has been deleted, which is the same as none."""
    dead: bool = False
    seed: int | None = None
    """Of the batch command that made him, if one did."""


class Entourage(Record, frozen=True, kw_only=True):
    """One player's stable of characters."""

    kind = "entourage"

    system: str
    name: str
    payload: Raw
    payload_version: int = 1


class UnfinishedCharacter(Record, frozen=True, kw_only=True):
    """What the wizard has so far, stored so that it outlives a crash."""

    kind = "unfinished-character"
    undoable = False

    id: str = "unfinished-character"
    system: str
    draft: Raw
    page: int = 0


PORTRAIT = "portrait"
"""The local id of a character's `Picture`."""
