"""Python collects cycles on whichever thread is running, but a Qt object dies safely only on its own."""

import gc
from time import thread_time

from PySide6.QtCore import QObject, QTimer

_INTERVAL_MS = 250
_NEW_OBJECTS = 10_000
_RUNS_BEFORE_ALL, _MOST_RUNS = 50, 500
_REST_MS, _AT_REST_SECONDS = 5_000, 0.03


def collect_on_this_thread(parent: QObject) -> None:
    gc.disable()
    timer = QTimer(parent)
    timer.timeout.connect(collect_if_due)
    timer.start(_INTERVAL_MS)
    worked = 0.0

    def collect_all_if_at_rest() -> None:
        """It takes a tenth of a second, which would be felt in the middle of anything."""
        nonlocal worked
        before, worked = worked, thread_time()
        if worked - before < _AT_REST_SECONDS and gc.get_count()[2] > _RUNS_BEFORE_ALL:
            gc.collect()

    rest = QTimer(parent)
    rest.timeout.connect(collect_all_if_at_rest)
    rest.start(_REST_MS)


def collect_if_due() -> None:
    """What survives goes straight to the oldest generation, so a run has only new objects to look at."""
    new_objects, _, runs = gc.get_count()
    if new_objects > _NEW_OBJECTS:
        gc.collect(2 if runs > _MOST_RUNS else 1)
