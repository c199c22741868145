"""Projects, their members, and read-only links."""
