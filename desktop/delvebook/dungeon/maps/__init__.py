"""Map geometry, and the map generator."""
