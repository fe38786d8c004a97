import os
from pathlib import Path

import pytest

from delvebook.rulebook import Rulebook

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
def qapp(qapp):
    from delvebook.ui.kit.theme import follow_system_theme

    follow_system_theme(qapp)
    return qapp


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
