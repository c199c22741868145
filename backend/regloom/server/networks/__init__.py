"""Exploring, evaluating and exporting a finished network."""
