"""A wandering table from CSV or a spreadsheet. A bad cell is kept, for the caller to mark or refuse."""

from pathlib import Path
from typing import NamedTuple

from msgspec.structs import replace

from delvebook.core.errors import Refusal
from delvebook.core.rulebook import Rulebook
from delvebook.core.wording import folded
from delvebook.dungeon.monster import BUILDS, MOST_ENTRIES, SPECIAL_ENTRY, WITS, Monster, faults
from delvebook.importers.tables import read_table
from delvebook.stocking.monsters.bestiary import beast_called

_COLUMNS = {
    "name": ("monster", "monsters", "creature"),
    "hd": ("hit dice",),
    "ac": ("armor class", "armour class"),
    "move": ("mv", "movement"),
    "number": ("number appearing", "no. appearing", "appearing", "na", "no."),
    "coins": ("coins each", "carried", "money"),
    "notes": ("note", "specials"),
    "attack": ("fc", "attack bonus"),
    "damage": ("dmg",),
    "xp": ("xp each",),
    "kind": (),
    "wits": (),
    "build": (),
    "entry": (),
    "roll": ("die", *(f"{one}d{sides}" for one in ("", "1") for sides in (4, 6, 8, 10, 12, 20, 100))),
}


class MonsterTable(NamedTuple):
    table: tuple[Monster, ...]
    special: Monster | None
    faults: list[str]
    """Each names its row and column."""
    warning: str


def read_monster_table(path: Path, depth: int, book: Rulebook) -> MonsterTable:
    rows = read_table(path, _COLUMNS, ("name",)).rows
    if len(rows) > MOST_ENTRIES:
        raise Refusal(f"{path.name} has more than the limit of {MOST_ENTRIES:,} monsters.")
    table, special, found = [], None, []
    for row in rows:
        monster = _monster(row.cells, depth, book)
        marked = faults(monster)
        if monster.name and not monster.hd:
            marked["hd"] = f"“{monster.name}” is not in the bestiary. Give its hit dice, like 2 or 4+1."
        found += [f"{row.place}, column {cell}: {fault}" for cell, fault in marked.items()]
        if folded(row.cells["entry"]) == SPECIAL_ENTRY and special is None:
            special = monster
        else:
            table.append(replace(monster, locked=True))
    if not table:
        raise Refusal(f"{path.name} lists no monsters. Add a row such as: Orc, 1, 6, 9, 2d4, 1d6 sp, spears.")
    uneven = any(row.cells["roll"] and not row.cells["roll"].isdecimal() for row in rows)
    warning = f"Each monster of {path.name} is equally likely. List one twice to make it twice as likely."
    return MonsterTable(tuple(table), special, found, warning if uneven else "")


def _monster(cells: dict[str, str], depth: int, book: Rulebook) -> Monster:
    given = {column: " ".join(cell.replace("\n", "; ").split()) for column, cell in cells.items() if cell}
    given.pop("entry", "")
    if not (roll := given.pop("roll", "0")).isdecimal():
        given["notes"] = f"{given.get('notes', '')}; Roll: {roll}".removeprefix("; ")
    for column, choices in (("wits", WITS), ("build", BUILDS)):
        if (choice := given.pop(column, "").lower()) in choices:
            given[column] = choice
    base = Monster(name="", hd="", ac="", move="")
    if beast := beast_called(cells["name"], book):
        known = beast.at_depth(depth)
        # A bare name is the bestiary's monster. One with hit dice is the referee's own, however it is named.
        own = replace(base, kind=known.kind, wits=known.wits)
        same = replace(own, **known.traits)
        base = known if "hd" not in given else same if given["hd"] == known.hd else own
    return replace(base, **given)
