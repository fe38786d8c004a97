"""The preview's worker process. It keeps its own copy of the campaign, and draws only the pages asked for."""

import gc
import os
import signal
import traceback
from contextlib import suppress
from multiprocessing import parent_process
from multiprocessing.connection import Connection
from threading import Thread

import msgspec

from delvebook.core.records import Edit
from delvebook.exports.preview.messages import Answer, Request


def serve(connection: Connection) -> None:
    # Ctrl+C in a terminal reaches every process, but it is the window's to deal with.
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    Thread(target=_end_with_window, daemon=True).start()
    # The window imports this module too, to name this function, and has no use for ReportLab.
    from delvebook.exports.preview.previewer import Previewer

    previewer = Previewer()
    # Full collections would otherwise walk every line of a long key, in the middle of an edit.
    gc.set_threshold(100_000, 50, 100)
    with suppress(EOFError, OSError):
        connection.send(True)
        while True:
            edits: bytes
            request: Request
            edits, request = connection.recv()
            try:
                previewer.follow(msgspec.msgpack.decode(edits, type=tuple[Edit, ...]))
                answer = previewer.answer(request)
            except Exception:
                answer = Answer(fault=traceback.format_exc())
            connection.send(answer)
            # Each page leaves a PDF behind, which is large but too few objects to reach that threshold.
            gc.collect(0)


def _end_with_window() -> None:
    """Even if the window is killed while a long layout is under way."""
    if window := parent_process():
        window.join()
        os._exit(0)
