import pytest

import regloom
from regloom.cli import main
from regloom.core.roles import ROLES, by_role, slots
from regloom.pipeline.loading import load_inputs
from regloom.pipeline.methods_text import command_line
from regloom.prepare.inputs import Inputs
from regloom.resources.example import write_example


@pytest.fixture
def folder(tmp_path, monkeypatch):
    """The example, with its known edges dealt into two priors. The second has its columns the other way round."""
    monkeypatch.chdir(tmp_path)
    edges = [line.split("\t")[:2] for line in write_example(tmp_path)["reference"].read_text().splitlines()[1:]]
    (tmp_path / "a.tsv").write_text("".join(f"{regulator}\t{target}\n" for regulator, target in edges[::2]))
    (tmp_path / "b.tsv").write_text("x\ty\n" + "".join(f"{target}\t{regulator}\n" for regulator, target in edges[1::2]))
    return tmp_path


def test_every_role_has_its_field():
    assert {*ROLES, "files", "notices"} == set(Inputs.__annotations__)


def test_slots_keep_the_order_of_many_files():
    files = {"expression": ["matrix"], "prior": list(range(12))}
    assert by_role({slot: file for slot, _, file in reversed(list(slots(files)))}) == files


def test_the_recorded_command_repeats_a_run_with_several_priors(folder):
    reading = {"prior_2": {"pair_columns": ["y", "x"], "header": True}}
    result = regloom.infer("expression.tsv", "correlation", prior=["a.tsv", "b.tsv"], reading=reading)
    assert [file.name for file in result.record.inputs if file.role == "prior"] == ["a.tsv", "b.tsv"]
    assert main([*command_line(result.record).split()[1:], "-q", "--record", "run.json"]) == 0
    assert result.record.model_validate_json((folder / "run.json").read_text()).inputs == result.record.inputs


def test_a_list_of_pairs_is_one_prior(folder):
    assert len(load_inputs({"expression": "expression.tsv", "prior": [("A", "B"), ("A", "C")]}, {}).prior) == 1


@pytest.mark.parametrize(
    ("given", "cause"),
    [
        ({"priors": "a.tsv"}, "no input 'priors' for infer. Its inputs are expression, regulators"),
        ({"prior": ["a.tsv"] * 21}, "at most 20 files"),
        ({"prior": "a.tsv", "reading": {"prior_2": {"header": True}}}, "for 'prior_2', but no such input"),
    ],
)
def test_a_wrong_input_is_named(folder, given, cause):
    with pytest.raises(regloom.InputError, match=cause):
        regloom.infer("expression.tsv", **given)
