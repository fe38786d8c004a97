"""Long work, run off the window's thread with progress and Cancel."""

from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor, wait
from typing import TypeVar

from PySide6.QtCore import QEventLoop, Qt, QTimer
from PySide6.QtWidgets import QProgressDialog, QWidget

from delvebook.ui.kit.widgets import label

Outcome = TypeVar("Outcome")
Progress = Callable[[int, int], None]
"""Told how many of how many parts are done. It raises `Cancelled` if the user has given up."""

_SECONDS_BEFORE_DIALOG = 0.05


class Cancelled(Exception):
    pass


def run_job(
    parent: QWidget | None, title: str, work: Callable[[Progress], Outcome], can_cancel: bool = True
) -> Outcome:
    """Returns what `work` does, or raises what it does. Nothing can be edited meanwhile."""
    done, total, cancelled = 0, 0, False

    def progress(parts_done: int, parts: int) -> None:
        nonlocal done, total
        done, total = parts_done, parts
        if cancelled:
            raise Cancelled

    def poll() -> None:
        if job.done():
            loop.quit()
        elif total:
            dialog.setMaximum(total)
            dialog.setValue(done)

    with ThreadPoolExecutor(1) as pool:
        job = pool.submit(work, progress)
        if not wait([job], _SECONDS_BEFORE_DIALOG).done:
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
    if cancelled:
        raise Cancelled
    return job.result()


def interruptible(work: Callable[[], Outcome]) -> Callable[[Progress], Outcome]:
    """A job for `run_job`. If it is cancelled, `work` runs on unheeded, so it must change nothing."""

    def job(progress: Progress) -> Outcome:
        pool = ThreadPoolExecutor(1)
        running = pool.submit(work)
        pool.shutdown(wait=False)
        while not wait([running], 0.02).done:
            progress(0, 0)
        return running.result()

    return job
