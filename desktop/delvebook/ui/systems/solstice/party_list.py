"""Who went on the adventure, who died, who led, and which class gets the XP."""

from msgspec.structs import replace
from PySide6.QtCore import QSignalBlocker, Qt, Signal
from PySide6.QtWidgets import QHeaderView, QTreeWidget, QTreeWidgetItem, QWidget

from delvebook.systems.character import Character, Entourage
from delvebook.systems.solstice.adventure import Goer, usual_class
from delvebook.systems.solstice.lineup import SYSTEM, Member, Stable
from delvebook.systems.solstice.profile import Profile
from delvebook.ui.kit.widgets import STRETCH, column, label, panel, row, tooltip
from delvebook.ui.systems.common.fields import choice_field, show_value, text_field, tick_box
from delvebook.ui.workspace import Workspace

_WENT, _DIED = 0, 1
_ID = Qt.ItemDataRole.UserRole


def _state(ticked: bool) -> Qt.CheckState:
    return Qt.CheckState.Checked if ticked else Qt.CheckState.Unchecked


class PartyList(QWidget):
    changed = Signal()

    def __init__(self, workspace: Workspace, party: tuple[Goer, ...]) -> None:
        super().__init__()
        self._workspace = workspace
        self._choices = {goer.id: goer for goer in party}
        self.items: dict[str, QTreeWidgetItem] = {}
        self.tree = QTreeWidget()
        self.tree.setAccessibleName("Who went")
        self.tree.setHeaderLabels(["Went", "Died"])
        self.tree.setUniformRowHeights(True)
        self.tree.setIndentation(14)
        self.tree.header().setStretchLastSection(False)
        self.tree.header().setSectionResizeMode(_WENT, QHeaderView.ResizeMode.Stretch)
        self.tree.setColumnWidth(_DIED, 48)
        self._fill()
        self.search = text_field("Find a character", "Find a character")
        self.search.textChanged.connect(self._filter)
        self.xp_class = choice_field("XP goes to", [])
        self.xp_class.activated.connect(self._choose)
        self.stands_in = tick_box("Leads, if the Primary does not", self._choose)
        self._class_row = panel(row(label("XP goes to"), self.xp_class, STRETCH))
        self.tree.itemChanged.connect(self._ticked)
        self.tree.currentItemChanged.connect(self._show_choices)
        self.setLayout(column(self.search, (self.tree, 1), self._class_row, self.stands_in))
        self._show_choices()

    @property
    def party(self) -> tuple[Goer, ...]:
        return tuple(
            replace(self._choices.get(id_, Goer(id_)), died=item.checkState(_DIED) == Qt.CheckState.Checked)
            for id_, item in self.items.items()
            if item.checkState(_WENT) == Qt.CheckState.Checked
        )

    def _fill(self) -> None:
        records = self._workspace.records
        stable = Stable(records)
        for entourage in records.all(Entourage):
            if entourage.system == SYSTEM and (living := stable.lineup(entourage.id).living):
                group = QTreeWidgetItem(self.tree, [entourage.name])
                group.setFlags(group.flags() | Qt.ItemFlag.ItemIsAutoTristate)
                for member in living:
                    self._add(group, member)
        for each in records.all(Character):
            if each.system == SYSTEM and not each.dead and each.id not in self.items:
                self._add(self.tree.invisibleRootItem(), Member.of(each))
        self.tree.expandAll()

    def _add(self, parent: QTreeWidgetItem, member: Member) -> None:
        character, goer = member.character, self._choices.get(member.id)
        self.items[character.id] = item = QTreeWidgetItem(parent, [character.name])
        item.setData(_WENT, _ID, character.id)
        item.setToolTip(_WENT, tooltip(member.hero.description))
        item.setCheckState(_WENT, _state(goer is not None))
        item.setCheckState(_DIED, _state(goer is not None and goer.died))

    def _filter(self, wanted: str) -> None:
        for item in self.items.values():
            item.setHidden(wanted.casefold() not in item.text(_WENT).casefold())

    def _ticked(self, item: QTreeWidgetItem, place: int) -> None:
        if item.childCount():
            return
        if place == _DIED and item.checkState(_DIED) == Qt.CheckState.Checked:
            item.setCheckState(_WENT, Qt.CheckState.Checked)
        self.changed.emit()

    @property
    def _current(self) -> Member | None:
        item = self.tree.currentItem()
        character_id = item.data(_WENT, _ID) if item else None
        return Stable(self._workspace.records).member(character_id) if character_id else None

    def _show_choices(self) -> None:
        member = self._current
        self._class_row.setVisible(member is not None and len(member.hero.classes) > 1)
        self.stands_in.setVisible(member is not None and member.hero.role != "Primary")
        if member:
            goer, usual = (
                self._choices.get(member.id, Goer(member.id)),
                usual_class(Profile(member.hero, self._workspace.book)),
            )
            with QSignalBlocker(self.xp_class):
                self.xp_class.clear()
                self.xp_class.addItems(member.hero.classes)
                self.xp_class.setCurrentText(goer.xp_class or (usual.name if usual else ""))
            show_value(self.stands_in, goer.stands_in)

    def _choose(self) -> None:
        if member := self._current:
            self._choices[member.id] = Goer(
                member.id, False, self.xp_class.currentText(), self.stands_in.isChecked()
            )
            self.changed.emit()
