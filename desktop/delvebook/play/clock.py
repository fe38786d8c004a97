"""Time underground: turns, breaks, light, rations, and the checks for monsters that come with them."""

from msgspec.structs import replace

from delvebook.characters.character import Character
from delvebook.characters.upkeep import OIL, RATIONS, TORCHES
from delvebook.core.dice import Roller
from delvebook.core.errors import Refusal
from delvebook.core.rulebook import Rulebook
from delvebook.core.wording import listed
from delvebook.dungeon.level import Mode, Room
from delvebook.play import encounters
from delvebook.play.delve import Clock, Light, place_of
from delvebook.play.session import PlaySession
from delvebook.systems import rule_set
from delvebook.systems.play import TURNS_AN_HOUR, WanderingCheck, lights, usual_wandering_check
from delvebook.systems.play_checks import SPARED, Check, Outcome, Stamina

_FUELS = {"torch": TORCHES, "flask of oil": OIL}
_MISSES = "misses "
_TURNS_BETWEEN = {"turn": 1, "hour": TURNS_AN_HOUR}
"""A recurring encounter of any other period is checked when the referee asks."""


def wandering_check(session: PlaySession) -> WanderingCheck:
    return session.delve.wandering or usual_wandering_check(session.book)


def _after_turn(stamina: Stamina, resting: bool) -> Stamina:
    awake = stamina.awake + 1
    if resting:
        owed = max(0, stamina.breaks_owed - 1)
        return Stamina(awake=awake, breaks_owed=owed, pressed_on=stamina.pressed_on and bool(owed))
    return replace(
        stamina, awake=awake, since_break=stamina.since_break + 1, pressed_on=bool(stamina.breaks_owed)
    )


def _tick(session: PlaySession, resting: bool) -> list[str]:
    clock, told = session.delve.clock, []
    burning = dict(clock.lights)
    for name, light in clock.lights.items():
        if light.lit:
            burning[name] = Light(light.turns_left - 1, lit=light.turns_left > 1)
            told += [f"The {name.lower()} goes out."] if not burning[name].lit else []
    session.update(clock=replace(clock, stamina=_after_turn(clock.stamina, resting), lights=burning))
    return told


def spend_turns(session: PlaySession, turns: int, breaks_owed: int) -> list[str]:
    """The time that an encounter took. Nothing else wanders in meanwhile."""
    told = [line for _ in range(turns) for line in _tick(session, resting=False)]
    stamina = replace(session.stamina, breaks_owed=max(session.stamina.breaks_owed, breaks_owed))
    session.update(clock=replace(session.delve.clock, stamina=stamina))
    return told


def _leave_the_last_fight(session: PlaySession) -> None:
    if fight := session.delve.fight:
        raise Refusal(f"End the encounter first ({fight.title}). Its time is counted then.")
    session.move_on()


def pass_turn(session: PlaySession, roller: Roller, *, resting: bool = False) -> bool:
    """Whether monsters came. If they did, they are in the tracker."""
    _leave_the_last_fight(session)
    heading = f"{session.delve.clock}{': rest' if resting else ''}"
    told = _tick(session, resting)
    clock, check, room = session.delve.clock, wandering_check(session), near_room(session)
    due = clock.since_check + 1 >= check.every
    session.update(clock=replace(clock, since_check=0 if due else clock.since_check + 1))
    between = _TURNS_BETWEEN.get(room.recurring.every, 0) if room and room.recurring else 0
    stirred = bool(room and between and clock.stamina.awake % between == 0 and _stirs(session, room, roller))
    wander = not stirred and due and _wanderers_come(session, roller)
    if resting and not (stirred or wander):
        told += session.rules.after_rest(session)
    told.append("Monsters come." if stirred or wander else "All quiet.")
    session.tell(heading, Outcome(" ".join(told)), roller)
    _meet(session, room if stirred else None, wander, roller)
    return stirred or wander


def aftermath(session: PlaySession) -> list[Check]:
    """What is still to be done after a fight, which may take a turn of rest."""
    return session.rules.aftermath(session, lambda roller: pass_turn(session, roller, resting=True))


def _meet(session: PlaySession, room: Room | None, wanderers: bool, roller: Roller) -> None:
    if room and room.recurring and room.recurring.monsters:
        encounters.enter_room(session, room.id, roller)
    elif wanderers and session.level and session.level.table:
        encounters.meet_wanderers(session, roller)


def _wanderers_come(session: PlaySession, roller: Roller) -> bool:
    chance = wandering_check(session).chance
    return (
        chance > 0 and roller.die(6, f"Wanderers (on {7 - chance}{'+' if chance > 1 else ''})") > 6 - chance
    )


def check_for_wanderers(session: PlaySession, roller: Roller) -> None:
    """An extra check, as for a door that is bashed in."""
    come = _wanderers_come(session, roller)
    session.tell("Wandering check", Outcome("Monsters come." if come else "All quiet."), roller)
    _meet(session, None, come, roller)


def recurring_rooms(session: PlaySession) -> list[Room]:
    rooms = session.records.all(Room, session.level.id) if session.level else []
    return [room for room in rooms if room.mode is Mode.RECURRING and room.recurring]


def near_room(session: PlaySession) -> Room | None:
    room = session.records.find(Room, session.delve.near_room_id)
    here = room and session.level and room.owner_id == session.level.id
    return room if here and room and room.mode is Mode.RECURRING else None


def chance_now(session: PlaySession, room: Room) -> int:
    if (recurring := room.recurring) is None:
        return 0
    misses = session.marks.get(_MISSES + room.id, 0) * recurring.cumulative
    return min(recurring.die, recurring.chance * (1 + misses))


def _stirs(session: PlaySession, room: Room, roller: Roller) -> bool:
    if room.recurring is None:
        return False
    stirs = roller.chance(chance_now(session, room), room.recurring.die, f"Room {room.key} stirs")
    if room.recurring.cumulative:
        session.mark(_MISSES + room.id, 0 if stirs else session.marks.get(_MISSES + room.id, 0) + 1)
    return stirs


def check_near_room(session: PlaySession, roller: Roller) -> None:
    if (room := near_room(session)) is None:
        raise Refusal("Choose the recurring encounter that the party is near.")
    stirs = _stirs(session, room, roller)
    session.tell(place_of(room), Outcome("Monsters come." if stirs else "All quiet."), roller)
    _meet(session, room if stirs else None, False, roller)


def _spent(member: Character, supply: str, book: Rulebook) -> Character | None:
    """With one fewer of a supply, or None if he carries none."""
    rules = rule_set(member.system)
    hero = rules.hero(member)
    if not rules.upkeep.supplies(hero, book).get(supply):
        return None
    return rules.with_hero(member, rules.upkeep.with_supply(hero, book, supply, -1))


def toggle_light(session: PlaySession, name: str) -> None:
    """A light that is spent takes new fuel from the bearer's sheet or, failing that, from another's."""
    light = session.delve.clock.lights.get(name, Light())
    if light.turns_left:
        session.set_light(name, replace(light, lit=not light.lit))
        return
    row = next(row for row in lights(session.book) if row.name == name)
    session.set_light(name, Light(row.turns, lit=True))
    source = f"No sheet shows a {row.fuel}." if session.members else ""
    for member in sorted(session.living, key=lambda each: each != session.bearer):
        if after := _spent(member, _FUELS.get(row.fuel, row.fuel), session.book):
            session.put(after)
            source = f"{member.name} has one {row.fuel} fewer."
            break
    session.tell(name, Outcome(f"Lit, for {row.turns} turns. {source}".strip()))


def camp(session: PlaySession, roller: Roller) -> None:
    """A meal and a night's sleep. The lights are put out first."""
    _leave_the_last_fight(session)
    clock, hungry = session.delve.clock, []
    living = session.living
    for member in living:
        if after := _spent(member, RATIONS, session.book):
            session.put(after)
        else:
            hungry.append(member.name)
    dark = {name: replace(light, lit=False) for name, light in clock.lights.items()}
    session.update(clock=Clock(day=clock.day + 1, lights=dark))
    told = ["A day’s rations are eaten."] if len(hungry) < len(living) or not living else []
    told += [f"No rations on the sheet: {listed(hungry)}."] if hungry else []
    told += session.rules.after_night(session, roller)
    session.tell(f"Night {clock.day}", Outcome(" ".join(told)), roller)


def start_afresh(session: PlaySession) -> None:
    """A save against death that has been made still stands."""
    spared = {key: total for key, total in session.marks.items() if key.startswith(SPARED)}
    session.update(clock=Clock(), marks=spared, near_room_id="")
    session.move_on()
