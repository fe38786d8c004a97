"""A sheet's blocks in reading order, for the forms that have no columns."""

from delvebook.characters.sheet import Columns, Section, Sheet


def sections_of(sheet: Sheet) -> list[Section]:
    return [
        section
        for block in sheet.blocks
        for stack in (block.stacks if isinstance(block, Columns) else [[block]])
        for section in stack
    ]
