"""Files to tables, and networks to files."""
