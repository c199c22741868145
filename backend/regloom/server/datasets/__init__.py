"""Uploads and how they are read."""
