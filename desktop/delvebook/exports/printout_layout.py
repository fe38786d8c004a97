"""Makes any of the printouts. The preview, the PDF and the printer all get their pages here."""

from delvebook.characters.character import Character, Entourage
from delvebook.characters.sheet import Sheet
from delvebook.core.records import Records
from delvebook.core.rulebook import Rulebook
from delvebook.dungeon.dungeon import dungeon_of
from delvebook.dungeon.level import Level
from delvebook.exports import play_pages
from delvebook.exports.pages import character_pages
from delvebook.exports.pages.dungeon_book import dungeon_book
from delvebook.exports.pages.level_pages import EntryMemo, level_parts, map_plate
from delvebook.exports.pages.one_page_dungeon import one_page_dungeon
from delvebook.exports.pdf import laid_out
from delvebook.exports.printouts import Kind, Printout, title_of
from delvebook.systems import rule_set
from delvebook_printables.content import Part
from delvebook_printables.paper import Layout

_OF_A_LEVEL = {Kind.KEY, Kind.ONE_PAGE, Kind.REFEREES_MAP, Kind.PLAYERS_MAP, Kind.BOOK}


def make(printout: Printout, records: Records, book: Rulebook, memo: EntryMemo | None = None) -> Layout:
    if sheet := printout.sheet or _play_aid(printout, records, book):
        parts: list[Part] = [character_pages.sheet_form(sheet)]
    elif printout.kind in _OF_A_LEVEL:
        parts = _level_parts(printout, records, book, memo)
    else:
        parts = _character_parts(printout, records, book)
    if printout.kind is Kind.CAMPAIGN:
        for level in records.all(Level):
            parts += level_parts(level, records, book, dice=printout.dice)
    return laid_out(title_of(printout, records), parts, printout.paper)


def _play_aid(printout: Printout, records: Records, book: Rulebook) -> Sheet | None:
    match printout.kind:
        case Kind.SCREEN:
            return play_pages.referee_screen(printout.subject_id, book)
        case Kind.TURN_TRACKER:
            return play_pages.turn_tracker(printout.subject_id, book)
        case Kind.ENCOUNTERS:
            level = records.get(Level, printout.subject_id)
            return play_pages.encounters_ahead(level, book, play_pages.A_PAGE_OF_ENCOUNTERS, printout.seed)
    return None


def _level_parts(printout: Printout, records: Records, book: Rulebook, memo: EntryMemo | None) -> list[Part]:
    level = records.get(Level, printout.subject_id)
    match printout.kind:
        case Kind.KEY:
            return level_parts(level, records, book, dice=printout.dice, memo=memo)
        case Kind.ONE_PAGE:
            return [one_page_dungeon(level, records, book)]
        case Kind.BOOK:
            return dungeon_book(dungeon_of(level, records), records, book, dice=printout.dice)
    return [map_plate(level, records, players=printout.kind is Kind.PLAYERS_MAP)]


def _character_parts(printout: Printout, records: Records, book: Rulebook) -> list[Part]:
    kind, subject_id = printout.kind, printout.subject_id
    match kind:
        case Kind.BLANK:
            return [*character_pages.blank_forms(subject_id, book)]
        case Kind.REPLACEMENTS:
            return [character_pages.replacements_form(subject_id, printout.seed, book)]
        case Kind.ENTOURAGE:
            return [character_pages.entourage_form(records.get(Entourage, subject_id), records, book)]
    if not (characters := _characters(subject_id, records)):
        return []
    if kind is Kind.CARDS:
        return [character_pages.index_cards(characters, records, book)]
    if kind is Kind.ROSTER:
        return [character_pages.roster_form(characters, records, book)]
    return [*character_pages.character_forms(characters, records, book, pencil=kind is Kind.PENCIL_SHEETS)]


def _characters(subject_id: str, records: Records) -> list[Character]:
    """The dead are printed only when they are asked for by name."""
    if entourage := records.find(Entourage, subject_id):
        group = [member for member, _ in rule_set(entourage.system).members(entourage, records)]
    elif subject_id:
        return [records.get(Character, subject_id)]
    else:
        group = records.all(Character)
    return [character for character in group if not character.dead]
