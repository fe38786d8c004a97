"""One room of a key, in the order it is used: what is seen, who is there, what is hidden."""

from msgspec.structs import replace

from delvebook.exports.pages.prose import paragraphs, run_in, unbreakable
from delvebook.stocking.room_text import Line, sentences
from delvebook.views.contents import GroupView
from delvebook.views.exits import RoomExits
from delvebook.views.room import RoomView
from delvebook_printables.content import (
    BAR_ROOM,
    BODY,
    HEADING,
    SMALL,
    TABLE,
    Bookmark,
    Entry,
    Face,
    Span,
    Table,
    Text,
)

_INDENT = 21.0
_INSET = _INDENT + BAR_ROOM
_LEAD = BODY + 0.5
_BETWEEN_PARTS = 2.5
_MOST_HIT_POINT_BOXES = 160
"""A group with more than this has a box for each monster, in place of one for each point."""


def room_entry(room: RoomView, dice: bool) -> Entry:
    who = [text for group in room.groups for text in group_texts(group)]
    for place, line in enumerate(room.recurring.lines if room.recurring else ()):
        who.append(Text(line_spans(line), space=0 if place else _BETWEEN_PARTS, indent=_INSET, bar=_INDENT))
    notes = paragraphs(room.notes, _BETWEEN_PARTS, 1.5, _INDENT)
    notes = notes and _led([Span("Notes: ", Face.SANS_BOLD, _LEAD)], notes, _BETWEEN_PARTS)
    treasure = _trove(room)
    treasure += [Text((Span(text, Face.ITALIC),), indent=_INDENT, writing_line=True) for text in room.awaited]
    # In an imported key the notes are all the description that there is.
    blocks = [*_seen(room), *([*who, *notes] if room.seen else [*notes, *who]), *treasure]
    first, *rest = _led([], blocks)
    assert isinstance(first, Text)
    blocks = [replace(first, marker=Span(room.key, Face.BOLD, HEADING + 2)), *rest]
    if not (who or treasure) and isinstance(last := blocks[-1], Text):
        blocks[-1] = replace(last, writing_line=True)
    if dice and room.rolls:
        blocks.append(_dice(room))
    return Entry(tuple(blocks), room.key, Bookmark(room.id, room.heading, 2))


def terse_entry(room: RoomView) -> Entry:
    """One paragraph. The map gives its size and exits."""
    spans = [
        Span(f"{room.key}. ", Face.BOLD, BODY + 1),
        Span(room.title and f"{room.title}. ", Face.DISPLAY, BODY),
        *run_in(room.seen or room.notes),
        *[span for line in room.monster_lines for span in line_spans(line, end=" ")],
    ]
    if room.seen and (notes := run_in(room.notes)):
        spans += [Span("Notes: ", Face.SANS_BOLD), *notes]
    lines = []
    if room.trove:
        coins = "; ".join(line.text for line in room.trove.valuables)
        lines += [room.protection] if room.protection else []
        lines += [
            Line("Treasure, taken" if room.taken else "Treasure", coins and f"{coins}."),
            *room.trove.magic,
        ]
    lines += [Line("", text) for text in room.awaited]
    spans += [span for line in lines for span in line_spans(line, end=" ")]
    return Entry((Text(tuple(spans), TABLE),), room.key, Bookmark(room.id, room.heading, 1), space=3.5)


def line_spans(line: Line, end: str = "") -> tuple[Span, Span]:
    lead = f"{line.lead}: " if line.lead and line.text else line.lead
    return Span(lead, Face.SANS_BOLD), Span(unbreakable(line.text) + end, Face.SANS)


def group_texts(group: GroupView, bar: float = _INDENT) -> list[Text]:
    inset = bar + BAR_ROOM
    name = Span(f"{group.name}: ", Face.SANS_BOLD, _LEAD)
    stats = Span(unbreakable(group.kind.stat_line), Face.SANS)
    each_point = sum(group.hp) <= _MOST_HIT_POINT_BOXES
    boxes = tuple([Span(str(hp), Face.SANS_BOLD, boxes=hp if each_point else 1) for hp in group.hp])
    texts = [
        Text((name, stats), BODY, _BETWEEN_PARTS, indent=inset, bar=bar),
        Text(boxes, BODY, indent=inset + 13, marker=Span("hp ", Face.SANS), bar=bar),
    ]
    if more := sentences(group.specials, unbreakable(group.reward)):
        texts.append(Text((Span(more, Face.SANS),), TABLE, indent=inset, bar=bar))
    return texts


def _led(lead: list[Span], blocks: list[Text | Table], space: float = 0) -> list[Text | Table]:
    """The lead runs into the first block if that is a plain paragraph, and otherwise has a line to itself."""
    first = blocks[0] if blocks else None
    if isinstance(first, Text) and first.marker is None and first.bar is None:
        return [replace(first, spans=(*lead, *first.spans)), *blocks[1:]]
    return [Text(tuple(lead), space=space, indent=_INDENT, keep=bool(blocks)), *blocks]


def _seen(room: RoomView) -> list[Text | Table]:
    """The title runs into whatever comes first, so that an empty room takes a line or two."""
    blocks = paragraphs(room.seen, 0, 0, _INDENT)
    if room.ways:
        blocks.append(Text(_exits(room.ways), TABLE, indent=_INDENT))
    lead = [Span(f"{room.title}  ", Face.DISPLAY, HEADING - 0.5)] if room.title else []
    if room.cleared:
        lead.append(Span(f"{room.cleared_text} ", Face.SANS_BOLD, TABLE))
    return _led(lead, blocks) if lead else blocks


def _exits(ways: RoomExits) -> tuple[Span, ...]:
    """The number of each room that an exit leads to is a link."""
    spans = [Span(f"{sentences(ways.size)} ", Face.ITALIC)]
    for place, way in enumerate(ways.exits, 1):
        spans += [
            Span(text, Face.BOLD if room_id else Face.ITALIC, link=room_id) for text, room_id in way.parts
        ]
        spans.append(Span("." if place == len(ways.exits) else "; ", Face.ITALIC))
    if ways.exits:
        spans[1] = replace(spans[1], text=spans[1].text[:1].upper() + spans[1].text[1:])
    return tuple(spans)


def _trove(room: RoomView) -> list[Text]:
    if not (trove := room.trove):
        return []
    protection, valuables = room.protection, trove.valuables
    lead = f"Treasure, {protection.lead.lower()}: " if protection else "Treasure: "
    opening = [Span(lead, Face.SANS_BOLD, _LEAD)]
    if protection and protection.text:
        opening.append(Span(protection.text))
    elif trove.coins:
        opening.append(Span(unbreakable(str(trove.coins)), Face.SANS))
        valuables = trove.pieces
    taken = Span("Already taken.", Face.SANS_BOLD) if room.taken else Span("Taken", Face.SANS, boxes=1)
    return [
        Text(tuple(opening), space=_BETWEEN_PARTS, indent=_INDENT),
        *[Text((Span(unbreakable(str(line)), Face.SANS),), indent=_INSET) for line in valuables],
        *[Text(line_spans(line), indent=_INSET) for line in trove.magic],
        Text((Span(f"{unbreakable(trove.total)}.  ", Face.SANS_BOLD), taken), TABLE, indent=_INSET),
    ]


def _dice(room: RoomView) -> Text:
    log = "; ".join(
        f"{roll.label}, {roll.dice}: {roll.total}" + (f" ({roll.outcome})" if roll.outcome else "")
        for roll in room.rolls
    )
    return Text(line_spans(Line("Dice", log)), SMALL, _BETWEEN_PARTS, indent=_INDENT)
