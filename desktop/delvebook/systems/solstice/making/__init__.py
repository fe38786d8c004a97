"""Making a character, in the wizard or to order."""
