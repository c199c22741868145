"""Pathways and other gene sets, scored as regulators are, and how they connect to the regulators that were found."""
