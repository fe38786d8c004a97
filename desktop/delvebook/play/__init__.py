"""Procedures of play that join characters to dungeons."""
