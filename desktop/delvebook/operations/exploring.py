"""The edits of exploring: moving the party, and opening the map to the players."""

from msgspec.structs import replace

from delvebook.core.dice import Roller
from delvebook.core.errors import Refusal
from delvebook.core.records import Change
from delvebook.dungeon.dungeon import levels_of
from delvebook.dungeon.level import Level, Mode, Room
from delvebook.dungeon.maps.layout import layout_of
from delvebook.dungeon.maps.level_map import plan_of
from delvebook.dungeon.maps.plan import Cell, Door, Plan, Stairs
from delvebook.dungeon.maps.stairs import pin_by
from delvebook.operations.play import run_encounter
from delvebook.play import exploring
from delvebook.play.exploring import Exploration, Patch
from delvebook.play.session import PlaySession
from delvebook.stocking.workbench import with_taken
from delvebook.systems.play_checks import Outcome


def _level(at: PlaySession) -> Level:
    if (level := at.level) is None:
        raise Refusal("There is no level to explore. Stock one first.")
    return level


def _explored(at: PlaySession) -> tuple[Exploration, Plan]:
    level_id = _level(at).id
    return Exploration.of(level_id, at), plan_of(level_id, at.records)


def go_to_level(at: PlaySession, roller: Roller, level_id: str) -> Change:
    at.update(level_id=level_id)
    return at.change(f"Go to {_level(at).name}")


def open_on_level(at: PlaySession, roller: Roller, level_id: str) -> Change:
    return replace(go_to_level(at, roller, level_id), undoable=False)


def enter_room(at: PlaySession, roller: Roller, room_id: str) -> Change:
    room = at.get(Room, room_id)
    at.update(
        level_id=room.owner_id, near_room_id=room.id if room.mode is Mode.RECURRING else at.delve.near_room_id
    )
    at.put(exploring.enter(*_explored(at), room.local_id))
    return at.change(f"Enter room {room.key}")


def enter_and_meet(at: PlaySession, roller: Roller, room_id: str) -> Change:
    """If the party is in a fight, it stays there and the room's monsters join in."""
    if not at.fight:
        enter_room(at, roller, room_id)
    return run_encounter(at, roller, room_id)


def take_stairs(at: PlaySession, roller: Roller, stairs: Stairs) -> Change:
    """Stairs that are joined to none lead to the dungeon's next level up or down."""
    here = _level(at)
    step = -1 if stairs.kind in ("up", "entrance") else 1
    beyond = [each for each in levels_of(here.dungeon_id, at.records) if (each.depth - here.depth) * step > 0]
    nearest = min(beyond, key=lambda each: abs(each.depth - here.depth), default=None)
    if not (level := (at.find(Level, stairs.to.level_id) if stairs.to else None) or nearest):
        raise Refusal("That way leads out of the dungeon, or to a level that has not been made.")
    at.update(level_id=level.id)
    seen, plan = _explored(at)
    seen = replace(seen, here="", walked=())
    ends = [each for each in plan.stairs if stairs.to and each.id == stairs.to.stairs_id]
    ends += [each for each in plan.stairs if each.kind in (("down",) if step < 0 else ("up", "entrance"))]
    if ends and (pinned := pin_by(level.id, ends[0], at.records)):
        seen = exploring.enter(seen, plan, pinned)
    elif ends:
        seen = exploring.arrive(seen, plan, ends[0].cell)
    at.put(seen)
    at.tell("", Outcome(f"The party is on {level.name}"))
    return at.change(f"Go to {level.name}")


def take_trove(at: PlaySession, roller: Roller, room_id: str) -> Change:
    at.put(room := with_taken(at.get(Room, room_id), True))
    at.tell("", Outcome(f"The party takes the treasure of room {room.key}"))
    return at.change(f"Take the treasure of room {room.key}")


def reveal(at: PlaySession, roller: Roller, cell: Cell) -> Change:
    """The room at that square, or the passage around it."""
    seen, plan = _explored(at)
    if (place := layout_of(plan).area_at.get(cell)) is None:
        return Change("Reveal a passage", [exploring.reveal_passage(seen, plan, cell)])
    return Change("Reveal a room", [exploring.reveal_room(seen, plan, plan.areas[place].room)])


def hide(at: PlaySession, roller: Roller, cell: Cell) -> Change:
    return Change("Hide part of the map", [exploring.hide(*_explored(at), cell)])


def reveal_secret_door(at: PlaySession, roller: Roller, door: Door) -> Change:
    at.put(exploring.find_door(*_explored(at), door))
    at.tell("", Outcome("The party finds a secret door"))
    return at.change("Reveal a secret door")


def paint_picture(at: PlaySession, roller: Roller, patch: Patch) -> Change:
    seen, _ = _explored(at)
    return Change(
        f"{'Hide' if patch.hides else 'Reveal'} part of the map",
        [replace(seen, patches=(*seen.patches, patch))],
    )


def forget_exploration(at: PlaySession, roller: Roller) -> Change:
    return Change("Hide the whole map", remove=[_explored(at)[0]])


def jot(place: Room | Level, notes_before: str, note: str) -> Change:
    """The note is the last line of the place's own."""
    where = f"in room {place.key}" if isinstance(place, Room) else f"on {place.name}"
    return Change(
        f"Jot a note {where}", [replace(place, notes="\n".join(filter(None, (notes_before, note))))]
    )
