"""Solstice, by Dave Bowman."""
