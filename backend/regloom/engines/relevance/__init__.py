"""Relevance networks: the engines `correlation` and `mi`, and their CLR and ARACNE corrections."""
