"""The map beside the key."""

from functools import partial

from PySide6.QtCore import QPoint, QPointF, Qt, QTimer, Signal
from PySide6.QtGui import QShowEvent
from PySide6.QtWidgets import QBoxLayout, QMenu, QStackedWidget

from delvebook.core.dice import fresh_seed
from delvebook.core.records import Change, Picture, Step, part_id
from delvebook.core.wording import listed
from delvebook.dungeon.level import Level, Room, in_order
from delvebook.dungeon.maps.layout import layout_of
from delvebook.dungeon.maps.level_map import LevelMap, LevelPlan
from delvebook.dungeon.maps.plan import cell_at
from delvebook.dungeon.maps.players import players_plan
from delvebook.operations import maps
from delvebook.ui.editor import Editor
from delvebook.ui.importing.dialog import import_rooms
from delvebook.ui.kit.fields import number_field
from delvebook.ui.kit.form import ask_form, form
from delvebook.ui.kit.jobs import Job, run_job
from delvebook.ui.kit.theme import MARGIN
from delvebook.ui.kit.widgets import STRETCH, action, button, column, label, panel, row, tool_button
from delvebook.ui.maps.canvas import ZOOM_STEP, MapCanvas
from delvebook.ui.maps.exporting import KEY_FORMS, MAP_FORMS, export_key, export_map
from delvebook.ui.maps.painting import Backdrop
from delvebook.ui.workspace import Workspace
from delvebook.views.map import MapView, working_map

_KEYS_LISTED = 6


def _drawn(level_map: LevelMap, players: bool) -> Backdrop:
    view = working_map(level_map, ())
    return Backdrop(MapView(players_plan(view.plan)) if players else view)


class MapPanel(Editor):
    """`record_id` is the level's."""

    wanted = Signal()
    """The user has asked for something that is done on the map, so it should come into view."""

    def __init__(self, workspace: Workspace) -> None:
        super().__init__(workspace)
        self.canvas = MapCanvas()
        self.hint = label(role="caption", wrap=True)
        self._map: LevelMap | None = None
        self._backdrop: Job[Backdrop] | None = None
        self._drawn: tuple[LevelPlan | None, Picture | None] = (None, None)
        self._unplaced: list[Room] = []
        self._make_actions()
        tools = [
            tool_button(each)
            for each in (self._zoom_in, self._zoom_out, self._fit, self.pinning, self.players)
        ]
        self._pages = QStackedWidget()
        self._pages.addWidget(panel(self._empty_page()))
        self._pages.addWidget(panel(column((self.canvas, 1), row((self.hint, 1), *tools, gap=0), gap=2)))
        self.setLayout(column(self._pages))
        self.canvas.clicked.connect(self._clicked)
        self.canvas.pin_dropped.connect(self._pin_dropped)
        self.canvas.setContextMenuPolicy(Qt.ContextMenuPolicy.CustomContextMenu)
        self.canvas.customContextMenuRequested.connect(self._offer_menu)
        workspace.focus_changed.connect(self._follow_focus)

    def _make_actions(self) -> None:
        self._zoom_in = action(self, "Zoom in", lambda: self.canvas.zoom(ZOOM_STEP), icon_name="zoom-in")
        self._zoom_out = action(
            self, "Zoom out", lambda: self.canvas.zoom(1 / ZOOM_STEP), icon_name="zoom-out"
        )
        self._fit = action(self, "Show the whole map", self.canvas.fit, icon_name="arrows-maximize")
        self.pinning = action(self, "Drop pins", self._describe, icon_name="map-pin-plus")
        self.players = action(self, "Players’ view", self._redraw, icon_name="eye")
        self.pinning.setCheckable(True)
        self.players.setCheckable(True)
        self._unpin = action(self, "Remove this room’s pin", self._remove_pin)
        self._context_menu = QMenu(self)
        self._menu = menu = QMenu("&Map", self)
        menu.addAction(action(self, "Import a map or room list…", self._import, icon_name="upload"))
        menu.addAction(action(self, "Draw a new map…", self._generate, icon_name="wand"))
        menu.addSeparator()
        viewing = [self._zoom_in, self._zoom_out, self._fit, self.players, self.pinning]
        menu.addActions([*viewing, self._unpin])
        for each in viewing:
            each.triggered.connect(self._ask_to_be_shown)
        menu.addSeparator()
        saving = menu.addMenu("Save the map")
        self._for_players = [self.players]
        for players, whose in ((False, "Referee’s"), (True, "Players’")):
            for suffix, kind in MAP_FORMS.items():
                save = action(self, f"{whose} map as {kind}…", partial(self._save_map, suffix, players))
                saving.addAction(save)
                if players:
                    self._for_players.append(save)
        keys = menu.addMenu("Save the key")
        for suffix, kind in KEY_FORMS.items():
            keys.addAction(action(self, f"{kind}…", partial(self._save_key, suffix)))
        menu.addSeparator()
        menu.addAction(remove := action(self, "Remove the map", self._remove_map, icon_name="trash"))
        self._needing_map = [*viewing, saving.menuAction(), remove]

    def _empty_page(self) -> QBoxLayout:
        heading = label("No map yet", "heading")
        words = label(
            "Bring in a Watabou or donjon map or a picture of your own, or have one drawn for these rooms.",
            "muted",
            wrap=True,
        )
        for each in (heading, words):
            each.setAlignment(Qt.AlignmentFlag.AlignCenter)
        buttons = column(
            button("Import a map…", self._import, "map-2"), button("Draw one for me…", self._generate, "wand")
        )
        return column(STRETCH, heading, words, row(STRETCH, buttons, STRETCH), STRETCH, margin=MARGIN)

    @property
    def has_map(self) -> bool:
        return bool(self._map)

    def menus(self) -> list[QMenu]:
        return [self._menu]

    def refresh(self, step: Step | None) -> None:
        if step and not step.touches_id(self.record_id):
            return
        self._map = LevelMap.of(self.record_id, self.workspace.records)
        for each in self._needing_map:
            each.setEnabled(bool(self._map))
        for each in self._for_players:
            each.setEnabled(self._map.can_show(players=True))
        self._pages.setCurrentIndex(int(bool(self._map)))
        drawn = (self._map.plan, self._map.picture)
        if any(now is not before for now, before in zip(drawn, self._drawn, strict=True)):
            self._drawn = drawn
            if self._map and (step or self._is_fresh()):
                self._ask_to_be_shown()
            self.players.setChecked(False)
            self.pinning.setChecked(bool(self._map.picture) and not self._map.pins.pins)
            self._redraw()
        elif not (step and self._shown_alone(step)):
            self._show()

    def _shown_alone(self, step: Step) -> bool:
        """Most edits are to one room that is on the map already, and need no look at the rest."""
        room = self.workspace.records.find(Room, step.edits[0].id) if len(step.edits) == 1 else None
        if not (room and self._map and self.canvas.backdrop and room.id in self.canvas.spots):
            return False
        for spot in working_map(self._map, [room]).labels:
            self.canvas.show_spot(spot)
        return True

    def _is_fresh(self) -> bool:
        return not any(room.attempts for room in self.workspace.records.all(Room, self.record_id))

    def _ask_to_be_shown(self) -> None:
        if not self.isVisible():
            QTimer.singleShot(0, self, self.wanted.emit)

    def showEvent(self, event: QShowEvent) -> None:
        self._show()

    def _redraw(self) -> None:
        self._backdrop = None
        self.canvas.clear()
        self._show()

    def _show(self) -> None:
        """Out of sight, it does no work."""
        if self._map and self.isVisible() and not self._backdrop:
            self._backdrop = Job(
                partial(_drawn, self._map, self.players.isChecked()), self, lambda _: self._show()
            )
            self._backdrop.wait(0.02)
        if not (self._map and self._backdrop and self.isVisible()):
            self._unpin.setEnabled(False)
        elif not self._backdrop.wait(0):
            self.hint.setText("Drawing the map…")
        else:
            rooms = self.workspace.records.all(Room, self.record_id)
            labels = () if self.players.isChecked() else working_map(self._map, rooms).labels
            self.canvas.show_backdrop(self._backdrop.result(), labels)
            self._unplaced = in_order([room for room in rooms if room.id not in self.canvas.spots])
            self.canvas.choose(self.workspace.focus_id, turn=False)
            self._describe()

    def _follow_focus(self) -> None:
        self.canvas.choose(self.workspace.focus_id, turn=self.isVisible())
        self._describe()

    def _describe(self) -> None:
        spot = self.canvas.spots.get(self.workspace.focus_id)
        self._unpin.setEnabled(bool(spot and spot.pinned))
        if not self.canvas.backdrop:
            return
        self.pinning.setEnabled(not self.players.isChecked())
        pinning = self.pinning.isChecked() and self.pinning.isEnabled()
        self.canvas.setCursor(Qt.CursorShape.CrossCursor if pinning else Qt.CursorShape.ArrowCursor)
        keys = [room.key for room in self._unplaced[:_KEYS_LISTED]]
        if self.players.isChecked():
            self.hint.setText("As the players see it.")
        elif pinning:
            waiting = self._next_unplaced()
            self.hint.setText(
                f"Click where room {waiting.key} is."
                if waiting
                else "Click to add a room. Drag a pin to move it."
            )
        elif more := len(self._unplaced) - len(keys):
            self.hint.setText(f"Not on the map: {', '.join(keys)} and {more:,} more.")
        else:
            self.hint.setText(f"Not on the map: {listed(keys)}." if keys else "Click a room to edit it.")

    def _next_unplaced(self) -> Room | None:
        chosen = (room for room in self._unplaced if room.id == self.workspace.focus_id)
        return next(chosen, self._unplaced[0] if self._unplaced else None)

    @property
    def _level(self) -> Level:
        return self.workspace.records.get(Level, self.record_id)

    def _clicked(self, place: QPointF) -> None:
        if not (backdrop := self.canvas.backdrop) or self.players.isChecked():
            return
        spot, area = (
            self.canvas.spot_at(place),
            layout_of(backdrop.plan).area_at.get(cell_at((place.x(), place.y()))),
        )
        owner = part_id(self.record_id, backdrop.plan.areas[area].room) if area is not None else ""
        if spot:
            self.workspace.focus(spot.room_id)
        elif self.pinning.isChecked() and backdrop.rect.contains(place):
            self._drop_pin(place, None if owner in self.canvas.spots else area)
        elif owner in self.canvas.spots:
            self.workspace.focus(owner)

    def _drop_pin(self, place: QPointF, vacant_area: int | None) -> None:
        records, placed = self.workspace.records, []

        def change() -> Change:
            placed.append(self._next_unplaced() or maps.next_room(self._level, records))
            return maps.place_room(placed[0], (place.x(), place.y()), records, vacant_area)

        if self.workspace.edit(change):
            self.workspace.focus(placed[0].id)

    def _pin_dropped(self, room_id: str, place: QPointF) -> None:
        records, at = self.workspace.records, (place.x(), place.y())
        self.workspace.edit(lambda: maps.place_room(records.get(Room, room_id), at, records))
        self.workspace.focus(room_id)

    def _remove_pin(self) -> None:
        records = self.workspace.records
        self.workspace.edit(lambda: maps.remove_pin(records.get(Room, self.workspace.focus_id), records))

    def _offer_menu(self, point: QPoint) -> None:
        if spot := self.canvas.spot_at(self.canvas.on_map(QPointF(point))):
            self.workspace.focus(spot.room_id)
        self._context_menu.clear()
        self._context_menu.addActions(
            [each for each in self._menu.actions() if spot or each is not self._unpin]
        )
        self._context_menu.popup(self.canvas.mapToGlobal(point))

    def _import(self) -> None:
        import_rooms(self.workspace, self, self.record_id)

    def _generate(self) -> None:
        replaces = " It takes the place of the present map, which Undo brings back." if self._map else ""
        hint = label(f"The same seed draws the same map for as many rooms.{replaces}", "muted", wrap=True)
        field = number_field("Seed", 0, 2**31 - 1, value=fresh_seed())
        if ask_form(self, "Draw a map", "Draw it", hint, form(("Seed", field)), width=400):
            records, seed = self.workspace.records, field.value()
            self.workspace.edit(
                lambda: run_job(self, "Drawing a map…", partial(maps.draw_map, self._level, records, seed))
            )

    def _remove_map(self) -> None:
        self.workspace.edit(lambda: maps.remove_map(self._level, self.workspace.records))

    def _save_map(self, suffix: str, players: bool) -> None:
        export_map(self.workspace, self, self.record_id, suffix, players=players)

    def _save_key(self, suffix: str) -> None:
        export_key(self.workspace, self, self.record_id, suffix)
