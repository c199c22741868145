"""Find a treatment that ended in the middle of every series, such as a washout or nightfall, when none was declared.

Left out of the model, such an event makes all the genes that it touched look like each other's regulators.
"""

import numpy as np

from regloom.engines.statespace.timeline import Measurements, Timeline

EARLY, MARGIN = 2, 2
"""The steps that show a gene's first response, and those kept between a switch and that response or the end."""
LEAST_Z, LEAST_LEAD = 4.5, 2.0
"""A switch must be far beyond chance, and stand alone: an oscillation turns genes back at many times."""


def find_switch(timeline: Timeline, data: Measurements) -> float | None:
    """The one time at which genes turn sharply against their first response, if there is such a time."""
    courses = [nodes for nodes in timeline.measured_courses if len(nodes) > 1]
    if len(courses) < 2 or len({timeline.time[nodes].tobytes() for nodes in courses}) > 1:
        return None
    times = timeline.time[courses[0]]
    tried = np.arange(EARLY + MARGIN, len(times) - MARGIN)
    nodes = np.array(courses)
    levels = data.mean[:, nodes][(data.count[:, nodes] > 0).all(axis=2)]
    if len(tried) < 2 or not len(levels):
        return None
    response = levels[:, EARLY] - levels[:, 0]
    response *= np.abs(response)
    slopes = np.diff(levels) / np.diff(times)
    turns = slopes[:, tried] - slopes[:, tried - 1]
    z = -(response @ turns) / (np.sqrt(np.square(response) @ np.square(turns)) + 1e-30)
    second, first = np.sort(z)[-2:]
    return float(times[tried[z.argmax()]]) if first >= max(LEAST_Z, LEAST_LEAD * second) else None
