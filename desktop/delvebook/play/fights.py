"""What many do at once in a fight: attack, save and breathe. Each gives one short result, over its dice."""

import re
from collections.abc import Iterable, Sequence
from itertools import count

from delvebook.core.dice import Roller
from delvebook.core.errors import Refusal
from delvebook.core.records import part_id
from delvebook.core.wording import counted, listed, plural, uncapitalised
from delvebook.dungeon.level import Room, in_order
from delvebook.dungeon.maps.level_map import plan_of
from delvebook.play.exploring import Exploration, exits_from
from delvebook.play.session import PlaySession
from delvebook.systems import rule_set
from delvebook.systems.play_checks import Check, Combatant, Outcome, damage_in, standing

BREATHS_A_DAY = 3
_BREATHES_ON = 7
_MOST_SEQUELS = 60
_NEAR_IN_KEY = 4
_NEEDS_MAGIC = re.compile(r"magic to hit(, at half)?", re.IGNORECASE)
_BREATH = re.compile(r"(?<!water )breath", re.IGNORECASE)
_BREATH_DICE = re.compile(r"breath[^;]*?(\d{1,2}d\d{1,2}(?:\+\d{1,2})?)", re.ASCII | re.IGNORECASE)


def names_of(some: Sequence[Combatant]) -> str:
    if len(some) <= 2:
        return listed([each.name for each in some])
    kinds = {each.species for each in some}
    if some[0].monster:
        return f"{len(some)} {plural(kinds.pop()) if len(kinds) == 1 else 'monsters'}"
    return f"{len(some)} of the party"


def what_they_do(monsters: Sequence[Combatant]) -> list[str]:
    """A line for each kind, with its damage and what the key notes of it."""
    lines = [
        f"{each.species}: " + "; ".join(filter(None, (each.damage and f"damage {each.damage}", each.notes)))
        for each in monsters
        if each.damage or each.notes
    ]
    return list(dict.fromkeys(lines))


def _able(session: PlaySession, ids: Iterable[str]) -> list[Combatant]:
    if not (able := standing([session.combatant(each) for each in ids])):
        raise Refusal("None of them can act.")
    return able


def _harm_done(session: PlaySession, before: Sequence[Combatant]) -> list[str]:
    told = []
    for was in before:
        if (now := session.combatant(was.id)).hp < was.hp:
            told.append(
                f"{now.name} is {now.out}"
                if now.out
                else f"{now.name} takes {was.hp - now.hp} ({now.hp} left)"
            )
    return told


def _rolled(check: Check, roller: Roller, answers: dict[str, int]) -> tuple[Outcome, str]:
    """The outcome, and a line with its dice."""
    outcome = check.roll(roller, **answers)
    return outcome, f"{outcome.verdict}. {outcome.referee_working or outcome.working}".strip()


def all_attack(
    session: PlaySession, ids: Sequence[str], target_ids: Sequence[str], roller: Roller
) -> Outcome:
    """They spread their blows over the targets or, given none, over every foe. Damage is dealt at once.

    But what a weapon with no plus does to a foe that needs silver or magic is left to the referee.
    """
    attackers, dice, worded = _able(session, ids), list[str](), list[str]()
    # Each round starts one foe further on, or the first in the list would bear the brunt.
    turn = count(max(session.round_number - 1, 0))
    everyone = [*session.party, *session.monsters]
    if not session.foes_of(attackers[0]):
        advice = "" if session.party else " Choose the party, or use Roll… against an AC."
        raise Refusal(f"There is nobody to attack.{advice}")
    for attacker in attackers:
        if attacker.is_dragon and breaths_left(session, attacker) and session.foes_of(attacker):
            wish = roller.roll("2d6", f"{attacker.name} breathes (on {_BREATHES_ON}+)")
            dice.append(f"{attacker.name}: {wish} on 2d6, and breathes on {_BREATHES_ON}+.")
            if wish >= _BREATHES_ON:
                dice.append(breathe(session, attacker.id, target_ids, roller).working)
                worded.append(f"{attacker.name} breathes")
                continue
        for _ in range(attacker.heads):
            foes = session.foes_of(who := session.combatant(attacker.id))
            if who.out or not foes:
                break
            places = [place for place, foe in enumerate(foes) if foe.id in target_ids] or list(
                range(len(foes))
            )
            outcome = _strike(session, who, places[next(turn) % len(places)], roller, dice, worded)
            if outcome and outcome.success and who.monster and damage_in(who.damage) is None:
                worded.append(f"{who.name} {uncapitalised(outcome.verdict)}")
    return Outcome("; ".join([*worded, *_harm_done(session, everyone)]) or "No harm done", "\n".join(dice))


def _strike(
    session: PlaySession, who: Combatant, target: int, roller: Roller, dice: list[str], worded: list[str]
) -> Outcome | None:
    """With his first attack that can be made, and all that follows from it at no cost."""
    checks = session.rules.monster_attacks(who, session) if who.monster else session.checks(who.id)
    foes = session.foes_of(who)
    for check in (each for each in checks if each.group == "Attacks" and each.verb == "Roll"):
        try:
            first, line = _rolled(check, roller, {"target": target})
        except Refusal:
            continue
        dice.append(f"{who.name}: {line}" if who.monster else f"{who.name} ({check.label}): {line}")
        outcome = first
        for _ in range(_MOST_SEQUELS):
            if not (sequel := next((each for each in outcome.sequels()[:1] if not each.costly), None)):
                break
            struck = foes if sequel.key == "carry" else [foes[target]]
            if sequel.verb == "Deal" and any(_may_resist(foe, check) for foe in struck):
                worded.append(f"{sequel.label} if {who.name}’s weapon ({check.label}) can do so much")
                break
            outcome, line = _rolled(sequel, roller, {})
            if sequel.verb != "Deal":
                dice.append(f"{sequel.label}: {line}")
            elif sequel.key == "carry":
                dice.append(f"Carried over: {outcome.verdict}.")
        return first
    dice.append(f"{who.name} has nothing to attack with.")
    return None


def _may_resist(foe: Combatant, attack: Check) -> bool:
    needs = _NEEDS_MAGIC.search(foe.powers)
    return needs is not None and (bool(needs[1]) or not attack.enchanted)


def saves_of(session: PlaySession, combatant_id: str) -> list[Check]:
    return [check for check in session.checks(combatant_id) if check.group == "Saves"]


def trap_save(session: PlaySession, hazards: Sequence[tuple[Room, int]]) -> str:
    """The key of the party's saving throw against the traps or tricks at hand, if they call for one."""
    effects = " ".join(room.details[place].answer for room, place in hazards)
    names = rule_set(session.system).dungeon.saves._asdict()
    wanted = [name.casefold() for slot, name in names.items() if f"{{{slot}}}" in effects]
    checks = saves_of(session, session.party[0].id) if wanted and session.party else []
    return next((each.key for each in checks if each.label.casefold() in wanted[0]), "")


def all_save(session: PlaySession, ids: Sequence[str], key: str, roller: Roller) -> tuple[Outcome, list[str]]:
    """Gives the ids of those who failed, too."""
    savers = [each for each in map(session.combatant, ids) if each.out not in ("slain", "dead", "fled")]
    failed, dice = [], []
    for who in savers:
        if (check := next((each for each in saves_of(session, who.id) if each.key == key), None)) is None:
            raise Refusal(f"These rules give {who.name} no such saving throw.")
        outcome, line = _rolled(check, roller, {})
        dice.append(f"{who.name}: {line}")
        failed += [] if outcome.success else [who]
    if not savers:
        raise Refusal("None of them is there to save.")
    verdict = f"{len(savers) - len(failed)} of {len(savers)} save"
    if failed:
        verdict += f". Failed: {listed([each.name for each in failed])}"
    return Outcome(verdict, "\n".join(dice)), [each.id for each in failed]


def has_breath(who: Combatant) -> bool:
    return who.is_dragon or bool(_BREATH.search(who.powers))


def breaths_left(session: PlaySession, who: Combatant) -> int:
    return BREATHS_A_DAY - session.creature(who).breaths


def breathe(session: PlaySession, monster_id: str, target_ids: Sequence[str], roller: Roller) -> Outcome:
    """A dragon's does its full hit points, and another's the dice in its notes. A save halves it."""
    [who] = _able(session, [monster_id])
    if who.is_dragon and not breaths_left(session, who):
        raise Refusal(f"{who.name} has breathed {counted(BREATHS_A_DAY, 'time')} today already.")
    foes = session.foes_of(who)
    if not (caught := [each for each in foes if each.id in target_ids] or foes):
        raise Refusal("There is nobody to breathe on. Choose the party first.")
    written = _BREATH_DICE.search(who.powers)
    points = who.most_hp if who.is_dragon else roller.roll(written[1], "Breath") if written else 0
    session.revise(who, breaths=session.creature(who).breaths + 1)
    saves, failed = all_save(session, [each.id for each in caught], session.rules.breath_save, roller)
    if not points:
        return saves
    for each in caught:
        session.harm(each, points if each.id in failed else points // 2)
    return Outcome(
        "; ".join(_harm_done(session, caught)), f"{points} damage, halved by a save.\n{saves.working}"
    )


def neighbours(session: PlaySession) -> list[Room]:
    """The rooms whose monsters could join in: those that this one leads to or, with no map, the nearest."""
    fight, records = session.fight_in_hand(), session.records
    here = records.find(
        Room, fight.room_id or part_id(fight.level_id, Exploration.of(fight.level_id, records).here)
    )
    if here is None:
        return []
    plan = plan_of(fight.level_id, records)
    if ways := exits_from(plan, here.local_id):
        ids = [
            part_id(fight.level_id, plan.areas[place].room)
            for way in ways
            for place in (*way.areas, *way.hidden)
        ]
        near = [records.find(Room, each) for each in dict.fromkeys(ids)]
    else:
        rooms = in_order(records.all(Room, fight.level_id))
        place = rooms.index(here)
        near = list(rooms[max(0, place - _NEAR_IN_KEY) : place + _NEAR_IN_KEY + 1])
    busy = fight.room_ids
    return [room for room in near if room and room.monsters and not room.cleared and room.id not in busy]
