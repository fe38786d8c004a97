"""One room of a key, in the order it is used: what is seen, who is there, what is hidden."""

from collections.abc import Iterable

from msgspec.structs import replace

from delvebook.stocking.level import Room
from delvebook.stocking.monster import Group
from delvebook.stocking.phrasing import Line, Phrasing, group_name, specials, unfinished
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

ROOM_OUTLINE_LEVEL = 2
INDENT = 21.0
_INSET = INDENT + BAR_ROOM
_MOST_HIT_POINT_BOXES = 120
"""A group with more than this has a box for each monster, in place of one for each point."""


def room_entry(room: Room, ways: RoomWays | None, words: Phrasing, dice: bool) -> Entry:
    who = [text for group in room.monsters for text in group_texts(group, words)]
    who += [
        Text(line_spans(line), indent=_INSET, bar=INDENT, space=0 if place else 2.5)
        for place, line in enumerate(words.recurring_lines(room))
    ]
    hidden = [*_notes(room.notes), *_trove(room, words)]
    hidden += [
        Text((Span(text, Face.ITALIC),), indent=INDENT, writing_line=True) for text in unfinished(room)
    ]
    seen = _seen(room, ways, empty=not (who or hidden))
    if dice:
        hidden += _dice(room)
    texts = [*seen, *who, *hidden]
    if not texts[0].spans and not who and hidden:
        # With nothing to say beside it, the number takes the first of the notes instead of a line to itself.
        texts[:2] = [replace(texts[1], marker=texts[0].marker)]
    return Entry(tuple(texts), room.key, Bookmark(room.id, room_title(room), ROOM_OUTLINE_LEVEL))


def room_title(room: Room) -> str:
    return f"{room.key}. {room.title}" if room.title else f"Room {room.key}"


def _seen(room: Room, ways: RoomWays | None, empty: bool) -> list[Text]:
    """The title runs into whatever comes first, so that an empty room takes a line or two."""
    paragraphs = [[Span(line)] for line in room.description.splitlines() if line.strip()]
    if ways:
        paragraphs.append(_exits(ways))
    opening = [Span(f"{room.title}  ", Face.DISPLAY, HEADING - 0.5)] if room.title else []
    if room.cleared:
        opening.append(Span("Cleared. ", Face.SANS_BOLD, TABLE))
    paragraphs[:1] = [opening + (paragraphs[0] if paragraphs else [])]
    return [
        Text(
            tuple(spans),
            indent=INDENT,
            marker=None if place > 1 else Span(room.key, Face.BOLD, HEADING + 2),
            writing_line=empty and place == len(paragraphs),
        )
        for place, spans in enumerate(paragraphs, 1)
    ]


def _exits(ways: RoomWays) -> list[Span]:
    spans = [Span(f"{ways.size[0].upper()}{ways.size[1:]}. ", Face.ITALIC, TABLE)]
    for place, way in enumerate(ways.exits, 1):
        words = way.words if place > 1 else way.words[0].upper() + way.words[1:]
        rest = way.after + ("." if place == len(ways.exits) else "; ")
        if way.key:
            # Punctuation stays in the number's span, so that no line begins with it.
            stop, space, rest = rest.partition(" ")
            spans += [
                Span(f"{words} ", Face.ITALIC, TABLE),
                Span(way.key + stop + space, Face.BOLD, TABLE, way.room_id),
            ]
        spans.append(Span(rest if way.key else words + rest, Face.ITALIC, TABLE))
    return spans


def _dice(room: Room) -> list[Text]:
    rolls = [roll for part in room.rolls.values() for roll in part]
    if room.trove:
        rolls += [*room.trove.rolls, *(roll for find in room.trove.magic for roll in find.rolls)]
    log = "; ".join(
        f"{roll.label}, {roll.dice}: {roll.total}" + f" ({roll.outcome})" * bool(roll.outcome)
        for roll in rolls
    )
    return [Text(line_spans(Line("Dice", log)), SMALL, 2, indent=INDENT)] if rolls else []


def unbreakable(stat_line: str) -> str:
    """Each figure stays on a line with its name."""
    return ", ".join([figure.replace(" ", "\N{NO-BREAK SPACE}") for figure in stat_line.split(", ")])


def _with_units(text: str) -> str:
    for unit in ("XP", "gp", "sp"):
        text = text.replace(f" {unit}", f"\N{NO-BREAK SPACE}{unit}")
    return text


def group_texts(group: Group, words: Phrasing, bar: float = INDENT) -> list[Text]:
    name = Span(f"{group_name(group)}: ", Face.SANS_BOLD, BODY + 0.5)
    stats = Span(unbreakable(words.stat_line(group.monster)), Face.SANS)
    each_point = sum(group.hp) <= _MOST_HIT_POINT_BOXES
    boxes = tuple([Span(str(hp), Face.SANS_BOLD, boxes=hp if each_point else 1) for hp in group.hp])
    texts = [
        Text((name, stats), BODY, 2.5, indent=bar + BAR_ROOM, bar=bar),
        Text(boxes, BODY, indent=bar + BAR_ROOM + 13, marker=Span("hp", Face.SANS), bar=bar),
    ]
    traits = specials(group)
    if traits:
        traits = traits[0].upper() + traits[1:] + (" " if traits[-1] in ".!?" else ". ")
    if more := traits + _with_units(words.group_reward(group)):
        texts.append(Text((Span(more, Face.SANS),), TABLE, indent=bar + BAR_ROOM, bar=bar))
    return texts


def _notes(notes: str) -> Iterable[Text]:
    lines = [line for line in notes.splitlines() if line.strip()]
    for place, line in enumerate(lines):
        lead = () if place else (Span("Notes: ", Face.SANS_BOLD),)
        yield Text((*lead, Span(line)), space=1 if place else 2.5, indent=INDENT)


def _trove(room: Room, words: Phrasing) -> list[Text]:
    if not room.trove:
        return []
    protection = words.protection_line(room)
    lead = f"Treasure, {protection.lead.lower()}: " if protection else "Treasure: "
    valuables = words.valuables_lines(room.trove)
    bare = not (protection and protection.text)
    coins = valuables.pop(0).text if bare and valuables and valuables[0].lead == "Coins" else ""
    first = Span(protection.text) if protection and not bare else Span(unbreakable(coins), Face.SANS)
    heading = Text((Span(lead, Face.SANS_BOLD, BODY + 0.5), first), space=2.5, indent=INDENT)
    lines = [Text((Span(f"{line.lead}: {line.text}", Face.SANS),), indent=_INSET) for line in valuables]
    lines += [Text(line_spans(line), indent=_INSET) for line in words.magic_lines(room.trove.items)]
    taken = Span("Already taken.", Face.SANS_BOLD) if room.taken else Span("Taken", Face.SANS, boxes=1)
    total = Span(f"{unbreakable(words.trove_total(room.trove))}.  ", Face.SANS_BOLD)
    return [heading, *lines, Text((total, taken), TABLE, indent=_INSET)]


def line_spans(line: Line, end: str = "") -> tuple[Span, Span]:
    return Span(line.lead + ": " * bool(line.lead and line.text), Face.SANS_BOLD), Span(
        line.text + end, Face.SANS
    )
