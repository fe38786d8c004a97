"""Artifacts touched, and magic items caught in fire, lightning or acid."""

from collections.abc import Callable

from msgspec import Struct
from msgspec.structs import replace

from delvebook.characters.magic import ItemSave, MagicItem
from delvebook.core.dice import Roller, Term
from delvebook.core.rulebook import Band, Rulebook
from delvebook.systems.play import judge_save
from delvebook.systems.play_checks import (
    MODIFIER,
    Answers,
    Check,
    CheckInput,
    Combatant,
    Outcome,
    Scene,
    dealing,
    situation,
)
from delvebook.systems.solstice import combat, gear
from delvebook.systems.solstice.hero import Hero, Item
from delvebook.systems.solstice.play.style_points import one_die
from delvebook.systems.solstice.play.tasks import Save, judge_secretly
from delvebook.systems.solstice.profile import Profile

ARTIFACT_SAVE = -3
ARTIFACT_ITEM_SAVE = 5
OPPOSITE_ELEMENT = -2
_ELEMENTS = ("fire", "lightning", "acid")
_SIDES = {"Law": "Lawful", "Chaos": "Chaotic"}


class ArtifactRow(Band, frozen=True, kw_only=True):
    harm: str
    saved: str = ""
    damage: str = ""
    fatal: bool = False


class ItemSaveRow(Struct, frozen=True):
    needs: int
    plus: int
    also: str = ""


def item_save_rows(book: Rulebook) -> tuple[ItemSaveRow, ...]:
    return book.rows("play.item_saves", ItemSaveRow)


def item_save(magic: MagicItem, book: Rulebook) -> ItemSave | None:
    """T27: its own, or that of its plus. With neither, it is destroyed."""
    by_plus = [ItemSave(row.needs) for row in item_save_rows(book) if magic.bonus >= row.plus]
    return magic.item_save or min(by_plus, key=lambda save: save.needs, default=None)


def artifact_check(who: Combatant, scene: Scene, hero: Profile, burial: Callable[[], Check]) -> Check:
    def run(answers: Answers, roller: Roller) -> Outcome:
        if list(_SIDES.values())[answers["side"]] == hero.hero.alignment:
            return Outcome("Unharmed", "They are of one alignment")
        row = scene.book.roll("play.artifacts", ArtifactRow, roller)
        lead = f"Rolled {roller.log[-1].total}"
        if not row.saved:
            return Outcome(row.harm.capitalize(), f"{lead}; no save", lambda: [burial()] if row.fatal else [])
        damage = roller.roll(row.damage, "Damage") if row.damage else 0
        changes = (Term("artifact", ARTIFACT_SAVE), situation(answers))
        true, known = (
            Save(combat.saves(each)["Spells"].total, changes) for each in (hero, hero.as_players_know())
        )

        def judge(natural: int, _: Roller) -> tuple[bool, Outcome]:
            saved, save = judge_secretly(natural, true, known)
            working = f"{lead}. Save vs Spells {save.working}"
            if not damage:
                return saved, replace(
                    save, verdict=(row.saved if saved else row.harm).capitalize(), working=working
                )
            points = damage // 2 if saved else damage
            working += f". {row.damage} {damage}" + (", halved" if saved else "")
            return saved, Outcome(
                f"{points} {row.harm}", working, lambda: [dealing(scene, who, points)], save.referee_working
            )

        return one_die(who, scene, roller, lambda dice: dice.die(20, "Save vs Spells"), judge)

    other = int(hero.hero.alignment == "Lawful")
    asks = [CheckInput("side", "The artifact serves", other, tuple(_SIDES)), MODIFIER]
    return Check("artifact", "Touch an artifact", run, asks, "Other", "2d6")


def item_save_checks(who: Combatant, scene: Scene, hero: Profile) -> list[Check]:
    items = [item for item in hero.hero.carried if item.magic]

    def strike_off(item: Item) -> Check:
        def run(answers: Answers, roller: Roller) -> Outcome:
            scene.put_hero(who.id, gear.remove(scene.hero(Hero, who.id), item.id))
            return Outcome(f"{item.counted_name} is gone")

        return Check("destroy", "Take it off the sheet", run, verb="Remove", costly=True)

    def run(answers: Answers, roller: Roller) -> Outcome:
        item = items[answers["item"]]
        assert item.magic
        magic = item.magic
        save = ItemSave(ARTIFACT_ITEM_SAVE) if answers["artifact"] else item_save(magic, scene.book)

        def told(saved: bool, dice: str, working: str) -> Outcome:
            verdict = f"{item.name} survives" if saved else f"{item.name} is destroyed"
            shown, secret = (working, "") if magic.identified else (dice, working)
            return Outcome(verdict, shown, lambda: [] if saved else [strike_off(item)], secret)

        if save is None:
            return told(False, "", "It has no save")
        weak = Term(save.weak_to, OPPOSITE_ELEMENT if save.weak_to == _ELEMENTS[answers["element"]] else 0)

        def judge(natural: int, _: Roller) -> tuple[bool, Outcome]:
            saved, outcome = judge_save(natural, save.needs, weak)
            return saved, told(saved, f"Rolled {natural}", outcome.working)

        return one_die(who, scene, roller, lambda dice: dice.die(20, f"{item.name} saves"), judge)

    asks = [
        CheckInput("item", "Item", options=tuple([item.name for item in items])),
        CheckInput("element", "Caught in", options=tuple(map(str.capitalize, _ELEMENTS))),
        CheckInput("artifact", f"It is an artifact ({ARTIFACT_ITEM_SAVE}+)"),
    ]
    note = "When fire, lightning or acid kills its owner."
    return [Check("item-save", "Magic item’s save", run, asks, "Other", "d20", note)] if items else []
