"""The named result tables of a run."""
