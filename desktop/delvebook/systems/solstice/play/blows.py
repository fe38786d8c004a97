"""One roll to hit and its damage, whoever makes it (S30)."""

from collections.abc import Callable, Sequence
from typing import NamedTuple

from msgspec import Struct
from msgspec.structs import replace

from delvebook.core.dice import Breakdown, Roller, Term
from delvebook.core.errors import Refusal
from delvebook.core.rulebook import Rulebook
from delvebook.systems.play_checks import (
    Answers,
    Check,
    CheckInput,
    Combatant,
    Damage,
    Outcome,
    Scene,
    dealing,
    faces_text,
    situation,
)
from delvebook.systems.solstice import combat
from delvebook.systems.solstice.play import style_points
from delvebook.systems.solstice.wares import UNARMOURED_AC

BLIND = -4
TURNED = -4
GIANTS = ("giant", "ogre", "troll")
BLIND_ASK = CheckInput("blind", f"Cannot see the target ({BLIND})")


class Cover(Struct, frozen=True):
    name: str
    to_hit: int | None = None

    def __str__(self) -> str:
        return f"{self.name} ({self.to_hit})" if self.to_hit else self.name


def covers(book: Rulebook) -> tuple[Cover, ...]:
    return book.rows("play.cover", Cover)


def cover_ask(book: Rulebook) -> CheckInput:
    return CheckInput("cover", "Missile cover", options=tuple(map(str, covers(book))))


def conditions(answers: Answers, book: Rulebook) -> list[Term]:
    cover = covers(book)[answers.get("cover", 0)]
    if cover.to_hit is None:
        raise Refusal("No missile can hit a target in full cover.")
    return [Term("cover", cover.to_hit), Term("blind", BLIND * answers["blind"]), situation(answers)]


class Bonuses(NamedTuple):
    hit: Sequence[Term]
    """FC, and all else that is added to the d20."""
    damage: Damage | None
    """None if it is written in words, for the referee to judge."""
    adds: Sequence[Term] = ()


class Blow(Struct, frozen=True, kw_only=True):
    scene: Scene
    who: Combatant
    target: Combatant | None
    ac: int
    bonuses: Bonuses
    known: Bonuses | None = None
    """Those that the player knows of. They give the working that he is shown."""
    doubled: str = ""
    """Why the dice are doubled, if they are."""
    halved: str = ""
    aside: str = ""
    next_attack: Callable[[], Sequence[Check]] = tuple
    carries_over: bool = False

    def strike(self, roller: Roller) -> Outcome:
        return self._judged(roller.die(20, "To hit"), roller)

    def _told(
        self, verdict: str, working: Callable[[Bonuses], str], sequels: Callable[[], Sequence[Check]]
    ) -> Outcome:
        shown, true = working(self.known or self.bonuses), working(self.bonuses)
        return Outcome(verdict, shown, sequels, "" if true == shown else true)

    def _judged(self, natural: int, roller: Roller, aside: str = "") -> Outcome:
        def to_hit(bonuses: Bonuses) -> str:
            total = Breakdown.sum(Term("rolled", natural), *bonuses.hit)
            best_hit = 20 - total.total
            reach = f"hits AC {best_hit} or worse" if best_hit <= UNARMOURED_AC else "hits no AC"
            return f"{total}{aside}: {f'a natural {natural}' if natural in (1, 20) else reach}"

        bonus, damage = sum(term.amount for term in self.bonuses.hit), self.bonuses.damage
        if natural >= combat.roll_needed(bonus, self.ac):
            critical = natural == 20 and combat.twenty_doubles(bonus, self.ac)
            reasons = [reason for reason in ("natural 20" if critical else "", self.doubled) if reason]
            if damage is None:
                told = self._told(f"Hits {self._whom}: {self.who.damage}", to_hit, self.next_attack)
                return replace(told, success=True)
            count = damage.dice * 2 ** len(reasons)
            faces = roller.faces(count, damage.sides, "Damage") if count else ()
            return self._wounding(damage, faces, to_hit, reasons)

        def again(dice: Roller) -> Outcome:
            second = dice.die(20, "To hit")
            return self._judged(max(natural, second), dice, f" (the better of {natural} and {second})")

        return self._told(
            f"Misses {self._whom}",
            lambda bonuses: f"{to_hit(bonuses)}.{self.aside}",
            lambda: [*self.next_attack(), *style_points.reroll(self.who, self.scene, again)],
        )

    @property
    def _whom(self) -> str:
        return self.target.name if self.target else f"AC {self.ac}"

    def _wounding(
        self, damage: Damage, faces: tuple[int, ...], to_hit: Callable[[Bonuses], str], doubled: list[str]
    ) -> Outcome:
        def dealt(bonuses: Bonuses) -> Breakdown:
            own = faces[: (bonuses.damage or damage).dice * 2 ** len(doubled)]
            dice = Term("rolled" if len(own) == 1 else f"rolled {faces_text(own)} for", sum(own))
            terms = [dice, Term("bonus", damage.plus)] if own else [Term("flat", damage.plus)]
            return Breakdown.sum(*terms, *bonuses.adds)

        def working(bonuses: Bonuses) -> str:
            worked = dealt(bonuses)
            notes = [f"dice doubled, {reason}" for reason in doubled if faces]
            notes += [self.halved, "a hit does at least 1" if worked.total < 1 else ""]
            return f"{to_hit(bonuses)}. Damage {'; '.join(filter(None, [worked.brief, *notes]))}.{self.aside}"

        points = max(1, dealt(self.bonuses).total // (2 if self.halved else 1))

        def again(roller: Roller) -> Outcome:
            kept = sorted([*faces, roller.die(damage.sides, "Damage")])[1:]
            return self._wounding(damage, tuple(kept), to_hit, doubled)

        def sequels() -> list[Check]:
            first = [self._dealing(self.target, points)] if self.target else self.next_attack()
            could_gain = faces and min(faces) < damage.sides
            offer = style_points.reroll(self.who, self.scene, again, "damage") if could_gain else []
            return [*first, *offer]

        return self._told(f"Hits {self._whom} for {points}", working, sequels)

    def _dealing(self, target: Combatant, points: int) -> Check:
        def then(after: Combatant) -> Sequence[Check]:
            left_over = points - target.hp
            others = [foe for foe in self.scene.foes_of(self.who) if foe.ac >= target.ac]
            if not (self.carries_over and left_over > 0 and others):
                return self.next_attack()

            def carry(answers: Answers, roller: Roller) -> Outcome:
                return self._dealing(others[answers.get("next", 0)], left_over).roll(roller)

            if len(others) == 1:
                return [Check("carry", f"Carry {left_over} over to {others[0].name}", carry, verb="Deal")]
            names = tuple([f"{foe.name} ({foe.hp} hp)" for foe in others])
            which = CheckInput("next", "Adjacent foe", 0, names)
            return [Check("carry", f"Carry {left_over} over", carry, [which], verb="Deal")]

        return dealing(self.scene, target, points, then)
