"""A weapon that takes a round to reload. It is kept track of only while the rounds of a fight are counted."""

from delvebook.systems.play_checks import THIS_FIGHT, Combatant, Outcome, Scene


def _keys(who: Combatant) -> tuple[str, str]:
    """The marks for the round of his last shot, and for the round that he spent in reloading."""
    return f"{THIS_FIGHT}loosed {who.id}", f"{THIS_FIGHT}reloaded {who.id}"


def loose(who: Combatant, scene: Scene) -> None:
    scene.mark(_keys(who)[0], scene.round_number)


def reloading(who: Combatant, scene: Scene) -> Outcome | None:
    """What he does instead of shooting, if he must."""
    (loosed, reloaded), now = _keys(who), scene.round_number
    if 0 < scene.marks.get(loosed, 0) < now:
        scene.mark(loosed, 0)
        scene.mark(reloaded, now)
    if now and scene.marks.get(reloaded) == now:
        return Outcome("Spends this round reloading")
    return None
