"""Saved views of a network."""
