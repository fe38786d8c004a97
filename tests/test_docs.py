import json
import re
import shlex
from pathlib import Path

import pytest

from delvebook.ui.shell.help import PAGES, Manual
from tests.support.batch import batch
from tests.support.window import choose

ROOT = Path(__file__).parents[1]
DOCS = [ROOT / "README.md", *sorted((ROOT / "docs").glob("*.md"))]


def blocks(page, language):
    return re.findall(
        rf"^```{language}\n(.*?)^```", page.read_text(encoding="utf-8"), re.DOTALL | re.MULTILINE
    )


def commands(page):
    lines = [line for block in blocks(page, "sh") for line in block.splitlines()]
    return [shlex.split(line, comments=True)[1:] for line in lines if line.startswith("delvebook ")]


@pytest.mark.parametrize("page", list(filter(commands, DOCS)), ids=lambda page: page.name)
def test_a_pages_command_examples_run_in_order(page, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    for arguments in commands(page):
        ran = batch(*arguments)
        assert (ran.code, ran.err) == (0, ""), arguments


def test_the_json_example_is_what_its_command_gives():
    page = ROOT / "docs" / "command-line.md"
    [[shown]] = map(json.loads, blocks(page, "json"))
    [made] = json.loads(batch(*next(each for each in commands(page) if "--abilities" in each)).out)
    assert {key: made[key] for key in shown} == shown


@pytest.mark.parametrize("page", DOCS, ids=lambda page: page.name)
def test_links_and_pictures_lead_somewhere(page):
    targets = re.findall(r"\]\((?!https?:|#)([^)#]+)", page.read_text(encoding="utf-8"))
    assert [target for target in targets if not (page.parent / target).exists()] == []


def test_the_readme_lists_every_page():
    readme = (ROOT / "README.md").read_text(encoding="utf-8")
    assert [page.name for page in DOCS[1:] if f"docs/{page.name}" not in readme] == []


def test_the_window_shows_the_manual(window):
    choose(window, "Help", "Manual")
    manual = window.findChild(Manual)
    manual.contents.setCurrentRow(PAGES.index("campaign-file"))
    assert "There is no Save button" in manual.page.toPlainText()
