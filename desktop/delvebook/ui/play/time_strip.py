"""The turn, the light and rest, which are always in sight, and what needs the referee now."""

from functools import partial

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QDialog, QFrame, QSizePolicy, QWidget

from delvebook.core.wording import counted
from delvebook.dungeon.level import in_order
from delvebook.operations import play
from delvebook.play import clock
from delvebook.play.delve import Light, place_of
from delvebook.play.session import PlaySession
from delvebook.systems.play import WanderingCheck, lights
from delvebook.ui.kit.dialogs import run_dialog
from delvebook.ui.kit.fields import RecordChoice, choice_field, number_field
from delvebook.ui.kit.form import form
from delvebook.ui.kit.icons import icon
from delvebook.ui.kit.theme import MARGIN
from delvebook.ui.kit.widgets import STRETCH, button, column, label, row, scrolling, tooltip
from delvebook.ui.play.runner import PlayRunner
from delvebook.views.alerts import Alert


class TimeStrip(QWidget):
    def __init__(self, runner: PlayRunner) -> None:
        super().__init__()
        self._runner, act = runner, runner.act
        self.now, self.rested = label(role="strong"), label(role="caption")
        turn = button("Next turn", lambda: act(play.pass_turn), primary=True)
        turn.setToolTip("Ten minutes pass, lights burn down, and wanderers may come")
        rest = button("Rest", lambda: act(play.pass_turn, resting=True))
        rest.setToolTip("Spend a turn taking a break")
        self.lights = {
            kind.name: button("", partial(self._toggle, kind.name), "flame")
            for kind in lights(runner.workspace.book)
        }
        for name, made in self.lights.items():
            made.setAccessibleName(name)
            made.setCheckable(True)
        self.setLayout(row(column(self.now, self.rested, gap=0), turn, rest, *self.lights.values(), gap=6))

    def show_time(self, session: PlaySession) -> None:
        now, every = session.delve.clock, session.rules.break_every
        self.now.setText(str(now))
        left = (every or 0) - 1 - now.stamina.since_break
        rest = (
            (
                "A break is due"
                if left <= 0 or now.stamina.breaks_owed
                else f"Break in {counted(left, 'turn')}"
            )
            if every
            else ""
        )
        self.rested.setText(rest or f"Wanderers {clock.wandering_check(session)}")
        for name, made in self.lights.items():
            light = now.lights.get(name, Light())
            made.setText(f"{name}: {counted(light.turns_left, 'turn')}" if light.turns_left else name)
            made.setChecked(light.lit)
            made.setIcon(icon("flame", "warning" if light.lit else "muted"))
            made.setToolTip("Put it out" if light.lit else "Light it")

    def _toggle(self, name: str) -> None:
        self._runner.act(play.toggle_light, name)


class AlertBar(QFrame):
    """It keeps its height while it has nothing to say, so that nothing moves under the pointer."""

    def __init__(self, runner: PlayRunner) -> None:
        super().__init__()
        self._runner, self._light = runner, ""
        self.text = label(role="strong", wrap=True)
        lines = scrolling(self.text, "What needs you", sideways=False)
        lines.setFocusPolicy(Qt.FocusPolicy.NoFocus)
        lines.setMaximumHeight(2 * self.fontMetrics().lineSpacing() + 2)
        lines.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Ignored)
        self._relight = button("", lambda: runner.act(play.toggle_light, self._light), "flame")
        self._rest = button("Rest now", lambda: runner.act(play.pass_turn, resting=True))
        layout = row((lines, 3), (runner.message_label, 2), self._relight, self._rest)
        layout.setContentsMargins(8, 0, 3, 0)
        self.setLayout(layout)
        self.setFixedHeight(2 * self.fontMetrics().lineSpacing() + 8)

    def show_alerts(self, alerts: list[Alert], latest: str) -> None:
        """With no alert, it repeats the latest result."""
        words = "  ".join(each.text for each in alerts)
        self.text.setText(words or latest or "Nothing needs you just now.")
        self.text.setEnabled(bool(words or latest))
        self.text.setToolTip(tooltip(words))
        self._light = next((each.light for each in alerts if each.light), "")
        self._relight.setText(f"Light the {self._light.lower()}")
        self._relight.setVisible(bool(self._light))
        self._rest.setVisible(any(each.wants_rest for each in alerts))
        if (role := "alarm" if alerts else "card") != self.property("role"):
            self.setProperty("role", role)
            self.style().polish(self)


def ask_about_checks(runner: PlayRunner, parent: QWidget) -> None:
    """How often monsters are checked for, and who holds the light. Each change is kept as it is made."""
    session, act, dialog = runner.session(), runner.act, QDialog(parent)
    dialog.setWindowTitle("Wanderers and the light")
    check, near, holder = clock.wandering_check(session), clock.near_room(session), session.bearer
    chance = number_field("Chance of wanderers", 0, 6, " in 6", check.chance)
    every = choice_field("Checked", ["each turn", *(f"every {turns} turns" for turns in range(2, 13))])
    every.setCurrentIndex(check.every - 1)
    for signal in (chance.valueChanged, every.activated):
        signal.connect(
            lambda: act(play.set_wandering_check, WanderingCheck(chance.value(), every.currentIndex() + 1))
        )
    bearer, recurring = RecordChoice("The light is carried by"), RecordChoice("Recurring encounter nearby")
    bearer.show_choices(
        [(each.id, each.name) for each in session.members if not each.dead], holder.id if holder else ""
    )
    bearer.activated.connect(lambda: act(play.hand_over_light, bearer.currentData()))
    rooms = [(room.id, place_of(room)) for room in in_order(clock.recurring_rooms(session))]
    recurring.show_choices([("", "None"), *rooms], near.id if near else "")
    recurring.activated.connect(lambda: act(play.set_near_room, recurring.currentData()))
    done = button("Done", dialog.accept, primary=True)
    dialog.setLayout(
        column(form(chance, every, recurring, bearer), row(STRETCH, done), margin=MARGIN, gap=12)
    )
    dialog.setMinimumWidth(420)
    run_dialog(dialog)
