"""Regulator activity: what the known targets of each regulator say about it, in contrasts, samples and cells."""
