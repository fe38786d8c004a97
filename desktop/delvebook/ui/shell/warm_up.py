"""Readies the screens while the user is still looking, so that his first click does not wait."""

from importlib import import_module
from threading import Thread
from typing import TYPE_CHECKING

from PySide6.QtCore import QObject, QTimer

if TYPE_CHECKING:
    from delvebook.ui.shell.window import MainWindow

_SCREENS = ("stocking.editor", "stocking.new_level", "wizard.start", "printing.dialog", "play.commands")
_PAUSE_MS = 50


class WarmUp(QObject):
    """Modules load on a thread. Widgets cannot be built there, so they follow one at a time."""

    def __init__(self, window: "MainWindow") -> None:
        super().__init__(window)
        self._window = window
        self._imports = Thread(target=_import_screens, name="Warm-up")
        self.timer = QTimer(self)
        self.timer.timeout.connect(self._go_on)
        self.timer.start(_PAUSE_MS)

    def _go_on(self) -> None:
        if self._imports.ident is None:
            self._imports.start()
        elif not self._imports.is_alive():
            session = self._window.session
            if session is None:
                self.timer.stop()
            elif not session.editors.build_one_ahead():
                from delvebook.ui.play.dock import PlayDock

                self.timer.stop()
                PlayDock.built_for(session.workspace, self._window).ensurePolished()


def _import_screens() -> None:
    from delvebook.systems import SYSTEMS
    from delvebook.systems.play import play_rules

    for name in (*(f"systems.{system_id}.plugin" for system_id in SYSTEMS), *_SCREENS):
        import_module(f"delvebook.ui.{name}")
    for system_id in SYSTEMS:
        play_rules(system_id)
