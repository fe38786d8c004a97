"""A wizard page for one choice: the options, and beside them what the chosen one means in play."""

from collections.abc import Sequence

from PySide6.QtGui import QFont, QResizeEvent

from delvebook.characters.sheet import Sheet
from delvebook.systems.guide import Choice
from delvebook.ui.characters.sheet_view import SheetView
from delvebook.ui.kit.emblem_list import Emblem, EmblemList, EmblemRow
from delvebook.ui.kit.theme import font_for
from delvebook.ui.kit.widgets import Item, MessageLabel, column, label, row
from delvebook.ui.wizard.page import Draft, DraftPage

_ROOMY_HEIGHT, _ROOMY_SCALE = 540, 1.1


def choice_row(choice: Choice) -> EmblemRow:
    badge = "closed" if choice.closed else "★ best fit" if choice.best else ""
    caption = "\n".join(filter(None, (choice.about.pitch, "" if choice.closed else choice.tag)))
    return EmblemRow(choice.name, caption, f"emblem-{choice.about.emblem}", badge, bool(choice.closed))


class ChoicePage(DraftPage[Draft]):
    _closed = ""
    """The name of a closed choice that is being looked at."""

    def choices(self) -> Sequence[Choice]:
        raise NotImplementedError

    def choose(self, draft: Draft, name: str) -> Draft:
        """Refuses a choice that is closed."""
        raise NotImplementedError

    def below(self) -> Sequence[Item]:
        """What goes under the choices."""
        return ()

    def build(self) -> None:
        self._choices: Sequence[Choice] = ()
        self.options = EmblemList(self.step_name, tallest=180)
        self.options.chosen.connect(self._chosen)
        self._emblem, self.title, self._plays = Emblem(84), label(role="title"), label(wrap=True)
        self.why_closed, self.meaning = MessageLabel("warning"), SheetView()
        self.meaning.setAccessibleName("What it means in play")
        heading = row(self._emblem, (column(self.title, self._plays, self.why_closed, gap=2), 1), gap=14)
        self.lay_out(
            (row((self.options, 4), (column(heading, (self.meaning, 1)), 7), gap=18), 1),
            *self.below(),
        )

    def resizeEvent(self, event: QResizeEvent) -> None:
        """With room to spare, what a choice means is in larger type."""
        if self.layout():
            font = QFont(font_for(""))
            font.setPointSizeF(font.pointSizeF() * (_ROOMY_SCALE if self.height() > _ROOMY_HEIGHT else 1))
            self.meaning.setFont(font)
            self._plays.setFont(font)

    def refresh(self) -> None:
        self._choices = self.choices()
        names = [each.name for each in self._choices]
        wanted = next((name for name in (self._closed, self.decided()) if name in names), names[0])
        self.options.show_rows(list(map(choice_row, self._choices)), names.index(wanted))
        choice = self._choices[names.index(wanted)]
        self._emblem.show_icon(f"emblem-{choice.about.emblem}")
        self.title.setText(choice.name)
        self._plays.setText(choice.about.plays)
        self.why_closed.say(choice.closed)
        self.meaning.show_sheet(Sheet("", "", (), tuple(choice.sections)))

    def prefilled(self, draft: Draft) -> Draft:
        self._closed = ""
        return draft

    def missing(self) -> str:
        if self._closed and self.isVisible():
            return f"{self._closed} is closed to this character. Choose another."
        return ""

    def choose_again(self) -> None:
        """After something that may have opened the choice that is being looked at."""
        self._chosen(self.options.currentRow())

    def _chosen(self, place: int) -> None:
        name, self._closed = self._choices[place].name, ""
        if not self.revise(lambda draft: self.choose(draft, name)):
            self._closed = name
            self.message_label.say("")
            self.refresh()
