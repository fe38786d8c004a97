"""A line that came from our tables, with what can be done to it, and the dialog that edits one."""

from collections.abc import Callable, Mapping, Sequence

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QLabel, QLayout, QWidget

from delvebook.core.errors import Refusal
from delvebook.core.marked_text import Block, Span, stored
from delvebook.ui.kit.fields import GrowingText
from delvebook.ui.kit.form import ask_value, form
from delvebook.ui.kit.marked_document import marked_html
from delvebook.ui.kit.menus import drop_down
from delvebook.ui.kit.widgets import action, label, small_button, with_buttons
from delvebook.ui.stocking.lines_label import lines_label
from delvebook.ui.workspace import Workspace

Act = Callable[[], object]


def led(lead: str, text: str) -> str:
    """Marked text, after a bold lead."""
    return stored([Block("paragraph", ((Span(f"{lead}: ", bold=True),),))]) + text if lead else text


def linked_label(workspace: Workspace, text: str) -> QLabel:
    """Marked text, whose room links open their rooms."""
    made = lines_label()
    made.setText(marked_html(text))
    made.setTextInteractionFlags(
        Qt.TextInteractionFlag.TextSelectableByMouse | Qt.TextInteractionFlag.LinksAccessibleByMouse
    )
    # Later, since opening the room takes this label away.
    made.linkActivated.connect(workspace.open_room, Qt.ConnectionType.QueuedConnection)
    return made


def dealt_line(
    text: QWidget | QLayout,
    what: str,
    *,
    is_kept: bool,
    reroll: Act | None,
    edit: Act,
    lock: Act,
    remove: Act | None,
) -> QWidget:
    """Its die shows a padlock instead while it is edited or locked."""
    more = small_button(f"Edit, lock or remove {what}", "pencil", lambda: None)
    action(more, "&Edit…", edit, icon_name="pencil")
    action(more, "Un&lock" if is_kept else "&Lock", lock, icon_name="lock")
    if remove:
        action(more, "&Remove", remove, icon_name="x")
    drop_down(more)
    buttons = (
        [small_button(f"Unlock {what}", "lock", lock)]
        if is_kept
        else [small_button(f"Re-roll {what}", "dice-5", reroll)]
        if reroll
        else []
    )
    return with_buttons(text, *buttons, more)


def edit_texts(
    parent: QWidget,
    title: str,
    texts: Mapping[str, tuple[str, str]],
    hint: str,
    more: Sequence[QWidget] = (),
    needed: str = "",
) -> dict[str, str] | None:
    """`texts` has each one's label and text, by its key. Gives what was typed, by the same keys."""
    fields = {key: GrowingText(name, least_lines=1, text=text) for key, (name, text) in texts.items()}

    def take() -> dict[str, str]:
        typed = {key: field.toPlainText().strip() for key, field in fields.items()}
        if needed and not typed[needed]:
            raise Refusal(f"Fill in “{texts[needed][0]}”.")
        return typed

    body = form(*fields.values(), *more), label(hint, "caption", wrap=True)
    return ask_value(parent, title, "Keep", *body, take=take, width=600)
