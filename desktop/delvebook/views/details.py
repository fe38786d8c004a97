"""A room's details as the referee is told of them, with their slots filled."""

import re
from collections.abc import Mapping

from msgspec import Struct
from msgspec.structs import replace

from delvebook.core.marked_text import Span, plain
from delvebook.core.records import Records
from delvebook.core.wording import capitalised, uncapitalised
from delvebook.dungeon.details import HAZARDS, Detail, Pointer
from delvebook.dungeon.dungeon import Dungeon, dungeon_of
from delvebook.dungeon.level import Level, Room
from delvebook.stocking.room_text import Line, sentences
from delvebook.stocking.sites.pointers import (
    LOOSE_KEY,
    NEAREST,
    belongs_to,
    has_its_host,
    holds,
    occupants_name,
    target_of,
)
from delvebook.stocking.sites.templates import expanded, filled, harm_slots
from delvebook.views.exits import door_side, way_to

_PLURAL = re.compile(r"([^su’]s|men|teeth|feet|mice|fish|carp|trout|bison|dice)$")
_LONGEST_LEAD = 28
_OPENING = 16
"""An answer that names one of the things within so many letters is about that one."""
_BOLD = re.compile(r"\*\*(.+?)\*\*")
_LEADS = {
    "major": "Major Room",
    "hoard": "The hoard",
    "history": "Before",
    "lock": "Locked door",
    "key": "Key",
}
_STALE = "Check this: what it tells of has changed."
_GONE: dict[str, str | Span] = {
    "room": "a room that is gone",
    "title": "room that is gone",
    "monsters": "monsters",
}


class RoomReference(Struct, frozen=True):
    id: str
    depth: int
    key: str

    def __str__(self) -> str:
        return f"{self.depth}:{self.key}"


class DetailView(Struct, frozen=True, kw_only=True):
    """A referee's line: the answer to something seen, a door, a trap or a trick."""

    place: int
    """Among the room's stored details, or -1 if it is not one of them."""
    kind: str
    lead: str
    text: str
    """Marked text, as `seen` is."""
    answer: str = ""
    """Its own words alone, for where `stale` is shown apart."""
    seen: str = ""
    parts: tuple[tuple[str, str], ...] = ()
    """For a trap or trick, each of its four parts with its name."""
    stale: bool = False
    """The referee edited it, and what it tells of has changed since."""
    in_passage: bool = False
    leads_to: RoomReference | None = None

    @property
    def is_hazard(self) -> bool:
        return self.kind in HAZARDS

    @property
    def line(self) -> Line:
        return Line(self.lead, plain(self.text))


def reference(room: Room, records: Records) -> RoomReference:
    return RoomReference(room.id, records.get(Level, room.owner_id).depth, room.key)


def place_slots(level: Level, dungeon: Dungeon) -> dict[str, str | Span]:
    vague = {need: words for need, (_, words) in NEAREST.items()}
    return {
        **harm_slots(level.system, level.depth),
        **vague,
        "master": dungeon.master or "the master of the place",
    }


def target_slots(pointer: Pointer | None, level_id: str, records: Records) -> Mapping[str, str | Span]:
    if not pointer or not (target := target_of(pointer, level_id, records)):
        return _GONE
    number = target.key if target.owner_id == level_id else reference(target, records)
    return {
        "room": Span(f"Room {number}", room=target.id),
        "title": re.sub("^[Tt]he ", "", target.title) or f"room numbered {target.key}",
        "monsters": occupants_name(target),
    }


def detail_views(room: Room, level: Level, records: Records) -> list[DetailView]:
    """One that no longer holds is left out or, if the referee has edited it, flagged."""
    dungeon, views = dungeon_of(level, records), []
    slots = place_slots(level, dungeon)
    for place, stored in enumerate(room.details):
        detail = _as_it_stands(stored, room, records)
        fits = holds(detail, room, records)
        if detail.edited or detail.kind == "history" or (fits and level.dressing):
            views.append(_detail_view(place, detail, level, slots, records, stale=not fits))
    for faction in dungeon.factions if level.dressing else ():
        if belongs_to(room, faction):
            hp = room.monsters[0].hp if room.monsters else ()
            which = (
                f"The {'one' if hp.count(max(hp)) == 1 else 'first'} with {max(hp)} hp" if hp[1:] else "This"
            )
            leader = f"{which} is their leader. {faction.leader} {faction.leader_text}"
            text = sentences(faction.name, leader if room.id == faction.home and faction.leader else "")
            views.append(DetailView(place=-1, kind="faction", lead="Faction", text=filled(text, slots)))
    if level.dressing and room.monsters and room.monsters[0].party and not room.cleared:
        views.append(
            DetailView(place=-1, kind="rivals", lead="Rivals", text=filled(room.monsters[0].party, slots))
        )
    return views


def _as_it_stands(detail: Detail, room: Room, records: Records) -> Detail:
    """Its door may have been moved to another wall, and a key outlasts whoever had it."""
    need = detail.pointer.needs if detail.pointer else ""
    if need in NEAREST and (slot := f"{{{need}}}") in detail.answer:
        if not holds(detail, room, records):
            return replace(detail, pointer=None)
        detail = replace(detail, answer=expanded(detail.answer, slot, NEAREST[need][0]))
    if detail.kind == "key" and not (detail.edited or has_its_host(detail, room)):
        return replace(detail, host="", answer=LOOSE_KEY.replace("{key}", detail.name))
    if detail.pointer and "{way}" in detail.seen + detail.answer:
        way = way_to(room, detail.pointer.room, records)
        return replace(
            detail, seen=detail.seen.replace("{way}", way), answer=detail.answer.replace("{way}", way)
        )
    side = detail.door and detail.where and door_side(room, detail.door, records)
    return replace(detail, where=side) if side else detail


def _detail_view(
    place: int, detail: Detail, level: Level, slots: dict[str, str | Span], records: Records, *, stale: bool
) -> DetailView:
    slots = {**slots, **target_slots(detail.pointer, level.id, records)}
    target = detail.pointer and target_of(detail.pointer, level.id, records)
    in_passage = detail.kind in HAZARDS and bool(detail.where)
    # A clue in a passage is not read out with the room.
    parts = (
        detail.seen if in_passage else "",
        detail.trigger,
        detail.answer,
        detail.bypass,
        _STALE if stale else "",
    )
    named = {
        "Clue": detail.seen,
        "Trigger": detail.trigger,
        "Effect": detail.answer,
        "Way round": detail.bypass,
    }
    return DetailView(
        place=place,
        kind=detail.kind,
        lead=_lead(detail),
        text=filled(" ".join(filter(None, parts)), slots),
        answer=filled(detail.answer, slots),
        seen="" if detail.kind in ("purpose", "major") else filled(detail.seen, slots),
        parts=tuple(
            [(name, filled(text, slots)) for name, text in named.items() if text and detail.kind in HAZARDS]
        ),
        stale=stale,
        in_passage=in_passage,
        leads_to=reference(target, records) if target and not stale and detail.kind != "lock" else None,
    )


def _lead(detail: Detail) -> str:
    if detail.kind in HAZARDS:
        where = f", {detail.where} {'door' if detail.door else 'passage'}" if detail.where else ""
        name = f" ({uncapitalised(detail.name)})" if detail.name else ""
        return f"{detail.kind.capitalize()}{where}{name}"
    if detail.kind in ("lock", "secret door"):
        return ", ".join(filter(None, (_LEADS.get(detail.kind, "Secret door"), detail.where)))
    name = detail.name if detail.kind in ("clue", "sight", "detail") else ""
    return _LEADS.get(detail.kind) or _subject(detail) or name or "A closer look"


def _subject(detail: Detail) -> str:
    """The bold thing that an answer is about, unless its first word shows that it is about something else."""
    things = [each.lower() if each.isupper() else each for each in _BOLD.findall(detail.seen)]
    things = [each for each in things if each.lower() in detail.answer.lower()[:_OPENING]][:1] or things
    named = " and ".join(things)
    wrong_pronoun = "It " if _PLURAL.search(named) else "They "
    if (
        len(things) > 2
        or len(named) > _LONGEST_LEAD
        or (len(things) == 1 and detail.answer.startswith(wrong_pronoun))
    ):
        return ""
    return capitalised(named)
