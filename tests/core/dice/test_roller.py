from collections import Counter

import pytest

from delvebook.core.dice import Breakdown, DiceNeeded, Question, Roll, Roller, Term
from delvebook.core.errors import Refusal


def test_a_stream_depends_on_its_seed_alone():
    def stream(*seed):
        return Roller(*seed).faces(20, 6, "test")

    assert stream(7, "12a", 0) == stream(7, "12a", 0)
    assert len({stream(7, "12a", 0), stream(7, "12a", 1), stream(7, "12", 0), stream(71, "2a", 0)}) == 4


def test_each_face_is_equally_likely():
    counts = Counter(Roller(1).faces(60_000, 6, "test"))
    assert sorted(counts) == [1, 2, 3, 4, 5, 6]
    # 20.5 is the chi-squared that fair dice pass 999 times in 1,000.
    assert sum((count - 10_000) ** 2 / 10_000 for count in counts.values()) < 20.5


def test_typed_dice_stop_at_the_next_question():
    roller = Roller(typed=[2])
    assert roller.chance(2, 6, "Monster")
    with pytest.raises(DiceNeeded) as needed:
        roller.roll("2d4+1", "Number")
    assert needed.value.question == Question("Number", 2, 4)
    assert roller.log == [Roll("Monster (2 in 6)", "d6", (2,), 2, "yes")]


def test_a_face_that_the_die_lacks_is_refused():
    with pytest.raises(Refusal, match="Gold: a d6 shows 1 to 6, not 7"):
        Roller(typed=[7]).die(6, "Gold")


def test_flavour_dice_are_never_asked_for_and_shift_no_other_roll():
    assert 1 <= Roller(typed=[]).unasked.die(6, "Name") <= 6
    plain, flavoured = Roller(3), Roller(3)
    flavoured.unasked.die(6, "Name")
    assert plain.faces(9, 6, "test") == flavoured.faces(9, 6, "test")


def test_working_reads_as_a_sum():
    ac = Breakdown.sum(Term("leather", 7), Term("shield", -1), Term("DEX", 0), Term("parry", -1))
    assert str(ac) == "5 = leather 7, shield -1, parry -1"
    assert str(ac.override(2)) == "2, set by the referee (by the rules: leather 7, shield -1, parry -1)"
    assert ac.override(None) == ac
