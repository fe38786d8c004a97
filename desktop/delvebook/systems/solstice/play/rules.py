"""How Solstice runs encounters, fights and time underground."""

from typing import cast

from msgspec.structs import replace

from delvebook.characters.character import Character
from delvebook.core.dice import Roller, Term
from delvebook.core.rulebook import Rulebook
from delvebook.core.wording import listed
from delvebook.systems.hit_dice import HitDice, parse_hit_dice
from delvebook.systems.play import MONSTERS, PARTY, SLEPT, SURPRISE_IN_SIX, TURNS_AN_HOUR, PlayRules, Round
from delvebook.systems.play_checks import (
    SHOT,
    Check,
    CheckInput,
    Combatant,
    Opening,
    Rest,
    Scene,
    Stamina,
    standing,
)
from delvebook.systems.solstice import combat, mortality, tables
from delvebook.systems.solstice.hero import Hero, Monster
from delvebook.systems.solstice.lineup import SYSTEM, Lineup
from delvebook.systems.solstice.play import (
    flight,
    floor,
    fumbles,
    mishaps,
    rest,
    spells,
    stanching,
    style_points,
    tasks,
)
from delvebook.systems.solstice.play.attacks import WeaponAttack, natural_attack
from delvebook.systems.solstice.profile import Profile
from delvebook.systems.solstice.tables import MONSTER_MORALE, SURPRISE_WITH_A_FAUN, phases


def _attacks_and_saves(who: Combatant, scene: Scene, hero: Profile) -> list[Check]:
    known = hero.as_players_know()
    own = [natural_attack(who, scene)] if hero.hero.monster else []
    armed = [WeaponAttack(who, scene, known, attack).check() for attack in combat.attacks(known)]
    return own + armed + tasks.save_checks(who, scene, hero)


class SolsticePlay(PlayRules):
    id = SYSTEM
    hero_type = Hero
    stumbled_upon_in_ten = 1
    breath_save = "save:Breath"
    break_every = TURNS_AN_HOUR
    hours_a_day = rest.HOURS_A_DAY
    rest_notes = rest.REST_NOTES
    turns_taken = staticmethod(rest.turns_taken)
    reminder = staticmethod(rest.reminder)

    def combatant(self, character: Character, book: Rulebook) -> Combatant:
        who = Profile(Hero.of(character), book)
        now, own = who.hit_points_now, who.hero.monster
        return Combatant(
            id=character.id,
            name=character.name,
            hp=now,
            most_hp=who.hit_points.total,
            ac=combat.armour_class(who).total,
            hit_dice=parse_hit_dice(own.hit_dice)[0] if own else HitDice(who.hero.level),
            out="dead" if character.dead else mortality.condition(who).lower() if now <= 0 else "",
            species=who.hero.race,
            attack=combat.fighting_capability(who).total,
            damage=own.damage if own else "",
        )

    def wounded(self, character: Character, points: int, book: Rulebook) -> Character:
        return mortality.hurt(Hero.of(character), points).stored_in(character)

    def bury(self, character_id: str, scene: Scene) -> None:
        mortality.bury(scene, character_id, "")

    def character_checks(self, who: Combatant, scene: Scene) -> list[Check]:
        hero = Profile.at(scene, who.id)
        return [
            *_attacks_and_saves(who, scene, hero),
            *tasks.task_checks(who, scene, hero),
            *spells.casting_checks(who, scene, hero, lambda: self._friends(who, scene)),
            *spells.rest_checks(who, scene, hero),
            *stanching.own_stanching(who, scene),
            *([self.burial(who, scene)] if who.out == "slain" else []),
            *tasks.turning_checks(who, scene, hero),
            *tasks.morale_checks(scene, hero),
            *floor.picking_up(scene, [who.id]),
            *floor.gathering(scene, [who.id]),
            fumbles.drop_check(who, scene, hero),
            *fumbles.second_tries(who, scene),
            *fumbles.breakages(who, scene),
            *stanching.second_try(who, scene),
            mishaps.artifact_check(who, scene, hero, lambda: self.burial(who, scene)),
            *mishaps.item_save_checks(who, scene, hero),
            *style_points.award(who, scene),
        ]

    def _friends(self, who: Combatant, scene: Scene) -> list[Combatant]:
        """Himself, the party if he is with it, and his entourage."""
        lineup = Lineup.of(scene, character := scene.character(who.id))
        party = scene.party if any(each.id == who.id for each in scene.party) else []
        own = [character, *(each.character for each in (lineup.living if lineup else ()))]
        stated = [self.combatant(each, scene.book) for each in own]
        return list({each.id: each for each in (*stated, *party)}.values())

    def after_night(self, scene: Scene, roller: Roller) -> list[str]:
        for mark in [mark for mark in scene.marks if mark.startswith((SHOT, SLEPT))]:
            scene.mark(mark, 0)
        restored = [each.name for each in scene.party if spells.restore_spells(each.id, scene)]
        return [f"Spells are ready again: {listed(restored)}."] if restored else []

    def monster_checks(self, who: Combatant, scene: Scene) -> list[Check]:
        own = Monster(
            hit_dice=str(who.hit_dice),
            level=who.level if who.character_class else max(1, who.hit_dice.dice),
            saves_as=cast(tables.Family, who.character_class or "Fighting Man"),
            hit_points=who.most_hp,
            ac=who.ac,
            move="",
            fc=who.attack,
            damage=who.damage,
        )
        hero = Hero(race=who.species, classes=(), scores=(10,) * 6, alignment="Neutral", monster=own)
        return _attacks_and_saves(who, scene, Profile(hero, scene.book))

    def monster_attacks(self, who: Combatant, scene: Scene) -> list[Check]:
        return [natural_attack(who, scene)]

    def encounter_checks(self, scene: Scene) -> list[Check]:
        charms = [
            (each.name, Profile.at(scene, each.id).effects("CHA").reaction) for each in standing(scene.party)
        ]
        name, bonus = max(charms, key=lambda charm: charm[1], default=("", 0))
        to_men = any(each.is_a("men") for each in scene.monsters)
        charm = (
            CheckInput("charisma", f"{name} speaks to men (CHA {bonus:+})", int(to_men)),
            Term("CHA", bonus),
        )
        note = "Modify for bribes, fear, alignment or strength. Dim and mindless things attack on sight."
        checks = [self.reaction_check(scene, [charm] if bonus else [], note)]
        if scene.book.setting(MONSTER_MORALE) and standing(scene.monsters):
            checks.append(flight.morale_check(scene))
        return [*checks, flight.pursuit_check(scene), flight.distraction_check(scene)]

    def aftermath(self, scene: Scene, rest_a_turn: Rest) -> list[Check]:
        burials = [self.burial(each, scene) for each in scene.party if each.out == "slain"]
        ids = [each.id for each in scene.party]
        return [
            *stanching.party_stanching(scene, rest_a_turn),
            *floor.picking_up(scene, ids),
            *floor.gathering(scene, ids),
            *(check for each in scene.party for check in fumbles.breakages(each, scene)),
            *burials,
            *(check for each in scene.party for check in stanching.second_try(each, scene)),
        ]

    def party_surprise(self, scene: Scene) -> int:
        fauns = any(each.species == "Faun" for each in standing(scene.party))
        return SURPRISE_WITH_A_FAUN if fauns else SURPRISE_IN_SIX

    def consequences(self, scene: Scene, opening: Opening, roller: Roller) -> list[str]:
        told = [] if flight.may_flee(opening) else ["Too close to flee."]
        for each in standing(scene.party) if opening.party_surprised else ():
            if fallen := fumbles.fumbles(each, scene, roller):
                told.append(f"{each.name} drops {listed(fallen)}.")
        return told

    def next_round(self, scene: Scene, last: Round | None, roller: Roller) -> Round:
        steps = tuple([f"{phase.name}: {phase.what}" for phase in phases(scene.book)])
        return replace(super().next_round(scene, last, roller), steps=steps)

    def ordered_round(self, scene: Scene, last: Round | None, roller: Roller) -> Round:
        """Initiative is rolled once, and then alternates."""
        if not (last and last.first):
            return super().ordered_round(scene, last, roller)
        first = MONSTERS if last.first == PARTY else PARTY
        return Round(last.number + 1, f"the {first} first", first=first)

    def fatigue(self, stamina: Stamina) -> Term | None:
        tired = rest.fatigue(stamina)
        return tired if tired.amount else None


PLAY = SolsticePlay()
