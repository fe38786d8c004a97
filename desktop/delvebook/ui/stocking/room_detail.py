"""Beside the list: the one room that is selected, or what can be done to several."""

from collections.abc import Sequence
from html import escape

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QComboBox, QLineEdit, QWidget

from delvebook.core.errors import Refusal
from delvebook.core.records import Change
from delvebook.core.wording import counted
from delvebook.dungeon.level import Mode, Room
from delvebook.dungeon.room_list import LONGEST_KEY
from delvebook.operations import rooms as room_edits
from delvebook.stocking.room_text import MODE_NAMES
from delvebook.ui.kit.fields import ChoiceField, show_value, text_field, tick_box
from delvebook.ui.kit.marked_edit import MarkedEdit
from delvebook.ui.kit.theme import font_for
from delvebook.ui.kit.widgets import (
    STRETCH,
    MessageLabel,
    TextPanel,
    button,
    card,
    column,
    label,
    row,
    small_button,
)
from delvebook.ui.saved_text import SavedText
from delvebook.ui.stocking.cards import MonstersCard, TreasureCard
from delvebook.ui.stocking.commands import RoomCommands
from delvebook.ui.stocking.detail_cards import DetailsCard
from delvebook.ui.stocking.dice_controls import lock_button, show_lock
from delvebook.ui.stocking.lines_label import lines_label, show_lines
from delvebook.ui.stocking.recurring_card import RecurringCard
from delvebook.views.exits import RoomExits
from delvebook.views.room import room_view

_MODE_HINTS = {
    Mode.RANDOM: "Diced for a monster, then for treasure",
    Mode.EXEMPT: "Never diced",
    Mode.NO_MONSTER: "Diced for treasure only, at 1 in 6",
    Mode.RECURRING: "Never diced: its monsters come back by themselves",
    Mode.PLACED_MONSTER: "Diced for treasure only, at 3 in 6",
    Mode.PLACED_TREASURE: "Diced for a monster only",
}


class _ModeField(ChoiceField):
    def __init__(self, commands: RoomCommands) -> None:
        super().__init__()
        self.setAccessibleName("How it is stocked")
        self.setPlaceholderText("Stocked in different ways")
        self.setSizeAdjustPolicy(QComboBox.SizeAdjustPolicy.AdjustToMinimumContentsLengthWithIcon)
        self.setMinimumContentsLength(7)
        for place, (mode, name) in enumerate(MODE_NAMES.items()):
            self.addItem(name)
            self.setItemData(place, _MODE_HINTS[mode], Qt.ItemDataRole.ToolTipRole)
        self.view().setMinimumWidth(self.view().sizeHintForColumn(0) + 24)
        self.activated.connect(lambda place: commands.set_mode(list(MODE_NAMES)[place]))


class RoomDetail(TextPanel):
    def __init__(self, commands: RoomCommands) -> None:
        super().__init__()
        self._open_level, self._room_id = commands.open_level, ""
        self.key, self.title = text_field("Room number"), text_field("Room title", "Title")
        self.key.setFixedWidth(64)
        self.key.setMaxLength(LONGEST_KEY)
        self._key_text = SavedText(self.key, self._open_level.workspace, self._renumbered)
        self._key_before = self._key_fault = ""
        self.key.editingFinished.connect(self._finish_key)
        for field in (self.key, self.title):
            field.setFont(font_for("heading"))
        self.seen = MarkedEdit("Seen at once", "What the party sees from the door", least_lines=1)
        self.notes = MarkedEdit("Referee’s notes", "What only you know", least_lines=1)
        for text in (self.seen, self.notes):
            self._open_level.link_rooms(text)
        self._texts = {name: self._saved(name) for name in ("title", "seen", "notes")}
        self._key_remark = MessageLabel()
        self._ways = label("", "muted", wrap=True)
        self._source = label("", "caption")
        self._source.setMinimumWidth(1)
        self._ways.setTextFormat(Qt.TextFormat.RichText)
        self._ways.setTextInteractionFlags(Qt.TextInteractionFlag.LinksAccessibleByMouse)
        self._ways.linkActivated.connect(self._open_level.workspace.open_room)
        self.mode, self._cleared = _ModeField(commands), tick_box("Cleared", commands.toggle_cleared)
        self._lock = lock_button("Lock the room", commands.toggle_lock)
        self._features = small_button("Other features", "dice-5", commands.reroll_features)
        self._details = DetailsCard(commands, hazards=False)
        self._hazards = DetailsCard(commands, hazards=True)
        self._recurring = RecurringCard(commands)
        self._monsters, self._treasure = MonstersCard(commands), TreasureCard(commands)
        self.setLayout(
            column(
                row(self.key, self.title, self._lock, gap=6),
                self._key_remark,
                row((self.mode, 1), self._cleared, button("Re-roll", commands.reroll, "dice-5")),
                self._ways,
                column(row(self._source, STRETCH, self.seen.tools, self._features), self.seen, gap=1),
                column(
                    row(label("Referee’s notes", "caption"), STRETCH, self.notes.tools), self.notes, gap=1
                ),
                self._details,
                self._hazards,
                self._recurring,
                self._monsters,
                self._treasure,
                STRETCH,
                gap=6,
            )
        )

    def show_room(self, room: Room) -> None:
        if room.id != self._room_id or not self.key.isModified():
            self._key_before, self._key_fault = room.key, ""
        self._key_text.show(room.key)
        if room.id != self._room_id:
            self._key_remark.say("")
        self._room_id = room.id
        view = room_view(room, self._open_level.workspace.records, self._open_level.room_text)
        for name, text in (("title", view.title), ("seen", room.description), ("notes", room.notes)):
            self._texts[name].show(text)
        ours = bool(room.features and not room.seen)
        self._source.setText("Seen at once (Delvebook’s own)" if ours else "Seen at once")
        self._features.setEnabled(not room.seen and self._open_level.level.dressing)
        self._ways.setText(_exits_html(view.ways) if view.ways else "")
        self._ways.setVisible(bool(self._ways.text()))
        show_value(self.mode, MODE_NAMES[room.mode])
        self.mode.setToolTip(_MODE_HINTS[room.mode])
        show_value(self._cleared, room.cleared)
        show_lock(self._lock, room.locked)
        recurring = room.mode is Mode.RECURRING
        self._cleared.setEnabled(not recurring)
        self._recurring.setVisible(recurring)
        self._monsters.setVisible(not recurring or bool(room.monsters))
        for each in (self._details, self._hazards, self._recurring, self._monsters, self._treasure):
            each.show_room(room, view)

    def _saved(self, name: str) -> SavedText:
        def change(text: str) -> Change:
            return room_edits.write(self._open_level.room(self._room_id), name, text)

        field: QLineEdit | MarkedEdit = getattr(self, name)
        return SavedText(field, self._open_level.workspace, change)

    def _renumbered(self, typed: str) -> Change | None:
        """A number that cannot be had leaves the room the one that it had before the typing began."""
        room, self._key_fault = self._open_level.room(self._room_id), ""
        for key in (typed, self._key_before):
            try:
                return room_edits.set_key(
                    self._open_level.level, room, key, self._open_level.workspace.records
                )
            except Refusal as refusal:
                self._key_fault = self._key_fault or str(refusal)
        return None

    def _finish_key(self) -> None:
        """A fault is shown only now, since “1” may be on the way to “14”."""
        self._key_text.save()
        if room := self._open_level.workspace.records.find(Room, self._room_id):
            self._key_remark.say(self._key_fault)
            self._key_before, self._key_fault = room.key, ""
            self._key_text.show(room.key)
            self.key.setModified(False)


class ManyRooms(QWidget):
    def __init__(self, commands: RoomCommands) -> None:
        super().__init__()
        self._open_level = commands.open_level
        self._heading, self._totals, self.mode = label("", "heading"), lines_label(), _ModeField(commands)
        self._lock = button("Lock", commands.toggle_lock, "lock")
        self._cleared = button("Mark cleared", commands.toggle_cleared, "circle-check")
        buttons = column(
            row(button("Re-roll them", commands.reroll, "dice-5"), self._lock),
            row(self._cleared, button("Treasure taken", commands.toggle_taken, "coins")),
            row(button("Delete them", commands.delete, "trash")),
        )
        self.setLayout(column(self._heading, self.mode, buttons, card(self._totals), STRETCH))

    def show_rooms(self, rooms: Sequence[Room]) -> None:
        self._heading.setText(f"{counted(len(rooms), 'room')} selected")
        modes = {room.mode for room in rooms}
        self.mode.setCurrentIndex(list(MODE_NAMES).index(modes.pop()) if len(modes) == 1 else -1)
        self._lock.setText("Unlock" if all(room.locked for room in rooms) else "Lock")
        self._cleared.setText("Not cleared" if all(room.cleared for room in rooms) else "Mark cleared")
        show_lines(self._totals, self._open_level.room_text.total_lines(rooms))


def _exits_html(ways: RoomExits) -> str:
    return "".join(
        [
            f'<a href="{escape(room)}">{escape(text)}</a>' if room else escape(text)
            for text, room in ways.parts
        ]
    )
