"""What one audience is told of a character, room, level or map."""
