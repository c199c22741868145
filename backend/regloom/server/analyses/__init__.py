"""Slow work on networks, done by jobs."""
