"""Opening a PDF with PDFium, to read or draw it."""

from collections.abc import Iterator
from contextlib import contextmanager
from threading import Lock

import pypdfium2

_IN_USE = Lock()
"""It must never run on two threads at once, and a cancelled reading runs on."""


@contextmanager
def opened_pdf(data: bytes) -> Iterator[pypdfium2.PdfDocument]:
    with _IN_USE, pypdfium2.PdfDocument(data) as document:
        yield document
