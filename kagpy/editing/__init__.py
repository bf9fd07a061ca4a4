"""Reads and changes a project for tools: its symbols, renaming, and the editable document."""
