"""Make old-school D&D characters, stock dungeon levels, and print both."""

__version__ = "0.1.0"
