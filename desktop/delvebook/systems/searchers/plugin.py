"""Searchers of the Unknown Refired, as the rest of the program sees it."""

from typing import Any

from msgspec.structs import replace

from delvebook.characters.character import Character
from delvebook.characters.figures import figure
from delvebook.characters.rows import Idea
from delvebook.characters.sheet import Figure
from delvebook.core.records import Change, Records
from delvebook.core.rulebook import Rulebook
from delvebook.systems.interface import RuleSet
from delvebook.systems.searchers import combat, creation, numbers, sheets, tables
from delvebook.systems.searchers.creation import Draft
from delvebook.systems.searchers.dungeon import DUNGEON
from delvebook.systems.searchers.guide import GUIDE
from delvebook.systems.searchers.hero import Searcher
from delvebook.systems.searchers.inventory import SearchersInventory
from delvebook.systems.searchers.operations import SearchersDeaths
from delvebook.systems.searchers.play.rules import PLAY
from delvebook.systems.searchers.play.screen import screen
from delvebook.systems.searchers.tables import CHEAP_BOW, Armour, Item, Weapon, name_of
from delvebook.systems.searchers.upkeep import SearchersUpkeep

_EDITABLE: dict[str, type] = {
    "searchers.armour": Armour,
    "searchers.weapons": Weapon,
    "searchers.kit": Item,
    "searchers_ideas.spells": Idea,
}


class Searchers(RuleSet[Searcher, Draft]):
    id = "searchers"
    hero_type = Searcher
    draft_type = Draft
    inventory = SearchersInventory()
    deaths = SearchersDeaths()
    upkeep = SearchersUpkeep()
    options = (CHEAP_BOW,)
    editable = _EDITABLE
    dungeon = DUNGEON
    play = PLAY
    guide = GUIDE
    make = staticmethod(creation.make)
    draft_summary = staticmethod(sheets.summary)
    sheet = staticmethod(sheets.sheet)
    blank_sheet = staticmethod(sheets.blank_sheet)
    card = staticmethod(sheets.card)
    roster = staticmethod(sheets.roster)
    referee_screen = staticmethod(screen)

    def finish(self, draft: Draft, records: Records, book: Rulebook) -> Change:
        whole = creation.completed(draft, book)
        character = self.new_character(whole.full_name, creation.finished_hero(whole, book))
        return Change(f"Create {character.name}", [replace(character, player=draft.player)])

    def describe(self, character: Character) -> str:
        return sheets.description(self.hero(character))

    def warnings(self, character: Character, book: Rulebook) -> list[str]:
        hero, found = self.hero(character), super().warnings(character, book)
        dice = sum(creation.cost_of(name, book) for name in hero.arms)
        budget = tables.calling_named(hero.calling, book).weaponry_dice
        if not hero.xp and dice > budget:
            found.append(f"This is {dice} dice of weaponry, and a new {hero.calling.lower()} has {budget}.")
        usual = [
            each.name for each in (*tables.starting_armours(hero.calling, book), tables.unarmoured(book))
        ]
        if not hero.xp and hero.armour and not hero.armour.find and hero.armour.name not in usual:
            found.append(f"A new {hero.calling.lower()} cannot start with {hero.armour.name.lower()}.")
        return found

    def numbers(self, hero: Searcher, book: Rulebook) -> list[Figure]:
        attacks = [combat.attack_figure(hero, weapon, book) for weapon in hero.weapons]
        spells = figure("Spells memorised", numbers.spell_limit(hero), "spells")
        return [*sheets.vitals(hero, book).figures, *attacks, spells]

    def facts(self, character: Character, book: Rulebook) -> dict[str, Any]:
        hero = self.hero(character)
        attacks = [(name_of(weapon), combat.attack(hero, weapon, book)) for weapon in hero.weapons]
        return {
            "system": self.id,
            "name": character.name,
            "race": hero.race,
            "alignment": None,
            "classes": [{"name": hero.calling, "level": hero.level, "xp": hero.xp, "xp_bonus_percent": 0}],
            "hit_dice": str(numbers.hit_dice(hero, book)),
            "hp": numbers.hit_points(hero).total,
            "ac": numbers.armour_class(hero, book).total,
            "move": numbers.move(hero, book).total,
            "gold": hero.coin,
            "saves": {"all": numbers.save_target(hero, book).total},
            "attacks": [
                {"weapon": name, "bonus": attack.bonus.total, "damage": attack.damage}
                for name, attack in attacks
            ],
            "gear": hero.arms + [item.name for item in hero.kit] + [find.known_name for find in hero.finds],
            "spells": list(hero.spells),
            "description": hero.description,
            "background": hero.background,
            "stat_line": sheets.stat_line(character.name, hero, book),
        }


RULES = Searchers()
