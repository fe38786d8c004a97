"""A dungeon's page, and making a whole new one."""
