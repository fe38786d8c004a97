"""What is true of the whole level: its dungeon, depth, rule set and notes."""

from PySide6.QtWidgets import QWidget

from delvebook.core import limits
from delvebook.dungeon.dungeon import Dungeon, dungeon_of, new_dungeon
from delvebook.operations import levels as level_edits
from delvebook.operations import places
from delvebook.operations.dungeons import move_level
from delvebook.ui.kit.fields import choice_field, limit_field, show_value, tick_box
from delvebook.ui.kit.form import form
from delvebook.ui.kit.marked_edit import MarkedEdit
from delvebook.ui.kit.widgets import STRETCH, column, label, row
from delvebook.ui.saved_text import SavedText
from delvebook.ui.stocking.open_level import OpenLevel
from delvebook.ui.stocking.system_field import SystemField


class LevelPage(QWidget):
    def __init__(self, open_level: OpenLevel) -> None:
        super().__init__()
        self._open_level = open_level
        self.dungeon = choice_field("Dungeon", [])
        notes = MarkedEdit(
            "Level notes", "The level’s theme, history and ways in. They print at the head of the key."
        )
        self.dungeon.activated.connect(self._move)
        open_level.link_rooms(notes)
        self._notes = SavedText(
            notes, open_level.workspace, lambda text: level_edits.write_notes(open_level.level, text)
        )
        self.depth_field = limit_field("Depth", limits.DEPTH)
        self.depth_field.setKeyboardTracking(False)
        self.depth_field.valueChanged.connect(self._set_depth)
        self.system = SystemField("Stocked for")
        self.system.activated.connect(self._set_system)
        self.dressing = tick_box("Descriptions, traps and clues from Delvebook’s own tables", self._dress)
        self._seed = label("", "muted")
        restates = "Restates every figure from the dice already rolled. Rivals are made again, unless locked."
        fields = form(
            self.dungeon,
            ("Depth", row(self.depth_field, label("Changing it rolls nothing by itself.", "muted"), STRETCH)),
            ("Stocked for", column(self.system, label(restates, "muted", wrap=True), gap=2)),
            ("Dressing", self.dressing),
            ("Seed", self._seed),
        )
        self.setLayout(column(fields, row(label("Notes", "strong"), STRETCH, notes.tools), (notes, 1)))

    def refresh(self) -> None:
        level = self._open_level.level
        records = self._open_level.workspace.records
        self._dungeons = list(dict.fromkeys([dungeon_of(level, records), *records.all(Dungeon)]))
        self.dungeon.clear()
        self.dungeon.addItems([*(each.name for each in self._dungeons), "A new dungeon"])
        self._notes.show(level.notes)
        show_value(self.depth_field, level.depth)
        self.system.show_system(level.system)
        show_value(self.dressing, level.dressing)
        self._seed.setText(str(level.seed))

    def _move(self, place: int) -> None:
        shown = self._open_level
        dungeon = [*self._dungeons, new_dungeon(shown.level.name)][place]
        shown.edit(lambda: move_level(shown.level, dungeon, shown.workspace.records))

    def _set_depth(self, depth: int) -> None:
        shown = self._open_level
        shown.edit(lambda: level_edits.set_depth(shown.level, depth, shown.workspace.records))

    def _set_system(self) -> None:
        shown, book = self._open_level, self._open_level.workspace.book
        shown.edit(lambda: level_edits.set_system(shown.level, shown.rooms, self.system.system_id, book))

    def _dress(self) -> None:
        shown, book, on = self._open_level, self._open_level.workspace.book, self.dressing.isChecked()
        if shown.level.site:
            shown.edit(lambda: places.show_site(shown.level, shown.workspace.records, on=on))
        else:
            shown.edit(lambda: level_edits.set_dressing(shown.level, shown.rooms, book, on=on))
