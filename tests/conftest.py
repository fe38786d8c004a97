import gc
import os
import sys
from pathlib import Path
from tempfile import TemporaryDirectory

import pytest

from delvebook.core.rulebook import Rulebook

os.environ.setdefault("QT_QPA_PLATFORM", "offscreen")


@pytest.fixture(autouse=True)
def home(tmp_path_factory, monkeypatch):
    """No test sees or touches the real settings, backups or first campaign."""
    folder = tmp_path_factory.mktemp("home")
    monkeypatch.setenv("DELVEBOOK_HOME", str(folder))
    return folder


@pytest.fixture(scope="session")
def book():
    return Rulebook()


@pytest.fixture(scope="session")
def samples():
    """Other people's maps and room keys, which keep their own licences and so are not in this project."""
    folder = os.environ.get("DELVEBOOK_SAMPLES")
    if not folder:
        pytest.skip("DELVEBOOK_SAMPLES does not name the folder of real sample files")
    return Path(folder)


@pytest.fixture(scope="session")
def qapp_args():
    from delvebook.ui.kit.theme import QT_ARGUMENTS

    return QT_ARGUMENTS


@pytest.fixture(scope="session")
def qapp(qapp):
    from delvebook.ui.kit.garbage import collect_on_this_thread
    from delvebook.ui.kit.theme import follow_system_theme
    from tests.support.dialogs import fail_unanswered_dialogs

    fail_unanswered_dialogs(qapp)
    collect_on_this_thread(qapp)
    follow_system_theme(qapp)
    yield qapp
    # The offscreen clipboard outlives Python, and would crash in freeing what a test had copied.
    qapp.clipboard().clear()


@pytest.fixture
def campaign(tmp_path):
    from delvebook.campaign.campaign import Campaign, create_campaign

    path = tmp_path / "Test.delve"
    create_campaign(path)
    with Campaign(path) as opened:
        yield opened


@pytest.fixture
def workspace(qapp, campaign):
    from delvebook.ui.workspace import Workspace

    return Workspace(campaign)


@pytest.fixture
def open_window(qtbot):
    """Opens the real window on a file, or as a first launch does. Each is closed when the test ends."""
    from tests.support.window import started_window

    windows = []

    def opened(path=None):
        # pytest-qt's hook fails the test on an unexpected error, where the program's would show a dialog.
        hook = sys.excepthook
        windows.append(started_window(path))
        sys.excepthook = hook
        return windows[-1]

    yield opened
    for window in windows:
        if window.session:
            window.workspace.campaign.save_failure = None
        window.close()
        window.deleteLater()


@pytest.fixture
def window(open_window):
    return open_window()


@pytest.fixture
def open_folder():
    """A temporary folder that any user may enter, which pytest's own is not."""
    with TemporaryDirectory() as name:
        Path(name).chmod(0o755)
        yield Path(name)


@pytest.fixture(autouse=True)
def garbage():
    """Once Qt has started, cycles are collected from its event loop, which most tests never run."""
    yield
    if not gc.isenabled():
        from delvebook.ui.kit.garbage import collect_if_due

        collect_if_due()
