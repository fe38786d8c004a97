"""Saves, dungeon tasks, turning and morale, rolled against the sheet's own figures."""

from collections.abc import Sequence
from typing import NamedTuple

from msgspec import Struct
from msgspec.structs import replace

from delvebook.characters.figures import figure
from delvebook.core.dice import Breakdown, Roller, Term
from delvebook.core.errors import Refusal
from delvebook.core.rulebook import Rulebook
from delvebook.systems.play import judge_save, save_check
from delvebook.systems.play_checks import (
    MODIFIER,
    Answers,
    Check,
    CheckInput,
    Combatant,
    Outcome,
    Scene,
    situation,
)
from delvebook.systems.solstice import casting, combat, delving, hiring, magic
from delvebook.systems.solstice.play.blows import TURNED
from delvebook.systems.solstice.play.style_points import one_die
from delvebook.systems.solstice.profile import Profile, held_to

MOST_HELPERS = 2
TURNED_DICE = 2


class TaskRules(Struct, frozen=True):
    name: str
    anyone: bool = False
    """It is on no sheet, since race and class do not alter it."""
    chance: int | None = None
    helpers: bool = False
    listener: bool = False
    on_a_six: str = ""
    note: str = ""


class Save(NamedTuple):
    target: int
    changes: Sequence[Term]


def task_rules(book: Rulebook) -> dict[str, TaskRules]:
    return {row.name: row for row in book.rows("play.tasks", TaskRules)}


def judge_secretly(natural: int, true: Save, known: Save) -> tuple[bool, Outcome]:
    """S60: the true numbers decide, and the working shows those on the sheet."""
    saved, outcome = judge_save(natural, true.target, *true.changes)
    shown = judge_save(natural, known.target, *known.changes)[1].working
    return saved, replace(
        outcome, working=shown, referee_working="" if shown == outcome.working else outcome.working
    )


def save_checks(who: Combatant, scene: Scene, hero: Profile) -> list[Check]:
    known = hero.as_players_know()
    shield = combat.shield_save_bonus(known)

    def check(name: str, target: Breakdown) -> Check:
        def run(answers: Answers, roller: Roller) -> Outcome:
            def save(of: Profile) -> Save:
                helps = answers.get("shield", name == "Breath")
                shielded = Term("magic shield", combat.shield_save_bonus(of) * helps)
                return Save(combat.saves(of)[name].total, (shielded, situation(answers)))

            return one_die(
                who,
                scene,
                roller,
                lambda dice: dice.die(20, f"Save vs {name}"),
                lambda natural, _: judge_secretly(natural, save(hero), save(known)),
            )

        key = f"save:{name}"
        shown = None if who.monster else figure(name, target, key, "{}+")
        plain = save_check(key, f"Save vs {name}", target.total, shown, str(target))
        helps = CheckInput("shield", f"The shield can help ({shield:+})", int(name == "Breath"))
        return replace(plain, run=run, asks=[helps, MODIFIER] if shield else [MODIFIER])

    return [check(name, target) for name, target in combat.saves(known).items()]


def task_checks(who: Combatant, scene: Scene, hero: Profile) -> list[Check]:
    rules = task_rules(scene.book)
    checks = [
        replace(_task_check(who, scene, task, rules.get(task.name, TaskRules(task.name))), figure=task.figure)
        for task in delving.tasks(hero)
    ]
    for row in rules.values():
        if row.anyone:
            task = delving.Task(
                row.name, Breakdown.sum(Term("base", row.chance or 0)), row.chance is not None
            )
            checks.append(_task_check(who, scene, task, row))
    return checks


def _task_check(who: Combatant, scene: Scene, task: delving.Task, rules: TaskRules) -> Check:
    def chance_in_six(answers: Answers) -> Breakdown:
        standing = [Term("on the sheet", task.worked.total)] if task.worked.overridden else task.worked.terms
        terms = [*standing, Term("helpers", answers.get("helpers", 0)), situation(answers)]
        if rules.listener:
            terms = [Term(term.reason, -term.amount) for term in terms]
        if not task.in_six:
            terms.insert(0, Term("base", answers["chance"]))
        return Breakdown.sum(*held_to(0, max(5, task.worked.total * task.worked.overridden), *terms))

    def run(answers: Answers, roller: Roller) -> Outcome:
        chance = chance_in_six(answers)
        needs = f"{'the listener ' if rules.listener else ''}needs {chance.total} or less"
        needs += f" ({chance.parts})" if chance.terms[1:] else ""

        def judge(face: int, _: Roller) -> tuple[bool, Outcome]:
            under, working = face <= chance.total, f"Rolled {face}; {needs}"
            if rules.listener:
                return not under, Outcome("Heard" if under else "Not heard", working)
            mishap = f"Fails on a 6: {rules.on_a_six or 'the referee may add a mishap'}"
            return under, Outcome("Succeeds" if under else mishap if face == 6 else "Fails", working)

        better = max if rules.listener else min
        return one_die(who, scene, roller, lambda dice: dice.die(6, task.name), judge, better)

    asks = [CheckInput("helpers", "Helpers", bounds=(0, MOST_HELPERS))] if rules.helpers else []
    value, note = task.figure.value, rules.note
    if not task.in_six:
        wording, usual = ("Listener’s chance in 6", 1) if rules.listener else ("Chance in 6", 2)
        asks.append(CheckInput("chance", wording, usual, bounds=(0, 5)))
        chance = chance_in_six({"chance": usual, MODIFIER.key: 0}).total
        value = f"≈{6 - chance if rules.listener else chance} in 6"
        note = f"{note} The referee sets this chance; unless he does, its base is {usual} in 6.".strip()
    return Check(f"task:{task.name}", task.name, run, [*asks, MODIFIER], "Dungeon tasks", value, note)


def turning_checks(who: Combatant, scene: Scene, hero: Profile) -> Sequence[Check]:
    if (turning := casting.turning(hero)) is None:
        return ()
    foes, shaman = list(turning.needs), hero.career("Shaman") is not None
    water = next((item for item in hero.hero.carried if item.ware.name == "Holy Water"), None)

    def run(answers: Answers, roller: Roller) -> Outcome:
        if turning.modifier is None:
            raise Refusal(f"{who.name} needs a {turning.symbol} for that. Add one to the gear.")
        foe, poured, symbol = foes[answers["foe"]], answers.get("water", 0), turning.modifier
        needs = turning.needs[foe]
        if poured and water:
            scene.put_hero(who.id, magic.use_one(hero.hero, water.id))

        def driven_off(dice: Roller, working: str) -> Outcome:
            rolled = Term(f"{TURNED_DICE}d6", dice.roll(f"{TURNED_DICE}d6", "How many"))
            number = Breakdown.sum(rolled, Term("holy water", TURNED_DICE * poured))
            verb = "Turns" if needs != "D" else "Banishes" if shaman else "Destroys"
            return Outcome(f"{verb} up to {number.total} ({foe})", f"{working}. Number {number}")

        if not needs.isdecimal():
            beyond = Outcome(f"No effect ({foe})", "Beyond this level’s power")
            return driven_off(roller, "No roll needed") if needs in "TD" else beyond

        def judge(rolled: int, dice: Roller) -> tuple[bool, Outcome]:
            total = Breakdown.sum(Term("rolled", rolled), Term("wooden cross", symbol), situation(answers))
            working = f"{total}; needs {needs}"
            if total.total < int(needs):
                return False, Outcome(f"Fails ({foe})", working)
            return True, driven_off(dice, working)

        return one_die(who, scene, roller, lambda dice: dice.roll("2d6", turning.title), judge)

    met = scene.foes_of(who)
    likeliest = next((place for place, foe in enumerate(foes) if any(each.is_a(foe) for each in met)), 0)
    if shaman and met:
        likeliest = max(1, min(len(foes), met[0].hit_dice.dice)) - 1
    asks = [CheckInput("foe", "Against", likeliest, tuple([f"{foe} ({turning.needs[foe]})" for foe in foes]))]
    asks += [CheckInput("water", "Pour a vial of holy water")] if not shaman else []
    note = f"Keeps them 30 ft off while nothing else is done. If attacked, they strike back at {TURNED}."
    return [Check("turn", turning.title, run, [*asks, MODIFIER], "Powers", "2d6", note)]


def morale_checks(scene: Scene, hero: Profile) -> Sequence[Check]:
    if (loyalty := hero.hero.loyalty) is None:
        return ()

    def run(answers: Answers, roller: Roller) -> Outcome:
        total, result = hiring.check_morale(scene.book, loyalty.total, answers[MODIFIER.key], roller)
        return Outcome(
            result, "Loyalty is a secret", referee_working=str(total or "Loyalty settles it, with no roll")
        )

    note = "In peril, and after a hard adventure."
    return [Check("loyalty", "Morale", run, [MODIFIER], "Other", "2d6", note)]
