"""What can be done to the selected rooms, from a card, a menu or a shortcut."""

from collections.abc import Callable, Sequence

from msgspec.structs import replace

from delvebook.core import limits
from delvebook.core.records import Change
from delvebook.core.wording import counted
from delvebook.dungeon import room_list
from delvebook.dungeon.level import Mode, Room
from delvebook.dungeon.monster import Group
from delvebook.dungeon.trove import Find, Trove
from delvebook.stocking.levels import with_mode
from delvebook.stocking.steps import monster_rolls, treasure_rolls
from delvebook.stocking.workbench import (
    Workbench,
    swapped,
    trove_of,
    with_cleared,
    with_edited_item,
    with_finds,
    with_taken,
    with_typed_protection,
)
from delvebook.ui.kit.fields import number_field
from delvebook.ui.kit.form import ask_form, form
from delvebook.ui.kit.widgets import label
from delvebook.ui.stocking import magic_dialogs, monster_dialogs, trove_dialogs
from delvebook.ui.stocking.dice_dialogs import show_dice
from delvebook.ui.stocking.open_level import OpenLevel, Work, rooms_named

_NOTHING_TO_ROLL = "There is nothing here for the dice: it is locked, placed by hand or left as written."


class RoomCommands:
    def __init__(self, open_level: OpenLevel, selected: Callable[[], Sequence[str]]) -> None:
        self.open_level, self._selected = open_level, selected

    @property
    def rooms(self) -> list[Room]:
        self.open_level.workspace.flush_edits.emit()
        return [self.open_level.room(each) for each in self._selected()]

    @property
    def room(self) -> Room:
        return self.rooms[0]

    def run_encounter(self) -> None:
        from delvebook.ui.play.commands import run_room

        run_room(self.open_level.workspace, self.open_level.parent, self.room.id)

    def roll_for_monsters(self, species: str = "") -> None:
        from delvebook.ui.play.commands import roll_for_room

        roll_for_room(self.open_level.workspace, self.open_level.parent, self.room.id, species)

    def edit(self, name: str, work: Work, if_none: str = "") -> None:
        self.open_level.edit_rooms(name, self._selected(), work, if_none)

    def reroll(self) -> None:
        self.open_level.reroll_rooms("Re-roll {}", self._selected(), Workbench.reroll, _NOTHING_TO_ROLL)

    def reroll_monsters(self) -> None:
        self._reroll(
            "Roll monsters for {}",
            Workbench.reroll_monsters,
            lambda room: room.monsters and not room.monsters_locked,
        )

    def reroll_trove(self) -> None:
        self._reroll(
            "Roll treasure for {}",
            Workbench.reroll_trove,
            lambda room: room.trove and not room.trove_locked and room.mode is not Mode.PLACED_TREASURE,
        )

    def _reroll(self, name: str, work: Work, has_one: Callable[[Room], object]) -> None:
        """One room gets what is asked for. Of many, only those whose own was diced are rolled again."""
        rooms = self.rooms
        chosen = [room.id for room in rooms if len(rooms) == 1 or (has_one(room) and not room.locked)]
        self.open_level.reroll_rooms(name, chosen, work, _NOTHING_TO_ROLL)

    def set_mode(self, mode: Mode) -> None:
        self.edit(
            "Change how {} is stocked" if len(self._selected()) == 1 else "Change how {} are stocked",
            lambda bench, room: bench.protected(with_mode(room, mode)),
        )

    def toggle_lock(self, flag: str = "locked", what: str = "") -> None:
        locked = not all(getattr(room, flag) for room in self.rooms)
        self.edit(
            f"{'Lock' if locked else 'Unlock'} {what}{{}}", lambda _, room: replace(room, **{flag: locked})
        )

    def toggle_cleared(self) -> None:
        cleared = not all(room.cleared for room in self.rooms if room.mode is not Mode.RECURRING)
        self.edit(
            "Mark {} cleared" if cleared else "Mark {} not cleared",
            lambda _, room: with_cleared(room, cleared),
            "A recurring encounter comes back by itself, so its room is never cleared.",
        )

    def toggle_taken(self) -> None:
        taken = not all(room.taken for room in self.rooms if room.trove)
        name = f"Mark the treasure of {{}} {'taken' if taken else 'not taken'}"
        self.edit(name, lambda _, room: with_taken(room, taken), "There is no treasure here to take.")

    def show_dice(self, *, monsters: bool = True, treasure: bool = True) -> None:
        room = self.room
        rolls = monster_rolls(room) * monsters + treasure_rolls(room) * treasure
        show_dice(self.open_level.parent, f"The dice of room {room.key}", rolls)

    def place_monster(self) -> None:
        monster_dialogs.choose_monster(
            self.open_level,
            "Place it",
            lambda monster: self.edit(
                "Place a monster in {}", lambda bench, room: bench.place_monster(room, monster)
            ),
        )

    def edit_group(self, place: int) -> None:
        group = self.room.monsters[place]
        if (edited := monster_dialogs.edit_group(self.open_level, group)) and edited != group:
            self.swap_group("Edit monsters in {}", place, edited)

    def swap_group(self, name: str, place: int, *new: Group) -> None:
        self.edit(name, lambda bench, room: bench.with_monsters(room, swapped(room.monsters, place, *new)))

    def place_rolled_trove(self) -> None:
        if depth := trove_dialogs.choose_depth(self.open_level):
            self.edit("Place treasure in {}", lambda bench, room: bench.place_rolled_trove(room, depth))

    def edit_trove(self) -> None:
        old = self.room.trove
        if (
            trove := trove_dialogs.edit_trove(
                self.open_level, old or Trove(depth=self.open_level.level.depth)
            )
        ) and trove != old:
            self.set_trove("Edit the treasure of {}", trove)

    def set_trove(self, name: str, trove: Trove | None) -> None:
        self.edit(name, lambda bench, room: bench.with_trove(room, trove))

    def reroll_protection(self) -> None:
        self.edit("Roll the protection in {}", Workbench.reroll_protection)

    def edit_protection(self) -> None:
        room = self.room
        line = self.open_level.room_text.protection_line(room)
        old = (line.lead.lower(), line.text) if line else ("", "")
        if (new := trove_dialogs.edit_protection(self.open_level, *old)) and new != old:
            self.edit("Edit the protection in {}", lambda _, room: with_typed_protection(room, *new))

    def add_magic(self) -> None:
        if make := magic_dialogs.choose_magic(self.open_level):
            self.edit("Add magic to {}", lambda bench, room: bench.place_find(room, make))

    def edit_item(self, place: int, item_place: int) -> None:
        old = trove_of(self.room).magic[place].items[item_place]
        if (item := magic_dialogs.edit_item(self.open_level, old)) and item != old:
            self.edit(f"Edit {item.name}", lambda _, room: with_edited_item(room, place, item_place, item))

    def swap_find(self, name: str, place: int, find: Find) -> None:
        self.edit(name, lambda _, room: with_finds(room, swapped(trove_of(room).magic, place, find)))

    def remove_item(self, place: int, item_place: int) -> None:
        self.edit("Remove magic from {}", lambda bench, room: bench.without_item(room, place, item_place))

    def add_rooms(self, how_many: int = 1) -> None:
        open_level = self.open_level
        self._add(
            f"Add {counted(how_many, 'room')}",
            lambda: room_list.added(open_level.level, open_level.rooms, how_many),
        )

    def add_several(self) -> None:
        count = number_field("Rooms", 1, limits.ROOMS.high, value=10)
        if ask_form(self.open_level.parent, "Add rooms", "Add them", form(("How many", count)), width=300):
            self.add_rooms(count.value())

    def insert_room(self) -> None:
        self._add(
            "Insert a room",
            lambda: [room_list.inserted(self.open_level.level, self.open_level.rooms, self.rooms[-1])],
        )

    def _add(self, name: str, make: Callable[[], list[Room]]) -> None:
        made: list[Room] = []

        def change() -> Change:
            made.extend(make())
            return Change(name, made)

        if self.open_level.edit(change):
            self.open_level.workspace.focus(made[0].id)

    def delete(self) -> None:
        rooms = self.rooms
        if self.open_level.edit(lambda: Change(f"Delete {rooms_named(rooms)}", remove=rooms)):
            self.open_level.workspace.announced.emit(
                f"Deleted {rooms_named(rooms)}. Undo brings everything back."
            )

    def move(self, step: int) -> None:
        ids = set(self._selected())
        places = [place for place, room in enumerate(self.open_level.rooms) if room.id in ids]
        self.move_before(max(0, places[0] - 1) if step < 0 else places[-1] + 2)

    def move_before(self, place: int) -> None:
        name, ids = f"Move {rooms_named(self.rooms)}", set(self._selected())
        self.open_level.edit(lambda: Change(name, room_list.moved(self.open_level.rooms, ids, place)))

    def renumber(self) -> None:
        first = number_field("First number", 0, 1_000_000, value=1)
        hint = label("Every room keeps its place and all that is in it.", "muted")
        if ask_form(
            self.open_level.parent,
            "Renumber the rooms",
            "Renumber",
            hint,
            form(("Starting at", first)),
            width=340,
        ):
            self.open_level.edit(
                lambda: Change(
                    "Renumber the rooms", room_list.renumbered(self.open_level.rooms, first.value())
                )
            )
