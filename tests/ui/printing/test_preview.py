import os
import signal
import subprocess
import sys

import psutil
import pytest
from msgspec.structs import replace
from PySide6.QtTest import QTest

from delvebook.core.records import Change
from delvebook.core.rulebook.rulebook import HouseRules
from delvebook.exports.preview.previewer import page_picture, some_pages
from delvebook.systems.solstice.tables import BOOK_SAVES
from delvebook.ui.kit import theme
from delvebook.ui.printing.choices import remember
from delvebook.ui.printing.page_view import as_image
from delvebook.ui.printing.preview import NOTHING_SELECTED, PreviewPanel
from delvebook.ui.printing.renderer import STOPPED, Renderer
from tests.support.dialogs import click
from tests.support.pdfs import ReadPdf, pdf_of
from tests.support.records import character, stocked_level


@pytest.fixture
def panel(workspace, qtbot):
    remember("paper", "letter")
    made = PreviewPanel(workspace)
    qtbot.addWidget(made)
    made.resize(340, 640)
    made.show()
    yield made
    made.close_down()


@pytest.fixture
def settled(panel, qtbot):
    def wait():
        qtbot.waitUntil(lambda: panel.pages.is_settled, timeout=30_000)
        return panel.pages.view

    return wait


def add(workspace, *records):
    workspace.add(lambda: Change("Add", records))
    return records


def shows(view, pdf):
    """Whether each page in view is, pixel for pixel, that page of the PDF."""
    pages = [page for page in view.pages_in_view if page < view.page_count]
    return pages and all(
        view.images[page] == as_image(page_picture(pdf, page, view.picture_width)) for page in pages
    )


def test_with_nothing_selected_it_says_what_to_do_and_starts_no_process(settled, workspace):
    assert settled().message == NOTHING_SELECTED
    assert Renderer.of(workspace).process_id is None


def test_the_preview_is_the_pdf_through_edits_undo_and_a_dark_theme(settled, workspace, qapp):
    [odo] = add(workspace, character("Odo"))
    first = pdf_of(odo, book=workspace.book)
    assert shows(settled(), first)
    for name in ("O", "Od", "Odda the Bold"):
        workspace.edit(lambda name=name: Change("Rename", [replace(odo, name=name)], merge_key="name"))
        qapp.processEvents()
    theme.apply_theme(qapp, theme.DARK)
    renamed = pdf_of(replace(odo, name="Odda the Bold"), book=workspace.book)
    assert shows(settled(), renamed)
    assert not shows(settled(), first)
    theme.apply_theme(qapp, theme.LIGHT)
    workspace.undo()
    assert shows(settled(), first)
    workspace.undo()
    assert settled().page_count == 0


def test_the_preview_follows_a_house_rule(settled, workspace):
    [odo] = add(workspace, character("Odo", "solstice"))
    by_the_book = pdf_of(odo, book=workspace.book)
    assert shows(settled(), by_the_book)
    workspace.edit(lambda: Change("House rule", [HouseRules(settings={BOOK_SAVES.key: True})]))
    assert shows(settled(), pdf_of(odo, book=workspace.book))
    assert not shows(settled(), by_the_book)


def test_a_long_key_turns_to_the_room_in_hand_and_draws_only_what_is_in_view(panel, settled, workspace):
    level, *rooms = add(workspace, *stocked_level(150))
    assert settled().page_count > 6
    room = replace(rooms[110], title="Xylophone")
    workspace.focus(room.id)
    workspace.edit(lambda: Change("Edit", [room, replace(rooms[3], notes="Long. " * 300)], remove=[rooms[5]]))
    view = settled()
    pdf = pdf_of(level, records=workspace.records)
    assert shows(view, pdf)
    assert "Xylophone" in ReadPdf(some_pages(pdf, [view.current_page])).text
    assert len(view.images) <= 4
    page = view.current_page
    click(panel, "Previous page")
    assert settled().current_page == page - 1
    assert shows(view, pdf)
    width = view.page_width
    click(panel, "Zoom in")
    assert settled().page_width > width
    assert shows(view, pdf)
    click(panel, "Whole page")
    assert (settled().page_width, view.current_page) == (width, page - 1)

    panel.what.setFocus()
    QTest.keyClicks(panel.what, "One-page")
    assert "too large for one page" in settled().message


def test_a_character_that_no_font_has_is_pointed_out(panel, settled, workspace):
    add(workspace, character("Smaug ᬅ"))
    settled()
    assert "U+1B05" in panel.pages.warning.text()


def test_a_worker_that_dies_is_replaced_at_the_next_change(settled, workspace):
    [odo] = add(workspace, character("Odo"))
    settled()
    os.kill(Renderer.of(workspace).process_id, signal.SIGTERM)
    workspace.edit(lambda: Change("Rename", [replace(odo, name="Odda")]))
    assert settled().message == STOPPED
    workspace.undo()
    assert shows(settled(), pdf_of(odo, book=workspace.book))


def test_a_worker_that_is_still_starting_can_be_stopped(panel, workspace, qtbot):
    add(workspace, *stocked_level(300))
    renderer = Renderer.of(workspace)
    qtbot.waitUntil(lambda: renderer.process_id is not None)
    worker = psutil.Process(renderer.process_id)
    renderer.stop()
    assert not worker.is_running()


WINDOW = """
from delvebook.core.records import Change
from PySide6.QtWidgets import QApplication
from tests.support.records import character
from tests.support.window import started_window
app = QApplication([])
window = started_window()
window.workspace.add(lambda: Change("Add", [character()]))
while not window.session.preview.pages.view.images:
    app.processEvents()
print("drawn", flush=True)
{then}
"""


@pytest.mark.parametrize("killed", [True, False], ids=["killed", "closed"])
def test_the_worker_never_outlives_the_window(killed, request):
    script = WINDOW.format(then="app.exec()" if killed else "window.close()")
    command = [sys.executable, "-c", script]
    with subprocess.Popen(
        command, cwd=request.config.rootpath, stdout=subprocess.PIPE, stderr=subprocess.PIPE
    ) as window:
        assert window.stdout.readline().strip() == b"drawn"
        if killed:
            window.kill()
        # The worker holds the same pipes, so they close only when it has gone too.
        _, errors = window.communicate(timeout=20)
    assert b"Traceback" not in errors
