"""What is allowed, but costs a character something that the player may not have noticed."""

from delvebook.systems.solstice import delving
from delvebook.systems.solstice.casting import casting_fault
from delvebook.systems.solstice.legality import magic_in_use, place_fault, with_article
from delvebook.systems.solstice.profile import Profile
from delvebook.systems.solstice.wares import is_shield

_LOSSES = {
    "Barbarian": "In body armour, a Barbarian loses his bonuses to hit, damage and saves.",
    "Scout": "In metal armour or with a shield, a Scout loses his missile and task bonuses.",
}


def cautions(who: Profile) -> list[str]:
    found = [_LOSSES[career.name] for career in who.careers if who.hampered(career.rules)]
    found.append(casting_fault(who))
    for career in who.careers:
        if (most := career.rules.magic_items) is not None and (used := magic_in_use(who)) > most:
            found.append(f"{with_article(career.name)} may use {most} magic items at once, not {used}.")
    if (load := delving.load(who).total) > (most_load := delving.max_load(who).total):
        found.append(f"Cannot move: a load of {load:,} lb is over the maximum of {most_load}.")
    held = who.hero.item_at("both hands")
    if held and any(is_shield(item.ware) for item in who.hero.carried):
        found.append(f"With the {held.name} in both hands, the shield is stowed and does not improve AC.")
    faults = (place_fault(who, item, item.place) for item in who.hero.items if item.in_use)
    return [each for each in (*found, *faults) if each and each not in who.hero.overruled]
