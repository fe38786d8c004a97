"""What a room's own fixtures and occupants can carry, so that nothing is dropped into it from nowhere."""

from delvebook.core.rulebook import Rulebook
from delvebook.dungeon.level import Room
from delvebook.dungeon.monster import WITS, Monster
from delvebook.stocking.sites.decks import Decks
from delvebook.stocking.sites.tables import DoingRow, RoomRow, Temper, items

_PEOPLES = ("goblinkind", "men", "fae", "lycanthropes", "giants")
_ANIMALS = ("vermin", "beasts", "horrors")


def temper_of(monster: Monster) -> Temper:
    """Whether it is a people, the undead or an animal."""
    if monster.kind == "undead":
        return "dead"
    if monster.wits == WITS[0]:
        return "folk" if monster.kind in _PEOPLES else ""
    return "beast" if monster.kind in _ANIMALS else ""


def temper_in(room: Room) -> Temper:
    """Rival adventurers are only passing through, and a Major Room tells of its own monsters."""
    is_lair = room.monsters and not (room.monsters[0].level or room.is_major)
    return temper_of(room.monsters[0].monster) if is_lair else ""


def doing_cell(decks: Decks, room: Room) -> Temper:
    """Magicians and the like keep to their own business, whatever the room."""
    is_apart = room.monsters and room.monsters[0].monster.name in decks.book.derived(_with_own_business)
    return "" if is_apart else temper_in(room)


def _with_own_business(book: Rulebook) -> set[str]:
    rows = book.rows("inhabitants.doings", DoingRow)
    return {name for row in rows if row.preferred for name in items(row.names)}


def keeping(room: Room) -> str:
    """Which cell of a room's row tells where its unguarded treasure is."""
    if not room.protection or room.protection.typed:
        return ""
    return "hides" if room.protection.kind == "hidden" else "chest"


def cell_of(row: RoomRow | None, cell: str) -> str:
    return str(getattr(row, cell)) if row and cell else ""


def own_words(decks: Decks, room: Room, cell: str) -> str:
    """That cell of the room's row, so long as the row still describes the room."""
    is_ours = room.purpose and not (room.purpose.edited or room.seen)
    return cell_of(decks.row_of(room), cell) if is_ours else ""


def free_hiding_place(decks: Decks, room: Room) -> str:
    """Where the room hides things, if nothing is there yet."""
    is_used = keeping(room) == "hides" or any(each.host for each in room.details)
    return "" if is_used else own_words(decks, room, "hides")
