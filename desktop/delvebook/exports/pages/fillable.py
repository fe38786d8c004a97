"""A character sheet to fill in on a tablet."""

from msgspec.structs import replace

from delvebook.characters import entries
from delvebook.characters.sheet import Columns, Figures, Grid, Notes, Sheet, Tallies, Tally
from delvebook.characters.sheet import Section as SheetSection
from delvebook.core.rulebook import Rulebook
from delvebook.exports.pages.prose import paragraphs
from delvebook.exports.pages.sheet_blocks import NOTES, sheet_bands
from delvebook.systems import rule_set
from delvebook.views.character import CharacterView
from delvebook_printables.content import SMALL, Band, Face, Section, SideBySide, WritingField, plain

_LINES = 4
_HOW = "Save this file and drop it on Delvebook, which shows what you filled in as changes to accept."


def fillable_bands(view: CharacterView, place: int, book: Rulebook) -> list[Band]:
    prefix, lines = entries.prefix(place), _LINES * (2 if view.sheet.half_page else 1)

    def field(title: str, hint: str, entry: str) -> tuple[Section]:
        return (Section(title, (plain(hint, Face.ITALIC, SMALL), WritingField(prefix + entry, lines))),)

    gear = (
        field("Gear gained", "One to a line, such as: 2 iron spikes", entries.GAINED),
        field("Gear lost or used up", "One to a line, named as it is above", entries.LOST),
    )
    notes = Section(
        NOTES,
        (
            *paragraphs(view.character.notes),
            plain(_HOW, Face.ITALIC, SMALL),
            WritingField(prefix + entries.NOTES, lines),
        ),
    )
    return [
        *sheet_bands(_without_blanks(view, book), portrait=view.portrait, prefix=prefix),
        SideBySide(gear),
        notes,
    ]


def _without_blanks(view: CharacterView, book: Rulebook) -> Sheet:
    """With no lines for a pencil, but with hit points filled in, and boxes for supplies if it had none."""
    rules, sheet = rule_set(view.character.system), view.sheet
    now = rules.play.combatant(view.character, book)

    def changed(section: SheetSection) -> SheetSection:
        if isinstance(section, Figures):
            figures = [
                replace(each, value=str(now.hp), note=f"of {now.most_hp}", overridden=False)
                if each.entry == entries.HP
                else each
                for each in section.figures
            ]
            return replace(section, figures=tuple(figures))
        if isinstance(section, Grid):
            return replace(section, blank_rows=0)
        return replace(section, blank_lines=0) if isinstance(section, Notes) else section

    blocks = [
        replace(block, stacks=tuple([tuple(map(changed, stack)) for stack in block.stacks]))
        if isinstance(block, Columns)
        else changed(block)
        for block in sheet.blocks
    ]
    if not any(isinstance(each, Tallies) and each.owned for each in sheet.sections):
        supplies = rules.upkeep.supplies(rules.hero(view.character), book)
        blocks.append(
            Tallies("Supplies", tuple([Tally(name, count) for name, count in supplies.items() if count]))
        )
    return replace(sheet, blocks=tuple(blocks))
