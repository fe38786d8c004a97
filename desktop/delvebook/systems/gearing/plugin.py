"""Luke Gearing's OD&D Reference Document, as the rest of the program sees it."""

from typing import Any

from msgspec.structs import replace

from delvebook.characters.character import Character
from delvebook.characters.figures import figure
from delvebook.characters.sheet import Figure
from delvebook.core.records import Change, Records
from delvebook.core.rulebook import Rulebook
from delvebook.systems.gearing import creation, gear, numbers, sheets
from delvebook.systems.gearing.creation import Draft
from delvebook.systems.gearing.dungeon import DUNGEON
from delvebook.systems.gearing.guide import GUIDE
from delvebook.systems.gearing.hero import SCORE_NAMES, Adventurer
from delvebook.systems.gearing.inventory import GearingInventory
from delvebook.systems.gearing.operations import GearingDeaths
from delvebook.systems.gearing.play.rules import PLAY
from delvebook.systems.gearing.play.screen import screen
from delvebook.systems.gearing.tables import OATH_A_NIGHT, TIES_PASS, Armour, Beast, Gear, Weapon, rank
from delvebook.systems.gearing.upkeep import GearingUpkeep
from delvebook.systems.interface import RuleSet

_EDITABLE: dict[str, type] = {
    "gearing.weapons": Weapon,
    "gearing.armour": Armour,
    "gearing.equipment": Gear,
    "gearing.livestock": Beast,
}


class Gearing(RuleSet[Adventurer, Draft]):
    id = "gearing"
    hero_type = Adventurer
    draft_type = Draft
    inventory = GearingInventory()
    deaths = GearingDeaths()
    upkeep = GearingUpkeep()
    options = (TIES_PASS, OATH_A_NIGHT)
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
        character = self.new_character(whole.name.strip(), creation.finished_hero(whole, book))
        return Change(f"Create {character.name}", [replace(character, player=draft.player)])

    def describe(self, character: Character) -> str:
        return sheets.description(self.hero(character))

    def numbers(self, hero: Adventurer, book: Rulebook) -> list[Figure]:
        return [
            *sheets.vitals(hero, book).figures,
            figure("Item slots", numbers.item_slots(hero, book), "slots"),
        ]

    def companion_ids(self, character: Character) -> list[str]:
        hero = self.hero(character)
        return [hero.employer_id, *hero.hireling_ids]

    def facts(self, character: Character, book: Rulebook) -> dict[str, Any]:
        hero = self.hero(character)
        return {
            "system": self.id,
            "name": character.name,
            "race": None,
            "alignment": None,
            # There are no classes, but scripts look here for every system's level and XP.
            "classes": [{"name": "Adventurer", "level": hero.level, "xp": hero.xp, "xp_bonus_percent": 0}],
            "abilities": {name.lower(): numbers.score(hero, name).total for name in SCORE_NAMES},
            "hit_dice": rank(hero.level, book).hit_dice,
            "hp": numbers.hit_points(hero).total,
            "ac": numbers.armour_class(hero, book).total,
            "move": None,
            "attack_bonus": numbers.attack_bonus(hero, book).total,
            "item_slots": numbers.item_slots(hero, book).total,
            "slots_used": gear.slots_used(hero),
            "gold": hero.coin,
            "saves": {save: numbers.save_target(hero, save, book).total for save in numbers.SAVES},
            "gear": [each.thing.name for each in hero.possessions for _ in range(each.count)],
            "oath": hero.oath or None,
            "hireling": hero.hireling,
        }


RULES = Gearing()
