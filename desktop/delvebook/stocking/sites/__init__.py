"""Makes a dungeon a place: purposes, Major Rooms, hazards, clues and inhabitants (T26)."""
