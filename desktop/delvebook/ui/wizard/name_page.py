"""The wizard page for a name, a portrait, a look, a background and a quirk."""

from collections.abc import Callable, Sequence
from functools import partial

from msgspec.structs import replace
from PySide6.QtCore import Qt
from PySide6.QtWidgets import QLineEdit, QPushButton, QSizePolicy, QWidget

from delvebook.characters.hero import LOOKS
from delvebook.characters.making import suggestion
from delvebook.core.dice import Roller, fresh_seed
from delvebook.ui.characters.portrait import PortraitButton
from delvebook.ui.kit.fields import show_value, text_field
from delvebook.ui.kit.theme import font_for
from delvebook.ui.kit.widgets import STRETCH, Item, caption, card, column, label, row, small_button
from delvebook.ui.wizard.page import Draft, DraftPage, scrolled

_IDEA_STYLE = """
QPushButton { background: none; border: none; padding: 1px 4px; color: palette(link); text-align: left; }
QPushButton:hover { text-decoration: underline; }
"""


class IdeaLine(QWidget):
    """A line of text, with a die that rolls another and a few ideas to click."""

    def __init__(
        self, title: str, typed: Callable[[str], object], idea: Callable[[Roller], str], ideas: int = 2
    ) -> None:
        super().__init__()
        self._idea = idea
        self.field: QLineEdit = text_field(title)
        self.field.textChanged.connect(typed)
        self._ideas = [QPushButton() for _ in range(ideas)]
        for each in self._ideas:
            each.setStyleSheet(_IDEA_STYLE)
            each.setFont(font_for("caption"))
            each.setFocusPolicy(Qt.FocusPolicy.NoFocus)
            each.setCursor(Qt.CursorShape.PointingHandCursor)
            each.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Fixed)
            each.clicked.connect(partial(self._take, each))
        name = label(title, "strong")
        name.setMinimumWidth(name.fontMetrics().horizontalAdvance("Background") + 6)
        die = small_button(f"Roll another {title.lower()}", "dice-5", self.roll)
        others = row(*[(each, 1) for each in self._ideas], gap=0)
        others.setContentsMargins(name.minimumWidth() + 8, 0, 0, 0)
        self.setLayout(column(row(name, (self.field, 1), die), others, gap=2))

    def show_ideas(self) -> None:
        rolled = dict.fromkeys(self._idea(Roller(fresh_seed())) for _ in range(3 * len(self._ideas)))
        fresh = [idea for idea in rolled if idea != self.field.text()]
        for each, idea in zip(self._ideas, fresh, strict=False):
            each.setText(caption(idea))
            each.setProperty("idea", idea)

    def roll(self) -> None:
        self._write(self._idea(Roller(fresh_seed())))
        self.show_ideas()

    def _take(self, idea: QPushButton) -> None:
        self._write(idea.property("idea"))

    def _write(self, text: str) -> None:
        """As if typed, so that Undo brings back what was there."""
        self.field.setFocus()
        self.field.selectAll()
        self.field.insert(text)


class NamePage(DraftPage[Draft]):
    step_name = "Name and look"
    hint = "These are rolled for you. Keep them, click another idea, or write your own."

    def name_idea(self, roller: Roller) -> str:
        raise NotImplementedError

    def usual_name(self) -> str:
        """What he is called if no name is typed."""
        raise NotImplementedError

    def more(self) -> Sequence[Item]:
        """The rule set's own cards."""
        return ()

    def line(self, field: str, title: str, idea: Callable[[Roller], str], ideas: int = 2) -> IdeaLine:
        self.lines[field] = IdeaLine(title, lambda text: self.set(**{field: text}), idea, ideas)
        return self.lines[field]

    def beside_name(self) -> Sequence[Item]:
        return ()

    def build(self) -> None:
        self.lines: dict[str, IdeaLine] = {}
        name = self.line("name", "Name", self.name_idea, 3)
        name.field.setFont(font_for("heading"))
        self.player = text_field("Player", "Who plays this character")
        self.player.textChanged.connect(lambda text: self.set(player=text))
        player = label("Player", "strong")
        player.setMinimumWidth(player.fontMetrics().horizontalAdvance("Background") + 6)
        self.portrait = PortraitButton(150, lambda picture: self.set(portrait=picture))
        who = column(name, *self.beside_name(), row(player, (self.player, 1)), STRETCH, gap=12)
        looks = [self.line(line, LOOKS[line], partial(suggestion, line, self.book)) for line in LOOKS]
        self.lay_out(
            scrolled(
                card(row((who, 1), self.portrait, gap=16)),
                (card(*(part for each in looks for part in (STRETCH, each)), STRETCH), 1),
                *self.more(),
            )
        )

    def showEvent(self, event: object) -> None:
        for each in self.lines.values():
            each.show_ideas()

    def refresh(self) -> None:
        for field, line in self.lines.items():
            show_value(line.field, getattr(self.draft, field))
        self.lines["name"].field.setPlaceholderText(self.usual_name())
        show_value(self.player, self.draft.player)
        self.portrait.show_picture(self.draft.portrait)

    def prefilled(self, draft: Draft) -> Draft:
        return (
            draft if any(getattr(draft, line) for line in LOOKS) else replace(draft, **draft.looks(self.book))
        )

    def decided(self) -> str:
        return self.draft.name or (self.usual_name() if self.draft.description else "")
