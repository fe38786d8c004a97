"""What needs the referee now: a light that has gone out, a break that is due, a trap."""

from collections.abc import Sequence
from typing import NamedTuple

from delvebook.core.marked_text import plain
from delvebook.dungeon.level import Level, Room
from delvebook.play.session import PlaySession
from delvebook.views.details import detail_views
from delvebook.views.room import RoomView


class Alert(NamedTuple):
    text: str
    light: str = ""
    """The kind of light that would mend it."""
    wants_rest: bool = False


def alerts(
    session: PlaySession, room: RoomView | None, hazards: Sequence[tuple[Room, int]], trapped_trove: bool
) -> list[Alert]:
    clock, rules, found = session.delve.clock, session.rules, []
    for name, light in clock.lights.items():
        if light.lit and light.turns_left == 1:
            found.append(Alert(f"The {name.lower()} is on its last turn."))
        elif not light.turns_left and not any(each.lit for each in clock.lights.values()):
            found.append(Alert(f"The {name.lower()} has gone out. The party is in the dark.", light=name))
    tired = rules.fatigue(clock.stamina)
    weary = f"The party is {tired.reason}: {tired.amount} to hit and damage. " if tired else ""
    if text := (weary + rules.reminder(clock.stamina)).strip():
        found.append(Alert(text, wants_rest=True))
    for owner, place in hazards:
        whose = "" if room and room.id == owner.id else f", by room {owner.key}"
        views = detail_views(owner, session.get(Level, owner.owner_id), session.records)
        found += [
            Alert(f"{each.lead.rstrip('.')}{whose}: {plain(each.text)}")
            for each in views
            if each.place == place
        ]
    if room and trapped_trove and not room.taken:
        found.append(Alert("The treasure here is trapped."))
    return found
