"""The options that `stock` and `treasure` share."""

from argparse import ArgumentParser

from delvebook.systems import SYSTEMS
from delvebook.wording import match_name


def add_dungeon_options(parser: ArgumentParser) -> None:
    parser.add_argument("--depth", type=int, metavar="N", help="the dungeon level (default 1)")
    parser.add_argument(
        "--system",
        type=lambda typed: match_name(typed, SYSTEMS, "system"),
        default="solstice",
        help=f"the rule set that figures are given in: {', '.join(SYSTEMS)} (default solstice)",
    )
