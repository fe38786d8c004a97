import pytest

from delvebook.core.errors import Refusal
from delvebook.core.records import Records
from delvebook.dungeon.maps.level_map import LevelMap
from delvebook.importers.sources import read_source
from delvebook.stocking.merge import import_change
from delvebook.views.map import referees_map
from tests.support.maps import universal_vtt
from tests.support.records import bare_level


def imported(path):
    level, *rooms = bare_level(2)
    records = Records.of(level, *rooms)
    records.apply(import_change(level, read_source(path).as_one(), records))
    return referees_map(level, records).picture, LevelMap.of(level.id, records)


@pytest.mark.parametrize(
    ("name", "squares", "pixels"),
    [("a.dd2vtt", (8, 5), 30), ("a.UVTT", (40, 1), 300), ("a.df2vtt", (3, 3), 70)],
)
def test_the_picture_lies_on_its_own_grid_even_if_it_is_scaled_down(tmp_path, name, squares, pixels):
    (tmp_path / name).write_bytes(universal_vtt(squares, pixels))
    picture, level_map = imported(tmp_path / name)
    assert (picture.x, picture.y, picture.width, picture.height) == pytest.approx((0, 0, *squares))
    assert level_map.is_picture


def test_it_may_be_larger_than_any_other_import(tmp_path):
    (tmp_path / "a.dd2vtt").write_bytes(universal_vtt() + b" " * 20_000_000)
    assert imported(tmp_path / "a.dd2vtt")[0].width == 8


@pytest.mark.parametrize(
    ("data", "cause"),
    [
        (universal_vtt()[:90], "cannot be read as a Universal VTT map"),
        (universal_vtt(resolution={"map_size": {"x": 0, "y": 4}}), "map_size"),
        (universal_vtt(resolution={"map_size": {"x": 9000, "y": 4}}), "limit is 2,000"),
        (universal_vtt(image=""), "holds no picture"),
        (universal_vtt(image="bm8gcGljdHVyZQ=="), "not a picture"),
    ],
    ids=range(5),
)
def test_a_spoilt_file_is_refused(tmp_path, data, cause):
    (tmp_path / "a.dd2vtt").write_bytes(data)
    with pytest.raises(Refusal, match=cause):
        read_source(tmp_path / "a.dd2vtt")


@pytest.mark.parametrize(
    ("name", "squares"),
    [("red-tower-base", (10, 12)), ("headmasters-quarters", (10, 10)), ("azheim-meeting", (8, 8))],
)
def test_real_files(samples, name, squares):
    picture, _ = imported(samples / "vtt" / f"{name}.dd2vtt")
    assert (picture.width, picture.height) == squares
