"""For a long walk: DELVEBOOK_WALKS=50 DELVEBOOK_WALK_STEPS=2000."""

import os
import random
import sys
import traceback

import pytest

from delvebook.campaign.campaign import create_campaign, read_campaign
from delvebook.characters.character import Character, Entourage
from delvebook.exports.character_file import export_characters
from delvebook.ui.kit.typing import flush_edits
from delvebook_resources import ICONS, SAMPLE_CAMPAIGN
from tests.support.records import contents
from tests.support.screens import sheet_text
from tests.support.walker import Walker
from tests.support.window import on_disk, unfinished_typing

WALKS = int(os.environ.get("DELVEBOOK_WALKS", "3"))
STEPS = int(os.environ.get("DELVEBOOK_WALK_STEPS", "300"))
STRETCH = 100


@pytest.fixture
def files_to_open(tmp_path):
    sample = read_campaign(SAMPLE_CAMPAIGN)
    files = {
        "rooms.md": b"# Cellars\n\n## 1. Stair\nDamp.\n\n## 2. Vault\n",
        "rooms.csv": b"Key;Title;Mode\n1;Stair;exempt\n4a;Well;\n",
        "monsters.csv": b"name,hd,ac,move,number,coins,notes\nOrc,1,6,9,2d4,1d6 sp,spears\n",
        "cut short.json": b'{"rects": [',
        "picture.png": (ICONS / "delvebook.png").read_bytes(),
        "company.delvechar": export_characters(sample.all(Entourage)[0], sample, for_referee=True),
    }
    for name, data in files.items():
        (tmp_path / name).write_bytes(data)
    return [tmp_path / name for name in files]


def on_screen(window):
    entries = window.session.campaign_list.entries
    listed = [(item.text(0), entries[id_].detail) for id_, item in window.session.campaign_list.items.items()]
    editor = window.editor
    if not window.workspace.records.find(Character, window.workspace.selected_id):
        return listed, editor.record_id
    return (
        listed,
        editor.player.text(),
        editor.notes.toPlainText(),
        sorted(sheet_text(window).split()),
    )


@pytest.mark.parametrize("seed", range(WALKS))
def test_nothing_is_raised_and_screen_and_file_agree(open_window, tmp_path, files_to_open, monkeypatch, seed):
    # New ids and fresh dice come from here, and a walk that fails should fail again.
    monkeypatch.setattr(os, "urandom", random.Random(seed).randbytes)
    path = tmp_path / "Walked.delve"
    create_campaign(path, read_campaign(SAMPLE_CAMPAIGN).rows())
    window, failures = open_window(path), []
    for stretch in range(0, STEPS, STRETCH):
        walker = Walker(window, f"{seed} {stretch}", tmp_path, files_to_open)

        def note_failure(kind, error, trace, trail=walker.trail):
            failures.append("\n".join([*trail[-8:], *traceback.format_exception(error)]))

        monkeypatch.setattr(sys, "excepthook", note_failure)
        walker.walk(STRETCH)
        assert not failures, failures[0]
        flush_edits()
        assert not walker.texts.lost
        assert contents(on_disk(window)) == contents(window.workspace.records)
        shown = on_screen(window)
        window.close()
        assert not unfinished_typing()
        window = open_window(path)
        assert on_screen(window) == shown
    assert contents(on_disk(window)) != contents(read_campaign(SAMPLE_CAMPAIGN))
