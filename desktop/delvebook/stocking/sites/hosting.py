"""What a room's own fixtures and occupants can carry, so that nothing is dropped into it from nowhere."""

from delvebook.core.rulebook import Rulebook
from delvebook.core.wording import capitalised, plural
from delvebook.dungeon.level import Room
from delvebook.dungeon.monster import WITS, Group, Monster
from delvebook.stocking.sites.decks import Decks
from delvebook.stocking.sites.survey import Place
from delvebook.stocking.sites.tables import DoingRow, KindsRow, RoomRow, SortRow, Temper, items

_PEOPLES = ("goblinkind", "men", "fae", "lycanthropes", "giants")
_NO_DEALINGS = ("Caveman", "Pixie")
_ANIMALS = ("vermin", "beasts", "horrors")
_MOST_HIT_POINTS_IN_SOMETHING = 14
_HIT_POINTS_TO_A_SQUARE, _LEAST_BULK = 8, 4
"""Hit points stand for bulk: a square of the map has room for two men, or half an ogre."""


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


def is_crowded(group: Group, place: Place) -> bool:
    bulk = sum(max(each, _LEAST_BULK) for each in group.hp)
    return group.count > 2 and 0 < place.squares * _HIT_POINTS_TO_A_SQUARE < bulk


def is_for(row: KindsRow | DoingRow, monster: Monster, book: Rulebook) -> bool:
    """What cannot move, such as a mold, has only the rows that name it."""
    if row.names or monster.move == "0":
        return not book.derived(_sorts).get(monster.name, {monster.name}).isdisjoint(items(row.names))
    return not row.kinds or people_of(monster) in items(row.kinds)


def _sorts(book: Rulebook) -> dict[str, set[str]]:
    """By monster, the words that stand for it."""
    words = dict[str, set[str]]()
    for row in book.rows("inhabitants.sorts", SortRow):
        for name in items(row.names):
            words.setdefault(name, {name}).add(row.sort)
    return words


def suits_group(row: DoingRow, group: Group, place: Place, book: Rulebook) -> bool:
    """Whether it is written for that monster, in that number, with so much traffic."""
    return (
        row.fewest <= group.count <= (row.most or group.count)
        and (place.through or place.entrance or not row.through)
        and row.wits in ("", "intelligent" if group.monster.wits == WITS[0] else "animal")
        and is_for(row, group.monster, book)
    )


def hosted(text: str, room: Room, hides: str = "") -> str:
    """With the name of the room's monsters for `{own}`, and its hiding place for `{hides}`."""
    names = [
        "rivals" if each.level else each.monster.name if each.count == 1 else plural(each.monster.name)
        for each in room.monsters
    ]
    text = text.replace("{hides} ", "{hides}, ") if "," in hides else text
    return capitalised(text.replace("{own}", names[0] if names else "monsters").replace("{hides}", hides))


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
