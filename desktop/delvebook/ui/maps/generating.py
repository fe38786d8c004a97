"""The dialog that generates a level's map: a few to pick from, in the style asked for."""

from collections.abc import Callable, Iterable
from functools import partial

import msgspec
from PySide6.QtCore import QPointF, QRectF, QSize, Qt, QTimer
from PySide6.QtGui import QColor, QIcon, QPainter, QPen, QPixmap
from PySide6.QtWidgets import QComboBox, QListView, QListWidget, QListWidgetItem, QWidget

from delvebook.core import limits
from delvebook.core.dice import fresh_seed
from delvebook.core.errors import Refusal
from delvebook.core.wording import counted
from delvebook.dungeon.level import Level, Room
from delvebook.dungeon.maps.level_map import LevelMap, plan_of
from delvebook.dungeon.maps.map_styles import LOOPS, SECRETS, SIZES, STYLES, MapOptions
from delvebook.dungeon.maps.plan import Plan
from delvebook.exports.maps.files import thumbnail
from delvebook.operations.map_generation import MapRequest, kept_rooms, use_map
from delvebook.stocking.sites.tables import sites
from delvebook.ui.kit.dialogs import settings
from delvebook.ui.kit.fields import choice_field, number_field, tick_box
from delvebook.ui.kit.form import FormDialog, labelled_above
from delvebook.ui.kit.jobs import Cancelled, Job
from delvebook.ui.kit.theme import colours
from delvebook.ui.kit.widgets import button, label, row
from delvebook.ui.workspace import Workspace

_USUAL_ROOMS = 20
_ACROSS = 3
_MANY_ROOMS = 300
"""Past this, each map takes long enough that only one row is made."""
_GAP = 8

Candidate = tuple[Plan, bytes] | Refusal | None


def generate_map(workspace: Workspace, parent: QWidget, level_id: str) -> None:
    GenerateDialog(workspace, parent, workspace.records.get(Level, level_id)).choose()


class GenerateDialog(FormDialog):
    def __init__(self, workspace: Workspace, parent: QWidget, level: Level) -> None:
        super().__init__(parent, "Generate a map")
        self._workspace, self._level = workspace, level
        self._request: MapRequest | None = None
        self.plans: list[Plan] = []
        self._seed, self._round = fresh_seed(), 0
        rooms = workspace.records.all(Room, level.id)
        plan, site = plan_of(level.id, workspace.records), sites(workspace.book).get(level.site)
        kept = kept_rooms(plan, rooms)
        wanted = len(rooms) if len(rooms) > len(kept) else max(_USUAL_ROOMS, len(rooms))
        self.count = number_field("Rooms", max(len(rooms), 1), limits.ROOMS.high, value=wanted)
        self.count.setKeyboardTracking(False)
        self.count.setToolTip("Any more than the level has are added to its key")
        self.count.valueChanged.connect(self._start)
        self.choices = {
            "style": self._choice("Style", "style", STYLES, plan.style or (site.style if site else "")),
            "size": self._choice("Room size", "size", SIZES),
            "loops": self._choice("Loops", "loops", LOOPS),
            "secrets": self._choice("Secret doors", "secrets", SECRETS),
        }
        words = f"Keep the {counted(len(kept), 'room')} that you drew or locked, shown in grey"
        self.keep = tick_box(words, self._start, ticked=bool(kept))
        self._has_kept = bool(kept)
        self._side = min(200, (parent.screen().availableSize().height() - 270) // 2)
        self.maps = self._map_list()

    def choose(self) -> None:
        fields = [self.choices["style"], self.count, *list(self.choices.values())[1:]]
        options = row(*[(labelled_above(each), 1) for each in fields])
        replaced = bool(LevelMap.of(self._level.id, self._workspace.records))
        about = "It replaces the map. Monsters, treasure and all that you typed stay."
        if self._level.site and not self._level.locked:
            about += "\nTraps, and rooms that no longer fit, are dealt afresh."
        note = label(about if replaced else "", "muted")
        QTimer.singleShot(0, self, self._start)
        self.finished.connect(self._stop)
        content = (options, self.keep, self.maps) if self._has_kept else (options, self.maps)
        self.ask(
            "Use this map", self._use, *content, others=(button("Show others", self._others, "refresh"), note)
        )

    def _choice(self, name: str, field: str, values: Iterable[str], own: str = "") -> QComboBox:
        """It opens on the level's `own`, or else on the one last used."""
        box = choice_field(name, [each.capitalize() for each in values])
        box.setCurrentText(
            str(own or settings().value(f"generate/{field}", getattr(MapOptions(), field))).capitalize()
        )
        box.currentIndexChanged.connect(self._start)
        return box

    def _map_list(self) -> QListWidget:
        maps, cell, wide = QListWidget(), self._side + _GAP, max(self._side * 5 // 4, 195)
        maps.setAccessibleName("Maps")
        maps.setViewMode(QListView.ViewMode.IconMode)
        maps.setMovement(QListView.Movement.Static)
        maps.setIconSize(QSize(wide, self._side))
        maps.setGridSize(QSize(wide + _GAP, cell))
        maps.setVerticalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        maps.setFixedSize(_ACROSS * maps.gridSize().width() + _GAP + 16, 2 * cell + 8)
        maps.setStyleSheet("QListView, QListView::item { background: transparent; border: none; }")
        maps.itemDoubleClicked.connect(lambda: self.attempt(self._use))
        return maps

    def _others(self) -> None:
        self._seed = fresh_seed()
        self._start()

    def _stop(self) -> None:
        self._round += 1

    def _start(self) -> None:
        self._stop()
        options = msgspec.convert(
            {name: box.currentText().lower() for name, box in self.choices.items()}, MapOptions
        )
        records = self._workspace.records
        self._request = MapRequest.of(
            self._level, records, self.count.value(), options, keep=self.keep.isChecked()
        )
        self.plans = []
        self.maps.clear()
        self.message_label.say("")
        self._make_next(self._request, self._round)

    def _make_next(self, request: MapRequest, round_: int) -> None:
        """One after another, so that the first is seen soonest."""
        size, ratio = self.maps.iconSize(), self.devicePixelRatioF()
        seed = self._seed + len(self.plans)

        def progress(*_: int) -> None:
            if round_ != self._round:
                raise Cancelled

        def make() -> Candidate:
            try:
                plan = request.plan(seed, progress)
            except Cancelled:
                return None
            except Refusal as refusal:
                return refusal
            return plan, thumbnail(
                plan, request.keep, round(size.width() * ratio), round(size.height() * ratio)
            )

        done: Callable[[Candidate], None] = partial(self._show, request, round_)
        Job(make, self, done)

    def _show(self, request: MapRequest, round_: int, made: Candidate) -> None:
        if made is None or round_ != self._round:
            return
        if isinstance(made, Refusal):
            self.message_label.say(str(made))
            return
        picture = QPixmap()
        picture.loadFromData(made[1])
        picture.setDevicePixelRatio(self.devicePixelRatioF())
        icon = QIcon(picture)
        icon.addPixmap(_framed(picture), QIcon.Mode.Selected)
        item = QListWidgetItem(icon, "", self.maps)
        item.setSizeHint(self.maps.iconSize() + QSize(6, 6))
        item.setData(Qt.ItemDataRole.AccessibleTextRole, f"Map {self.maps.count()}")
        self.plans.append(made[0])
        if len(self.plans) == 1:
            self.maps.setCurrentRow(0)
        if len(self.plans) < _ACROSS * (1 if len(request.rooms) > _MANY_ROOMS else 2):
            self._make_next(request, round_)

    def _use(self) -> bool:
        if not (self._request and self.plans):
            raise Refusal("The first map is still being drawn.")
        for name, box in self.choices.items():
            settings().setValue(f"generate/{name}", box.currentText().lower())
        request, plan = self._request, self.plans[max(self.maps.currentRow(), 0)]
        return self._workspace.edit(
            lambda: use_map(self._level, self._workspace.records, request, plan), self.message_label
        )


def _framed(picture: QPixmap) -> QPixmap:
    framed = picture.copy()
    with QPainter(framed) as painter:
        painter.setPen(QPen(QColor(colours().accent), 8))
        painter.drawRect(QRectF(QPointF(), picture.deviceIndependentSize()))
    return framed
