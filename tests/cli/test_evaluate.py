import json
import subprocess
import sys

import numpy as np
import pandas as pd
import pytest

from regloom.cli import main


def test_the_table_states_what_was_scored(tmp_path, capsys):
    (tmp_path / "edges.csv").write_text("TF,target,importance\na,b,3\na,c,2\nb,c,1\na,x,9\n")
    (tmp_path / "known.tsv").write_text("regulator\ttarget\na\tb\nb\tc\na\tb\n")
    assert main(["evaluate", str(tmp_path / "edges.csv"), str(tmp_path / "known.tsv")]) == 0
    printed = capsys.readouterr().out
    assert "ranking  0.8333" in printed
    assert "2 regulators against its 3 genes" in printed


def test_known_and_excluded_edges_are_not_scored(tmp_path, capsys):
    edges, known, prior = (tmp_path / name for name in ("edges.tsv", "known.tsv", "prior.tsv"))
    edges.write_text("regulator\ttarget\tscore\tknown\na\tb\t3\ttrue\na\tc\t2\tfalse\na\td\t1\tfalse\n")
    known.write_text("regulator\ttarget\na\tb\na\td\n")
    prior.write_text("source\ttarget\tweight\na\tc\t1\n")

    def aupr(*flags):
        assert main(["evaluate", str(edges), str(known), "--pairs", "all", "--json", *flags]) == 0
        return json.loads(capsys.readouterr().out)["aupr"]

    assert [aupr(), aupr("--exclude", str(prior)), aupr("--keep-prior", "true")] == pytest.approx([1 / 2, 1, 5 / 6])


def test_a_reference_with_other_names_is_refused(tmp_path, capsys):
    (tmp_path / "edges.tsv").write_text("regulator\ttarget\tscore\na\tb\t1\n")
    (tmp_path / "known.tsv").write_text("regulator\ttarget\nTP53\tBAX\n")
    assert main(["evaluate", str(tmp_path / "edges.tsv"), str(tmp_path / "known.tsv")]) == 2
    assert "TP53" in capsys.readouterr().err


@pytest.mark.parametrize("name", ["dream4-mf-1", "dream5-3"])
def test_it_agrees_with_an_outside_scorer(shared, name, tmp_path, capsys):
    folder, rng = shared / "data" / name, np.random.default_rng(0)
    gold = pd.read_csv(folder / "gold.tsv", sep="\t")[["regulator", "target"]]
    guesses = gold.sample(8 * len(gold), replace=True, random_state=0).assign(
        target=lambda table: rng.permutation(table.target)
    )
    edges = pd.concat([gold.assign(score=1.0), guesses.assign(score=0.0)]).query("regulator != target")
    edges = edges.assign(score=(edges.score + rng.normal(size=len(edges))).round(2))
    # With a regulator list, only a pair of regulators can be undirected.
    listed = name == "dream5-3"
    directed = (rng.random(len(edges)) < 0.7) | (listed & ~edges.target.isin(gold.regulator))
    edges.assign(directed=directed).to_csv(tmp_path / "edges.tsv", sep="\t", index=False)
    main(["evaluate", str(tmp_path / "edges.tsv"), str(folder / "gold.tsv"), "--json"])
    outside = subprocess.check_output([sys.executable, shared / "score.py", tmp_path / "edges.tsv", folder], text=True)
    result = json.loads(capsys.readouterr().out)
    assert outside.strip() == f"AUPR {result['aupr']:.4f} (chance {result['chance']:.4f})"


def test_the_reference_can_be_told_which_column_regulates(tmp_path, capsys):
    (tmp_path / "edges.tsv").write_text("regulator\ttarget\tscore\na\tb\t2\nb\tc\t1\n")
    (tmp_path / "known.tsv").write_text("gene1\tgene2\nb\ta\nc\tb\n")
    main(["evaluate", str(tmp_path / "edges.tsv"), str(tmp_path / "known.tsv"), "--pair-columns=gene2,gene1", "--json"])
    assert json.loads(capsys.readouterr().out)["aupr"] == 1
