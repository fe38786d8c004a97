"""The PDF of a command's result, as `--printout`, `--paper` and `--booklet` ask for it."""

from argparse import Namespace
from hashlib import blake2b

from msgspec.structs import replace

from delvebook.characters.character import Character, Entourage
from delvebook.cli.output import Printed, warn
from delvebook.core.errors import Refusal
from delvebook.core.records import Records
from delvebook.core.wording import listed, match_name
from delvebook.dungeon.level import Level
from delvebook.exports.pdf import layout_of, written
from delvebook.exports.printouts import KINDS, KeyOptions, Kind, Printout, usual_paper
from delvebook.systems import SYSTEMS, rule_set

_OF_A_RULE_SET = (Kind.BLANK, Kind.REPLACEMENTS, Kind.SCREEN, Kind.TURN_TRACKER)
_OF_LEVELS = (
    *(Kind.KEY, Kind.SPREAD, Kind.ONE_PAGE, Kind.BOOK, Kind.REFEREES_MAP, Kind.PLAYERS_MAP),
    *(Kind.RUMOURS, Kind.ITEM_CARDS, Kind.ENCOUNTERS),
)


def pdf_of(printed: Printed, options: Namespace) -> bytes:
    records, sheet = printed.records, printed.sheet
    characters, levels = printed.of_type(Character), printed.of_type(Level)
    if options.into is None and options.command != "export" and not records.count(Entourage):
        characters, records = _with_lasting_ids(characters, records)
    usual = Kind.GIVEN if sheet else Kind.SHEETS if not levels else Kind.CAMPAIGN if characters else Kind.KEY
    kind = _kind(Kind(getattr(options, "usual_printout", usual)), options)
    subject_id = _subject_id(kind, characters, levels, records, options)
    printout = Printout(
        kind,
        subject_id,
        options.paper or usual_paper(),
        KeyOptions(exits=not options.no_exits, pencil_lines=not options.no_pencil_lines),
        options.seed,
        sheet if kind is Kind.GIVEN else None,
        None if subject_id else tuple([each.id for each in (*characters, *levels)]),
        options.booklet,
        options.author,
    )
    data, warning = written(layout_of(printout, records, printed.book, spend=True), spend=True)
    warn(warning)
    return data


def _with_lasting_ids(characters: list[Character], records: Records) -> tuple[list[Character], Records]:
    """A sheet carries its character's id. A random one would make a different file of the same seed."""
    renamed = []
    for place, each in enumerate(characters):
        known = rule_set(each.system).players_copy(each)
        digest = blake2b(f"{place} {known.name}".encode() + bytes(known.payload), digest_size=8)
        renamed.append(replace(each, id=digest.hexdigest()))
    return renamed, Records.of(*renamed) if renamed else records


def _kind(usual: Kind, options: Namespace) -> Kind:
    players = getattr(options, "players", False)
    if options.printout is None:
        kind = Kind.PLAYERS_MAP if players and usual is not Kind.SHEETS else usual
    else:
        kind = Kind(
            match_name(options.printout, [each.value for each in Kind if each is not Kind.GIVEN], "printout")
        )
    if players and kind is Kind.REFEREES_MAP:
        return Kind.PLAYERS_MAP
    if players and not KINDS[kind].for_players:
        raise Refusal(f"The printout “{kind}” holds secrets, so there is none for --players.")
    return Kind.GIVEN if kind is Kind.ENCOUNTERS and options.command == "encounter" else kind


def _subject_id(
    kind: Kind, characters: list[Character], levels: list[Level], records: Records, options: Namespace
) -> str:
    """The rule set or entourage that the printout is of, if any. One with nothing to print is refused."""
    if kind in _OF_A_RULE_SET:
        systems = [each.system for each in characters] + [each.system for each in levels]
        return str(next(iter(systems), None) or getattr(options, "system", None) or next(iter(SYSTEMS)))
    if kind is Kind.ENTOURAGE:
        found = {
            each.id: each.name for one in characters if (each := records.find(Entourage, one.entourage_id))
        }
        if len(found) != 1:
            choice = f" Choose {listed(list(found.values()), 'or')} with --only." if found else ""
            raise Refusal(
                f"The printout “{kind}” is of one entourage, and this has {len(found) or 'none'}.{choice}"
            )
        return next(iter(found))
    wanted, there = ("level", levels) if kind in _OF_LEVELS else ("character", characters)
    if not there and kind is not Kind.GIVEN and not (kind is Kind.CAMPAIGN and levels):
        raise Refusal(f"There is no {wanted} here to print as “{kind}”.")
    return ""
