"""Where an import goes: into the open level, or into new ones."""

from collections.abc import Sequence

from msgspec.structs import replace
from PySide6.QtCore import Signal
from PySide6.QtWidgets import QComboBox, QLineEdit, QSpinBox, QWidget

from delvebook import limits
from delvebook.records import Change
from delvebook.stocking.imported import ImportedLevel
from delvebook.stocking.level import Level
from delvebook.stocking.levels import DEFAULT_DUNGEON
from delvebook.stocking.merge import empty_level, import_change, levels_below, merged
from delvebook.ui.kit.widgets import STRETCH, label, panel, row
from delvebook.ui.stocking.system_field import SystemField
from delvebook.ui.workspace import Workspace


class Destination(QWidget):
    changed = Signal()

    def __init__(self, level: Level | None, *, is_open: bool) -> None:
        super().__init__()
        self._level = level
        self.into = QComboBox()
        self.into.setAccessibleName("Add to")
        self.into.addItems(["The open level", "A new level"] if is_open else ["A new level"])
        self.into.activated.connect(self._chosen)
        self.dungeon, self.name, self.how_deep = QLineEdit(), QLineEdit(), QSpinBox()
        self.system = SystemField("Rules", level.system if level else "", with_authors=False)
        self.dungeon.setPlaceholderText(DEFAULT_DUNGEON)
        self.name.setPlaceholderText("Level 1")
        self.how_deep.setRange(limits.DEPTH.low, limits.DEPTH.high)
        self.how_deep.valueChanged.connect(lambda depth: self.name.setPlaceholderText(f"Level {depth}"))
        self.system.setFixedWidth(130)
        fields = row()
        for name, field, share in (
            ("Dungeon", self.dungeon, 2),
            ("Name", self.name, 1),
            ("Depth", self.how_deep, 0),
            ("Rules", self.system, 0),
        ):
            field.setAccessibleName(name)
            fields.addWidget(label(name))
            fields.addWidget(field, share)
        self._new_level = panel(fields)
        self._open_level = label(f"{level.dungeon}: {level.name}"[:80] if level else "", "muted")
        self.setLayout(row(label("Add to"), self.into, self._open_level, (self._new_level, 100), STRETCH))
        self._show_fields()

    @property
    def target(self) -> Level | None:
        return self._level if self.into.currentIndex() == 0 else None

    def suggest(self, first: ImportedLevel, file_name: str, *, stands_alone: bool) -> None:
        """Whatever has been typed stays."""
        dungeon = first.dungeon or (self._level.dungeon if self._level else file_name)
        for field, text in ((self.dungeon, dungeon), (self.name, first.name)):
            if not field.isModified():
                field.setText(text)
                field.setCursorPosition(0)
        if first.depth:
            self.how_deep.setValue(first.depth)
        if stands_alone:
            self.into.setCurrentIndex(self.into.count() - 1)
            self._show_fields()

    def change(self, levels: Sequence[ImportedLevel], workspace: Workspace, *, keep_text: bool) -> Change:
        first = levels[0]
        if self.target:
            top = workspace.records.find(Level, self.target.id) or self.target
            change = import_change(top, first, workspace.records, keep_text=keep_text)
        else:
            dungeon = self.dungeon.text().strip() or DEFAULT_DUNGEON
            name, depth, system = self.name.text().strip(), self.how_deep.value(), self.system.system_id
            top = empty_level(workspace.book, dungeon, name, depth, system)
            change = Change(f"Import {dungeon}", merged(top, first).records)
        return replace(change, put=[*change.put, *levels_below(top, levels, workspace.book)])

    def _chosen(self) -> None:
        self._show_fields()
        self.changed.emit()

    def _show_fields(self) -> None:
        self._new_level.setVisible(not self.target)
        self._open_level.setVisible(bool(self.target))
