"""Tests, saves and attacks under Gearing's rules. The text has no surprise or initiative of its own."""

from collections.abc import Callable, Sequence

from msgspec.structs import replace

from delvebook.characters.character import Character
from delvebook.characters.figures import figure
from delvebook.core.dice import Breakdown, Roller, Term
from delvebook.core.errors import Refusal
from delvebook.core.rulebook import Rulebook
from delvebook.core.wording import capitalised
from delvebook.systems.gearing import gear, missiles, numbers
from delvebook.systems.gearing.dungeon import DUNGEON
from delvebook.systems.gearing.hero import SCORE_NAMES, SYSTEM, Adventurer
from delvebook.systems.gearing.tables import DIFFICULTIES, Weapon
from delvebook.systems.gearing.upkeep import GearingUpkeep
from delvebook.systems.play import PlayRules, down_at_zero, save_check
from delvebook.systems.play_checks import (
    MODIFIER,
    THIS_FIGHT,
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
from delvebook.systems.reloading import loose, reloading

_PLAIN = Weapon("Any other attack", 0, "medium")
_SIZES = {words: size for size, words in numbers.DAMAGE_IN_WORDS.items()}
"""A rival's damage is that of his weapon."""
_UPKEEP = GearingUpkeep()
_MOST_ROUNDS_AIMED = 20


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
    who: Combatant, aim: Aim, answers: Answers, roller: Roller, extra: Sequence[Term], weapon: Weapon = _PLAIN
) -> tuple[bool, int, str, str]:
    """Whether it hits, its score before AC, whom it is at, and its working."""
    natural = roller.die(20, "To hit")
    plus, ac = numbers.with_special(weapon, aim.ac(answers), bool(answers.get("special")))
    bonus = Term(weapon.name.lower(), plus)
    score = Breakdown.sum(
        Term("rolled", natural), Term("attack", who.attack), bonus, *extra, situation(answers)
    )
    hits = natural >= numbers.roll_needed(score.total - natural, ac)
    total = Breakdown.sum(
        *score.terms, Term("AC" if ac == aim.ac(answers) else f"AC to a {bonus.reason}", ac)
    )
    return hits, score.total, aim.whom(answers), f"{total}; needs {numbers.TO_HIT}."


def _wounding(
    scene: Scene,
    target: Combatant | None,
    whom: str,
    working: str,
    points: int,
    then: Callable[[Combatant | None], Sequence[Check]] = lambda _: (),
) -> Outcome:
    sequels = [dealing(scene, target, points, then)] if target else then(None)
    return Outcome(f"Hits {whom} for {points}", working.strip(), lambda: sequels)


def _damage_working(rolled_as: str, faces: Sequence[int]) -> str:
    return f" Damage, {rolled_as}: rolled {faces_text(faces)}." if faces else ""


def _ripostes_mark(who: Combatant, scene: Scene) -> str:
    return f"{THIS_FIGHT}ripostes {who.id} {scene.round_number}"


def _may_riposte(who: Combatant, scene: Scene, weapon: Weapon) -> bool:
    most = numbers.in_play(weapon, scene.book).ripostes
    return weapon.riposte and not (most and scene.marks.get(_ripostes_mark(who, scene), 0) >= most)


def _shoot(who: Combatant, scene: Scene, kind: str, choice: int) -> tuple[int, str]:
    """Spends a plain missile or, counting from 1, a magic one. Gives its plus, and says what is left."""
    hero = scene.hero(Adventurer, who.id)
    if choice:
        pile = missiles.magic_piles(hero, kind)[choice - 1]
        scene.put_hero(who.id, missiles.after_magic_shot(hero, pile))
        return hero.plus_of(pile.thing), f" {capitalised(pile.thing.name)} left: {pile.count - 1}."
    if not (count := _UPKEEP.supplies(hero, scene.book).get(kind)):
        raise Refusal(f"{who.name} has no {kind.lower()}. Buy some, or add them under Supplies.")
    scene.put_hero(who.id, _UPKEEP.with_supply(hero, scene.book, kind, -1))
    return 0, f" {kind} left: {count - 1}."


def _weapon_asks(hero: Adventurer, weapon: Weapon, kind: str, book: Rulebook) -> list[CheckInput]:
    magic = [each.thing.name for each in missiles.magic_piles(hero, kind)] if kind else []
    only_magic = bool(magic) and not _UPKEEP.supplies(hero, book).get(kind)
    offered = (
        (weapon.condition, CheckInput("special", weapon.condition)),
        (weapon.aim_bonus, CheckInput("aimed", "Rounds spent aiming", bounds=(0, _MOST_ROUNDS_AIMED))),
        (weapon.again_on_throw, CheckInput("thrown", "Thrown")),
        (magic, CheckInput("missile", "Shoot", int(only_magic), (kind, *magic))),
    )
    return [ask for applies, ask in offered if applies]


def _weapon_attack(who: Combatant, scene: Scene, weapon: Weapon | None, riposte_at: str = "") -> Check:
    """With no weapon named, it does the ordinary damage."""
    hero, aim = scene.hero(Adventurer, who.id), Aim(scene.foes_of(who), riposte_at)
    owned = weapon or _PLAIN
    wielded = numbers.in_play(owned, scene.book)
    plus, harm = hero.plus_of(weapon), numbers.damage_plus(hero, owned)
    kind = missiles.shot_by(hero, owned)

    def run(answers: Answers, roller: Roller) -> Outcome:
        if wielded.reloads and (instead := reloading(who, scene)):
            return instead
        missile_plus, left = _shoot(who, scene, kind, answers.get("missile", 0)) if kind else (0, "")
        if wielded.reloads:
            loose(who, scene)
        if riposte_at and scene.round_number:
            mark = _ripostes_mark(who, scene)
            scene.mark(mark, scene.marks.get(mark, 0) + 1)
        extra = Term("magic", plus + missile_plus), Term("aim", wielded.aim_bonus * answers.get("aimed", 0))
        hits, _, whom, working = _to_hit(who, aim, answers, roller, extra, wielded)
        if not hits:
            return Outcome(f"Misses {whom}", working + left)
        swung, rolls_before = numbers.as_swung(wielded, bool(answers.get("special"))), len(roller.log)
        points = max(1, numbers.roll_damage(swung, roller) + harm + missile_plus)
        first, *added = roller.log[rolls_before:]
        working += _damage_working(numbers.damage_in_words(hero, owned, swung.size), first.faces)
        working += "".join(f" The 6 adds {each.faces[0]}." for each in added)
        working += f" The missile adds {missile_plus}." if missile_plus else ""

        def another(struck: Combatant | None) -> list[Check]:
            killed = wielded.again_on_kill and struck and struck.out == "slain"
            thrown_well = answers.get("thrown") and points >= wielded.again_on_throw
            if not (killed or thrown_well) or (struck and not scene.foes_of(who)):
                return []
            return [replace(_weapon_attack(who, scene, weapon), label=f"Another attack: {wielded.name}")]

        return _wounding(scene, aim.target(answers), whom, working + left, points, another)

    shown = figure("Attack", numbers.attack_bonus(hero, scene.book), "attack", "{:+}")
    return Check(
        numbers.attack_key(weapon) if weapon else "attack",
        f"{who.name} ripostes" if riposte_at else wielded.name,
        run,
        [*aim.asks, *_weapon_asks(hero, wielded, kind, scene.book), MODIFIER],
        "Attacks",
        f"{who.attack + plus:+}" if plus else shown.value,
        "; ".join(filter(None, (f"{numbers.damage_in_words(hero, owned)} damage", gear.in_brief(wielded)))),
        shown,
        hits_on=lambda ac: numbers.roll_to_hit(hero, ac, scene.book, weapon),
        enchanted=plus > 0,
    )


def _monster_attack(who: Combatant, scene: Scene) -> Check:
    aim, damage = Aim(scene.foes_of(who)), damage_in(who.damage)

    def run(answers: Answers, roller: Roller) -> Outcome:
        target = aim.target(answers)
        victim = scene.hero(Adventurer, target.id) if target else None
        held = victim.in_hand if victim else None
        opening = Term("the target's weapon", numbers.in_play(held, scene.book).foes_bonus if held else 0)
        hits, score, whom, working = _to_hit(who, aim, answers, roller, [opening])

        def wound(dice: Roller, lead: str = "") -> Outcome:
            if damage is None:
                return Outcome(f"Hits {whom}: {who.damage}", lead, success=True)
            if size := _SIZES.get(who.damage):
                points = dice.roll(numbers.DAMAGE[size], "Damage")
                return _wounding(
                    scene, target, whom, lead + _damage_working(who.damage, dice.log[-1].faces), points
                )
            faces = dice.faces(damage.dice, damage.sides, "Damage") if damage.dice else ()
            lead += _damage_working(who.damage, faces)
            return _wounding(scene, target, whom, lead, max(1, sum(faces) + damage.plus))

        if hits and target and victim and victim.shield:
            return Outcome(f"Hits {whom}", working, lambda: _shield_or_damage(target, scene, wound))
        if hits:
            return wound(roller, working)
        blade = held if score < numbers.RIPOSTE_BELOW else None
        if target and blade and _may_riposte(target, scene, blade):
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
