"""Time underground: turns, breaks, light, rations, and the checks for monsters that come with them."""

from msgspec.structs import replace

from delvebook.dice import Roller
from delvebook.errors import Refusal
from delvebook.play import encounters
from delvebook.play.delve import Clock, Light
from delvebook.play.sitting import Sitting
from delvebook.play.skirmish import place_of
from delvebook.stocking.level import Mode, Room
from delvebook.systems.play import RATIONS, TURNS_AN_HOUR, WanderingCheck, lights, usual_wandering_check
from delvebook.systems.play_checks import FLEETING, Outcome, Stamina
from delvebook.wording import listed

_MISSES = "misses "
_TURNS_BETWEEN = {"turn": 1, "hour": TURNS_AN_HOUR}
"""A recurring encounter of any other period is checked when the referee asks."""


def wandering_check(sitting: Sitting) -> WanderingCheck:
    return sitting.delve.wandering or usual_wandering_check(sitting.book)


def _after_turn(stamina: Stamina, resting: bool) -> Stamina:
    awake = stamina.awake + 1
    if resting:
        owed = max(0, stamina.breaks_owed - 1)
        return Stamina(awake=awake, breaks_owed=owed, pressed_on=stamina.pressed_on and bool(owed))
    return replace(
        stamina, awake=awake, since_break=stamina.since_break + 1, pressed_on=bool(stamina.breaks_owed)
    )


def _tick(sitting: Sitting, resting: bool) -> list[str]:
    clock, told = sitting.delve.clock, []
    burning = dict(clock.lights)
    for name, light in clock.lights.items():
        if light.lit:
            burning[name] = Light(light.turns_left - 1, lit=light.turns_left > 1)
            told += [f"The {name.lower()} goes out."] * (not burning[name].lit)
    sitting.update(clock=replace(clock, stamina=_after_turn(clock.stamina, resting), lights=burning))
    return told


def spend_turns(sitting: Sitting, turns: int, breaks_owed: int) -> list[str]:
    """The time that an encounter took. Nothing else wanders in meanwhile."""
    told = [line for _ in range(turns) for line in _tick(sitting, resting=False)]
    stamina = replace(sitting.stamina, breaks_owed=max(sitting.stamina.breaks_owed, breaks_owed))
    sitting.update(clock=replace(sitting.delve.clock, stamina=stamina))
    return told


def _leave_the_last_fight(sitting: Sitting) -> None:
    if fight := sitting.delve.fight:
        raise Refusal(f"End the encounter first ({fight.title}). Its time is counted then.")
    sitting.forget_marks(*FLEETING)


def pass_turn(sitting: Sitting, roller: Roller, *, resting: bool = False) -> bool:
    """Whether monsters came. If they did, they are in the tracker."""
    _leave_the_last_fight(sitting)
    heading = f"{sitting.delve.clock}{': rest' * resting}"
    told = _tick(sitting, resting)
    clock, check, room = sitting.delve.clock, wandering_check(sitting), near_room(sitting)
    due = clock.since_check + 1 >= check.every
    sitting.update(clock=replace(clock, since_check=0 if due else clock.since_check + 1))
    between = _TURNS_BETWEEN.get(room.recurring.every, 0) if room and room.recurring else 0
    stirred = bool(room and between and clock.stamina.awake % between == 0 and _stirs(sitting, room, roller))
    wander = not stirred and due and _wanderers_come(sitting, roller)
    if resting and not (stirred or wander):
        told += sitting.rules.after_rest(sitting)
    told.append("Monsters come." if stirred or wander else "All quiet.")
    sitting.tell(heading, Outcome(" ".join(told)), roller)
    _meet(sitting, room if stirred else None, wander, roller)
    return stirred or wander


def _meet(sitting: Sitting, room: Room | None, wanderers: bool, roller: Roller) -> None:
    if room and room.recurring and room.recurring.monsters:
        encounters.enter_room(sitting, room.id, roller)
    elif wanderers and sitting.level and sitting.level.table:
        encounters.meet_wanderers(sitting, roller)


def _wanderers_come(sitting: Sitting, roller: Roller) -> bool:
    chance = wandering_check(sitting).chance
    return chance > 0 and roller.die(6, f"Wanderers (on {7 - chance}{'+' * (chance > 1)})") > 6 - chance


def check_for_wanderers(sitting: Sitting, roller: Roller) -> None:
    """An extra check, as for a door that is bashed in."""
    come = _wanderers_come(sitting, roller)
    sitting.tell("Wandering check", Outcome("Monsters come." if come else "All quiet."), roller)
    _meet(sitting, None, come, roller)


def recurring_rooms(sitting: Sitting) -> list[Room]:
    rooms = sitting.records.all(Room, sitting.level.id) if sitting.level else []
    return [room for room in rooms if room.mode is Mode.RECURRING and room.recurring]


def near_room(sitting: Sitting) -> Room | None:
    room = sitting.records.find(Room, sitting.delve.near_room_id)
    here = room and sitting.level and room.owner_id == sitting.level.id
    return room if here and room and room.mode is Mode.RECURRING else None


def chance_now(sitting: Sitting, room: Room) -> int:
    if (recurring := room.recurring) is None:
        return 0
    misses = sitting.marks.get(_MISSES + room.id, 0) * recurring.cumulative
    return min(recurring.die, recurring.chance * (1 + misses))


def _stirs(sitting: Sitting, room: Room, roller: Roller) -> bool:
    if room.recurring is None:
        return False
    stirs = roller.chance(chance_now(sitting, room), room.recurring.die, f"Room {room.key} stirs")
    if room.recurring.cumulative:
        sitting.mark(_MISSES + room.id, 0 if stirs else sitting.marks.get(_MISSES + room.id, 0) + 1)
    return stirs


def check_near_room(sitting: Sitting, roller: Roller) -> None:
    if (room := near_room(sitting)) is None:
        raise Refusal("Choose the recurring encounter that the party is near.")
    stirs = _stirs(sitting, room, roller)
    sitting.tell(place_of(room), Outcome("Monsters come." if stirs else "All quiet."), roller)
    _meet(sitting, room if stirs else None, False, roller)


def toggle_light(sitting: Sitting, name: str) -> None:
    """A light that is spent takes new fuel from the bearer's sheet or, failing that, from another's."""
    light = sitting.delve.clock.lights.get(name, Light())
    if light.turns_left:
        sitting.set_light(name, replace(light, lit=not light.lit))
        return
    row = next(row for row in lights(sitting.book) if row.name == name)
    sitting.set_light(name, Light(row.turns, lit=True))
    source = f"No sheet shows a {row.fuel}." * bool(sitting.members)
    for member in sorted(sitting.members, key=lambda each: each != sitting.bearer):
        if after := sitting.rules.spent(member, row.fuel, sitting.book):
            sitting.put(after)
            source = f"{member.name} has one {row.fuel} fewer."
            break
    sitting.tell(name, Outcome(f"Lit, for {row.turns} turns. {source}".strip()))


def camp(sitting: Sitting, roller: Roller) -> None:
    """A meal and a night's sleep. The lights are put out first."""
    _leave_the_last_fight(sitting)
    clock, hungry = sitting.delve.clock, []
    living = [member for member in sitting.members if not member.dead]
    for member in living:
        if after := sitting.rules.spent(member, RATIONS, sitting.book):
            sitting.put(after)
        else:
            hungry.append(member.name)
    dark = {name: replace(light, lit=False) for name, light in clock.lights.items()}
    sitting.update(clock=Clock(day=clock.day + 1, lights=dark))
    told = ["A day’s rations are eaten."] * (len(hungry) < len(living) or not living)
    told += [f"No rations on the sheet: {listed(hungry)}."] * bool(hungry)
    told += sitting.rules.after_night(sitting, roller)
    sitting.tell(f"Night {clock.day}", Outcome(" ".join(told)), roller)


def start_afresh(sitting: Sitting) -> None:
    sitting.update(clock=Clock(), marks={}, near_room_id="")
