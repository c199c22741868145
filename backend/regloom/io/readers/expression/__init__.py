"""The layouts and formats of an expression matrix."""
