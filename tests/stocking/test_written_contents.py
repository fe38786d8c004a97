import pytest

from delvebook.stocking.written_contents import written_in
from tests.support.batch import batch_json
from tests.support.records import BOOK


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
        ("Three silver cups, each worth 50 gp.", ["3 valuables (150 gp)"]),
        ("6 Hobgoblins: AC 14, HD 1, Mv 30'\nSix hobgoblins bunk here.", ["6 Hobgoblins"]),
        ("3 orcs (AC 6, HD 1) and Grak (AC 4, HD 3, hp 14)", ["3 Orcs", "Grak"]),
        ("Grak the Abbot (AC 4, HD 3)", ["Grak the Abbot"]),
        ("The abbot (wight) broods here.", ["Wight"]),
        ("4 orcs and their captain (ogre).", ["4 Orcs", "Ogre"]),
        ("Here sits Brother Odo (ghoul, hungry).", ["Ghoul"]),
        ("Grask the ogre sleeps here, with his pet (giant rat).", ["Ogre", "Giant Rat"]),
        ("Grask (troll) guards the bridge.", ["Troll"]),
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
