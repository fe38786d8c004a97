"""The Map menu, with the commands that concern a level's map as a whole."""

from collections.abc import Callable, Sequence
from functools import partial

from PySide6.QtGui import QAction, QActionGroup
from PySide6.QtWidgets import QMenu

from delvebook.core.records import Change
from delvebook.dungeon.level import Level
from delvebook.dungeon.maps.level_map import LevelMap
from delvebook.exports.maps.looks import LOOKS
from delvebook.operations import map_drawing, map_generation, maps
from delvebook.ui.editor import Editor
from delvebook.ui.kit.menus import menu_of
from delvebook.ui.kit.widgets import action
from delvebook.ui.maps.exporting import MAP_FORMS, export_for_tabletop, export_map


class MapMenu:
    def __init__(
        self, panel: Editor, drawing: Sequence[QAction | QMenu | None], viewing: Sequence[QAction]
    ) -> None:
        self._panel, self._workspace, act = panel, panel.workspace, partial(action, panel)
        self.blank = act("Draw on a &blank grid", self._start_blank, icon_name="pencil")
        self.generate = act(
            "&Generate a map…", self._opener("maps.generating:generate_map"), icon_name="wand"
        )
        self.trace = act(
            "&Trace over a picture…", self._opener("maps.tracing:trace_picture"), icon_name="photo"
        )
        self.bring_in = self._opener("importing.dialog:import_rooms")
        self.tidy = act("Tidy the p&hoto…", self._opener("maps.photo_dialog:tidy_photo"), icon_name="crop")
        self._looks = {name: act(look.name, partial(self._set_look, name)) for name, look in LOOKS.items()}
        exclusive = QActionGroup(panel)
        for each in self._looks.values():
            exclusive.addAction(each).setCheckable(True)
        self._saving = {
            (players, suffix): act(f"{whose} map as {kind}…", partial(self._save, suffix, players))
            for players, whose in ((False, "Referee’s"), (True, "Players’"))
            for suffix, kind in MAP_FORMS.items()
        }
        self._tabletop = act(
            "For a virtual tabletop…", lambda: export_for_tabletop(self._workspace, panel, panel.record_id)
        )
        self._remove_picture = act("Remove the picture", lambda: self._edit(maps.remove_picture))
        self._remove = act("Remove the map", lambda: self._edit(maps.remove_map), icon_name="trash")
        self.menu = menu_of(
            panel,
            "&Map",
            *(self.blank, self.generate, self.trace, self.tidy, None),
            *(*drawing, None),
            *(*viewing, menu_of(panel, "&Look", *self._looks.values()), None),
            menu_of(panel, "&Save the map", *self._saving.values(), self._tabletop),
            *(None, self._remove_picture, self._remove),
        )

    def show_map(self, level: Level, level_map: LevelMap) -> None:
        self.blank.setVisible(not level_map)
        for each in (self.tidy, self._remove_picture):
            each.setVisible(level_map.picture is not None)
        self._tabletop.setEnabled(level_map.can_show(players=False))
        self._remove.setEnabled(bool(level_map))
        for (players, _), each in self._saving.items():
            each.setEnabled(level_map.can_show(players=players))
        if level.map_look in self._looks:
            self._looks[level.map_look].setChecked(True)

    @property
    def _level(self) -> Level:
        return self._workspace.records.get(Level, self._panel.record_id)

    def _opener(self, screen: str) -> Callable[[], object]:
        return lambda: self._workspace.opener(screen, self._panel, self._panel.record_id)()

    def _edit(self, operation: Callable[..., Change]) -> None:
        self._workspace.edit(lambda: operation(self._level, self._workspace.records))

    def _start_blank(self) -> None:
        self._workspace.edit(lambda: map_drawing.start_blank(self._level))

    def _set_look(self, look: str) -> None:
        self._workspace.edit(lambda: map_generation.set_look(self._level, look))

    def _save(self, suffix: str, players: bool) -> None:
        export_map(self._workspace, self._panel, self._panel.record_id, suffix, players=players)
