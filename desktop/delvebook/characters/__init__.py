"""What the rule sets share: the stored character, items, magic and the ledger."""
