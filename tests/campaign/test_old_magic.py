import msgspec

from delvebook.campaign.upgrade import upgrade_records
from delvebook.characters.magic import Bane, MagicItem, owner_text


def owned(**magic):
    item = {"id": 1, "ware": {"ware": "gear", "name": "Thing"}, "magic": magic}
    old = {"id": "a", "system": "solstice", "name": "Ann", "payload": {"items": [item]}}
    [new] = upgrade_records({"character": [old]})["character"]
    return msgspec.convert(new["payload"]["items"][0]["magic"], MagicItem)


def test_an_old_flaming_sword_gains_its_foes():
    sword = owned(name="Flaming Sword +1", plus=1, xp_due=500)
    assert (sword.bonus, sword.xp, sword.banes) == (1, 500, (Bane("trolls", 2), Bane("undead", 3)))


def test_the_referee_s_own_foes_and_users_are_kept():
    mace = owned(name="Bonebreaker", notes="Clerics only.", foes="Ghouls and Wights", foes_plus=3)
    assert (mace.users, mace.banes) == (("Cleric",), (Bane("Ghouls", 3), Bane("Wights", 3)))


def test_an_old_holy_sword_still_wakes_for_a_templar_alone():
    sword = owned(
        name="Holy Sword +1", notes="+1 to hit. Lawful, INT 4.", templar_notes="INT 8. Powers: A; B."
    )
    assert "INT 8. Powers: A; B." in owner_text(sword, templar_level=2)
    assert ("Lawful, INT 4." in owner_text(sword), "INT 8" in owner_text(sword)) == (True, False)
