import errno
import os
from pathlib import Path

import pytest
from msgspec.structs import replace
from PIL import Image, ImageChops
from PySide6.QtCore import Qt, QTimer
from PySide6.QtGui import QDesktopServices, QPageRanges, QPageSize
from PySide6.QtPrintSupport import QPrinter, QPrinterInfo
from PySide6.QtWidgets import QApplication, QFileDialog, QWidget

from delvebook.characters.sheet import Note, Notes, Sheet
from delvebook.core.records import Change
from delvebook.dungeon.dungeon import Dungeon
from delvebook.exports.preview.previewer import page_picture
from delvebook.exports.printouts import PAPER_NAMES, Kind
from delvebook.ui.kit.jobs import Cancelled
from delvebook.ui.printing import output
from delvebook.ui.printing.dialog import export_sheet, open_export
from delvebook.ui.printing.renderer import Renderer
from delvebook_printables.paper import PAPERS
from tests.support.dialogs import answering, click, file_named, message
from tests.support.pdfs import ReadPdf, printed
from tests.support.records import character, stocked_level
from tests.support.window import choose


@pytest.fixture
def parent(qtbot, workspace):
    qtbot.addWidget(made := QWidget())
    yield made
    Renderer.of(workspace).stop()


def pick(dialog, name):
    dialog.what.setCurrentItem(dialog.what.findItems(name, Qt.MatchFlag.MatchEndsWith)[0])


def export(dialog):
    click(dialog, "Export PDF…")


def test_the_menu_exports_the_selection_under_a_safe_name(window, tmp_path):
    folder = tmp_path / "Données"
    folder.mkdir()
    window.workspace.add(lambda: Change("Add", [character("Tam <the Bold> & Co/2")]))

    def accept_the_name(dialog):
        assert Path(dialog.selectedFiles()[0]).name == "Tam the Bold & Co 2.pdf"
        file_named(folder / "Tam")(dialog)

    with answering(export, accept_the_name):
        choose(window, "File", "Export")
    assert ReadPdf((folder / "Tam.pdf").read_bytes()).text.startswith("Tam <the Bold> & Co/2")


def test_what_paper_and_folder_are_remembered(workspace, parent, tmp_path):
    workspace.add(lambda: Change("Add", [character("Odo")]))
    for paper in ("a4", "letter"):

        def first_time(dialog, paper=paper):
            pick(dialog, "Index card")
            dialog.options.paper.setCurrentText(PAPER_NAMES[paper])
            export(dialog)

        def in_the_same_folder(dialog, paper=paper):
            assert Path(dialog.directory().path()) == tmp_path
            file_named(tmp_path / f"again {paper}.pdf")(dialog)

        with answering(first_time, file_named(tmp_path / f"{paper}.pdf")):
            open_export(workspace, parent)
        with answering(export, in_the_same_folder):
            open_export(workspace, parent)
        again = (tmp_path / f"again {paper}.pdf").read_bytes()
        assert again == (tmp_path / f"{paper}.pdf").read_bytes()
        assert "Fronts" in ReadPdf(again).check(paper).text


def test_every_offer_previews(workspace, parent, qtbot):
    workspace.edit(lambda: Change("Add", [character("Odo", "solstice")]))
    workspace.add(lambda: Change("Add", stocked_level(5)))
    counts = {}

    def look_at_each(dialog):
        for row in range(dialog.what.count()):
            if dialog.what.item(row).flags():
                dialog.what.setCurrentRow(row)
                qtbot.waitUntil(lambda: dialog.pages.is_settled, timeout=30_000)
                counts[dialog.offer] = len(dialog.pages.view.images)
        click(dialog, "Close")

    with answering(look_at_each):
        open_export(workspace, parent)
    assert {offer.kind for offer in counts} >= {Kind.KEY, Kind.BOOK, Kind.CARDS, Kind.ROSTER, Kind.BLANK}
    assert [offer for offer, pictures in counts.items() if not pictures] == []


def test_ready_made_characters_export_as_previewed_until_others_are_rolled(workspace, parent, tmp_path):
    shown = []

    def roll_then_export(dialog):
        pick(dialog, "Ready-made characters")
        shown.append(dialog.pages.printout)
        click(dialog, "Roll others")
        shown.append(dialog.pages.printout)
        export(dialog)

    with answering(roll_then_export, file_named(tmp_path / "ready.pdf")):
        open_export(workspace, parent)
    before, after = (
        printed(each.kind, subject=each.subject_id, paper=each.paper, seed=each.seed).data for each in shown
    )
    assert before != after == (tmp_path / "ready.pdf").read_bytes()


def test_a_failed_export_says_why_and_leaves_the_old_file(workspace, parent, tmp_path, monkeypatch):
    workspace.add(lambda: Change("Add", [character("Odo")]))
    target = tmp_path / "out" / "Odo.pdf"
    target.parent.mkdir()
    target.write_bytes(b"last week's")

    def full_disk(descriptor):
        raise OSError(errno.ENOSPC, "No space left on device")

    def try_it(dialog):
        monkeypatch.setattr(os, "fsync", full_disk)
        export(dialog)
        assert "No space left on device" in dialog.message_label.text()
        assert dialog.isVisible()
        dialog.reject()

    def overwrite(dialog):
        dialog.setOption(QFileDialog.Option.DontConfirmOverwrite)
        file_named(target)(dialog)

    with answering(try_it, overwrite):
        open_export(workspace, parent)
    assert [(path.name, path.read_bytes()) for path in target.parent.iterdir()] == [
        ("Odo.pdf", b"last week's")
    ]


def test_any_sheet_can_be_exported_and_a_missing_character_is_reported(workspace, parent, tmp_path):
    sheet = Sheet("The haul", "", (), (Notes("Slain", (Note("Smaug", "ᬅ"),)),))
    with answering(export, file_named(tmp_path / "haul.pdf"), message("U+1B05")):
        export_sheet(workspace, parent, sheet)
    assert ReadPdf((tmp_path / "haul.pdf").read_bytes()).text.startswith("The haul Slain Smaug")


def send(dialog):
    click(dialog, "Print…")


def test_with_no_printer_print_says_so(workspace, parent, monkeypatch):
    workspace.add(lambda: Change("Add", [character("Odo")]))
    monkeypatch.setattr(QPrinterInfo, "availablePrinterNames", list)

    def try_it(dialog):
        send(dialog)
        assert "No printer is set up" in dialog.message_label.text()
        dialog.reject()

    with answering(try_it):
        open_export(workspace, parent, printing=True)


@pytest.mark.parametrize("asks_where", [False, True])
def test_print_to_file_gives_the_pages_asked_for(workspace, parent, tmp_path, monkeypatch, asks_where):
    workspace.add(lambda: Change("Add", stocked_level(40)))
    target = tmp_path / "printed.pdf"

    # The system's own dialog is one that no test can answer on Windows or macOS.
    def second_page_to_file(printer, page_count, parent):
        printer.setOutputFileName("FILE:" if asks_where else str(target))
        printer.setPageRanges(QPageRanges.fromString("2"))
        return True

    monkeypatch.setattr(QPrinterInfo, "availablePrinterNames", lambda: ["Inkjet"])
    monkeypatch.setattr(output, "confirm_printer", second_page_to_file)
    with answering(send, *([file_named(target)] if asks_where else [])):
        open_export(workspace, parent, printing=True)
    [text] = ReadPdf(target.read_bytes()).texts
    assert text.startswith("The Barrow")
    assert text.endswith(" 2")


def test_a_cancelled_job_sends_the_printer_nothing(parent, tmp_path):
    pdf = printed(Kind.CARDS, character("Odo")).data
    printer = QPrinter(QPrinter.PrinterMode.HighResolution)
    printer.setOutputFileName(str(tmp_path / "paper.pdf"))
    QTimer.singleShot(200, lambda: click(QApplication.activeModalWidget(), "Cancel"))
    with pytest.raises(Cancelled):
        output.send_pages(pdf, [0, 1] * 10, PAPERS["letter"], printer, parent)
    assert not (tmp_path / "paper.pdf").exists()


def test_the_printer_is_given_the_same_pages_at_their_true_size(qapp, tmp_path):
    pdf = printed(Kind.CARDS, character("Odo", "solstice")).data
    printer = QPrinter(QPrinter.PrinterMode.HighResolution)
    printer.setResolution(300)
    printer.setDocName("Odo")
    printer.setOutputFileName(str(tmp_path / "paper.pdf"))
    printer.setPageSize(QPageSize(QPageSize.PageSizeId.Letter))
    output.send_pages(pdf, [0, 1], PAPERS["letter"], printer, None)
    paper = (tmp_path / "paper.pdf").read_bytes()

    def difference(paper_page, pdf_page):
        pictures = page_picture(paper, paper_page, 1_275), page_picture(pdf, pdf_page, 1_275)
        blurred = [Image.frombytes("L", (each.width, 1_600), each.pixels).reduce(10) for each in pictures]
        return sum(ImageChops.difference(*blurred).tobytes())

    assert difference(0, 0) < difference(0, 1) / 3
    assert difference(1, 1) < difference(1, 0) / 3
    [image] = ReadPdf(paper).pages[0].images
    assert [image[edge] for edge in ("x0", "top", "x1", "bottom")] == pytest.approx([0, 0, 612, 792], abs=0.5)


def test_a_books_name_cover_and_options_are_remembered(workspace, parent, tmp_path):
    dungeon, (level, *rooms) = Dungeon(id="barrow", name="The Barrow"), stocked_level(3)
    workspace.add(lambda: Change("Add", [replace(level, dungeon_id=dungeon.id), dungeon, *rooms]))
    Image.new("RGB", (40, 30), "grey").save(tmp_path / "cover.png")

    def set_up(dialog):
        pick(dialog, "as a book")
        dialog.options.author.setText("Ann")
        click(dialog, "Cover picture…")
        dialog.options.ticks["booklet"].click()
        dialog.options.ticks["pencil_lines"].click()
        export(dialog)

    def look_again(dialog):
        shown = dialog.printout
        assert (shown.kind, shown.author, shown.booklet, shown.key.pencil_lines) == (
            Kind.BOOK,
            "Ann",
            True,
            False,
        )
        pick(dialog, "Keyed room list")
        assert not dialog.printout.booklet
        dialog.reject()

    with answering(set_up, file_named(tmp_path / "cover.png"), file_named(tmp_path / "book.pdf")):
        open_export(workspace, parent)
    pdf = ReadPdf((tmp_path / "book.pdf").read_bytes())
    assert ("by Ann" in pdf.texts[0], len(pdf.pages[0].images)) == (True, 1)
    assert pdf.pages[0].width > pdf.pages[0].height
    with answering(look_again):
        open_export(workspace, parent)


def test_a_one_page_dungeon_that_does_not_fit_offers_the_spread(workspace, parent, qtbot):
    workspace.add(lambda: Change("Add", stocked_level(90)))

    def try_one_page(dialog):
        with qtbot.waitSignal(dialog.pages.refused, timeout=30_000):
            pick(dialog, "One-page dungeon")
        click(dialog, "Print it as a spread")
        assert dialog.printout.kind is Kind.SPREAD
        dialog.reject()

    with answering(try_one_page):
        open_export(workspace, parent)


def test_what_was_exported_is_offered_to_be_opened(window, tmp_path, monkeypatch):
    opened = []
    monkeypatch.setattr(QDesktopServices, "openUrl", lambda url: opened.append(Path(url.toLocalFile())))
    window.workspace.add(lambda: Change("Add", [character("Odo")]))
    with answering(export, file_named(tmp_path / "Odo.pdf")):
        choose(window, "File", "Export")
    click(window.statusBar(), "Open Odo.pdf")
    assert opened == [tmp_path / "Odo.pdf"]
