"""Gene regulatory networks from expression data and protein interactions."""

__version__ = "0.1.0"
