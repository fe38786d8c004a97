"""Running away: whether the party can, whether it is followed, and what it can throw down."""

import re

from msgspec import Struct

from delvebook.core.dice import Breakdown, Roller, Term
from delvebook.core.rulebook import Rulebook
from delvebook.core.wording import listed
from delvebook.systems.play_checks import (
    CHASED,
    MODIFIER,
    Answers,
    Check,
    CheckInput,
    Opening,
    Outcome,
    Scene,
    situation,
    standing,
)
from delvebook.systems.solstice import delving
from delvebook.systems.solstice.profile import Profile

TOO_CLOSE_FT = 20


class Way(Struct, frozen=True):
    way: str
    chance: int


class Distraction(Struct, frozen=True):
    wits: str
    food: int
    treasure: int


def ways(book: Rulebook) -> tuple[Way, ...]:
    return book.rows("play.pursuit", Way)


def distractions(book: Rulebook) -> tuple[Distraction, ...]:
    return book.rows("play.distraction", Distraction)


def may_flee(opening: Opening) -> bool:
    return not opening.party_surprised or opening.monsters_surprised or opening.distance_ft > TOO_CLOSE_FT


def _pace_note(scene: Scene) -> str:
    paces = {
        each.name: delving.paces(delving.move(Profile.at(scene, each.id)).total).pursuit
        for each in standing(scene.party)
    }
    if laden := [name for name, pace in paces.items() if not pace]:
        return f"Too heavily laden to run: {listed(laden)}."
    return f"The party runs {min(filter(None, paces.values()))} ft a turn." if paces else ""


def pursuit_check(scene: Scene) -> Check:
    def run(answers: Answers, roller: Roller) -> Outcome:
        way = ways(scene.book)[answers["way"]]
        scene.mark(CHASED, 1)
        certain = way.chance in (0, 6)
        follows = way.chance == 6 if certain else roller.chance(way.chance, 6, "They follow")
        return Outcome("They follow" if follows else "They give up", way.way if certain else "")

    cornered = scene.opening and scene.round_number <= 1 and not may_flee(scene.opening)
    note = ("Surprised and this close, the party cannot flee yet. " if cornered else "") + _pace_note(scene)
    asks = [CheckInput("way", "The party goes", options=tuple([row.way for row in ways(scene.book)]))]
    return Check("pursuit", "Pursuit", run, asks, "Encounter", "d6", f"{note} Burning oil may deter.".strip())


def distraction_check(scene: Scene) -> Check:
    rows = distractions(scene.book)

    def run(answers: Answers, roller: Roller) -> Outcome:
        row = rows[answers["wits"]]
        stopped = roller.chance((row.food, row.treasure)[answers["bait"]], 10, "They stop for it")
        return Outcome("They stop for it" if stopped else "They ignore it")

    met = [each.wits for each in standing(scene.monsters)]
    wits = next((place for place, row in enumerate(rows) if row.wits in met), 0)
    asks = [
        CheckInput("bait", "The party drops", options=("Food", "Treasure")),
        CheckInput("wits", "The monsters are", wits, tuple([row.wits.capitalize() for row in rows])),
    ]
    note = "Treasure must glitter to stop the non-intelligent."
    return Check("distraction", "Distraction", run, asks, "Encounter", "d10", note)


def morale_check(scene: Scene) -> Check:
    """Supplied, on the bands of the henchmen's table. Each kind takes the modifier that its entry prints."""

    def run(answers: Answers, roller: Roller) -> Outcome:
        verdicts, workings = [], []
        for name, kind in {each.species: each for each in standing(scene.monsters)}.items():
            if "no morale" in kind.notes.lower() or kind.wits == "non-intelligent":
                verdicts.append(f"{name}: never checks")
                continue
            printed = re.search(r"([+-]\d) morale", kind.notes, re.ASCII)
            own = Term(name.lower(), int(printed[1]) if printed else 0)
            total = Breakdown.sum(
                Term("rolled", roller.roll("2d6", f"Morale: {name}")), own, situation(answers)
            )
            result = (
                "flees or surrenders" if total.total <= 5 else "wavers" if total.total <= 8 else "fights on"
            )
            verdicts.append(f"{name}: {result}")
            workings.append(str(total))
        return Outcome("; ".join(verdicts), ". ".join(workings))

    note = "Delvebook supplies this: 5 or less breaks, 6 to 8 wavers, and 9 or more fights on."
    return Check("morale", "Morale", run, [MODIFIER], "Encounter", "2d6", note)
