"""After the adventure: equal shares of XP and gold for those who came back (U15)."""

from msgspec.structs import replace

from delvebook.characters.adventure import Adventure
from delvebook.characters.character import Character
from delvebook.characters.settlement import TITLE, Settlement, check_party, haul_notes, keeping, loot_for
from delvebook.characters.sheet import Figure, Figures, Grid, Sheet
from delvebook.core.records import Records
from delvebook.systems.searchers import gear
from delvebook.systems.searchers.hero import COIN, Searcher
from delvebook.systems.searchers.sheets import CREDIT
from delvebook.systems.searchers.tables import Item


class Expedition(Adventure, frozen=True, kw_only=True):
    kind = "searchers-adventure"

    id: str = "searchers-adventure"


def settle(adventure: Adventure, records: Records) -> Settlement:
    check_party(adventure.party)
    went, haul = [records.get(Character, participant.id) for participant in adventure.party], adventure.haul
    died = {participant.id for participant in adventure.party if participant.died}
    survivors = [each for each in went if each.id not in died]
    gold = haul.in_gold
    pot = gold + haul.monster_xp
    xp_each, gold_each = (pot // len(survivors), gold // len(survivors)) if survivors else (0, 0)
    changed, rows = [], []
    for character in went:
        if character.id in died:
            changed.append(replace(character, dead=True))
            rows.append((character.name, "", "", "", "Died"))
            continue
        hero = before = Searcher.of(character)
        hero = hero.gaining(adventure.title, xp_each, gold_each)
        for item in loot_for(character, haul, survivors):
            hero = gear.acquire(hero, hero.told_apart(item))
        for piece, silver in haul.kept_by(character.id):
            gp = silver // haul.silver_to_gold
            hero = hero.paying(gp, keeping(character.name, piece, gp, hero.coin, COIN))
            hero = gear.acquire(hero, Item(f"{piece.name} ({piece.worth})"))
        changed.append(hero.stored_in(character))
        news = f"Reaches level {hero.level}" if hero.level > before.level else ""
        news += f", and has {hero.level + 1} spells" if news and hero.casts else ""
        rows.append((character.name, f"+{xp_each:,}", f"+{gold_each:,}", f"{hero.xp:,}", news))
    totals = (
        Figure("Treasure", f"{gold:,}", COIN),
        Figure("Monsters", f"{haul.monster_xp:,}", "XP"),
        Figure("Shares", str(len(survivors))),
        Figure(
            "XP each", f"{xp_each:,}", working=f"{gold:,} for treasure and {haul.monster_xp:,} for monsters"
        ),
        Figure("Left over", f"{gold - gold_each * len(survivors):,}", COIN),
    )
    shares = Grid("Shares", ("Name", "XP", "Gold", "XP in all", ""), tuple(rows))
    blocks = (Figures("", totals), shares, haul_notes(haul, survivors))
    return Settlement(changed, Sheet(adventure.title, TITLE, (), blocks, CREDIT), survivors)
