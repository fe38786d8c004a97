"""After the adventure: equal shares of XP and gold for those who came back (U15)."""

from collections.abc import Collection, Sequence

from msgspec.structs import replace

from delvebook.systems.character import Character
from delvebook.systems.common.ledger import entry_today
from delvebook.systems.common.settlement import TITLE, Settlement, check_party, haul_notes, loot_for
from delvebook.systems.haul import Haul
from delvebook.systems.searchers import gear
from delvebook.systems.searchers.hero import COIN
from delvebook.systems.searchers.plugin import RULES
from delvebook.systems.searchers.sheets import CREDIT
from delvebook.systems.searchers.tables import Item
from delvebook.systems.sheet import Figure, Figures, Grid, Sheet


def settle(name: str, went: Sequence[Character], died: Collection[str], haul: Haul) -> Settlement:
    """`died` holds the ids of those who did not come back."""
    check_party(went)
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
        hero = before = RULES.hero(character)
        if xp_each:
            hero = replace(
                hero, ledger=(*hero.ledger, entry_today(name or "An adventure", xp_each, gold_each))
            )
        for item in loot_for(character, haul, survivors):
            hero = gear.acquire(hero, Item(replace(item, quantity=1).known_as, item.quantity))
        changed.append(RULES.with_hero(character, hero))
        news = f"Reaches level {hero.level}" * (hero.level > before.level)
        news += f", and has {hero.level + 1} spells" * bool(news and hero.casts)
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
    return Settlement(changed, Sheet(name or TITLE, TITLE * bool(name), (), blocks, CREDIT))
