"""A wizard's freely named spells, with ideas beside them."""

from PySide6.QtWidgets import QPlainTextEdit, QWidget

from delvebook.characters.rows import Idea
from delvebook.core.dice import Roller, fresh_seed
from delvebook.core.rulebook import Rulebook
from delvebook.systems.searchers.creation import more_spells
from delvebook.ui.kit.row_list import Line, RowList
from delvebook.ui.kit.widgets import STRETCH, button, column, label, row


def spells_in(text: str) -> tuple[str, ...]:
    return tuple([line.strip() for line in text.splitlines() if line.strip()])


class SpellNames(QWidget):
    def __init__(self) -> None:
        super().__init__()
        self._limit, self._book = 0, Rulebook()
        self.text = QPlainTextEdit()
        self.text.setAccessibleName("Spells")
        self.text.setTabChangesFocus(True)
        self.text.setPlaceholderText("One spell to a line. Any name will do: it says what the spell does.")
        self._count = label(role="strong")
        self.ideas = RowList[str]("Ideas", ("Ideas",), "The house rules list no ideas.")
        self.text.textChanged.connect(self._recount)
        self.mine = column(
            self._count, self.text, row(button("Fill with ideas", self._fill, "dice-5"), STRETCH)
        )
        ideas = column(self.ideas, row(self.ideas.button_for("Memorise", self._add, default=True), STRETCH))
        self.setLayout(row((self.mine, 3), (ideas, 2)))

    @property
    def spells(self) -> tuple[str, ...]:
        return spells_in(self.text.toPlainText())

    @property
    def is_full(self) -> bool:
        return len(self.spells) >= self._limit

    def show_limit(self, limit: int, book: Rulebook) -> None:
        self._limit, self._book = limit, book
        self.ideas.show_lines(
            Line(row.name, (row.name,)) for row in book.rows("searchers_ideas.spells", Idea)
        )
        self._recount()

    def excess(self) -> str:
        over = len(self.spells) - self._limit
        if over > 0:
            return f"That is {over} more than the {self._limit} that can be memorised at this level."
        return ""

    def _recount(self) -> None:
        self._count.setText(f"Memorised: {len(self.spells)} of {self._limit}")

    def _add(self, spell: str) -> None:
        if spell not in self.spells:
            self.text.setPlainText("\n".join([*self.spells, spell]))

    def _fill(self) -> None:
        self.text.setPlainText(
            "\n".join(more_spells(self.spells, self._limit, self._book, Roller(fresh_seed())))
        )
