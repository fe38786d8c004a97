"""The choice of real dice, and asking for them one roll at a time."""

from collections.abc import Callable, Sequence
from functools import cache
from typing import Generic, TypeVar

from PySide6.QtGui import QAction, QKeySequence
from PySide6.QtWidgets import QCheckBox, QDialog, QWidget

from delvebook.core.dice import DiceNeeded, Question, Roller, fresh_seed
from delvebook.core.dice.real import RealDice, faces_in
from delvebook.core.errors import Refusal
from delvebook.ui.kit.dialogs import run_dialog, settings
from delvebook.ui.kit.fields import text_field, tick_box
from delvebook.ui.kit.icons import icon
from delvebook.ui.kit.jobs import Cancelled
from delvebook.ui.kit.theme import MARGIN
from delvebook.ui.kit.widgets import STRETCH, MessageLabel, button, column, label, row

Outcome = TypeVar("Outcome")
_SETTING = "dice/own"


def own_dice() -> bool:
    return str(settings().value(_SETTING)) == "1"


@cache
def own_dice_action() -> QAction:
    """The one switch, which the Edit menu and the toolbar show."""
    made = QAction(icon("hand-grab"), "Use my own &dice")
    made.setIconText("My own dice")
    made.setToolTip("Ask for each roll, and use what your real dice show")
    made.setShortcut(QKeySequence("Ctrl+Shift+D"))
    made.setCheckable(True)
    made.setChecked(own_dice())
    made.toggled.connect(lambda own: settings().setValue(_SETTING, int(own)))
    return made


def own_dice_box() -> QCheckBox:
    """The same switch, for a dialog that keeps the toolbar out of reach."""
    made = tick_box("Use my own dice", lambda: None, ticked=own_dice())
    made.toggled.connect(own_dice_action().setChecked)
    return made


def roll(parent: QWidget, procedure: Callable[[Roller], Outcome], *seed: int | str) -> Outcome:
    """Runs it with real dice if they are chosen, and raises `Cancelled` if those are given up."""
    seed = seed or (fresh_seed(),)
    if own_dice():
        return with_real_dice(parent, lambda dice: procedure(dice.roller("", *seed)))
    return procedure(Roller(*seed))


def with_real_dice(parent: QWidget, procedure: Callable[[RealDice], Outcome]) -> Outcome:
    """Asks for each roll in turn. Raises `Cancelled` if the user gives up."""
    try:
        return procedure(RealDice(()))
    except DiceNeeded as needed:
        dialog = RealDiceDialog(parent, procedure, needed.question)
    run_dialog(dialog)
    if dialog.refusal:
        raise dialog.refusal
    if not dialog.outcome:
        raise Cancelled
    return dialog.outcome[0]


class RealDiceDialog(QDialog, Generic[Outcome]):
    def __init__(self, parent: QWidget, procedure: Callable[[RealDice], Outcome], first: Question) -> None:
        super().__init__(parent)
        self.setWindowTitle("Your dice")
        self.outcome: list[Outcome] = []
        self.refusal: Refusal | None = None
        self.question = first
        self._procedure = procedure
        self._answers: list[tuple[Question, Sequence[int]]] = []
        self._last, self._what, self._dice = label("", "muted"), label("", "strong"), label("", "figure")
        self._so_far = label("", "muted")
        self.field, self._message_label = text_field("Faces"), MessageLabel()
        self._back = button("Back", self._take_back)
        confirm = button("Next", self._take_typed, primary=True)
        buttons = row(
            button("Cancel", self.reject),
            STRETCH,
            button("Roll the rest for me", lambda: self._go_on(finish=True)),
            button("Roll this for me", self._roll_one),
            self._back,
            confirm,
        )
        self.setLayout(
            column(
                self._last,
                self._so_far,
                self._what,
                self._dice,
                self.field,
                self._message_label,
                buttons,
                margin=MARGIN,
            )
        )
        confirm.setDefault(True)
        self._ask(first)

    def _ask(self, question: Question) -> None:
        self.question = question
        self._what.setText(question.label)
        self._dice.setText(f"Roll {question.count}d{question.sides}")
        self._last.setText("Nothing changes until the last die is in.")
        for last, faces in self._answers[-1:]:
            self._last.setText(f"{last.label}: {' '.join(map(str, faces[:12]))}")
        found = [roll.outcome for roll in question.after if roll.outcome not in ("", "yes", "no")]
        self._so_far.setText(f"So far: {'; '.join(found[-3:])}"[:70] if found else "")
        self._back.setEnabled(bool(self._answers))
        self._message_label.say("")
        self.field.clear()
        self.field.setPlaceholderText(
            "What it shows" if question.count == 1 else "Each face, with spaces between"
        )
        self.field.setFocus()

    def _take_typed(self) -> None:
        typed = self.field.text()
        try:
            self._answers.append((self.question, faces_in(typed, self.question.count, self.question.sides)))
        except Refusal as refusal:
            self._message_label.say(str(refusal))
        else:
            self._go_on()

    def _roll_one(self) -> None:
        faces = Roller(fresh_seed()).throw(self.question.count, self.question.sides, "")
        self._answers.append((self.question, faces))
        self._go_on()

    def _take_back(self) -> None:
        self._ask(self._answers.pop()[0])

    def _go_on(self, *, finish: bool = False) -> None:
        faces = [face for _, answer in self._answers for face in answer]
        try:
            self.outcome.append(self._procedure(RealDice(faces, finish=finish)))
        except DiceNeeded as needed:
            self._ask(needed.question)
        except Refusal as refusal:
            # It goes to the screen that asked, which may offer to overrule it.
            self.refusal = refusal
            self.reject()
        else:
            self.accept()
