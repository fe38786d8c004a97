"""The records that every rule set shares. What only one rule set understands is in `payload`."""

from functools import lru_cache
from typing import TypeVar, cast

import msgspec
from msgspec import Raw, Struct
from msgspec.structs import replace

from delvebook.core.errors import Refusal
from delvebook.core.records import Record, new_id

Payload = TypeVar("Payload")
Holder = TypeVar("Holder", "Character", "Entourage")
PAYLOAD_VERSION = 1


class Arrival(Struct, frozen=True):
    """What a character was when he was last imported."""

    journey: int
    """It counts his passages between campaigns, so that the later of two arrivals is known."""
    marks: dict[str, int]
    """A checksum of each part of him."""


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
    arrival: Arrival | None = None
    given_up: tuple[tuple[str, int | None], ...] = ()
    """The marks of gear that has changed since then only because another came back with some of it."""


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


def decoded(record: Character | Entourage, payload_type: type[Payload]) -> Payload:
    if record.payload_version > PAYLOAD_VERSION:
        raise Refusal(f"{record.name} was saved by a newer release of Delvebook. Update to open it.")
    try:
        return cast(Payload, _checked(bytes(record.payload), payload_type))  # type: ignore[arg-type]
    except msgspec.DecodeError as error:
        raise Refusal(f"The record of {record.name} is damaged: {error}.") from error


@lru_cache(maxsize=256)
def _checked(payload: bytes, payload_type: type[Struct]) -> Struct:
    """Each list, sheet and party that shows a character asks for him again. A payload is frozen."""
    return msgspec.json.decode(payload, type=payload_type)


def with_payload(record: Holder, payload: Struct) -> Holder:
    return replace(record, payload=Raw(msgspec.json.encode(payload)))


def new_character(system: str, name: str, hero: Struct) -> Character:
    return Character(id=new_id(), system=system, name=name, payload=Raw(msgspec.json.encode(hero)))
