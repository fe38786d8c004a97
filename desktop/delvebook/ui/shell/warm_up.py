"""Loads the screens while the user is still looking at the window, so that his first click does not wait."""

from importlib import import_module
from threading import Thread

_SCREENS = (
    "stocking.editor",
    "stocking.new_level",
    "wizard.start",
    "printing.dialog",
    "play.commands",
)


def warm_up() -> None:
    Thread(target=_import_screens, name="Warm-up").start()


def _import_screens() -> None:
    from delvebook.systems import SYSTEMS
    from delvebook.systems.play import play_rules

    for name in (*(f"systems.{system_id}.plugin" for system_id in SYSTEMS), *_SCREENS):
        import_module(f"delvebook.ui.{name}")
    for system_id in SYSTEMS:
        play_rules(system_id)
