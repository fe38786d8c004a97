"""`delvebook treasure`: troves for a depth."""

from argparse import ArgumentParser, Namespace
from collections.abc import Iterator

from delvebook.characters.sheet import Sheet
from delvebook.cli.dungeon_options import add_dungeon_options, depth_of
from delvebook.cli.output import Printed, Result
from delvebook.core import limits
from delvebook.core.dice import Roller
from delvebook.core.records import Change
from delvebook.core.rulebook import Rulebook
from delvebook.dungeon.trove import Trove
from delvebook.exports.json_facts import trove_facts
from delvebook.exports.text.sheet_text import sheet_markdown, sheet_text
from delvebook.exports.troves import troves_csv, troves_sheet
from delvebook.operations.dungeons import add_level
from delvebook.stocking.levels import treasury
from delvebook.stocking.room_text import RoomText
from delvebook.stocking.treasure.rolling import roll_trove
from delvebook.views.contents import TroveView, trove_view


def add_options(parser: ArgumentParser) -> None:
    add_dungeon_options(parser, "troves")


def run(options: Namespace, book: Rulebook) -> Result:
    depth = depth_of(options)
    count = limits.BATCH_COUNT.check(options.count)
    room_text = RoomText(options.system, book)

    def troves() -> Iterator[Trove]:
        return (roll_trove(depth, book, Roller(options.seed, "trove", number)) for number in range(count))

    def views() -> Iterator[TroveView]:
        return (trove_view(trove, room_text) for trove in troves())

    def sheet() -> Sheet:
        return troves_sheet(views(), f"Depth {depth}, seed {options.seed}")

    def change() -> Change:
        limits.ROOMS.check(count)
        return add_level(*treasury(troves(), depth, options.seed, options.system, book))

    return Result(
        json=lambda: [{**trove_facts(trove), "seed": options.seed} for trove in views()],
        text=lambda: sheet_text(sheet()),
        markdown=lambda: sheet_markdown(sheet()),
        csv=lambda: troves_csv(views(), room_text.rules.coin),
        pdf=lambda: Printed(book, sheet=sheet()),
        change=change,
    )
