"""Keys, sheets and tables as plain text, Markdown and CSV."""
