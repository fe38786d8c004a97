"""Sheets, cards and rosters. All but the roster are for players, and see only their view of the campaign."""

from collections.abc import Sequence

from msgspec.structs import replace

from delvebook.characters.character import PORTRAIT, Character, Entourage
from delvebook.characters.sheet import Grid, Sheet
from delvebook.core.dice import Roller
from delvebook.core.limits import SHEETS
from delvebook.core.records import Picture, Records, part_id
from delvebook.core.rulebook import Rulebook
from delvebook.exports.pages.players_view import PlayersView, players_copy
from delvebook.exports.pages.prose import paragraphs
from delvebook.exports.pages.sheet_blocks import section_block, sheet_bands
from delvebook.exports.sections import sections_of
from delvebook.systems import SYSTEMS, rule_set
from delvebook.systems.interface import CharacterRequest
from delvebook_printables.content import (
    TITLE,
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

_NOTES = "Notes"
_CARD_TITLE = 15.0
_LONGEST_ACROSS_PAGE = 600
"""Longer notes are easier to read in two columns."""


def sheet_form(sheet: Sheet, *, ruled: bool = False) -> Form:
    """With `ruled`, room left over is ruled for notes. A table of blank rows at the end fills it anyway."""
    last = sheet.blocks[-1] if sheet.blocks else None
    runs_on = isinstance(last, Grid) and last.blank_rows and not last.footnote
    notes_title = "" if runs_on else _NOTES if ruled else None
    return Form(sheet.name, tuple(sheet_bands(sheet)), sheet.credit, None, notes_title, sheet.half_page)


def character_forms(
    characters: Sequence[Character], records: Records, book: Rulebook, *, pencil: bool = False
) -> list[Form]:
    SHEETS.check(len(characters))
    known = PlayersView(records)
    forms = []
    for character in map(players_copy, characters):
        sheet = rule_set(character.system).sheet(character, known, book)
        portrait = known.find(Picture, part_id(character.id, PORTRAIT))
        bands = sheet_bands(sheet, pencil=pencil, portrait=portrait)
        if notes := paragraphs(character.notes):
            section = Section(_NOTES, tuple(notes))
            bands.append(Flow((section,)) if len(character.notes) > _LONGEST_ACROSS_PAGE else section)
        bookmark = Bookmark(character.id, character.name)
        forms.append(
            Form(sheet.name, tuple(bands), sheet.credit, bookmark, "" if notes else _NOTES, sheet.half_page)
        )
    return forms


def blank_forms(system_id: str, book: Rulebook) -> list[Form]:
    sheet = rule_set(system_id).blank_sheet(book)
    has_notes = any("notes" in section.title.lower() for section in sections_of(sheet))
    return [sheet_form(sheet, ruled=not has_notes)] * (2 if sheet.half_page else 1)


def entourage_form(entourage: Entourage, records: Records, book: Rulebook) -> Form:
    sheet = rule_set(entourage.system).entourage_sheet(entourage, PlayersView(records), book)
    return sheet_form(sheet, ruled=True)


def index_cards(characters: Sequence[Character], records: Records, book: Rulebook) -> Cards:
    known = PlayersView(records)
    sides = []
    for character in map(players_copy, characters):
        card = rule_set(character.system).card(character, known, book)
        front, back = (tuple(sheet_bands(side, title_size=_CARD_TITLE)) for side in (card.front, card.back))
        bookmark = Bookmark(character.id, character.name)
        sides.append(
            (Form(character.name, front, "", bookmark, _NOTES), Form(character.name, back, "", None, _NOTES))
        )
    return Cards(tuple(sides))


def replacements_form(system_id: str, seed: int, book: Rulebook) -> Form:
    """New characters, equipped, for whoever dies tonight. They are not added to the campaign."""
    rules, system = rule_set(system_id), SYSTEMS[system_id]
    rows = 3 if rules.blank_sheet(book).half_page else 2
    stacks: list[tuple[Block, ...]] = []
    for place in range(2 * rows):
        character = players_copy(rules.make(CharacterRequest(), book, Roller(seed, "replacement", place)))
        card = rules.card(character, Records.of(character), book)
        sections = [section_block(each) for side in (card.front, card.back) for each in sections_of(side)]
        stacks.append((Masthead(character.name, card.front.subtitle, _CARD_TITLE, space=12), *sections))
    bands = [SideBySide(pair) for pair in zip(stacks[::2], stacks[1::2], strict=True)]
    title = "Ready-made characters"
    return Form(title, (Masthead(title, system.name), *bands), f"{system.name}, by {system.author}")


def roster_form(characters: Sequence[Character], records: Records, book: Rulebook) -> Form:
    """Each rule set has its own columns, so each has its own table."""
    bands: list[Band] = []
    credits = []
    for system_id in SYSTEMS:
        if party := [character for character in characters if character.system == system_id]:
            sheet = rule_set(system_id).roster(party, records, book)
            if bands:
                sheet = replace(sheet, name=SYSTEMS[system_id].name, subtitle="")
            bands += sheet_bands(sheet, title_size=_CARD_TITLE if bands else TITLE)
            credits.append(sheet.credit)
    credit = " · ".join(filter(None, ["For the referee alone", *credits[: len(credits) == 1]]))
    return Form("Referee's roster", tuple(bands), credit, notes_title=_NOTES)
