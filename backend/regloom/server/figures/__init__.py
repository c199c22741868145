"""Figures for the browser to draw, and as files."""
