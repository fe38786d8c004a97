"""`delvebook party`"""

from argparse import ArgumentParser, Namespace

from delvebook.cli.character import add_system_option, result_of
from delvebook.cli.output import Result
from delvebook.core.rulebook import Rulebook
from delvebook.core.wording import match_name
from delvebook.operations.party import GOLD, MAGIC, PartyRequest, roll_party
from delvebook.systems import SYSTEMS


def add_options(parser: ArgumentParser) -> None:
    add, usual = parser.add_argument, PartyRequest(system="")
    add_system_option(parser)
    add("--count", type=int, default=usual.count, metavar="N", help="how many; default: %(default)s")
    add("--level", type=int, default=usual.level, metavar="N")
    add("--mix", default=usual.mix, help="the kind of party; default: %(default)s")
    add("--gold", default=usual.gold, help=f"{', '.join(GOLD)}; default: %(default)s")
    add("--magic", default=usual.magic, help=f"{', '.join(MAGIC)}; default: %(default)s")
    parser.set_defaults(usual_printout="pack")


def run(options: Namespace, book: Rulebook) -> Result:
    party = PartyRequest(
        system=match_name(options.system, SYSTEMS, "rule set"),
        count=options.count,
        level=options.level,
        mix=options.mix,
        gold=options.gold,
        magic=options.magic,
    )
    return result_of(roll_party(party, book, options.seed), options.seed, book)
