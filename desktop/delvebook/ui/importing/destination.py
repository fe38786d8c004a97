"""Where an import goes: into the open level, or into new ones."""

from collections.abc import Sequence

from PySide6.QtCore import Signal
from PySide6.QtWidgets import QComboBox, QWidget

from delvebook.core import limits
from delvebook.core.records import Change, Records
from delvebook.core.wording import listed
from delvebook.dungeon.dungeon import Dungeon, dungeon_called, levels_of, new_dungeon
from delvebook.dungeon.level import Level
from delvebook.operations.importing import empty_level, import_levels
from delvebook.stocking.imported import ImportedLevel
from delvebook.stocking.levels import DEFAULT_DUNGEON
from delvebook.stocking.matching import depth_in, is_another_level, matching_levels
from delvebook.ui.kit.fields import choice_field, limit_field, text_field
from delvebook.ui.kit.widgets import STRETCH, label, panel, row
from delvebook.ui.stocking.system_field import SystemField
from delvebook.ui.workspace import Workspace


class Destination(QWidget):
    changed = Signal()

    def __init__(self, level: Level | None, dungeon: Dungeon | None, *, is_open: bool) -> None:
        super().__init__()
        self._level, self._is_chosen = level, False
        self._dungeon = dungeon or new_dungeon("")
        self._suggested_depth = limits.DEPTH.low
        self.into = choice_field("Add to", ["The open level", "A new level"] if is_open else ["A new level"])
        self.into.setSizeAdjustPolicy(QComboBox.SizeAdjustPolicy.AdjustToContents)
        self.into.activated.connect(self._chosen)
        self.dungeon, self.name = text_field("Dungeon", DEFAULT_DUNGEON), text_field("Name", "Level 1")
        self.how_deep = limit_field("Depth", limits.DEPTH)
        self.system = SystemField("Rules", level.system if level else "", with_authors=False)
        self.how_deep.valueChanged.connect(lambda depth: self.name.setPlaceholderText(f"Level {depth}"))
        self.how_deep.editingFinished.connect(self.changed)
        self.system.setFixedWidth(130)
        fields = row()
        for field, share in ((self.dungeon, 2), (self.name, 1), (self.how_deep, 0), (self.system, 0)):
            fields.addWidget(label(field.accessibleName()))
            fields.addWidget(field, share)
        self._new_level = panel(fields)
        self._open_level = label(f"{self._dungeon.name}: {level.name}"[:80] if level else "", "muted")
        self.setLayout(row(label("Add to"), self.into, self._open_level, (self._new_level, 100), STRETCH))
        self._show_fields()

    @property
    def target(self) -> Level | None:
        return self._level if self.into.currentIndex() == 0 else None

    @property
    def first_depth(self) -> int:
        return self.target.depth if self.target else self.how_deep.value()

    def suggest(self, runs: Sequence[ImportedLevel], file_name: str, records: Records) -> None:
        """Whatever has been typed stays."""
        first = runs[0]
        dungeon = first.dungeon or (self._dungeon.name if self._level else file_name)
        for field, text in ((self.dungeon, dungeon), (self.name, first.name)):
            if not field.isModified():
                field.setText(text)
                field.setCursorPosition(0)
        depth = first.depth or depth_in(first.name)
        # A depth that the last file gave goes with that file.
        if depth or self.how_deep.value() == self._suggested_depth:
            above = levels_of(self._dungeon.id, records) if dungeon == self._dungeon.name else []
            self._suggested_depth = depth or min(above[-1].depth + 1 if above else 1, limits.DEPTH.high)
            self.how_deep.setValue(self._suggested_depth)
        self.choose_for(runs, records)

    def choose_for(self, runs: Sequence[ImportedLevel], records: Records) -> None:
        """The open level if they suit it, or else a new one. The referee's own choice stays."""
        if not self._is_chosen:
            self.into.setCurrentIndex(0)
            if not any(self.targets(runs, records)):
                self.into.setCurrentIndex(self.into.count() - 1)
            self._show_fields()

    def targets(self, runs: Sequence[ImportedLevel], records: Records) -> list[Level | None]:
        """The level that each run goes into, or None for a new one."""
        level = self.target and records.find(Level, self.target.id)
        if level is None:
            return [self.target, *[None] * (len(runs) - 1)]
        first, *later = matching_levels(level, runs, records)
        # Only the referee's own choice pours a list over a level that it is plainly not for.
        is_unwanted = first and not self._is_chosen and is_another_level(runs[0], first, records)
        return [None if is_unwanted else first, *later]

    def show_targets(self, levels: Sequence[Level | None]) -> None:
        if self._level and self.target and self.into.count() > 1:
            revised = [level for level in levels if level]
            is_open = [level.id for level in revised] == [self._level.id]
            self.into.setItemText(0, "The open level" if is_open else "The levels it matches")
            self._open_level.setText(
                f"{self._dungeon.name}: {listed([level.name for level in revised])}"[:80]
            )

    def change(self, runs: Sequence[ImportedLevel], workspace: Workspace, *, keep_typed: bool) -> Change:
        top, *later = self.targets(runs, workspace.records)
        dungeon = self._dungeon
        if top is None:
            dungeon = dungeon_called(self.dungeon.text().strip() or DEFAULT_DUNGEON, workspace.records)
            name, depth, system = self.name.text().strip(), self.how_deep.value(), self.system.system_id
            top = empty_level(workspace.book, dungeon, name, depth, system)
        return import_levels(runs, top, later, dungeon, workspace.records, keep_typed=keep_typed)

    def _chosen(self) -> None:
        self._is_chosen = True
        self._show_fields()
        self.changed.emit()

    def _show_fields(self) -> None:
        self._new_level.setVisible(not self.target)
        self._open_level.setVisible(bool(self.target))
