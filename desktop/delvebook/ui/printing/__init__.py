"""The live preview, the export dialog and the printer."""
