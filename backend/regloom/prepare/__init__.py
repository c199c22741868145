"""From tables as read to the problem that an engine solves."""
