"""What can be done to the selected rooms, from a card, a menu or a shortcut."""

from collections.abc import Callable, Sequence
from functools import cache
from typing import Concatenate, ParamSpec

from delvebook.core import limits
from delvebook.core.records import Change, Records
from delvebook.dungeon.level import Level, Mode, Room
from delvebook.dungeon.maps.level_map import LevelMap
from delvebook.dungeon.trove import Trove
from delvebook.operations import map_drawing, maps, places
from delvebook.operations import rooms as room_edits
from delvebook.operations.rooms import ChosenRooms
from delvebook.stocking.steps import monster_rolls, treasure_rolls
from delvebook.stocking.workbench import trove_of
from delvebook.ui.kit.fields import limit_field, number_field, tick_box
from delvebook.ui.kit.form import ask_form, form
from delvebook.ui.kit.widgets import label
from delvebook.ui.play.commands import roll_for_room, run_room
from delvebook.ui.stocking import magic_dialogs, monster_dialogs, trove_dialogs
from delvebook.ui.stocking.dice_controls import show_dice
from delvebook.ui.stocking.open_level import OpenLevel

Given = ParamSpec("Given")


class RoomCommands:
    def __init__(self, open_level: OpenLevel, selected: Callable[[], Sequence[str]]) -> None:
        self.open_level, self._selected = open_level, selected

    @property
    def rooms(self) -> list[Room]:
        return [self.open_level.room(each) for each in self._selected()]

    @property
    def room(self) -> Room:
        return self.rooms[0]

    def run_encounter(self) -> None:
        run_room(self.open_level.workspace, self.open_level.parent, self.room.id)

    def roll_for_monsters(self, species: str = "") -> None:
        roll_for_room(self.open_level.workspace, self.open_level.parent, self.room.id, species)

    def edit(
        self,
        operation: Callable[Concatenate[ChosenRooms, Given], Change],
        *given: Given.args,
        **named: Given.kwargs,
    ) -> None:
        self.open_level.edit_rooms(self._selected(), lambda chosen: operation(chosen, *given, **named))

    def reroll(self, operation: Callable[[ChosenRooms], Change] = room_edits.reroll) -> None:
        self.open_level.edit_rooms(self._selected(), operation, replaces=True)

    def reroll_monsters(self) -> None:
        self.reroll(room_edits.reroll_monsters)

    def reroll_trove(self) -> None:
        self.reroll(room_edits.reroll_trove)

    def set_mode(self, mode: Mode) -> None:
        self.edit(room_edits.set_mode, mode)

    def toggle_lock(self, lock: room_edits.Lock = "locked") -> None:
        self.edit(room_edits.toggle_lock, lock)

    def toggle_cleared(self) -> None:
        self.edit(room_edits.toggle_cleared)

    def toggle_taken(self) -> None:
        self.edit(room_edits.toggle_taken)

    def show_dice(self, *, monsters: bool = True, treasure: bool = True) -> None:
        room = self.room
        rolls = [*(monster_rolls(room) if monsters else ()), *(treasure_rolls(room) if treasure else ())]
        show_dice(self.open_level.parent, f"The dice of room {room.key}", rolls)

    def place_monster(self) -> None:
        monster_dialogs.choose_monster(
            self.open_level, "Place it", lambda monster: self.edit(room_edits.place_monster, monster)
        )

    def edit_group(self, place: int) -> None:
        group = self.room.monsters[place]
        if (edited := monster_dialogs.edit_group(self.open_level, group)) and edited != group:
            self.edit(room_edits.swap_group, place, edited)

    def place_rolled_trove(self) -> None:
        depth, worth = trove_dialogs.choose_hoard(self.open_level) or (0, 0)
        if worth:
            self.edit(room_edits.place_hoard, worth)
        elif depth:
            self.edit(room_edits.place_rolled_trove, depth)

    def reroll_features(self) -> None:
        if self.open_level.level.site:
            self.open_level.edit(lambda: places.reroll_purpose(self.room, self.open_level.workspace.records))
        else:
            self.edit(room_edits.reroll_features)

    def edit_trove(self) -> None:
        old = self.room.trove
        trove = trove_dialogs.edit_trove(self.open_level, old or Trove(depth=self.open_level.level.depth))
        if trove and trove != old:
            self.edit(room_edits.set_trove, trove)

    def reroll_protection(self) -> None:
        self.edit(room_edits.reroll_protection)

    def edit_protection(self) -> None:
        room, old = self.room, ("", "")
        if room.trove and room.protection:
            old = (
                room.protection.kind,
                self.open_level.room_text.protection_detail(room.protection, room.trove.depth),
            )
        if (new := trove_dialogs.edit_protection(self.open_level, *old)) and new != old:
            self.edit(room_edits.write_protection, *new)

    def add_magic(self) -> None:
        if make := magic_dialogs.choose_magic(self.open_level):
            self.edit(room_edits.add_magic, make)

    def edit_item(self, place: int, item_place: int) -> None:
        old = trove_of(self.room).magic[place].items[item_place]
        if (item := magic_dialogs.edit_item(self.open_level, old)) and item != old:
            self.open_level.edit(lambda: room_edits.edit_item(self.room, place, item_place, item))

    def toggle_find_lock(self, place: int) -> None:
        self.open_level.edit(lambda: room_edits.toggle_find_lock(self.room, place))

    def add_rooms(self, how_many: int = 1) -> None:
        self._add(lambda: room_edits.add(self.open_level.level, self.open_level.rooms, how_many))

    def add_several(self) -> None:
        count = limit_field("Rooms", limits.ROOMS, 10)
        if ask_form(self.open_level.parent, "Add rooms", "Add them", form(("How many", count)), width=300):
            self.add_rooms(count.value())

    def insert_room(self) -> None:
        self._add(lambda: room_edits.insert(self.open_level.level, self.open_level.rooms, self.rooms[-1]))

    def _add(self, make_change: Callable[[], Change]) -> None:
        make_change = cache(make_change)
        if self.open_level.edit(make_change):
            self.open_level.workspace.focus(make_change().put[0].id)

    def delete(self) -> None:
        rooms = self.rooms
        if self.open_level.edit(
            lambda: map_drawing.delete_rooms(self.open_level.level, self.open_level.workspace.records, rooms)
        ):
            self.open_level.workspace.announced.emit(
                f"Deleted {room_edits.rooms_named(rooms)}. Undo brings everything back."
            )

    def move(self, step: int) -> None:
        ids = set(self._selected())
        places = [place for place, room in enumerate(self.open_level.rooms) if room.id in ids]
        self.move_before(max(0, places[0] - 1) if step < 0 else places[-1] + 2)

    def move_before(self, place: int) -> None:
        ids = self._selected()

        def move(level: Level, records: Records) -> Change:
            moving = [records.get(Room, each) for each in ids]
            return room_edits.move(level, moving, records, place)

        self.open_level.edit_numbers(move)

    def renumber(self, *, walking: bool) -> None:
        level, records = self.open_level.level, self.open_level.workspace.records
        first = number_field("First number", 0, 1_000_000, value=1)
        is_drawn = LevelMap.of(level.id, records).has_floor
        by_walking = tick_box("In walking order, from the way in", ticked=walking and is_drawn)
        by_walking.setEnabled(is_drawn)
        hint = label("Every room keeps all that is in it.", "muted")
        fields = form(("Starting at", first), by_walking)
        if ask_form(self.open_level.parent, "Renumber the rooms", "Renumber", hint, fields, width=340):
            start, walks = first.value(), by_walking.isChecked()
            self.open_level.edit_numbers(
                lambda level, records: (
                    maps.renumber_by_walking(level, records, start)
                    if walks
                    else room_edits.renumber(level, records, start)
                )
            )
