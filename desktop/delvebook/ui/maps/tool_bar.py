"""The map's tools: a button and a letter for each."""

from functools import partial

from PySide6.QtCore import QSize, Signal
from PySide6.QtGui import QAction, QActionGroup
from PySide6.QtWidgets import QToolBar, QWidget

from delvebook.ui.kit.fields import ChoiceField
from delvebook.ui.kit.menus import bind_keys
from delvebook.ui.kit.widgets import action
from delvebook.ui.maps import floor_tools, stamp_tools
from delvebook.ui.maps.board import Tool
from delvebook.ui.maps.select_tools import PanTool, SelectTool

_GROUPS: tuple[tuple[type[Tool], ...], ...] = (
    (SelectTool, PanTool),
    (floor_tools.RoomTool, floor_tools.RoundTool, floor_tools.PolygonTool, floor_tools.CaveTool),
    (floor_tools.PassageTool, floor_tools.PaintTool, floor_tools.EraseTool),
    (stamp_tools.DoorTool, floor_tools.WallTool, stamp_tools.StairsTool),
    (stamp_tools.WaterTool, stamp_tools.ColumnTool, stamp_tools.PropTool, stamp_tools.LabelTool),
    (stamp_tools.PinTool, stamp_tools.LineUpTool),
)


class MapTools(QToolBar):
    chosen = Signal()

    def __init__(self, panel: QWidget) -> None:
        """The letters work while the focus is in `panel`, and so never in a text field."""
        super().__init__("Map tools")
        self.setAccessibleName("Map tools")
        self.setIconSize(QSize(18, 18))
        self.setStyleSheet("QToolBar { border: none; padding: 0; spacing: 0; }")
        self.kinds = ChoiceField()
        self.kinds.setAccessibleName("What the tool makes")
        self.kinds.setSizeAdjustPolicy(ChoiceField.SizeAdjustPolicy.AdjustToContents)
        self.kinds.activated.connect(self._kind_chosen)
        self._tools = {kind: kind() for group in _GROUPS for kind in group}
        self.tool: Tool = self._tools[SelectTool]
        self.by_tool: dict[type[Tool], QAction] = {}
        exclusive = QActionGroup(self)
        for group in _GROUPS:
            if self.by_tool:
                self.addSeparator()
            for kind in group:
                made = self.by_tool[kind] = action(
                    panel, kind.name, partial(self._pressed, kind), icon_name=kind.icon
                )
                bind_keys(panel, made, kind.letter)
                made.setCheckable(True)
                self.addAction(exclusive.addAction(made))
                self.widgetForAction(made).setAccessibleName(kind.name)
        self.choose(SelectTool)

    def choose(self, kind: type[Tool]) -> None:
        self.tool = self._tools[kind]
        self.by_tool[kind].setChecked(True)
        self.kinds.clear()
        self.kinds.addItems(kind.kinds)
        self.kinds.setCurrentIndex(self.tool.kind)
        self.chosen.emit()

    def _pressed(self, kind: type[Tool]) -> None:
        if type(self.tool) is kind and kind.kinds:
            self.tool.kind = (self.tool.kind + 1) % len(kind.kinds)
        self.choose(kind)

    def _kind_chosen(self, place: int) -> None:
        self.tool.kind = place
        self.chosen.emit()
