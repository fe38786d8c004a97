"""Finding and filling the workbench's fields by the names that a screen reader would give."""

from PySide6.QtCore import Qt
from PySide6.QtGui import QTextDocumentFragment
from PySide6.QtWidgets import QComboBox, QLabel, QMenu, QWidget

from tests.support.dialogs import click


def field(parent, name):
    [found] = [
        each
        for each in parent.findChildren(QWidget)
        if each.accessibleName() == name and each.isVisibleTo(parent)
    ]
    return found


def fill(button="", **values):
    """An answer to a dialog: sets the fields with these names, then presses a button."""

    def answer(dialog):
        for name, value in values.items():
            set_field(dialog, name.replace("_", " "), value)
        click(dialog, button)

    return answer


def set_field(parent, name, value):
    widget = field(parent, name)
    if isinstance(widget, QComboBox):
        widget.setCurrentIndex(widget.findText(value, Qt.MatchFlag.MatchStartsWith))
        widget.activated.emit(widget.currentIndex())
    else:
        next(
            getattr(widget, setter)
            for setter in ("setValue", "setText", "setPlainText")
            if hasattr(widget, setter)
        )(value)


def pick(parent, text):
    """Triggers the entry with this text in one of the widget's menus."""
    [found] = {
        each
        for menu in parent.findChildren(QMenu)
        for each in menu.actions()
        if each.text().replace("&", "").partition("\t")[0] == text
    }
    found.trigger()


def shown(parent):
    """All the text of the labels that can be seen."""
    labels = [each for each in parent.findChildren(QLabel) if each.isVisibleTo(parent)]
    plain = (
        QTextDocumentFragment.fromHtml(each.text()).toPlainText()
        if each.textFormat() == Qt.TextFormat.RichText
        else each.text()
        for each in labels
    )
    return "\n".join(plain).replace("\xa0", " ")
