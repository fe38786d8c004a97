"""The edits that only a Solstice character can have: items, spells, training, rest, death and raising."""

from msgspec.structs import replace

from delvebook.characters.death import Death, DeathRules, DeathTerms
from delvebook.characters.editing import Editing
from delvebook.core.dice import fresh_seed
from delvebook.core.records import Change
from delvebook.systems.solstice import casting, entourage, gear, legality, levels, mortality
from delvebook.systems.solstice.hero import Hero, Item, SpellName, permitted
from delvebook.systems.solstice.lineup import Lineup, Member
from delvebook.systems.solstice.making import joining
from delvebook.systems.solstice.making.draft import Draft


def keep_item(at: Editing, item: Item) -> Change:
    """An item that has no id yet is a new one."""
    hero = at.hero(Hero)
    if item.id:
        return at.with_hero(f"Edit {item.name}", gear.revise(hero, item))
    return at.with_hero(f"Add {item.name}", gear.receive(hero, item))


def prepare_spell(at: Editing, spell: SpellName) -> Change:
    return at.with_hero(f"Prepare {spell.name}", casting.prepare(at.hero(Hero), at.book, spell, at.overrule))


def unprepare_spell(at: Editing, spell: SpellName) -> Change:
    return at.with_hero(f"Put away {spell.name}", casting.unprepare(at.hero(Hero), spell))


def inscribe_spell(at: Editing, spell: SpellName) -> Change:
    return at.with_hero(f"Add {spell.name} to the book", casting.inscribe(at.hero(Hero), spell))


def erase_spell(at: Editing, spell: SpellName) -> Change:
    return at.with_hero(f"Erase {spell.name}", casting.erase(at.hero(Hero), spell))


def train(at: Editing, class_name: str) -> Change:
    entourage.train(at, at.book, at.subject_id, class_name, at.roller, at.overrule)
    return at.change(f"Train {at.character.name} to {class_name} {at.hero(Hero).level_in(class_name)}")


def reroll_hit_dice(at: Editing) -> Change:
    entourage.reroll_with_style(at, at.subject_id, at.roller)
    return at.change("Re-roll hit points for a Style Point")


def lose_level(at: Editing, *, drained: bool) -> Change:
    return at.with_hero("Lose a level", levels.lose_level(at.hero(Hero), at.book, drained))


def set_alignment(at: Editing, side: str) -> Change:
    hero = at.hero(Hero)
    fault = legality.alignment_fault(at.book, hero.race, hero.classes, side)
    return at.with_hero(f"Turn {side}", replace(permitted(hero, fault, at.overrule), alignment=side))


def enforce_rule(at: Editing, rule: str) -> Change:
    hero = at.hero(Hero)
    kept = tuple(each for each in hero.overruled if each != rule)
    return at.with_hero("Enforce a rule again", replace(hero, overruled=kept))


def raise_the_dead(at: Editing, *, by_wish: bool) -> Change:
    mortality.attempt_raising(at, at.book, at.subject_id, by_wish, at.roller, at.overrule)
    return at.change(f"Raise {at.character.name}")


def unbury(at: Editing) -> Change:
    mortality.revive(at, Member.of(at.character))
    return at.change(f"Unbury {at.character.name}")


class SolsticeDeaths(DeathRules):
    def terms(self, at: Editing) -> DeathTerms:
        self.bury(at, Death())
        if at.hero(Hero).role == "Henchman":
            outcome = "A replacement is hired at the standard fee, and comes equipped."
            return DeathTerms(outcome=outcome, asks_cause=True, has_wizard=False)
        if (lineup := Lineup.of(at, at.character)) and (will := mortality.will_of(lineup)):
            outcome = (
                f"{will} The replacement joins as a Loyal Follower.\n\nEither way of replacing him "
                "settles that now. “Only bury” leaves it, in the hope of Raise Dead."
            )
            return DeathTerms(outcome=outcome, asks_cause=True)
        return DeathTerms(asks_cause=True)

    def bury(self, at: Editing, death: Death) -> None:
        mortality.bury(at, at.subject_id, death.cause)

    def heir_id(self, at: Editing) -> str:
        will = (lineup := Lineup.of(at, at.character)) and mortality.will_of(lineup)
        return will.heir.id if will else ""

    def replacement(self, at: Editing) -> str:
        return joining.replacement(at, at.book, Member.of(at.character), fresh_seed()).id

    def successor_draft(self, at: Editing) -> Draft:
        return joining.successor_draft(at, at.book, Member.of(at.character), fresh_seed())
