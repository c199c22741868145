"""The Celery app, the embedded runner and the child process that does a job's numerics."""
