"""Questions asked of a finished network."""
