"""Python collects cycles on whichever thread is running, but a Qt object dies safely only on its own."""

import gc

from PySide6.QtCore import QObject, QTimer

_INTERVAL_MS = 250
_NEW_OBJECTS = 10_000
_RUNS_BEFORE_OLDER = 10


def collect_on_this_thread(parent: QObject) -> None:
    gc.disable()
    timer = QTimer(parent)
    timer.timeout.connect(collect_if_due)
    timer.start(_INTERVAL_MS)


def collect_if_due() -> None:
    new_objects, young_runs, middle_runs = gc.get_count()
    if new_objects > _NEW_OBJECTS:
        gc.collect(2 if middle_runs > _RUNS_BEFORE_OLDER else 1 if young_runs > _RUNS_BEFORE_OLDER else 0)
