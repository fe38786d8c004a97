"""Keys from the command line, and how soon the preview follows an edit."""

import time

from msgspec.structs import replace

from delvebook.core.dice import fresh_seed
from delvebook.core.records import Change
from delvebook.stocking.merge import generated_plan
from tests.benchmarks.timing import delvebook
from tests.support.records import character, stocked_level

PREVIEW_MS = 150


def measure_keys(bench):
    bench.command("Stock 30 rooms, to a PDF", "stock", "--rooms", 30, "-o", "key.pdf")
    thousand = bench.command(
        "Stock 1,000 rooms, to a PDF", "stock", "--rooms", 1_000, "-o", "key.pdf", goal_y=3.5
    )
    name = "Stock 10,000 rooms, to a PDF"
    largest = bench.memory(name, delvebook("stock", "--rooms", 10_000, "-o", "key.pdf"), 300)
    bench.table.ratio(name, largest, thousand, "times 1,000", 11)


def measure_books(bench):
    bench.command("A three-level dungeon, to its book", "dungeon", "-o", "book.pdf", goal_y=3)
    bench.command("The same, as a booklet", "dungeon", "--booklet", "--paper", "a4", "-o", "book.pdf")
    for rooms in (30, 300):
        arguments = ("stock", "--rooms", rooms, "--map", "--printout", "spread", "-o", "spread.pdf")
        bench.command(f"{rooms} mapped rooms, to spreads", *arguments)
    bench.command("A fillable sheet", "character", "--printout", "fillable", "-o", "form.pdf")
    bench.command("Import that sheet", "import", "form.pdf", "--into", "home.delve")
    for count in (50, 500):
        sheets, into = f"{count}.pdf", ("--into", f"{count}.delve")
        bench.output_of(delvebook("character", "--count", count, "-o", sheets, *into))
        bench.command(f"Update {count} characters from their sheets", "import", sheets, *into, runs=1)


def measure_the_preview(bench):
    hero = character(system="solstice", seed=fresh_seed())
    level, *rooms = stocked_level(1_000, seed=fresh_seed())
    small, *few = stocked_level(200, seed=fresh_seed())
    window = bench.window([hero, level, *rooms, small, *few, generated_plan(small, few, fresh_seed())])
    workspace, pages = window.workspace, window.session.preview.pages

    def until_drawn():
        bench.settle()
        while not pages.is_settled:
            time.sleep(0.001)
            bench.settle()
        assert pages.view.images

    def edit(record, number):
        workspace.edit(lambda: Change("Edit", [replace(record, notes="Something stirs. " * (number + 1))]))

    def show(record):
        workspace.select(record.owner_id or record.id)
        workspace.focus(record.id if record.owner_id else "")
        until_drawn()

    for name, record in (
        ("a sheet", hero),
        ("a key of 1,000 rooms", rooms[500]),
        ("a mapped key of 200 rooms", few[100]),
    ):
        show(record)
        bench.gesture(
            f"The preview follows an edit to {name}",
            lambda number, record=record: (edit(record, number), until_drawn()),
            PREVIEW_MS,
        )
    show(rooms[500])
    bench.gesture(
        "An edit to 1,000 rooms, while the preview is drawing", lambda number: edit(rooms[500], number)
    )
    bench.gesture("The preview turns to a far room", lambda number: show(rooms[number * 47]), PREVIEW_MS)
