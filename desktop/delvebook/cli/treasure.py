"""`delvebook treasure`: troves for a depth."""

from argparse import ArgumentParser, Namespace
from collections.abc import Iterator

from delvebook.characters.sheet import Sheet
from delvebook.cli.dungeon_options import add_dungeon_options, depth_of
from delvebook.cli.output import Result, warn
from delvebook.core import limits
from delvebook.core.dice import Roller
from delvebook.core.records import Change
from delvebook.core.rulebook import Rulebook
from delvebook.dungeon.trove import Trove
from delvebook.exports.text.sheet_text import sheet_markdown, sheet_text
from delvebook.exports.troves import troves_csv, troves_sheet
from delvebook.stocking.facts import trove_facts
from delvebook.stocking.room_text import RoomText
from delvebook.stocking.treasure.rolling import roll_trove


def add_options(parser: ArgumentParser) -> None:
    add_dungeon_options(parser)
    parser.add_argument("--count", type=int, default=1, metavar="N", help="how many troves (default 1)")


def run(options: Namespace, book: Rulebook) -> Result:
    depth = depth_of(options)
    count = limits.BATCH_COUNT.check(options.count)
    room_text = RoomText(options.system, book)

    def troves() -> Iterator[Trove]:
        return (roll_trove(depth, book, Roller(options.seed, "trove", number)) for number in range(count))

    def sheet() -> Sheet:
        return troves_sheet(troves(), f"Depth {depth}, seed {options.seed}", room_text)

    def pdf(paper: str | None) -> bytes:
        from delvebook.exports.pdf import sheet_pdf

        return sheet_pdf(sheet(), paper, warn)

    def change() -> Change:
        from delvebook.stocking.levels import treasury

        limits.ROOMS.check(count)
        return Change("Add treasure", treasury(troves(), depth, options.seed, options.system, book))

    return Result(
        json=lambda: [{**trove_facts(trove, room_text), "seed": options.seed} for trove in troves()],
        text=lambda: sheet_text(sheet()),
        markdown=lambda: sheet_markdown(sheet()),
        csv=lambda: troves_csv(troves(), room_text),
        pdf=pdf,
        change=change,
    )
