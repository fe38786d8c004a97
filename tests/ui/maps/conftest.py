import pytest

from tests.support.drawing import Draughtsman


@pytest.fixture
def draw(window, qtbot):
    return Draughtsman(window, qtbot)
