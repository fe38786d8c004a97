"""The map beside the key, and maps and keys saved as files."""
