"""Tests, saves and attacks under Gearing's rules. The text has no surprise or initiative of its own."""

from collections.abc import Callable, Sequence

from msgspec.structs import replace

from delvebook.characters.character import Character
from delvebook.characters.figures import figure
from delvebook.core.dice import Breakdown, Roller, Term
from delvebook.core.rulebook import Rulebook
from delvebook.systems.gearing import gear, numbers
from delvebook.systems.gearing.dungeon import DUNGEON
from delvebook.systems.gearing.hero import SCORE_NAMES, SYSTEM, Adventurer
from delvebook.systems.gearing.tables import DIFFICULTIES, Weapon
from delvebook.systems.play import PlayRules, down_at_zero, save_check
from delvebook.systems.play_checks import (
    MODIFIER,
    Aim,
    Answers,
    Check,
    CheckInput,
    Combatant,
    Outcome,
    Scene,
    damage_in,
    dealing,
    faces_text,
    situation,
)

_PLAIN = Weapon("Any other attack", 0, "medium")


class GearingPlay(PlayRules):
    id = SYSTEM
    hero_type = Adventurer
    breath_save = "dodge"
    reaction_table = DUNGEON.reaction_table
    reaction_modifier = replace(
        MODIFIER, label="Reputation", bounds=(-numbers.REPUTATION, numbers.REPUTATION)
    )

    def combatant(self, character: Character, book: Rulebook) -> Combatant:
        hero = Adventurer.of(character)
        most, ac = numbers.hit_points(hero).total, numbers.armour_class(hero, book).total
        stated = down_at_zero(character, numbers.hit_points_left(hero), most, ac, hero.level)
        return replace(stated, attack=numbers.attack_bonus(hero, book).total)

    def character_checks(self, who: Combatant, scene: Scene) -> list[Check]:
        hero, book = scene.hero(Adventurer, who.id), scene.book
        checks = [_weapon_attack(who, scene, weapon) for weapon in dict.fromkeys(hero.weapons)]
        checks.append(_weapon_attack(who, scene, None))
        for save in numbers.SAVES:
            target = numbers.save_target(hero, save, book)
            shown = figure(save.title(), target, save, "{}+")
            checks.append(save_check(save, shown.label, target.total, shown, str(target)))
        checks += [_test(hero, name, book) for name in SCORE_NAMES]
        if hero.shield:
            checks.append(replace(_sacrifice(who, scene), label="Break the shield", group="Rest"))
        return checks + ([self.burial(who, scene)] if who.out == "down" else [])

    def monster_checks(self, who: Combatant, scene: Scene) -> list[Check]:
        return [_monster_attack(who, scene)]


def _test(hero: Adventurer, name: str, book: Rulebook) -> Check:
    most = numbers.highest_pass(hero, name, book)

    def run(answers: Answers, roller: Roller) -> Outcome:
        count = max(1, list(DIFFICULTIES.values())[answers["difficulty"]] + answers["dice"])
        faces = roller.faces(count, 6, f"{name} test")
        working = f"{sum(faces)} on {count}d6 ({faces_text(faces)}); needs {most} or less"
        return Outcome("Passes" if sum(faces) <= most else "Fails", working)

    levels = tuple([f"{wording} ({dice}d6)" for wording, dice in DIFFICULTIES.items()])
    asks = [
        CheckInput("difficulty", "Task", 1, levels),
        CheckInput("dice", "More or fewer dice", bounds=(-3, 3)),
    ]
    shown = figure(name, numbers.score(hero, name), name.lower())
    note = "Roll 3d6. What helps takes a die away, and what hinders adds one."
    return Check(shown.key, f"Test {name}", run, asks, "Tests", f"{most} or less", note, shown)


def _to_hit(
    who: Combatant, aim: Aim, answers: Answers, roller: Roller, extra: Term, weapon: Weapon = _PLAIN
) -> tuple[bool, int, str, str]:
    """Whether it hits, its score before AC, whom it is at, and its working."""
    natural = roller.die(20, "To hit")
    plus, ac = numbers.with_special(weapon, aim.ac(answers), bool(answers.get("special")))
    bonus = Term(weapon.name.lower(), plus)
    score = Breakdown.sum(
        Term("rolled", natural), Term("attack", who.attack), bonus, extra, situation(answers)
    )
    hits = natural >= numbers.roll_needed(score.total - natural, ac)
    total = Breakdown.sum(
        *score.terms, Term("AC" if ac == aim.ac(answers) else f"AC to a {bonus.reason}", ac)
    )
    return hits, score.total, aim.whom(answers), f"{total}; needs {numbers.TO_HIT}."


def _wounding(scene: Scene, target: Combatant | None, whom: str, working: str, points: int) -> Outcome:
    sequels = [dealing(scene, target, points)] if target else []
    return Outcome(f"Hits {whom} for {points}", working.strip(), lambda: sequels)


def _damage_working(rolled_as: str, faces: Sequence[int]) -> str:
    return f" Damage, {rolled_as}: rolled {faces_text(faces)}." if faces else ""


def _weapon_attack(who: Combatant, scene: Scene, weapon: Weapon | None, riposte_at: str = "") -> Check:
    """With no weapon named, it does the ordinary damage."""
    hero, aim = scene.hero(Adventurer, who.id), Aim(scene.foes_of(who), riposte_at)
    owned = weapon or _PLAIN
    wielded = numbers.in_play(owned, scene.book)
    plus, harm = hero.plus_of(weapon), numbers.damage_plus(hero, owned)

    def run(answers: Answers, roller: Roller) -> Outcome:
        hits, _, whom, working = _to_hit(who, aim, answers, roller, Term("magic", plus), wielded)
        if not hits:
            return Outcome(f"Misses {whom}", working)
        swung, rolls_before = numbers.as_swung(wielded, bool(answers.get("special"))), len(roller.log)
        points = max(1, numbers.roll_damage(swung, roller) + harm)
        first, *added = roller.log[rolls_before:]
        working += _damage_working(numbers.damage_in_words(hero, owned, swung.size), first.faces)
        working += "".join(f" The 6 adds {each.faces[0]}." for each in added)
        return _wounding(scene, aim.target(answers), whom, working, points)

    shown = figure("Attack", numbers.attack_bonus(hero, scene.book), "attack", "{:+}")
    return Check(
        numbers.attack_key(weapon) if weapon else "attack",
        f"{who.name} ripostes" if riposte_at else wielded.name,
        run,
        [*aim.asks, *([CheckInput("special", wielded.condition)] if wielded.condition else []), MODIFIER],
        "Attacks",
        f"{who.attack + plus:+}" if plus else shown.value,
        "; ".join(filter(None, (f"{numbers.damage_in_words(hero, owned)} damage", gear.in_brief(wielded)))),
        shown,
        hits_on=lambda ac: numbers.roll_to_hit(hero, ac, scene.book, weapon),
    )


def _monster_attack(who: Combatant, scene: Scene) -> Check:
    aim, damage = Aim(scene.foes_of(who)), damage_in(who.damage)

    def run(answers: Answers, roller: Roller) -> Outcome:
        target = aim.target(answers)
        victim = scene.hero(Adventurer, target.id) if target else None
        held = victim.in_hand if victim else None
        opening = Term("the target's weapon", numbers.in_play(held, scene.book).foes_bonus if held else 0)
        hits, score, whom, working = _to_hit(who, aim, answers, roller, opening)

        def wound(dice: Roller, lead: str = "") -> Outcome:
            if damage is None:
                return Outcome(f"Hits {whom}: {who.damage}", lead, success=True)
            faces = dice.faces(damage.dice, damage.sides, "Damage") if damage.dice else ()
            lead += _damage_working(who.damage, faces)
            return _wounding(scene, target, whom, lead, max(1, sum(faces) + damage.plus))

        if hits and target and victim and victim.shield:
            return Outcome(f"Hits {whom}", working, lambda: _shield_or_damage(target, scene, wound))
        if hits:
            return wound(roller, working)
        blade = held if score < numbers.RIPOSTE_BELOW else None
        if target and blade and blade.riposte:
            riposte = _weapon_attack(target, scene, blade, who.id)
            return Outcome(f"Misses {whom}, and is open to a riposte", working, lambda: [riposte])
        exposed = ", and is open to any riposte" if not target and score < numbers.RIPOSTE_BELOW else ""
        return Outcome(f"Misses {whom}{exposed}", working)

    return Check(
        "attack", "Attack", run, [*aim.asks, MODIFIER], "Attacks", f"{who.attack:+}", who.blow_in_brief
    )


def _sacrifice(target: Combatant, scene: Scene) -> Check:
    def run(answers: Answers, roller: Roller) -> Outcome:
        scene.put_hero(target.id, gear.sacrifice_shield(scene.hero(Adventurer, target.id)))
        return Outcome(f"The shield of {target.name} breaks, and the blow does nothing")

    note = "Before damage is rolled, to cancel one ordinary hit."
    return Check("sacrifice", "Sacrifice the shield", run, note=note, verb="Sacrifice", costly=True)


def _shield_or_damage(target: Combatant, scene: Scene, wound: Callable[[Roller], Outcome]) -> list[Check]:
    return [Check("damage", "Roll damage", lambda _, roller: wound(roller)), _sacrifice(target, scene)]


PLAY = GearingPlay()
