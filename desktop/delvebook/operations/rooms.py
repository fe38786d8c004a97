"""Edits to a level's rooms."""

from collections.abc import Callable, Sequence
from datetime import date
from typing import Literal, NamedTuple

from msgspec.structs import replace

from delvebook.characters.magic import MagicItem
from delvebook.core.dice import Roller
from delvebook.core.errors import Refusal
from delvebook.core.records import Change, Records
from delvebook.core.rulebook import Rulebook
from delvebook.core.sequences import swapped
from delvebook.core.wording import counted, listed, plural
from delvebook.dungeon import room_list
from delvebook.dungeon.details import Detail
from delvebook.dungeon.dungeon import dungeon_of
from delvebook.dungeon.level import Level, Mode, Recurring, Room, rooms_of
from delvebook.dungeon.monster import Group, Monster
from delvebook.dungeon.room_links import with_mentions_followed
from delvebook.dungeon.trove import Find, Protection, Trove
from delvebook.play.delve import Delve
from delvebook.play.exploring import Exploration
from delvebook.play.haul import keeping_winnings
from delvebook.stocking.levels import with_mode
from delvebook.stocking.room_text import group_name
from delvebook.stocking.sites.rumours import as_heard
from delvebook.stocking.sites.tables import TextRow
from delvebook.stocking.steps import STAGE_NAMES, TROVE, RollerFor, Stage, rolled, seeded
from delvebook.stocking.treasure.hoards import hoard_worth
from delvebook.stocking.treasure.magic import MagicRoller
from delvebook.stocking.workbench import Workbench, trove_of, with_cleared, with_finds, with_taken

_NOTHING_TO_ROLL = "There is nothing here for the dice: it is locked, placed by hand or left as written."
_LEVEL_LOCKED = "The level is locked against the dice. Unlock it to roll again."
_MOST_NEWS = 8
_LOCKS = {"locked": "", "monsters_locked": "the monsters of ", "trove_locked": "the treasure of "}
Lock = Literal["locked", "monsters_locked", "trove_locked"]


class ChosenRooms(NamedTuple):
    """Some rooms of a level, with the rules and dice for working on them."""

    level: Level
    rooms: Sequence[Room]
    book: Rulebook
    records: Records
    dice: RollerFor = seeded
    progress: Callable[[int, int], None] | None = None

    def change(self, name: str, work: Callable[[Workbench, Room], Room], if_none: str = "") -> Change:
        """`{}` in `name` becomes `room 12` or `5 rooms`. If no room changes, `if_none` is refused."""
        bench, changed = Workbench(self.level, self.book, self.dice), []
        for done, room in enumerate(self.rooms):
            if (new := work(bench, room)) != room:
                changed.append(new)
            if self.progress:
                self.progress(done, len(self.rooms))
        if if_none and not changed:
            raise Refusal(if_none)
        return keeping_winnings(Change(name.replace("{}", rooms_named(self.rooms)), changed), self.records)

    def diced(self, has_one: Callable[[Room], object]) -> "ChosenRooms":
        """One room gets what is asked for. Of many, only those whose own was diced are rolled again."""
        if len(self.rooms) == 1:
            return self
        return self._replace(rooms=[room for room in self.rooms if has_one(room) and not room.locked])


def rooms_named(rooms: Sequence[Room]) -> str:
    return f"room {rooms[0].key}" if len(rooms) == 1 else counted(len(rooms), "room")


def played_in(level: Level, rooms: Sequence[Room], records: Records) -> set[str]:
    """The ids of those where new dice would replace what the party has found."""
    fight = Delve.of(records).fight
    entered = {*Exploration.of(level.id, records).entered, fight.room_id if fight else ""}
    return {room.id for room in rooms if (room.visited or room.id in entered) and not room.locked}


def stock(chosen: ChosenRooms) -> Change:
    why_not = "Every room is stocked already, or locked." if chosen.rooms else "Add some rooms first."
    return chosen.change(
        f"Stock {chosen.level.name}", Workbench.roll, _LEVEL_LOCKED if chosen.level.locked else why_not
    )


def reroll(chosen: ChosenRooms, name: str = "{}") -> Change:
    return chosen.change(
        f"Re-roll {name}", Workbench.reroll, _LEVEL_LOCKED if chosen.level.locked else _NOTHING_TO_ROLL
    )


def restock(chosen: ChosenRooms) -> Change:
    why_not = "No room is marked as cleared."
    if cleared := [room for room in chosen.rooms if room.cleared]:
        why_not = f"To restock {rooms_named(cleared)}, unlock what the party slew and took there."
    if locked := chosen.level.locked_steps:
        why_not = f"Step {min(locked)} is locked against the dice. Unlock it to restock."
    change = chosen.change(
        "Restock the cleared rooms", _restocked, _LEVEL_LOCKED if chosen.level.locked else why_not
    )
    # Rumours of those rooms may be in the players' hands already.
    emptied = {room.id for room in cleared}.intersection(each.id for each in change.put)
    dungeon = dungeon_of(chosen.level, chosen.records)
    heard = replace(
        dungeon, rumours=tuple([as_heard(each, emptied, chosen.records) for each in dungeon.rumours])
    )
    return change if heard == dungeon else replace(change, put=[*change.put, heard])


def _restocked(bench: Workbench, room: Room) -> Room:
    """It keeps a line on what the party did there, and what has happened since. The wounded heal."""
    if (new := bench.restock(room)) == room:
        return replace(room, monsters=tuple([replace(each, wounds=()) for each in room.monsters]))
    done = f"cleared it of {_names(room)}" if room.monsters else "came here"
    done += ", and took the treasure" if room.taken else ""
    done += f" ({room.trove.notes})" if room.taken and room.trove and room.trove.notes else ""
    record = f"The party {done}. Restocked on {date.today():%d %b %Y}: {_news(room, new)}."
    if new.monsters and bench.level.dressing and (rows := bench.book.rows("inhabitants.arrivals", TextRow)):
        first, roller = new.monsters[0], Roller(bench.level.seed, room.local_id, "arrival", len(room.details))
        who = (
            "rivals"
            if first.level
            else first.monster.name
            if first.count == 1
            else plural(first.monster.name)
        )
        record += f" {roller.pick(rows, '').text.replace('{monsters}', who)}"
    return replace(new, details=(*new.details, Detail(kind="history", answer=record)))


def _names(room: Room) -> str:
    return "a rival party" if room.monsters[0].level else listed(list(map(group_name, room.monsters)))


def _news(old: Room, new: Room) -> str:
    has_new_trove = new.trove and (old.taken or not old.trove)
    if new.monsters:
        return f"{_names(new)} moved in{', with treasure' if has_new_trove else ''}"
    return "treasure has been left here" if has_new_trove else "nothing moved in"


def restock_news(before: Sequence[Room], after: Sequence[Room]) -> str:
    """What a restocking changed, in a few sentences."""
    pairs = [(old, new) for old, new in zip(before, after, strict=True) if old.cleared]
    changed = [
        (old, new)
        for old, new in pairs
        if not new.cleared and (new.monsters or (new.trove and new.trove != old.trove))
    ]
    held = sum(new.cleared for _, new in pairs)
    quiet = len(pairs) - len(changed) - held
    told = [f"Room {new.key}: {_news(old, new)}." for old, new in changed[:_MOST_NEWS]]
    told += [f"{len(changed) - _MOST_NEWS:,} more changed."] if changed[_MOST_NEWS:] else []
    told += [f"{counted(quiet, 'cleared room')} had no newcomers."] if quiet else []
    return " ".join(
        [*told, *([f"{counted(held, 'cleared room')} stayed as before, being locked."] if held else [])]
    )


def roll_step(chosen: ChosenRooms, stage: Stage, *, again: bool) -> Change:
    name = f"step {stage}, {STAGE_NAMES[stage]}"
    return chosen.change(
        f"{'Re-roll' if again else 'Roll'} {name}",
        lambda bench, room: bench.roll(room, [stage], again=again),
        f"No room is waiting for {name}. It is done or locked, or an earlier step comes first.",
    )


def reroll_monsters(chosen: ChosenRooms) -> Change:
    chosen = chosen.diced(lambda room: room.monsters and not room.monsters_locked)
    return chosen.change("Roll monsters for {}", Workbench.reroll_monsters, _NOTHING_TO_ROLL)


def reroll_trove(chosen: ChosenRooms) -> Change:
    chosen = chosen.diced(
        lambda room: room.trove and not room.trove_locked and room.mode is not Mode.PLACED_TREASURE
    )
    return chosen.change("Roll treasure for {}", Workbench.reroll_trove, _NOTHING_TO_ROLL)


def reroll_features(chosen: ChosenRooms) -> Change:
    return chosen.change("Re-roll the features of {}", Workbench.reroll_features)


def reroll_protection(chosen: ChosenRooms) -> Change:
    return chosen.change("Roll the protection in {}", Workbench.reroll_protection)


def reroll_find(chosen: ChosenRooms, place: int) -> Change:
    return chosen.change("Re-roll magic in {}", lambda bench, room: bench.reroll_find(room, place))


def set_mode(chosen: ChosenRooms, mode: Mode) -> Change:
    name = f"Change how {{}} {'is' if len(chosen.rooms) == 1 else 'are'} stocked"
    return chosen.change(name, lambda bench, room: bench.protected(with_mode(room, mode)))


def toggle_lock(chosen: ChosenRooms, lock: Lock = "locked") -> Change:
    locked = not all(getattr(room, lock) for room in chosen.rooms)
    name = f"{'Lock' if locked else 'Unlock'} {_LOCKS[lock]}{{}}"
    return chosen.change(name, lambda _, room: replace(room, **{lock: locked}))


def toggle_cleared(chosen: ChosenRooms) -> Change:
    cleared = not all(room.cleared for room in chosen.rooms if room.mode is not Mode.RECURRING)
    return chosen.change(
        "Mark {} cleared" if cleared else "Mark {} not cleared",
        lambda _, room: with_cleared(room, cleared),
        "A recurring encounter comes back by itself, so its room is never cleared.",
    )


def toggle_taken(chosen: ChosenRooms) -> Change:
    taken = not all(room.taken for room in chosen.rooms if room.trove)
    return chosen.change(
        f"Mark the treasure of {{}} {'taken' if taken else 'not taken'}",
        lambda _, room: with_taken(room, taken),
        "There is no treasure here to take.",
    )


def place_monster(chosen: ChosenRooms, monster: Monster) -> Change:
    return chosen.change("Place a monster in {}", lambda bench, room: bench.place_monster(room, monster))


def swap_group(chosen: ChosenRooms, place: int, *new: Group) -> Change:
    """With nothing in its place, the group is removed."""
    name = "Edit monsters in {}" if new else "Remove monsters from {}"
    return chosen.change(
        name, lambda bench, room: bench.with_monsters(room, swapped(room.monsters, place, *new))
    )


def place_rolled_trove(chosen: ChosenRooms, depth: int) -> Change:
    return chosen.change("Place treasure in {}", lambda bench, room: bench.place_rolled_trove(room, depth))


def place_hoard(chosen: ChosenRooms, gp: int) -> Change:
    """Step 1, with a hoard worth about so much."""

    def place(bench: Workbench, room: Room) -> Room:
        if room.trove and (room.trove_locked or room.locked):
            raise Refusal("The treasure is locked against the dice. Unlock it to roll again.")
        hoard = hoard_worth(gp, bench.level.depth, bench.book, bench.roller(room, TROVE))
        kept = [find for find in room.trove.magic if find.locked] if room.trove else []
        hoard = replace(hoard, magic=(*kept, *hoard.magic), notes=room.trove.notes if room.trove else "")
        return bench.with_trove(rolled(room, TROVE, None, trove=None, taken=False, trove_hauled=False), hoard)

    return chosen.change("Place a hoard in {}", place)


def set_trove(chosen: ChosenRooms, trove: Trove | None) -> Change:
    verb = (
        "Remove the treasure of"
        if not trove
        else "Edit the treasure of"
        if chosen.rooms[0].trove
        else "Place treasure in"
    )
    return chosen.change(f"{verb} {{}}", lambda bench, room: bench.with_trove(room, trove))


def write_protection(chosen: ChosenRooms, kind: str, detail: str) -> Change:
    typed = Protection(kind, detail, typed=True)
    return chosen.change("Edit the protection in {}", lambda _, room: replace(room, protection=typed))


def add_magic(chosen: ChosenRooms, make: Callable[[MagicRoller], Find]) -> Change:
    return chosen.change("Add magic to {}", lambda bench, room: bench.place_find(room, make))


def remove_item(chosen: ChosenRooms, place: int, item_place: int) -> Change:
    return chosen.change(
        "Remove magic from {}", lambda bench, room: bench.without_item(room, place, item_place)
    )


def edit_item(room: Room, place: int, item_place: int, item: MagicItem) -> Change:
    finds = trove_of(room).magic
    edited = replace(finds[place], items=swapped(finds[place].items, item_place, item), locked=True)
    return Change(f"Edit {item.name}", [with_finds(room, swapped(finds, place, edited))])


def toggle_find_lock(room: Room, place: int) -> Change:
    finds = trove_of(room).magic
    find = replace(finds[place], locked=not finds[place].locked)
    name = f"{'Lock' if find.locked else 'Unlock'} magic in room {room.key}"
    return Change(name, [with_finds(room, swapped(finds, place, find))])


def write(room: Room, field: str, text: str) -> Change:
    """In `title`, `seen` or `notes`. Our features become the referee's description once he touches them."""
    features = "" if field == "seen" else room.features
    return Change(f"Write in room {room.key}", [replace(room, features=features, **{field: text})])


def set_key(level: Level, room: Room, key: str, records: Records) -> Change:
    changed = [room_list.with_key(room, key, rooms_of(level, records))]
    return Change(
        f"Renumber room {room.key}", with_mentions_followed(level, records, changed, mark_gone=False)
    )


def write_source(room: Room, source: str) -> Change:
    return _recurring(room, "source", source=source)


def set_chance(room: Room, chance: int, die: int, every: str, *, cumulative: bool) -> Change:
    change = _recurring(room, "chance", chance=min(chance, die), die=die, every=every, cumulative=cumulative)
    return replace(change, merge_key=f"{room.id} chance")


def swap_recurring_monster(room: Room, place: int, *new: Monster) -> Change:
    monsters = swapped((room.recurring or Recurring()).monsters, place, *new)
    return _recurring(room, "recurring encounter", monsters=monsters)


def _recurring(room: Room, what: str, **fields: object) -> Change:
    edited = replace(room, recurring=replace(room.recurring or Recurring(), **fields))
    return Change(f"Edit the {what} of room {room.key}", [edited])


def add(level: Level, rooms: Sequence[Room], how_many: int) -> Change:
    return Change(f"Add {counted(how_many, 'room')}", room_list.added(level, rooms, how_many))


def insert(level: Level, rooms: Sequence[Room], after: Room) -> Change:
    return Change("Insert a room", [room_list.inserted(level, rooms, after)])


def move(level: Level, moving: Sequence[Room], records: Records, before: int) -> Change:
    changed = room_list.moved(rooms_of(level, records), {room.id for room in moving}, before)
    return Change(f"Move {rooms_named(moving)}", with_mentions_followed(level, records, changed))


def renumber(level: Level, records: Records, first: int, in_turn: Sequence[Room] = ()) -> Change:
    changed = room_list.renumbered(in_turn or rooms_of(level, records), first)
    return Change("Renumber the rooms", with_mentions_followed(level, records, changed))
