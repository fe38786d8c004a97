"""Pictures of a PDF's pages, for the screen and for the printer."""

from io import BytesIO
from math import ceil

import pypdfium2

from delvebook.exports.preview.messages import PagePicture

_LEAST_DRAWN_WIDTH = 800


def page_picture(pdf: bytes, number: int, width: int) -> PagePicture:
    with pypdfium2.PdfDocument(pdf) as document:
        page = document[number]
        # PDFium draws no line thinner than a pixel, which would blacken a page drawn small.
        times = min(3, ceil(_LEAST_DRAWN_WIDTH / width))
        # It also rounds sizes up, so a hair less is asked for.
        picture = (
            page.render((width * times - 0.01) / page.get_width(), grayscale=True).to_pil().reduce(times)
        )
    return PagePicture(picture.width, picture.height, picture.tobytes())


def some_pages(pdf: bytes, numbers: list[int]) -> bytes:
    with pypdfium2.PdfDocument(pdf) as whole, pypdfium2.PdfDocument.new() as part:
        part.import_pages(whole, numbers)
        part.save(written := BytesIO())
    return written.getvalue()
