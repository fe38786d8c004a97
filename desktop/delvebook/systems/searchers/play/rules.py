"""How Searchers of the Unknown Refired runs surprise, initiative, morale and recovery."""

from collections import defaultdict

from msgspec.structs import replace

from delvebook.characters.character import Character
from delvebook.core.dice import Breakdown, Roller, Term
from delvebook.core.rulebook import Rulebook
from delvebook.core.wording import listed
from delvebook.systems.play import PlayRules, Round, down_at_zero, save_check
from delvebook.systems.play_checks import (
    Answers,
    Check,
    CheckInput,
    Combatant,
    Opening,
    Outcome,
    Rest,
    Scene,
    standing,
)
from delvebook.systems.searchers import numbers
from delvebook.systems.searchers.hero import SYSTEM, Searcher
from delvebook.systems.searchers.play import rolls
from delvebook.systems.searchers.play.rolls import SURPRISES_ON
from delvebook.systems.searchers.tables import HIT_DICE_A_MORALE_POINT

_SIDES = ("Party", "Monsters")


class SearchersPlay(PlayRules):
    id = SYSTEM
    hero_type = Searcher

    def combatant(self, character: Character, book: Rulebook) -> Combatant:
        hero = Searcher.of(character)
        most, ac = numbers.hit_points(hero).total, numbers.armour_class(hero, book).total
        return down_at_zero(
            character, numbers.hit_points_left(hero), most, ac, numbers.hit_dice(hero, book).count
        )

    def character_checks(self, who: Combatant, scene: Scene) -> list[Check]:
        return rolls.character_checks(who, scene) + rolls.last_save(who, scene)

    def monster_checks(self, who: Combatant, scene: Scene) -> list[Check]:
        target = max(1, numbers.SUCCESS - max(1, who.level or who.hit_dice.dice))
        save = save_check("save", "Save", target, note="d20 + level or hit dice, to make 20.")
        return [rolls.monster_attack(who, scene), save]

    def encounter_checks(self, scene: Scene) -> list[Check]:
        note = "This text has no reactions, so Delvebook supplies a table."
        return [_morale_check(scene), self.reaction_check(scene, note=note)]

    def aftermath(self, scene: Scene, rest_a_turn: Rest) -> list[Check]:
        return [check for each in scene.party for check in rolls.last_save(each, scene)]

    def surprise(
        self, scene: Scene, opening: Opening, party: bool, monsters: bool, roller: Roller
    ) -> Opening:
        """A side rolls to surprise the other. If it takes the thieves' bonus, only they gain by it."""
        party = party and roller.die(6, f"The monsters surprise (on {SURPRISES_ON}+)") >= SURPRISES_ON
        if not monsters:
            return replace(opening, party_surprised=party)
        face = roller.die(6, f"The party surprises (on {SURPRISES_ON}+)")
        members = standing(scene.party)
        quick = [
            each.name
            for each in members
            if face + numbers.surprise(scene.hero(Searcher, each.id), scene.book).total >= SURPRISES_ON
        ]
        remark = (
            f"Only {listed(quick)} may act on the monsters’ surprise."
            if 0 < len(quick) < len(members)
            else ""
        )
        surprised = bool(quick) if members else face >= SURPRISES_ON
        return replace(opening, party_surprised=party, monsters_surprised=surprised, remark=remark)

    def ordered_round(self, scene: Scene, last: Round | None, roller: Roller) -> Round:
        """U11: a die for each attack. Those who tie strike together."""
        counts: defaultdict[int, list[str]] = defaultdict(list)
        for each in standing(scene.party):
            hero = scene.hero(Searcher, each.id)
            bonus = rolls.initiative_in_hand(hero, scene.book)
            attacks = 2 if rolls.attacks_twice(hero, rolls.readiest(hero), scene.foes_of(each)) else 1
            for face in roller.faces(attacks, 6, f"Initiative of {each.name}"):
                counts[face + bonus].append(each.name)
        if not scene.party:
            counts[roller.die(6, "The party’s initiative")].append("the party")
        if monsters := [each for each in standing(scene.monsters) for _ in range(each.heads)]:
            faces = roller.faces(len(monsters), 6, "Each monster’s initiative")
            for each, face in zip(monsters, faces, strict=True):
                counts[face].append(each.name)
        steps = [f"On {count}: {listed(counts[count])}" for count in sorted(counts, reverse=True)]
        return Round(last.number + 1 if last else 1, "highest first", tuple(steps))

    def after_rest(self, scene: Scene) -> list[str]:
        hurt = [each for each in standing(scene.party) if each.hp < each.most_hp]
        for each in hurt:
            scene.harm(each, each.hp - each.most_hp)
        return [f"Back to full hit points: {listed([each.name for each in hurt])}."] if hurt else []

    def after_night(self, scene: Scene, roller: Roller) -> list[str]:
        told = [
            f"{each.name} {rolls.new_day(each, scene, roller)}" for each in scene.party if each.out != "dead"
        ]
        return [f"Today’s hit points: {listed(told)}."] if told else []


def _morale_check(scene: Scene) -> Check:
    sides = (standing(scene.party), standing(scene.monsters))

    def run(answers: Answers, roller: Roller) -> Outcome:
        """U17."""
        totals = [
            Breakdown.sum(
                Term("rolled", roller.die(6, f"Morale: {name.lower()}")),
                Term("hit dice", answers[f"dice{side}"] // HIT_DICE_A_MORALE_POINT),
                Term("numbers", int(answers["larger"] == side + 1)),
                Term("magic", answers[f"magic{side}"]),
            )
            for side, name in enumerate(_SIDES)
        ]
        working = ". ".join(f"{name} {total}" for name, total in zip(_SIDES, totals, strict=True))
        low = min((0, 1), key=lambda side: totals[side].total)
        if totals[1 - low].total < 2 * totals[low].total:
            return Outcome("Both sides hold", working)
        if answers["lost"] != low + 1:
            return Outcome(f"{_SIDES[low]} doubled, but did not lose the round: no flight", working)
        return Outcome(("The party’s followers flee", "The monsters flee")[low], working)

    options = ("Neither side", *_SIDES)
    larger = 0 if len(sides[0]) == len(sides[1]) or not all(sides) else 1 + (len(sides[1]) > len(sides[0]))
    asks = [
        CheckInput("lost", "Lost the round", 2, options),
        CheckInput("larger", "More numerous", larger, options),
    ]
    for side, name in enumerate(_SIDES):
        best = max((each.hit_dice.dice for each in sides[side]), default=1)
        asks.append(CheckInput(f"dice{side}", f"{name}: most HD", best, bounds=(0, 100)))
    asks += [CheckInput(f"magic{side}", f"{name}: magical aid") for side, name in enumerate(_SIDES)]
    note = "It binds neither player characters nor major foes. They might also fall back or surrender."
    return Check("morale", "Morale", run, asks, "Encounter", "d6 a side", note)


PLAY = SearchersPlay()
