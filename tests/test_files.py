import pytest

from delvebook.errors import Refusal
from delvebook.files import read_file, replacing, safe_file_name, write_file
from delvebook.wording import match_name, match_names


@pytest.mark.parametrize(
    ("title", "name"),
    [
        ("Zośka Łęcka", "Zośka Łęcka.pdf"),
        ("Tam <the Bold> & Co/2", "Tam the Bold & Co 2.pdf"),
        ("../..", "Untitled.pdf"),
        ("CON", "_CON.pdf"),
        ("王" * 200, "王" * 53 + ".pdf"),
    ],
)
def test_safe_file_names(title, name):
    assert safe_file_name(title, ".pdf") == name


def test_a_failed_write_leaves_the_old_file_and_no_litter(tmp_path):
    target = tmp_path / "sheet.pdf"
    write_file(target, b"old")

    def fill_the_disk():
        with replacing(target) as draft:
            draft.write_bytes(b"half")
            raise OSError(28, "No space left on device")

    with pytest.raises(Refusal, match="No space left"):
        fill_the_disk()
    assert [(path.name, path.read_bytes()) for path in tmp_path.iterdir()] == [("sheet.pdf", b"old")]


def test_a_file_past_the_limit_is_refused(tmp_path):
    (tmp_path / "big.csv").write_bytes(bytes(20_000_001))
    with pytest.raises(Refusal, match="limit of 20 MB"):
        read_file(tmp_path / "big.csv")


def test_names_ignore_case_and_hyphens_and_may_hold_a_comma():
    names = ["Magic User", "Rope, 50 feet", "Sword"]
    assert match_names(["magicUSER", "rope", "50 feet", "sword"], names, "thing") == names
    with pytest.raises(Refusal, match="no class called “Thief”\\. Choose Cleric or Scout"):
        match_name("Thief", ["Cleric", "Scout"], "class")


def test_a_link_is_written_through_from_beside_the_real_file(tmp_path):
    (tmp_path / "drive").mkdir()
    (link := tmp_path / "key.md").symlink_to(real := tmp_path / "drive" / "key.md")
    with replacing(link) as draft:
        assert draft.parent.samefile(real.parent)
        draft.write_bytes(b"new")
    assert (link.is_symlink(), real.read_bytes()) == (True, b"new")
