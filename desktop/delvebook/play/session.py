"""The campaign as play sees it. Whatever one click does here becomes one change."""

import re
from collections import Counter
from collections.abc import Callable, Mapping, Sequence
from itertools import count
from typing import TypeVar

from msgspec.structs import replace

from delvebook.characters.character import Character, Entourage
from delvebook.core.dice import Roller
from delvebook.core.errors import Refusal
from delvebook.core.records import Change, Records
from delvebook.core.rulebook import Rulebook
from delvebook.core.wording import listed
from delvebook.dungeon.level import Level
from delvebook.dungeon.monster import DRAGON, HYDRA, number_dice
from delvebook.play.delve import STATES, Creature, Delve, Fight, Light
from delvebook.play.log import LogEntry, RollLog, dice_text
from delvebook.stocking.room_text import RoomText
from delvebook.systems import SYSTEMS, rule_set
from delvebook.systems.hit_dice import parse_hit_dice
from delvebook.systems.play import PlayRules
from delvebook.systems.play_checks import (
    FLEETING,
    HURT,
    SPARED,
    UNBOUND,
    Answers,
    Check,
    Combatant,
    Opening,
    Outcome,
    Scene,
    Stamina,
)

Result = TypeVar("Result")
_NO_DELVE = Delve()
_HP_A_HEAD = 6
STATE = "state "
"""With a character's id, the mark that counts from 1 through `STATES`."""


def _stated_characters(book: Rulebook) -> dict[str, tuple[Character, Combatant]]:
    """Each as he was last stated under these rules. Every click has a new session, and changes few."""
    return {}


class PlaySession(Scene):
    def __init__(self, records: Records, book: Rulebook, *, system: str = "", preview: Fight | None = None):
        """`system` is for a roll from a sheet, and `preview` for one from the key, apart from the tracker."""
        super().__init__(records)
        self.book = book
        self.roller_id = ""
        """The character whose rolls are being made."""
        self._system, self._preview = system, preview
        self._entries: list[LogEntry] = []
        self._diceless: set[int] = set()
        """The places of the entries that tell of no roll."""
        self._rolls_told = 0
        self._characters = book.derived(_stated_characters)
        self._monsters: tuple[Fight | None, list[Combatant]] = (None, [])

    def change(self, name: str, merge_key: str = "") -> Change:
        log, entries = RollLog.of(self.records), self._entries
        if self._diceless and any(each.undoable for each in self._put.values()):
            log, deed = replace(log, entries=log.standing(self.records)), Delve.of(self.records).deeds + 1
            entries = [replace(each, deed=deed * (at in self._diceless)) for at, each in enumerate(entries)]
            self.update(deeds=deed)
        if entries:
            self.put(log.adding(entries))
        return super().change(name, merge_key)

    def attempt(self, name: str, act: Callable[[], Result]) -> tuple[Change, Result]:
        """One act's change and result. The session is then as new, even if the act failed."""
        try:
            result = act()
            return self.change(name), result
        finally:
            self.clear()
            self._entries, self._diceless, self._rolls_told = [], set(), 0

    def tell(self, heading: str, outcome: Outcome, roller: Roller | None = None, secret: str = "") -> Outcome:
        """Logs it. With no working of its own, it gets the dice rolled since the last entry.

        With no `roller` to say what was rolled, a working is taken to be dice.
        """
        dice = self.untold(roller) if roller else outcome.working
        outcome = replace(outcome, working=outcome.working or dice)
        if not dice:
            self._diceless.add(len(self._entries))
        self._entries.append(LogEntry(heading, outcome.verdict, outcome.working, self.roller_id, secret))
        return outcome

    def untold(self, roller: Roller) -> str:
        """The dice that no entry has yet accounted for, which are then taken as told."""
        rolls, self._rolls_told = roller.log[self._rolls_told :], len(roller.log)
        return dice_text(rolls)

    @property
    def delve(self) -> Delve:
        return self.find(Delve, _NO_DELVE.id) or _NO_DELVE

    def update(self, **fields: object) -> None:
        self.put(replace(self.delve, **fields))

    @property
    def level(self) -> Level | None:
        chosen = self.records.find(Level, self._preview.level_id if self._preview else self.delve.level_id)
        return chosen or next(iter(self.records.all(Level)), None)

    def _party_ids(self) -> Sequence[str]:
        """Until a party is chosen it is the campaign's one entourage, if that fits the level."""
        if (chosen := self.delve.party) is not None:
            return [id_ for id_ in chosen if self.records.find(Character, id_)]
        if self.records.count(Entourage) != 1:
            return ()
        [only] = self.records.all(Entourage)
        if (level := self.level) and level.system != only.system:
            return ()
        return [
            each.id for each in self.records.all(Character) if each.entourage_id == only.id and not each.dead
        ]

    @property
    def members(self) -> list[Character]:
        found = list(map(self.character, self._party_ids()))
        return [each for each in found if each.system == (self._system or found[0].system)]

    @property
    def living(self) -> list[Character]:
        """Neither buried nor lying slain."""
        return [
            each for each in self.members if not (each.dead or self._stated(each).out in ("slain", "dead"))
        ]

    @property
    def unburied_ids(self) -> tuple[str, ...]:
        """The living, and the slain who are not yet marked as dead."""
        return tuple([each.id for each in self.members if not each.dead])

    def choose_party(self, party: Sequence[Character]) -> None:
        if len(systems := {SYSTEMS[each.system].name for each in party}) > 1:
            raise Refusal(
                f"A party plays by one rule set, and this has {listed(sorted(systems))}. Untick some."
            )
        before = self.system
        self.update(party=tuple([each.id for each in party]))
        if self.fight and self.system != before:
            raise Refusal(f"These monsters were rolled for {SYSTEMS[before].name}. End the encounter first.")

    @property
    def system(self) -> str:
        """The party's rule set or, with no party, the level's."""
        if self._system:
            return self._system
        stated = next(map(self.character, self._party_ids()), None) or self.level
        return stated.system if stated else next(iter(SYSTEMS))

    @property
    def rules(self) -> PlayRules:
        return rule_set(self.system).play

    @property
    def fight(self) -> Fight | None:
        return self._preview or self.delve.fight

    @property
    def is_won(self) -> bool:
        """Every monster in the tracker is slain or has fled."""
        return self.fight is not None and all(each.out for each in self.monsters)

    def fight_in_hand(self) -> Fight:
        if (fight := self.fight) is None:
            raise Refusal("There is no encounter in the tracker.")
        return fight

    def update_fight(self, **fields: object) -> None:
        self.update(fight=replace(self.fight_in_hand(), **fields))

    def combatant(self, combatant_id: str) -> Combatant:
        monster = next((each for each in self.monsters if each.id == combatant_id), None)
        return monster or self._stated(self.character(combatant_id))

    @property
    def party(self) -> list[Combatant]:
        return list(map(self._stated, self.members))

    def _stated(self, character: Character) -> Combatant:
        known = self._characters.get(character.id)
        if not known or known[0] is not character:
            stated = rule_set(character.system).play.combatant(character, self.book)
            known = self._characters[character.id] = character, stated
        if (state := self.marks.get(STATE + character.id)) and not known[1].out:
            return replace(known[1], out=STATES[state - 1])
        return known[1]

    @property
    def monsters(self) -> list[Combatant]:
        fight = self.fight
        if fight is not self._monsters[0]:
            self._monsters = fight, _monsters_of(fight, RoomText(self.system, self.book)) if fight else []
        return self._monsters[1]

    @property
    def depth(self) -> int:
        return level.depth if (level := self.level) else 1

    @property
    def stamina(self) -> Stamina:
        return self.delve.clock.stamina

    @property
    def opening(self) -> Opening | None:
        return self.fight.opening if self.fight else None

    @property
    def round_number(self) -> int:
        return self.fight.round.number if self.fight and self.fight.round else 0

    @property
    def marks(self) -> Mapping[str, int]:
        return self.delve.marks

    def mark(self, key: str, total: int) -> None:
        if total != self.marks.get(key, 0):
            self.update(marks={name: value for name, value in {**self.marks, key: total}.items() if value})

    def forget_marks(self, *kinds: str) -> None:
        self.update(marks={key: total for key, total in self.marks.items() if not key.startswith(kinds)})

    def move_on(self) -> None:
        """What could be done only straight after the last fight lapses."""
        self.forget_marks(*FLEETING)
        for each in self.party:
            self.let_wounds_set(each)

    def harm(self, target: Combatant, points: int) -> Combatant:
        now = self.combatant(target.id)
        if target.monster:
            self.revise(now, hp=max(0, min(now.most_hp, now.hp - points)))
            return self.combatant(target.id)
        character = self.character(target.id)
        self.put(rule_set(character.system).play.wounded(character, points, self.book))
        after = self.combatant(target.id)
        if now.hp > 0:
            self.mark(SPARED + target.id, 0)
        for kind in (UNBOUND, HURT) if self.delve.fight else (UNBOUND,):
            self.mark(kind + target.id, max(0, self.marks.get(kind + target.id, 0) + now.hp - after.hp))
        return after

    def creature(self, monster: Combatant) -> Creature:
        return next(each for each in self.fight_in_hand().creatures if each.id == monster.id)

    def set_state(self, who: Combatant, state: str) -> None:
        """`state` is one of `STATES`, or `fled` for a monster, or nothing for one who can act again."""
        if who.monster:
            self.revise(who, fled=state == "fled", state=state if state in STATES else "")
        else:
            self.mark(STATE + who.id, STATES.index(state) + 1 if state in STATES else 0)

    def revise(self, monster: Combatant, **fields: object) -> None:
        creatures = self.fight_in_hand().creatures
        self.update_fight(
            creatures=tuple(
                [replace(each, **fields) if each.id == monster.id else each for each in creatures]
            )
        )

    @property
    def bearer(self) -> Character | None:
        members = self.living
        return next((each for each in members if each.id == self.delve.bearer_id), next(iter(members), None))

    def foes_of(self, who: Combatant) -> list[Combatant]:
        # Monsters that are only in the key have no hit points in the tracker to lose.
        return [] if self._preview and not who.monster else super().foes_of(who)

    def lights_held(self, character_id: str) -> list[str]:
        bears = self.bearer and self.bearer.id == character_id
        return [name for name, light in self.delve.clock.lights.items() if bears and light.lit]

    def set_light(self, name: str, light: Light) -> None:
        clock = self.delve.clock
        self.update(clock=replace(clock, lights={**clock.lights, name: light}))

    def set_lit(self, light: str, lit: bool) -> None:
        self.set_light(light, replace(self.delve.clock.lights[light], lit=lit))

    def perform(self, name: str, check: Check, answers: Answers, roller: Roller) -> Outcome:
        """Rolls it and logs it. `name` is whose roll it is."""
        heading = ": ".join(filter(None, (name, check.label))) if check.verb == "Roll" else ""
        return self.tell(heading, check.roll(roller, **answers), roller)

    def checks(self, combatant_id: str) -> list[Check]:
        who = self.combatant(combatant_id)
        return self.rules.monster_checks(who, self) if who.monster else self.rules.character_checks(who, self)


def _monsters_of(fight: Fight, valuer: RoomText) -> list[Combatant]:
    kinds = []
    for group in fight.groups:
        monster, hit_dice = group.monster, parse_hit_dice(group.monster.hd)[0]
        kinds.append(
            Combatant(
                id="",
                name=monster.name,
                hp=0,
                most_hp=0,
                ac=monster.armor_class,
                hit_dice=hit_dice,
                monster=True,
                species=monster.name,
                kind=monster.kind,
                wits=monster.wits,
                character_class=monster.character_class,
                level=monster.level,
                attack=valuer.attack(monster, hit_dice),
                damage=_as_dice(valuer.damage(monster, hit_dice)),
                notes=valuer.specials(group),
                powers=monster.notes,
            )
        )

    alike = Counter(kinds[creature.group].name for creature in fight.creatures)
    numbers = {name: count(1) for name in alike}

    def one(creature: Creature) -> Combatant:
        kind, group = kinds[creature.group], fight.groups[creature.group]
        return replace(
            kind,
            id=creature.id,
            name=f"{kind.name} {next(numbers[kind.name])}" if alike[kind.name] > 1 else kind.name,
            hp=creature.hp,
            most_hp=group.hp[creature.place],
            out="slain" if creature.hp <= 0 else "fled" if creature.fled else creature.state,
            heads=-(-creature.hp // _HP_A_HEAD) if group.monster.build == HYDRA else 1,
            is_dragon=group.monster.build == DRAGON,
        )

    return list(map(one, fight.creatures))


def _as_dice(damage: str) -> str:
    """A referee may write damage as a range, such as 2-12."""
    span = re.fullmatch(r"(\d{1,2})[-–](\d{1,2})", damage, re.ASCII)
    return number_dice(damage) if span and 0 < int(span[1]) < int(span[2]) else damage
