"""Domain values as page content, Markdown, CSV and text."""
