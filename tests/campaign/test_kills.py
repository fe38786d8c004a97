"""A real process is killed at a random moment. The file must then hold one whole state."""

import os
import random
import signal
import subprocess
import sys
import time
from itertools import count
from pathlib import Path

import pytest

from delvebook.campaign.campaign import Campaign, create_campaign
from delvebook.campaign.file import CampaignFile
from delvebook.core.records import Change, Records
from delvebook.dungeon.level import Level, Room
from tests.support.records import stocked_level

KILLS = 100
ROOMS = 60


@pytest.mark.skipif(not hasattr(os, "fork"), reason="100 fresh interpreters would take minutes")
def test_a_hundred_kills():
    # In an interpreter of its own, since forking one that has run Qt is unsafe.
    command = [sys.executable, "-m", "tests.campaign.test_kills"]
    done = subprocess.run(command, cwd=Path(__file__).parents[2], capture_output=True, text=True)
    assert done.returncode == 0, done.stderr
    assert int(done.stdout) >= 3, "too few kills fell in the middle of a write to prove anything"


def state(number):
    """Each number gives a level with other notes and other monsters in every room."""
    return stocked_level(ROOMS, seed=number, notes=f"Edit {number}", level_id="crypt")


def keep_editing(path, report, states):
    with Campaign(path) as campaign:
        for number in count(1):
            campaign.apply(Change(str(number), states[number % len(states)]))
            os.write(report, b".")


def keep_upgrading(path, report, states):
    while True:
        file = CampaignFile(path)
        file.upgrade(file.read())
        os.write(report, b".")


def kill_and_check(path, work, states, delay):
    """Whether the kill left a write half done."""
    create_campaign(path, Records.of(*states[0]).rows())
    heard, report = os.pipe()
    if not (child := os.fork()):
        try:
            work(path, report, states)
        finally:
            os._exit(1)
    os.close(report)
    with os.fdopen(heard, "rb", buffering=0) as pipe:
        assert pipe.read(1) == b"."
        time.sleep(delay)
        os.kill(child, signal.SIGKILL)
        assert os.waitpid(child, 0)[1] == signal.SIGKILL
        finished = 1 + len(pipe.readall())
    mid_write = Path(f"{path}-journal").exists()
    with Campaign(path) as campaign:
        number = int(campaign.history.undo_name or 0)
        assert work is keep_upgrading or number in (finished, finished + 1), "a finished edit was lost"
        stored = [*campaign.records.all(Level), *campaign.records.all(Room, "crypt")]
        assert stored == states[number % len(states)], "the records and the history disagree"
    return mid_write


def kill_many():
    path, chance = Path(os.environ["DELVEBOOK_HOME"]) / "Killed.delve", random.Random(1)
    states, mid_write = [state(number) for number in range(5)], 0
    for number in range(KILLS):
        work = keep_editing if number % 4 else keep_upgrading
        mid_write += kill_and_check(path, work, states, chance.uniform(0, 0.03))
    print(mid_write)


if __name__ == "__main__":
    kill_many()
