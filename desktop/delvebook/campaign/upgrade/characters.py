"""Format 1 had four shapes of magic item and two of ledger, and found an item's powers by its name."""

import re

from delvebook.campaign.upgrade.records import Json, OldRecord, Steps

_POWERS: dict[str, dict[str, Json]] = {
    "potions": {"Potion of Healing": {"heals": "1d6+1"}},
    "wands_and_staves": {
        "Staff of Healing": {"heals": "1d6+1"},
        "Staff of Striking": {"damage_dice": 2},
        "Staff of Power": {"damage_dice": 2},
        "Staff of Wizardry": {"damage_dice": 2},
    },
    "misc": {
        "Gauntlets of Ogre Power": {"damage_bonus": 2},
        "Girdle of Giant Strength": {"damage_dice": 2, "fc": 7},
        "Boots of Speed": {"move": 24},
        "Bag of Holding": {"holds_coins": 10_000},
    },
}
_ITEM_SAVES = {
    "Staff of Power": (10, ""),
    "Staff of Wizardry": (12, ""),
    "Ring of Fire Resistance": (10, "lightning"),
    "Ring of Protection": (12, ""),
    "Ring of Protection, 5' Radius": (12, ""),
    "Wand of Fire Balls": (14, "lightning"),
    "Wand of Lightning Bolts": (14, "fire"),
}
_FLAMING = "Flaming Sword +1"
_CHAOTIC_BANES = {
    "Sword +1, +3 vs. Trolls": [("Clerics", 3)],
    _FLAMING: [("pegasus", 2), ("hippogriffs", 2), ("rocs", 2), ("treants", 3)],
}
_ITEM_TABLES = ("potions", "scrolls", "wands_and_staves", "rings", "armor", "weapons", "misc", "swords")
_AGAINST = re.compile(r"\+(\d{1,2}) vs\.? (.+)", re.ASCII)
_ONLY = re.compile(r"((?:(?:Clerics|Magic Users|Fighting Men)(?: and )?){1,3}) only")
_HELD_SPELL = re.compile(r"\((Cleric|Magic User) \d\)")
_HOLY = re.compile(r"INT (\d+)\. Powers: (.*)\.")
_LAWFUL = re.compile(r" ?Lawful, INT (\d+)\.")


def _rename(body: Json, **names: str) -> None:
    for old, new in names.items():
        if old in body:
            body[new] = body.pop(old)


def _banes(foes: str, plus: int) -> list[tuple[str, int]]:
    return [(foe, plus) for foe in re.split(r",? and |,? or |, ", foes) if foe]


def _named_banes(name: str) -> list[tuple[str, int]]:
    if name == _FLAMING:
        return [("trolls", 2), ("undead", 3)]
    return _banes(found[2], int(found[1])) if (found := _AGAINST.search(name)) else []


def _users(text: str, on_scroll: bool = False) -> list[str]:
    if only := _ONLY.search(text):
        return [name for name in ("Cleric", "Magic User", "Fighting Man") if name[:-2] in only[1]]
    return _HELD_SPELL.findall(text)[:1] if on_scroll else []


def _powers(name: str) -> Json:
    return next((table[name] for table in _POWERS.values() if name in table), {})


def _add_powers(item: Json, owned: bool = False) -> None:
    """An item that a Solstice character owns had most of its powers already, and may have been edited."""
    name, text = item["name"], " ".join([item.get("effect", ""), *item.get("spells", ())])
    item.update({key: power for key, power in _powers(name).items() if key == "heals" or not owned})
    if "As it is Chaotic" in text and name in _CHAOTIC_BANES:
        item["banes"] = _CHAOTIC_BANES[name]
    elif (name == _FLAMING or (item.get("base") and not owned)) and (banes := _named_banes(name)):
        item.setdefault("banes", banes)
    if users := _users(text, item.get("consumable", False)):
        item["users"] = users
    if name in _ITEM_SAVES:
        item["item_save"] = _ITEM_SAVES[name]


def _from_notes(item: Json) -> None:
    """Hauls and owners held an item's whole description as text."""
    _rename(item, notes="effect")
    if woken := _HOLY.fullmatch(item.pop("templar_notes", "")):
        plain = _LAWFUL.search(item.get("effect", ""))
        item["effect"] = _LAWFUL.sub("", item.get("effect", ""))
        item["mind"] = {
            "intelligence": int(plain[1]) if plain else 1,
            "alignment": "Lawful",
            "templar_intelligence": int(woken[1]),
            "powers": woken[2].split("; "),
        }


def _upgrade_room(old: OldRecord) -> None:
    for find in (old.body.get("trove") or {}).get("magic", ()):
        for item in find["items"]:
            item["name"] = item["name"].removeprefix(f"{item.get('quantity', 1)} ")
            _add_powers(item)


def _upgrade_adventure(old: OldRecord) -> None:
    loot = old.body.get("haul", {}).get("magic", [])
    for place, item in enumerate(loot):
        loot[place] = {"item": item} | {key: item.pop(key) for key in ("used_up", "taker_id") if key in item}
        _from_notes(item)
        _add_powers(item)


def _upgrade_solstice(hero: Json) -> None:
    for entry in hero.get("ledger", ()):
        if entry.pop("training", False):
            entry["kind"] = "training"
        elif entry["text"].startswith("Left to "):
            entry["kind"] = "bequest"
    for item in hero.get("items", ()):
        if magic := item.get("magic"):
            _rename(magic, plus="bonus", xp_due="xp")
            _from_notes(magic)
            if banes := _banes(magic.pop("foes", ""), magic.pop("foes_plus", 0)):
                magic["banes"] = banes
            _add_powers(magic, owned=True)


def _upgrade_character(old: OldRecord) -> None:
    system, hero = old.body["system"], old.body["payload"]
    if system == "solstice":
        _upgrade_solstice(hero)
        return
    for entry in hero.get("ledger", ()):
        _rename(entry, reason="text", coin="sp" if system == "gearing" else "gp")
        entry["date"] = entry.pop("day", None) or ""
    packed = [each["thing"]["find"] for each in hero.get("possessions", ()) if "find" in each["thing"]]
    for find in (*hero.get("finds", ()), *packed):
        _rename(find, notes="effect", count="quantity")
        find["name"] = find.pop("true_name", "")
        _add_powers(find)


def _as_cell(banes: list[tuple[str, int]]) -> str:
    return ", ".join(f"{foe} +{plus}" for foe, plus in banes)


def _upgrade_house_rules(old: OldRecord) -> None:
    tables = old.body.get("tables", {})
    for table in _ITEM_TABLES:
        for row in tables.get(f"magic_items.{table}", ()):
            name = row["name"]
            cells = {
                "users": ", ".join(_users(row.get("effect", ""))),
                **_POWERS.get(table, {}).get(name, {}),
            }
            if table in ("wands_and_staves", "rings") and name in _ITEM_SAVES:
                cells["saves_on"], cells["weak_to"] = _ITEM_SAVES[name]
            if table in ("weapons", "swords") and row.get("base"):
                cells["banes"] = _as_cell(_named_banes(name))
            if table == "swords" and row.get("if_chaotic"):
                cells["chaotic_banes"] = _as_cell(_CHAOTIC_BANES.get(name, []))
            row.update({key: cell for key, cell in cells.items() if cell})


STEPS: Steps = {
    "character": _upgrade_character,
    "house-rules": _upgrade_house_rules,
    **dict.fromkeys(("room", "skirmish"), _upgrade_room),
    **dict.fromkeys(("solstice-adventure", "searchers-adventure", "gearing-adventure"), _upgrade_adventure),
}
