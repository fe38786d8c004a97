import subprocess
import sys

from delvebook_resources import SAMPLE_CAMPAIGN

WATCHED_WINDOW = """
import os, shutil, sys
from pathlib import Path
from PySide6.QtWidgets import QApplication
from delvebook.cli.main import run
from delvebook.ui.kit.garbage import collect_on_this_thread
from tests.support.window import started_window

sys.addaudithook(lambda event, details: event in ("socket.connect", "socket.getaddrinfo") and os._exit(3))
path = shutil.copy(sys.argv[1], sys.argv[2])
app = QApplication([])
collect_on_this_thread(app)
window = started_window(Path(path))
for record_id, entry in window.session.campaign_list.entries.items():
    window.workspace.select(record_id if entry.subject else "")
    app.processEvents()
window.close()
assert "PySide6.QtNetwork" not in sys.modules
sys.exit(run(["export", path, "-o", path + ".pdf"]))
"""


def test_showing_and_printing_a_campaign_opens_no_network_connection(tmp_path, pytestconfig):
    command = [sys.executable, "-c", WATCHED_WINDOW, SAMPLE_CAMPAIGN, tmp_path / "Watched.delve"]
    done = subprocess.run(command, cwd=pytestconfig.rootpath, capture_output=True, text=True)
    assert done.returncode == 0, done.stderr
    assert (tmp_path / "Watched.delve.pdf").exists()
