"""The numbers that the referee may set for himself."""

from msgspec.structs import replace

from delvebook.characters.figures import figure, with_override
from delvebook.characters.sheet import Figure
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


def numbers(who: Profile) -> list[Figure]:
    found = [figure("Loyalty", who.hero.loyalty, "loyalty")] if who.hero.loyalty else []
    found += [
        figure("Hit points", who.hit_points, "hp"),
        figure("AC", combat.armour_class(who), "ac"),
        figure("FC", combat.fighting_capability(who), "fc"),
    ]
    for attack in combat.attacks(who):
        name = blocks.attack_name(attack)
        found.append(figure(f"{name}: to hit", attack.hit, f"hit:{attack.key}"))
        found.append(figure(f"{name}: damage", attack.damage, f"damage:{attack.key}"))
    found += [figure(f"Save: {name}", worked, f"save:{name}") for name, worked in combat.saves(who).items()]
    found += [figure(task.name, task.worked, f"task:{task.name}") for task in delving.tasks(who)]
    found += [figure(f"XP percent: {each.name}", each.xp_percent, f"xp:{each.name}") for each in who.careers]
    slots = enumerate(casting.spells_a_day(who), 1)
    return [
        *found,
        *(figure(f"Level {level} spells a day", worked, f"spells:{level}") for level, worked in slots),
        figure("Move", delving.move(who), "move"),
        figure("Load", delving.load(who), "load"),
        figure("Maximum load", delving.max_load(who), "max-load"),
        figure("Dead at", who.dead_at, "dead"),
        figure("Healing a day", who.daily_healing, "healing"),
        figure("Raise percent", who.raise_percent, "raise"),
        figure("Drop things if surprised, %", who.drop_percent, "drop"),
        figure("Hireling limit", who.hireling_limit, "hirelings"),
        *(() if who.hero.monster else blocks.abilities(who).figures),
        Figure("Hit dice", who.hit_dice),
        Figure("Title", blocks.title(who)),
        *(Figure(f"Next level as {each.name}", blocks.next_level(each)) for each in who.careers),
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
