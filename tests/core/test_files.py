import os
import time
from pathlib import Path

import pytest

from delvebook.core.errors import Refusal
from delvebook.core.files import read_file, replacing, safe_file_name, write_file
from delvebook.core.wording import match_name, match_names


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


@pytest.mark.skipif(os.name == "nt", reason="Windows lets only some users make links")
def test_a_link_is_written_through_from_beside_the_real_file(tmp_path):
    (tmp_path / "drive").mkdir()
    (link := tmp_path / "key.md").symlink_to(real := tmp_path / "drive" / "key.md")
    with replacing(link) as draft:
        assert draft.parent.samefile(real.parent)
        draft.write_bytes(b"new")
    assert (link.is_symlink(), real.read_bytes()) == (True, b"new")


@pytest.mark.skipif(os.name == "nt", reason="Windows has no such modes")
@pytest.mark.parametrize("mode", [0o600, 0o640, 0o444])
def test_a_replaced_file_keeps_its_permissions_and_its_draft_is_private(tmp_path, mode):
    write_file(target := tmp_path / "key.md", b"old")
    target.chmod(mode)
    with replacing(target) as draft:
        assert draft.stat().st_mode & 0o077 == 0
        draft.write_bytes(b"new")
    assert (target.stat().st_mode & 0o777, target.read_bytes()) == (mode, b"new")


def test_a_file_that_is_open_in_a_viewer_says_to_close_it_there(tmp_path, monkeypatch):
    def held(*_):
        raise PermissionError(13, "Access is denied")

    write_file(target := tmp_path / "key.pdf", b"old")
    monkeypatch.setattr(Path, "replace", held)
    monkeypatch.setattr(time, "sleep", lambda _: None)
    with pytest.raises(Refusal, match="open in another program\\. Close it there"):
        write_file(target, b"new")
    assert [path.read_bytes() for path in tmp_path.iterdir()] == [b"old"]
