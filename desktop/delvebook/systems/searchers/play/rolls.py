"""Attacks, saves, feats, hazards, spells and scrolls, rolled against the sheet's own figures."""

from collections.abc import Callable, Sequence

from msgspec.structs import replace

from delvebook.characters.figures import figure
from delvebook.core.dice import Breakdown, Roller, Term
from delvebook.core.errors import Refusal
from delvebook.core.rulebook import Rulebook
from delvebook.core.wording import capitalised
from delvebook.systems.play import PARTY, judge_save, save_check, unanswered_side
from delvebook.systems.play_checks import (
    MODIFIER,
    SPARED,
    Aim,
    Answers,
    Check,
    CheckInput,
    Combatant,
    Damage,
    Outcome,
    Scene,
    damage_in,
    dealing,
    faces_text,
    situation,
)
from delvebook.systems.reloading import loose, reloading
from delvebook.systems.searchers import combat, gear, numbers
from delvebook.systems.searchers.hero import Searcher
from delvebook.systems.searchers.tables import THIEF, Feat, Weapon, name_of

SURPRISES_ON = 5
_LORE = "Lore"
_MISSILES = {"Bow": "arrows", "Crossbow": "bolts"}


def _reloads(weapon: Weapon | None) -> bool:
    return weapon is not None and weapon.name == "Crossbow"


def attacks_twice(hero: Searcher, weapon: Weapon | None, foes: Sequence[Combatant]) -> bool:
    if not foes or _reloads(weapon):
        return False
    return max(foe.hit_dice.size for foe in foes) <= combat.second_attack_up_to(hero)


def readiest(hero: Searcher) -> Weapon | None:
    return hero.in_hand or next(iter(hero.weapons), None)


def initiative_in_hand(hero: Searcher, book: Rulebook) -> int:
    weapon = readiest(hero)
    return combat.attack(hero, weapon, book).initiative if weapon else numbers.initiative(hero, book).total


def character_checks(who: Combatant, scene: Scene) -> list[Check]:
    hero, book = scene.hero(Searcher, who.id), scene.book
    save, ready = numbers.save_target(hero, book), readiest(hero)
    # The weapon in hand comes first, since that is the one used when many attack at once.
    weapons = sorted(dict.fromkeys(hero.weapons), key=lambda weapon: weapon != ready)
    return [
        *(_weapon_attack(who, scene, weapon) for weapon in weapons),
        *(_restocking(who, weapon, scene) for weapon in weapons if _empty_mark(who, weapon) in scene.marks),
        _quickness_check("Initiative", numbers.initiative(hero, book), bool(ready and ready.slow)),
        _quickness_check("Surprise", numbers.surprise(hero, book)),
        save_check("save", "Save", save.total, figure("Save", save, "save", "{}+"), str(save)),
        *_feat_checks(hero, book),
        _hazard_check(who, scene),
        *(
            replace(_casting_check(who, scene), key=f"cast:{key}", label=name)
            for key, name in enumerate(hero.spells)
        ),
        *([replace(_casting_check(who, scene), group="Other")] if numbers.spell_limit(hero).total else []),
        *_rest_checks(who, scene),
        _scroll_check(who, scene),
    ]


def _like_dice(damage: Damage, roller: Roller) -> tuple[int, str]:
    faces = roller.faces(damage.dice, damage.sides, "Damage") if damage.dice else ()
    best = combat.like_dice(faces) if faces else 0
    working = f"rolled {faces_text(faces)}" if faces else "no dice"
    working += f"; dice that match add up, and the best is {best}" if faces[1:] else ""
    working += f"; bonus {damage.plus:+}" if damage.plus else ""
    return best + damage.plus, f"Damage: {working}."


def _strike(
    scene: Scene,
    aim: Aim,
    answers: Answers,
    roller: Roller,
    bonus: Sequence[Term],
    damage: Callable[[bool], Damage | None],
    then: Callable[[], Sequence[Check]] = tuple,
    on_a_one: Callable[[], str] = str,
) -> Outcome:
    target, natural = aim.target(answers), roller.die(20, "To hit")
    whom = aim.whom(answers)
    total = Breakdown.sum(Term("rolled", natural), *bonus, Term("AC", aim.ac(answers)), situation(answers))
    added = Breakdown.sum(*bonus, situation(answers)).total
    working, empty = f"{total}; needs {numbers.SUCCESS}.", on_a_one() if natural == 1 else ""
    if natural < combat.roll_needed(added, aim.ac(answers)):
        return Outcome(f"Misses {whom}{empty}", working, then)
    if (dice := damage(natural == 20)) is None:
        return Outcome(f"Hits {whom}", working, then, success=True)
    points, sums = _like_dice(dice, roller)
    return Outcome(
        f"Hits {whom} for {points}{empty}",
        f"{working} {sums}",
        lambda: [dealing(scene, target, points, lambda _: then())] if target else then(),
    )


def _empty_mark(who: Combatant, weapon: Weapon) -> str:
    return f"empty {who.id} {weapon.name}"


def _run_out(who: Combatant, weapon: Weapon, scene: Scene) -> str:
    if weapon.name not in _MISSILES:
        return ""
    scene.mark(_empty_mark(who, weapon), 1)
    return f", and is out of {_MISSILES[weapon.name]}"


def _restocking(who: Combatant, weapon: Weapon, scene: Scene) -> Check:
    def run(answers: Answers, roller: Roller) -> Outcome:
        scene.mark(_empty_mark(who, weapon), 0)
        return Outcome(f"{who.name} has {missiles} again")

    missiles = _MISSILES[weapon.name]
    return Check(f"restock {missiles}", f"Restock {missiles}", run, group="Attacks", verb="Restock")


def _weapon_attack(who: Combatant, scene: Scene, weapon: Weapon, second: bool = False) -> Check:
    hero, book, aim = scene.hero(Searcher, who.id), scene.book, Aim(scene.foes_of(who))

    def run(answers: Answers, roller: Roller) -> Outcome:
        at = combat.Situation(**{ask.key: bool(answers[ask.key]) for ask in circumstances})

        def damage(natural_20: bool) -> Damage:
            attack = combat.attack(hero, weapon, book, replace(at, natural_20=natural_20))
            return Damage(attack.dice, plus=attack.damage_bonus)

        def then() -> list[Check]:
            armed = _empty_mark(who, weapon) not in scene.marks
            again = armed and not second and attacks_twice(hero, weapon, aim.foes) and scene.foes_of(who)
            return [_weapon_attack(who, scene, weapon, second=True)] if again else []

        bonus = combat.attack(hero, weapon, book, at).bonus
        terms = [Term("attack", bonus.total)] if bonus.overridden else bonus.terms
        if _empty_mark(who, weapon) in scene.marks:
            raise Refusal(
                f"{who.name} is out of {_MISSILES[weapon.name]}. Choose Restock when there are more."
            )
        if _reloads(weapon):
            if instead := reloading(who, scene):
                return instead
            loose(who, scene)
        return _strike(scene, aim, answers, roller, terms, damage, then, lambda: _run_out(who, weapon, scene))

    flies = weapon.missile or weapon.thrown
    ambush = scene.round_number <= 1 and unanswered_side(scene) == PARTY
    offered = (
        (weapon.thrown, CheckInput("thrown", "Thrown")),
        (flies, CheckInput("long_range", "Past short range")),
        (flies or weapon.against_shields, CheckInput("shielded_foe", "Target has a shield")),
        (weapon.in_dungeons, CheckInput("in_dungeon", "In a dungeon", 1)),
        (hero.calling == THIEF and not weapon.missile, CheckInput("by_surprise", "By surprise", int(ambush))),
    )
    circumstances = [ask for applies, ask in offered if applies]
    plain = combat.attack(hero, weapon, book, combat.Situation(in_dungeon=True))
    shown = combat.attack_figure(hero, weapon, book)
    label = f"Second attack: {name_of(weapon)}" if second else name_of(weapon)
    asks = [*aim.asks, *circumstances, MODIFIER]
    note = "; ".join(filter(None, (plain.damage, gear.traits(weapon))))
    check = Check(shown.key, label, run, asks, "Attacks", shown.value, note, shown, hits_on=plain.needs)
    return replace(check, enchanted=weapon.plus > 0)


def monster_attack(who: Combatant, scene: Scene) -> Check:
    aim, own = Aim(scene.foes_of(who)), damage_in(who.damage)

    def damage(natural_20: bool) -> Damage | None:
        return own and own._replace(dice=own.dice + natural_20)

    def run(answers: Answers, roller: Roller) -> Outcome:
        target = aim.target(answers)
        shielded = target is not None and scene.hero(Searcher, target.id).shield_up
        terms = [
            Term("attack", who.attack),
            Term("against a shield", combat.MISSILE_PENALTY * (answers["missile"] > 0 and shielded)),
            Term("past short range", combat.MISSILE_PENALTY * (answers["missile"] == 2)),
        ]
        return _strike(scene, aim, answers, roller, terms, damage)

    how = CheckInput(
        "missile", "Attack", options=("Melee", "Missile, short range", "Missile, past short range")
    )
    asks = [*aim.asks, how, MODIFIER]
    return Check("attack", "Attack", run, asks, "Attacks", f"{who.attack:+}", who.blow_in_brief)


def _quickness_check(name: str, bonus: Breakdown, slow_in_hand: bool = False) -> Check:
    def run(answers: Answers, roller: Roller) -> Outcome:
        slow = Term("slow weapon", combat.SLOW * answers.get("slow", 0))
        total = Breakdown.sum(
            Term("rolled", roller.die(6, name)), Term("bonus", bonus.total), slow, situation(answers)
        )
        surprise = "Surprises the foe" if total.total >= SURPRISES_ON else "No surprise"
        return Outcome(
            f"Strikes on {total.total}" if "slow" in answers else surprise, capitalised(total.brief)
        )

    asks = ([CheckInput("slow", "With a slow weapon", int(slow_in_hand))] if name == "Initiative" else []) + [
        MODIFIER
    ]
    shown = figure(name, bonus, name.lower(), "{:+}")
    value = f"{bonus.total + combat.SLOW:+}" if slow_in_hand else shown.value
    return Check(shown.key, name, run, asks, "Dungeoneering", value, figure=shown)


def _feat(hero: Searcher, book: Rulebook, kinds: set[str], face: int, answers: Answers) -> tuple[bool, str]:
    """U13."""
    knacks = [Term(feat.name.lower(), 1) for feat in numbers.feats(hero, book) if feat.name in kinds]
    total = Breakdown.sum(Term("rolled", face), *knacks, situation(answers))
    return total.total >= numbers.FEAT_TARGET, f"{capitalised(total.brief)}; needs {numbers.FEAT_TARGET}"


def _feat_checks(hero: Searcher, book: Rulebook) -> list[Check]:
    own = numbers.feats(hero, book)

    def check(kind: Feat | None) -> Check:
        others = [feat.name for feat in own if kind and feat is not kind]
        label = f"Feat of {kind.name.lower()}" if kind else "Any other feat"

        def run(answers: Answers, roller: Roller) -> Outcome:
            kinds = {name for name in others if answers[name]} | ({kind.name} if kind else set())
            done, working = _feat(hero, book, kinds, roller.die(6, label), answers)
            return Outcome("Succeeds" if done else "Fails", working)

        asks = [*(CheckInput(name, f"Of {name.lower()} as well (+1)") for name in others), MODIFIER]
        key, note = (f"feat:{kind.name}", f"{kind.examples.capitalize()}.") if kind else ("feat", "")
        return Check(key, label, run, asks, "Dungeoneering", f"{numbers.FEAT_TARGET - bool(kind)}+", note)

    return [check(kind) for kind in (*own, None)]


def _hazard_check(who: Combatant, scene: Scene) -> Check:
    def run(answers: Answers, roller: Roller) -> Outcome:
        points, working = _like_dice(Damage(answers["depth"]), roller)
        return Outcome(f"{points} damage", working, lambda: [dealing(scene, who, points)])

    asks = [CheckInput("depth", "Dungeon level", scene.depth, bounds=(1, 100))]
    note = "A damage die for each level down."
    return Check("hazard", "Trap or hazard", run, asks, "Dungeoneering", f"{scene.depth}d6", note)


def _casting_check(who: Combatant, scene: Scene) -> Check:
    hero, foes = scene.hero(Searcher, who.id), scene.foes_of(who)

    def run(answers: Answers, roller: Roller) -> Outcome:
        if not who.hp:
            raise Refusal(f"{who.name} is at 0 hp, and cannot cast.")
        level = answers["level"]
        casting = combat.cast(hero, level, scene.book, roller)
        after = combat.after_casting(hero, casting)
        scene.put_hero(who.id, after)
        told = [f"Cast, for {casting.damage} hp" if casting.damage else "Cast, at no cost"]
        told += ["aged a year"] if casting.aged else []
        if casting.damage and not numbers.hit_points_left(after):
            told.append("asleep for a full day")
            scene.mark(SPARED + who.id, 1)
        if answers["effect"] == 2:
            reach = roller.roll(f"{level}d6", "Hit dice affected")
            told.append(f"affects {reach} HD of creatures of up to {level} HD each")
        if answers["effect"] != 1:
            return Outcome("; ".join(told))
        points = _like_dice(Damage(level), roller)[0]

        def struck(done: frozenset[str] = frozenset()) -> list[Check]:
            left = [foe for foe in foes if foe.id not in done]
            return [dealing(scene, foe, points, lambda hit: struck(done | {hit.id})) for foe in left[:3]]

        return Outcome("; ".join([*told, f"does {points} damage"]), sequels=struck)

    asks = [
        CheckInput("level", "At level", 1, bounds=(1, hero.level)),
        CheckInput("effect", "Also roll", options=("Nothing", "Its damage", "The hit dice it affects")),
    ]
    note = "Fills one room. Lasts a turn, or a day if it is not for combat."
    return Check("cast", "Cast a spell", run, asks, "Spells", note=note)


def _scroll_check(who: Combatant, scene: Scene) -> Check:
    hero = scene.hero(Searcher, who.id)

    def run(answers: Answers, roller: Roller) -> Outcome:
        works = "The spell works, and the scroll is used up"
        if answers.get("known"):
            return Outcome(works, "A spell that he has cast needs no roll")
        face = roller.die(6, "Reading the scroll")
        done, working = _feat(hero, scene.book, {_LORE}, face, answers)
        if face == 1 and not hero.casts:
            scene.put_hero(who.id, replace(hero, years_aged=hero.years_aged + 1))
            return Outcome("It backfires: aged a year", working)
        return Outcome(works if done else "Nothing happens, and the scroll is whole", working)

    asks = [CheckInput("known", "Has cast this spell from memory")] if hero.casts else []
    needs = numbers.FEAT_TARGET - any(feat.name == _LORE for feat in numbers.feats(hero, scene.book))
    return Check("scroll", "Read a scroll", run, [*asks, MODIFIER], "Magic", f"{needs}+", "A feat of lore.")


def new_day(who: Combatant, scene: Scene, roller: Roller) -> int:
    """Rolls today's hit points, and gives them."""
    if last_save(who, scene):
        raise Refusal(
            f"{who.name} must first save or die. If that was rolled at the table, heal him a point."
        )
    hero = numbers.new_day(scene.hero(Searcher, who.id), scene.book, roller)
    scene.put_hero(who.id, hero)
    scene.mark(SPARED + who.id, 0)
    return numbers.hit_points(hero).total


def _rest_checks(who: Combatant, scene: Scene) -> list[Check]:
    def wake(answers: Answers, roller: Roller) -> Outcome:
        return Outcome(f"{new_day(who, scene, roller)} hit points today")

    def rest(answers: Answers, roller: Roller) -> Outcome:
        return Outcome(f"Back to {scene.harm(who, who.hp - who.most_hp).hp} hp")

    resting = [Check("rest", "Rest a turn", rest, group="Rest", note="Restores today’s hit points.")]
    return [
        Check("new day", "New day", wake, group="Rest", note="Rolls hit points afresh."),
        *(resting if 0 < who.hp < who.most_hp else []),
    ]


def last_save(who: Combatant, scene: Scene) -> list[Check]:
    if who.out != "down" or SPARED + who.id in scene.marks:
        return []

    def run(answers: Answers, roller: Roller) -> Outcome:
        target = numbers.save_target(scene.hero(Searcher, who.id), scene.book).total
        saved, save = judge_save(roller.die(20, "Save against death"), target)
        if saved:
            scene.mark(SPARED + who.id, 1)
        else:
            scene.put(replace(scene.character(who.id), dead=True))
        fate = "is out for a full day, and held to ransom if taken" if saved else "is slain"
        return Outcome(f"{who.name} {fate}", save.working)

    return [Check(f"last save {who.id}", f"Save or die: {who.name}", run, group="Wounds")]
