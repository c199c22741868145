"""The figures of an inferred network. The network itself is drawn by Cytoscape.js and `report/network_figure.py`."""
