"""One room of a key, in the order it is used: what is seen and touched, then traps, monsters and treasure."""

from collections.abc import Container, Sequence

from msgspec.structs import replace

from delvebook.core.wording import capitalised
from delvebook.exports.pages.prose import paragraphs, run_in, unbreakable
from delvebook.exports.printouts import KeyOptions
from delvebook.stocking.room_text import Line, sentences
from delvebook.views.contents import GroupView, KindView
from delvebook.views.details import DetailView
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
    Sign,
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
_LEAST_PARTY = 2
_HAZARD_SIGNS: dict[str, Sign] = {"trap": "trap", "trick": "trick"}

_Blocks = list[Text | Table]


def room_entry(room: RoomView, options: KeyOptions) -> Entry:
    answers = [_detail(each) for each in room.details if not each.is_hazard]
    notes = paragraphs(room.notes, _BETWEEN_PARTS, 1.5, _INDENT)
    notes = notes and _led([Span("Notes: ", Face.SANS_BOLD)], notes, _BETWEEN_PARTS)
    contents = [*map(_detail, room.hazards), *_monsters(room), *_trove(room)]
    contents += [Text((Span(text, Face.ITALIC),), indent=_INDENT, writing_line=True) for text in room.awaited]
    first, *rest = _led([], [*_seen(room, options.exits), *answers, *notes, *contents])
    assert isinstance(first, Text)
    blocks = [replace(first, marker=Span(room.key, Face.BOLD, HEADING + 2)), *rest]
    if options.pencil_lines and not contents and isinstance(last := blocks[-1], Text):
        blocks[-1] = replace(last, writing_line=True)
    if options.dice and room.rolls:
        blocks.append(_dice(room))
    return Entry(tuple(blocks), room.key, Bookmark(room.id, room.heading, 2))


def terse_entry(room: RoomView, tabled: Container[KindView] = ()) -> Entry:
    """One paragraph. The map gives its size and exits, and a table the figures of the `tabled`."""
    spans = [
        Span(f"{room.key}. ", Face.BOLD, BODY + 2.5),
        Span(room.title and f"{room.title}. ", Face.DISPLAY, BODY),
        *run_in(room.first_sight or room.notes),
    ]
    for each in room.details:
        if not each.is_hazard and each.text and each.kind != "faction":
            spans += _detail_spans(each)
    if room.first_sight and (notes := run_in(room.notes)):
        spans += [Span("Notes: ", Face.SANS_BOLD), *notes]
    for each in room.hazards:
        spans += _detail_spans(each, _HAZARD_SIGNS[each.kind])
    who = (
        [Line(room.cleared_text, "")]
        if room.cleared
        else [_terse_group(each, each.kind in tabled) for each in room.groups]
    )
    who += room.recurring.lines if room.recurring else []
    spans += _signed(who, "monster" if room.groups or room.recurring else None)
    if trove := room.trove:
        coins = "; ".join(line.text for line in trove.valuables)
        lines = [Line("Treasure, taken" if room.taken else "Treasure", coins and f"{coins}."), *trove.magic]
        spans += _signed([*lines, room.keeping] if room.keeping else lines, "treasure")
    spans += _signed([Line("", text) for text in room.awaited], None)
    return Entry((Text(tuple(spans), TABLE),), room.key, Bookmark(room.id, room.heading, 1), space=3.5)


def line_spans(line: Line, end: str = "") -> tuple[Span, Span]:
    lead = f"{line.lead}: " if line.lead and line.text else line.lead
    return Span(lead, Face.SANS_BOLD), Span(unbreakable(line.text) + end, Face.SANS)


def party_texts(members: Sequence[GroupView], bar: float = _INDENT, *, boxes: bool = True) -> list[Text]:
    """A line or two for each, with the figures that they all share given once.

    With no `boxes` it is terse, and of their particulars gives only spells.
    """
    shared = [
        each for each in members[0].kind.figures if all(each in other.kind.figures for other in members)
    ]
    texts = []
    for member in members:
        own = _figures([each for each in member.kind.figures if each not in shared])
        spans = [Span(f"{member.name}: ", Face.SANS_BOLD), Span(own and f"{own}, ", Face.SANS)]
        points = [f"hp\N{NO-BREAK SPACE}{member.hp[0]}", *map(str, member.hp[1:])]
        spans += [Span(hp, Face.SANS, boxes=1) if boxes else Span(f"{hp}. ", Face.SANS) for hp in points]
        more = member.specials if boxes else ", ".join(dict.fromkeys(member.spells))
        spans.append(Span(sentences(more), Face.SANS, SMALL))
        texts.append(Text(tuple(spans), TABLE, indent=bar + BAR_ROOM, bar=bar))
    coins, xp = (
        sum([member.coins for member in members[1:]], members[0].coins),
        sum([member.xp for member in members]),
    )
    rest = sentences(
        (shared and f"Each: {_figures(shared)}") or "",
        f"Carrying {coins} in all" if coins else "",
        f"{xp:,} XP" if xp else "",
    )
    if rest:
        texts.append(Text((Span(unbreakable(rest), Face.SANS),), TABLE, indent=bar + BAR_ROOM, bar=bar))
    return texts


def _terse_group(group: GroupView, is_tabled: bool) -> Line:
    """With no XP, and of a rival adventurer's particulars only his spells."""
    spells, hp = ", ".join(dict.fromkeys(group.spells)), f"hp {', '.join(map(str, group.hp))}"
    if is_tabled:
        return Line(
            group.name, sentences(f"See the table; {hp}", group.doing, group.detail, spells, str(group.coins))
        )
    more = spells if group.kind.is_adventurer else group.specials
    return Line(group.name, sentences(f"{group.kind.stat_line}; {hp}", more, str(group.coins)))


def _signed(lines: Sequence[Line], sign: Sign | None) -> list[Span]:
    spans = [span for line in lines for span in line_spans(line, end=" ")]
    return [replace(spans[0], sign=sign), *spans[1:]] if spans else []


def _figures(figures: Sequence[str]) -> str:
    """A line breaks between a monster's figures, and inside one only if it is long."""
    return ", ".join(
        [each.replace(" ", "\N{NO-BREAK SPACE}") if len(each) < 22 else unbreakable(each) for each in figures]
    )


def _monsters(room: RoomView) -> list[Text]:
    party = [group for group in room.groups if group.kind.is_adventurer and len(group.hp) == 1]
    party = party if len(party) >= _LEAST_PARTY else []
    texts = party_texts(party) if party else []
    texts += [text for group in room.groups if group not in party for text in _group(group)]
    texts += [
        Text(line_spans(line), indent=_INSET, bar=_INDENT)
        for line in (room.recurring.lines if room.recurring else ())
    ]
    return texts and [replace(texts[0], sign="monster", space=_BETWEEN_PARTS), *texts[1:]]


def _group(group: GroupView) -> list[Text]:
    stats = (Span(f"{group.name}: ", Face.SANS_BOLD, _LEAD), Span(_figures(group.kind.figures), Face.SANS))
    each_point = sum(group.hp) <= _MOST_HIT_POINT_BOXES
    boxes = tuple([Span(str(hp), Face.SANS_BOLD, boxes=hp if each_point else 1) for hp in group.hp])
    texts = [
        Text(stats, BODY, indent=_INSET, bar=_INDENT, keep=True),
        Text(boxes, BODY, indent=_INSET + 13, marker=Span("hp ", Face.SANS), bar=_INDENT),
    ]
    if more := sentences(group.specials, unbreakable(group.reward)):
        texts.append(Text((Span(more, Face.SANS),), TABLE, indent=_INSET, bar=_INDENT))
    return texts


def _led(lead: list[Span], blocks: _Blocks, space: float = 0) -> _Blocks:
    """The lead runs into the first block if that is a plain paragraph, and otherwise has a line to itself."""
    first = blocks[0] if blocks else None
    if isinstance(first, Text) and first.marker is None and first.sign is None:
        return [replace(first, spans=(*lead, *first.spans)), *blocks[1:]]
    return [Text(tuple(lead), space=space, indent=_INDENT, keep=bool(blocks)), *blocks]


def _seen(room: RoomView, exits: bool) -> _Blocks:
    """The title runs into whatever comes first, so that an empty room takes a line or two."""
    blocks = paragraphs(room.first_sight, 0, 0, _INDENT)
    if room.ways and exits:
        blocks.append(Text(_exits(room.ways), TABLE - 0.5, indent=_INDENT))
    lead = [Span(f"{room.title}  ", Face.DISPLAY, HEADING - 0.5)] if room.title else []
    if room.cleared:
        lead.append(Span(f"{room.cleared_text} ", Face.SANS_BOLD, TABLE))
    return _led(lead, blocks) if lead else blocks


def _detail(detail: DetailView) -> Text:
    sign = _HAZARD_SIGNS.get(detail.kind)
    return Text(_detail_spans(detail), BODY, _BETWEEN_PARTS if sign else 1.5, indent=_INDENT, sign=sign)


def _detail_spans(detail: DetailView, sign: Sign | None = None) -> tuple[Span, ...]:
    """The referee's words are in the plainer face, to tell them from what is read aloud."""
    lead = f"{detail.lead}: " if detail.text or sign else detail.lead
    return Span(lead, Face.SANS_BOLD, sign=sign), *run_in(detail.text, Face.SANS)


def _exits(ways: RoomExits) -> tuple[Span, ...]:
    """The number of each room that an exit leads to is a link."""
    spans, words = [], f"{sentences(ways.size)} " if ways.size else ""
    for place, way in enumerate(ways.exits, 1):
        for at, (text, room_id) in enumerate(way.parts):
            if room_id:
                spans += [Span(words, Face.ITALIC), Span(text, Face.BOLD, link=room_id)]
                words = ""
            else:
                words += text if at or place > 1 else capitalised(text)
        words += "." if place == len(ways.exits) else "; "
    return (*spans, Span(words, Face.ITALIC))


def _trove(room: RoomView) -> list[Text]:
    if not (trove := room.trove):
        return []
    protection, valuables = room.keeping, trove.valuables
    lead = f"Treasure, {protection.lead.lower()}: " if protection else "Treasure: "
    opening = [Span(lead, Face.SANS_BOLD, _LEAD)]
    if protection and protection.text:
        opening.append(Span(protection.text, Face.SANS))
    elif trove.coins:
        opening.append(Span(unbreakable(str(trove.coins)), Face.SANS))
        valuables = trove.pieces
    elif valuables:
        opening.append(Span(unbreakable(valuables.pop(0).text), Face.SANS))
    taken = Span("Already taken.", Face.SANS_BOLD) if room.taken else Span("Taken", Face.SANS, boxes=1)
    return [
        Text(tuple(opening), space=_BETWEEN_PARTS, indent=_INDENT, sign="treasure"),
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
