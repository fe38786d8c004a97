"""The preview's worker process, and pictures of pages."""
