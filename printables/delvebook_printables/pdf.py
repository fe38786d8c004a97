"""Writes laid-out pages as a PDF."""

import re
from collections.abc import Callable, Iterable, Sequence
from contextlib import closing, nullcontext
from functools import cache, lru_cache
from io import BytesIO
from typing import Any

from msgspec import Struct
from reportlab import rl_config
from reportlab.lib.utils import ImageReader
from reportlab.pdfbase import pdfdoc
from reportlab.pdfbase.pdfdoc import PDFName
from reportlab.pdfgen.canvas import Canvas

from delvebook_printables import operators
from delvebook_printables.content import Face
from delvebook_printables.direction import mostly_right_to_left
from delvebook_printables.drawing import Path, Photo, Shape
from delvebook_printables.fonts import (
    RIGHT_TO_LEFT,
    SHAPED,
    can_shape,
    font,
    font_runs,
    missing_from,
    printable,
    shaper,
)
from delvebook_printables.marks import Boxes, Field, Link, Mark, Moved, Run, Turned, View
from delvebook_printables.navigation import Goal, Outline, PageLink
from delvebook_printables.operators import number
from delvebook_printables.packing import Packer
from delvebook_printables.paper import Layout, Page
from delvebook_printables.pdf_objects import FormFields, ShapedText, attach
from delvebook_printables.photos import for_paper

# ASCII85 only makes a file larger and slower to write.
rl_config.useA85 = 0
# ReportLab puts every name and number through a codec of its own, which leaves ASCII as it is, slowly.
_encoded = pdfdoc.pdfdocEnc
pdfdoc.pdfdocEnc = lambda x: x.encode() if isinstance(x, str) and x.isascii() else _encoded(x)

_SIGN = re.compile("([×·–—‘’“”])")
"""Most text that is not ASCII has only one or two of these, and the rest can go the quick way."""

Progress = Callable[[int, int], None]


class Pdf(Struct, frozen=True):
    data: bytes
    missing: str
    """Each character that no font has. A stand-in is printed for it."""


def write_pdf(
    layout: Layout,
    numbers: Sequence[int] | None = None,
    progress: Progress | None = None,
    *,
    spend: bool = False,
) -> Pdf:
    """All the pages, or those numbered from 0. The same layout always gives the same bytes.

    With `spend`, each page is emptied once it is written, and the file takes its memory.
    """
    pages = layout.pages if numbers is None else [layout.pages[place] for place in numbers]
    # A few pages are only ever drawn and thrown away, so they are not worth packing.
    with closing(Packer()) if numbers is None else nullcontext() as packer:
        writer = _Writer(layout, pages, packer)
        for done, page in enumerate(pages):
            if progress:
                progress(done, len(pages))
            writer.write(page, done)
            if spend:
                page.marks = []
    return Pdf(writer.finish(layout), "".join(sorted(writer.missing)))


class _Writer:
    def __init__(self, layout: Layout, pages: Sequence[Page], packer: Packer | None) -> None:
        self._paper, self._packer = layout.paper, packer
        self._anchors = {
            each.anchor: self._goal(place, y)
            for place, page in enumerate(pages)
            for each, y in page.bookmarks
        }
        # Without a font of ours to start in, every file would list a Helvetica that is not embedded.
        first_font: Any = font(Face.TEXT).fontName  # ReportLab's stubs take this name for a number.
        self.canvas = Canvas(
            BytesIO(),
            (layout.paper.width, layout.paper.height),
            pageCompression=packer is not None,
            invariant=True,
            initialFontName=first_font,
        )
        self.canvas.setTitle(printable(layout.title))
        self.canvas.setCreator("Delvebook")
        self.canvas.setAuthor(printable(layout.author))
        self.canvas.setSubject("")
        self.canvas.setViewerPreference("PrintScaling", "None")
        self.missing: set[str] = set()
        self._document = self.canvas._doc  # type: ignore[attr-defined]  # Fonts keep their subsets by it.
        self._shown = lru_cache(maxsize=8_192)(self._show)
        self._ascii_font = cache(self._first_subset)
        self._shaped, self._fields = ShapedText(), FormFields(self.canvas)
        self._fonts_only = self._document.Reference(
            pdfdoc.PDFDictionary({"Font": pdfdoc.PDFObjectReference(pdfdoc.BasicFonts)})
        )
        self._outline = Outline(self._document)
        self._shapes: list[str] = []
        self._text: list[str] = []

    def _goal(self, place: int, y: float) -> Goal:
        return Goal(place, f"{self._paper.height - y + 4:.1f}")

    def write(self, page: Page, place: int) -> None:
        for bookmark, y in page.bookmarks:
            self._outline.add(printable(bookmark.title)[:120], bookmark.level, self._goal(place, y))
        self.canvas.addLiteral(f"1 0 0 -1 0 {self._paper.height} cm 1 j")
        self._add(page.marks, 0, 0)
        self._flush()
        self.canvas.showPage()
        shown = self._document.Pages.pages[-1]
        shown.Trans = None
        if not shown.hasImages:
            shown.Resources = self._fonts_only
        if self._packer:
            shown.Contents, shown.stream = self._packer.add(shown.stream), None

    def finish(self, layout: Layout) -> bytes:
        self._shaped.finish(self._document)
        self._fields.finish()
        self._outline.finish()
        if layout.attachment:
            attach(self._document, layout.attachment.name, layout.attachment.data)
        if layout.first_page:
            self._document.Catalog.PageLayout = PDFName(f"TwoPage{layout.first_page.title()}")
        if layout.is_booklet:
            self.canvas.setViewerPreference("Duplex", "DuplexFlipShortEdge")
        data: bytes = self.canvas.getpdfdata()  # type: ignore[no-untyped-call]
        return data

    def _add(self, marks: Iterable[Mark], x: float, y: float) -> None:
        for mark in marks:
            # `isinstance` is six times as slow on a struct, and a sheet has a thousand marks.
            if type(mark) is Moved:
                self._add(mark.marks, x + mark.x, y + mark.y)
            elif type(mark) is Run:
                shown = self._shown(mark.face, mark.size, mark.text, mark.right_to_left)
                self._text.append(f"1 0 0 -1 {number(x + mark.x)} {number(y + mark.y)} Tm {shown}")
            elif type(mark) is Path:
                self._shapes.append(operators.moved(operators.path(mark), x, y))
            elif type(mark) is Boxes:
                self._shapes.append(
                    operators.moved(operators.boxes(mark.side, mark.count), x + mark.x, y + mark.y)
                )
            elif type(mark) is Link:
                self._add_link(mark, x + mark.x, self._paper.height - y - mark.y)
            elif type(mark) is Field:
                self._fields.add(mark, x + mark.x, self._paper.height - y - mark.y)
            elif type(mark) is Turned:
                self._flush()
                self._shapes.append(f"q -1 0 0 -1 {x + mark.x:.2f} {y + mark.y:.2f} cm")
                self._add(mark.marks, 0, 0)
                self._flush()
                self._shapes.append("Q")
            else:
                self._add_view(mark, x + mark.x, y + mark.y)

    def _show(self, face: str, size: float, text: str, right_to_left: bool | None) -> str:
        if (plain := text.replace("\N{NO-BREAK SPACE}", " ")).isascii() and not right_to_left:
            escaped = plain.replace("\\", "\\\\").replace("(", "\\(").replace(")", "\\)")
            return f"{self._ascii_font(face, size)} ({escaped}) Tj"
        if (
            len(parts := _SIGN.split(plain)) > 1
            and "".join(parts[::2]).isascii()
            and len(plain) > 1
            and not right_to_left
        ):
            return " ".join([self._shown(face, size, part, right_to_left) for part in parts if part])
        stretches = [(text, False)]
        self.missing |= missing_from(text, face)
        if text and (right_to_left or RIGHT_TO_LEFT.search(text)) and can_shape():
            base = mostly_right_to_left(text) if right_to_left is None else right_to_left
            stretches = shaper().in_visual_order(text, base)
        return " ".join(
            self._show_piece(name, piece, size, backwards)
            for words, backwards in stretches
            for name, piece in font_runs(words, face)[:: -1 if backwards else 1]
        )

    def _first_subset(self, face: str, size: float) -> str:
        """ReportLab gives ASCII its own codes in each font's first subset."""
        font(face).splitString(" ", self._document)
        return f"{font(face).getSubsetInternalName(0, self._document)} {size:g} Tf"

    def _show_piece(self, name: str, text: str, size: float, backwards: bool) -> str:
        if name in SHAPED:
            return self._shaped.shown(text, name, size, backwards)
        each = font(name)
        return " ".join(
            [
                f"{each.getSubsetInternalName(subset, self._document)} {size:g} Tf <{codes.hex()}> Tj"
                for subset, codes in each.splitString(
                    shaper().mirrored(text) if backwards else text, self._document
                )
            ]
        )

    def _add_link(self, link: Link, left: float, top: float) -> None:
        if goal := self._anchors.get(link.anchor):
            area = f"{left:.1f} {top - link.height:.1f} {left + link.width:.1f} {top:.1f}"
            PageLink(area, goal).add_to(self.canvas)

    def _add_view(self, view: View, x: float, y: float) -> None:
        left, top = x - view.left * view.scale, y - view.top * view.scale
        self._shapes.append(
            f"q {x - 1:.2f} {y - 1:.2f} {view.width + 2:.2f} {view.height + 2:.2f} re W n "
            f"{view.scale:.5f} 0 0 {view.scale:.5f} {left:.2f} {top:.2f} cm 1 J"
        )
        self._draw(view.drawing.shapes)
        self._shapes.append("Q")

    def _draw(self, shapes: Sequence[Shape]) -> None:
        for shape in shapes:
            if type(shape) is Photo:
                self._shapes.append(f"q 1 0 0 -1 {shape.x:.3f} {shape.y + shape.height:.3f} cm")
                self._flush_shapes()
                self.canvas.drawImage(
                    ImageReader(BytesIO(for_paper(shape.data))), 0, 0, shape.width, shape.height
                )
                self._shapes.append("Q")
            else:
                self._shapes.append(operators.drawn(shape))

    def _flush(self) -> None:
        """Writes the shapes so far, and then the text, so that no shape covers a word."""
        self._flush_shapes()
        self.canvas.addLiteral("\n".join(["0 g BT", *self._text, "ET"]))
        self._text.clear()

    def _flush_shapes(self) -> None:
        self.canvas.addLiteral("\n".join(self._shapes))
        self._shapes.clear()
