"""Artifacts touched, and magic items caught in fire, lightning or acid."""

from collections.abc import Callable

from delvebook.dice import Roller, Term
from delvebook.rulebook import Band
from delvebook.systems.play import judge_save
from delvebook.systems.play_checks import (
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
from delvebook.systems.solstice.play.members import profile, put_hero
from delvebook.systems.solstice.play.style_points import one_die
from delvebook.systems.solstice.profile import Profile

ARTIFACT_SAVE = -3
ARTIFACT_ITEM_SAVE = 5
_SIDES = {"Law": "Lawful", "Chaos": "Chaotic"}


class ArtifactRow(Band, frozen=True, kw_only=True):
    harm: str
    saved: str = ""
    damage: str = ""
    fatal: bool = False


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
