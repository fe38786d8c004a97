"""Driving the wizard."""

from PySide6.QtCore import Qt
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication

from delvebook.ui.kit.emblem_list import EmblemList
from tests.support.dialogs import click


def step(window, *texts):
    """Clicks each in turn: a button, a choice, or a step in the list."""
    for text in texts:
        rows = [
            (view, place)
            for view in window.findChildren(EmblemList)
            for place, row in enumerate(view.rows)
            if row.title == text and view.isVisibleTo(window)
        ]
        if rows:
            view, place = rows[0]
            view.scrollToItem(item := view.item(place))
            QTest.mouseClick(
                view.viewport(), Qt.MouseButton.LeftButton, pos=view.visualItemRect(item).center()
            )
        else:
            click(window, text)
        QApplication.processEvents()


def step_names(wizard):
    return [row.title for row in wizard.step_list.rows]


def snags(wizard):
    return [snag.text for snag in wizard.current.snags]
