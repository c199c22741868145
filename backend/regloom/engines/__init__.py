"""The inference methods."""
