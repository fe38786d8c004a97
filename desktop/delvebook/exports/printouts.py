"""The whole set of printouts, and which are offered for what.

The offers load nothing heavy, since the window lists them. `printout_layout` lays them out.
"""

from enum import StrEnum

from msgspec import Struct

from delvebook.characters.character import Character, Entourage
from delvebook.characters.sheet import Sheet
from delvebook.core.records import Records
from delvebook.dungeon.dungeon import dungeon_of
from delvebook.dungeon.level import Level
from delvebook.dungeon.maps.level_map import LevelMap
from delvebook.systems import SYSTEMS


class Kind(StrEnum):
    SHEETS = "sheets"
    PENCIL_SHEETS = "pencil sheets"
    CARDS = "cards"
    ENTOURAGE = "entourage"
    ROSTER = "roster"
    BLANK = "blank"
    REPLACEMENTS = "replacements"
    KEY = "key"
    ONE_PAGE = "one page"
    REFEREES_MAP = "referee's map"
    PLAYERS_MAP = "players' map"
    BOOK = "book"
    ENCOUNTERS = "encounters"
    SCREEN = "screen"
    TURN_TRACKER = "turn tracker"
    CAMPAIGN = "campaign"
    GIVEN = "given"


class Printout(Struct, frozen=True):
    kind: Kind
    subject_id: str = ""
    """A character, entourage, level or rule set; or nothing, for the whole campaign."""
    paper: str = "letter"
    dice: bool = False
    seed: int = 0
    sheet: Sheet | None = None
    """What is printed, if the kind is GIVEN."""


class Offer(Struct, frozen=True):
    name: str
    kind: Kind
    subject_id: str = ""


FOR_PLAYERS = {
    Kind.SHEETS,
    Kind.PENCIL_SHEETS,
    Kind.CARDS,
    Kind.ENTOURAGE,
    Kind.BLANK,
    Kind.REPLACEMENTS,
    Kind.PLAYERS_MAP,
}
WITH_DICE = {Kind.KEY, Kind.BOOK, Kind.CAMPAIGN}
ROLLED_AFRESH = {Kind.REPLACEMENTS, Kind.ENCOUNTERS}
ABOUT = {
    Kind.SHEETS: "Everything a player needs. Long lists and notes run on to more pages.",
    Kind.PENCIL_SHEETS: "The sheet with whatever changes in play left blank: wounds, XP, coins and gear.",
    Kind.CARDS: "3 × 5 inch cards, three to a page. Print on both sides, turning on the long edge.",
    Kind.ENTOURAGE: "Its members in order of rank, its Style Points and its block of ten stat lines.",
    Kind.ROSTER: "Everyone's key numbers, with loyalty, morale and what unidentified items are.",
    Kind.BLANK: "To fill in by hand.",
    Kind.REPLACEMENTS: "A page of new characters, equipped. They are not added to the campaign.",
    Kind.KEY: "The map if there is one, every room, and the wandering table with the level's totals.",
    Kind.ONE_PAGE: "Map, terse key and wandering table together, for a small level.",
    Kind.REFEREES_MAP: "With numbers, marks and secret doors. A large map is tiled over several pages.",
    Kind.PLAYERS_MAP: "With no numbers, marks or secret doors.",
    Kind.BOOK: "Title page, contents, each level with its map, and the monsters and magic that appear.",
    Kind.ENCOUNTERS: "A page of wanderers from the level's table, with surprise, distance and reaction.",
    Kind.SCREEN: "The tables and procedures of play, with the campaign's house rules.",
    Kind.TURN_TRACKER: "Turns, rests and light, to tick off.",
    Kind.CAMPAIGN: "Every living character's sheet, then every level's map and key.",
}


_TITLES = {
    Kind.PENCIL_SHEETS: "{}, pencil",
    Kind.CARDS: "{}, cards",
    Kind.ENTOURAGE: "{}, entourage",
    Kind.ROSTER: "{}, referee's roster",
    Kind.BLANK: "{}, blank sheet",
    Kind.REPLACEMENTS: "{}, ready-made characters",
    Kind.ONE_PAGE: "{}, on one page",
    Kind.REFEREES_MAP: "{}, referee's map",
    Kind.PLAYERS_MAP: "{}, players' map",
    Kind.ENCOUNTERS: "{}, encounters",
    Kind.SCREEN: "{}, referee's screen",
    Kind.TURN_TRACKER: "{}, turn tracker",
}
_FOR_A_RULE_SET = {
    Kind.BLANK: "Blank sheet",
    Kind.REPLACEMENTS: "Ready-made characters",
    Kind.SCREEN: "Referee's screen",
    Kind.TURN_TRACKER: "Turn tracker",
}


def title_of(printout: Printout, records: Records) -> str:
    """Names the PDF, and its file."""
    subject = printout.sheet or SYSTEMS.get(printout.subject_id) or _subject(printout.subject_id, records)
    name = subject.name if subject else "Campaign" if printout.kind is Kind.CAMPAIGN else "Characters"
    if isinstance(subject, Level):
        dungeon_alone = printout.kind in (Kind.BOOK, Kind.PLAYERS_MAP)
        name = (
            ", ".join(filter(None, (dungeon_of(subject, records).name, "" if dungeon_alone else name)))
            or "Dungeon"
        )
    return _TITLES.get(printout.kind, "{}").format(name)


def _subject(subject_id: str, records: Records) -> Character | Entourage | Level | None:
    return (
        records.find(Character, subject_id)
        or records.find(Entourage, subject_id)
        or records.find(Level, subject_id)
    )


def subject_offers(subject_id: str, records: Records) -> list[Offer]:
    """The first is what the preview shows of that character, entourage or level."""
    names: dict[Kind, str] = {}
    if records.find(Character, subject_id):
        names = {Kind.SHEETS: "Character sheet", Kind.PENCIL_SHEETS: "Pencil sheet", Kind.CARDS: "Index card"}
    elif records.find(Entourage, subject_id):
        names = {
            Kind.ENTOURAGE: "Entourage and stat block",
            Kind.SHEETS: "Members' sheets",
            Kind.PENCIL_SHEETS: "Members' pencil sheets",
            Kind.CARDS: "Members' index cards",
            Kind.ROSTER: "Referee's roster",
        }
    elif records.find(Level, subject_id):
        names = {Kind.KEY: "Keyed room list", Kind.ONE_PAGE: "One-page dungeon"}
        level_map = LevelMap.of(subject_id, records)
        if level_map.can_show(players=False):
            names[Kind.REFEREES_MAP] = "Referee's map"
        if level_map.can_show(players=True):
            names[Kind.PLAYERS_MAP] = "Players' map"
        names[Kind.ENCOUNTERS] = "Encounters rolled ahead"
        names[Kind.BOOK] = "The whole dungeon as a book"
    return [Offer(name, kind, subject_id) for kind, name in names.items()]


def offers(subject_id: str, records: Records) -> list[tuple[str, list[Offer]]]:
    """Under headings, beginning with what is selected."""
    subject = _subject(subject_id, records)
    campaign = []
    if any(not character.dead for character in records.all(Character)):
        campaign += [
            Offer("Everyone's sheets", Kind.SHEETS),
            Offer("Everyone's index cards", Kind.CARDS),
            Offer("Referee's roster of everyone", Kind.ROSTER),
        ]
    if records.count(Level):
        campaign.append(Offer("All sheets and keys", Kind.CAMPAIGN))
    groups = [
        (subject.name if subject else "", subject_offers(subject_id, records)),
        ("The campaign", campaign),
    ]
    for system in SYSTEMS.values():
        groups.append((system.name, [Offer(name, kind, system.id) for kind, name in _FOR_A_RULE_SET.items()]))
    return [(heading, group) for heading, group in groups if group]
