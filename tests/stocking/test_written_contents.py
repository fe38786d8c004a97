import pytest

from delvebook.importers.sources import read_text
from delvebook.stocking.written_contents import with_table_found, written_in
from tests.support.batch import batch_json
from tests.support.records import BOOK
from tests.support.stocking import a_level


def found(text):
    return [str(each).partition(" (HD")[0] for each in written_in(text, 1, BOOK)]


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("3 ghouls asleep in the cots.", ["3 Ghouls"]),
        ("Two hungry ogres and a black pudding.", ["2 Ogres", "Black Pudding"]),
        ("Monsters: Kobolds (2d6)", ["2d6 Kobolds"]),
        ("A dozen rats. A pair of hill giants.", ["12 Giant Rats", "2 Hill Giants"]),
        ("A chest holds 1,200 sp and 300 gold pieces.", ["1,200 sp, 300 gp"]),
        ("Under it: 2d6x10 gp and a garnet worth 100 gp.", ["2d6x10 gp, garnet (100 gp)"]),
        ("Three silver cups, each worth 50 gp.", ["silver cup ×3 (50 gp each)"]),
        ("6 Hobgoblins: AC 14, HD 1, Mv 30'\nSix hobgoblins bunk here.", ["6 Hobgoblins"]),
        ("3 orcs (AC 6, HD 1) and Grak (AC 4, HD 3, hp 14)", ["3 Orcs", "Grak"]),
        ("Grak the Abbot (AC 4, HD 3)", ["Grak the Abbot"]),
        ("The abbot (wight) broods here.", ["Wight"]),
        ("4 orcs and their captain (ogre).", ["4 Orcs", "Ogre"]),
        ("Here sits Brother Odo (ghoul, hungry).", ["Brother Odo the Ghoul"]),
        ("Grask the ogre sleeps here, with his pet (giant rat).", ["Grask the Ogre", "Giant Rat"]),
        ("Grask (troll) guards the bridge.", ["Grask the Troll"]),
        ("Abbot Merrow (wight) sits at his desk.", ["Abbot Merrow the Wight"]),
        ("At the desk sits Abbot Merrow (wight).", ["Abbot Merrow the Wight"]),
        ("The Abbot (wight) sits here. Guard Room (ogre).", ["Wight", "Ogre"]),
        ("Pilgrims have thrown 40 sp into the pool.", ["40 sp"]),
        ("The offering bowl holds 12 gp.", ["12 gp"]),
        ("Throwing the lever opens a niche with 90 gp.", ["90 gp"]),
        ("Giving 1 gp opens the lid on 200 gp.", ["200 gp"]),
        *[
            (text, [])
            for text in (
                *(
                    "A statue of an ogre.",
                    "Four dead goblins.",
                    "Goblin tracks lead north.",
                    "An orc's boot.",
                ),
                *(
                    "A skeleton lies in the corner.",
                    "The 3 ghouls in room 4 hear it.",
                    "A spider hangs here.",
                ),
                *(
                    "There is a 1-in-6 chance that 2 orcs come.",
                    "The toll is 5 gp.",
                    "A 10 gold-leaf frieze.",
                ),
                *("Throwing in 1 gp grants a bless.", "Anyone who drops 5 sp in the well is healed."),
                *("They will let the party pass for 50 gp.", "He will guide them for 5 gp."),
                *("The ferryman asks 2 gp.", "It is 3 sp to cross.", "There is a 50 gp reward."),
                *(
                    "10 gp must be paid to the idol.",
                    "Beds are 1 sp a night.",
                    "If they give him 5 gp, he talks.",
                ),
                *("An inscription (goblin) warns of it.", "A statue of the abbot (wight).", "Boots (elf)."),
                *(
                    "When the ogre wakes, he comes.",
                    "Beware the troll.",
                    "The abbot (wight) in room 4 hears.",
                ),
                *("The dead captain (ogre).", "Grask the ogre lives in room 5.", "The king's bones (dwarf)."),
                *("A mural shows 12 elves.", "It was built by a wizard."),
            )
        ],
    ],
)
def test_what_is_there_and_what_is_only_spoken_of(text, expected):
    assert found(text) == expected


def test_a_stat_line_gives_its_own_figures():
    [group] = written_in("Mud Man\nAC 7 [12], HD 2+1, MV 90' (30'), D 1d8\nhp 9, 7", 1, BOOK)
    monster = group.monster
    assert (monster.name, monster.number, monster.ac, monster.hd, monster.move) == (
        "Mud Man",
        "2",
        "7",
        "2+1",
        "9",
    )
    assert (monster.damage, group.hp) == ("1d8", (9, 7))


@pytest.mark.parametrize(
    ("figures", "damage"),
    [
        ("bite 1d8. Stairs down.", "1d8"),
        ("Att 1 bite (2d4), MV 15", "2d4"),
        ("Att 2 × claw (1d3), 1 × bite (1d6+1), ML 8", "1d3/1d6+1"),
        ("2 claws 1d4 each, bite 1-10.", "1d4/1d10"),
        ("rusty shortsword 1d6-1, ML 8", "1d6-1"),
        ("Atk +3 (1d10)", "1d10"),
        ("#AT 1, D 2-8", "2d4"),
        ("#AT 3, Dmg 1-3/1-3/2-7", "1d3/1d3/1d6+1"),
        ("2d6 damage", "2d6"),
        ("NA 1d6 (2d10), carries 2d6 gp", ""),
        ("attacks 1-6 rounds later", ""),
        ("ML 7. A spear trap does 2d6 damage. In the rack are 1d6 spears.", ""),
    ],
)
def test_damage_is_read_however_the_stat_line_gives_it(figures, damage):
    group = written_in(f"Bog hound: HD 1-1, AC 5, hp 4, {figures}", 1, BOOK)[0]
    assert group.monster.damage == damage


KEY = """1. Dormitory
3 ghouls (AC 6, HD 2, hp 9, 8, 7) asleep in the cots.
2. Treasury
500 gp, 100 cp, 10 ep, and a ruby worth 1,000 gp.
3. Post
4 orcs. Each has 2 sp.
""" + "".join(f"{key}. Hall\nDust.\n" for key in range(4, 30))


@pytest.mark.parametrize("seed", range(4))
def test_what_he_wrote_is_placed_and_the_dice_add_no_more_of_it(tmp_path, seed):
    (path := tmp_path / "a.txt").write_text(KEY, encoding="utf-8")
    dormitory, treasury, post, *others = batch_json("stock", path, "--keep-contents", "--seed", seed)["rooms"]
    assert [(group["name"], group["hp"], group["xp"]) for group in dormitory["monsters"]] == [
        ("Ghoul", [9, 8, 7], 600)
    ]
    trove = treasury["treasure"]
    assert (trove["gp"], trove["sp"], trove["gems"], trove["magic"]) == (500, 70, [1000], [])
    assert [(group["count"], group["coins"]["sp"]) for group in post["monsters"]] == [(4, 8)]
    assert any(room["monsters"] for room in others)


def test_written_rooms_can_be_left_undiced_and_a_silver_standard_keeps_the_worth(tmp_path):
    (path := tmp_path / "a.txt").write_text(KEY, encoding="utf-8")
    rooms = batch_json("stock", path, "--as-written", "--system", "gearing")["rooms"]
    assert [bool(room["monsters"]) for room in rooms] == [True, False, True] + [False] * 26
    assert [room["treasure"]["value"] for room in rooms if room["treasure"]] == [15_070]


@pytest.mark.parametrize(
    ("several", "one"),
    [
        *(("harpies", "Harpy"), ("dire wolves", "Dire wolf"), ("leeches", "Leech")),
        *(("lizardmen", "Lizardmen"), ("brownies", "Brownie"), ("stirges", "Stirge")),
    ],
)
def test_a_monster_that_the_key_states_once_is_known_in_its_other_rooms(tmp_path, several, one):
    key = f"1. Ledge\nTwo {several}.\n2. Nest\n5 {several} (AC 7, HD 3).\n"
    key += "3. Den\nGrak (AC 4, HD 3)\n4. Door\nGrak."
    (path := tmp_path / "a.txt").write_text(key, encoding="utf-8")
    rooms = batch_json("stock", path, "--as-written")["rooms"]
    assert [[(each["name"], each["count"], each["hd"]) for each in room["monsters"]] for room in rooms] == [
        [(one, 2, "3")],
        [(one, 5, "3")],
        [("Grak", 1, "3")],
        [],
    ]


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("4 zombies (hp 9, 7, 7, 4) under the water.", [[9, 7, 7, 4]]),
        ("2 zombies under the water (hp 9/7).", [[9, 7]]),
        ("3 skeletons, hp 5 each, stoke it. A lone ghoul (21 hp) watches.", [[5, 5, 5], [21]]),
        ("Two orcs, 16 and 4 hp, and 2 goblins with 9 hit points each.", [[16, 4], [9, 9]]),
        ("Zombies (hp 9, 8, 7) wait.", [[9, 8, 7]]),
        ("3 orcs guard a door (hp 14, 15, 16).", [[14, 15, 16]]),
        ("2 orcs sit on a chest (hp 14 each).", [[14, 14]]),
        ("2 orcs play at dice.\nHP: 11, 12", [[11, 12]]),
    ],
)
def test_hit_points_are_kept_without_a_whole_stat_line(tmp_path, text, expected):
    (path := tmp_path / "a.txt").write_text(f"1. Hall\n{text}\n2. Door\nShut.", encoding="utf-8")
    room = batch_json("stock", path, "--as-written")["rooms"][0]
    assert [each["hp"] for each in room["monsters"]] == expected


def test_part_of_a_stat_line_belongs_only_to_the_monster_before_it():
    orcs, goblins, ghouls = written_in(
        "2 orcs, 2 goblins (AC 3, hp 3, 4) and 2 ghouls that drain 2 hp.", 1, BOOK
    )
    assert [(each.monster.ac, each.hp) for each in (orcs, goblins, ghouls)] == [
        ("6", ()),
        ("3", (3, 4)),
        ("6", ()),
    ]


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("3 hobgoblins, hps 7, 5, 4.", [("3", (7, 5, 4), "5", "")]),
        ("Ogre: 22hp, club for 1d12.", [("1", (22,), "5", "1d12")]),
        ("3 gnolls (dmg 2d4) sit here.", [("3", (), "5", "2d4")]),
        ("Twenty-five kobolds live here.", [("25", (), "7", "")]),
        ("The 3 zombies here have eight hit points each.", [("3", (8,), "8", "")]),
        ("A minotaur paces. It has 28 hp and AC 4.", [("1", (28,), "4", "")]),
        ("2 bugbears (HD 3+1; AC 4 [15]; HP 15, 12; Atk 1 morningstar (2d4))", [("2", (15, 12), "4", "2d4")]),
        ("8 orcs (hp 4 each) and an orc leader (hp 8, AC 5).", [("8", (4,), "6", ""), ("1", (8,), "5", "")]),
        (
            "3 orcs (hp 5, 4, 3) and 2 more orcs (hp 6, 6).",
            [("3", (5, 4, 3), "6", ""), ("2", (6, 6), "6", "")],
        ),
        ("3 orcs (hp 5, 4, 3). The 3 orcs are drunk.", [("3", (5, 4, 3), "6", "")]),
        ("Skeletons: 4 (hp 3 each)", [("4", (3,), "7", "")]),
        ("2 ogres, 19 and 21 hit points, AC 4, 1d12 damage.", [("2", (19, 21), "4", "1d12")]),
        ("2 wights: AC 5, 13 hp & 11 hp", [("2", (13, 11), "5", "")]),
        ("5 skeletons w/ 4hp ea. 10 kobolds; hp=2", [("5", (4,), "7", ""), ("10", (2,), "7", "")]),
        ("1 mummy h.p. 25, A.C. 2", [("1", (25,), "2", "")]),
    ],
)
def test_a_monsters_figures_are_kept_however_they_are_written(text, expected):
    groups = written_in(text, 1, BOOK)
    assert [
        (each.monster.number, each.hp, each.monster.ac, each.monster.damage) for each in groups
    ] == expected


@pytest.mark.parametrize(
    ("text", "coins", "gems"),
    [
        ("Coffer: 2.000 gp, 1 500 sp and 2k cp.", ["2,000g", "1,500s", "2000c"], []),
        ("A sack of two hundred and fifty gold pieces, and ten sp.", ["250g", "10s"], []),
        ("Two thousand five hundred sp.", ["2500s"], []),
        ("37 s.p. and 2 gems (10 gp, 50 gp).", ["37s"], [10, 50]),
        ("2 gems worth 50 gp, 200 sp.", ["200s"], [50]),
        ("Two agates at 10 gp each. Two opals, 200 gp apiece.", [], [10, 10, 200, 200]),
        ("Two chests hold 300 and 500 gp.", ["300g", "500g"], []),
        ("2d4 gems worth 10 gp each.", [], [10] * 5),
        ("gp: 120, sp: 900", ["120g", "900s"], []),
        ("Three rubies worth 100, 250 and 500 gp.", [], [100, 250, 500]),
        ("Gems: 2 x 50 gp, 1 x 100 gp.", [], [50, 50, 100]),
        ("3 x 25gp garnets in a pouch.", [], [25, 25, 25]),
        ("A 500 gp diamond and 2 100 gp pearls.", [], [500, 100, 100]),
        ("2 orcs guard 2 gems (50 gp each) and 200 gp.", ["200g"], [50, 50]),
    ],
)
def test_treasure_is_kept_however_it_is_written(text, coins, gems):
    treasure = written_in(text, 1, BOOK)[-1]
    assert (list(map("".join, treasure.coins)), [each.value for each in treasure.gems]) == (coins, gems)


def test_what_opens_a_stat_line_says_what_he_is():
    [osric] = written_in("Osric (wererat, HD 3, AC 7, hp 14) acts like a prisoner.", 1, BOOK)
    assert (osric.monster.name, osric.monster.notes.split(";")[0], osric.hp) == ("Osric", "wererat", (14,))


def test_hit_points_are_rolled_only_for_those_that_have_none(tmp_path):
    (path := tmp_path / "a.txt").write_text("1. Hall\n4 orcs (hp 15, 14)\n2. Door\nShut.", encoding="utf-8")
    hp = batch_json("stock", path, "--as-written")["rooms"][0]["monsters"][0]["hp"]
    assert (hp[:2], len(hp)) == ([15, 14], 4)


def test_a_table_in_plain_notes_takes_its_title_and_keeps_its_numbers():
    text = "Flooded.\n\nWandering (d6)\n1-3 2d4 giant rats\n4-5 2 ghouls (AC 4)\n6 gray ooze\n\n"
    run = read_text(f"{text}1. Stair - Wet.\n\n2. Hall - Dry.\n\n3. Vault - Shut.").as_one()
    run, _ = with_table_found(run, a_level(), BOOK)
    assert [(row.number, row.ac) for row in run.wandering] == [("2d4", "7"), ("2", "4"), ("1", "8")]
    assert run.notes_without_table == "Flooded."


@pytest.mark.parametrize(
    "text", ["3 orcs guard a door (AC 2, 20 hp).", "3 orcs sit on a chest. It has 20 hp."]
)
def test_the_figures_of_a_thing_are_not_those_of_its_guards(tmp_path, text):
    (path := tmp_path / "a.txt").write_text(f"1. Hall\n{text}\n2. Door\nShut.", encoding="utf-8")
    [orcs] = batch_json("stock", path, "--as-written")["rooms"][0]["monsters"]
    assert (orcs["count"], max(orcs["hp"]) <= 6, "AC 6" in orcs["stat_line"]) == (3, True, True)
