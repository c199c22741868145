"""Inputs that regloom can supply: public files from its catalogue, and simulated examples."""
