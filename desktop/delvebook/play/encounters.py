"""Meeting monsters: who they are, who is surprised, how far off they are, and what they make of the party."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from msgspec.structs import replace

from delvebook.core.dice import Roller
from delvebook.core.errors import Refusal
from delvebook.core.records import Records
from delvebook.core.rulebook import Rulebook
from delvebook.core.wording import listed
from delvebook.dungeon.level import Level, Mode, Room
from delvebook.dungeon.monster import EVENT, Group, Monster, check
from delvebook.dungeon.room_list import added
from delvebook.play.delve import Creature, Fight, Origin, place_of
from delvebook.play.session import PlaySession
from delvebook.stocking.monsters.groups import GroupRoller, restated
from delvebook.stocking.monsters.table_odds import check_table, roll_row
from delvebook.stocking.room_text import RoomText, group_name
from delvebook.systems import dungeon_rules
from delvebook.systems.play import PlayRules, sighting
from delvebook.systems.play_checks import CHASED, Opening, Outcome

_WORST_REACTION = 2


class Encounter(NamedTuple):
    groups: tuple[Group, ...]
    opening: Opening
    event: str = ""
    """What happens instead, if no monsters come."""


class _Wanderers(GroupRoller):
    in_lair = False

    def groups(self, monster: Monster, roller: Roller) -> tuple[Group, ...]:
        """A rival party that wanders is the one that the key prints."""
        standing = self.level.rivals if monster == self.level.special else ()
        return standing or super().groups(monster, roller)


def names_of(groups: Sequence[Group]) -> str:
    return listed(list(map(group_name, groups)))


def surprise_text(opening: Opening) -> str:
    sides = (["the party"] if opening.party_surprised else []) + (
        ["the monsters"] if opening.monsters_surprised else []
    )
    return ("No surprise", f"Surprised: {''.join(sides)}", "Both sides surprised")[len(sides)]


def opening_text(opening: Opening) -> str:
    reaction = "Attacks on sight" if opening.attacks_on_sight else f"Reaction {opening.reaction}"
    told = f"{surprise_text(opening)}. {opening.distance_ft} ft apart. {reaction}."
    return f"{told} {opening.remark}".strip()


def roll_opening(
    session: PlaySession,
    groups: Sequence[Group],
    roller: Roller,
    *,
    stumbled: bool,
    party: bool,
    monsters: bool,
) -> Opening:
    """`party` and `monsters` say who can be surprised."""
    rules, distances = session.rules, sighting(session.book)
    opening = rules.surprise(session, Opening(stumbled_upon=stumbled), party, monsters, roller)
    close = opening.party_surprised or opening.monsters_surprised
    on_sight = all(dungeon_rules(rules.id).attacks_on_sight(group.monster.wits) for group in groups)
    return replace(
        opening,
        distance_ft=roller.roll(distances.surprised if close else distances.unsurprised, "Distance in feet"),
        reaction=rules.reaction(
            session.book, _WORST_REACTION if on_sight else roller.roll("2d6", "Reaction")
        ).result,
        attacks_on_sight=on_sight,
    )


def _stumbled_upon(rules: PlayRules, roller: Roller) -> bool:
    chance = rules.stumbled_upon_in_ten
    return chance == 10 or roller.chance(chance, 10, "Stumbled upon")


def rolled_ahead(level: Level, book: Rulebook, count: int, seed: int) -> Iterator[Encounter]:
    """For no party in particular. Each has its own dice, so a longer list begins with the shorter."""
    check_table(level, for_rooms=False)
    session, table = PlaySession(Records(), book, system=level.system), _Wanderers(level, book)

    def one(number: int) -> Encounter:
        roller = Roller(seed, "encounter", number)
        row = roll_row(level, roller, for_rooms=False)
        if row.use == EVENT:
            return Encounter((), Opening(), RoomText(level.system, book).entry_line(row).text)
        groups = table.groups(row, roller)
        stumbled = _stumbled_upon(session.rules, roller)
        return Encounter(
            groups, roll_opening(session, groups, roller, stumbled=stumbled, party=True, monsters=stumbled)
        )

    return map(one, range(count))


def as_rooms(level: Level, encounters: Sequence[Encounter]) -> list[Room]:
    """For keeping in a campaign: a numbered entry of the level for each."""
    return [
        replace(
            room,
            mode=Mode.EXEMPT,
            monsters=each.groups,
            has_monster=bool(each.groups),
            notes=each.event or opening_text(each.opening),
        )
        for room, each in zip(added(level, [], len(encounters)), encounters, strict=True)
    ]


def _fight(title: str, origin: Origin, level: Level, groups: Sequence[Group], system: str) -> Fight:
    for group in groups:
        check(group.monster, title)
    if system != level.system:
        groups = [restated(group, dungeon_rules(system)) for group in groups]
    creatures = [
        Creature(number, place, hp)
        for number, group in enumerate(groups)
        for place, hp in enumerate(group.hp_left)
    ]
    return Fight(
        title=title, origin=origin, level_id=level.id, groups=tuple(groups), creatures=tuple(creatures)
    )


def room_fight(session: PlaySession, room: Room, roller: Roller) -> Fight:
    """With the room's own monsters or, for a recurring encounter, a number of them newly rolled."""
    level = session.records.get(Level, room.owner_id)
    origin: Origin = "room"
    groups = room.monsters
    if room.mode is Mode.RECURRING and room.recurring and room.recurring.monsters:
        table, origin = GroupRoller(level, session.book), "recurring"
        entries = [check(monster, place_of(room)) for monster in room.recurring.monsters]
        groups = tuple([group for monster in entries for group in table.groups(monster, roller)])
    if not groups:
        raise Refusal(f"There are no monsters in room {room.key}.")
    return replace(_fight(place_of(room), origin, level, groups, session.system), room_id=room.id)


def stat_lines(session: PlaySession, fight: Fight) -> list[str]:
    room_text = RoomText(session.system, session.book)
    return [str(room_text.group_line(group)) for group in fight.groups]


def _announce(session: PlaySession, fight: Fight, doing: str, roller: Roller) -> None:
    if dice := session.untold(roller):
        session.tell("", Outcome("Who comes", dice))
    session.tell(
        fight.title, Outcome(names_of(fight.groups) + doing, " ".join(stat_lines(session, fight))), roller
    )


def _join(session: PlaySession, busy: Fight, comers: Fight, roller: Roller) -> None:
    if comers.origin == "room":
        if comers.room_id in busy.room_ids:
            raise Refusal(f"The monsters of {comers.title} are in the encounter already.")
        span = (comers.room_id, len(busy.groups), len(busy.groups) + len(comers.groups))
        session.update_fight(neighbours=(*busy.neighbours, span))
    added_on = [replace(each, group=each.group + len(busy.groups)) for each in comers.creatures]
    session.update_fight(
        groups=busy.groups + comers.groups,
        creatures=(*busy.creatures, *added_on),
        latecomers=busy.latecomers + len(comers.groups),
    )
    _announce(session, comers, ", joining the encounter", roller)


def _begin(session: PlaySession, fight: Fight, roller: Roller) -> None:
    if busy := session.delve.fight:
        _join(session, busy, fight, roller)
        return
    session.move_on()
    session.forget_marks(CHASED)
    if session.delve.party:
        session.update(party=session.unburied_ids)
    session.update(fight=fight, level_id=fight.level_id)
    _announce(session, fight, ", hunting the party" if fight.hunting else "", roller)


def enter_room(session: PlaySession, room_id: str, roller: Roller) -> None:
    room = session.records.get(Room, room_id)
    if room.cleared:
        raise Refusal(f"Room {room.key} is marked as cleared. Untick Cleared to run it again.")
    session.update(level_id=room.owner_id)
    _begin(session, room_fight(session, room, roller), roller)


def meet_wanderers(session: PlaySession, roller: Roller) -> None:
    if (level := session.level) is None:
        raise Refusal("Wanderers come from a level’s table. Stock a level first.")
    check_table(level, for_rooms=False)
    row = roll_row(level, roller, for_rooms=False)
    if row.use == EVENT:
        session.tell(
            "Wandering event", Outcome(RoomText(level.system, session.book).entry_line(row).text), roller
        )
        return
    groups = _Wanderers(level, session.book).groups(row, roller)
    fight = _fight("Wandering monsters", "wandering", level, groups, session.system)
    _begin(session, replace(fight, stumbled_upon=_stumbled_upon(session.rules, roller)), roller)


def open_encounter(session: PlaySession, roller: Roller, *, party: bool, monsters: bool) -> None:
    fight = session.fight_in_hand()
    opening = roll_opening(
        session, fight.groups, roller, stumbled=fight.stumbled_upon, party=party, monsters=monsters
    )
    remarks = [opening.remark, *session.rules.consequences(session, opening, roller)]
    opening = replace(opening, remark=" ".join(remarks).strip())
    session.update_fight(opening=opening)
    session.tell("", Outcome(opening_text(opening)), roller)


def next_round(session: PlaySession, roller: Roller) -> None:
    begun = session.rules.next_round(session, session.fight_in_hand().round, roller)
    session.update_fight(round=begun, step=0)
    if roller.log:
        session.tell(f"Round {begun.number}", Outcome(begun.order.capitalize()), roller)


def next_step(session: PlaySession) -> None:
    """The round's next phase or count."""
    fight = session.fight_in_hand()
    session.update_fight(step=fight.step + fight.has_more_steps)
