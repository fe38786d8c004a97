"""Readers that turn text, Markdown, HTML, Word, OpenDocument and PDF files into one kind of tree."""
