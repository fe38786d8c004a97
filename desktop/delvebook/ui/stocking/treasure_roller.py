"""A trove for any depth, apart from any level."""

from contextlib import suppress

from PySide6.QtWidgets import QApplication, QDialog, QWidget

from delvebook.core import limits
from delvebook.core.dice import Roller, fresh_seed
from delvebook.dungeon.level import Level, Room
from delvebook.exports.troves import troves_sheet
from delvebook.operations import rooms as room_edits
from delvebook.stocking.room_text import RoomText
from delvebook.stocking.treasure.rolling import roll_trove
from delvebook.ui.kit import real_dice
from delvebook.ui.kit.dialogs import run_dialog
from delvebook.ui.kit.fields import limit_field
from delvebook.ui.kit.jobs import Cancelled
from delvebook.ui.kit.theme import MARGIN
from delvebook.ui.kit.widgets import STRETCH, button, caption, card, column, label, row, scrolling
from delvebook.ui.printing.dialog import export_sheet
from delvebook.ui.stocking.dice_controls import show_dice
from delvebook.ui.stocking.lines_label import lines_label, show_lines
from delvebook.ui.stocking.system_field import SystemField
from delvebook.ui.workspace import Workspace
from delvebook.views.contents import TroveView, trove_view


def open_treasure_roller(workspace: Workspace, parent: QWidget) -> None:
    dialog = TreasureRoller(workspace, parent)
    run_dialog(dialog)


class TreasureRoller(QDialog):
    def __init__(self, workspace: Workspace, parent: QWidget) -> None:
        super().__init__(parent)
        self.setWindowTitle("Roll treasure")
        self._workspace = workspace
        level = workspace.records.find(Level, workspace.selected_id)
        room = workspace.records.find(Room, workspace.focus_id)
        self.depth_field = limit_field("Depth", limits.DEPTH, level.depth if level else 1)
        self.system = SystemField("Stated for", level.system if level else "")
        self.system.currentIndexChanged.connect(self._show)
        self.contents, self.total = lines_label(), label("", "heading")
        roll = button("Roll a trove", self._roll, "dice-5", primary=True)
        uses = [
            button("Show the dice", lambda: show_dice(self, "The dice of this trove", self.trove.all_rolls)),
            button("Copy", self._copy, "copy"),
            button("PDF…", self._export, "file-type-pdf"),
        ]
        if level and room and not room.trove:
            uses.append(button(caption(f"Place in room {room.key}"), lambda: self._place(level, room)))
        shown = scrolling(card(self.total, self.contents, STRETCH), "The trove")
        self.setLayout(
            column(
                row(label("Depth"), self.depth_field, (self.system, 1), real_dice.own_dice_box(), roll),
                (shown, 1),
                row(*uses, STRETCH, button("Close", self.accept)),
                margin=MARGIN,
            )
        )
        roll.setDefault(True)
        self.resize(680, 400)
        # Real dice are asked for only when Roll is pressed.
        self.trove = roll_trove(self.depth_field.value(), workspace.book, Roller(fresh_seed()))
        self._show()

    @property
    def _room_text(self) -> RoomText:
        return RoomText(self.system.system_id, self._workspace.book)

    def _roll(self) -> None:
        depth, book = self.depth_field.value(), self._workspace.book
        with suppress(Cancelled):
            self.trove = real_dice.roll(self, lambda roller: roll_trove(depth, book, roller))
        self._show()

    @property
    def _view(self) -> TroveView:
        return trove_view(self.trove, self._room_text)

    def _show(self) -> None:
        self.total.setText(self._view.total)
        show_lines(self.contents, self._view.lines)

    def _copy(self) -> None:
        QApplication.clipboard().setText("\n".join([*map(str, self._view.lines), self.total.text()]))

    def _export(self) -> None:
        export_sheet(self._workspace, self, troves_sheet([self._view], f"Depth {self.trove.depth}"))

    def _place(self, level: Level, room: Room) -> None:
        chosen = room_edits.ChosenRooms(level, [room], self._workspace.book, self._workspace.records)
        if self._workspace.edit(lambda: room_edits.set_trove(chosen, self.trove)):
            self.accept()
