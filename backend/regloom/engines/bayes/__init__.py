"""Bayesian networks with spline regression, an interaction prior and complex nodes (Nariai et al. 2004)."""
