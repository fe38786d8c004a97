"""What can be rolled in play: the questions that a roll asks, what it can see and change, and its result."""

import re
from abc import ABC, abstractmethod
from collections.abc import Callable, Mapping, Sequence
from typing import NamedTuple

from msgspec import Struct

from delvebook.characters.character import Character
from delvebook.characters.editing import Hero
from delvebook.characters.hero import BaseHero
from delvebook.characters.sheet import Figure
from delvebook.core.dice import Roller, Term
from delvebook.core.records import PendingChange
from delvebook.core.rulebook import Rulebook
from delvebook.systems.hit_dice import HitDice

Answers = Mapping[str, int]
"""By each question's key: a number, the place of the option chosen, or 1 for a tick."""

HURT = "hurt "
"""With a character's id, the mark that counts what the last fight took from him."""
UNBOUND = "unbound "
"""With a character's id, the mark that counts the wounds that he has taken here and may still bind."""
SHOT = "shot "
"""With a character's id and a kind of missile, the mark that counts those still to be gathered."""
SPARED = "spared "
"""With a character's id, the mark of one who is at 0 hp but need not save against death."""
CHASED = "chased"
RETRY = "retry "
"""Begins a mark that keeps a roll open to a second try."""
THIS_FIGHT = "fight "
"""Begins a mark that speaks of the rounds of one fight."""
FLEETING = (HURT, RETRY, THIS_FIGHT)
"""Marks that lapse when a turn passes or an encounter begins."""

_DAMAGE = re.compile(
    r"(\d{0,3})d([1-9]\d{0,2})(?:\s*([+-])\s*(\d{1,4})(?![d\d]))?|(\d{1,3}) di(?:c)?e", re.ASCII
)


class CheckInput(Struct, frozen=True):
    """A choice if it has options, a number if it has bounds, and otherwise a tick."""

    key: str
    label: str
    default: int = 0
    options: tuple[str, ...] = ()
    bounds: tuple[int, int] | None = None
    when: tuple[str, int] | None = None
    """It matters only while that other question has that answer."""


MODIFIER = CheckInput("modifier", "Modifier", bounds=(-20, 20))


def situation(answers: Answers) -> Term:
    return Term("situation", answers[MODIFIER.key])


class Outcome(Struct, frozen=True):
    verdict: str
    working: str = ""
    """Left out, the dice speak for themselves."""
    sequels: Callable[[], Sequence["Check"]] = tuple
    """What may be done next, the likeliest first. It is asked once this outcome has been applied."""
    referee_working: str = ""
    """The true working, where `working` leaves out a secret such as an unidentified sword's plus."""
    success: bool = False
    """Whether a save was made, or a blow whose damage is only words has hit."""


class Check(Struct, frozen=True):
    key: str
    """The key of its figure on the sheet, if it has one."""
    label: str
    run: Callable[[Answers, Roller], Outcome]
    asks: Sequence[CheckInput] = ()
    group: str = ""
    value: str = ""
    """The number that goes with the label in a list: `+2`, `14+`, `2 in 6`."""
    note: str = ""
    figure: Figure | None = None
    """The standing number behind it, which the referee may override."""
    verb: str = "Roll"
    costly: bool = False
    """It spends or loses something for good, so a stray Enter must not choose it."""

    hits_on: Callable[[int], int] | None = None
    """For an attack, the least d20 roll that hits an AC."""
    enchanted: bool = False
    """It is an attack with a weapon that is known to have a plus."""

    @property
    def repeats(self) -> bool:
        """Whether it is often rolled twice running, unlike a rest, an award or what costs something."""
        return self.verb == "Roll" and self.group != "Rest" and not self.costly

    def roll(self, roller: Roller, **answers: int) -> Outcome:
        return self.run({ask.key: ask.default for ask in self.asks} | answers, roller)


class Combatant(Struct, frozen=True, kw_only=True):
    id: str
    name: str
    hp: int
    most_hp: int
    ac: int
    hit_dice: HitDice
    """A character's level stands for his."""
    out: str = ""
    """Why he can no longer fight, if he cannot."""
    monster: bool = False
    species: str = ""
    kind: str = ""
    wits: str = ""
    character_class: str = ""
    """With `level`, for a monster that saves as a character."""
    level: int = 0
    attack: int = 0
    damage: str = ""
    notes: str = ""
    powers: str = ""
    """The notes of a monster's own entry, without its spells or what it is doing."""
    heads: int = 1
    """Each has an attack."""
    is_dragon: bool = False

    @property
    def can_be_healed(self) -> bool:
        return self.out not in ("slain", "dead") and self.hp < self.most_hp

    @property
    def blow_in_brief(self) -> str:
        return "; ".join(filter(None, (self.damage, self.notes)))

    def is_a(self, *words: str) -> bool:
        """Whether its kind, or its name's last word, is one of these: a Hill Giant is a giant."""
        head = re.split(r",| \(| of ", self.species)[0].casefold().split()
        names = {name.removesuffix("s") for name in (self.kind.casefold(), *head[-1:])}
        return any(word.casefold().removesuffix("s") in names for word in words)


class Damage(NamedTuple):
    dice: int
    sides: int = 6
    plus: int = 0


def damage_in(text: str) -> Damage | None:
    """From a monster's damage as it is written: `2d6+2`, `3 dice`, `1`, `1d6 and poison`."""
    if found := _DAMAGE.search(text.lower()):
        if found[5]:
            return Damage(int(found[5]))
        return Damage(int(found[1] or 1), int(found[2]), int(found[3] + found[4]) if found[3] else 0)
    flat = re.match(r"\s*(\d{1,4})\b", text, re.ASCII)
    return Damage(0, plus=int(flat[1])) if flat else None


class Opening(Struct, frozen=True, kw_only=True):
    """How an encounter begins."""

    stumbled_upon: bool = False
    party_surprised: bool = False
    monsters_surprised: bool = False
    distance_ft: int = 0
    reaction: str = ""
    attacks_on_sight: bool = False
    """Then no reaction was rolled (T22)."""
    remark: str = ""


class Stamina(Struct, frozen=True, kw_only=True):
    """In turns."""

    awake: int = 0
    since_break: int = 0
    breaks_owed: int = 0
    pressed_on: bool = False
    """The party has gone on while a break was owed."""


Rest = Callable[[Roller], bool]
"""Spends a turn in resting, and says whether monsters came during it."""


class Scene(PendingChange, ABC):
    """The table as a roll finds it. What a roll changes here becomes one change to the campaign."""

    book: Rulebook

    @property
    @abstractmethod
    def party(self) -> list[Combatant]: ...

    @property
    @abstractmethod
    def monsters(self) -> list[Combatant]: ...

    @property
    @abstractmethod
    def depth(self) -> int: ...

    @property
    @abstractmethod
    def stamina(self) -> Stamina: ...

    @property
    @abstractmethod
    def opening(self) -> Opening | None: ...

    @property
    @abstractmethod
    def round_number(self) -> int:
        """0 before the first round, and outside a fight."""

    @property
    @abstractmethod
    def marks(self) -> Mapping[str, int]:
        """Counts that outlast a roll, such as arrows shot."""

    @abstractmethod
    def mark(self, key: str, total: int) -> None: ...

    def let_wounds_set(self, who: Combatant) -> None:
        """The one chance to bind what he has lost so far is past."""
        self.mark(UNBOUND + who.id, 0)

    def character(self, character_id: str) -> Character:
        return self.get(Character, character_id)

    def hero(self, hero_type: type[Hero], character_id: str) -> Hero:
        return hero_type.of(self.character(character_id))

    def put_hero(self, character_id: str, hero: BaseHero) -> None:
        self.put(hero.stored_in(self.character(character_id)))

    @abstractmethod
    def harm(self, target: Combatant, points: int) -> Combatant:
        """Healing is a negative number of points. Gives the target as he is afterwards."""

    @abstractmethod
    def lights_held(self, character_id: str) -> list[str]: ...

    @abstractmethod
    def set_lit(self, light: str, lit: bool) -> None: ...

    @abstractmethod
    def foes_of(self, who: Combatant) -> list[Combatant]:
        """Those who are still fighting."""
        if not who.monster and self.party and all(each.id != who.id for each in self.party):
            return []
        return standing(self.party if who.monster else self.monsters)


def standing(side: Sequence[Combatant]) -> list[Combatant]:
    return [each for each in side if not each.out]


class Aim:
    """Whom an attack is at: one of those in the tracker, or someone whose AC the referee gives."""

    def __init__(self, foes: Sequence[Combatant], first: str = "") -> None:
        self.foes = foes
        likeliest = max(foes, key=lambda foe: (foe.id == first, foe.hp < foe.most_hp), default=None)
        names = [f"{foe.name} (AC {foe.ac}, {foe.hp} hp)" for foe in foes]
        self.untracked = ("target", len(foes)) if foes else None
        self.asks = [CheckInput("ac", "Target’s AC", 9, bounds=(-10, 9), when=self.untracked)]
        if likeliest:
            self.asks.insert(
                0, CheckInput("target", "Target", foes.index(likeliest), (*names, "Someone else"))
            )

    def target(self, answers: Answers) -> Combatant | None:
        return self.foes[answers["target"]] if self.foes and answers["target"] < len(self.foes) else None

    def whom(self, answers: Answers) -> str:
        return target.name if (target := self.target(answers)) else f"AC {answers['ac']}"

    def ac(self, answers: Answers) -> int:
        return target.ac if (target := self.target(answers)) else answers["ac"]


def dealing(
    scene: Scene, target: Combatant, points: int, then: Callable[[Combatant], Sequence[Check]] = lambda _: ()
) -> Check:
    """Damage is dealt by a step of its own, so that there is time for a re-roll or the referee's word."""

    def deal(answers: Answers, roller: Roller) -> Outcome:
        after = scene.harm(target, points)
        state = f"is {after.out}" if after.out else f"has {after.hp} hp left"
        return Outcome(f"{after.name} takes {points} and {state}", sequels=lambda: then(after))

    note = target.notes and f"{target.species}: {target.notes}."
    return Check("deal", f"Deal {points} to {target.name}", deal, note=note, verb="Deal")


def healing(scene: Scene, target: Combatant, points: int) -> Check:
    def heal(answers: Answers, roller: Roller) -> Outcome:
        after = scene.harm(target, -points)
        return Outcome(f"{after.name} regains {after.hp - target.hp} and has {after.hp} hp")

    return Check("heal", f"Heal {target.name} ({target.hp} of {target.most_hp})", heal, verb="Deal")


def faces_text(faces: Sequence[int]) -> str:
    return ", ".join(map(str, faces))
