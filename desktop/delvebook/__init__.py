"""Make old-school D&D characters, stock dungeon levels, and print both."""

__version__ = "0.2.0"

FORMAT = 2
"""Of the campaign, character and house-rules files that this release writes."""
