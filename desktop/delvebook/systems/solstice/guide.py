"""Solstice for a newcomer: what is amiss with a new character, and who makes a party."""

from collections.abc import Iterator, Sequence

from msgspec.structs import replace

from delvebook.core.dice import Roller
from delvebook.core.errors import Refusal
from delvebook.core.rulebook import Rulebook
from delvebook.core.wording import counted, listed
from delvebook.systems.guide import Glance, Guide, Snag
from delvebook.systems.requests import CharacterRequest
from delvebook.systems.solstice import casting, combat, delving, gear, legality, tables
from delvebook.systems.solstice.gear import cautions
from delvebook.systems.solstice.hero import Hero
from delvebook.systems.solstice.lineup import SYSTEM
from delvebook.systems.solstice.making import creation
from delvebook.systems.solstice.making import draft as drafts
from delvebook.systems.solstice.making.creation import Pairing
from delvebook.systems.solstice.making.draft import Draft
from delvebook.systems.solstice.making.kits import SYMBOLS
from delvebook.systems.solstice.profile import Profile
from delvebook.systems.solstice.wares import Armour, Weapon, pack_contents, standard_ware, use_of

_ROLES = {
    "fighter": {"Fighting Man": 4, "Barbarian": 2, "Templar": 3},
    "priest": {"Cleric": 5, "Shaman": 1},
    "magician": {"Magic User": 1},
    "scout": {"Scout": 1},
}
"""The classes that fill each role, with their odds."""
_SLOW_MOVE = 6


class SolsticeGuide(Guide[Hero, Draft]):
    id = SYSTEM
    save_names = listed(tables.SAVES)
    mixes = {  # noqa: RUF012
        "Balanced": ("fighter", "priest", "magician", "scout", "fighter", ""),
        "Mostly fighters": ("fighter", "fighter", "priest", "fighter", "scout", "fighter"),
        "Mostly spell casters": ("fighter", "magician", "priest", "magician", "priest", "magician"),
        "Humans only": (
            "human fighter",
            "human priest",
            "human magician",
            "human scout",
            "human fighter",
            "human",
        ),
        "As the dice fall": ("",),
    }

    def snags(self, whole: Draft, book: Rulebook) -> list[Snag[Draft]]:
        who = Profile(drafts.finished_hero(whole, book), book)
        found = list(_gear_snags(whole, who))
        empty = casting.empty_slots(who)
        if empty > 0 and (filled := drafts.with_spells(whole, book)) != whole:
            text = f"{counted(empty, 'spell slot')} {'is' if empty == 1 else 'are'} empty."
            found.append(Snag(text, "Choose for me", lambda draft: replace(draft, prepared=filled.prepared)))
        found += map(Snag, cautions(who))
        if 0 < (move := delving.move(who).total) <= _SLOW_MOVE:
            found.append(Snag(f"This load slows him to move {move}, and most monsters will outrun him."))
        return found

    def glance(self, hero: Hero, book: Rulebook) -> Glance:
        who = Profile(hero, book)
        about = self.about(hero.classes[0] if hero.race == "Human" and hero.classes else hero.race, book)
        arms = [item for item in hero.carried if isinstance(item.ware, Weapon | Armour)]
        return Glance(
            emblem=about.emblem,
            pitch=" ".join(
                self.about(name, book).pitch
                for name in (hero.race, *hero.classes[: len(hero.classes) == 1])
                if name != "Human"
            ),
            hp=who.hit_points.total,
            ac=combat.armour_class(who).total,
            move=hero.monster.move if hero.monster else str(delving.move(who).total),
            attack=f"{combat.fighting_capability(who).total:+}",
            saves="/".join(str(save.total) for save in combat.saves(who).values()),
            arms=[
                item.name
                for item in sorted(arms, key=lambda item: (not item.in_use, isinstance(item.ware, Weapon)))
            ],
            purse=f"{hero.funds:,} gp",
            magic=[item.name for item in hero.carried if item.magic and item not in arms],
            at_home=[item.name for item in hero.items if item.magic and item not in hero.carried],
            spells=casting.prepared_names(who),
            alignment=hero.alignment,
        )

    def recruit(
        self, role: str, wanted: CharacterRequest, others: Sequence[Hero], book: Rulebook, roller: Roller
    ) -> CharacterRequest:
        """S13, S57: nobody is Chaotic, a Templar goes only with the Lawful, and a Kobold never leads."""
        lawful_only = any("Templar" in each.classes for each in others)
        templars_may = all(each.alignment == "Lawful" for each in others)
        race, _, calling = role.rpartition(" ") if role != "human" else (role, "", "")
        odds = _ROLES.get(calling) or dict.fromkeys(tables.classes(book), 1)
        taken = {(each.race, each.classes) for each in others}

        def sides(pairing: Pairing) -> list[str]:
            allowed = ("Lawful",) if lawful_only else ("Lawful", "Neutral")
            return [side for side in legality.open_alignments(book, *pairing) if side in allowed]

        def weight(pairing: Pairing) -> int:
            if (
                not sides(pairing)
                or legality.level_fault(book, *pairing, wanted.level)
                or (race and pairing.race != "Human")
                or (pairing.race == tables.KOBOLD and not others)
                or ("Templar" in pairing.classes and not templars_may)
            ):
                return 0
            rarity = 1 if pairing.race == tables.KOBOLD else 3 if len(pairing.classes) > 1 else 6
            return (
                max(odds.get(name, 0) for name in pairing.classes) * rarity * (1 if pairing in taken else 40)
            )

        pairings = creation.pairings(book)
        pairing = roller.weighted(pairings, list(map(weight, pairings)), "Race and class")
        usual = tables.races(book)[pairing.race].alignment
        side = (
            usual
            if usual in sides(pairing)
            else roller.pick([*sides(pairing)[:1], *sides(pairing)], "Alignment")
        )
        calling = pairing.classes[0] if len(pairing.classes) == 1 else ""
        return replace(
            wanted, race=pairing.race, character_class=calling or None, alignment=side, gifted=bool(role)
        )


def _gear_snags(whole: Draft, who: Profile) -> Iterator[Snag[Draft]]:
    book, hero = who.book, who.hero
    if useless := drafts.useless_gear(whole, book):
        text = f"He cannot use the {listed([item.name for item in useless])}."
        yield Snag(
            text,
            f"Return for {creation.cost_of(useless):,} gp",
            lambda draft: drafts.returned(draft, useless),
        )
    if not any(isinstance(item.ware, Weapon) for item in whole.items if item not in useless):
        text = "No weapon." if whole.items else "No gear at all: no weapon, light or food."
        yield Snag(
            text,
            "Buy a sensible kit",
            lambda draft: drafts.with_sensible_kit(drafts.returned(draft, useless), book),
        )
        if not whole.items:
            return
    has = {item.ware.name for item in hero.carried}
    if any(use_of(item.ware) == "pack" for item in hero.carried):
        has |= {each.name for each in pack_contents(book)}
    wants = {
        f"A {item.ware.name.lower()} with no {item.ware.ammunition.lower()}.": item.ware.ammunition
        for item in hero.carried
        if isinstance(item.ware, Weapon) and item.ware.ammunition and item not in useless
    }
    if "Lantern" in has:
        wants["A lantern with no oil."] = "Flask of Oil"
    if has & {"Torches", "Lantern"}:
        wants["A light, and nothing to light it with."] = "Tinderbox"
    else:
        wants["No light."] = "Torches"
    if "Iron Rations" not in has:
        wants["No food."] = "Rations"
    if (turning := casting.turning(who)) and turning.modifier is None:
        wants[f"No {turning.symbol}, so he cannot turn undead."] = SYMBOLS[
            "Shaman" if who.career("Shaman") else "Cleric"
        ][0]
    yield from (_purchase(text, name, whole, book) for text, name in wants.items() if name not in has)


def _purchase(text: str, name: str, whole: Draft, book: Rulebook) -> Snag[Draft]:
    ware = standard_ware(book, name)
    if ware is None or ware.cost > whole.gold_left(book):
        return Snag(f"{text} There is not enough gold left to mend that.")

    def buy(draft: Draft) -> Draft:
        if ware.cost > draft.gold_left(book):
            raise Refusal(f"There is not enough gold left for {name.lower()}.")
        return drafts.shopped(draft, book, lambda hero: gear.acquire(hero, book, ware))

    return Snag(text, f"Buy {name.lower()}, {ware.cost} gp", buy)


GUIDE = SolsticeGuide()
