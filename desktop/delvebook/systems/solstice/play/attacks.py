"""The attacks that characters and monsters can roll, with all that bears on them."""

from collections.abc import Sequence
from functools import partial

from msgspec.structs import replace

from delvebook.characters.figures import figure
from delvebook.core.dice import Roller, Term
from delvebook.core.errors import Refusal
from delvebook.systems.play_checks import (
    MODIFIER,
    Aim,
    Answers,
    Check,
    CheckInput,
    Combatant,
    Damage,
    Outcome,
    Scene,
    damage_in,
)
from delvebook.systems.solstice import combat, gear, magic
from delvebook.systems.solstice.combat import RANGE_MODIFIERS, TEMPLAR_AGAINST_UNDEAD, Attack, Foe
from delvebook.systems.solstice.hero import Hero, Item, Place
from delvebook.systems.solstice.legality import place_fault, places_for
from delvebook.systems.solstice.pages.blocks import attack_name
from delvebook.systems.solstice.play import floor
from delvebook.systems.solstice.play.blows import (
    BLIND_ASK,
    GIANTS,
    TURNED,
    Blow,
    Bonuses,
    conditions,
    cover_ask,
)
from delvebook.systems.solstice.play.rest import FATIGUES, fatigue_of
from delvebook.systems.solstice.profile import Profile
from delvebook.systems.solstice.wares import Weapon

ELF_TO_HIT = {"orc": 1, "goblin": 2}
_BOTH_HANDS = "Both hands, no shield"
_SPECIAL_FOES = {"Elf": (*ELF_TO_HIT, "ogre"), "Templar": ("undead",)}


def _fatigue_ask(who: Combatant, scene: Scene) -> CheckInput:
    names = tuple([f"{each.reason.capitalize()} ({each.amount})" for each in FATIGUES[1:]])
    return CheckInput("fatigue", "Condition", FATIGUES.index(fatigue_of(who, scene)), ("Fresh", *names))


def _is_among(target: Combatant, foes: Sequence[str]) -> bool:
    """By his kind, his name or his class: a Wizard is among Magic Users."""
    classes = {foe.casefold().removesuffix("s") for foe in foes}
    return target.is_a(*foes) or target.character_class.casefold() in classes


class WeaponAttack:
    """One of a character's attacks. `number` counts those that he has made with it this round.

    S60: `hero` and `attack` are as the players know them. It is rolled as it truly is.
    """

    def __init__(self, who: Combatant, scene: Scene, hero: Profile, attack: Attack, number: int = 1) -> None:
        self.who, self.scene, self.hero, self.attack, self.number = who, scene, hero, attack, number
        self.item = hero.hero.item(int(attack.key.partition(":")[0]))
        assert isinstance(self.item.ware, Weapon)
        self.weapon, self.melee = self.item.ware, attack.mode == "melee"
        self.aim = Aim(scene.foes_of(who))
        traits = (hero.race.name, *hero.hero.classes)
        self.special_foes = [foe for trait in traits for foe in _SPECIAL_FOES.get(trait, ())]
        self.grips = self._grips() if self.melee else {}

    def check(self, earlier: Answers | None = None) -> Check:
        attack, name = self.attack, attack_name(self.attack)
        asks = [*self.aim.asks, *self._asks(), BLIND_ASK, _fatigue_ask(self.who, self.scene), MODIFIER]
        if earlier:
            asks = [
                ask if ask.key in ("target", "grip") else replace(ask, default=earlier.get(ask.key, 0))
                for ask in asks
            ]
        fc = combat.fighting_capability(self.hero).total
        shown = figure(f"{name}, to hit", attack.hit, f"hit:{attack.key}", "{:+}")
        label = f"Attack {self.number}: {name}" if earlier else name
        note = "; ".join([f"{attack.damage_dice} damage", *attack.notes, f"fighting capability (FC) {fc}"])
        hits_on = partial(combat.roll_needed, fc + attack.hit.total + fatigue_of(self.who, self.scene).amount)
        check = Check(shown.key, label, self._run, asks, "Attacks", shown.value, note, shown, hits_on=hits_on)
        return replace(check, enchanted=self.item.plus > 0)

    def _grips(self) -> dict[str, list[tuple[int, Place]]]:
        """The fighting styles that are open with this weapon, and what each puts in which hand (S27, S28)."""

        def allowed(item: Item, place: Place) -> bool:
            return place in places_for(item) and not place_fault(self.hero, item, place)

        own, grips = self.item.id, dict[str, list[tuple[int, Place]]]({"As on the sheet": []})
        if allowed(self.item, "both hands") and self.item.place != "both hands":
            if self.weapon.hands == "2h":
                return {_BOTH_HANDS: [(own, "both hands")]}
            grips[_BOTH_HANDS] = [(own, "both hands")]
        if allowed(self.item, "in hand"):
            off = self.hero.hero.item_at("off hand")
            paired = off if off and isinstance(off.ware, Weapon) else None
            if paired or self.item.place != "in hand":
                grips["In one hand"] = [(own, "in hand")]
                grips["In one hand"] += [(paired.id, "stowed")] if paired else []
            for other in self.hero.hero.carried:
                if other.id != own and isinstance(other.ware, Weapon) and allowed(other, "off hand"):
                    grips[f"With {other.name}, no shield"] = [(own, "in hand"), (other.id, "off hand")]
        return grips

    @property
    def _many(self) -> int:
        """How many attacks he could make this round (S31)."""
        if not self.melee:
            return 2 if self.hero.race.sling and self.weapon.category == "Sling" else 1
        weak = all((foe.hit_dice.dice, foe.hit_dice.pips) <= (1, 0) for foe in self.aim.foes)
        return combat.attacks_on_weak_foes(self.hero) if weak else 1

    def _asks(self) -> list[CheckInput]:
        asks, attack, weapon = [], self.attack, self.weapon
        if self.special_foes:
            kinds = ("Anything else", *map(str.capitalize, self.special_foes))
            asks.append(CheckInput("foe", "Target is", options=kinds, when=self.aim.untracked))
        if any(self.grips.values()):
            asks.append(CheckInput("grip", "Style", options=tuple(self.grips)))
        if attack.ranges:
            bands = zip(("Short", "Medium", "Long"), attack.ranges, RANGE_MODIFIERS, strict=True)
            feet = self.scene.opening.distance_ft if self.scene.opening else attack.ranges[1]
            modifier = attack.range_modifier(feet)
            names = tuple([f"{name}, to {end} ft ({plus:+})" for name, end, plus in bands])
            band = -1 if modifier is None else RANGE_MODIFIERS.index(modifier)
            asks += [CheckInput("range", "Range", band % len(names), names), cover_ask(self.scene.book)]
        if attack.banes:
            kinds = ("Its own kind", *map(str, attack.banes))
            asks.append(CheckInput("bane", "Count the target among", options=kinds))
        if self.melee and (weapon.set or weapon.category == "Lance"):
            wording = "Set against a charge (2d6)" if weapon.set else "Charging (2d6)"
            asks.append(CheckInput("charge", wording))
        if self.melee and weapon.category == "Dagger":
            asks.append(CheckInput("shield", "Target has a shield (-1 damage)"))
        if self._many > 1 and self.melee:
            wording = f"{self._many} attacks on foes of 1 HD, and no damage carried over"
            asks.append(CheckInput("many", wording, int(bool(self.aim.foes))))
        elif self._many > 1:
            asks.append(CheckInput("many", "Standing still: two shots"))
        return asks

    def _run(self, answers: Answers, roller: Roller) -> Outcome:
        book, held = self.scene.book, self.scene.hero(Hero, self.who.id)
        if (to_hand := floor.to_hand(self.who.id, self.item, self.scene)) < 1:
            raise Refusal(f"{self.who.name} has no {self.item.name.lower()} to hand. Pick it up first.")
        for item_id, place in list(self.grips.values())[answers["grip"]] if "grip" in answers else ():
            held = gear.put(held, book, item_id, place)
        missile, true = self._missile(held), Profile(held, book)
        target = self.aim.target(answers)
        bonuses, known = (self._bonuses(each, missile, answers) for each in (true, true.as_players_know()))
        self.scene.put_hero(self.who.id, held)
        aside = self._shoot(missile)
        if self.attack.mode == "thrown" and self._as_made(true, missile).comes_back:
            aside = " It comes back to his hand."
        elif self.attack.mode == "thrown":
            floor.let_fall(self.who.id, held.item(self.item.id), self.scene)
            aside = f" {self.item.name} left: {to_hand - 1}."
        many = bool(answers.get("many"))
        return Blow(
            scene=self.scene,
            who=self.who,
            target=target,
            ac=self.aim.ac(answers),
            bonuses=bonuses,
            known=known,
            doubled="Elf against an ogre" if self._special_foe(target, answers) == "ogre" else "",
            aside=aside,
            next_attack=lambda: self._next(answers) if many and self.number < self._many else (),
            carries_over=self.melee and not many and self.hero.of_family("Fighting Man") is not None,
        ).strike(roller)

    def _as_made(self, hero: Profile, missile: Item | None) -> Attack:
        ways = {each.key: each for each in combat.attacks(hero)}
        return (ways.get(f"{self.attack.key}:{missile.id}") if missile else None) or ways[self.attack.key]

    def _bonuses(self, hero: Profile, missile: Item | None, answers: Answers) -> Bonuses:
        attack = self._as_made(hero, missile)
        target, tired = self.aim.target(answers), FATIGUES[answers["fatigue"]]
        foe = self._special_foe(target, answers)
        banes = [bane for bane in attack.banes if target and _is_among(target, bane.foes)]
        if chosen := answers.get("bane"):
            banes = [attack.banes[chosen - 1]]
        banes = sorted(banes, key=lambda bane: bane.damage)[-1:]
        enchanted = hero.hero.item(self.item.id).magic is not None or attack.key.count(":") > 1
        hit = [
            Term("FC", combat.fighting_capability(hero).total),
            *([Term("weapon", attack.hit.total)] if attack.hit.overridden else attack.hit.terms),
            Term("range", RANGE_MODIFIERS[answers["range"]] if attack.ranges else 0),
            *(Term(f"against {bane}", bane.hit) for bane in banes),
            Term("Templar", TEMPLAR_AGAINST_UNDEAD * (foe == "undead")),
            Term("Elf", ELF_TO_HIT.get(foe, 0) * enchanted),
            tired,
            *conditions(answers, hero.book),
        ]
        adds = [
            *([Term("weapon", attack.damage.total)] if attack.damage.overridden else attack.damage.terms),
            *(Term(f"against {bane}", bane.damage) for bane in banes),
            Term("shield", -answers.get("shield", 0)),
            tired,
        ]
        return Bonuses(hit, Damage(max(attack.dice, 2 if answers.get("charge") else 1)), adds)

    def _special_foe(self, target: Combatant | None, answers: Answers) -> str:
        if target:
            return next((foe for foe in self.special_foes if target.is_a(foe)), "")
        return ("", *self.special_foes)[answers.get("foe", 0)]

    def _next(self, answers: Answers) -> Sequence[Check]:
        if self.aim.foes and not self.scene.foes_of(self.who):
            return ()
        hero = Profile.at(self.scene, self.who.id).as_players_know()
        return [
            WeaponAttack(self.who, self.scene, hero, each, self.number + 1).check(answers)
            for each in combat.attacks(hero)
            if each.key == self.attack.key
        ]

    def _missile(self, hero: Hero) -> Item | None:
        """When the plain ones are gone, those that only seem plain are shot."""
        if named := self.attack.key.split(":")[2:]:
            return hero.item(int(named[0]))
        alike = [item for item in hero.carried if item.ware.name == self.attack.ammunition]
        seeming = [item for item in alike if not (item.magic and item.magic.identified)]
        return min(seeming, key=lambda item: item.find is not None, default=None)

    def _shoot(self, missile: Item | None) -> str:
        """Spends it, and says how many are left."""
        kind = self.attack.ammunition
        if missile is None:
            return f" The sheet shows no {kind.lower()}." if kind else ""
        if not missile.find:
            floor.count_shot(self.who.id, kind, self.scene)
        self.scene.put_hero(self.who.id, magic.use_one(self.scene.hero(Hero, self.who.id), missile.id))
        return f" {missile.name} left: {missile.count - 1}."


def natural_attack(who: Combatant, scene: Scene) -> Check:
    """A monster's, whether it is a foe or follows an entourage."""
    aim = Aim(scene.foes_of(who))
    foe: Foe = "giants" if who.is_a(*GIANTS) else "undead" if who.is_a("undead") else ""

    def run(answers: Answers, roller: Roller) -> Outcome:
        target, ac, halved = aim.target(answers), aim.ac(answers), ""
        if target and not target.monster:
            victim = Profile.at(scene, target.id)
            ac = combat.armour_class(victim, parry=not answers["flail"], foe=foe).total
            halved = "halved for a Dwarf" if foe == "giants" and victim.race.name == "Dwarf" else ""
        tired = FATIGUES[answers.get("fatigue", 0)]
        hit = [Term("FC", who.attack), Term("turned", TURNED * answers.get("turned", 0)), tired]
        return Blow(
            scene=scene,
            who=who,
            target=target,
            ac=ac,
            bonuses=Bonuses(hit + conditions(answers, scene.book), damage_in(who.damage), [tired]),
            halved=halved,
            aside=f" Against AC {ac}." if target else "",
        ).strike(roller)

    asks = [*aim.asks, cover_ask(scene.book), BLIND_ASK]
    if not who.monster:
        asks.append(_fatigue_ask(who, scene))
    if who.monster and aim.foes:
        asks.append(CheckInput("flail", "With a flail, which ignores Parry"))
    if who.monster and who.is_a("undead", "elemental", "demon", "devil"):
        asks.append(CheckInput("turned", f"Turned ({TURNED})"))
    return Check(
        "hit:own", "Attack", run, [*asks, MODIFIER], "Attacks", f"FC {who.attack}", who.blow_in_brief
    )
