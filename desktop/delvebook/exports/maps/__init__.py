"""Maps as drawings, for the screen, the page and picture files."""
