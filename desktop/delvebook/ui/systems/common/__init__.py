"""Widgets that any rule set's screens may be built from."""
