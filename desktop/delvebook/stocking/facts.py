"""Levels, rooms and treasure as the JSON objects that the batch commands document."""

from collections.abc import Iterable
from typing import Any

from delvebook.core.rulebook import Rulebook
from delvebook.dungeon.level import Level, Mode, Room
from delvebook.dungeon.monster import Group
from delvebook.dungeon.trove import Find, Trove
from delvebook.stocking.room_text import RoomText
from delvebook.stocking.treasure.item_text import item_text

Facts = dict[str, Any]


def level_facts(level: Level, rooms: Iterable[Room], book: Rulebook) -> Facts:
    room_text = RoomText(level.system, book)
    return {
        "dungeon": level.dungeon,
        "name": level.name,
        "notes": level.notes,
        "system": level.system,
        "depth": level.depth,
        "seed": level.seed,
        "rooms": [room_facts(room, room_text) for room in rooms],
    }


def room_facts(room: Room, room_text: RoomText) -> Facts:
    protection = room_text.protection_line(room)
    facts: Facts = {
        "key": room.key,
        "title": room.title,
        "seen": room.description,
        "notes": room.notes,
        "mode": room.mode.value,
        "monsters": [group_facts(group, room_text) for group in room.monsters],
        "treasure": room.trove and trove_facts(room.trove, room_text, protection and str(protection)),
    }
    if room.mode is Mode.RECURRING:
        facts["recurring"] = [str(line) for line in room_text.recurring_lines(room)]
    return facts


def group_facts(group: Group, room_text: RoomText) -> Facts:
    return {
        "name": group.monster.name,
        "count": group.count,
        "hp": list(group.hp),
        "xp": room_text.group_xp(group),
        "coins": {"sp": group.coins.sp, "gp": group.coins.gp},
        "hd": group.monster.hd,
        "stat_line": room_text.stat_line(group.monster),
        "notes": room_text.specials(group),
        "spells": list(group.spells),
        "alignment": (room_text.rules.has_alignment and group.monster.alignment) or None,
    }


def trove_facts(trove: Trove, room_text: RoomText, protection: str | None = None) -> Facts:
    stated = room_text.stated(trove)
    return {
        "sp": stated.coins.sp,
        "gp": stated.coins.gp,
        "gems": [gem.value for gem in stated.gems],
        "jewelry": [jewel.value for jewel in stated.jewelry],
        "protection": protection,
        "magic": [_find_facts(find, room_text) for find in trove.magic],
        "gem_kinds": [gem.kind for gem in trove.gems],
        "jewelry_kinds": [jewel.kind for jewel in trove.jewelry],
        "notes": trove.notes,
        "value": room_text.value(trove),
        "valued_in": room_text.rules.coin,
        "weight_lb": room_text.weight_lb(trove),
        "xp": room_text.trove_xp(trove),
    }


def _find_facts(find: Find, room_text: RoomText) -> Facts:
    first = find.items[0]
    return {
        "type": find.type,
        "names": list(map(room_text.rules.reworded, find.names)),
        "charges": first.charges,
        "intelligence": first.mind and first.mind.intelligence,
        "details": [room_text.rules.reworded(item_text(item)) for item in find.items],
    }
