"""The job queue, which is a table."""
