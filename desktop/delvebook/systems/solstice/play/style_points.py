"""Style Points at the table: a second roll of one die, and the better stands."""

from collections.abc import Callable, Sequence

from msgspec.structs import replace

from delvebook.characters.character import Entourage, decoded
from delvebook.core.dice import Roller
from delvebook.core.wording import counted
from delvebook.systems.play_checks import Answers, Check, Combatant, Outcome, Scene
from delvebook.systems.solstice.entourage import LORDSHIP_POINTS, add_style_points
from delvebook.systems.solstice.lineup import Company


def _entourage(who: Combatant, scene: Scene) -> Entourage | None:
    return None if who.monster else scene.records.find(Entourage, scene.character(who.id).entourage_id)


def _points(entourage: Entourage) -> int:
    return decoded(entourage, Company).style_points


def reroll(who: Combatant, scene: Scene, again: Callable[[Roller], Outcome], what: str = "") -> list[Check]:
    """The offer of a re-roll, if there is a point to pay for it."""
    entourage = _entourage(who, scene)
    if not entourage or not _points(entourage):
        return []

    def run(answers: Answers, roller: Roller) -> Outcome:
        add_style_points(scene, entourage.id, -1)
        return again(roller)

    label = f"Style Point: re-roll {what}".strip() + f" ({_points(entourage)} left)"
    return [Check(f"style {what}".strip(), label, run, group="Other", costly=True)]


def one_die(
    who: Combatant,
    scene: Scene,
    roller: Roller,
    throw: Callable[[Roller], int],
    judge: Callable[[int, Roller], tuple[bool, Outcome]],
    better: Callable[[int, int], int] = max,
) -> Outcome:
    """`judge` says whether a roll succeeded, and what comes of it. A failure may be rolled again."""

    def settled(face: int, thrown_by: Roller, aside: str) -> Outcome:
        succeeded, outcome = judge(face, thrown_by)

        def again(dice: Roller) -> Outcome:
            second = throw(dice)
            return settled(better(face, second), dice, f" (the better of {face} and {second})")

        def sequels() -> Sequence[Check]:
            return [*outcome.sequels(), *([] if succeeded else reroll(who, scene, again))]

        return replace(outcome, working=outcome.working + aside, sequels=sequels)

    return settled(throw(roller), roller, "")


def award(who: Combatant, scene: Scene) -> list[Check]:
    if (entourage := _entourage(who, scene)) is None:
        return []
    held = _points(entourage)

    def run(answers: Answers, roller: Roller) -> Outcome:
        add_style_points(scene, entourage.id, 1)
        lordship = ", and may claim Lordship for one game" if held + 1 >= LORDSHIP_POINTS else ""
        return Outcome(f"{entourage.name} has {counted(held + 1, 'Style Point')}{lordship}")

    note = f"For a fine deed, death or jest. {LORDSHIP_POINTS} unspent points earn Lordship of the table."
    return [
        Check("award", "Award a Style Point", run, group="Other", value=str(held), note=note, verb="Award")
    ]
