"""Where regulators bind, from motifs or from peaks, as evidence for their targets."""
