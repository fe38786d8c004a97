"""Sends a printout to a PDF file or to the system's printer."""

import zlib
from functools import partial
from pathlib import Path

from msgspec.structs import replace
from PySide6.QtCore import QRectF
from PySide6.QtGui import QPageLayout, QPageSize, QPainter
from PySide6.QtPrintSupport import QPrintDialog, QPrinter, QPrinterInfo
from PySide6.QtWidgets import QWidget

from delvebook.core.errors import Refusal
from delvebook.core.files import safe_file_name
from delvebook.exports.pdf import layout_of, written
from delvebook.exports.preview.messages import PagePicture
from delvebook.exports.preview.previewer import page_picture, some_pages
from delvebook.exports.printouts import Kind, Printout, file_name_of, title_of
from delvebook.ui.exporting import write_export
from delvebook.ui.kit import dialogs
from delvebook.ui.kit.dialogs import run_dialog
from delvebook.ui.kit.jobs import Progress, run_job
from delvebook.ui.printing.page_view import as_image
from delvebook.ui.workspace import Workspace
from delvebook_printables.paper import INCH, PAPERS, Paper

_PAGE_SIZES = {
    "letter": QPageSize.PageSizeId.Letter,
    "a4": QPageSize.PageSizeId.A4,
    "half-letter": QPageSize.PageSizeId.Statement,
    "a5": QPageSize.PageSizeId.A5,
}
_MOST_DOTS_AN_INCH = 600
_ASK_FOR_FILE = "FILE:"
"""What the dialog of Windows gives for "Print to file", in place of a path."""


def export_pdf(printout: Printout, workspace: Workspace, parent: QWidget) -> bool:
    """False if the user thought better of it."""
    target = _chosen_file(printout, workspace, parent)
    if target is None:
        return False
    pdf, _, warning = _made(printout, workspace, parent)
    write_export(workspace, target, pdf)
    if warning:
        dialogs.tell(parent, f"{target.name} is written. {warning}")
    return True


def print_out(printout: Printout, workspace: Workspace, parent: QWidget) -> bool:
    # With no printer, the system's dialog on Windows and macOS closes before it is seen.
    if not QPrinterInfo.availablePrinterNames():
        raise Refusal("No printer is set up on this computer. Add one, or export a PDF instead.")
    pdf, page_count, warning = _made(printout, workspace, parent)
    if warning and not dialogs.ask(parent, warning, "Print anyway"):
        return False
    printer = QPrinter(QPrinter.PrinterMode.HighResolution)
    printer.setDocName(title_of(printout, workspace.records))
    printer.setPageSize(QPageSize(_PAGE_SIZES[printout.paper]))
    if printout.kind is Kind.CARDS:
        printer.setDuplex(QPrinter.DuplexMode.DuplexLongSide)
    paper = PAPERS[printout.paper]
    if printout.booklet:
        printer.setDuplex(QPrinter.DuplexMode.DuplexShortSide)
        printer.setPageOrientation(QPageLayout.Orientation.Landscape)
        paper = Paper(paper.height, paper.width)
    if not confirm_printer(printer, page_count, parent):
        return False
    ranges = printer.pageRanges()
    numbers = [number for number in range(page_count) if ranges.isEmpty() or ranges.contains(number + 1)]
    if not numbers:
        raise Refusal(f"None of those pages exists. The last is page {page_count:,}.")
    if not (name := printer.outputFileName()):
        send_pages(pdf, numbers, paper, printer, parent)
        workspace.announced.emit(f"Sent to {printer.printerName()}")
        return True
    target = _chosen_file(printout, workspace, parent) if name == _ASK_FOR_FILE else Path(name)
    if target:
        # "Print to file" gets the real pages, which can be searched, not pictures of them.
        write_export(workspace, target, pdf if len(numbers) == page_count else some_pages(pdf, numbers))
    return target is not None


def confirm_printer(printer: QPrinter, page_count: int, parent: QWidget) -> bool:
    """Shows the system's print dialog, which sets the printer up as the user chooses."""
    dialog = QPrintDialog(printer, parent)
    dialog.setMinMax(1, page_count)
    return run_dialog(dialog)


def send_pages(pdf: bytes, numbers: list[int], paper: Paper, printer: QPrinter, parent: QWidget) -> None:
    """Sends pictures of the pages. Qt cannot take a job back, so all are drawn before any is sent."""
    pixels = round(paper.width / INCH * min(printer.resolution(), _MOST_DOTS_AN_INCH))

    def draw(progress: Progress) -> list[PagePicture]:
        packed = []
        for done, number in enumerate(numbers):
            progress(done, len(numbers))
            picture = page_picture(pdf, number, pixels)
            packed.append(replace(picture, pixels=zlib.compress(picture.pixels, 1)))
        return packed

    pages = run_job(parent, "Drawing the pages…", draw)
    run_job(parent, "Printing…", partial(_paint, pages, paper, printer), can_cancel=False)


def _paint(packed: list[PagePicture], paper: Paper, printer: QPrinter, progress: Progress) -> None:
    """At their true size, unless the printer's paper is smaller."""
    printer.setCreator("Delvebook")
    printer.setFullPage(True)
    turned = paper.width > paper.height
    printer.setPageOrientation(
        QPageLayout.Orientation.Landscape if turned else QPageLayout.Orientation.Portrait
    )
    if printer.pageOrder() == QPrinter.PageOrder.LastPageFirst:
        packed = packed[::-1]
    if not printer.supportsMultipleCopies():
        packed = packed * printer.copyCount()
    painter = QPainter()
    if not painter.begin(printer):
        raise Refusal("The printer did not take the job. Check that it is on, or export a PDF instead.")
    painter.setRenderHint(QPainter.RenderHint.LosslessImageRendering)
    sheet = printer.paperRect(QPrinter.Unit.DevicePixel)
    scale = min(printer.resolution() / INCH, sheet.width() / paper.width, sheet.height() / paper.height)
    place = QRectF(0, 0, paper.width * scale, paper.height * scale)
    place.moveCenter(sheet.center())
    try:
        for done, page in enumerate(packed):
            progress(done, len(packed))
            if done:
                printer.newPage()
            painter.drawImage(place, as_image(replace(page, pixels=zlib.decompress(page.pixels))))
    finally:
        painter.end()


def _chosen_file(printout: Printout, workspace: Workspace, parent: QWidget) -> Path | None:
    name = safe_file_name(file_name_of(printout, workspace.records), ".pdf")
    return dialogs.choose_file_to_save(parent, "Export PDF", "PDF files (*.pdf)", name)


def _made(printout: Printout, workspace: Workspace, parent: QWidget) -> tuple[bytes, int, str]:
    def work(progress: Progress) -> tuple[bytes, int, str]:
        layout = layout_of(printout, workspace.records, workspace.book)
        pdf, warning = written(layout, progress=progress)
        return pdf, len(layout.pages), warning

    return run_job(parent, "Setting the pages…", work)
