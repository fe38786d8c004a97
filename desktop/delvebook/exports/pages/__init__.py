"""Characters and levels as page content."""
