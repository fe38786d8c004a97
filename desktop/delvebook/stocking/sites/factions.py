"""The factions that arise from the monsters that were rolled."""

from collections import defaultdict
from collections.abc import Mapping, Sequence

from msgspec.structs import replace

from delvebook.core.wording import plural
from delvebook.dungeon.details import Faction
from delvebook.dungeon.level import Room
from delvebook.dungeon.monster import WITS, Monster
from delvebook.stocking.sites.decks import Decks
from delvebook.stocking.sites.hosting import is_for, people_of
from delvebook.stocking.sites.pointers import belongs_to, occupant, role_of
from delvebook.stocking.sites.survey import Place
from delvebook.stocking.sites.tables import KindsRow, LeaderRow

_MOST_FACTIONS = 3
_DOORSTEP = 8
"""So many of a dungeon's first rooms."""
_FEEBLE = 15
"""One who has no more hit points than these needs a guard."""


def arising_factions(
    decks: Decks, rooms: Sequence[Room], places: Mapping[str, Place], kept: Sequence[Faction]
) -> list[Faction]:
    """The two or three peoples that hold the most rooms. One kind alone splits by its sorts of monster."""
    taken = {name for faction in kept for name in faction.members}
    speakers = [
        monster
        for room in rooms
        if not (room.is_major or room.cleared)
        and (monster := occupant(room))
        and monster.wits == WITS[0]
        and monster.name not in taken
    ]
    peoples: defaultdict[str, list[Monster]] = defaultdict(list)
    by_kind = len(set(map(people_of, speakers))) + len(kept) > 1
    for monster in speakers:
        peoples[people_of(monster) if by_kind else monster.name].append(monster)
    largest = sorted(peoples.values(), key=len, reverse=True)[: max(0, _MOST_FACTIONS - len(kept))]
    if len(largest) + len(kept) == _MOST_FACTIONS and largest and len(largest[-1]) == 1:
        largest.pop()  # One room makes no third power.
    ids = [each for each in "abcdef" if all(each != faction.id for faction in kept)]
    everyone, order = list(kept), [*[each.id for each in kept], *ids[: len(largest)]]
    for place, people in enumerate(largest, len(kept)):
        # With three, the last is the master's enemy, so that no quarrel is told twice over.
        is_against_master = len(order) == 1 or (decks.dungeon.master and place == _MOST_FACTIONS - 1)
        enemy = "" if is_against_master else order[(place + 1) % len(order)]
        faction = Faction(
            id=order[place], name="", members=tuple(dict.fromkeys(each.name for each in people)), enemy=enemy
        )
        everyone.append(described(replace(faction, home=_strongest(faction, rooms, places)), rooms, decks))
    return everyone


def _strongest(faction: Faction, rooms: Sequence[Room], places: Mapping[str, Place]) -> str:
    """No leader lives alone, on the doorstep, in a flood or in a closet, if the band has anywhere better."""
    own = [room for room in rooms if belongs_to(room, faction) and room.monsters]
    doorstep = {room.id for room in rooms[:_DOORSTEP]}

    def strength(room: Room) -> tuple[bool, bool, bool, bool, int]:
        place, hp = places[room.id], room.monsters[0].hp
        is_fit = not (place.water or place.size == "small" or place.sealed)
        return (
            not room.keyed,
            room.id not in doorstep,
            len(hp) > 1 or sum(hp) > _FEEBLE,
            is_fit,
            sum(hp) + 2 * max(hp),
        )

    return max(own, key=strength).id if own else ""


def described(faction: Faction, rooms: Sequence[Room], decks: Decks) -> Faction:
    """With a new name, leader, want and offer, which suit the monsters of the leader's room."""
    own = sorted(
        [room for room in rooms if belongs_to(room, faction)], key=lambda room: room.id != faction.home
    )
    chief = (own and occupant(own[0])) or Monster(name="")

    is_master_dumb = any(
        role_of(room) == "master" and room.monsters and room.monsters[0].monster.wits != WITS[0]
        for room in rooms
    )

    def suits(row: KindsRow) -> bool:
        # What is said of an enemy is worded for a people, and not for one master.
        return is_for(row, chief, decks.book) and bool(faction.enemy or "{enemy}" not in row.text)

    def text(table: str) -> str:
        def is_apt(row: KindsRow) -> bool:
            # The master's enemies are not at his court, and an animal keeps none.
            is_courtly = "{master}" in row.text and (table == "offers" or "{enemy}" in row.text)
            return suits(row) and not (is_courtly and (is_master_dumb or not faction.enemy))

        wishes = (lambda row: row.names and is_apt(row), is_apt)
        row = decks.deal(f"inhabitants.{table}", KindsRow, *wishes, again=True)
        return row.text if row else ""

    leader = decks.deal(
        "inhabitants.leaders",
        LeaderRow,
        lambda row: (row.names or row.kinds) and suits(row),
        suits,
        again=True,
    )
    if own and own[0].keyed:
        leader = None  # The referee's text may have named him.
    return replace(
        faction,
        name=text("faction_names") or f"The {plural(faction.members[0])}",
        leader=leader.name if leader else "",
        leader_text=leader.text if leader else "",
        wants=text("wants"),
        offers=text("offers"),
    )
