"""The numbers that the referee may set for himself."""

from typing import NamedTuple

from msgspec.structs import replace

from delvebook.characters.figures import with_override
from delvebook.core.dice import Breakdown
from delvebook.core.limits import Limit
from delvebook.systems.solstice import casting, combat, delving
from delvebook.systems.solstice.hero import Hero
from delvebook.systems.solstice.making.scores import as_scores
from delvebook.systems.solstice.pages import blocks
from delvebook.systems.solstice.profile import Profile
from delvebook.systems.solstice.tables import ABILITIES

_LIMITS = {
    "score": Limit("A score", 1, 25),
    "hp": Limit("Hit points", 1, 9_999),
    "move": Limit("Move", 0, 999),
    "load": Limit("The load", 0, 99_999),
    "spells": Limit("Spells a day", 0, 100),
    "loyalty": Limit("Loyalty", 1, 25),
}
_ANY = Limit("That number", -99, 9_999)


class Number(NamedTuple):
    key: str
    label: str
    worked: Breakdown


def numbers(who: Profile) -> list[Number]:
    found = [Number("loyalty", "Loyalty", who.hero.loyalty)] if who.hero.loyalty else []
    found += [
        Number("hp", "Hit points", who.hit_points),
        Number("ac", "AC", combat.armour_class(who)),
        Number("fc", "FC", combat.fighting_capability(who)),
    ]
    for attack in combat.attacks(who):
        name = blocks.attack_name(attack)
        found.append(Number(f"hit:{attack.key}", f"{name}: to hit", attack.hit))
        found.append(Number(f"damage:{attack.key}", f"{name}: damage", attack.damage))
    found += [Number(f"save:{name}", f"Save: {name}", worked) for name, worked in combat.saves(who).items()]
    found += [Number(f"task:{task.name}", task.name, task.worked) for task in delving.tasks(who)]
    found += [Number(f"xp:{each.name}", f"XP percent: {each.name}", each.xp_percent) for each in who.careers]
    slots = enumerate(casting.spells_a_day(who), 1)
    return [
        *found,
        *(Number(f"spells:{level}", f"Spells of level {level}", worked) for level, worked in slots),
        Number("move", "Move", delving.move(who)),
        Number("load", "Load", delving.load(who)),
        Number("max-load", "Maximum load", delving.max_load(who)),
        Number("dead", "Dead at", who.dead_at),
        Number("healing", "Healing a day", who.daily_healing),
        Number("raise", "Raise percent", who.raise_percent),
        Number("drop", "Percent to drop things", who.drop_percent),
        Number("hirelings", "Hireling limit", who.hireling_limit),
    ]


def overridden(hero: Hero, key: str, total: int | None) -> Hero:
    """With the referee's number or, given None, the rules' own again."""
    kind, _, detail = key.partition(":")
    if total is not None:
        _LIMITS.get(kind, _ANY).check(total)
    if kind == "loyalty":
        # Kept with the roll, and not among the overrides, which a player's copy holds.
        rolled = (
            Breakdown.sum(*hero.loyalty.terms)
            if hero.loyalty and hero.loyalty.terms
            else Breakdown(total or 10)
        )
        return replace(hero, loyalty=rolled.override(total))
    if kind != "score":
        return replace(hero, overrides=with_override(hero.overrides, key, total))
    # Everything follows from a score, so the score itself changes, and the override keeps what it was.
    was = hero.overrides.get(key, hero.score(detail))
    now = was if total is None else total
    scores = as_scores(now if ability == detail else hero.score(ability) for ability in ABILITIES)
    return replace(
        hero, scores=scores, overrides=with_override(hero.overrides, key, None if now == was else was)
    )
