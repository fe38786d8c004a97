"""The menu bar and toolbar."""

from collections.abc import Callable
from functools import partial
from textwrap import shorten

from PySide6.QtCore import QModelIndex, QObject, QSize, Qt
from PySide6.QtGui import QAction, QKeySequence
from PySide6.QtWidgets import QMainWindow, QMenu, QToolBar

from delvebook.characters.character import Character, Entourage
from delvebook.dungeon.dungeon import Dungeon
from delvebook.dungeon.level import Level
from delvebook.systems import SYSTEMS
from delvebook.ui.kit.menus import DELETE_KEYS, bind_keys, offer_menu_on_rows
from delvebook.ui.kit.real_dice import own_dice, own_dice_action
from delvebook.ui.kit.widgets import action, caption, small_button, tooltip
from delvebook.ui.shell.appearance import add_appearance_menus
from delvebook.ui.shell.campaign_files import CampaignFiles, recent_campaigns
from delvebook.ui.shell.campaign_list import CampaignList
from delvebook.ui.shell.editors import Editors
from delvebook.ui.shell.side_panels import SidePanels
from delvebook.ui.workspace import Workspace

Key = QKeySequence.StandardKey
_LONGEST_STEP_NAME = 48


class Menus(QObject):
    def __init__(
        self,
        window: QMainWindow,
        workspace: Workspace,
        files: CampaignFiles,
        campaign_list: CampaignList,
        editors: Editors,
        panels: SidePanels,
    ) -> None:
        super().__init__(workspace)
        self._window, self._workspace, self._files = window, workspace, files
        self._campaign_list, self._editors, self._panels = campaign_list, editors, panels
        self._toolbar = QToolBar("Toolbar", self._window)
        self._menus: list[QMenu] = []
        self._editor_menus: list[QMenu] = []
        self._needs: dict[QAction, tuple[type, ...]] = {}
        self._for_several: list[QAction] = []
        self._on_subject: dict[QAction, str] = {}
        """Each one's text, with a gap for what it acts on. Else Delete would seem to mean the room."""
        self._file_menu()
        self._edit_menu()
        self._character_menu()
        self._dungeon_menu()
        self._play_menu()
        self._view_menu()
        self._help_menu()
        self._fill_toolbar()
        self._workspace.changed.connect(self._name_steps)
        self._workspace.selection_changed.connect(self._enable)
        self._workspace.group_changed.connect(self._enable)
        editors.editor_changed.connect(self._swap_editor_menus)
        self._name_steps()
        self._enable()

    def remove(self) -> None:
        self._window.menuBar().clear()
        self._window.removeToolBar(self._toolbar)
        for part in (self._toolbar, *self._menus):
            part.deleteLater()

    def _file_menu(self) -> None:
        menu = self._menu("&File")
        action(menu, "&New campaign…", self._files.new_campaign, icon_name="file-plus")
        action(menu, "&Open…", self._files.choose_campaign, Key.Open, "folder-open")
        recent = menu.addMenu("Open &recent")
        _fill_when_shown(recent, partial(self._fill_recent, recent))
        action(menu, "Open the sa&mple campaign", self._files.open_sample)
        menu.addSeparator()
        action(menu, "&Save a copy…", self._files.save_copy, "Ctrl+Shift+S", "copy")
        action(
            menu, "Restore a &backup…", self._open("shell.restore_dialog:open_restore"), icon_name="history"
        )
        menu.addSeparator()
        export = action(
            menu, "&Export PDF…", self._open("printing.dialog:open_export"), "Ctrl+Shift+E", "file-type-pdf"
        )
        send = action(menu, "&Print…", self._open("printing.dialog:open_export", True), Key.Print, "printer")
        self._for_several += [export, send]
        menu.addSeparator()
        action(menu, "&Quit", self._window.close, "Ctrl+Q").setMenuRole(QAction.MenuRole.QuitRole)
        action(self._editors, "Save", self._confirm_saved, Key.Save)

    def _edit_menu(self) -> None:
        campaign_list = self._campaign_list
        menu = self._menu("&Edit")
        self.undo = action(menu, "Undo", self._workspace.undo, Key.Undo, "arrow-back-up")
        self.redo = action(menu, "Redo", self._workspace.redo, Key.Redo, "arrow-forward-up")
        menu.addSeparator()
        named = (Character, Entourage, Level, Dungeon)
        for text, command, keys, icon_name, kinds in (
            ("Re&name…", "shell.commands:rename", ["F2"], "pencil", named),
            ("D&uplicate", "shell.commands:duplicate", ["Ctrl+D"], "copy", (Character, Level)),
            ("&Delete", "shell.commands:delete", DELETE_KEYS, "trash", named),
        ):
            each = action(menu, text, self._open(command), icon_name=icon_name)
            # These keys mean something else in an editor, so they work from the campaign list.
            if keys:
                bind_keys(campaign_list.tree, each, *keys)
            campaign_list.tree.addAction(each)
            self._needs[each] = kinds
            self._on_subject[each] = each.text().replace(verb := text.removesuffix("…"), f"{verb}{{}}")
        self._list_menu = QMenu(campaign_list)
        offer_menu_on_rows(campaign_list.tree, self._menu_for_entry)
        menu.addSeparator()
        action(menu, "&Find in the campaign", self._find, "Ctrl+Shift+F", "search")
        own_dice_action().setChecked(own_dice())
        menu.addAction(own_dice_action())
        action(
            menu, "&House rules…", self._open("rules.house_rules:open_house_rules"), icon_name="adjustments"
        )

    def _menu_for_entry(self, index: QModelIndex) -> QMenu | None:
        campaign_list, menu = self._campaign_list, self._list_menu
        entry = campaign_list.entry_at(index)
        menu.clear()
        if entry.subject and self._workspace.group:
            menu.addActions(self._for_several)
        elif entry.subject:
            menu.addActions([each for each in campaign_list.tree.actions() if each.isEnabled()])
        return None if menu.isEmpty() else menu

    def _character_menu(self) -> None:
        menu = self._menu("&Characters")
        self._new_character = action(
            menu, "&New character…", self._open("wizard.start:new_character"), Key.New, "user-plus"
        )
        self._roll = action(
            menu, "&Roll a character", self._open("wizard.start:roll_character"), "Ctrl+Shift+C", "dice-5"
        )
        self._roll.setToolTip("A complete character at once, in the rule set that was last used")
        self._party = action(
            menu, "Roll a p&arty…", self._open("characters.party:open_party"), icon_name="users"
        )
        menu.addSeparator()
        for system in SYSTEMS.values():
            own = menu.addMenu(caption(system.name))
            _fill_when_shown(own, self._open("shell.commands:fill_system_menu", system.id, own))
        menu.addSeparator()
        action(
            menu,
            "&Import characters…",
            self._open("shell.commands:import_file", None, True),
            icon_name="download",
        )
        for text, for_referee in (
            ("Export the &player’s copy…", False),
            ("Export the re&feree’s copy…", True),
        ):
            export = action(menu, text, self._open("shell.commands:export_characters", for_referee))
            self._needs[export] = (Character, Entourage)
            self._for_several.append(export)

    def _dungeon_menu(self) -> None:
        menu = self._menu("&Dungeon")
        self._new_dungeon = action(
            menu, "New &dungeon…", self._open("dungeons.new_dungeon:new_dungeon"), icon_name="map-2"
        )
        self._new_level = action(
            menu, "&Stock a level…", self._open("stocking.new_level:new_level"), "Ctrl+Shift+N", "stairs-down"
        )
        action(menu, "D&raw a level…", self._open("stocking.new_level:new_level", True), icon_name="pencil")
        action(
            menu, "&Import rooms or a map…", self._open("shell.commands:import_file"), icon_name="download"
        )
        action(
            menu,
            "Roll a &trove…",
            self._open("stocking.treasure_roller:open_treasure_roller"),
            icon_name="diamond",
        )

    def _play_menu(self) -> None:
        menu = self._menu("&Play")
        self._play = action(menu, "&Run", self._open("play.commands:toggle_run"), "F8", "swords")
        self._play.setToolTip("The screen to run a game from (F8)")
        players = self._open("play.commands:toggle_players_window")
        action(menu, "&Players’ window", players, "Ctrl+Shift+P", "device-desktop")
        action(menu, "&Next turn", self._open("play.commands:next_turn"))
        action(menu, "&End the evening…", self._open("play.commands:end_the_evening"), icon_name="coins")
        menu.addSeparator()
        action(menu, "Roll &dice", self._open("play.commands:focus_dice_box"), "F7", "dice-5")
        action(menu, "Roll &wandering monsters", self._open("play.commands:run_wanderers"))
        menu.addSeparator()
        action(
            menu, "Print &aids for the table…", self._open("play.commands:print_aids"), icon_name="printer"
        )

    def _view_menu(self) -> None:
        self._view = self._menu("&View")
        self._view.addActions([self._panels.show_list, self._panels.show_preview])
        action(self._view, "&Welcome page", lambda: self._workspace.select(""))
        self._view.addSeparator()
        add_appearance_menus(self._view, lambda: self._files.show(self._workspace.campaign))

    def _find(self) -> None:
        self._panels.show_list.setChecked(True)
        self._campaign_list.search.setFocus()
        self._campaign_list.search.selectAll()

    def _help_menu(self) -> None:
        menu = self._menu("&Help")
        action(menu, "&Manual", self._open("shell.help:open_manual"), "F1", "help-circle")
        self._reference = action(
            menu, "&Rules reference", self._open("rules.reference:open_reference"), "Shift+F1", "book-2"
        )
        action(menu, "&About Delvebook", self._open("shell.help:open_about")).setMenuRole(
            QAction.MenuRole.AboutRole
        )

    def _fill_toolbar(self) -> None:
        bar = self._toolbar
        bar.setObjectName("toolbar")
        bar.setMovable(False)
        bar.setIconSize(QSize(18, 18))
        bar.setToolButtonStyle(Qt.ToolButtonStyle.ToolButtonTextBesideIcon)
        bar.toggleViewAction().setVisible(False)
        for group in (
            [self._new_character, self._roll, self._party, self._new_dungeon, self._new_level, self._play],
            [own_dice_action()],
            [self._reference, self._panels.show_list, self._panels.show_preview],
        ):
            if bar.actions():
                bar.addSeparator()
            bar.addActions(group)
        for each in bar.actions():
            each.setIconText(each.iconText().removesuffix("…"))
        for each in (self._party, self._reference, self._panels.show_list):
            # Qt shows only the icon of such an action, which leaves the bar room in a small window.
            each.setPriority(QAction.Priority.LowPriority)
        # Buttons apart from the actions, whose new names would have Qt lay out the window at every edit.
        self._step_buttons = [
            small_button(each.text(), each.icon().name(), each.trigger) for each in (self.undo, self.redo)
        ]
        for made in self._step_buttons:
            made.setIconSize(bar.iconSize())
            made.setFocusPolicy(Qt.FocusPolicy.NoFocus)
            bar.insertWidget(own_dice_action(), made)
        self._window.addToolBar(bar)

    def _menu(self, title: str) -> QMenu:
        menu = QMenu(title, self._window)
        self._window.menuBar().addMenu(menu)
        self._menus.append(menu)
        return menu

    def _open(self, screen: str, *arguments: object) -> Callable[[], object]:
        return self._workspace.opener(screen, self._window, *arguments)

    def _fill_recent(self, menu: QMenu) -> None:
        for path in recent_campaigns():
            text = caption(f"{path.stem}  —  {path.parent}")
            action(menu, text, partial(self._files.open_campaign, path))

    def _name_steps(self) -> None:
        history = self._workspace.campaign.history
        for step_action, step_button, verb, name in (
            (self.undo, self._step_buttons[0], "Undo", history.undo_name),
            (self.redo, self._step_buttons[1], "Redo", history.redo_name),
        ):
            words = f"{verb}: {shorten(name, _LONGEST_STEP_NAME, placeholder='…')}" if name else verb
            step_action.setText(caption(words))
            step_action.setEnabled(name is not None)
            step_button.setToolTip(tooltip(words))
            step_button.setEnabled(name is not None)

    def _enable(self) -> None:
        subject = self._workspace.subject
        for each, kinds in self._needs.items():
            each.setEnabled(isinstance(subject, kinds))
        for each, text in self._on_subject.items():
            each.setText(text.format(f" the {subject.kind}" if subject else ""))
        if self._workspace.group:
            for each in self._campaign_list.tree.actions():
                each.setEnabled(False)

    def _swap_editor_menus(self) -> None:
        bar = self._window.menuBar()
        for menu in self._editor_menus:
            bar.removeAction(menu.menuAction())
        self._editor_menus = self._editors.current.menus()
        for menu in self._editor_menus:
            bar.insertMenu(self._view.menuAction(), menu)

    def _confirm_saved(self) -> None:
        """Ctrl+S is a habit. There is nothing for it to do but say so."""
        if not self._workspace.campaign.save_failure:
            self._workspace.announced.emit("Every change is saved as you make it.")


def _fill_when_shown(menu: QMenu, fill: Callable[[], object]) -> None:
    menu.aboutToShow.connect(lambda: menu.clear())
    menu.aboutToShow.connect(fill)
