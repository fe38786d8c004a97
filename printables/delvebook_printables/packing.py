"""Compresses each page on another core while the next is drawn.

ReportLab would keep them all unpacked until the last. Importing a thread pool costs a short PDF too much.
"""

import zlib
from queue import SimpleQueue
from threading import Thread
from typing import Any

from reportlab.pdfbase.pdfdoc import PDFObject


class PackedPage(PDFObject):
    __RefOnly__ = 1
    written: bytes

    def format(self, document: Any) -> bytes:
        """It lets go of its bytes, now that the file has them."""
        written = self.written
        del self.written
        return written


class Packer:
    """Its pages are ready once it is closed."""

    def __init__(self) -> None:
        self._waiting = SimpleQueue[tuple[PackedPage, bytes] | None]()
        self._done = SimpleQueue[tuple[PackedPage, bytes]]()
        self._thread = Thread(target=self._pack, daemon=True)
        self._thread.start()

    def add(self, operators: str) -> PackedPage:
        self._collect()
        self._waiting.put((page := PackedPage(), operators.encode()))
        return page

    def close(self) -> None:
        self._waiting.put(None)
        self._thread.join()
        self._collect()

    def _pack(self) -> None:
        while work := self._waiting.get():
            # The usual level takes six times as long over a map, to save a quarter of its size.
            self._done.put((work[0], zlib.compress(work[1], level=2)))

    def _collect(self) -> None:
        """As it goes, since the thread's own memory is of no use to the rest of the program."""
        while not self._done.empty():
            page, data = self._done.get()
            page.written = b"<</Filter/FlateDecode/Length %d>>\nstream\n%b\nendstream\n" % (len(data), data)
