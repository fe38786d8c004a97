"""Sets each kind of block as strips."""

from collections.abc import Callable, Iterable
from typing import Any
from weakref import WeakKeyDictionary

from msgspec.structs import replace

from delvebook_printables import content
from delvebook_printables.charts import set_illustration
from delvebook_printables.content import HEADING, SMALL, Block, Entry, Face, Masthead, Section, plain
from delvebook_printables.direction import width_of
from delvebook_printables.lines import LEADING, one_line, set_text, text_widths
from delvebook_printables.marks import (
    Field,
    Moved,
    Run,
    Setting,
    Strip,
    box,
    height_of,
    joined,
    remembered,
    rule,
    unbroken,
)
from delvebook_printables.tables import set_table, writing_lines
from delvebook_printables.tiles import set_fields, set_tiles

_SECTION_SPACE = 7.0
_SHORT_SECTION = 95.0
"""One that is no taller than this is not broken."""
_entries: WeakKeyDictionary[Entry, tuple[Setting, list[Strip]]] = WeakKeyDictionary()


def set_blocks(blocks: Iterable[Block], setting: Setting) -> list[Strip]:
    return [strip for block in blocks for strip in set_block(block, setting)]


def set_block(block: Block, setting: Setting) -> list[Strip]:
    """The strips may be remembered, so whoever changes one must copy it first."""
    return _SETTERS[type(block)](block, setting)


def _set_writing_field(block: content.WritingField, setting: Setting) -> Strip:
    size = setting.size(content.BODY)
    height = size * LEADING * block.lines + 6
    field = Field(1, 1, setting.width - 2, height - 2, block.entry, "lines", size=size)
    return Strip(height, [box(0, 0, setting.width, height, 0.5), field], space=2)


def _remembered_entry(entry: Entry, setting: Setting) -> list[Strip]:
    known = _entries.get(entry)
    if known is None or known[0] != setting:
        known = _entries[entry] = (setting, _set_entry(entry, setting))
    return known[1]


def _set_entry(entry: Entry, setting: Setting) -> list[Strip]:
    strips = [replace(strip) for strip in unbroken(set_blocks(entry.blocks, setting), setting.height)]
    for strip in strips:
        strip.label = entry.label
    if len(strips) > 1 and entry.label:
        _resume_with(continued(entry.label, setting), strips[1:])
    strips[0].space, strips[0].bookmark = entry.space * setting.scale, entry.bookmark
    return strips


def continued(title: str, setting: Setting) -> Strip:
    size = setting.size(HEADING)
    more = Run(0, 0, Face.ITALIC, setting.size(SMALL + 1), " continued")
    name = one_line(title, Face.DISPLAY, size, setting.width - width_of(more))
    return Strip(size * 1.3, [Moved(0, size * 0.9, [name, Moved(width_of(name), 0, [more])])])


def _resume_with(head: Strip, strips: list[Strip]) -> None:
    inner = outer = None
    for strip in strips:
        if strip.resume and strip.resume is not inner:
            inner, outer = strip.resume, joined([head, strip.resume])
        strip.resume = outer if strip.resume else head


@remembered
def _set_section(section: Section, setting: Setting) -> list[Strip]:
    body = [replace(strip) for strip in set_blocks(section.blocks, setting)]
    if not any(strip.height for strip in body):
        return []
    head = []
    if section.title:
        title = plain(section.title, Face.DISPLAY, HEADING)
        head = set_text(title, setting)
        _, end = text_widths(title, setting)
        if end + 10 < setting.width:
            head[0].marks.append(rule(end + 4, setting.width, head[0].height * 0.56, 0.8))
        for line in head:
            line.keep = True
        body[0].space = min(body[0].space, 2)
        _resume_with(continued(section.title, setting), body[1:])
    strips = head + body
    if height_of(strips) < _SHORT_SECTION and not any(strip.blank for strip in body):
        for strip in strips[:-1]:
            strip.keep = True
    strips[0].space = _SECTION_SPACE * setting.scale**3 if head else 4 * setting.scale**3
    strips[0].bookmark = section.bookmark
    return strips


def _set_masthead(masthead: Masthead, setting: Setting) -> list[Strip]:
    """The subtitle shares the title's line if there is room, and a long title is set smaller."""
    subtitle = plain(masthead.subtitle, Face.ITALIC, max(masthead.size * 0.52, content.BODY))
    _, after = text_widths(subtitle, setting)
    _, length = text_widths(plain(masthead.title, Face.DISPLAY, masthead.size), setting)
    room = setting.width - after - 12
    shares_line = (length + 1) * 0.62 <= room
    shrink = min(1, max(0.55, (room if shares_line else setting.width) / (length + 1)))
    size = masthead.size * shrink
    strips = set_text(plain(masthead.title, Face.DISPLAY, size - 0.1), setting)
    if len(strips) == 1:
        # On the same line as a title of full size, so that mastheads side by side stay level.
        lower = (setting.size(masthead.size) - setting.size(size)) * 0.9
        strips = [Strip(setting.size(masthead.size) * LEADING, [Moved(0, lower, strips[0].marks)])]
    if shares_line:
        beside = joined(set_text(replace(subtitle, align="right"), setting))
        drop = (setting.size(masthead.size) - setting.size(subtitle.size)) * 0.9
        strips[0].marks.append(Moved(0, drop, beside.marks))
    elif masthead.subtitle:
        strips += set_text(subtitle, setting)
    if not masthead.title:
        strips[0].marks.append(Run(0, strips[0].height - 3, Face.SANS, SMALL, "Name"))
    weight = 1.8 if masthead.size > content.FIGURE else 1.1
    strips[0].space, strips[-1].keep = masthead.space * setting.scale**3, True
    lines = Strip(weight + 4, [rule(0, setting.width, 0, weight), rule(0, setting.width, weight / 2 + 1.6)])
    return unbroken([*strips, lines], setting.height / 3)


_SETTERS: dict[type, Callable[[Any, Setting], list[Strip]]] = {
    content.Text: set_text,
    Entry: _remembered_entry,
    Section: _set_section,
    content.Table: set_table,
    content.Tiles: set_tiles,
    content.Fields: set_fields,
    Masthead: _set_masthead,
    content.WritingLines: lambda block, setting: writing_lines(block.count, setting),
    content.WritingField: lambda block, setting: [_set_writing_field(block, setting)],
    content.Illustration: lambda block, setting: [set_illustration(block, setting)],
}
