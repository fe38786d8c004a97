"""The choice of the rule set that monsters and treasure are stated in."""

from delvebook.systems import SYSTEMS
from delvebook.ui.kit.fields import ChoiceField


class SystemField(ChoiceField):
    def __init__(self, name: str, system_id: str = "", *, with_authors: bool = True) -> None:
        super().__init__()
        self.setAccessibleName(name)
        for system in SYSTEMS.values():
            self.addItem(f"{system.name} ({system.author})" if with_authors else system.name, system.id)
        self.show_system(system_id)

    @property
    def system_id(self) -> str:
        return str(self.currentData())

    def show_system(self, system_id: str) -> None:
        self.setCurrentIndex(max(self.findData(system_id), 0))
