"""Sheets, cards and rosters. All but the roster are for players, and see only their view of the campaign."""

from msgspec.structs import replace

from delvebook.characters.character import Entourage
from delvebook.characters.entries import ATTACHMENT
from delvebook.core.dice import Roller
from delvebook.core.limits import SHEETS
from delvebook.core.records import Records
from delvebook.exports.character_file import character_file
from delvebook.exports.pages.fillable import fillable_bands
from delvebook.exports.pages.job import PrintJob
from delvebook.exports.pages.prose import paragraphs
from delvebook.exports.pages.sheet_blocks import NOTES, section_block, sheet_bands, sheet_form
from delvebook.exports.printouts import Kind
from delvebook.systems import SYSTEMS, rule_set
from delvebook.systems.requests import CharacterRequest
from delvebook.views.character import CharacterView, character_views
from delvebook.views.players import known_to_players
from delvebook_printables.content import (
    TITLE,
    Attachment,
    Band,
    Block,
    Bookmark,
    Cards,
    Flow,
    Form,
    Masthead,
    Section,
    SideBySide,
)

_CARD_TITLE = 15.0
_LONGEST_ACROSS_PAGE = 600
"""Longer notes are easier to read in two columns."""


def sheets(job: PrintJob) -> list[Form | Attachment]:
    """Each character's sheet, and the players' copy of them all to be carried inside the PDF."""
    if not (characters := job.characters):
        return []
    SHEETS.check(len(characters))
    views = character_views(characters, job.records, job.book)
    carried = character_file([view.character for view in views], [], job.records)
    return [Attachment(ATTACHMENT, carried), *[_sheet(view, place, job) for place, view in enumerate(views)]]


def _sheet(view: CharacterView, place: int, job: PrintJob) -> Form:
    character, sheet = view.character, view.sheet
    bookmark = Bookmark(character.id, character.name)
    if job.printout.kind is Kind.FILLABLE:
        return Form(sheet.name, tuple(fillable_bands(view, place, job.book)), sheet.credit, bookmark)
    bands = sheet_bands(sheet, pencil=job.printout.kind is Kind.PENCIL_SHEETS, portrait=view.portrait)
    if notes := paragraphs(character.notes):
        section = Section(NOTES, tuple(notes))
        bands.append(Flow((section,)) if len(character.notes) > _LONGEST_ACROSS_PAGE else section)
    return Form(
        sheet.name,
        tuple(bands),
        sheet.credit,
        bookmark,
        "" if notes else NOTES,
        sheet.half_page,
        needs_notes=True,
    )


def blank_sheets(job: PrintJob) -> list[Form]:
    sheet = rule_set(job.printout.subject_id).blank_sheet(job.book)
    has_notes = any("notes" in section.title.lower() for section in sheet.sections)
    return [sheet_form(sheet, ruled=not has_notes)] * (2 if sheet.half_page else 1)


def entourage_page(job: PrintJob) -> list[Form]:
    known = known_to_players([job.records.get(Entourage, job.printout.subject_id)], job.records)
    [entourage] = known.all(Entourage)
    return [sheet_form(rule_set(entourage.system).entourage_sheet(entourage, known, job.book), ruled=True)]


def index_cards(job: PrintJob) -> list[Cards]:
    sides = []
    for view in character_views(job.characters, job.records, job.book):
        character, card = view.character, view.card
        front = tuple(sheet_bands(card.front, portrait=view.portrait, title_size=_CARD_TITLE))
        back = tuple(sheet_bands(card.back, title_size=_CARD_TITLE))
        bookmark = Bookmark(character.id, character.name)
        sides.append(
            (Form(character.name, front, "", bookmark, NOTES), Form(character.name, back, "", None, NOTES))
        )
    return [Cards(tuple(sides))] if sides else []


def replacements(job: PrintJob) -> list[Form]:
    """New characters, equipped, for whoever dies tonight. They are not added to the campaign."""
    system_id, seed, book = job.printout.subject_id, job.printout.seed, job.book
    rules, system = rule_set(system_id), SYSTEMS[system_id]
    rows = 3 if rules.blank_sheet(book).half_page else 2
    stacks: list[tuple[Block, ...]] = []
    for place in range(2 * rows):
        character = rules.players_copy(
            rules.make(CharacterRequest(), book, Roller(seed, "replacement", place))
        )
        card = rules.card(character, Records.of(character), book)
        sections = [section_block(each) for side in (card.front, card.back) for each in side.sections]
        stacks.append((Masthead(character.name, card.front.subtitle, _CARD_TITLE, space=12), *sections))
    bands = [SideBySide(pair) for pair in zip(stacks[::2], stacks[1::2], strict=True)]
    title = "Ready-made characters"
    return [Form(title, (Masthead(title, system.name), *bands), f"{system.name}, by {system.author}")]


def roster(job: PrintJob) -> list[Form]:
    """Each rule set has its own columns, so each has its own table."""
    bands: list[Band] = []
    credits, characters = [], job.characters
    for system_id in SYSTEMS:
        if party := [character for character in characters if character.system == system_id]:
            sheet = rule_set(system_id).roster(party, job.records, job.book)
            if bands:
                sheet = replace(sheet, name=SYSTEMS[system_id].name, subtitle="")
            bands += sheet_bands(sheet, title_size=_CARD_TITLE if bands else TITLE)
            credits.append(sheet.credit)
    credit = " · ".join(filter(None, ["For the referee alone", *credits[: len(credits) == 1]]))
    return [Form("Referee's roster", tuple(bands), credit, notes_title=NOTES)] if bands else []
