"""Stanching wounds, in the turn after a fight (S41)."""

from delvebook.core.dice import Roller
from delvebook.core.wording import listed
from delvebook.systems.play_checks import (
    HURT,
    RETRY,
    UNBOUND,
    Answers,
    Check,
    CheckInput,
    Combatant,
    Outcome,
    Rest,
    Scene,
)
from delvebook.systems.solstice.play import style_points

STANCHED, _BEST = "1d3+1", 4
_NOTE = f"A full turn, straight after the fight, or never: {STANCHED} hp, up to what the fight took."
_ATTACKED = CheckInput("attacked", "Attacked during the turn (1 hp)")
_ROLLED, _LEFT = f"{RETRY}stanched ", f"{RETRY}unstanched "
"""With a character's id: his best roll, and what a better one could still give back."""


def _bind(who: Combatant, scene: Scene, regained: int, rolled: int, left: int) -> str:
    scene.harm(who, -regained)
    could_gain = rolled < _BEST and left > 0
    scene.mark(_ROLLED + who.id, rolled * could_gain)
    scene.mark(_LEFT + who.id, left * could_gain)
    return f"{who.name} regains {regained}"


def _stanch(who: Combatant, scene: Scene, lost: int, attacked: bool, roller: Roller) -> str:
    rolled = 1 if attacked else roller.roll(STANCHED, f"{who.name} stanches")
    most = min(lost, who.most_hp - who.hp)
    regained = min(rolled, most)
    told = _bind(who, scene, regained, rolled, 0 if attacked else most - rolled)
    scene.mark(HURT + who.id, 0)
    scene.let_wounds_set(who)
    return told


def second_try(who: Combatant, scene: Scene) -> list[Check]:
    rolled, left = (scene.marks.get(kind + who.id, 0) for kind in (_ROLLED, _LEFT))

    def again(roller: Roller) -> Outcome:
        best = max(rolled, roller.roll(STANCHED, f"{who.name} stanches"))
        more = min(left, best - rolled)
        return Outcome(f"{_bind(who, scene, more, best, left - more)} more")

    return style_points.reroll(who, scene, again, f"stanching, {who.name}") if left else []


def own_stanching(who: Combatant, scene: Scene) -> list[Check]:
    def run(answers: Answers, roller: Roller) -> Outcome:
        told = _stanch(who, scene, answers["lost"], bool(answers["attacked"]), roller)
        return Outcome(told, sequels=lambda: second_try(who, scene))

    wounds = min(who.most_hp - who.hp, scene.marks.get(UNBOUND + who.id, 0))
    if not who.can_be_healed or wounds <= 0:
        return []
    lost = CheckInput(
        "lost", "Lost in this fight", min(wounds, scene.marks.get(HURT + who.id, wounds)), bounds=(0, wounds)
    )
    return [Check("stanch", "Stanch wounds", run, [lost, _ATTACKED], "Wounds", STANCHED, _NOTE)]


def party_stanching(scene: Scene, rest_a_turn: Rest) -> list[Check]:
    hurt = [
        (each, lost)
        for each in scene.party
        if (lost := scene.marks.get(HURT + each.id)) and each.can_be_healed
    ]

    def run(answers: Answers, roller: Roller) -> Outcome:
        attacked = rest_a_turn(roller)
        told = listed([_stanch(each, scene, lost, attacked, roller) for each, lost in hurt])
        return Outcome(f"Monsters come. {told}" if attacked else told)

    return [Check("stanch", "Stanch wounds", run, note=_NOTE)] if hurt else []
