"""Room lists, monster tables and maps, read into domain values."""
