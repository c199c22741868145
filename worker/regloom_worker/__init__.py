"""The Celery app, the embedded runner, and the processes that do a job's numerics."""
