"""The options that `stock`, `treasure` and `encounter` share."""

from argparse import ArgumentParser, Namespace
from pathlib import Path

from delvebook.cli.output import warn
from delvebook.core import limits
from delvebook.core.errors import Refusal
from delvebook.core.rulebook import Rulebook
from delvebook.core.wording import match_name
from delvebook.dungeon.level import Level
from delvebook.stocking.sites.tables import site_called, sites
from delvebook.systems import SYSTEMS


def add_dungeon_options(parser: ArgumentParser, counted: str = "") -> None:
    if counted:
        parser.add_argument(
            "--count", type=int, default=1, metavar="N", help=f"how many {counted} (default 1)"
        )
    parser.add_argument("--depth", type=int, metavar="N", help="the dungeon level (default 1)")
    parser.add_argument(
        "--system",
        type=lambda typed: match_name(typed, SYSTEMS, "system"),
        default=next(iter(SYSTEMS)),
        help=f"the rule set that figures are given in: {', '.join(SYSTEMS)} (default %(default)s)",
    )


def add_site_option(parser: ArgumentParser, about: str) -> None:
    parser.add_argument(
        "--site",
        type=lambda typed: site_called(typed, Rulebook()).id,
        metavar="NAME",
        help=f"{about}: {', '.join(sites(Rulebook()))}",
    )


def depth_of(options: Namespace) -> int:
    return limits.DEPTH.check(1 if options.depth is None else options.depth)


def with_table_from(path: Path, level: Level, book: Rulebook) -> Level:
    from delvebook.importers.monster_table import read_own_table

    own = read_own_table(path, level, book)
    if own.faults:
        raise Refusal(own.faults[0])
    warn(own.warning)
    return own.put_on(level)
