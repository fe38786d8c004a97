"""Starting, asking and stopping the process that draws previews."""

import multiprocessing
from collections.abc import Callable
from contextlib import suppress
from functools import partial
from multiprocessing.connection import wait
from typing import cast

import msgspec
from PySide6.QtCore import QObject

from delvebook.core.records import Edit
from delvebook.exports.preview.messages import Answer, Request
from delvebook.exports.preview.worker import serve
from delvebook.ui.kit.jobs import Job


class WorkerProcess:
    """Each exchange with it is a job, so that the window never waits."""

    def __init__(self) -> None:
        # A forked copy of a process that runs Qt is not safe, and only spawn exists everywhere.
        context = multiprocessing.get_context("spawn")
        self._connection, far_end = context.Pipe()
        self.process = context.Process(target=serve, args=(far_end,), name="Delvebook preview", daemon=True)
        self.process.start()
        far_end.close()
        self._started = False
        self._exchange: Job[Answer | None] | None = None

    def send(
        self, edits: list[Edit], request: Request, owner: QObject, done: Callable[[Answer | None], None]
    ) -> None:
        """`done` gets None if the process has died."""
        self._exchange = Job(partial(self._ask, msgspec.msgpack.encode(edits), request), owner, done)

    def stop(self) -> None:
        self.process.kill()
        if self._exchange:
            self._exchange.drop()
            self._exchange.wait()
        self.process.join()
        self._connection.close()

    def _ask(self, edits: bytes, request: Request) -> Answer | None:
        with suppress(EOFError, OSError):
            # On Windows this process holds the far end open until the worker has taken it, so a worker
            # that dies sooner never shows as the end of the pipe.
            if not self._started and self._connection in wait([self._connection, self.process.sentinel]):
                self._started = self._connection.recv()
            if self._started:
                self._connection.send((edits, request))
                return cast(Answer, self._connection.recv())
        return None
