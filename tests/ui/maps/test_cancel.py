from threading import Event

import pytest

from delvebook.dungeon.maps.generator import generate
from delvebook.ui.kit.jobs import Cancelled, interruptible


def give_up(done, total):
    raise Cancelled


def test_reading_is_given_up_without_waiting_for_its_end():
    may_end, ended = Event(), Event()

    def read():
        may_end.wait(20)
        ended.set()

    with pytest.raises(Cancelled):
        interruptible(read)(give_up)
    assert not ended.is_set()
    may_end.set()


def test_the_generator_reports_its_progress_and_can_be_stopped():
    told = []
    assert generate(30, 1, lambda done, total: told.append(done / total)) == generate(30, 1)
    assert told[0] < 0.1 < 0.8 < told[-1] <= 1
    with pytest.raises(Cancelled):
        generate(30, 1, give_up)
