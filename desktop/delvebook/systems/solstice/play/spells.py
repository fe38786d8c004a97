"""Casting a prepared spell, and the rest that brings spells and hit points back."""

from collections.abc import Callable, Sequence
from typing import Literal

from msgspec import Struct
from msgspec.structs import replace

from delvebook.core.dice import Roller
from delvebook.core.errors import Refusal
from delvebook.core.wording import counted
from delvebook.systems.play_checks import (
    Answers,
    Check,
    CheckInput,
    Combatant,
    Outcome,
    Scene,
    dealing,
    healing,
)
from delvebook.systems.solstice import casting, mortality
from delvebook.systems.solstice.hero import Hero
from delvebook.systems.solstice.play.rest import sleep
from delvebook.systems.solstice.profile import Profile

_MOST_OFFERED = 6


class SpellDice(Struct, frozen=True):
    spell: str
    dice: str
    result: str
    """What the total counts."""
    does: Literal["", "damage", "blast", "healing"] = ""
    """A blast does its damage to everyone whom it catches."""
    each_level_past: int | None = None
    """The dice are rolled once for each of the caster's levels past this."""
    plus_levels_past: int | None = None


def _rolled(row: SpellDice, level: int, roller: Roller) -> int:
    times = 1 if row.each_level_past is None else max(1, level - row.each_level_past)
    plus = 0 if row.plus_levels_past is None else max(0, level - row.plus_levels_past)
    dice = row.dice if times == 1 else f"{times}{row.dice.removeprefix('1')}"
    return roller.roll(dice, row.spell) + plus


def _blast(scene: Scene, foes: Sequence[Combatant], points: int) -> list[Check]:
    """After each foe whom it caught, the rest are offered."""

    def others(caught: Combatant) -> list[Check]:
        return _blast(scene, [each for each in foes if each.id != caught.id], points)

    return [dealing(scene, each, points, others) for each in foes[:_MOST_OFFERED]]


def casting_checks(
    who: Combatant, scene: Scene, hero: Profile, friends: Callable[[], Sequence[Combatant]]
) -> list[Check]:
    """One for each prepared spell that has not been cast today."""

    def check(key: int) -> Check:
        spell = casting.spell_named(hero, hero.hero.prepared[key])
        caster = hero.of_family("Magic User") or hero.of_family("Cleric")
        level = caster.level - caster.rules.spells_behind if caster else 1

        def run(answers: Answers, roller: Roller) -> Outcome:
            if who.hp <= 0 or who.out == "dead":
                raise Refusal(f"{who.name} is {who.out}, and cannot cast.")
            if fault := casting.casting_fault(hero):
                raise Refusal(fault)
            scene.put_hero(who.id, casting.with_cast(hero.hero, key, True))
            rows = [row for row in scene.book.rows("spells.dice", SpellDice) if row.spell == spell.name]
            totals = [(row, _rolled(row, level, roller)) for row in rows]

            def sequels() -> list[Check]:
                for row, points in totals:
                    if row.does == "healing":
                        hurt = [each for each in friends() if each.can_be_healed]
                        return [healing(scene, each, points) for each in hurt[:_MOST_OFFERED]]
                    if row.does == "blast":
                        return _blast(scene, scene.foes_of(who), points)
                    if row.does == "damage":
                        return [dealing(scene, each, points) for each in scene.foes_of(who)[:_MOST_OFFERED]]
                return []

            verdict = ", or ".join(f"{total} {row.result}" for row, total in totals)
            return Outcome(verdict, sequels=sequels) if verdict else Outcome("Cast", spell.effect)

        return Check(f"cast:{key}", spell.name, run, group="Spells", note=spell.effect, costly=True)

    return [check(key) for key in range(len(hero.hero.prepared)) if not casting.is_cast(hero.hero, key)]


def restore_spells(character_id: str, scene: Scene) -> bool:
    hero = scene.hero(Hero, character_id)
    if hero.cast:
        scene.put_hero(character_id, replace(hero, cast=()))
    return bool(hero.cast)


def rest_checks(who: Combatant, scene: Scene, hero: Profile) -> list[Check]:
    def new_day(answers: Answers, roller: Roller) -> Outcome:
        sleep(who, scene)
        return Outcome(
            "Every spell is ready again" if restore_spells(who.id, scene) else "No spell had been cast"
        )

    def bed_rest(answers: Answers, roller: Roller) -> Outcome:
        after = scene.harm(who, -mortality.healed_by_rest(hero, answers["days"]))
        restore_spells(who.id, scene)
        sleep(after, scene)
        return Outcome(
            f"{counted(answers['days'], 'day')}: regains {after.hp - who.hp}, and has {after.hp} hp"
        )

    if who.out in ("slain", "dead"):
        return []
    daily = hero.daily_healing.total
    days = CheckInput(
        "days", "Days", min(999, 1 + max(1, -(-hero.hero.wounds // max(1, daily)))), bounds=(1, 999)
    )
    note = f"Nothing on the first day, and then {daily} hp a day."
    waking = Check("new day", "New day", new_day, group="Rest", note="Restores every spell.")
    resting = Check("bed rest", "Bed rest", bed_rest, [days], "Rest", note=note)
    return [waking, resting] if hero.hero.prepared else [resting]
