"""The tables that house rules may replace, each with the type that its rows must fit."""

from delvebook.stocking.monsters.bestiary import BESTIARY_TABLES, CheckedBeast
from delvebook.stocking.sites.tables import editable_site_tables
from delvebook.stocking.treasure import magic_tables as magic
from delvebook.stocking.treasure import treasure_tables as treasure

EDITABLE: dict[str, type] = {
    "treasure.silver": treasure.Amount,
    "treasure.gold": treasure.Gold,
    "treasure.gems": treasure.Gems,
    "treasure.magic": treasure.Chance,
    "treasure.gem_value": treasure.GemValue,
    "treasure.rare_gem": treasure.RareGem,
    "treasure.jewelry": treasure.Amount,
    "treasure.magic_quantity": treasure.Quantity,
    "treasure.magic_type": treasure.MagicType,
    "treasure.potion_count": treasure.Count,
    "treasure.charges": treasure.Charges,
    "treasure.sword_intelligence": treasure.Count,
    "stocking.protection": treasure.ProtectionKind,
    **dict(magic.ITEM_TABLES.values()),
    "magic_items.curses": magic.Named,
    "magic_items.suits": magic.Suit,
    **dict.fromkeys(BESTIARY_TABLES, CheckedBeast),
    **editable_site_tables(),
}
