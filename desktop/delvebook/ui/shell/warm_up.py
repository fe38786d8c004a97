"""Readies the screens while the user is still looking, so that his first click does not wait."""

import gc
from collections.abc import Iterator
from contextlib import suppress
from importlib import import_module
from typing import Any, cast

from PySide6.QtCore import QObject, QTimer
from PySide6.QtWidgets import QWidget

from delvebook.core.errors import Refusal
from delvebook.core.rulebook import Rulebook
from delvebook.dungeon.level import Level, Room
from delvebook.systems import SYSTEMS, rule_set
from delvebook.ui.kit.jobs import Job
from delvebook.ui.shell.session import Session
from delvebook.ui.shell.window import MainWindow
from delvebook.ui.systems import screens

_PAUSE_MS = 30


class WarmUp(QObject):
    """Modules and tables load in a job. What cannot be done there follows in short steps."""

    def __init__(self, window: MainWindow) -> None:
        super().__init__(window)
        self._window, self._steps = window, self._each_step()
        self.timer = QTimer(self)
        self.timer.timeout.connect(self._go_on)
        self.timer.start(_PAUSE_MS)

    def _go_on(self) -> None:
        try:
            next(self._steps)
        except StopIteration:
            self.timer.stop()

    def _each_step(self) -> Iterator[None]:
        loading = Job(_load)
        while not loading.wait(0):
            yield
        # Those modules live until the end, and the collector's pauses grow with what it must walk.
        gc.freeze()
        if session := self._window.session:
            for _ in _ready(session):
                yield
                if session is not self._window.session:
                    return


def _ready(session: Session) -> Iterator[None]:
    workspace = session.workspace
    session.backup.take_as_opened()
    while session.backup.is_busy:
        yield
    yield from session.editors.build_ahead()
    screen = workspace.opener("play.run:RunScreen.of", session.window)()
    yield
    session.hold(cast(QWidget, screen))
    for system_id in SYSTEMS:
        yield
        spare: Any = workspace.opener("wizard.start:SpareWizard", session.window, system_id)()
        yield from spare.prepare()
    with suppress(Refusal):
        for level in workspace.records.all(Level):
            yield
            workspace.records.all(Room, level.id)


def _load() -> None:
    for name in (
        "stocking.editor",
        "shell.commands",
        "shell.search_results",
        "stocking.new_level",
        "printing.dialog",
        "printing.worker_process",
        "play.commands",
        "characters.party",
        "rules.house_rules",
    ):
        import_module(f"delvebook.ui.{name}")
    for system_id in SYSTEMS:
        screens(system_id)
        _ = rule_set(system_id).play
    import_module("delvebook.ui.rules.reference").pages_of(Rulebook())
