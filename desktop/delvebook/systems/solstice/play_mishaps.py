"""Things dropped, artifacts touched, magic items burnt, and putting right what can be after a fight."""

from collections.abc import Callable, Sequence

from delvebook.dice import Roller, Term
from delvebook.rulebook import Band
from delvebook.systems.play import judge_save
from delvebook.systems.play_checks import (
    HURT,
    MODIFIER,
    Answers,
    Ask,
    Check,
    Combatant,
    Outcome,
    Scene,
    dealing,
    situation,
)
from delvebook.systems.solstice import combat, gear
from delvebook.systems.solstice.hero import Item
from delvebook.systems.solstice.play_attacks import SHOT, profile, put_hero
from delvebook.systems.solstice.play_style import one_die
from delvebook.systems.solstice.profile import Profile
from delvebook.systems.solstice.wares import Gear, standard_ware
from delvebook.wording import listed

ARTIFACT_SAVE = -3
ARTIFACT_ITEM_SAVE = 5
BREAKAGE_SAVE = 14
STANCHED = "1d3+1"
_FRAGILE = "Potion or flask"
_ALSO_HELD = ("Nothing else", "Torch", "Lantern", _FRAGILE, "Something sturdy")
_SIDES = {"Law": "Lawful", "Chaos": "Chaotic"}


class ArtifactRow(Band, frozen=True, kw_only=True):
    harm: str
    saved: str = ""
    damage: str = ""
    fatal: bool = False


def fumbles(who: Combatant, scene: Scene, roller: Roller, also: Sequence[str] = ()) -> list[str]:
    """Each thing in hand is tested by itself. Gives what became of those that fell."""
    hero = profile(who.id, scene)
    held = [item.name for item in hero.hero.items if item.in_use and item.place != "worn"]
    lights, fallen = scene.lights_held(who.id), []
    for name in dict.fromkeys([*held, *lights, *also]):
        if not roller.chance(hero.drop_percent.total, 100, f"{who.name} drops: {name.lower()}"):
            continue
        fate = ""
        if name in ("Torch", "Lantern", _FRAGILE) and roller.chance(1, 6, f"{name} lands badly"):
            broken = name != "Torch" and roller.die(20, f"{name} saves on {BREAKAGE_SAVE}") < BREAKAGE_SAVE
            fate = " (broken)" if broken else "" if name == _FRAGILE else " (out; two rounds to light)"
            if name in lights:
                scene.douse(name)
        elif name in ("Torch", "Lantern"):
            fate = " (half light)"
        fallen.append(name.lower() + fate)
    return fallen


def drop_check(who: Combatant, scene: Scene, hero: Profile) -> Check:
    def run(answers: Answers, roller: Roller) -> Outcome:
        fallen = fumbles(who, scene, roller, [_ALSO_HELD[answers["also"]]] * bool(answers["also"]))
        return Outcome(f"Drops {listed(fallen)}" if fallen else "Drops nothing")

    asks = [Ask("also", "Also holding", options=_ALSO_HELD)]
    note = "When surprised. Picking a thing up takes a round."
    return Check("drop", "Drop things", run, asks, "Other", f"{hero.drop_percent.total}%", note)


def artifact_check(who: Combatant, scene: Scene, hero: Profile, burial: Callable[[], Check]) -> Check:
    def run(answers: Answers, roller: Roller) -> Outcome:
        if list(_SIDES.values())[answers["side"]] == hero.hero.alignment:
            return Outcome("Unharmed", "They are of one alignment")
        row = scene.book.roll("play.artifacts", ArtifactRow, roller)
        lead = f"Rolled {roller.log[-1].total}"
        if not row.saved:
            return Outcome(row.harm.capitalize(), f"{lead}; no save", lambda: [burial()] if row.fatal else [])
        damage = roller.roll(row.damage, "Damage") if row.damage else 0
        target, changes = (
            combat.saves(hero)["Spells"].total,
            (Term("artifact", ARTIFACT_SAVE), situation(answers)),
        )

        def judge(natural: int, _: Roller) -> tuple[bool, Outcome]:
            saved, save = judge_save(natural, target, *changes)
            working = f"{lead}. Save vs Spells {save.working}"
            if not damage:
                return saved, Outcome((row.saved if saved else row.harm).capitalize(), working)
            points = damage // 2 if saved else damage
            working += f". {row.damage} {damage}" + ", halved" * saved
            return saved, Outcome(f"{points} {row.harm}", working, lambda: [dealing(scene, who, points)])

        return one_die(who, scene, roller, lambda dice: dice.die(20, "Save vs Spells"), judge)

    other = int(hero.hero.alignment == "Lawful")
    asks = [Ask("side", "The artifact serves", other, tuple(_SIDES)), MODIFIER]
    return Check("artifact", "Touch an artifact", run, asks, "Other", "2d6")


def item_save_check(who: Combatant, scene: Scene, hero: Profile) -> Check:
    items = [item for item in hero.hero.carried if item.magic]

    def strike_off(item: Item) -> Check:
        def run(answers: Answers, roller: Roller) -> Outcome:
            put_hero(who.id, gear.remove(profile(who.id, scene).hero, item.id), scene)
            return Outcome(f"{item.counted_name} is gone")

        return Check("destroy", "Take it off the sheet", run, verb="Remove", costly=True)

    def run(answers: Answers, roller: Roller) -> Outcome:
        item = items[answers["item"]] if items else None
        name = item.name if item else "The item"

        def lost(working: str) -> Outcome:
            return Outcome(f"{name} is destroyed", working, lambda: [strike_off(item)] if item else [])

        if answers["sort"] == 2:
            return lost("It has no save")
        target = ARTIFACT_ITEM_SAVE if answers["sort"] else answers["needs"]

        def judge(natural: int, _: Roller) -> tuple[bool, Outcome]:
            saved, save = judge_save(natural, target)
            return saved, Outcome(f"{name} survives", save.working) if saved else lost(save.working)

        return one_die(who, scene, roller, lambda dice: dice.die(20, f"{name} saves"), judge)

    sorts = ("On the 1974 table", f"An artifact ({ARTIFACT_ITEM_SAVE}+)", "Not on the table")
    asks = [Ask("item", "Item", options=tuple([item.name for item in items]))] * bool(items)
    asks += [
        Ask("sort", "It is", options=sorts),
        Ask("needs", "It saves on", 10, bounds=(1, 20), when=("sort", 0)),
    ]
    note = "When fire, lightning or acid kills its owner. Delvebook lacks the 1974 table, so give the number."
    return Check("item-save", "Magic item’s save", run, asks, "Other", "d20", note)


def _stanch(who: Combatant, scene: Scene, lost: int, attacked: bool, roller: Roller) -> str:
    """S41: never more than the fight took."""
    rolled = 1 if attacked else roller.roll(STANCHED, f"{who.name} stanches")
    regained = min(rolled, lost, who.most_hp - who.hp)
    scene.harm(who, -regained)
    scene.mark(HURT + who.id, 0)
    return f"{who.name} regains {regained}"


def can_be_stanched(who: Combatant, scene: Scene) -> bool:
    hero = profile(who.id, scene)
    return hero.dead_at.total < who.hp < who.most_hp and not scene.character(who.id).dead


_STANCHING = f"A full turn, straight after the fight, or never: {STANCHED} hp, up to what the fight took."
_ATTACKED = Ask("attacked", "Attacked during the turn (1 hp)")


def own_stanching(who: Combatant, scene: Scene) -> Check:
    def run(answers: Answers, roller: Roller) -> Outcome:
        return Outcome(_stanch(who, scene, answers["lost"], bool(answers["attacked"]), roller))

    wounds = who.most_hp - who.hp
    lost = Ask(
        "lost", "Lost in this fight", min(wounds, scene.marks.get(HURT + who.id, wounds)), bounds=(0, wounds)
    )
    return Check("stanch", "Stanch wounds", run, [lost, _ATTACKED], "Wounds", STANCHED, _STANCHING)


def party_stanching(scene: Scene) -> list[Check]:
    hurt = [
        (each, lost)
        for each in scene.party
        if (lost := scene.marks.get(HURT + each.id)) and can_be_stanched(each, scene)
    ]

    def run(answers: Answers, roller: Roller) -> Outcome:
        attacked = scene.rest_a_turn(roller)
        told = listed([_stanch(each, scene, lost, attacked, roller) for each, lost in hurt])
        return Outcome(f"Monsters come. {told}" if attacked else told)

    return [Check("stanch", "Stanch wounds", run, note=_STANCHING)] if hurt else []


def gathering(scene: Scene, only_id: str = "") -> list[Check]:
    present = {only_id} if only_id else {each.id for each in scene.party}
    shots = {
        mark: count
        for mark, count in scene.marks.items()
        if mark.startswith(SHOT) and mark.split()[1] in present
    }

    def run(answers: Answers, roller: Roller) -> Outcome:
        told = []
        for mark, count in shots.items():
            character_id, kind = mark.removeprefix(SHOT).split(" ", 1)
            scene.mark(mark, 0)
            if count // 2:
                found = Item(ware=standard_ware(scene.book, kind) or Gear(name=kind), count=count // 2)
                put_hero(character_id, gear.receive(profile(character_id, scene).hero, found), scene)
            told.append(
                f"{scene.character(character_id).name} recovers {count // 2} of {count} {kind.lower()}"
            )
        return Outcome(listed(told))

    note = "Every second one that was shot can be used again."
    return [Check("gather", "Gather missiles", run, group="Other", note=note, verb="Gather")] if shots else []
