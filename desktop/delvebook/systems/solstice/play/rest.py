"""Breaks, sleep and weariness underground."""

from delvebook.characters.sheet import Note
from delvebook.core.dice import Term
from delvebook.core.wording import counted
from delvebook.systems.play import SLEPT, TURNS_AN_HOUR
from delvebook.systems.play_checks import HURT, RETRY, SHOT, Combatant, Scene, Stamina

FRESH, TAXED, HEAVILY_TAXED = FATIGUES = (Term("fresh", 0), Term("taxed", -1), Term("heavily taxed", -3))
HOURS_A_DAY = 10
HOURS_TO_HEAVILY_TAXED = HOURS_A_DAY + 2
ROUNDS_A_TURN = 10
BREAKS_AFTER_PURSUIT = 2
REST_NOTES = (
    Note(
        "Breaks",
        f"one turn in {TURNS_AN_HOUR}; {BREAKS_AFTER_PURSUIT} after a chase; "
        f"1 after a fight of over {ROUNDS_A_TURN} rounds. A shorter fight uses up its turn.",
    ),
    Note(
        "Taxed",
        f"{TAXED.amount} to hit and damage, for a break missed or over {HOURS_A_DAY} hours without "
        f"food and sleep.",
    ),
    Note("Heavily taxed", f"{HEAVILY_TAXED.amount}, after {HOURS_TO_HEAVILY_TAXED} hours."),
)


def fatigue(stamina: Stamina) -> Term:
    if stamina.awake > HOURS_TO_HEAVILY_TAXED * TURNS_AN_HOUR:
        return HEAVILY_TAXED
    worn = stamina.awake > HOURS_A_DAY * TURNS_AN_HOUR or stamina.since_break >= TURNS_AN_HOUR
    return TAXED if worn or stamina.pressed_on else FRESH


def fatigue_of(who: Combatant, scene: Scene) -> Term:
    """The clock wearies only those who are with the party, and only since each last slept."""
    if scene.party and all(each.id != who.id for each in scene.party):
        return FRESH
    party = scene.stamina
    awake = party.awake - scene.marks.get(SLEPT + who.id, 0)
    since_break, pressed_on = min(awake, party.since_break), party.pressed_on and awake > 0
    return fatigue(Stamina(awake=awake, since_break=since_break, pressed_on=pressed_on))


def sleep(who: Combatant, scene: Scene) -> None:
    """He wakes fresh, and it is too late to bind wounds, gather missiles or roll anything again."""
    scene.let_wounds_set(who)
    for mark in list(scene.marks):
        if mark.startswith((HURT, RETRY, SHOT)) and who.id in mark.split():
            scene.mark(mark, 0)
    scene.mark(SLEPT + who.id, scene.stamina.awake)


def reminder(stamina: Stamina) -> str:
    if stamina.awake >= HOURS_A_DAY * TURNS_AN_HOUR:
        return "Time to eat and sleep."
    if stamina.breaks_owed:
        return f"{counted(stamina.breaks_owed, 'turn')} of rest owed."
    return "The hour’s break is due." if stamina.since_break >= TURNS_AN_HOUR - 1 else ""


def turns_taken(rounds: int, chased: bool) -> tuple[int, int]:
    """A short fight's breather fits in its own turn."""
    turns = max(-(-rounds // ROUNDS_A_TURN), chased)
    return turns, BREAKS_AFTER_PURSUIT if chased else int(rounds > ROUNDS_A_TURN)
