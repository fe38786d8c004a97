"""Searchers for a newcomer: its choices, what is amiss with a new character, and who makes a party."""

from collections.abc import Sequence

from msgspec.structs import replace

from delvebook.characters.sheet import Figure, Figures, Grid, Section
from delvebook.core.dice import Roller
from delvebook.core.rulebook import Rulebook
from delvebook.core.wording import counted, listed
from delvebook.systems.guide import About, Choice, Glance, Guide, Snag, topic
from delvebook.systems.requests import CharacterRequest
from delvebook.systems.searchers import combat, creation, gear, numbers, tables
from delvebook.systems.searchers.creation import Draft
from delvebook.systems.searchers.hero import SYSTEM, Searcher, xp_for
from delvebook.systems.searchers.tables import FIGHTER, THIEF, WIZARD, Feat

_BEST_RACE = {FIGHTER: "Dwarf", THIEF: "Elf", WIZARD: "Man"}

DAMAGE = "Damage: add up the dice that match, and take the greatest sum. More dice make a match likelier."
CASTING = (
    *topic(
        "What a spell does", "Its name says. It fills a room, for a turn in a fight or a day outside one."
    ),
    *topic("How often", "As often as you like, at any level up to your own."),
    *topic("What it costs", "Roll a d6 a level. Each 1 or 2 costs 1 hp. If any does, save or age a year."),
)


class SearchersGuide(Guide[Searcher, Draft]):
    id = SYSTEM
    save_names = "one for every danger"
    mixes = {  # noqa: RUF012
        "Balanced": (FIGHTER, THIEF, WIZARD, FIGHTER, FIGHTER, ""),
        "Mostly fighters": (FIGHTER, FIGHTER, THIEF, FIGHTER),
        "Mostly spell casters": (FIGHTER, WIZARD, WIZARD, THIEF, WIZARD),
        "As the dice fall": ("",),
    }

    def snags(self, whole: Draft, book: Rulebook) -> list[Snag[Draft]]:
        hero, found = creation.hero_so_far(whole, book), list[Snag[Draft]]()
        left = creation.dice_left(whole, book)
        if left > 0 and creation.sensibly_armed(whole, book) != whole:
            text = f"{counted(left, 'die', 'dice')} of weaponry will be lost if not spent now."
            text = text if hero.weapons else f"No weapon. {text}"
            found.append(Snag(text, "Choose arms for me", lambda draft: creation.sensibly_armed(draft, book)))
        elif not hero.in_hand:
            found.append(Snag("No weapon for fighting hand to hand."))
        if hero.shield and not hero.shield_up:
            found.append(Snag("The weapon needs both hands, so the shield does nothing."))
        if (unnamed := numbers.spell_limit(hero).total - len(hero.spells)) > 0:
            text = f"{counted(unnamed, 'spell')} not yet named."
            found.append(Snag(text, "Choose for me", lambda draft: creation.with_spells(draft, book)))
        return found

    def glance(self, hero: Searcher, book: Rulebook) -> Glance:
        about = self.about(hero.calling, book)
        return Glance(
            emblem=about.emblem,
            pitch=about.pitch,
            hp=numbers.hit_points(hero).total,
            ac=numbers.armour_class(hero, book).total,
            move=str(numbers.move(hero, book).total),
            attack=next((f"{combat.attack(hero, each, book).bonus.total:+}" for each in hero.weapons), ""),
            saves=str(numbers.save_target(hero, book).total),
            arms=hero.arms,
            purse=f"{hero.funds:,} gp",
            magic=[find.known_name for find in hero.finds],
            spells=hero.spells,
            casts_at_will=True,
        )

    def recruit(
        self, role: str, wanted: CharacterRequest, others: Sequence[Searcher], book: Rulebook, roller: Roller
    ) -> CharacterRequest:
        taken = {(each.race, each.calling) for each in others}
        pairs = [
            (race, calling)
            for race in tables.races(book)
            for calling in tables.callings(book)
            if role in ("", calling)
        ]
        race, calling = roller.pick([pair for pair in pairs if pair not in taken] or pairs, "Race and class")
        return replace(wanted, race=race, character_class=calling)


GUIDE = SearchersGuide()


def _feats(kind: str, book: Rulebook) -> list[str]:
    rows = book.rows("searchers.feats", Feat)
    return [f"+1 to feats of {kind.lower()}: {row.examples}." for row in rows if row.name == kind]


def races(book: Rulebook) -> list[Choice]:
    found = []
    for race in tables.races(book).values():
        about = GUIDE.about(race.name, book)
        suits = [tables.unarmoured(book), *tables.armours(book)]
        figures = (
            Figure("Hit dice, at most", str(race.most_hit_dice), "then 2 hp a level"),
            Figure("Saving throws", f"{race.save_bonus:+}"),
            Figure("XP to level 2", f"{xp_for(2):,}", "as for anyone"),
        )
        powers = (
            "Sees well in dim light." if race.dim_light else "",
            f"+1 to hit with the {race.favoured_weapon.lower()}." if race.favoured_weapon else "",
            *_feats(race.feats, book),
            "May take any class.",
        )
        moves = Grid(
            "Move, by armour",
            tuple([suit.name for suit in suits]),
            (tuple([f'{suit.move_of(race.name)}"' for suit in suits]),),
        )
        sections: tuple[Section, ...] = (
            Figures("", figures),
            *topic("Powers", *powers),
            moves,
            *topic("Limits", about.limits),
        )
        found.append(Choice(name=race.name, about=about, sections=sections))
    return found


def classes(draft: Draft, book: Rulebook) -> list[Choice]:
    found = []
    for calling in tables.callings(book).values():
        about, trial = GUIDE.about(calling.name, book), replace(draft, calling=calling.name)
        hero, suits = creation.hero_so_far(trial, book), tables.starting_armours(calling.name, book)
        figures = (
            Figure("Hit points", str(numbers.hit_dice(hero, book)), "rolled each day"),
            Figure("Save", f"{numbers.save_target(hero, book).total}+", "on a d20"),
            Figure("Dice of weaponry", str(calling.weaponry_dice), "to buy arms with"),
            Figure("XP to level 2", f"{xp_for(2):,}"),
        )
        armour = listed([suit.name.lower() for suit in suits], "or") or "no armour"
        sections: tuple[Section, ...] = (
            Figures("", figures),
            *topic("Powers", about.powers, *_feats(calling.feats, book)),
            *topic(
                "Arms and armour",
                f"Starts with {armour}. May use any weapon; a sword costs two dice of weaponry.",
            ),
            *topic("Kit", f"{', '.join(map(gear.labelled, hero.kit)).capitalize()}."),
            *topic("Limits", about.limits),
        )
        best = _BEST_RACE.get(calling.name) == draft.race
        tag = "Suits this race" if best else ""
        found.append(Choice(name=calling.name, about=about, best=best, tag=tag, sections=sections))
    return found


def armours(draft: Draft, book: Rulebook) -> list[Choice]:
    suits = tables.starting_armours(draft.calling, book) or [tables.unarmoured(book)]
    return [
        Choice(
            name=suit.name,
            about=about if about.pitch else About(suit.name, "mail"),
            tag=gear.in_brief(suit, draft.race),
        )
        for suit in suits
        for about in [GUIDE.about(suit.name, book)]
    ]
