"""Whether a clue, key or rumour still holds. It is asked when one is shown, so no edit can leave it wrong."""

from functools import lru_cache

from delvebook.core.records import Records, part_id
from delvebook.core.wording import plural
from delvebook.dungeon.details import Detail, Faction, Pointer, Rumour
from delvebook.dungeon.dungeon import levels_of
from delvebook.dungeon.level import Mode, Room, rooms_of
from delvebook.dungeon.maps.level_map import plan_of
from delvebook.dungeon.maps.plan import Plan
from delvebook.dungeon.monster import Monster

_DOOR_KINDS = {"lock": "locked", "secret door": "secret", "trap": "trapped"}
NEAREST = {
    "trap": ("the trap at {room}", "the nearest trap"),
    "secret": ("the secret door of {room}", "the nearest secret door"),
    "lair": ("the {monsters} in {room}", "the nearest monsters"),
    "hoard": ("the treasure in {room}", "the nearest treasure"),
}
"""Slots for any answer, each with its words while it points at something real, and when it does not."""
LOOSE_KEY = "A turn’s search finds {key}, for the locked door of {room}."


def target_of(pointer: Pointer, level_id: str, records: Records) -> Room | None:
    return records.find(Room, pointer.room if "/" in pointer.room else part_id(level_id, pointer.room))


def role_of(room: Room) -> str:
    if any(each.kind == "hoard" for each in room.details):
        return "master"
    return "recurring" if room.mode is Mode.RECURRING else "set"


def occupant(room: Room) -> Monster | None:
    """Whose lair it is. Rival adventurers are only passing through."""
    if room.mode is Mode.RECURRING and room.recurring and room.recurring.monsters:
        return room.recurring.monsters[0]
    return room.monsters[0].monster if room.monsters and not room.monsters[0].level else None


@lru_cache(maxsize=16)
def _door_kinds(plan: Plan) -> dict[str, str]:
    return {door.id: door.kind for door in plan.doors}


def has_its_door(detail: Detail, room: Room, records: Records) -> bool:
    if not detail.door:
        return True
    return _door_kinds(plan_of(room.owner_id, records)).get(detail.door) == _DOOR_KINDS.get(detail.kind)


def is_met(pointer: Pointer, target: Room, records: Records, *, exactly: bool = False) -> bool:
    """With `exactly`, a lair must hold the very monsters that it held, not just a fitting kind."""

    def has(kind: str, name: str = "", door: str = "") -> bool:
        return any(
            each.kind == kind
            and name in ("", each.name)
            and door in ("", each.door)
            and has_its_door(each, target, records)
            for each in target.details
        )

    match pointer.needs:
        case "lair":
            if (monster := occupant(target)) is None:
                return False
            suits = not exactly and (not pointer.kinds or monster.kind in pointer.kinds)
            return suits or monster.name == pointer.about
        case "hoard":
            return target.trove is not None and not target.taken
        case "empty":
            return not (target.monsters or target.trove or target.is_major)
        case "master" | "major":
            return has("major", name=pointer.about)
        case "lock":
            return has("lock", door=pointer.about)
        case "key":
            return any(
                each.kind == "key" and each.pointer and each.pointer.about == pointer.about
                for each in target.details
            )
        case "secret":
            return has("secret door")
    return not pointer.needs or has(pointer.needs)


def has_its_host(detail: Detail, room: Room) -> bool:
    hosts = (room.purpose and room.purpose.name, *[group.monster.name for group in room.monsters[:1]])
    return not detail.host or detail.host in hosts


def holds(detail: Detail, room: Room, records: Records) -> bool:
    """Whether the detail still fits its room, the map, and whatever it points at."""
    if not (has_its_host(detail, room) and has_its_door(detail, room, records)):
        return False
    # The slain have nothing to tell, though a key is still on the body.
    if (
        room.cleared
        and detail.kind != "key"
        and any(detail.host == each.monster.name for each in room.monsters)
    ):
        return False
    if not (pointer := detail.pointer):
        return True
    target = target_of(pointer, room.owner_id, records)
    if target is None or (pointer.needs == "lair" and target.cleared and target.mode is not Mode.RECURRING):
        return False
    return is_met(pointer, target, records, exactly=detail.edited)


def is_told(rumour: Rumour, records: Records) -> bool:
    """One goes when the dice make it wrong, but not when the party does: they may have heard it."""
    if rumour.edited or not (pointer := rumour.pointer):
        return True
    target = target_of(pointer, "", records)
    return bool(target and (is_met(pointer, target, records) or (pointer.needs == "hoard" and target.taken)))


def occupants_name(room: Room) -> str:
    if not (monster := occupant(room)):
        return "monsters"
    return monster.name if room.monsters and room.monsters[0].count == 1 else plural(monster.name)


def dungeon_rooms(dungeon_id: str, records: Records) -> list[Room]:
    return [room for level in levels_of(dungeon_id, records) for room in rooms_of(level, records)]


def belongs_to(room: Room, faction: Faction) -> bool:
    monster = occupant(room)
    return monster is not None and monster.name in faction.members and not room.is_major and not room.cleared
