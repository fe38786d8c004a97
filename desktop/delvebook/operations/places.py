"""Edits to what makes a dungeon a place: its page, and the details of its rooms."""

from collections.abc import Sequence

from msgspec.structs import replace

from delvebook.core.dice import fresh_seed
from delvebook.core.errors import Refusal
from delvebook.core.records import Change, Record, Records
from delvebook.core.rulebook import Rulebook
from delvebook.core.sequences import swapped
from delvebook.dungeon.details import HAZARDS, Detail, DetailKind, Faction, Pointer, Rumour
from delvebook.dungeon.dungeon import STORY, Dungeon, dungeon_of, levels_of
from delvebook.dungeon.level import Level, Room
from delvebook.dungeon.maps.level_map import plan_of, stored_plan
from delvebook.dungeon.maps.plan import Progress
from delvebook.play.exploring import Exploration
from delvebook.play.haul import keeping_winnings
from delvebook.stocking.sites import clues, doings, factions, hazards, majors, purposes, rumours
from delvebook.stocking.sites.draft import LevelDraft
from delvebook.stocking.sites.furnishing import Furnisher, lacks_purpose, lacks_rivals
from delvebook.stocking.sites.making import DungeonRequest, with_new_levels
from delvebook.stocking.sites.pointers import (
    dungeon_rooms,
    has_its_door,
    has_its_host,
    is_met,
    occupant,
    role_of,
    target_of,
)
from delvebook.stocking.sites.props import with_props

_HELD = "It is locked against the dice, or you have edited it. Unlock it to roll again."
_PLAINEST_SITE = "fortress"
_NO_MORE = "The tables have nothing else that fits here. You can add rows under House rules."


def add_dungeon(made: Sequence[Record]) -> Change:
    return Change("Make a dungeon", made)


def add_level_below(
    dungeon: Dungeon, rooms: int, records: Records, progress: Progress | None = None
) -> Change:
    deepest = levels_of(dungeon.id, records)[-1:]
    depth, system = (deepest[0].depth + 1, deepest[0].system) if deepest else (1, "solstice")
    request = DungeonRequest(seed=fresh_seed(), levels=1, rooms=rooms, depth=depth, system=system)
    return Change(
        f"Add a level to {dungeon.name}",
        with_new_levels(dungeon, records, request, Rulebook.of(records), progress),
    )


def furnish(
    dungeon: Dungeon,
    site: str,
    level_ids: Sequence[str],
    records: Records,
    hoard: int = 0,
    progress: Progress | None = None,
    *,
    afresh: bool = True,
    new_tables: bool = False,
) -> Change:
    """Makes these levels that kind of place. What is so already stays, unless it is to be dealt `afresh`."""
    if site != dungeon.site:
        afresh = True
        dungeon = replace(dungeon, site=site, founder="", seed=dungeon.seed or fresh_seed())
    spared = {room_id for each in level_ids for room_id in Exploration.of(each, records).entered}
    if not afresh:
        if not (level_ids := unfurnished(level_ids, records)):
            raise Refusal("Every room here is furnished already.")
        dealt = [each for each in level_ids if records.get(Level, each).site]
        spared |= {
            room.id for each in dealt for room in records.all(Room, each) if not purposes.is_bare(room)
        }
    furnisher = _furnisher(dungeon, records)
    if all(level.locked for level in furnisher.levels if level.id in level_ids):
        raise Refusal("There is no level here that is not locked against the dice.")
    furnisher.furnish(level_ids, hoard=hoard, spared=spared, new_tables=new_tables, progress=progress)
    if not afresh and dungeon.rumours:
        furnisher.update(rumours=dungeon.rumours)
    return Change(f"Furnish {dungeon.name}", furnisher.changed())


def unfurnished(level_ids: Sequence[str], records: Records) -> list[str]:
    """Those that are no kind of place yet, or have rooms that were added since."""
    return [
        each
        for each in level_ids
        if not records.get(Level, each).site or any(map(purposes.is_bare, records.all(Room, each)))
    ]


def settled(change: Change, level_id: str, records: Records) -> Change:
    """The same change, with a site's rooms and monsters given whatever the dice have left them without."""
    level = next(
        (each for each in change.put if isinstance(each, Level) and each.id == level_id),
        records.find(Level, level_id),
    )
    if not (level and level.site and level.dressing):
        return change
    rooms = [
        each
        for each in change.put
        if type(each) is Room  # A skirmish, kept for the haul, has a room's shape but is in no key.
        and each.owner_id == level_id
        and (lacks_purpose(each) or doings.lacks_life(each))
    ]
    if not (rooms or lacks_rivals(level)):
        return change
    after = records.copy()
    after.apply(change)
    furnisher = _furnisher(
        _sited(level, after), after, repr([room.attempts for room in rooms[:1]]), level.table_draws
    )
    before = [old for room in rooms if (old := records.find(Room, room.id))]
    furnisher.settle(furnisher.draft(level_id), [room.local_id for room in rooms], before)
    put = {each.id: each for each in (*change.put, *furnisher.changed(with_dungeon=False))}
    return replace(change, put=list(put.values()))


def refitted(change: Change, level: Level, records: Records) -> Change:
    """The same change, which gives the level a new map, with its rooms' details made to fit that."""
    if not level.site or level.locked:
        return change
    after = records.copy()
    after.apply(change)
    furnisher = _furnisher(_sited(level, after), after)
    furnisher.refit(level.id, Exploration.of(level.id, after).entered)
    return replace(change, put=list({each.id: each for each in (*change.put, *furnisher.changed())}.values()))


def show_site(level: Level, records: Records, *, on: bool) -> Change:
    """Off hides all that is ours and has not been edited, and on brings the same back."""
    furnisher = _furnisher(_sited(level, records), records)
    draft = furnisher.draft(level.id)
    draft.level = replace(level, dressing=on)
    for room in [each for each in draft.rooms.values() if each.purpose and not each.locked]:
        draft.put(purposes.shown(room, furnisher.dungeon.master) if on else purposes.hidden(room))
    return Change(f"Switch dressing {'on' if on else 'off'}", furnisher.changed(with_dungeon=False))


def write_story(dungeon: Dungeon, part: str, text: str) -> Change:
    """What is typed is locked."""
    locked = dungeon.locked | {part} if text.strip() else dungeon.locked - {part}
    return Change(f"Write “{STORY[part]}”", [replace(dungeon, locked=locked, **{part: text})])


def write_notes(dungeon: Dungeon, notes: str) -> Change:
    return Change("Write the dungeon’s notes", [replace(dungeon, notes=notes)])


def toggle_story_lock(dungeon: Dungeon, part: str) -> Change:
    name = f"{'Unlock' if part in dungeon.locked else 'Lock'} “{STORY[part]}”"
    return Change(name, [replace(dungeon, locked=dungeon.locked ^ {part})])


def reroll_story(dungeon: Dungeon, part: str, records: Records) -> Change:
    """Another fate leaves other traces, and who is here now changes with the master."""
    if part in dungeon.locked:
        raise Refusal(_HELD)
    furnisher = _furnisher(dungeon, records)
    if part == "present" and (master := furnisher.master()):
        return reroll_purpose(master, records)
    furnisher.tell(part)
    _retrace(furnisher, dungeon.fate_id, furnisher.dungeon.fate_id)
    return Change(f"Re-roll “{STORY[part]}”", furnisher.changed())


def _retrace(furnisher: Furnisher, old: str, new: str) -> None:
    """The rooms that showed one fate, or one master's hand, now show another."""
    for room in furnisher.rooms() if old not in ("", new) else ():
        draft = furnisher.draft(room.owner_id)
        is_held = room.locked or draft.level.locked or room.seen or (room.purpose and room.purpose.is_kept)
        if purposes.fate_shown(draft, room) == old and not is_held:
            _repurpose(draft, room, new)


def swap_rumour(dungeon: Dungeon, place: int, *new: Rumour) -> Change:
    return Change("Edit the rumours", [replace(dungeon, rumours=swapped(dungeon.rumours, place, *new))])


def toggle_rumour_lock(dungeon: Dungeon, place: int) -> Change:
    """An edited rumour counts as locked, and unlocking it lets the dice have it again."""
    old = dungeon.rumours[place]
    return swap_rumour(dungeon, place, replace(old, locked=not (old.edited or old.locked), edited=False))


def write_rumour(dungeon: Dungeon, place: int, rumour: Rumour, records: Records) -> Change:
    return swap_rumour(
        dungeon, place, replace(rumour, edited=True, pointer=_confirmed(rumour.pointer, "", records))
    )


def _confirmed(pointer: Pointer | None, level_id: str, records: Records) -> Pointer | None:
    """The referee has just written of its target as that is now. What no longer holds, he has let go."""
    if not (pointer and (target := target_of(pointer, level_id, records))):
        return None
    if pointer.needs == "lair" and (monster := occupant(target)):
        return replace(pointer, about=monster.name)
    return pointer if is_met(pointer, target, records) else Pointer(pointer.room, "")


def reroll_rumour(dungeon: Dungeon, place: int, records: Records) -> Change:
    """At a place past the last, one is added."""
    if any(each.edited or each.locked for each in dungeon.rumours[place : place + 1]):
        raise Refusal(_HELD)
    furnisher = _furnisher(dungeon, records)
    if not (new := rumours.deal_rumours(furnisher.decks, furnisher.rooms(), dungeon.rumours, 1)):
        raise Refusal(_NO_MORE)
    return replace(swap_rumour(furnisher.dungeon, place, *new), name="Roll a rumour")


def swap_faction(dungeon: Dungeon, place: int, *new: Faction) -> Change:
    return Change("Edit the factions", [replace(dungeon, factions=swapped(dungeon.factions, place, *new))])


def toggle_faction_lock(dungeon: Dungeon, place: int) -> Change:
    old = dungeon.factions[place]
    return swap_faction(dungeon, place, replace(old, locked=not old.locked))


def reroll_faction(dungeon: Dungeon, place: int, records: Records) -> Change:
    faction, furnisher = dungeon.factions[place], _furnisher(dungeon, records)
    if faction.locked:
        raise Refusal(_HELD)
    new = factions.described(faction, dungeon_rooms(dungeon.id, records), furnisher.decks)
    return replace(swap_faction(furnisher.dungeon, place, new), name=f"Re-roll {faction.name}")


def find_factions(dungeon: Dungeon, records: Records) -> Change:
    """After monsters have moved in or out. Factions that still hold a room, or are locked, stay."""
    furnisher = _furnisher(dungeon, records)
    furnisher.find_factions()
    if furnisher.dungeon.factions == dungeon.factions:
        raise Refusal("No other faction arises from the monsters that are here.")
    return Change("Find the factions", [furnisher.dungeon])


def reroll_purpose(room: Room, records: Records) -> Change:
    """Another use for an ordinary room, or another Major Room of the same sort."""
    furnisher, draft = _open(room, records)
    if room.seen or (room.purpose and room.purpose.is_kept):
        raise Refusal(_HELD)
    if room.is_major:
        return _major(furnisher, draft, room, role_of(room), records)
    _repurpose(draft, room)
    return Change(f"Re-roll what room {room.key} is", furnisher.changed())


def _repurpose(draft: LevelDraft, room: Room, fate: str = "") -> None:
    bare = draft.put(purposes.without_purpose(room))
    if not (fate and purposes.give_trace(draft, bare, fate)):
        purposes.give_purpose(draft, bare)
    hazards.leave_hazard(draft, room)
    doings.leave_things(draft, room)
    clues.aim(draft, draft.rooms[room.local_id])


def make_major(room: Room, role: str, records: Records) -> Change:
    furnisher, draft = _open(room, records)
    if room.seen or (room.purpose and room.purpose.is_kept):
        raise Refusal(
            f"Room {room.key} has a description of your own, which a Major Room would be at odds with."
        )
    if role == "master" and (master := furnisher.master()) and master.id != room.id:
        raise Refusal(f"The place has a master already, in room {master.key}.")
    return _major(furnisher, draft, room, role, records)


def _major(furnisher: Furnisher, draft: LevelDraft, room: Room, role: str, records: Records) -> Change:
    is_typed = room.trove and (room.trove.notes or any(find.locked for find in room.trove.magic))
    if room.monsters_locked or is_typed or (room.trove_locked and role_of(room) != "master"):
        raise Refusal(f"Room {room.key} has locked monsters or treasure, which a Major Room would replace.")
    old_master = furnisher.dungeon.master
    if not majors.make_major(draft, room, role):
        raise Refusal(_NO_MORE)
    _retrace(furnisher, old_master, furnisher.dungeon.master)
    hazards.leave_hazard(draft, room)
    furnisher.settle(draft, [room.local_id])
    clues.aim(draft, draft.rooms[room.local_id])
    return keeping_winnings(Change(f"Roll a Major Room for room {room.key}", furnisher.changed()), records)


def roll_detail(room: Room, kind: DetailKind, place: int, records: Records) -> Change:
    """In place of the detail at `place`, or after the last. The level need be no kind of place."""
    has_site = bool(_sited(records.get(Level, room.owner_id), records).site)
    furnisher, draft = _open(room, records, "" if has_site else _PLAINEST_SITE)
    old = room.details[place] if place < len(room.details) else Detail(kind=kind)
    if old.is_kept:
        raise Refusal(_HELD)
    if kind in ("purpose", "major"):
        return reroll_purpose(room, records)
    if (new := _dealt(draft, room, old)) is None:
        raise Refusal(_NO_MORE)
    draft.put(replace(room, details=swapped(room.details, place, new)))
    return Change(f"Roll a {kind} for room {room.key}", furnisher.changed(with_dungeon=has_site))


def _dealt(draft: LevelDraft, room: Room, old: Detail) -> Detail | None:
    if old.kind in HAZARDS:
        new = hazards.deal_hazard(draft, room, old.kind, in_passage=bool(old.where))
        return replace(new, door=old.door, where=old.where, cell=None, props=()) if new and old.door else new
    if old.kind == "secret door":
        return (new := hazards.deal_secret_door(draft)) and replace(old, answer=new.answer)
    if old.kind == "key":
        return hazards.placed_key(draft, room, old)
    dealers = {"clue": clues.deal_clue, "sight": clues.deal_clue, "detail": purposes.deal_detail}
    return dealers[old.kind](draft, room) if old.kind in dealers else None


def swap_detail(room: Room, place: int, records: Records, *new: Detail) -> Change:
    """With nothing in its place, the detail is removed. Its marks on the map follow."""
    edited, plan = replace(room, details=swapped(room.details, place, *new)), plan_of(room.owner_id, records)
    redrawn = with_props(plan, [edited], shown=records.get(Level, room.owner_id).dressing)
    name = f"{'Edit' if new else 'Remove'} a detail of room {room.key}"
    return Change(name, [edited] if redrawn is plan else [edited, stored_plan(room.owner_id, redrawn)])


def toggle_detail_lock(room: Room, place: int, records: Records) -> Change:
    old = room.details[place]
    return swap_detail(room, place, records, replace(old, locked=not old.is_kept, edited=False))


def write_detail(room: Room, place: int, detail: Detail, records: Records) -> Change:
    door = detail.door if has_its_door(detail, room, records) else ""
    pointer = _confirmed(detail.pointer, room.owner_id, records)
    host = detail.host if has_its_host(detail, room) else ""
    return swap_detail(
        room,
        place,
        records,
        replace(detail, edited=True, door=door, pointer=pointer, host=host),
    )


def reroll_doing(room: Room, place: int, records: Records) -> Change:
    furnisher, draft = _open(room, records)
    if room.monsters_locked:
        raise Refusal("The monsters are locked against the dice. Unlock them to roll again.")
    old = room.monsters[place]
    idle = replace(old, doing_typed=False).idle()
    doings.enliven(draft, replace(room, monsters=swapped(room.monsters, place, idle)), old.doing)
    return Change(f"Re-roll what is going on in room {room.key}", furnisher.changed())


def _open(room: Room, records: Records, stand_in: str = "") -> tuple[Furnisher, LevelDraft]:
    level = records.get(Level, room.owner_id)
    if level.locked or room.locked:
        what = "The level" if level.locked else f"Room {room.key}"
        raise Refusal(f"{what} is locked against the dice. Unlock it to roll again.")
    dungeon = _sited(level, records)
    furnisher = _furnisher(
        replace(dungeon, site=stand_in, seed=fresh_seed()) if stand_in else dungeon, records
    )
    return furnisher, furnisher.draft(level.id)


def _sited(level: Level, records: Records) -> Dungeon:
    """A level may have been moved to a dungeon that is no kind of place."""
    dungeon = dungeon_of(level, records)
    return dungeon if dungeon.site or not level.site else replace(dungeon, site=level.site)


def _furnisher(dungeon: Dungeon, records: Records, *seed: int | str) -> Furnisher:
    if not dungeon.site:
        raise Refusal("This comes from the tables of a kind of place. Furnish the dungeon first.")
    return Furnisher(dungeon, records, Rulebook.of(records), *seed)
