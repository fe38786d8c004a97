"""A recurring encounter: its source, its chance and what comes."""

from collections.abc import Iterator, Sequence
from functools import partial

from PySide6.QtWidgets import QWidget

from delvebook.dungeon.level import Recurring, Room
from delvebook.dungeon.monster import Monster
from delvebook.operations import rooms as room_edits
from delvebook.ui.kit.fields import choice_field, number_field, show_value, text_field, tick_box
from delvebook.ui.kit.widgets import STRETCH, label, row, small_button
from delvebook.ui.saved_text import SavedText
from delvebook.ui.stocking.cards import CardFrame, entry, play_buttons
from delvebook.ui.stocking.commands import RoomCommands
from delvebook.ui.stocking.monster_dialogs import choose_monster, edit_entry
from delvebook.views.contents import TableMonsterView
from delvebook.views.room import RoomView

_CHECKS = ("turn", "round", "hour", "visit", "day")


class RecurringCard(CardFrame):
    def __init__(self, commands: RoomCommands) -> None:
        source = text_field("Source", "Where they come from: a nest, a spawning pit")
        chance, die = number_field("Chance", 1, 100), number_field("Die", 2, 100)
        every = choice_field("Checked each", _CHECKS)
        cumulative = tick_box("Cumulative: it grows until they come", lambda: self._set_chance())
        super().__init__(
            "Recurring encounter",
            small_button("Add a recurring monster", "plus", lambda: self._add()),
            foot=(
                source,
                row(chance, label("in"), die, label("each"), every, STRETCH),
                cumulative,
                play_buttons(commands),
            ),
        )
        self._commands, self._room_id = commands, ""
        self._chance, self._die, self._every, self._cumulative = chance, die, every, cumulative
        self._source = SavedText(
            source, commands.open_level.workspace, lambda text: room_edits.write_source(self._room, text)
        )
        for box in (chance, die):
            box.setKeyboardTracking(False)
            box.valueChanged.connect(self._set_chance)
        every.activated.connect(self._set_chance)

    def show_room(self, room: Room, view: RoomView) -> None:
        self._room_id, recurring = room.id, room.recurring or Recurring()
        self._source.show(recurring.source)
        show_value(self._chance, recurring.chance)
        show_value(self._die, recurring.die)
        show_value(self._every, recurring.every)
        show_value(self._cumulative, recurring.cumulative)
        shown = view.recurring.monsters if view.recurring else ()
        self.fill(self._entries(recurring, shown), "Press + to say what comes.", recurring.monsters, shown)

    def _entries(self, recurring: Recurring, shown: Sequence[TableMonsterView]) -> Iterator[QWidget]:
        for place, (monster, each) in enumerate(zip(recurring.monsters, shown, strict=False)):
            yield entry(
                [each.line],
                small_button("Edit this monster", "pencil", partial(self._edit, place, monster)),
                small_button("Remove this monster", "x", partial(self._swap, place)),
                clicked=partial(self._commands.roll_for_monsters, monster.name),
            )

    @property
    def _room(self) -> Room:
        return self._commands.open_level.room(self._room_id)

    def _set_chance(self) -> None:
        odds = (self._chance.value(), self._die.value(), self._every.currentText())
        grows = self._cumulative.isChecked()
        self._commands.open_level.edit(lambda: room_edits.set_chance(self._room, *odds, cumulative=grows))
        show_value(self._chance, min(odds[:2]))

    def _add(self) -> None:
        count = len((self._commands.room.recurring or Recurring()).monsters)
        choose_monster(self._commands.open_level, "Add it", partial(self._swap, count))

    def _edit(self, place: int, monster: Monster) -> None:
        if edited := edit_entry(self._commands.open_level, monster):
            self._swap(place, edited)

    def _swap(self, place: int, *new: Monster) -> None:
        self._commands.open_level.edit(lambda: room_edits.swap_recurring_monster(self._room, place, *new))
