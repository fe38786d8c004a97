"""Page content in, PDF out. Knows no rule of any game."""
