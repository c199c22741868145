"""Delimited text to cells, headings and numbers."""
