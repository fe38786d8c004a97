"""Solstice's pages of the wizard."""
