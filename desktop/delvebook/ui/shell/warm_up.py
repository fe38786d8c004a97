"""Readies the screens while the user is still looking, so that his first click does not wait."""

from importlib import import_module

from PySide6.QtCore import QObject, QTimer

from delvebook.systems import SYSTEMS, rule_set
from delvebook.ui.kit.jobs import Job
from delvebook.ui.shell.window import MainWindow
from delvebook.ui.systems import screens

_PAUSE_MS = 50


class WarmUp(QObject):
    """Modules load in a job. Widgets cannot be built there, so they follow one at a time."""

    def __init__(self, window: MainWindow) -> None:
        super().__init__(window)
        self._window = window
        self._imports: Job[None] | None = None
        self.timer = QTimer(self)
        self.timer.timeout.connect(self._go_on)
        self.timer.start(_PAUSE_MS)

    def _go_on(self) -> None:
        session = self._window.session
        if self._imports is None:
            self._imports = Job(_import_screens)
        elif self._imports.wait(0) and not (session and session.editors.build_one_ahead()):
            self.timer.stop()
            if session:
                session.workspace.opener("shell.commands:build_run_screen", self._window)()


def _import_screens() -> None:
    for name in (
        "stocking.editor",
        "shell.commands",
        "stocking.new_level",
        "printing.dialog",
        "play.commands",
    ):
        import_module(f"delvebook.ui.{name}")
    for system_id in SYSTEMS:
        screens(system_id)
        _ = rule_set(system_id).play
