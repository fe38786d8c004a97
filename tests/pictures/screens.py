"""Screenshots of the window."""

from PIL import Image
from PySide6.QtCore import QEventLoop, QTimer
from PySide6.QtWidgets import QApplication

from delvebook.characters.character import Character
from delvebook.dungeon.level import Level, rooms_of
from delvebook.systems import rule_set
from delvebook.ui.kit import theme
from delvebook.ui.play.commands import run_room
from delvebook.ui.play.run import RunScreen
from delvebook.ui.stocking.editor import MAP, ROOMS
from delvebook.ui.wizard.start import open_wizard
from delvebook.ui.wizard.wizard import CharacterWizard
from tests.support.dialogs import answering, click
from tests.support.window import choose, started_window
from tests.support.wizard import step as wizard_step


def make_screens(folder):
    app = QApplication(theme.QT_ARGUMENTS)
    theme.follow_system_theme(app)
    theme.apply_theme(app, theme.LIGHT)
    window = started_window()
    choose(window, "File", "Open the sample campaign")
    workspace = window.workspace

    def picture(widget, name):
        pause(2)
        path = folder / f"{name}.png"
        widget.grab().save(str(path))
        with Image.open(path) as whole:
            whole.convert("RGB").quantize(255, dither=Image.Dither.NONE).save(path, optimize=True)

    level, lair = next(
        (level, room)
        for level in workspace.records.all(Level)
        for room in rooms_of(level, workspace.records)
        if room.monsters and room.trove
    )
    workspace.select(level.id)
    workspace.focus(lair.id)
    picture(window, "workbench")
    window.editor.show_tab(MAP)
    picture(window, "map")
    window.editor.show_tab(ROOMS)

    workspace.select(workspace.records.all(Character)[0].id)
    picture(window, "sheet")

    with answering(lambda dialog: (picture(dialog, "house-rules"), dialog.reject())):
        choose(window, "Edit", "House rules")

    workspace.select(level.id)
    workspace.focus(lair.id)
    run_room(workspace, window, lair.id)
    for step in ("Roll surprise", "Begin the fight"):
        click(RunScreen.of(workspace, window), step)
    picture(window, "encounter")
    workspace.cover(None)

    open_wizard(workspace, window, "solstice", rule_set("solstice").draft_type(seed=5))
    wizard = window.findChild(CharacterWizard)
    wizard.resize(1100, 680)
    wizard_step(wizard, "Class")
    picture(wizard, "wizard")
    wizard.close()
    window.close()


def pause(seconds):
    """For the preview's process to catch up."""
    loop = QEventLoop()
    QTimer.singleShot(seconds * 1000, loop.quit)
    loop.exec()
