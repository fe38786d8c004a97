"""Starting a level: where it is, and where its rooms come from."""

from functools import partial

from PySide6.QtWidgets import QRadioButton, QWidget

from delvebook.core import limits
from delvebook.core.dice import fresh_seed
from delvebook.core.errors import Refusal
from delvebook.core.records import Change
from delvebook.dungeon.dungeon import Dungeon, dungeon_called, dungeon_of, levels_of
from delvebook.dungeon.level import Level
from delvebook.dungeon.maps.map_styles import STYLES
from delvebook.operations.levels import make_blank_level, make_level
from delvebook.stocking.levels import DEFAULT_DUNGEON, create_level, with_rivals
from delvebook.stocking.monsters.wandering import THEMES
from delvebook.ui.importing.dialog import import_into
from delvebook.ui.kit.dialogs import refusals_told
from delvebook.ui.kit.fields import choice_field, number_field, text_field, tick_box
from delvebook.ui.kit.form import ask_value, form
from delvebook.ui.kit.jobs import run_job
from delvebook.ui.kit.widgets import STRETCH, column, label, row
from delvebook.ui.stocking.system_field import SystemField
from delvebook.ui.workspace import Workspace


def new_level(workspace: Workspace, parent: QWidget, drawn: bool = False) -> None:
    fields = NewLevelForm(workspace)
    if drawn:
        fields.drawn.setChecked(True)
    title = "Draw a level" if drawn else "Stock a level"
    if not (made := ask_value(parent, title, "Make the level", fields, width=500, take=fields.level)):
        return
    level, dungeon = made
    if fields.listed.isChecked():
        with refusals_told(parent):
            import_into(workspace, parent, with_rivals(level, workspace.book), dungeon=dungeon)
    else:
        workspace.add(lambda: fields.change(level, dungeon, parent))


class NewLevelForm(QWidget):
    def __init__(self, workspace: Workspace) -> None:
        super().__init__()
        self._book, self._records = workspace.book, workspace.records
        open_ones = levels_of(workspace.selected_id, self._records)
        beside = self._records.find(Level, workspace.selected_id) or next(
            reversed(open_ones or self._records.all(Level)), None
        )
        self.dungeon = choice_field("Dungeon", [each.name for each in self._records.all(Dungeon)])
        self.dungeon.setEditable(True)
        self.dungeon.setCurrentText(dungeon_of(beside, self._records).name if beside else DEFAULT_DUNGEON)
        self.name = text_field("Level name")
        # Wider than the limit, so that a depth of 0 is explained and not just ignored.
        self.depth_field = number_field("Depth", 0, 999)
        self.depth_field.valueChanged.connect(lambda depth: self.name.setPlaceholderText(f"Level {depth}"))
        deepest = levels_of(beside.dungeon_id, self._records)[-1].depth if beside else 0
        self.depth_field.setValue(min(deepest + 1, limits.DEPTH.high))
        self.system = SystemField("Stocked for", beside.system if beside else "")
        self.theme = choice_field("Monsters", ["Any that suit the depth", *map(str.capitalize, THEMES)])
        self.numbered = QRadioButton("Numbered from 1 to")
        self.listed = QRadioButton("From my own list or map, pasted or opened next")
        self.drawn = QRadioButton("As I draw them, on a blank grid or over a photo")
        self.count = number_field("Rooms", 0, 999_999, value=20)
        self.map_style = choice_field("Map", [*map(str.capitalize, STYLES), "None yet"])
        self.stock_now = tick_box("Stock them now", ticked=True)
        self.stock_now.setToolTip("Untick it to mark special rooms, or edit the wandering table, first")
        for option in (self.count, self.map_style, self.stock_now):
            self.numbered.toggled.connect(option.setEnabled)
        self.numbered.setChecked(True)
        options = row(self.stock_now, STRETCH)
        options.setContentsMargins(22, 0, 0, 0)
        depth = row(self.depth_field, label("Deeper is deadlier, and richer.", "muted"), STRETCH)
        rooms = column(row(self.numbered, self.count, STRETCH), options, self.drawn, self.listed, gap=4)
        fields = self.dungeon, self.name, ("Depth", depth), self.system, self.theme, ("Rooms", rooms)
        self.setLayout(column(form(*fields, self.map_style)))

    def level(self) -> tuple[Level, Dungeon]:
        if not self.dungeon.currentText().strip():
            raise Refusal("Name the dungeon that this level belongs to.")
        limits.DEPTH.check(self.depth_field.value())
        if self.numbered.isChecked():
            limits.ROOMS.check(self.count.value())
        dungeon = dungeon_called(self.dungeon.currentText().strip(), self._records)
        level = create_level(
            self._book,
            dungeon_id=dungeon.id,
            name=self.name.text().strip() or self.name.placeholderText(),
            depth=self.depth_field.value(),
            seed=fresh_seed(),
            system=self.system.system_id,
            theme=("", *THEMES)[self.theme.currentIndex()],
        )
        return level, dungeon

    def change(self, level: Level, dungeon: Dungeon, parent: QWidget) -> Change:
        if self.drawn.isChecked():
            return make_blank_level(level, dungeon, self._book)
        # Read first: the dialog is deleted while progress is being shown.
        stock, style = self.stock_now.isChecked(), (*STYLES, "")[self.map_style.currentIndex()]
        make = partial(
            make_level, level, dungeon, self.count.value(), self._book, stock=stock, map_style=style
        )
        return run_job(parent, "Making the level…", make)
