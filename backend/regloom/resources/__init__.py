"""Inputs that regloom can supply: simulated examples."""
