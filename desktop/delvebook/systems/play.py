"""How a rule set runs play.

What is written here is what Delvebook supplies where a text is silent.
"""

from abc import ABC, abstractmethod
from collections.abc import Sequence

from msgspec import Struct
from msgspec.structs import replace

from delvebook.characters.character import Character
from delvebook.characters.hero import BaseHero
from delvebook.characters.rows import span
from delvebook.characters.sheet import Figure, Grid, Note
from delvebook.core.dice import Breakdown, Roller, Term
from delvebook.core.rulebook import Band, Rulebook
from delvebook.core.wording import capitalised
from delvebook.systems.dungeon import DungeonRules
from delvebook.systems.hit_dice import HitDice
from delvebook.systems.play_checks import (
    MODIFIER,
    Answers,
    Check,
    CheckInput,
    Combatant,
    Opening,
    Outcome,
    Rest,
    Scene,
    Stamina,
    situation,
)

TURNS_AN_HOUR = 6
SURPRISE_IN_SIX = 2
PARTY, MONSTERS = "party", "monsters"
SLEPT = "slept "
"""With a character's id, the mark that keeps the clock's turn at which he slept apart from the party."""


class Reaction(Band, frozen=True, kw_only=True):
    result: str
    meaning: str = ""

    def __str__(self) -> str:
        return f"{self.result}: {self.meaning}" if self.meaning else self.result


class Sighting(Struct, frozen=True):
    unsurprised: str
    surprised: str


class LightRow(Struct, frozen=True):
    name: str
    fuel: str
    turns: int


class WanderingCheck(Struct, frozen=True):
    chance: int
    """In 6, on the highest faces."""
    every: int
    """Turns."""

    def __str__(self) -> str:
        return f"{self.chance} in 6 " + ("each turn" if self.every == 1 else f"every {self.every} turns")


class Round(Struct, frozen=True):
    number: int
    order: str
    """Who acts when, in a few words."""
    steps: tuple[str, ...] = ()
    first: str = ""
    """The side that won the initiative, if a side did."""


def sighting(book: Rulebook) -> Sighting:
    return book.rows("play.sighting", Sighting)[0]


def lights(book: Rulebook) -> tuple[LightRow, ...]:
    return book.rows("play.lights", LightRow)


def usual_wandering_check(book: Rulebook) -> WanderingCheck:
    return book.rows("play.wandering_check", WanderingCheck)[0]


def side_with_initiative(roller: Roller) -> str:
    """Supplied: a tie is rolled again."""
    while True:
        party, monsters = roller.die(6, "The party’s initiative"), roller.die(6, "The monsters’ initiative")
        if party != monsters:
            return PARTY if party > monsters else MONSTERS


def unanswered_side(scene: Scene) -> str:
    """The side that has the first round to itself, because the other alone is surprised."""
    opening = scene.opening
    if not opening or opening.party_surprised == opening.monsters_surprised:
        return ""
    return MONSTERS if opening.party_surprised else PARTY


def down_at_zero(character: Character, hp: int, most_hp: int, ac: int, hit_dice: int) -> Combatant:
    """A character of a rule set in which hit points stop at 0."""
    out = "dead" if character.dead else "" if hp else "down"
    return Combatant(
        id=character.id,
        name=character.name,
        hp=hp,
        most_hp=most_hp,
        ac=ac,
        hit_dice=HitDice(hit_dice),
        out=out,
    )


def judge_save(natural: int, target: int, *changes: Term) -> tuple[bool, Outcome]:
    total = Breakdown.sum(Term("rolled", natural), *changes)
    saved = total.total >= target
    return saved, Outcome(
        "Saved" if saved else "Failed", f"{capitalised(total.brief)}; needs {target}", success=saved
    )


class PlayRules(ABC):
    id: str
    hero_type: type[BaseHero]
    reaction_table = DungeonRules.reaction_table
    reaction_modifier = MODIFIER
    stumbled_upon_in_ten = 10
    """How often wanderers are come upon, and so can be surprised, rather than hunting the party."""
    breath_save = "save"
    """The key of the saving throw against a breath weapon."""
    break_every: int | None = None
    """Of each so many turns, one is a break."""
    hours_a_day: int | None = None
    rest_notes: tuple[Note, ...] = ()
    """The rules of rest, for a printed page."""

    @abstractmethod
    def combatant(self, character: Character, book: Rulebook) -> Combatant: ...

    @abstractmethod
    def character_checks(self, who: Combatant, scene: Scene) -> list[Check]: ...

    @abstractmethod
    def monster_checks(self, who: Combatant, scene: Scene) -> list[Check]: ...

    def wounded(self, character: Character, points: int, book: Rulebook) -> Character:
        """Healing is a negative number of points. Hit points stop at 0."""
        who = self.combatant(character, book)
        wounds = max(0, min(who.most_hp, who.most_hp - who.hp + points))
        return replace(self.hero_type.of(character), wounds=wounds).stored_in(character)

    def monster_attacks(self, who: Combatant, scene: Scene) -> list[Check]:
        """Those of `monster_checks`, for where the rest would be a waste to list."""
        return self.monster_checks(who, scene)

    def encounter_checks(self, scene: Scene) -> list[Check]:
        return [self.reaction_check(scene)]

    def aftermath(self, scene: Scene, rest_a_turn: Rest) -> list[Check]:
        """What is still to be done after a fight."""
        return [
            self.burial(each, scene)
            for each in scene.party
            if each.hp <= 0 and not scene.character(each.id).dead
        ]

    def burial(self, who: Combatant, scene: Scene) -> Check:
        def bury(answers: Answers, roller: Roller) -> Outcome:
            self.bury(who.id, scene)
            return Outcome(f"{who.name} is dead")

        return Check(
            f"bury {who.id}", f"Mark {who.name} as dead", bury, group="Wounds", verb="Mark", costly=True
        )

    def bury(self, character_id: str, scene: Scene) -> None:
        scene.put(replace(scene.character(character_id), dead=True))

    def surprise(
        self, scene: Scene, opening: Opening, party: bool, monsters: bool, roller: Roller
    ) -> Opening:
        """`party` and `monsters` say who can be surprised at all."""
        return replace(
            opening,
            party_surprised=party and roller.chance(self.party_surprise(scene), 6, "The party is surprised"),
            monsters_surprised=monsters and roller.chance(SURPRISE_IN_SIX, 6, "The monsters are surprised"),
        )

    def party_surprise(self, scene: Scene) -> int:
        return SURPRISE_IN_SIX

    def consequences(self, scene: Scene, opening: Opening, roller: Roller) -> list[str]:
        """What follows at once from how an encounter opened."""
        return []

    def next_round(self, scene: Scene, last: Round | None, roller: Roller) -> Round:
        if last is None and (side := unanswered_side(scene)):
            return Round(1, f"only the {side} may act")
        return self.ordered_round(scene, last, roller)

    def ordered_round(self, scene: Scene, last: Round | None, roller: Roller) -> Round:
        first = side_with_initiative(roller)
        return Round(last.number + 1 if last else 1, f"the {first} first", first=first)

    def turns_taken(self, rounds: int, chased: bool) -> tuple[int, int]:
        """The turns that an encounter took, and the turns of rest that are owed for it."""
        return int(bool(rounds) or chased), 0

    def fatigue(self, stamina: Stamina) -> Term | None:
        """What weariness takes from the party's blows."""
        return None

    def reminder(self, stamina: Stamina) -> str:
        return ""

    def after_rest(self, scene: Scene) -> list[str]:
        """What a turn's rest does for the party."""
        return []

    def after_night(self, scene: Scene, roller: Roller) -> list[str]:
        return []

    def reaction(self, book: Rulebook, total: int) -> Reaction:
        return book.band(self.reaction_table, Reaction, total)

    def reaction_check(
        self, scene: Scene, bonuses: Sequence[tuple[CheckInput, Term]] = (), note: str = ""
    ) -> Check:
        def run(answers: Answers, roller: Roller) -> Outcome:
            ticked = [term for ask, term in bonuses if answers[ask.key]]
            total = Breakdown.sum(Term("rolled", roller.roll("2d6", "Reaction")), *ticked, situation(answers))
            return Outcome(str(self.reaction(scene.book, total.total)).capitalize(), str(total))

        asks = [*(ask for ask, _ in bonuses), self.reaction_modifier]
        return Check("reaction", "Reaction", run, asks, "Encounter", "2d6", note)

    def reaction_grid(self, book: Rulebook, footnote: str = "") -> Grid:
        rows = [(span(row), str(row).capitalize()) for row in book.rows(self.reaction_table, Reaction)]
        return Grid("Reaction", ("2d6", "Result"), tuple(rows), footnote=footnote)


def save_check(key: str, label: str, target: int, figure: Figure | None = None, note: str = "") -> Check:
    def run(answers: Answers, roller: Roller) -> Outcome:
        return judge_save(roller.die(20, label), target, situation(answers))[1]

    return Check(key, label, run, [MODIFIER], "Saves", f"{target}+", note, figure)


def exploring_notes(book: Rulebook) -> tuple[Note, ...]:
    """The lines that every referee's screen has."""
    seen, check = sighting(book), usual_wandering_check(book)
    burning = ", ".join(f"a {row.fuel} {row.turns} turns" for row in lights(book))
    return (
        Note("Distance", f"{seen.unsurprised} ft, or {seen.surprised} ft if anyone is surprised."),
        Note("Wanderers", f"{check}, on a 6 (the 1974 rule)."),
        Note("Light", f"{burning.capitalize()}. An hour is {TURNS_AN_HOUR} turns."),
    )
