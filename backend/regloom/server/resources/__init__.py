"""The catalogue of public files, which are fetched into the lab library."""
