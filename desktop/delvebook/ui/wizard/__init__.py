"""The character wizard, into which each rule set puts its own pages."""
