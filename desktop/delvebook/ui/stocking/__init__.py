"""The stocking workbench: a level’s rooms, wandering table and summary."""
