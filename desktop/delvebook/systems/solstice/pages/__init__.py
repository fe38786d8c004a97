"""Sheets, cards, rosters and reports, as neutral blocks."""
