"""What was slain and taken, typed in or pulled from cleared rooms, for any rule set."""
