import pytest

from delvebook.core.records import Change
from delvebook.dungeon.room_list import added
from delvebook.stocking.steps import Stocker
from tests.support.records import BOOK
from tests.support.stocking import a_level


@pytest.fixture
def bench(window, qtbot):
    """Opens a level in the real window, and returns its editor."""

    def opened(rooms=20, depth=4, stocked=True):
        level = a_level(depth, seed=3)
        bare = added(level, [], rooms) if rooms else []
        window.workspace.add(
            lambda: Change("Start", [level, *(Stocker(level, BOOK).stock(bare) if stocked else bare)])
        )
        with qtbot.waitActive(window):
            window.activateWindow()
        return window.editor

    return opened
