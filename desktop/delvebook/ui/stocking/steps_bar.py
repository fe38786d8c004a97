"""Solstice's five steps by name, each of which can be run, run again or locked."""

from collections.abc import Sequence
from functools import partial

from PySide6.QtCore import Qt
from PySide6.QtGui import QAction
from PySide6.QtWidgets import QMenu, QSizePolicy, QToolButton, QWidget

from delvebook.core.wording import counted
from delvebook.dungeon.level import Level, Room
from delvebook.dungeon.maps.caches import in_runs
from delvebook.operations import levels as level_edits
from delvebook.operations import rooms as room_edits
from delvebook.stocking.steps import DICED, STAGE_NAMES, Stage, is_waiting
from delvebook.ui.kit.menus import menu_of
from delvebook.ui.kit.theme import font_for
from delvebook.ui.kit.widgets import action, row, show_icon
from delvebook.ui.stocking.commands import RoomCommands

_RULES = {
    Stage.PLACE_TREASURE: "Put a trove in the selected room, written by you or rolled for any depth.",
    Stage.CHECK_MONSTERS: "2 in 6 for each ordinary room.",
    Stage.MONSTERS: "Which, and how many, from this level’s wandering table.",
    Stage.CHECK_TREASURE: "3 in 6 with a monster, and 1 in 6 without.",
    Stage.TREASURE: "Silver, gold, gems and magic, by depth.",
}


class StepsBar(QWidget):
    def __init__(self, commands: RoomCommands, editor: QWidget) -> None:
        super().__init__()
        self._open_level = commands.open_level
        self.placing = [
            action(editor, "&Roll a trove for the selected room…", commands.place_rolled_trove, "Ctrl+1"),
            action(editor, "&Write a trove for it…", commands.edit_trove, "Ctrl+Shift+1"),
            action(editor, "Add a &magic item to it…", commands.add_magic),
        ]
        self._locks: dict[Stage, QAction] = {}
        self.menus = {Stage.PLACE_TREASURE: menu_of(self, _title(Stage.PLACE_TREASURE), *self.placing)}
        self.menus.update({stage: self._menu(stage, editor) for stage in DICED})
        self.buttons = {stage: self._button(stage) for stage in Stage}
        self.setLayout(row(*self.buttons.values(), gap=4))
        self._waiting: set[Stage] = set()

    @property
    def has_work(self) -> bool:
        return not self._waiting.isdisjoint(DICED)

    def show_level(self, level: Level, rooms: Sequence[Room]) -> None:
        self._waiting = {stage for run in _waiting(rooms) for stage in run if stage not in level.locked_steps}
        for stage, shown in self.buttons.items():
            locked = stage in level.locked_steps or (level.locked and stage in DICED)
            unreached = any(earlier in self._waiting for earlier in DICED if earlier < stage)
            done = bool(rooms) and not unreached
            mark = ("circle-check", "accent") if done else ("circle-dashed", "muted")
            if stage in self._waiting:
                mark = ("dice-5", "warning")
            if stage is Stage.PLACE_TREASURE:
                mark = ("hand-grab", "warning" if stage in self._waiting else "text")
            else:
                self._locks[stage].setChecked(stage in level.locked_steps)
            show_icon(shown, *(("lock", "accent") if locked else mark))

    def _menu(self, stage: Stage, editor: QWidget) -> QMenu:
        self._locks[stage] = lock = action(editor, "&Lock this step", partial(self._toggle_lock, stage))
        lock.setCheckable(True)
        return menu_of(
            self,
            _title(stage),
            action(
                editor,
                "&Roll it where it is waiting",
                partial(self._run, stage, again=False),
                f"Ctrl+{stage}",
            ),
            action(editor, "Roll it &again in every room", partial(self._run, stage, again=True)),
            lock,
        )

    def _button(self, stage: Stage) -> QToolButton:
        made, words = QToolButton(), _title(stage).split()
        half = 2 + (len(words) > 3)
        made.setText(f"{' '.join(words[:half])}\n{' '.join(words[half:])}")
        made.setAccessibleName(_title(stage))
        made.setFont(font_for("caption"))
        made.setToolTip(_RULES[stage])
        made.setToolButtonStyle(Qt.ToolButtonStyle.ToolButtonTextBesideIcon)
        made.setSizePolicy(QSizePolicy.Policy.Expanding, QSizePolicy.Policy.Fixed)
        made.setMinimumWidth(90)
        made.setMenu(self.menus[stage])
        made.setPopupMode(QToolButton.ToolButtonPopupMode.MenuButtonPopup)
        made.clicked.connect(
            lambda: (
                self._run(stage, again=False)
                if stage in self._waiting and stage in DICED
                else made.showMenu()
            )
        )
        return made

    def _run(self, stage: Stage, *, again: bool) -> None:
        step = partial(room_edits.roll_step, stage=stage, again=again)
        if count := self._open_level.edit_rooms(None, step, replaces=again):
            self._open_level.workspace.announced.emit(f"{STAGE_NAMES[stage]}: {counted(count, 'room')} done.")

    def _toggle_lock(self, stage: Stage) -> None:
        self._open_level.edit(lambda: level_edits.toggle_step_lock(self._open_level.level, stage))


@in_runs
def _waiting(rooms: Sequence[Room]) -> list[Stage]:
    return [stage for stage in Stage if any(is_waiting(room, stage) for room in rooms)]


def _title(stage: Stage) -> str:
    return f"{stage}. {STAGE_NAMES[stage]}"
