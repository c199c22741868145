"""Statistical figures, each defined once as a Vega-Lite specification that the browser, reports and Python all draw."""
