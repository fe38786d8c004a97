"""The dialog that brings rooms and maps into a campaign."""
