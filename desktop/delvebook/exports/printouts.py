"""Every printout and paper. It loads nothing that lays out a page, since the window lists them."""

import locale
import os
from enum import StrEnum

from msgspec import Struct
from msgspec.structs import replace

from delvebook.characters.sheet import Sheet
from delvebook.core.records import Records
from delvebook.dungeon.dungeon import dungeon_of, levels_of
from delvebook.dungeon.level import Level
from delvebook.operations.subjects import find_subject
from delvebook.systems import SYSTEMS

PAPER_NAMES = {"letter": "Letter", "a4": "A4", "half-letter": "Half-letter", "a5": "A5"}
HALF_PAPERS = {"letter": "half-letter", "a4": "a5"}

# The territories that CLDR lists for Letter, and Windows's own names for the largest.
_LETTER_TERRITORIES = {
    *("BZ", "CA", "CL", "CO", "CR", "GT", "MX", "NI", "PA", "PH", "PR", "SV", "US", "VE"),
    *("Canada", "Mexico", "Philippines", "United States"),
}


class Kind(StrEnum):
    """Each value is its name for `--printout`."""

    SHEETS = "sheet"
    PENCIL_SHEETS = "pencil"
    FILLABLE = "fillable"
    CARDS = "cards"
    ENTOURAGE = "entourage"
    ROSTER = "roster"
    PACK = "pack"
    BLANK = "blank"
    REPLACEMENTS = "ready-made"
    KEY = "key"
    ONE_PAGE = "one-page"
    SPREAD = "spread"
    REFEREES_MAP = "map"
    PLAYERS_MAP = "players-map"
    MAP_SO_FAR = "map-so-far"
    BOOK = "book"
    RUMOURS = "rumours"
    ITEM_CARDS = "item-cards"
    ENCOUNTERS = "encounters"
    SCREEN = "screen"
    TURN_TRACKER = "turn-tracker"
    CAMPAIGN = "campaign"
    GIVEN = "given"


class KeyOptions(Struct, frozen=True):
    """What a full key says of each room, besides its contents."""

    exits: bool = True
    pencil_lines: bool = True
    dice: bool = False


class Printout(Struct, frozen=True):
    """All that decides a PDF, besides the campaign itself."""

    kind: Kind
    subject_id: str = ""
    """A character, entourage, level or rule set; or nothing, for the whole campaign."""
    paper: str = "letter"
    key: KeyOptions = KeyOptions()
    seed: int = 0
    sheet: Sheet | None = None
    """What is printed, if the kind is GIVEN."""
    only: tuple[str, ...] | None = None
    """With no subject, the ids of the characters and levels that are wanted."""
    booklet: bool = False
    """Its pages are half of the paper, and in folding order."""
    author: str = ""
    """The referee's name, for a title page."""


class KindInfo(Struct, frozen=True):
    builder: str
    """`module:function` in `exports`, named so that a command loads only the one that it uses."""
    title: str
    """Names the PDF and its file, with the subject's name in the braces."""
    about: str
    for_players: bool = False
    is_key: bool = False
    rolled_afresh: bool = False
    folds: bool = True
    """It can be a booklet. What is cut up, or is one page, cannot."""


KINDS = {
    Kind.SHEETS: KindInfo(
        "pages.character_pages:sheets",
        "{}",
        "Everything a player needs. Long lists and notes run on to more pages.",
        for_players=True,
    ),
    Kind.PENCIL_SHEETS: KindInfo(
        "pages.character_pages:sheets",
        "{}, pencil",
        "The sheet with whatever changes in play left blank: wounds, XP, coins and gear.",
        for_players=True,
    ),
    Kind.FILLABLE: KindInfo(
        "pages.character_pages:sheets",
        "{}, fillable",
        "For a tablet. Drop the filled-in file on Delvebook, and it shows the changes to accept.",
        for_players=True,
        folds=False,
    ),
    Kind.CARDS: KindInfo(
        "pages.character_pages:index_cards",
        "{}, cards",
        "3 × 5 inch cards, three to a page. Print on both sides, turning on the long edge.",
        for_players=True,
        folds=False,
    ),
    Kind.ENTOURAGE: KindInfo(
        "pages.character_pages:entourage_page",
        "{}, entourage",
        "Its members in order of rank, its Style Points and its block of ten stat lines.",
        for_players=True,
    ),
    Kind.ROSTER: KindInfo(
        "pages.character_pages:roster",
        "{}, referee's roster",
        "Everyone's key numbers, with loyalty, morale and what unidentified items are.",
    ),
    Kind.PACK: KindInfo(
        "pages.convention_pack:convention_pack",
        "{}, convention pack",
        "A list to pick from, sheets, name tents and how to play. Keep back the roster at its end.",
        folds=False,
    ),
    Kind.BLANK: KindInfo(
        "pages.character_pages:blank_sheets", "{}, blank sheet", "To fill in by hand.", for_players=True
    ),
    Kind.REPLACEMENTS: KindInfo(
        "pages.character_pages:replacements",
        "{}, ready-made characters",
        "A page of new characters, equipped. They are not added to the campaign.",
        for_players=True,
        rolled_afresh=True,
    ),
    Kind.KEY: KindInfo(
        "pages.level_pages:keys",
        "{}",
        "The map if there is one, every room, and the wandering table with the level's totals.",
        is_key=True,
    ),
    Kind.ONE_PAGE: KindInfo(
        "pages.one_page_dungeon:one_page_dungeons",
        "{}, on one page",
        "Map, terse key and wandering table together, for a small level.",
        folds=False,
    ),
    Kind.SPREAD: KindInfo(
        "pages.spreads:spreads",
        "{}, spread",
        "Two facing pages to run from: map and tables at the left, a terse key at the right. "
        "A large level has a spread for each area.",
    ),
    Kind.RUMOURS: KindInfo(
        "pages.handouts:rumour_slips",
        "{}, rumours",
        "One to a slip, to cut apart and deal out. Nothing says which are true.",
        for_players=True,
        folds=False,
    ),
    Kind.ITEM_CARDS: KindInfo(
        "pages.handouts:item_cards",
        "{}, item cards",
        "A card for each magic item not yet taken, with only its look and room to write.",
        for_players=True,
        folds=False,
    ),
    Kind.REFEREES_MAP: KindInfo(
        "pages.level_pages:maps",
        "{}, referee's map",
        "With numbers, marks and secret doors. A large map is tiled over several pages.",
    ),
    Kind.MAP_SO_FAR: KindInfo(
        "maps.so_far:pages", "{}, the map so far", "Only what has been revealed in play.", for_players=True
    ),
    Kind.PLAYERS_MAP: KindInfo(
        "pages.level_pages:maps",
        "{}, players' map",
        "With no numbers, marks or secret doors.",
        for_players=True,
    ),
    Kind.BOOK: KindInfo(
        "pages.dungeon_book:dungeon_book",
        "{}",
        "The dungeon's page, how its levels join, each level and appendices. "
        "Printed on both sides, each map faces its key.",
        is_key=True,
    ),
    Kind.ENCOUNTERS: KindInfo(
        "play_pages:encounters_page",
        "{}, encounters",
        "A page of wanderers from the level's table, with surprise, distance and reaction.",
        rolled_afresh=True,
    ),
    Kind.SCREEN: KindInfo(
        "play_pages:screen_page",
        "{}, referee's screen",
        "The tables and procedures of play, with the campaign's house rules.",
    ),
    Kind.TURN_TRACKER: KindInfo(
        "play_pages:turn_tracker_page", "{}, turn tracker", "Turns, rests and light, to tick off."
    ),
    Kind.CAMPAIGN: KindInfo(
        "pages.dungeon_book:sheets_and_keys",
        "{}",
        "Every living character's sheet, then every level's map and key.",
        is_key=True,
    ),
    Kind.GIVEN: KindInfo("pages.job:given_sheet", "{}", ""),
}


def title_of(printout: Printout, records: Records) -> str:
    """Names the PDF, and its file."""
    subject_id = printout.only[0] if printout.only and not printout.only[1:] else printout.subject_id
    subject = printout.sheet or SYSTEMS.get(subject_id) or find_subject(records, subject_id)
    name = subject.name if subject else "Campaign" if printout.kind is Kind.CAMPAIGN else "Characters"
    if isinstance(subject, Level):
        own_name = "" if printout.kind is Kind.BOOK or KINDS[printout.kind].for_players else name
        name = ", ".join(filter(None, (dungeon_of(subject, records).name, own_name))) or "Dungeon"
    return KINDS[printout.kind].title.format(name)


def file_name_of(printout: Printout, records: Records) -> str:
    """Its title, made to differ from that of the same printout of any other level of the dungeon."""
    title, level = title_of(printout, records), records.find(Level, printout.subject_id)
    if level is None or printout.kind in (Kind.BOOK, Kind.RUMOURS):
        return title
    alike = [
        each
        for each in levels_of(level.dungeon_id, records)
        if title_of(replace(printout, subject_id=each.id), records) == title
    ]
    if len(alike) < 2:
        return title
    as_deep = [each.id for each in alike if each.depth == level.depth]
    return f"{title}, level {level.depth}" + (f" ({as_deep.index(level.id) + 1})" if as_deep[1:] else "")


def paper_of_locale(name: str) -> str:
    """The usual paper of a locale such as `en_US.UTF-8`."""
    territory = name.partition(".")[0].partition("@")[0].rpartition("_")[2]
    return "letter" if territory in _LETTER_TERRITORIES else "a4"


def usual_paper() -> str:
    settings = filter(None, map(os.environ.get, ("LC_ALL", "LC_PAPER", "LANG")))
    return paper_of_locale(next(settings, None) or locale.getlocale()[0] or "")
