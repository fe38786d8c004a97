"""The edits that only a Solstice character can have: items, spells, training, rest, death and raising."""

from msgspec.structs import replace

from delvebook.characters.character import new_character
from delvebook.characters.death import Death, DeathRules, DeathTerms
from delvebook.characters.editing import Editing
from delvebook.characters.hero import LedgerEntry
from delvebook.core.dice import Roller, fresh_seed
from delvebook.core.errors import Refusal
from delvebook.core.records import Change
from delvebook.systems.requests import CharacterRequest
from delvebook.systems.solstice import casting, entourage, gear, hiring, legality, levels, mortality
from delvebook.systems.solstice.hero import Hero, Item, SpellName, permitted
from delvebook.systems.solstice.lineup import SYSTEM, Lineup, Member, put_member
from delvebook.systems.solstice.making import joining
from delvebook.systems.solstice.making.draft import Draft
from delvebook.systems.solstice.making.orders import made_to_order
from delvebook.systems.solstice.profile import Profile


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
    hero = levels.train(at.hero(Hero), at.book, class_name, at.roller, at.overrule)
    trained, level = put_member(at, at.character, hero), hero.level_in(class_name)
    if entourage.outgrowing(at, at.character, level):
        entourage.leave(at, trained)
    return at.change(f"Train {at.character.name} to {class_name} {level}")


def reroll_hit_dice(at: Editing) -> Change:
    if not Lineup.of(at, at.character):
        raise Refusal(f"Style Points belong to an entourage, and {at.character.name} is in none.")
    entourage.add_style_points(at, at.character.entourage_id, -1)
    return at.with_hero(
        "Re-roll hit points for a Style Point", levels.reroll_hit_dice(at.hero(Hero), at.roller)
    )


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
    """S42. Whether or not it works, it is in the ledger. The raised come back with 1 hit point."""
    who = Profile(hero := at.hero(Hero), at.book)
    if who.race.wish_only and not by_wish:
        fault = f"{legality.with_article(who.race.name)} can be raised only by a Wish."
        hero = permitted(hero, fault, at.overrule)
    chance, how = who.raise_percent.total, "a Wish" if by_wish else "Raise Dead"
    rolled = at.roller.die(100, f"Raising ({chance}%)") if chance < 100 else 1
    if rolled > chance:
        failure = LedgerEntry(text=f"Not raised by {how}: {rolled} against {chance}%")
        put_member(at, at.character, hero.noting(failure))
    else:
        hero = replace(hero, wounds=who.hit_points.total - 1).noting(LedgerEntry(text=f"Raised by {how}"))
        mortality.revive(at, Member(at.character, hero))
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
        """A henchman's place is filled by hiring, at the standard fee."""
        if at.hero(Hero).role != "Henchman":
            return joining.finish(at, at.book, self.successor_draft(at)).id
        dice = Roller(fresh_seed(), "hiring")
        if lineup := Lineup.of(at, at.character):
            employing = Editing(at.records, at.book, lineup.entourage.id, dice)
            employing.put(at.character)
            change, outcome = hiring.hire(employing, 1, CharacterRequest(), hiring.pay_offers(at.book)[0])
            at.put(*change.put)
            return outcome.hired[0].id
        at.put(made := new_character(SYSTEM, *made_to_order(CharacterRequest(henchman=True), at.book, dice)))
        return made.id

    def successor_draft(self, at: Editing) -> Draft:
        """Lets the heir succeed, and begins whoever takes the empty place: in the entourage, if it may."""
        begun = Draft(seed=fresh_seed(), player=at.character.player)
        if (lineup := Lineup.of(at, at.character)) is None:
            return begun
        if mortality.will_of(lineup):
            mortality.succeed(at, at.book, lineup.entourage.id, begun.dice("succession"))
            lineup = Lineup.get(at, lineup.entourage.id)
        full = entourage.role_fault(lineup, at.book, entourage.role_for_newcomer(lineup), 1)
        return begun if full else joining.draft_for(lineup, begun)
