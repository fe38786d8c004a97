"""One room of a key, in the order it is used: what is seen, who is there, what is hidden."""

from collections.abc import Mapping

from msgspec.structs import replace

from delvebook.dungeon.level import Room
from delvebook.dungeon.monster import Group
from delvebook.exports.pages.prose import paragraph, unbreakable, unwrapped
from delvebook.stocking.room_text import Line, RoomText, cleared_text, group_name, unfinished
from delvebook.stocking.ways import RoomWays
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
    Text,
)

_OUTLINE_LEVEL = 2
_INDENT = 21.0
_INSET = _INDENT + BAR_ROOM
_LEAD = BODY + 0.5
_BETWEEN_PARTS = 2.5
_MOST_HIT_POINT_BOXES = 160
"""A group with more than this has a box for each monster, in place of one for each point."""


def room_entry(
    room: Room, ways: RoomWays | None, ids_by_key: Mapping[str, str], words: RoomText, dice: bool
) -> Entry:
    who = [] if room.cleared else [text for group in room.monsters for text in group_texts(group, words)]
    for place, line in enumerate(words.recurring_lines(room)):
        who.append(Text(line_spans(line), space=0 if place else _BETWEEN_PARTS, indent=_INSET, bar=_INDENT))
    notes = _notes(room.notes)
    treasure = _trove(room, words)
    treasure += [
        Text((Span(text, Face.ITALIC),), indent=_INDENT, writing_line=True) for text in unfinished(room)
    ]
    seen = [Text(tuple(spans), indent=_INDENT) for spans in _seen(room, _exits(ways, ids_by_key))]
    # In an imported key the notes are all the description that there is.
    texts = [*seen, *who, *notes, *treasure] if room.description else [*seen, *notes, *who, *treasure]
    if not texts or texts[0].bar is not None:
        texts.insert(0, Text((), indent=_INDENT))
    texts[0] = replace(texts[0], marker=Span(room.key, Face.BOLD, HEADING + 2))
    if not (who or treasure):
        texts[-1] = replace(texts[-1], writing_line=True)
    if dice:
        texts += _dice(room)
    return Entry(tuple(texts), room.key, Bookmark(room.id, room_title(room), _OUTLINE_LEVEL))


def room_title(room: Room) -> str:
    return f"{room.key}. {room.title}" if room.title else f"Room {room.key}"


def line_spans(line: Line, end: str = "") -> tuple[Span, Span]:
    lead = line.lead + ": " * bool(line.lead and line.text)
    return Span(lead, Face.SANS_BOLD), Span(unbreakable(line.text) + end, Face.SANS)


def group_texts(group: Group, words: RoomText, bar: float = _INDENT) -> list[Text]:
    inset = bar + BAR_ROOM
    name = Span(f"{group_name(group)}: ", Face.SANS_BOLD, _LEAD)
    stats = Span(unbreakable(words.stat_line(group.monster)), Face.SANS)
    each_point = sum(group.hp) <= _MOST_HIT_POINT_BOXES
    boxes = tuple([Span(str(hp), Face.SANS_BOLD, boxes=hp if each_point else 1) for hp in group.hp])
    texts = [
        Text((name, stats), BODY, _BETWEEN_PARTS, indent=inset, bar=bar),
        Text(boxes, BODY, indent=inset + 13, marker=Span("hp ", Face.SANS), bar=bar),
    ]
    if traits := words.specials(group):
        traits = traits[0].upper() + traits[1:] + (" " if traits[-1] in ".!?" else ". ")
    if more := traits + unbreakable(words.group_reward(group)):
        texts.append(Text((Span(more, Face.SANS),), TABLE, indent=inset, bar=bar))
    return texts


def _seen(room: Room, exits: list[Span]) -> list[list[Span]]:
    """The title runs into whatever comes first, so that an empty room takes a line or two."""
    paragraphs = [*[[Span(line)] for line in unwrapped(room.description)], exits]
    if room.cleared:
        paragraphs[0].insert(0, Span(f"{cleared_text(room)} ", Face.SANS_BOLD, TABLE))
    if room.title:
        paragraphs[0].insert(0, Span(f"{room.title}  ", Face.DISPLAY, HEADING - 0.5))
    return [spans for spans in paragraphs if spans]


def _exits(ways: RoomWays | None, ids_by_key: Mapping[str, str]) -> list[Span]:
    """The number of each room that an exit leads to is a link."""
    if not ways:
        return []
    spans = [Span(f"{ways.size[0].upper()}{ways.size[1:]}. ", Face.ITALIC, TABLE)]
    for place, way in enumerate(ways.exits, 1):
        stop = "." if place == len(ways.exits) else ";"
        words = way.words if place > 1 else way.words[0].upper() + way.words[1:]
        spans.append(Span(words + " " if way.key else f"{words}{way.after}{stop} ", Face.ITALIC, TABLE))
        for goal in f"{way.key}{way.after}{stop}".split() if way.key else ():
            link = way.room_id if goal.rstrip(",;.") == way.key else ids_by_key.get(goal.rstrip(",;."), "")
            spans.append(Span(f"{goal} ", Face.BOLD if link else Face.ITALIC, TABLE, link))
    return spans


def _notes(notes: str) -> list[Text]:
    texts = [paragraph(line, 1.5, _INDENT) for line in unwrapped(notes)]
    if not texts:
        return []
    runs_in = () if texts[0].marker else texts.pop(0).spans
    lead = Text((Span("Notes: ", Face.SANS_BOLD, _LEAD), *runs_in), space=_BETWEEN_PARTS, indent=_INDENT)
    return [lead, *texts]


def _trove(room: Room, words: RoomText) -> list[Text]:
    if not room.trove:
        return []
    protection = words.protection_line(room)
    valuables = words.valuables_lines(room.trove)
    opening = [
        Span(f"Treasure, {protection.lead.lower()}: " if protection else "Treasure: ", Face.SANS_BOLD, _LEAD)
    ]
    if protection and protection.text:
        opening.append(Span(protection.text))
    elif valuables and valuables[0].lead == "Coins":
        opening.append(Span(unbreakable(valuables.pop(0).text), Face.SANS))
    taken = Span("Already taken.", Face.SANS_BOLD) if room.taken else Span("Taken", Face.SANS, boxes=1)
    total = Span(f"{unbreakable(words.trove_total(room.trove))}.  ", Face.SANS_BOLD)
    return [
        Text(tuple(opening), space=_BETWEEN_PARTS, indent=_INDENT),
        *[Text((Span(unbreakable(str(line)), Face.SANS),), indent=_INSET) for line in valuables],
        *[Text(line_spans(line), indent=_INSET) for line in words.magic_lines(room.trove.items)],
        Text((total, taken), TABLE, indent=_INSET),
    ]


def _dice(room: Room) -> list[Text]:
    rolls = [roll for part in room.rolls.values() for roll in part]
    rolls += room.trove.all_rolls if room.trove else []
    log = "; ".join(
        f"{roll.label}, {roll.dice}: {roll.total}" + f" ({roll.outcome})" * bool(roll.outcome)
        for roll in rolls
    )
    return [Text(line_spans(Line("Dice", log)), SMALL, _BETWEEN_PARTS, indent=_INDENT)] if rolls else []
