"""The clock: turns, rest, light, and the checks for monsters."""

from PySide6.QtWidgets import QGridLayout, QProgressBar, QWidget

from delvebook.core.wording import counted
from delvebook.dungeon.level import in_order
from delvebook.operations import play
from delvebook.play import clock
from delvebook.play.delve import Light, place_of
from delvebook.play.session import PlaySession
from delvebook.stocking.room_text import chance_text
from delvebook.systems.play import LightRow, WanderingCheck, lights
from delvebook.ui.kit.fields import RecordChoice, choice_field, number_field, show_value
from delvebook.ui.kit.widgets import STRETCH, MessageLabel, button, column, label, panel, row
from delvebook.ui.play.runner import PlayRunner


class _Flame:
    def __init__(self, runner: PlayRunner, kind: LightRow) -> None:
        self.kind, self.left = kind, QProgressBar()
        self.left.setAccessibleName(f"{kind.name}: turns left")
        self.left.setRange(0, kind.turns)
        self.left.setTextVisible(False)
        self.left.setFixedHeight(6)
        self.state = label(role="muted")
        self.toggle = button("Light", lambda: runner.act(play.toggle_light, kind.name))
        self.toggle.setAccessibleName(kind.name)
        self.toggle.setMinimumWidth(76)

    def show(self, light: Light) -> None:
        self.left.setValue(light.turns_left)
        left = counted(light.turns_left, "turn")
        self.state.setText(
            f"{left} left" if light.lit else f"out, {left} left" if light.turns_left else "unlit"
        )
        self.toggle.setText("Put out" if light.lit else "Light")


class TimeTab(QWidget):
    def __init__(self, runner: PlayRunner) -> None:
        super().__init__()
        self._runner, act = runner, runner.act
        self.now, self.warning = label(role="heading"), MessageLabel("warning")
        turn = button("Next turn", lambda: act(play.pass_turn), primary=True)
        rest = button("Rest", lambda: act(play.pass_turn, resting=True))
        rest.setToolTip("Spend a turn taking a break")
        camp = button("Sleep", lambda: act(play.camp), "moon")
        camp.setToolTip("Eat a day’s rations, sleep, and begin the next day")
        self._flames = [_Flame(runner, kind) for kind in lights(runner.workspace.book)]
        burning = QGridLayout()
        burning.setColumnStretch(1, 1)
        for place, flame in enumerate(self._flames):
            burning.addWidget(label(flame.kind.name), place, 0)
            burning.addLayout(column(flame.state, flame.left, gap=0), place, 1)
            burning.addWidget(flame.toggle, place, 2)
        self.bearer, self.near = (
            RecordChoice("Who carries the light"),
            RecordChoice("Recurring encounter nearby"),
        )
        self.bearer.activated.connect(lambda: act(play.hand_over_light, self.bearer.currentData()))
        self.near.activated.connect(lambda: act(play.set_near_room, self.near.currentData()))
        self.chance = number_field("Chance of wanderers, in 6", 0, 6)
        self.every = choice_field("How often", ["each turn", *(f"every {turns}" for turns in range(2, 13))])
        self.chance.valueChanged.connect(self._set_check)
        self.every.activated.connect(self._set_check)
        check = button("Check", lambda: act(play.check_for_wanderers))
        check.setToolTip("An extra check now, as for a noise")
        self._odds = label(role="muted", wrap=True)
        self._stir = button("Check", lambda: act(play.check_near_room))
        self._stir.setAccessibleName("Check the recurring encounter")
        self._carried = panel(row(label("Carried by"), (self.bearer, 1)))
        self._recurring = panel(column(row(label("Near"), (self.near, 1), self._stir), self._odds, gap=2))
        afresh = button("Reset", lambda: act(play.reset_clock))
        afresh.setToolTip("Back to the first turn of day 1, for a new expedition")
        self.setLayout(
            column(
                row(self.now, STRETCH, afresh),
                self.warning,
                row((turn, 1), rest, camp, gap=6),
                burning,
                self._carried,
                row(label("Wanderers"), self.chance, label("in 6"), (self.every, 1), check, gap=4),
                self._recurring,
                STRETCH,
            )
        )

    def refresh(self, session: PlaySession) -> None:
        now, rules = session.delve.clock, session.rules
        self.now.setText(str(now))
        tired = rules.fatigue(now.stamina)
        weary = f"{tired.reason.capitalize()}: {tired.amount} to hit and damage. " if tired else ""
        self.warning.say(weary + rules.reminder(now.stamina))
        for flame in self._flames:
            flame.show(now.lights.get(flame.kind.name, Light()))
        bearer = session.bearer
        living = [(each.id, each.name) for each in session.members if not each.dead]
        self.bearer.show_choices(living, bearer.id if bearer else "")
        self._carried.setVisible(bearer is not None)
        check = clock.wandering_check(session)
        show_value(self.chance, check.chance)
        self.every.setCurrentIndex(check.every - 1)
        rooms, near = in_order(clock.recurring_rooms(session)), clock.near_room(session)
        choices = [("", "No recurring encounter"), *((room.id, place_of(room)) for room in rooms)]
        self.near.show_choices(choices, near.id if near else "")
        self._recurring.setVisible(bool(rooms))
        self._stir.setEnabled(near is not None)
        self._odds.clear()
        if near and near.recurring:
            grown = f": now {clock.chance_now(session, near)}" if near.recurring.cumulative else ""
            self._odds.setText(f"{chance_text(near.recurring)}{grown}.")

    def _set_check(self) -> None:
        check = WanderingCheck(self.chance.value(), self.every.currentIndex() + 1)
        self._runner.act(play.set_wandering_check, check)
