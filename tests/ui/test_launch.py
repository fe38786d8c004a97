import os
import re
import subprocess
import sys
import threading
import weakref
from inspect import signature
from pathlib import Path
from pkgutil import resolve_name

import pytest
from PySide6.QtCore import QObject
from PySide6.QtWidgets import QApplication, QLineEdit

from delvebook import ui
from delvebook.characters.character import Character, Entourage
from delvebook.core.dice import Roller
from delvebook.core.records import Change
from delvebook.systems import SYSTEMS
from delvebook.systems.requests import CharacterRequest
from delvebook.systems.solstice.making.orders import made_to_order
from delvebook.ui.shell.warm_up import WarmUp
from delvebook.ui.wizard.start import open_wizard
from delvebook.ui.wizard.wizard import CharacterWizard
from tests.support.dialogs import click
from tests.support.solstice import BOOK, Table
from tests.support.window import choose, on_disk


def run_python(*arguments, without=()):
    environment = {name: value for name, value in os.environ.items() if name not in without}
    return subprocess.run([sys.executable, *arguments], env=environment, capture_output=True, text=True)


@pytest.mark.skipif(sys.platform != "linux", reason="only Linux can be without a display")
def test_with_no_display_it_points_to_the_batch_commands():
    done = run_python("-m", "delvebook", without=("DISPLAY", "WAYLAND_DISPLAY", "QT_QPA_PLATFORM"))
    assert done.returncode == 1
    assert "no display" in done.stderr
    assert "delvebook character" in done.stderr


def test_the_first_paint_waits_for_no_heavy_library():
    done = run_python(
        "-c", "import sys, delvebook.ui.launch, delvebook.ui.shell.application; print(*sys.modules)"
    )
    assert "delvebook.ui.shell.window" in done.stdout
    assert not {"sqlalchemy", "reportlab", "msgspec"} & set(done.stdout.split())


def test_this_build_of_pyside_survives_many_calls():
    # Some wheels lose a reference to None on each call, and abort Python 3.11.
    calls = "from PySide6.QtCore import QObject\no = QObject()\nfor _ in range(100_000): o.setObjectName('')"
    assert run_python("-c", calls).returncode == 0


def test_a_forgotten_qt_object_dies_on_the_windows_thread(qtbot):
    forgotten, died_on = QObject(), []
    forgotten.cycle = forgotten
    weakref.finalize(forgotten, lambda: died_on.append(threading.current_thread()))
    del forgotten
    kept = []
    worker = threading.Thread(target=lambda: kept.extend([] for _ in range(100_000)))
    worker.start()
    worker.join()
    qtbot.waitUntil(lambda: bool(died_on))
    assert died_on == [threading.main_thread()]


def test_editors_that_are_built_ahead_show_what_is_then_selected(window, qtbot):
    choose(window, "File", "Open the sample campaign")
    editors, warm_up = window.session.editors, WarmUp(window)
    qtbot.waitUntil(lambda: not warm_up.timer.isActive(), timeout=60_000)
    built = editors.count()
    for record_id, entry in window.session.campaign_list.entries.items():
        if entry.subject:
            window.workspace.select(record_id)
            assert entry.name in [field.text() for field in window.editor.findChildren(QLineEdit)]
    assert editors.count() == built
    assert window.workspace.campaign.history.undo_name is None


def test_every_screen_that_is_named_in_the_source_takes_a_workspace_and_a_parent():
    sources = [path.read_text(encoding="utf-8") for path in Path(ui.__file__).parent.rglob("*.py")]
    named = {name for source in sources for name in re.findall(r'"(\w+\.[\w.]+:\w+)"', source)}
    assert len(named) > 15
    for name in named:
        assert list(signature(resolve_name(f"delvebook.ui.{name}")).parameters)[:1] == ["workspace"], name


def warmed(window, qtbot):
    warm_up = WarmUp(window)
    qtbot.waitUntil(lambda: not warm_up.timer.isActive(), timeout=60_000)
    return window.findChildren(CharacterWizard)


@pytest.mark.parametrize("system", SYSTEMS)
def test_a_wizard_that_is_built_ahead_is_used_once(window, qtbot, system):
    ahead, used = warmed(window, qtbot), []
    assert on_disk(window).rows() == []
    for _ in range(2):
        open_wizard(window.workspace, window, system)
        used.append((wizard := QApplication.activeModalWidget()) in ahead)
        click(wizard, "Finish for me")
    assert used == [True, False]
    assert [each.system for each in on_disk(window).all(Character)] == [system, system]


def test_a_wizard_offers_an_entourage_that_was_founded_after_it_was_built(window, qtbot):
    warmed(window, qtbot)
    (table := Table()).found(made_to_order(CharacterRequest(), BOOK, Roller(1))[1])
    window.workspace.edit(
        lambda: Change("Found", [*table.records.all(Entourage), *table.records.all(Character)])
    )
    open_wizard(window.workspace, window, "solstice")
    assert QApplication.activeModalWidget().current.entourage.itemText(1) == "House"
