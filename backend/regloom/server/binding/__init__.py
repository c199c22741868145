"""Making evidence from motifs or peaks."""
