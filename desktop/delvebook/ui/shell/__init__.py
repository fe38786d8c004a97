"""The main window: menus, the campaign list, and the frame around the editors."""
