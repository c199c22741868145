"""Self-contained HTML reports, and the SVG figures in them."""
