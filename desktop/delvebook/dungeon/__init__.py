"""The stored dungeon, level, room and map; geometry; the map generator."""
