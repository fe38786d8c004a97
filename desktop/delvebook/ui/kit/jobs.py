"""The one way to run work off the window's thread: a `Job`, which `run_job` waits for with progress."""

from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor, wait
from functools import cache, partial
from typing import Any, Generic, TypeVar

from PySide6.QtCore import QEventLoop, QObject, Qt, QTimer, Signal
from PySide6.QtWidgets import QProgressDialog, QWidget
from shiboken6 import isValid

from delvebook.ui.kit.widgets import label

Outcome = TypeVar("Outcome")
Progress = Callable[[int, int], None]
"""Told how many of how many parts are done. It raises `Cancelled` if the user has given up."""

SECONDS_BEFORE_DIALOG = 0.05
# Many, so that work which was given up never keeps new work waiting.
_THREADS = ThreadPoolExecutor(32, thread_name_prefix="Job")


class Cancelled(Exception):
    pass


class Job(Generic[Outcome]):
    """Work that starts at once on another thread. It must touch no widget, and only a copy of the records.

    `done` gets the result on the window's thread, unless the job is dropped or its `owner` deleted first.
    """

    def __init__(
        self,
        work: Callable[[], Outcome],
        owner: QObject | None = None,
        done: Callable[[Outcome], object] | None = None,
    ) -> None:
        self._owner, self._done, self._future = owner, done, _THREADS.submit(work)
        if done:
            relay = _relay()
            self._future.add_done_callback(lambda _: relay.finished.emit(self))

    def wait(self, seconds: float | None = None) -> bool:
        """Says whether it has finished."""
        return bool(wait([self._future], seconds).done)

    def result(self) -> Outcome:
        """Waits, then returns what the work did, or raises what it did."""
        return self._future.result()

    def drop(self) -> None:
        self._done = None

    def deliver(self) -> None:
        if self._done and (self._owner is None or isValid(self._owner)):
            self._done(self.result())


class _Relay(QObject):
    """Carries finished jobs to the window's thread. It outlives them, which their owners may not."""

    finished = Signal(object)

    def deliver(self, job: Job[Any]) -> None:
        job.deliver()


@cache
def _relay() -> _Relay:
    relay = _Relay()
    relay.finished.connect(relay.deliver, Qt.ConnectionType.QueuedConnection)
    return relay


def run_job(
    parent: QWidget,
    title: str,
    work: Callable[[Progress], Outcome],
    can_cancel: bool = True,
    waited: float = 0,
) -> Outcome:
    """Returns what `work` does, or raises what it does. Nothing can be edited meanwhile.

    The user has `waited` so many seconds for an earlier part, and the dialog comes that much sooner.
    """
    done, total, cancelled = 0, 0, False

    def progress(parts_done: int, parts: int) -> None:
        nonlocal done, total
        done, total = parts_done, parts
        if cancelled:
            raise Cancelled

    def poll() -> None:
        if job.wait(0):
            loop.quit()
        elif total:
            dialog.setMaximum(total)
            dialog.setValue(done)

    job = Job(partial(work, progress))
    if not job.wait(max(0, SECONDS_BEFORE_DIALOG - waited)):
        dialog = QProgressDialog("", "Cancel", 0, 0, parent)
        dialog.setAutoReset(False)
        dialog.setWindowTitle("Delvebook")
        dialog.setLabel(label(title))
        dialog.setWindowModality(Qt.WindowModality.ApplicationModal)
        loop, timer = QEventLoop(), QTimer(dialog)
        timer.timeout.connect(poll)
        if can_cancel:
            dialog.canceled.connect(loop.quit)
        else:
            dialog.setCancelButton(None)  # type: ignore[arg-type]  # Qt takes null for no button.
        timer.start(15)
        dialog.show()
        loop.exec()
        timer.stop()
        cancelled = can_cancel and dialog.wasCanceled()
        dialog.hide()
        dialog.deleteLater()
    job.wait()
    if cancelled:
        raise Cancelled
    return job.result()


def interruptible(work: Callable[[], Outcome]) -> Callable[[Progress], Outcome]:
    """A job for `run_job`. If it is cancelled, `work` runs on unheeded, so it must change nothing."""

    def job(progress: Progress) -> Outcome:
        running = Job(work)
        while not running.wait(0.02):
            progress(0, 0)
        return running.result()

    return job
