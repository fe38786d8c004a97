"""The middle of the window: the editor of whatever is selected."""

from collections.abc import Iterator
from contextlib import suppress
from itertools import product
from typing import cast

from PySide6.QtCore import QEvent, QSize, Qt, Signal
from PySide6.QtWidgets import QScrollArea, QStackedWidget

from delvebook.characters.character import Character, Entourage, UnfinishedCharacter
from delvebook.core.errors import Refusal
from delvebook.core.records import Step
from delvebook.dungeon.dungeon import Dungeon
from delvebook.dungeon.level import Level
from delvebook.operations.subjects import Subject, find_subject
from delvebook.systems import SYSTEMS
from delvebook.ui.editor import Editor
from delvebook.ui.systems import screens
from delvebook.ui.workspace import Workspace

_SIDE_PANEL = 240


class Editors(QStackedWidget):
    editor_changed = Signal()

    def __init__(self, workspace: Workspace, welcome: Editor) -> None:
        super().__init__()
        self._workspace = workspace
        self.welcome = welcome
        self._built: dict[tuple[str, str], Editor] = {}
        self.addWidget(self.welcome)
        workspace.selection_changed.connect(self.show_selected)
        workspace.revealed.connect(lambda part: self.current.reveal(part))
        workspace.changed.connect(self._changed)
        self.welcome.refresh(None)

    @property
    def current(self) -> Editor:
        return cast(Editor, self.currentWidget())

    def minimumSizeHint(self) -> QSize:
        """Qt's would be that of the largest editor, though it is out of sight."""
        return self.current.minimumSizeHint()

    def heightForWidth(self, width: int) -> int:
        """So that the window scrolls the editor only when it cannot be squeezed any further."""
        return self.minimumSizeHint().height()

    def show_selected(self) -> None:
        before = self.current
        subject = find_subject(self._workspace.records, self._workspace.selected_id)
        editor: Editor = self.welcome
        try:
            if subject:
                chosen = self._editor_for(_key(subject))
                chosen.record_id = subject.id
                chosen.refresh(None)
                editor = chosen
        finally:
            # If it cannot be shown, an editor full of someone else must not stand in for it.
            if editor is self.welcome:
                editor.refresh(None)
            self.setCurrentWidget(editor)
            if editor is not before:
                self.updateGeometry()
                before.record_id = ""
                self.editor_changed.emit()

    def build_ahead(self) -> Iterator[None]:
        """Builds every editor, and yields between the steps."""
        keys = [(Level.kind, ""), (Dungeon.kind, ""), *product((Character.kind, Entourage.kind), SYSTEMS)]
        for key in keys:
            with suppress(Refusal):
                if key not in self._built:
                    self._built[key] = self._build(*key)
                    yield
                editor = self._editor_for(key)
                yield
                editor.prepare()
                yield
                if editor is not self.current:
                    editor.rehearse()
                    yield

    def _changed(self, step: Step) -> None:
        if self.current is not self.welcome and self.current.record_id != self._workspace.selected_id:
            return
        if self.current is self.welcome or any(
            edit.row.kind != UnfinishedCharacter.kind for edit in step.edits
        ):
            self.current.refresh(step)

    def _editor_for(self, key: tuple[str, str]) -> Editor:
        if key not in self._built:
            self._built[key] = self._build(*key)
        if self.indexOf(self._built[key]) < 0:
            self.addWidget(self._built[key])
        return self._built[key]

    def _build(self, kind: str, system_id: str) -> Editor:
        if kind == Level.kind:
            from delvebook.ui.stocking.editor import LevelEditor

            return LevelEditor(self._workspace)
        if kind == Dungeon.kind:
            from delvebook.ui.dungeons.editor import DungeonEditor

            return DungeonEditor(self._workspace)
        own = screens(system_id)
        build = own.character_editor if kind == Character.kind else own.entourage_editor
        if build is None:
            raise Refusal(f"{SYSTEMS[system_id].name} has no entourages.")
        return build(self._workspace)


class EditorPane(QScrollArea):
    """Holds the editors. It takes room from the side panels, and scrolls only if the window has no more."""

    def __init__(self, editors: Editors) -> None:
        super().__init__()
        self._least = QSize()
        self.setWidgetResizable(True)
        self.setFrameShape(QScrollArea.Shape.NoFrame)
        self.setFocusPolicy(Qt.FocusPolicy.NoFocus)
        self.setWidget(editors)

    def minimumSizeHint(self) -> QSize:
        wanted = self.widget().minimumSizeHint().width() + self.verticalScrollBar().sizeHint().width()
        return QSize(min(wanted, self.window().width() - _SIDE_PANEL), 100)

    def event(self, event: QEvent) -> bool:
        if event.type() == QEvent.Type.LayoutRequest and self._least != (least := self.minimumSizeHint()):
            self._least = least
            self.updateGeometry()
        return super().event(event)


def _key(subject: Subject) -> tuple[str, str]:
    return subject.kind, "" if isinstance(subject, Level | Dungeon) else subject.system
