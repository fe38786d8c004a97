"""Solstice, as the rest of the program sees it."""

from collections.abc import Sequence
from functools import cached_property
from typing import Any

from msgspec.structs import replace

from delvebook.characters.character import Character, Entourage
from delvebook.characters.sheet import Figure, Sheet
from delvebook.core.dice import Roller
from delvebook.core.records import Change, PendingChange, Records
from delvebook.core.rulebook import Rulebook
from delvebook.systems.interface import RuleSet
from delvebook.systems.play import PlayRules
from delvebook.systems.requests import CharacterRequest
from delvebook.systems.solstice import casting, combat, delving, hiring, overrides, tables
from delvebook.systems.solstice.dungeon import DUNGEON
from delvebook.systems.solstice.guide import GUIDE
from delvebook.systems.solstice.hero import Hero
from delvebook.systems.solstice.inventory import SolsticeInventory
from delvebook.systems.solstice.lineup import SYSTEM, Lineup
from delvebook.systems.solstice.making import joining
from delvebook.systems.solstice.making.draft import Draft
from delvebook.systems.solstice.making.orders import made_to_order, roll_loyalty
from delvebook.systems.solstice.operations import SolsticeDeaths
from delvebook.systems.solstice.pages import gear_blocks, rosters, sheets
from delvebook.systems.solstice.profile import Profile
from delvebook.systems.solstice.upkeep import SolsticeUpkeep
from delvebook.systems.solstice.wares import WARE_TABLES, bundle_of

_MOST_REPEATS = 100


_EDITABLE: dict[str, type] = {
    **WARE_TABLES,
    tables.SPELLS: tables.Spell,
    **dict.fromkeys(tables.LEVEL_TABLES.values(), tables.LevelRow),
    tables.BOOK_SAVES_TABLE: tables.BookSaves,
}


class Solstice(RuleSet[Hero, Draft]):
    id = SYSTEM
    hero_type = Hero
    draft_type = Draft
    inventory = SolsticeInventory()
    deaths = SolsticeDeaths()
    upkeep = SolsticeUpkeep()
    options = tables.OPTIONS
    editable = _EDITABLE
    dungeon = DUNGEON
    guide = GUIDE
    draft_summary = staticmethod(sheets.summary)
    sheet = staticmethod(sheets.sheet)
    card = staticmethod(sheets.card)
    roster = staticmethod(rosters.roster)
    entourage_sheet = staticmethod(rosters.entourage_sheet)
    overridden = staticmethod(overrides.overridden)

    @cached_property
    def play(self) -> PlayRules:  # type: ignore[override]
        """A third of the rule set, which making and printing a character do without."""
        from delvebook.systems.solstice.play.rules import PLAY

        return PLAY

    def make(self, order: CharacterRequest, book: Rulebook, roller: Roller) -> Character:
        name, hero = made_to_order(order, book, roller)
        return self.new_character(
            name, replace(hero, loyalty=roll_loyalty(roller)) if order.henchman else hero
        )

    def finish(self, draft: Draft, records: Records, book: Rulebook) -> Change:
        pending = PendingChange(records)
        return pending.change(f"Create {joining.finish(pending, book, draft).name}")

    def describe(self, character: Character) -> str:
        return self.hero(character).race_and_class

    def blank_sheet(self, book: Rulebook) -> Sheet:
        order = CharacterRequest(race="Human", character_class="Fighting Man", gear=("Torches",))
        return sheets.blank_sheet(self.make(order, book, Roller(0)), book)

    def ranked(self, entourage: Entourage, members: Sequence[Character]) -> list[tuple[Character, str]]:
        lineup = Lineup(entourage, members)
        return [(each.character, lineup.role_of(each.id)) for each in (*lineup.living, *lineup.dead)]

    def referee_screen(self, book: Rulebook) -> Sheet:
        from delvebook.systems.solstice.play.screen import screen

        return screen(self.play, book)

    def numbers(self, hero: Hero, book: Rulebook) -> list[Figure]:
        return overrides.numbers(Profile(hero, book))

    def facts(self, character: Character, book: Rulebook) -> dict[str, Any]:
        hero = self.hero(character).as_players_know()
        who = Profile(hero, book)
        return {
            "system": self.id,
            "name": character.name,
            "race": hero.race,
            "alignment": hero.alignment,
            "classes": [
                {
                    "name": each.name,
                    "level": each.level,
                    "xp": each.xp,
                    "xp_bonus_percent": each.xp_percent.total,
                }
                for each in who.careers
            ],
            "abilities": {}
            if hero.monster
            else dict(zip(map(str.lower, tables.ABILITIES), hero.scores, strict=True)),
            "hit_dice": who.hit_dice,
            "hp": who.hit_points.total,
            "ac": combat.armour_class(who).total,
            "fc": combat.fighting_capability(who).total,
            "move": hero.monster.move if hero.monster else delving.move(who).total,
            "load_lb": delving.load(who).total,
            "gold": hero.gp,
            "saves": {name.lower(): worked.total for name, worked in combat.saves(who).items()},
            "gear": [
                item.name
                for item in hero.items
                for _ in range(min(_MOST_REPEATS, -(-item.count // bundle_of(item.ware))))
            ],
            "items": [{"name": item.name, "count": item.count, "place": item.place} for item in hero.items],
            "attacks": [
                {"weapon": each.name, "mode": each.mode, "bonus": each.hit.total, "damage": each.damage_dice}
                for each in combat.attacks(who)
            ],
            "spells_a_day": [slots.total for slots in casting.spells_a_day(who)],
            "spells": casting.prepared_names(who),
            "languages": hero.languages,
            "role": hero.role,
            "wounds": hero.wounds,
            "dead": character.dead,
            "silver": hero.sp,
            "gold_at_home": hero.home_gp,
            "silver_at_home": hero.home_sp,
        }

    def secrets(self, character: Character, book: Rulebook) -> dict[str, Any]:
        hero = self.hero(character)
        who = Profile(hero, book)
        found: dict[str, Any] = {}
        if hero.loyalty:
            found |= {
                "loyalty": hero.loyalty.total,
                "morale": str(hiring.loyalty_row(book, hero.loyalty.total)),
            }
        unknown = [
            {"seems": item.name, "is": item.magic.name, "notes": gear_blocks.magic_text(who, item.magic)}
            for item in hero.items
            if item.magic and not item.magic.identified
        ]
        return found | ({"unidentified": unknown} if unknown else {})


RULES = Solstice()
