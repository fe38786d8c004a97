"""What a room's own fixtures and occupants can carry, so that nothing is dropped into it from nowhere."""

import re

from delvebook.core.rulebook import Rulebook
from delvebook.dungeon.level import Room
from delvebook.dungeon.monster import WITS, Group, Monster
from delvebook.stocking.sites.decks import Decks
from delvebook.stocking.sites.tables import DoingRow, RoomRow, Temper, items

_PEOPLES = ("goblinkind", "men", "fae", "lycanthropes", "giants")
_NO_DEALINGS = ("Caveman", "Pixie")
_ANIMALS = ("vermin", "beasts", "horrors")
_ANY_ANIMAL = re.compile(
    r"(lying|lairing|denned|nesting|lurking|waiting|hunting|searching|feeding|basking|circling|bedded|burrowed"
    r"|buried|newly|drawn|come|shut|kept|grown|trapped|torpid|under|inside|behind|among)\b"
)
"""How a doing begins that suits a spider or a snake as well as a rat."""
_IN_SOMETHING = re.compile(
    r"\b(in|into|inside|under|behind|between|through|up|down|by an?|by the (hatch|flue|air)|on|along)\b"
)
_MOST_HIT_POINTS_IN_SOMETHING = 14
_NO_RAT = re.compile(r"(coiled|wound|winding|weaving|hanging|clinging|slung|sliding|perched)\b")


def people_of(monster: Monster) -> str:
    """Those of one people make common cause, and others are strangers to them."""
    return "cavemen" if monster.name == "Caveman" else monster.kind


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


def is_small(group: Group) -> bool:
    """Whether all of it would fit in or under a piece of furniture."""
    return group.monster.hd in ("1 hp", "1/2", "1", "1+1") and sum(group.hp) <= _MOST_HIT_POINTS_IN_SOMETHING


def own_doing(decks: Decks, room: Room, row: RoomRow | None) -> str:
    """What that row would have the room's monsters do, if it suits them.

    Cavemen, ants and the like keep to their own business, and a mindless animal neither licks nor gnaws.
    """
    doing = cell_of(row, temper := temper_in(room))
    if not doing:
        return ""
    monster = room.monsters[0].monster
    if monster.name in decks.book.derived(_with_own_business) and not monster.character_class:
        return ""
    if temper != "beast":
        return doing
    if row and row.water and monster.name not in decks.book.derived(_swimmers):
        return ""
    if _IN_SOMETHING.search(doing) and not is_small(room.monsters[0]):
        return ""
    is_apt = not _NO_RAT.match(doing) if monster.wits == WITS[1] else _ANY_ANIMAL.match(doing)
    return doing if is_apt else ""


def _with_own_business(book: Rulebook) -> set[str]:
    rows = book.rows("inhabitants.doings", DoingRow)
    return {name for row in rows if row.preferred for name in items(row.names)}


def _swimmers(book: Rulebook) -> set[str]:
    rows = book.rows("inhabitants.doings", DoingRow)
    return {name for row in rows if row.water for name in items(row.names)}


def has_dealings(room: Room) -> bool:
    """Whether its occupants would buy, sell and gossip."""
    return temper_in(room) == "folk" and room.monsters[0].monster.name not in _NO_DEALINGS


def keeping(room: Room) -> str:
    """Which cell of a room's row tells where its unguarded treasure is."""
    if not room.protection or room.protection.typed:
        return ""
    return "hides" if room.protection.kind == "hidden" else "chest"


def cell_of(row: RoomRow | None, cell: str) -> str:
    return str(getattr(row, cell)) if row and cell else ""


def own_row(decks: Decks, room: Room) -> RoomRow | None:
    """The room's row, so long as that still describes it."""
    return decks.row_of(room) if room.purpose and not (room.purpose.edited or room.seen) else None


def free_hiding_place(decks: Decks, room: Room) -> str:
    """Where the room hides things, if nothing is there yet."""
    is_used = keeping(room) == "hides" or any(each.host for each in room.details)
    return "" if is_used else cell_of(own_row(decks, room), "hides")
