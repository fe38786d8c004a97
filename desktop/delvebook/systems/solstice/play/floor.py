"""What lies on the floor: things dropped, weapons thrown and missiles shot, and getting them back."""

from collections.abc import Sequence
from contextlib import suppress
from typing import NamedTuple

from msgspec.structs import replace

from delvebook.core.dice import Roller
from delvebook.core.errors import Refusal
from delvebook.core.wording import listed
from delvebook.systems.play_checks import SHOT, Answers, Check, Outcome, Scene
from delvebook.systems.solstice import gear
from delvebook.systems.solstice.hero import IN_USE, Hero, Item, Place
from delvebook.systems.solstice.wares import Gear, standard_ware

_FALLEN = "fallen "
"""With a character's id, an item's number and where it was, the mark that counts those on the floor."""
_PLACES: tuple[Place, ...] = (*IN_USE, "stowed")


class Fallen(NamedTuple):
    owner_id: str
    item: Item
    was: Place

    @property
    def mark(self) -> str:
        return f"{_FALLEN}{self.owner_id} {self.item.id} {self.was}"


def let_fall(owner_id: str, item: Item, scene: Scene) -> None:
    """It leaves the hand, which may worsen AC. It stays on the sheet, so that it cannot be lost."""
    mark = Fallen(owner_id, item, item.place).mark
    scene.mark(mark, scene.marks.get(mark, 0) + 1)
    scene.put_hero(owner_id, gear.revise(scene.hero(Hero, owner_id), replace(item, place="stowed")))


def lying(owner_id: str, scene: Scene) -> list[Fallen]:
    if not any(mark.startswith(_FALLEN + owner_id) for mark in scene.marks):
        return []
    things = (Fallen(owner_id, item, was) for item in scene.hero(Hero, owner_id).carried for was in _PLACES)
    return [each for each in things if each.mark in scene.marks]


def to_hand(owner_id: str, item: Item, scene: Scene) -> int:
    """How many of them are not on the floor."""
    return item.count - sum(
        scene.marks[each.mark] for each in lying(owner_id, scene) if each.item.id == item.id
    )


def pick_up(fallen: Fallen, scene: Scene) -> None:
    """It goes back to the hand that it left, unless that has been filled since."""
    scene.mark(fallen.mark, 0)
    hero = scene.hero(Hero, fallen.owner_id)
    if fallen.was in IN_USE and not gear.in_the_way(hero, fallen.item, fallen.was):
        with suppress(Refusal):
            scene.put_hero(fallen.owner_id, gear.put(hero, scene.book, fallen.item.id, fallen.was))


def picking_up(scene: Scene, owner_ids: Sequence[str]) -> list[Check]:
    things = [each for owner_id in owner_ids for each in lying(owner_id, scene)]
    names = listed(list(dict.fromkeys(each.item.name.lower() for each in things)))

    def run(answers: Answers, roller: Roller) -> Outcome:
        for each in things:
            pick_up(each, scene)
        return Outcome(f"Picked up: {names}")

    note = "In a fight, each thing takes a round. Drop what is left behind from the Gear tab."
    check = Check("pick up", f"Pick up {names}", run, group="Afterwards", note=note, verb="Pick up")
    return [check] if things else []


def count_shot(owner_id: str, kind: str, scene: Scene) -> None:
    mark = f"{SHOT}{owner_id} {kind}"
    scene.mark(mark, scene.marks.get(mark, 0) + 1)


def gathering(scene: Scene, owner_ids: Sequence[str]) -> list[Check]:
    shots = {
        mark: count
        for mark, count in scene.marks.items()
        if mark.startswith(SHOT) and mark.split()[1] in owner_ids
    }

    def run(answers: Answers, roller: Roller) -> Outcome:
        told = []
        for mark, count in shots.items():
            owner_id, kind = mark.removeprefix(SHOT).split(" ", 1)
            scene.mark(mark, 0)
            if count // 2:
                found = Item(ware=standard_ware(scene.book, kind) or Gear(name=kind), count=count // 2)
                scene.put_hero(owner_id, gear.receive(scene.hero(Hero, owner_id), found))
            told.append(f"{scene.character(owner_id).name} recovers {count // 2} of {count} {kind.lower()}")
        return Outcome(listed(told))

    note = "Every second one that was shot can be used again."
    check = Check("gather", "Gather missiles", run, group="Afterwards", note=note, verb="Gather")
    return [check] if shots else []
