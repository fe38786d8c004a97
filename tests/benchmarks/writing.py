"""Marked text, room links, search and the map's photo."""

from io import BytesIO

from msgspec.structs import replace
from PIL import Image
from PySide6.QtTest import QTest

from delvebook.core.marked_text import Block, Span, stored
from delvebook.core.records import Picture
from delvebook.importers.photos import Tidying, tidied_picture
from delvebook.views.search import SearchIndex
from tests.benchmarks.table import FRAME_MS
from tests.support.dialogs import answering
from tests.support.records import stocked_level
from tests.support.screens import filled

PAGE = stored([Block("bullet", ((Span("The "), Span("lever", bold=True), Span(" opens room 7.")),))] * 20)


def measure_marked_text(bench):
    level, *rooms = stocked_level(1_000, notes=PAGE)
    rooms = [replace(room, notes=f"{room.notes} {room.key}") for room in rooms]
    window = bench.window([level, *rooms])
    window.workspace.select(level.id)
    page = window.editor.rooms_page
    bench.settle()
    bench.gesture(
        "Select a room with 20 marked lines", lambda run: page.list.select([rooms[run + 1].id]), FRAME_MS
    )
    bench.gesture("Type a letter in it", lambda _: QTest.keyClicks(page.detail.notes, "a"), FRAME_MS)

    def renumber(run):
        with answering(filled("Renumber", **{"First number": run + 2})):
            page.commands.renumber(walking=False)

    bench.background("Renumber 1,000 such rooms", renumber)
    bench.background("Move one of them down", lambda _: page.commands.move(1))


def measure_search(bench):
    level, *rooms = stocked_level(10_000)
    window = bench.window([level, *rooms])
    listing, rows = window.session.campaign_list, window.workspace.records.rows()
    bench.gesture("Index 10,000 rooms, in the background", lambda _: SearchIndex(rows), goal_ms=None, runs=3)
    listing.search.setText("k")
    listing.results.open_current()
    bench.settle()
    bench.gesture(
        "Search them",
        lambda run: listing.search.setText(("s", "kob", "gold ring", "sword")[run % 4]),
        FRAME_MS,
    )
    listing.search.setText("gold")
    listing.results.open_current()
    bench.gesture("Go to the next room found", lambda _: listing.results.step(1), FRAME_MS)


def measure_a_photo(bench):
    Image.effect_noise((4000, 3000), 8).convert("RGB").save(data := BytesIO(), "JPEG")
    photo = Picture(id="photo", data=data.getvalue(), width=4000, height=3000)
    how = Tidying(((0.1, 0.1), (0.9, 0.05), (0.95, 0.9), (0.05, 0.95)), 0.3)
    bench.gesture("Tidy 12 megapixels", lambda _: tidied_picture(photo, how), goal_ms=None, runs=3)
