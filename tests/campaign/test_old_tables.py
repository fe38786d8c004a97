"""Wandering tables of format 1, whose notes held what is now data."""

from delvebook.campaign.upgrade import upgrade_records

WIZARD = "level 11 Magic User; spells by level 4/4/4/3/3; 1d4 apprentices; 1d6 guards of level 4-6"
DRAGON = "acid line 60 ft; 5% of talkers cast level 1 spells; can be subdued; talks 40%, asleep 50%"


def test_classed_men_and_dragons_get_their_rules_and_typed_notes_stay():
    table = [
        {"name": "Wizard", "notes": WIZARD},
        {"name": "Black Dragon", "notes": DRAGON, "build": "dragon"},
        {"name": "Bob", "notes": "level 3 Cleric, or so he says"},
    ]
    old = {"id": "a", "dungeon": "Barrow", "name": "Crypt", "depth": 9, "seed": 1, "table": table}
    wizard, dragon, bob = upgrade_records({"level": [old]})["level"][0]["table"]
    assert (wizard["character_class"], wizard["level"], wizard["retinue"]) == ("Magic User", 11, "wizard")
    assert [dragon[key] for key in ("talks", "asleep", "casts", "spell_level")] == [40, 50, 5, 1]
    assert (dragon["notes"], bob) == ("acid line 60 ft; can be subdued", table[2])
