"""Who went on an adventure, and what became of each."""

from collections.abc import Callable, Sequence
from typing import NamedTuple

from msgspec.structs import replace
from PySide6.QtCore import QSignalBlocker, Qt, Signal
from PySide6.QtWidgets import QHeaderView, QTreeWidget, QTreeWidgetItem, QWidget

from delvebook.characters.adventure import Participant
from delvebook.characters.character import Character, Entourage
from delvebook.core.records import Records
from delvebook.ui.kit.fields import SearchField
from delvebook.ui.kit.widgets import button, column, row

_WENT = 0
_NAME_WIDTH = 180
_TICKED, _UNTICKED = Qt.CheckState.Checked, Qt.CheckState.Unchecked


class Mark(NamedTuple):
    """A column of ticks."""

    title: str
    field: str
    """Of the rule set's `Participant`."""
    applies: Callable[[Character], bool] = lambda _: True


DIED = Mark("Died", "died")


class PartyList(QWidget):
    changed = Signal()

    def __init__(
        self,
        parent: QWidget,
        records: Records,
        living: Sequence[Character],
        party: Sequence[Participant],
        participant_type: type[Participant],
        marks: Sequence[Mark],
    ) -> None:
        super().__init__(parent)
        self._participant_type, self._marks = participant_type, marks
        self._participants = {participant.id: participant for participant in party}
        self.items: dict[str, QTreeWidgetItem] = {}
        self.tree = QTreeWidget(self)
        self.tree.setAccessibleName("Who went")
        self.tree.setHeaderLabels(["Went", *(mark.title.replace(" ", "\n") for mark in marks)])
        self.tree.setUniformRowHeights(True)
        self.tree.setIndentation(14)
        self.tree.setSelectionBehavior(QTreeWidget.SelectionBehavior.SelectItems)
        self.tree.setStyleSheet("QTreeView::item { padding: 2px; }")
        header = self.tree.header()
        header.setStretchLastSection(False)
        header.setSectionResizeMode(_WENT, QHeaderView.ResizeMode.Stretch)
        for place, mark in enumerate(marks, 1):
            header.resizeSection(place, header.sectionSizeHint(place))
            header.setSectionHidden(place, not any(map(mark.applies, living)))
        self.tree.setMinimumWidth(_NAME_WIDTH + sum(map(header.sectionSize, range(1, header.count()))))
        self._fill(records, living)
        self.search = SearchField("Find a character", "Find")
        self.search.textChanged.connect(self._filter)
        self.tree.itemChanged.connect(self._ticked)
        everyone = button("All", lambda: self._tick_all(_TICKED))
        nobody = button("None", lambda: self._tick_all(_UNTICKED))
        self.setLayout(column(row((self.search, 1), everyone, nobody, gap=4), (self.tree, 1)))

    @property
    def party(self) -> tuple[Participant, ...]:
        return tuple(
            [self.participant(id_) for id_, item in self.items.items() if item.checkState(_WENT) == _TICKED]
        )

    @property
    def current_id(self) -> str:
        current = self.tree.currentItem()
        return next((id_ for id_, item in self.items.items() if item is current), "")

    def participant(self, character_id: str) -> Participant:
        item = self.items[character_id]
        ticks = {mark.field: item.checkState(place) == _TICKED for place, mark in enumerate(self._marks, 1)}
        return replace(self._participants.get(character_id) or self._participant_type(character_id), **ticks)

    def choose(self, character_id: str, **choices: object) -> None:
        """Sets fields of his `Participant` that have no column."""
        self._participants[character_id] = replace(self.participant(character_id), **choices)
        self.changed.emit()

    def _fill(self, records: Records, living: Sequence[Character]) -> None:
        """Built apart from the tree, which would otherwise be told of every tick."""
        groups: dict[str, QTreeWidgetItem] = {}
        alone = []
        for character in living:
            item = self.items[character.id] = self._item(character)
            if (group := groups.get(character.entourage_id)) is None:
                if (entourage := records.find(Entourage, character.entourage_id)) is None:
                    alone.append(item)
                    continue
                group = groups[entourage.id] = QTreeWidgetItem([entourage.name])
                group.setFlags(group.flags() | Qt.ItemFlag.ItemIsAutoTristate)
            group.addChild(item)
        self.tree.setRootIsDecorated(bool(groups))
        self.tree.addTopLevelItems([*groups.values(), *alone])
        self.tree.expandAll()

    def _item(self, character: Character) -> QTreeWidgetItem:
        item, participant = QTreeWidgetItem([character.name]), self._participants.get(character.id)
        item.setCheckState(_WENT, _TICKED if participant else _UNTICKED)
        for place, mark in enumerate(self._marks, 1):
            if mark.applies(character):
                item.setCheckState(
                    place, _TICKED if participant and getattr(participant, mark.field) else _UNTICKED
                )
        return item

    def _filter(self, wanted: str) -> None:
        for item in self.items.values():
            item.setHidden(wanted.casefold() not in item.text(_WENT).casefold())

    def _ticked(self, item: QTreeWidgetItem, place: int) -> None:
        if place != _WENT and item.checkState(place) == _TICKED and not item.childCount():
            item.setCheckState(_WENT, _TICKED)
        self.changed.emit()

    def _tick_all(self, state: Qt.CheckState) -> None:
        with QSignalBlocker(self.tree):
            for item in self.items.values():
                if not item.isHidden():
                    item.setCheckState(_WENT, state)
        self.changed.emit()
