import hashlib

import numpy as np
import pytest

from regloom.core.roles import ROLES
from regloom.engines.registry import ENGINES
from regloom.io.options import ReadOptions
from regloom.io.tables import GeneList, GeneSets
from regloom.pipeline.goals import parse_options
from regloom.pipeline.inference import plan_inference
from regloom.pipeline.loading import described, load_inputs
from regloom.pipeline.methods_text import citations, methods_paragraph
from regloom.pipeline.running import run, run_tasks
from regloom.prepare.inputs import Inputs
from regloom.prepare.study import Study
from regloom.prepare.workflow import prepare
from regloom.resources.example import write_example
from support.problems import notice_codes
from support.tables import expression, independent_counts, logged, sheet


def inferred(study, options, *done, **how):
    return run(plan_inference(study, options), options, *done, **how)


@pytest.fixture(scope="module")
def course(tmp_path_factory):
    files = write_example(tmp_path_factory.mktemp("course"), "timecourse")
    return prepare(load_inputs({role: files.get(role) for role in ROLES}, {}))


@pytest.mark.parametrize("method", ENGINES)
def test_tasks_done_elsewhere_give_the_same_network(course, method):
    options, done, shares = parse_options(method=method), {}, []
    for task in plan_inference(course, options).tasks:
        [done[task.name]] = run_tasks(
            plan_inference(course, options), options, [task.name], {name: done[name] for name in task.after}
        )
    whole = inferred(course, options, progress=shares.append)
    assert inferred(course, options, done).to_frame().equals(whole.to_frame())
    assert min(np.diff(shares), default=0) > -1e-9
    assert shares[-1] == 1
    assert "30 genes in 96 samples" in methods_paragraph(whole.record)
    assert set(citations(whole.record)) or method in ("correlation", "mi")


def test_counts_of_unrelated_genes_select_nothing():
    regulators = GeneList(tuple(f"g{row:04}" for row in range(40)))
    studies = (prepare(Inputs(expression(independent_counts(400, 24, seed)), regulators)) for seed in range(20))
    verdicts = [inferred(study, parse_options()).record.verdict.level for study in studies]
    assert verdicts.count("none") >= 19


def test_an_unused_input_and_a_ranking_cut_short_are_reported():
    values = logged(10, 40) * 0.1 + logged(1, 40, seed=1)
    study = prepare(Inputs(expression(values), groups=GeneSets({"early": ("g0001", "g0002")})))
    record = inferred(study, parse_options(method="correlation", max_edges=5)).record
    assert {"unused_groups", "max_edges_reached"} <= notice_codes(record)
    assert (record.edges, record.verdict.level) == (5, "moderate")


def test_a_folders_digest_covers_the_files_of_its_subfolders(tmp_path, monkeypatch):
    monkeypatch.setenv("HOME", str(tmp_path))
    file = tmp_path / "salmon" / "a" / "quant.sf"
    file.parent.mkdir(parents=True)
    file.write_bytes(b"counts")
    assert described("expression", "~/salmon", ReadOptions()).sha256 == hashlib.sha256(b"counts").hexdigest()


@pytest.mark.parametrize("method", ["correlation", "ggm", "bayes"])
def test_removing_batches_makes_no_edges_of_noise(method, tmp_path):
    matrix = expression(logged(200, 24))
    inputs = Inputs(matrix, samples=sheet(matrix.samples, batch=np.arange(24) // 3))
    options = parse_options(method=method, preparation={"remove_batch": "batch"})
    prepare(inputs, options.preparation).save(tmp_path / "study")
    assert inferred(Study.load(tmp_path / "study"), options).record.selected <= 1
