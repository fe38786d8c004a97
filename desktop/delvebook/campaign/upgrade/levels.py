"""Format 1 levels and rooms."""

import re
from hashlib import sha256

from delvebook.campaign.upgrade.records import Json, OldRecord, Steps

_CLASSED = re.compile(
    r"level (\d{1,2}) (Fighting Man|Magic User|Cleric)(?:; spells by level [\d/]+)?"
    r"(; casts reversed spells)?(; 1d4 apprentices; 1d6 guards of level 4-6)?"
)
_DRAGON = re.compile(r"(.*); talks (\d+)%, asleep (\d+)%")
_DRAGON_SPELLS = re.compile(r"(?:(\d+)% of talkers cast|casts) level (?:1-)?(\d) spells; ")


def _level(level: OldRecord) -> None:
    """Levels that named the same dungeon now point at one record."""
    name = level.body.pop("dungeon")
    level.body["dungeon_id"] = dungeon_id = sha256(name.encode(errors="replace")).hexdigest()[:16]
    level.add("dungeon", {"id": dungeon_id, "name": name})
    for monster in filter(None, [*level.body.get("table", ()), level.body.get("special")]):
        _table_row(monster)


def _room(room: OldRecord) -> None:
    """Monsters that are already in a room keep the figures that they were stocked with."""
    if "hauled" in room.body:
        room.body["monster_xp_awarded"] = room.body.pop("hauled")
    for monster in (room.body.get("recurring") or {}).get("monsters", ()):
        _table_row(monster)


def _table_row(monster: Json) -> None:
    """The bestiary gave a man's class and a dragon's chances only in its notes."""
    notes = monster.get("notes", "")
    if man := _CLASSED.fullmatch(notes):
        monster.update(notes="", level=max(1, int(man[1])), character_class=man[2])
        if man[3]:
            monster["alignment"] = "Chaotic"
        if man[4]:
            monster["retinue"] = "high priest" if man[2] == "Cleric" else "wizard"
    elif monster.get("build") == "dragon" and (dragon := _DRAGON.fullmatch(notes)):
        monster.update(notes=_DRAGON_SPELLS.sub("", dragon[1]), talks=int(dragon[2]), asleep=int(dragon[3]))
        if spells := _DRAGON_SPELLS.search(notes):
            monster.update(casts=int(spells[1] or 100), spell_level=int(spells[2]))


STEPS: Steps = {"level": _level, "room": _room, "skirmish": _room}
