"""Levels, rooms and treasure as the JSON objects that the batch commands document."""

from collections.abc import Iterable
from typing import Any

from delvebook.rulebook import Rulebook
from delvebook.stocking.level import Level, Mode, Room
from delvebook.stocking.monsters.monster import Group
from delvebook.stocking.phrasing import Phrasing
from delvebook.stocking.treasure.item_text import item_text
from delvebook.stocking.treasure.trove import Find, Trove

Facts = dict[str, Any]


def level_facts(level: Level, rooms: Iterable[Room], book: Rulebook) -> Facts:
    phrasing = Phrasing(level.system, book)
    return {
        "dungeon": level.dungeon,
        "name": level.name,
        "notes": level.notes,
        "system": level.system,
        "depth": level.depth,
        "seed": level.seed,
        "rooms": [room_facts(room, phrasing) for room in rooms],
    }


def room_facts(room: Room, phrasing: Phrasing) -> Facts:
    protection = phrasing.protection_line(room)
    facts: Facts = {
        "key": room.key,
        "title": room.title,
        "seen": room.description,
        "notes": room.notes,
        "mode": room.mode.value,
        "monsters": [group_facts(group, phrasing) for group in room.monsters],
        "treasure": room.trove and trove_facts(room.trove, phrasing, protection and str(protection)),
    }
    if room.mode is Mode.RECURRING:
        facts["recurring"] = [str(line) for line in phrasing.recurring_lines(room)]
    return facts


def group_facts(group: Group, phrasing: Phrasing) -> Facts:
    return {
        "name": group.monster.name,
        "count": group.count,
        "hp": list(group.hp),
        "xp": phrasing.group_xp(group),
        "coins": {"sp": group.coins.sp, "gp": group.coins.gp},
        "hd": group.monster.hd,
        "stat_line": phrasing.stat_line(group.monster),
        "notes": phrasing.specials(group),
        "spells": list(group.spells),
        "alignment": (phrasing.rules.has_alignment and group.monster.alignment) or None,
    }


def trove_facts(trove: Trove, phrasing: Phrasing, protection: str | None = None) -> Facts:
    stated = phrasing.stated(trove)
    return {
        "sp": stated.coins.sp,
        "gp": stated.coins.gp,
        "gems": [gem.value for gem in stated.gems],
        "jewelry": [jewel.value for jewel in stated.jewelry],
        "protection": protection,
        "magic": [_find_facts(find, phrasing) for find in trove.magic],
        "gem_kinds": [gem.kind for gem in trove.gems],
        "jewelry_kinds": [jewel.kind for jewel in trove.jewelry],
        "notes": trove.notes,
        "value": phrasing.value(trove),
        "valued_in": phrasing.rules.coin,
        "weight_lb": phrasing.weight_lb(trove),
        "xp": phrasing.trove_xp(trove),
    }


def _find_facts(find: Find, phrasing: Phrasing) -> Facts:
    first = find.items[0]
    return {
        "type": find.type,
        "names": list(map(phrasing.rules.reworded, find.names)),
        "charges": first.charges,
        "intelligence": first.mind and first.mind.intelligence,
        "details": [phrasing.rules.reworded(item_text(item)) for item in find.items],
    }
