"""Readers of what `regloom binding` takes: motifs, sequence, gene annotations and peaks."""
