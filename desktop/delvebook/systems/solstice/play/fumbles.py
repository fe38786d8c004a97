"""Dropping what is in hand, when surprised."""

import re
from collections.abc import Sequence

from delvebook.core.dice import Roller
from delvebook.core.wording import listed
from delvebook.systems.play_checks import RETRY, Answers, Check, CheckInput, Combatant, Outcome, Scene
from delvebook.systems.solstice import gear
from delvebook.systems.solstice.hero import Hero
from delvebook.systems.solstice.play import floor, style_points
from delvebook.systems.solstice.profile import Profile

BREAKAGE_SAVE = 14
_FRAGILE = "Potion or flask"
_BREAKABLE = {
    "Lantern": re.compile(r"(?i)\blantern"),
    _FRAGILE: re.compile(r"(?i)\b(potion|flask|vial|phial|bottle|holy water|wine)s?\b"),
}
_ALSO_HELD = ("Nothing else", "Torch", "Lantern", _FRAGILE, "Something sturdy")
_DROPPED, _DOUSED = 1, 2
"""What the mark for a second try counts."""


def _retry_mark(who: Combatant, name: str) -> str:
    return f"{RETRY}drop {who.id} {name}"


def _broken_mark(who: Combatant, name: str) -> str:
    return f"broken {who.id} {name}"


def _drops(who: Combatant, name: str, scene: Scene, roller: Roller) -> bool:
    return roller.chance(
        Profile.at(scene, who.id).drop_percent.total, 100, f"{who.name} drops: {name.lower()}"
    )


def fumbles(who: Combatant, scene: Scene, roller: Roller, also: Sequence[str] = ()) -> list[str]:
    """Each thing in hand is tested by itself. Gives what became of those that fell."""
    held = [item for item in scene.hero(Hero, who.id).items if item.in_use and item.place != "worn"]
    lights, fallen = scene.lights_held(who.id), []
    others = [name for name in dict.fromkeys([*lights, *also]) if all(item.name != name for item in held)]
    for name, item in [*((item.name, item) for item in held), *((name, None) for name in others)]:
        if not _drops(who, name, scene, roller):
            continue
        fate = ""
        scene.mark(_retry_mark(who, name), _DROPPED)
        if item:
            floor.let_fall(who.id, item, scene)
        if name in ("Torch", "Lantern", _FRAGILE) and roller.chance(1, 6, f"{name} lands badly"):
            broken = name != "Torch" and roller.die(20, f"{name} saves on {BREAKAGE_SAVE}") < BREAKAGE_SAVE
            fate = " (broken)" if broken else "" if name == _FRAGILE else " (out; two rounds to light)"
            if name in lights:
                scene.set_lit(name, False)
                scene.mark(_retry_mark(who, name), _DOUSED)
            if broken:
                scene.mark(_broken_mark(who, name), 1)
        elif name in ("Torch", "Lantern"):
            fate = " (half light)"
        fallen.append(name.lower() + fate)
    return fallen


def _settle(who: Combatant, name: str, scene: Scene) -> None:
    for mark in (_retry_mark(who, name), _broken_mark(who, name)):
        scene.mark(mark, 0)


def breakages(who: Combatant, scene: Scene) -> list[Check]:
    """A broken thing leaves the sheet by a step of its own, so that there is time for a Style Point."""

    def offer(name: str) -> list[Check]:
        hero = scene.hero(Hero, who.id)
        items = [item for item in hero.carried if _BREAKABLE[name].search(item.name)]

        def run(answers: Answers, roller: Roller) -> Outcome:
            item = items[answers["item"]]
            scene.put_hero(who.id, gear.remove(scene.hero(Hero, who.id), item.id, 1))
            _settle(who, name, scene)
            return Outcome(f"{who.name} has one {item.name} fewer")

        asks = [CheckInput("item", "It was", options=tuple([item.name for item in items]))]
        label = f"Strike off {who.name}’s broken {name.lower()}"
        check = Check(_broken_mark(who, name), label, run, asks, "Other", verb="Remove", costly=True)
        return [check] if items else []

    return [check for name in _BREAKABLE if _broken_mark(who, name) in scene.marks for check in offer(name)]


def second_tries(who: Combatant, scene: Scene) -> list[Check]:
    """A Style Point for each thing that has just fallen. They lapse after the first round."""

    def offer(name: str) -> list[Check]:
        def again(roller: Roller) -> Outcome:
            if _drops(who, name, scene, roller):
                return Outcome(f"Still drops {name.lower()}", sequels=lambda: second_tries(who, scene))
            if scene.marks[_retry_mark(who, name)] == _DOUSED:
                scene.set_lit(name, True)
            _settle(who, name, scene)
            for each in floor.lying(who.id, scene):
                if each.item.name == name and each.was != "stowed":
                    floor.pick_up(each, scene)
                    break
            return Outcome(f"Keeps hold of {name.lower()}", sequels=lambda: second_tries(who, scene))

        return style_points.reroll(who, scene, again, name.lower())

    prefix = _retry_mark(who, "")
    fallen = [mark.removeprefix(prefix) for mark in scene.marks if mark.startswith(prefix)]
    return [check for name in fallen for check in offer(name)] if scene.round_number <= 1 else []


def drop_check(who: Combatant, scene: Scene, hero: Profile) -> Check:
    def run(answers: Answers, roller: Roller) -> Outcome:
        fallen = fumbles(who, scene, roller, [_ALSO_HELD[answers["also"]]] if answers["also"] else [])
        if not fallen:
            return Outcome("Drops nothing")
        return Outcome(
            f"Drops {listed(fallen)}", sequels=lambda: second_tries(who, scene) + breakages(who, scene)
        )

    asks = [CheckInput("also", "Also holding", options=_ALSO_HELD)]
    note = "When surprised. Picking a thing up takes a round."
    return Check("drop", "Drop things", run, asks, "Other", f"{hero.drop_percent.total}%", note)
