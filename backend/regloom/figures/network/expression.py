"""The measurements behind a gene, an edge or a module."""

import numpy as np
import pandas as pd

from regloom.analysis import dynamics, profiles
from regloom.analysis.filtering import named
from regloom.analysis.indexed import IndexedNetwork
from regloom.core.arrays import Ints
from regloom.core.errors import InputError
from regloom.core.problem import standardise
from regloom.core.words import listed, quoted
from regloom.engines.consensus.perturbations import experiments
from regloom.figures.choice import Choice
from regloom.figures.curves import curve_layers, time_title
from regloom.figures.figure import Figure
from regloom.figures.heat import HEAT_ROW, heat_layers
from regloom.figures.levels import as_levels, colouring
from regloom.figures.marks import keyed, palette, shaded, short
from regloom.figures.points import histogram_layers, scatter_layers
from regloom.figures.strips import strips
from regloom.io.text.headings import numbered
from regloom.prepare.study import Study

_HEIGHT = 170
_BINS = 24
_MOST_SERIES = 3
"""In one plot."""


def _genes(network: IndexedNetwork, choice: Choice, count: int | None = None) -> tuple[Ints, list[str]]:
    if not choice.gene or count not in (None, len(choice.gene)):
        raise InputError(f"Name {count or 'some'} gene{'s' * (count != 1)} for this figure.")
    genes = network.genes(choice.gene)
    return genes, [network.name(gene).label for gene in genes]


def _column(study: Study, choice: Choice) -> "pd.Series[str] | None":
    return as_levels(named(study.annotations, choice.column, "sample column")) if choice.column else None


def _thinned(shown: Ints, study: Study) -> str:
    return f" A random {len(shown):,} are drawn." if len(shown) < len(study.samples) else ""


def edge(network: IndexedNetwork, choice: Choice) -> Figure:
    """The prepared values of a target against its regulator's, with a point for each sample."""
    study, (ends, (regulator, target)) = network.data("a scatter plot"), _genes(network, choice, 2)
    pair, column, shown = study.problem.values[ends], _column(study, choice), profiles.shown_samples(study)[0]
    perturbed = [at for each in experiments(study.problem) if each.genes == (ends[0],) for at in each.samples]
    samples = np.array(study.samples)[shown]
    points = pd.DataFrame(
        {"name": samples, "x": pair[0, shown], "y": pair[1, shown], "ringed": np.isin(shown, perturbed)}
    )
    columns = [("sample", samples), (regulator, points["x"]), (target, points["y"])]
    colour = None
    if column is not None:
        points["colour"], colour = colouring(column[shown], choice.column or "", choice.width)
        columns.append((choice.column or "", column[shown].to_numpy()))
    complete = pair[:, ~np.isnan(pair).any(axis=0)]
    correlation = short(float(standardise(complete).prod(axis=0).mean()), 2) if complete.shape[1] > 2 else "unknown"
    caption = f"Correlation {correlation} over {len(study.samples):,} samples, as prepared.{_thinned(shown, study)}"
    return Figure(
        f"Scatter plot of {target} against {regulator}",
        caption + f" Rings mark those with {regulator} perturbed." * bool(perturbed),
        scatter_layers(points, (regulator, target), colour, choice.width),
        choice.width,
        _HEIGHT,
        pd.DataFrame(dict(zip(numbered([name for name, _ in columns]), (cells for _, cells in columns), strict=True))),
    )


def levels(network: IndexedNetwork, choice: Choice) -> Figure | None:
    """A gene's values as a histogram or, with a sample column, in each of its groups or against its numbers."""
    study, ([gene], [label]) = network.data("a plot"), _genes(network, choice, 1)
    values, column, title = study.problem.values[gene], _column(study, choice), f"Expression of {label}"
    if column is None:
        counts, edges = np.histogram(values[~np.isnan(values)].astype(float), _BINS)
        bins = pd.DataFrame({"from": edges[:-1], "to": edges[1:], "samples": counts})
        return Figure(
            title,
            "",
            histogram_layers(bins, (f"{label}, as prepared", "Samples"), choice.width),
            choice.width,
            120,
            bins,
        )
    groups, colour = colouring(column, choice.column or "", choice.width)
    if colour["type"] == "quantitative":
        shown = profiles.shown_samples(study)[0]
        points = pd.DataFrame({"name": study.samples, "x": groups, "y": values}).iloc[shown]
        layers = scatter_layers(points, (choice.column or "", label), None, choice.width)
        table = points.set_axis(list(numbered(["sample", choice.column or "", label])), axis=1)
        return Figure(title, _thinned(shown, study).strip(), layers, choice.width, _HEIGHT, table)
    return strips(
        pd.DataFrame({"group": groups, "expression": values}).dropna(),
        lambda rows: np.array(study.samples)[rows],
        dict(zip(colour["scale"]["domain"], colour["scale"]["range"], strict=True)),
        title=title,
        axis=f"{label}, as prepared",
        unit="sample",
        width=choice.width,
    )


def over_time(network: IndexedNetwork, choice: Choice) -> Figure | None:
    """One gene in a few series, or several genes in one series, each in standard deviations from its mean."""
    study, (genes, labels) = network.data("a plot over time"), _genes(network, choice)
    if not study.problem.design.n_transitions:
        return None
    is_smoothed = dynamics.has_dynamics(network.network)
    rows = _smoothed(network, study, genes) if is_smoothed else _measured(network, study, genes)
    every = list(dict.fromkeys(rows["series"]))
    if choice.course not in ("", *every):
        raise InputError(f"There is no series {quoted(choice.course)}. There are {listed(every)}.")
    together = len(genes) == 1 and len(every) <= _MOST_SERIES
    shown = [choice.course] if choice.course else every if together else every[:1]
    if len(genes) > 1:
        # Over all series, so that the differences between them remain.
        measured = rows[rows["kind"] == "measured"].groupby("gene")["level"]
        centre, spread = rows["gene"].map(measured.mean()), rows["gene"].map(measured.std(ddof=0)).replace(0, 1)
        rows = rows.assign(**{part: (rows[part] - centre) / spread for part in ("level", "low", "high")})
    table = rows[rows["series"].isin(shown)]
    series = table["series"].map(lambda name: f"Series {name}" if name.isdigit() else name)
    drawn = table.assign(curve=table["gene"] if len(genes) > 1 else series)
    colours = palette(dict.fromkeys(drawn["curve"]))
    layers = curve_layers(
        drawn[drawn["kind"] != "measured"],
        drawn[drawn["kind"] == "measured"],
        keyed("curve", colours, choice.width, legend=len(colours) > 1),
        (time_title(study.problem.design.time_unit), "Level, in SD" if len(genes) > 1 else labels[0]),
        choice.width,
    )
    lines = "are smoothed by the model, with a 95% band" if is_smoothed else "join the mean at each time"
    title = f"{' and '.join(labels)} over time" + f", {shown[0]}" * (not together and len(every) > 1)
    return Figure(title, f"Points are measured. Lines {lines}.", layers, choice.width, _HEIGHT, table)


def _course(gene: str, series: str, kind: str, **columns: object) -> pd.DataFrame:
    rows = pd.DataFrame({"gene": gene, "series": series, "kind": kind} | columns)
    return rows.reindex(columns=["gene", "series", "kind", "time", "level", "low", "high"]).astype({"level": float})


def _smoothed(network: IndexedNetwork, study: Study, genes: Ints) -> pd.DataFrame:
    found = dynamics.trajectories(network.network, study.problem, [network.name(gene).id for gene in genes])
    parts = []
    for label, one in ((gene.label, curve) for gene in found.genes for curve in gene.curves):
        parts.append(_course(label, one.series, "measured", time=one.sample_times, level=one.sample_values))
        parts.append(
            _course(label, one.series, "smoothed", time=one.times, level=one.smoothed, low=one.lower, high=one.upper)
        )
    return pd.concat(parts, ignore_index=True)


def _measured(network: IndexedNetwork, study: Study, genes: Ints) -> pd.DataFrame:
    found, parts = profiles.courses(study, genes.tolist()), []
    for one in found.courses if found else ():
        label = network.name(network.gene(one.gene)).label
        parts.append(_course(label, one.series, "measured", time=one.times, level=one.values))
        parts.append(_course(label, one.series, "mean", time=one.mean_times, level=one.means))
    return pd.concat(parts, ignore_index=True)


def heat_map(network: IndexedNetwork, choice: Choice) -> Figure:
    """Some genes, such as a module's, by samples."""
    _genes(network, choice)
    found = profiles.heatmap(network, profiles.HeatmapRequest(genes=tuple(choice.gene), group_by=choice.column or None))
    rows, values = pd.DataFrame({"label": [gene.label for gene in found.genes]}), np.array(found.values)
    groups = as_levels(found.groups).tolist() if found.groups else None
    shade = shaded("value", "Expression, in SD from the gene's mean", 2.5)
    table = pd.DataFrame(values, columns=numbered(["gene", *found.columns])[1:])
    table.insert(0, "gene", rows["label"])
    return Figure(
        "Heat map of genes by samples",
        " ".join(["Red is above the gene's mean, and blue is below.", *(notice.message for notice in found.notices)]),
        heat_layers(values, rows, found.columns, groups, shade, choice.width),
        choice.width,
        HEAT_ROW * len(rows),
        table,
        {"color": "independent"},
    )
