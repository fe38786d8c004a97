import itertools
import random
from statistics import fmean

import pytest

from delvebook.core.dice import Roller, parse_dice
from delvebook.core.errors import Refusal


@pytest.mark.parametrize(
    ("text", "faces", "total"),
    [
        ("3d6x10", [4, 4, 3], 110),
        ("3D6 × 10", [4, 4, 3], 110),
        ("1d6 x 1,000", [3], 3000),
        ("d%", [100], 100),
        ("d00", [100], 100),
        ("1d6+2", [4], 6),
        ("2d6 − 1", [2, 5], 6),
        ("2d6kh1", [2, 5], 5),
        ("2d6kl", [2, 5], 2),
        ("4d6kh3", [1, 6, 3, 5], 14),
        ("1d4+1x100", [2], 102),
        ("(1d4+1)*100", [2], 300),
        ("1d6-1d4", [1, 4], -3),
        ("7", [], 7),
    ],
)
def test_totals(text, faces, total):
    assert Roller(typed=faces).roll(text, "test") == total


@pytest.mark.parametrize(
    "text", ["", "d", "2d", "0d6", "1d0", "2d6+", "(1d6", "1d6)", "2 6", "two", "2d6kh3", "²"]
)
def test_nonsense_is_refused_with_an_example(text):
    with pytest.raises(Refusal, match="2d6, 1d4\\+1"):
        parse_dice(text)


def test_limits():
    assert parse_dice("600d6+400d6").bounds == (1000, 6000)
    for text, cause in (
        ("600d6+401d6", "1,000 dice"),
        ("(" * 500, "200 characters"),
        ("1d" + "9" * 50, "limit"),
    ):
        with pytest.raises(Refusal, match=cause):
            parse_dice(text)


def test_mean_and_bounds_agree_with_every_way_the_dice_can_fall():
    chance = random.Random(1)
    for _ in range(60):
        count, sides, other = chance.randint(1, 3), chance.randint(1, 6), chance.randint(1, 4)
        keep = chance.choice(["", f"kh{chance.randint(1, count)}", f"kl{chance.randint(1, count)}"])
        text = f"({count}d{sides}{keep}-{chance.randint(0, 5)}){chance.choice('+-x')}d{other}"
        falls = itertools.product(*[range(1, sides + 1)] * count, range(1, other + 1))
        totals = [Roller(typed=faces).roll(text, "test") for faces in falls]
        assert parse_dice(text).bounds == (min(totals), max(totals))
        assert parse_dice(text).mean == pytest.approx(fmean(totals))


def test_any_text_is_either_rolled_within_its_bounds_or_refused():
    chance, rolled = random.Random(2), 0
    for _ in range(3000):
        text = "".join(
            chance.choices(["d", "1", "6", "20", "+", "-", "x", "(", ")", "kh", "%", " ", "٣"], k=4)
        )
        try:
            low, high = parse_dice(text).bounds
        except Refusal:
            continue
        assert low <= Roller(text).roll(text, "test") <= high
        rolled += 1
    assert rolled > 100
