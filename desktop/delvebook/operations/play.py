"""The edits of play: the party, the clock, encounters and rolls. Each works in a fresh `PlaySession`."""

from collections.abc import Sequence

from msgspec.structs import replace

from delvebook.characters.character import Character
from delvebook.core.dice import Roller
from delvebook.core.records import Change
from delvebook.operations.arrivals import add_characters
from delvebook.play import clock, encounters, ending, fights
from delvebook.play.clock import aftermath
from delvebook.play.log import RollLog, free_roll
from delvebook.play.session import PlaySession
from delvebook.systems.play import WanderingCheck
from delvebook.systems.play_checks import Answers, Check, Outcome, standing


def choose_party(at: PlaySession, roller: Roller, party: Sequence[Character]) -> Change:
    at.choose_party(party)
    return at.change("Choose the party")


def keep_party(at: PlaySession, party: Sequence[Character]) -> Change:
    """Adds them to the campaign. They are the party in play too, unless there is one."""
    change = add_characters(party)
    if at.unburied_ids or at.fight:
        return change
    return replace(change, put=[*change.put, replace(at.delve, party=tuple([each.id for each in party]))])


def pass_turn(at: PlaySession, roller: Roller, *, resting: bool = False) -> Change:
    clock.pass_turn(at, roller, resting=resting)
    return at.change("Rest a turn" if resting else "Pass a turn")


def camp(at: PlaySession, roller: Roller) -> Change:
    clock.camp(at, roller)
    return at.change("Eat and sleep")


def reset_clock(at: PlaySession, roller: Roller) -> Change:
    clock.start_afresh(at)
    return at.change("Reset the clock")


def toggle_light(at: PlaySession, roller: Roller, name: str) -> Change:
    clock.toggle_light(at, name)
    return at.change(f"{'Light' if at.delve.clock.lights[name].lit else 'Put out'} the {name.lower()}")


def hand_over_light(at: PlaySession, roller: Roller, bearer_id: str) -> Change:
    at.update(bearer_id=bearer_id)
    return at.change("Hand over the light")


def set_wandering_check(at: PlaySession, roller: Roller, check: WanderingCheck) -> Change:
    at.update(wandering=check)
    return at.change("Change the wandering check", merge_key="wandering")


def check_for_wanderers(at: PlaySession, roller: Roller) -> Change:
    clock.check_for_wanderers(at, roller)
    return at.change("Check for wanderers")


def set_near_room(at: PlaySession, roller: Roller, room_id: str) -> Change:
    at.update(near_room_id=room_id)
    return at.change("Change what is near")


def check_near_room(at: PlaySession, roller: Roller) -> Change:
    clock.check_near_room(at, roller)
    return at.change("Check a recurring encounter")


def meet_wanderers(at: PlaySession, roller: Roller) -> Change:
    encounters.meet_wanderers(at, roller)
    return at.change("Roll wandering monsters")


def run_encounter(at: PlaySession, roller: Roller, room_id: str) -> Change:
    encounters.enter_room(at, room_id, roller)
    return at.change("Run an encounter")


def roll_surprise(at: PlaySession, roller: Roller, *, party: bool, monsters: bool) -> Change:
    encounters.open_encounter(at, roller, party=party, monsters=monsters)
    return at.change("Roll surprise")


def next_round(at: PlaySession, roller: Roller) -> Change:
    encounters.next_round(at, roller)
    return at.change(f"Begin round {at.round_number}")


def next_step(at: PlaySession, roller: Roller) -> Change:
    """The round's next phase or, after its last, the next round."""
    if not at.fight_in_hand().has_more_steps:
        return next_round(at, roller)
    encounters.next_step(at)
    return at.change("Go on in the round", merge_key="round")


def harm(at: PlaySession, roller: Roller, ids: Sequence[str], points: int) -> Change:
    """Healing is a negative number of points."""
    harmed = [at.harm(at.combatant(each), points) for each in ids]
    for after in harmed:
        state = f"is {after.out}" if after.out else f"has {after.hp} hp"
        at.tell("", Outcome(f"{after.name} {'takes' if points > 0 else 'regains'} {abs(points)} and {state}"))
    return at.change(f"{'Wound' if points > 0 else 'Heal'} {fights.names_of(harmed)}")


def set_state(at: PlaySession, roller: Roller, ids: Sequence[str], state: str) -> Change:
    marked = [at.combatant(each) for each in ids]
    for who in marked:
        at.set_state(who, state)
    return at.change(f"Mark {fights.names_of(marked)} {state or 'able to act'}")


def all_attack(at: PlaySession, roller: Roller, ids: Sequence[str], target_ids: Sequence[str]) -> Change:
    name = f"Attack by {fights.names_of(standing([at.combatant(each) for each in ids]))}"
    at.tell(name, fights.all_attack(at, ids, target_ids, roller))
    return at.change(name)


def all_save(at: PlaySession, roller: Roller, ids: Sequence[str], save: Check) -> tuple[Change, list[str]]:
    """Gives the ids of those who failed, too."""
    outcome, failed = fights.all_save(at, ids, save.key, roller)
    at.tell(save.label, outcome)
    return at.change(save.label), failed


def breathe(at: PlaySession, roller: Roller, monster_id: str, target_ids: Sequence[str]) -> Change:
    name = f"{at.combatant(monster_id).name} breathes"
    at.tell(name, fights.breathe(at, monster_id, target_ids, roller))
    return at.change(name)


def see_to_aftermath(at: PlaySession, roller: Roller, place: int) -> Change:
    check = aftermath(at)[place]
    at.perform("", check, {}, roller)
    return at.change(check.label)


def end_encounter(at: PlaySession, roller: Roller, how: ending.Ending) -> Change:
    ending.end_encounter(at, how)
    return at.change("End the encounter")


def roll_check(
    at: PlaySession, roller: Roller, whose: str, check: Check, answers: Answers
) -> tuple[Change, Outcome]:
    """A check is bound to the session that listed it, which is left clean for the check's sequels."""
    name = ": ".join(filter(None, (whose, check.label)))
    return at.attempt(name, lambda: at.perform(whose, check, answers, roller))


def roll_dice(at: PlaySession, roller: Roller, expression: str) -> Change:
    at.tell("", free_roll(expression, roller), roller)
    return at.change("Roll dice")


def clear_log(at: PlaySession, roller: Roller) -> Change:
    return Change("Clear the log", [RollLog()])
