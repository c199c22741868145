"""What the explorer shows of a network: its opening view, cards, listings, look-ups and subgraphs."""
