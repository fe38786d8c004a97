"""What is true of the whole level: its dungeon, depth, rule set and notes."""

from msgspec.structs import replace
from PySide6.QtWidgets import QLineEdit, QPlainTextEdit, QWidget

from delvebook.core import limits
from delvebook.core.errors import Refusal
from delvebook.core.records import Change
from delvebook.stocking.levels import for_system, with_dressing
from delvebook.ui.editor import SavedText
from delvebook.ui.kit.fields import number_field, show_value, text_field, tick_box
from delvebook.ui.kit.form import form
from delvebook.ui.kit.widgets import STRETCH, MessageLabel, column, label, row
from delvebook.ui.stocking.open_level import OpenLevel
from delvebook.ui.stocking.system_field import SystemField


def saved_name(
    open_level: OpenLevel, field: QLineEdit, attribute: str, what: str, message_label: MessageLabel
) -> SavedText:
    def change(text: str) -> Change:
        if not text.strip():
            raise Refusal(f"The {what} needs a name.")
        level = replace(open_level.level, **{attribute: text.strip()})
        return Change(f"Name the {what}", [level], merge_key=f"{level.id} {attribute}")

    return SavedText(field, open_level.workspace, change, message_label)


class LevelPage(QWidget):
    def __init__(self, open_level: OpenLevel) -> None:
        super().__init__()
        self._open_level = open_level
        dungeon, message_label, notes = text_field("Dungeon"), MessageLabel(), QPlainTextEdit()
        notes.setAccessibleName("Level notes")
        notes.setPlaceholderText("The level’s theme, history and ways in. They print at the head of the key.")
        notes.setTabChangesFocus(True)
        self._dungeon = saved_name(open_level, dungeon, "dungeon", "dungeon", message_label)
        self._notes = SavedText(notes, open_level.workspace, self._with_notes)
        self.depth_field = number_field("Depth", limits.DEPTH.low, limits.DEPTH.high)
        self.depth_field.setKeyboardTracking(False)
        self.depth_field.valueChanged.connect(self._set_depth)
        open_level.workspace.flush_edits.connect(self.depth_field.interpretText)
        self.system = SystemField("Stocked for")
        self.system.activated.connect(self._set_system)
        self.dressing = tick_box(
            "Features, containers, locks and traps from Delvebook’s own tables", self._dress
        )
        self._seed = label("", "muted")
        self.setLayout(
            column(
                form(
                    ("Dungeon", column(dungeon, message_label, gap=2)),
                    (
                        "Depth",
                        row(
                            self.depth_field, label("Changing it rolls nothing by itself.", "muted"), STRETCH
                        ),
                    ),
                    (
                        "Stocked for",
                        column(
                            self.system,
                            label(
                                "Restates every figure from the dice already rolled. "
                                "Rival adventurers are made again, unless locked.",
                                "muted",
                                wrap=True,
                            ),
                            gap=2,
                        ),
                    ),
                    ("Dressing", self.dressing),
                    ("Seed", self._seed),
                ),
                label("Notes", "strong"),
                (notes, 1),
            )
        )

    def refresh(self) -> None:
        level = self._open_level.level
        self._dungeon.show(level.dungeon)
        self._notes.show(level.notes)
        show_value(self.depth_field, level.depth)
        self.system.show_system(level.system)
        show_value(self.dressing, level.dressing)
        self._seed.setText(str(level.seed))

    def _with_notes(self, text: str) -> Change:
        level = self._open_level.level
        return Change("Write the level’s notes", [replace(level, notes=text)], merge_key=f"{level.id} notes")

    def _set_depth(self, depth: int) -> None:
        open_level = self._open_level
        open_level.edit(
            lambda: Change(
                "Change the depth",
                [replace(open_level.level, depth=depth)],
                merge_key=f"{open_level.level.id} depth",
            )
        )

    def _set_system(self) -> None:
        open_level, system = self._open_level, self.system.system_id
        if system != open_level.level.system:
            open_level.edit(
                lambda: Change(
                    "Change the level’s rule set",
                    for_system(open_level.level, open_level.rooms, system, open_level.workspace.book),
                )
            )

    def _dress(self) -> None:
        open_level, dressing = self._open_level, self.dressing.isChecked()
        name = f"Switch dressing {'on' if dressing else 'off'}"
        open_level.edit(
            lambda: Change(
                name, with_dressing(open_level.level, open_level.rooms, dressing, open_level.workspace.book)
            )
        )
