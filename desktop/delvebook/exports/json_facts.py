"""Levels, rooms and treasure as the JSON objects that the batch commands document."""

from typing import Any

from delvebook.core.marked_text import has_marks, markdown, plain
from delvebook.stocking.room_text import Line
from delvebook.views.contents import FindView, GroupView, TroveView
from delvebook.views.details import DetailView
from delvebook.views.dungeon import DungeonView
from delvebook.views.exits import Connection
from delvebook.views.level import LevelView, WanderingView
from delvebook.views.room import RoomView

Facts = dict[str, Any]


def level_facts(level: LevelView) -> Facts:
    exits = level.connections()
    return {
        "dungeon": level.names.dungeon,
        "name": level.names.name,
        **_marked("notes", level.notes),
        "system": level.system,
        "depth": level.names.depth,
        "seed": level.seed,
        "wandering": _wandering_facts(level.wandering),
        "rooms": [_room_facts(room, exits.get(room.id, [])) for room in level.rooms],
    }


def _wandering_facts(table: WanderingView) -> Facts:
    rows = [
        {
            "low": low,
            "high": high,
            "name": row.kind.name,
            "event": row.is_event,
            "number": row.number,
            "text": str(row.line),
        }
        for (low, high), (_, row) in zip(table.totals, table.rows, strict=True)
    ]
    return {"dice": table.dice, "rows": rows, "special": table.special and table.special.kind.name}


def _exit_facts(way: Connection) -> Facts:
    facts: Facts = {"to": way.to, "door": way.door}
    return facts | {"stairs": way.stairs} if way.stairs else facts


def _room_facts(room: RoomView, exits: list[Connection]) -> Facts:
    facts: Facts = {
        "key": room.key,
        "title": room.title,
        **_marked("seen", " ".join(filter(None, (room.seen, room.traces)))),
        **_marked("notes", room.notes),
        "mode": room.mode.value,
        "major": room.major,
        "exits": list(map(_exit_facts, exits)),
        "hazards": [
            {"kind": each.kind, "clue": plain(each.seen), "text": _hazard_text(each)} for each in room.hazards
        ],
        "details": [
            {"kind": each.kind, "about": each.lead, "text": plain(each.text)}
            for each in room.details
            if not each.is_hazard
        ],
        "leads_to": list(map(str, room.leads_to)),
        "monsters": list(map(group_facts, room.stocked)),
        "cleared": room.cleared,
        "treasure": room.trove and trove_facts(room.trove, room.protection and str(room.protection)),
        "taken": room.taken,
    }
    if room.kept:
        facts["treasure_kept"] = room.kept.text
    if room.recurring:
        facts["recurring"] = list(map(str, room.recurring.lines))
    return facts


def _hazard_text(hazard: DetailView) -> str:
    return str(Line(hazard.lead, plain(hazard.text).removeprefix(plain(hazard.seen)).strip()))


def dungeon_facts(dungeon: DungeonView) -> Facts:
    """All but its levels."""
    return {
        "name": dungeon.name,
        "site": dungeon.site or None,
        "seed": dungeon.seed,
        "background": dungeon.background,
        "hooks": list(dungeon.hooks),
        **_marked("notes", dungeon.notes),
        "rumours": list(map(str, dungeon.rumours)),
        "factions": [
            {
                **{key: getattr(each, key) for key in ("name", "leader", "wants", "offers", "enemy")},
                "rooms": list(map(str, each.rooms)),
            }
            for each in dungeon.factions
        ],
    }


def _marked(key: str, text: str) -> Facts:
    return {key: plain(text), f"{key}_markdown": markdown(text)} if has_marks(text) else {key: text}


def group_facts(group: GroupView) -> Facts:
    return {
        "name": group.kind.name,
        "count": len(group.hp),
        "hp": list(group.hp),
        "xp": group.xp,
        "coins": {"sp": group.coins.sp, "gp": group.coins.gp},
        "hd": group.hd,
        "stat_line": group.kind.stat_line,
        "notes": group.specials,
        "doing": group.doing or None,
        "spells": list(group.spells),
        "alignment": group.alignment or None,
    }


def trove_facts(trove: TroveView, protection: str | None = None) -> Facts:
    return {
        "sp": trove.coins.sp,
        "gp": trove.coins.gp,
        "gems": [gem.value for gem in trove.gems],
        "jewelry": [jewel.value for jewel in trove.jewelry],
        "protection": protection,
        "magic": list(map(_find_facts, trove.finds)),
        "gem_kinds": [gem.kind for gem in trove.gems],
        "jewelry_kinds": [jewel.kind for jewel in trove.jewelry],
        "notes": trove.notes,
        "value": trove.value,
        "valued_in": trove.coin,
        "weight_lb": trove.weight_lb,
        "xp": trove.xp,
    }


def _find_facts(find: FindView) -> Facts:
    return {
        "type": find.type,
        "names": list(find.names),
        "charges": find.charges,
        "intelligence": find.intelligence,
        "details": [item.text for item in find.items],
    }
