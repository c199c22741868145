"""The figures of an activity run."""
