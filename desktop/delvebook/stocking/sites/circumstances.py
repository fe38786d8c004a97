"""Whether a doing suits the number rolled, the map, and the life that the key gives its monsters.

The wording is what is judged, so a referee's own rows are held to it as ours are.
"""

import re

from delvebook.dungeon.level import Room
from delvebook.dungeon.maps.connections import connections_of
from delvebook.dungeon.maps.layout import layout_of
from delvebook.stocking.sites.draft import LevelDraft
from delvebook.stocking.sites.hosting import people_of, temper_in
from delvebook.stocking.sites.pointers import occupant

_LOST = r"(^|and )lost\b(?! some)|the way out, and getting|for the way out|every way has led|which way"
_ASTRAY = re.compile(_LOST)
_PASSING = re.compile(
    _LOST + r"|^(stuck|caught by|locked in|marooned|trapped|being held|sunk to|clinging to|trudging|driven in"
    r"|shut in by|sheltering|passing through|on the way home|halfway (up|across)|crossing|hiding|wedged"
    r"|walled up|come by|casting lots)\b|having (come|found|followed|bought|beaten|bribed)|begging"
    r"|anything (to eat|that can be eaten)|hungry|starving|very thirsty|(offering|promising) anything"
    r"|unable to (let go|steer)|afraid to stop|for the night|deaf|too loudly|shouting|out of lamp oil"
    r"|claiming to be lost"
)
_FOR_TRAFFIC = re.compile(
    r"\b(toll|passage|all comers|all who (pass|leave|enter)|who(ever)? passes|whatever comes"
    r"|whoever comes|right of way|let nobody (by|cross|go up)|barring the way|demanding passes"
    r"|who goes there|wanting the password|richer party|doorkeeper’s fee|steer newcomers)\b"
)
_FOR_SEVERAL = re.compile(
    r"\b(comrade on the other|quarrelling|arguing|disputing|squabbling|dividing|drawing lots"
    r"|playing cards|in (a )?(line|file|ranks?|rows?|ring|pairs?)|each other|one another"
    r"|the rest of them|every side|all together|election|with a lookout|a wager on|passing (buckets"
    r"|baskets|one empty|the decanter)|swarming|drawn up|ranged|playing a rough|playing out"
    r"|being drilled|pay parade|fighting in whispers|talking (by|loudly)|whistling signals|a youngster"
    r"|with young|meeting in secret|a sentry|hearing a rant|backing beetles|trying a goat"
    r"|the bones to dig|among them$)\b"
)
_FOR_A_FEW = re.compile(
    r"^(stuck (to|in)|caught by|sunk to|being held|locked in a|inside the|halfway (up|across)"
    r"|up a ladder|lying (in the punt|on the four-poster)|about to lie down|paddling a|drifting on a"
    r"|riding (a|the)|fishing from the chair|trying on the helmet|trying to squeeze|asleep in a corner"
    r"|sitting in the boat)\b"
)
_ON_ONE_THING = re.compile(
    r"^[^,]*\b(on|in|inside|into|from|to|under|behind) (the|an?|one) ([\w’-]+ )?"
    r"(lid|boat|punt|skiff|coracle|cart"
    r"|raft|log|slab|stretcher|bench|chair|throne|bed|cot|shelf|knob|pad|hollow|place|vat|tun|pipe|press|bell"
    r"|booth|chariot|cage|pillory|rack|sling|mantlet|sledge|curtain|column|boulder|eyepiece|rail)(,|$)"
)
_FOR_ONE_PAIR_OF_HANDS = re.compile(
    r"^(rocking|chalking|signing|polishing|washing one|scouring one|tapping one|cutting one|pushing one"
    r"|moving one|running a finger|measuring the water|holding (a (cup|jug|barrow)|both|up a)"
    r"|turning the empty|working the (handle|pump|loom|lower)|laid (on|out)|lashed to|writing up)\b"
)
_A_FEW, _POCKET = 3, 3


def is_in_passing(room: Room) -> bool:
    """Whether its monsters are lost, stuck, starving, newly come or deaf to all, and so keep no treaties."""
    return temper_in(room) == "folk" and any(_PASSING.search(group.doing) for group in room.monsters[:1])


def suits_circumstances(doing: str, count: int, draft: LevelDraft, room: Room) -> bool:
    place = draft.place(room)
    if (count == 1 and _FOR_SEVERAL.search(doing)) or (count > _A_FEW and _is_for_a_few(doing)):
        return False
    if _FOR_TRAFFIC.search(doing) and not (place.through or place.entrance):
        return False
    if _ASTRAY.search(doing) and _is_by_a_way_out(draft, room):
        return False
    return not (_PASSING.search(doing) and temper_in(room) == "folk" and _is_settled(draft, room))


def _is_for_a_few(doing: str) -> bool:
    return any(each.match(doing) for each in (_FOR_A_FEW, _ON_ONE_THING, _FOR_ONE_PAIR_OF_HANDS))


def _is_by_a_way_out(draft: LevelDraft, room: Room) -> bool:
    places = [draft.survey.places[each] for each in (room.local_id, *draft.place(room).neighbours)]
    return any(each.entrance or each.stairs for each in places)


def _is_settled(draft: LevelDraft, room: Room) -> bool:
    """Whether its monsters have their own way with a lock, or are known to live there."""
    name = room.monsters[0].monster.name
    if draft.place(room).locked or in_the_way(draft, room):
        return True
    return any(
        each.host == name
        if other.id == room.id
        else each.pointer and (each.pointer.room, each.pointer.needs) == (room.local_id, "lair")
        for other in draft.rooms.values()
        for each in other.details
        if each.kind == "clue"
    )


def is_stranger(room: Room, other: Room) -> bool:
    first, monster = room.monsters[0], occupant(other)
    if monster is None or monster.move == "0":
        return False
    return bool(first.level) or people_of(monster) != people_of(first.monster)


def in_the_way(draft: LevelDraft, room: Room) -> list[Room]:
    """If strangers shut it into a pocket of a few rooms, the lair of theirs that is nearest the way in."""
    plan, start = draft.plan, layout_of(draft.plan).place_of.get(room.local_id)
    pocket, barring = [] if start is None else [start], []
    for place in pocket:
        for goal in connections_of(plan).beyond(place):
            if not isinstance(goal, int) or len(pocket) > _POCKET:
                return []
            other = draft.rooms.get(plan.areas[goal].room)
            if other and is_stranger(room, other):
                barring.append(other)
            elif goal not in pocket:
                pocket.append(goal)
    return sorted(barring, key=draft.rank)[:1]
