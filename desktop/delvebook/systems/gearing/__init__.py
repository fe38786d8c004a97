"""The OD&D Reference Document, by Luke Gearing."""
