"""`delvebook treasure`: troves for a depth."""

from argparse import ArgumentParser, Namespace
from collections.abc import Iterator

from delvebook import limits
from delvebook.cli.dungeon_options import add_dungeon_options, depth_of
from delvebook.cli.output import Result, warn
from delvebook.dice import Roller
from delvebook.documents.text.sheet_text import sheet_markdown, sheet_text
from delvebook.documents.troves import troves_csv, troves_sheet
from delvebook.records import Change
from delvebook.rulebook import Rulebook
from delvebook.stocking.facts import trove_facts
from delvebook.stocking.phrasing import Phrasing
from delvebook.stocking.treasure.rolling import roll_trove
from delvebook.stocking.treasure.trove import Trove
from delvebook.systems.sheet import Sheet


def add_options(parser: ArgumentParser) -> None:
    add_dungeon_options(parser)
    parser.add_argument("--count", type=int, default=1, metavar="N", help="how many troves (default 1)")


def run(options: Namespace, book: Rulebook) -> Result:
    depth = depth_of(options)
    count = limits.BATCH_COUNT.check(options.count)
    phrasing = Phrasing(options.system, book)

    def troves() -> Iterator[Trove]:
        return (roll_trove(depth, book, Roller(options.seed, "trove", number)) for number in range(count))

    def sheet() -> Sheet:
        return troves_sheet(troves(), f"Depth {depth}, seed {options.seed}", phrasing)

    def pdf(paper: str | None) -> bytes:
        from delvebook.documents.pdf import sheet_pdf

        return sheet_pdf(sheet(), paper, warn)

    def change() -> Change:
        from delvebook.stocking.levels import treasury

        limits.ROOMS.check(count)
        return Change("Add treasure", treasury(troves(), depth, options.seed, options.system, book))

    return Result(
        json=lambda: [{**trove_facts(trove, phrasing), "seed": options.seed} for trove in troves()],
        text=lambda: sheet_text(sheet()),
        markdown=lambda: sheet_markdown(sheet()),
        csv=lambda: troves_csv(troves(), phrasing),
        pdf=pdf,
        change=change,
    )
