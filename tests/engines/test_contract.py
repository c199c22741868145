"""What every registered engine promises, whatever its method."""

from dataclasses import replace
from functools import cache

import numpy as np
import pandas as pd
import pytest

import regloom
from regloom.core.arrays import load_arrays, save_arrays
from regloom.core.context import Context
from regloom.core.errors import InputError
from regloom.core.record import Record
from regloom.engines.execution import execute, execute_task
from regloom.engines.registry import ENGINES
from support.problems import make_problem, noise, planted_series, run_engine, series_design, series_noise

OTHER_PATHS = [
    ("pmi", {"estimator": "binned"}),
    ("ggm", {"estimator": "glasso"}),
    ("correlation", {"measure": "spearman", "correction": "clr"}),
    ("mi", {"correction": "aracne"}),
]
CASES = {"-".join([name, *settings.values()]): (name, settings) for name, settings in OTHER_PATHS}
CASES = {name: (name, {}) for name in ENGINES} | CASES
COURSE, _ = planted_series(n_genes=10, n_series=4, n_times=15, regulators=5)

pytestmark = pytest.mark.parametrize("case", CASES)


def run(case, problem, context=None):
    name, settings = CASES[case]
    return run_engine(ENGINES[name], problem, context, **settings)


@cache
def reference(case):
    return run(case, COURSE)


def table(result):
    return pd.DataFrame(result.edges.best(len(result.edges)).columns)


def assert_same(first, second):
    pd.testing.assert_frame_equal(table(first), table(second), check_exact=True)
    assert first.fitted == second.fitted


def assert_well_formed(result, problem):
    edges = result.edges
    assert {len(column) for column in edges.columns.values()} == {len(edges)}
    assert np.isin(edges.regulator, problem.regulators).all()
    assert np.isin(edges.target, np.arange(problem.n_genes)).all()
    assert (edges.regulator != edges.target).all()
    assert np.isfinite(edges.score).all()
    assert np.isin(edges.sign, [-1, 0, 1]).all()
    assert edges.directed.dtype == edges.selected.dtype == bool
    for chance in edges.p_value, edges.q_value:
        assert not ((chance < 0) | (chance > 1)).any()
    either_way = edges.take(~edges.directed)
    regulators, targets = np.append(edges.regulator, either_way.target), np.append(edges.target, either_way.regulator)
    assert not pd.MultiIndex.from_arrays([regulators, targets]).has_duplicates


def test_edges_are_well_formed_and_explained(case):
    result, (name, settings) = reference(case), CASES[case]
    assert_well_formed(result, COURSE)
    given = [column for column in ("p_value", "q_value") if np.isfinite(getattr(result.edges, column)).any()]
    assert {"score", "selected", *given, *result.edges.extra} <= set(result.columns)
    assert ENGINES[name].describe(ENGINES[name].settings(**settings), result.fitted).endswith(".")


def test_order_of_genes_and_samples_changes_nothing(case):
    name, settings = CASES[case]
    names = [f"S{sample}" for sample in range(COURSE.n_samples)]
    expression = pd.DataFrame(COURSE.values + 8, index=COURSE.genes, columns=names)
    sheet = pd.DataFrame({"sample": names, "series": COURSE.design.series, "time": COURSE.design.time})
    regulators = list(COURSE.genes[:5])
    mixed = expression.sample(frac=1, random_state=1).sample(frac=1, axis=1, random_state=2)
    first = regloom.infer(expression, name, samples=sheet, regulators=regulators, settings=settings)
    second = regloom.infer(mixed, name, samples=sheet[::-1], regulators=regulators[::-1], settings=settings)
    pd.testing.assert_frame_equal(first.edges, second.edges, check_exact=True)
    assert Record.model_validate_json(first.record.model_dump_json()) == first.record


def test_a_seed_repeats_on_any_number_of_threads(case):
    # Enough targets to be cut into several blocks.
    problem, _ = planted_series(n_genes=280, n_series=2, n_times=20, regulators=3)
    assert_same(run(case, problem, Context(seed=7)), run(case, replace(problem), Context(seed=7, threads=3)))


def test_tasks_run_apart_give_the_same_edges(case, tmp_path):
    name, settings = CASES[case]
    engine, done = ENGINES[name], {}

    def fresh_plan():
        return engine.plan(replace(COURSE), engine.settings(**settings))

    for index in range(len(fresh_plan().tasks)):
        task = fresh_plan().tasks[index]
        assert task.name not in done
        save_arrays(tmp_path / "task", execute_task(task, Context(), {name: done[name] for name in task.after}))
        done[task.name] = load_arrays(tmp_path / "task")
    assert_same(execute(fresh_plan(), Context(), done), reference(case))


def test_progress_only_advances_and_inputs_are_left_alone(case):
    problem, shares = replace(COURSE, values=COURSE.values.copy()), []
    run(case, problem, Context(progress=shares.append))
    assert shares
    assert (np.diff([0, *shares, 1]) >= -1e-9).all()
    np.testing.assert_array_equal(problem.values, COURSE.values)
    np.testing.assert_array_equal(problem.standardised, replace(COURSE).standardised)


def test_unrelated_genes_give_almost_no_edge(case):
    drifting = series_noise(30, n_series=6, n_times=12, regulators=10)
    problem = drifting if ENGINES[CASES[case][0]].needs == "time" else noise(30, 72, regulators=10)
    assert run(case, problem).edges.selected.sum() <= 2


def degenerate(kind):
    values, regulators, shape = COURSE.values.copy(), 5, (4, 15)
    match kind:
        case "two genes":
            values, regulators = values[:2], None
        case "one regulator":
            regulators = 1
        case "four samples":
            values, shape = values[:, :4], (1, 4)
        case "copies":
            values[1], values[2], values[7] = values[0], -values[0], values[0]
        case "missing values":
            values[np.random.default_rng(0).random(values.shape) < 0.3] = np.nan
        case "ties and spikes":
            values = (values > 1).astype(float)
            values[[0, 9]] = np.arange(60) == 3
        case "extreme units":
            values *= np.logspace(-12, 12, len(values))[:, None]
    return make_problem(values, regulators, series_design(*shape))


@pytest.mark.parametrize(
    "kind",
    ["two genes", "one regulator", "four samples", "copies", "missing values", "ties and spikes", "extreme units"],
)
def test_degenerate_input_gives_edges_or_is_refused_before_the_run(case, kind):
    name, settings = CASES[case]
    problem = degenerate(kind)
    try:
        plan = ENGINES[name].plan(problem, ENGINES[name].settings(**settings))
    except InputError:
        assert kind == "four samples"
    else:
        assert_well_formed(execute(plan, Context()), problem)
