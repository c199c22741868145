import json

import pandas as pd
import pytest

from regloom.cli import main


@pytest.fixture
def files(tmp_path):
    paths = [tmp_path / f"{name}.tsv" for name in ("liver", "lung", "skin")]
    for path, p_value in zip(paths, (0.01, 0.04, 0.3), strict=True):
        path.write_text(f"regulator\ttarget\tscore\tp_value\n'=a\tb\t2\t{p_value}\nb\t'=a\t1\t0.9\n")
    return list(map(str, paths))


def test_independent_networks_are_combined_by_fishers_test(files, tmp_path):
    output, record = tmp_path / "all.tsv", tmp_path / "run.json"
    assert main(["combine", *files, "--independent", "-o", str(output), "--record", str(record)]) == 0
    best = pd.read_csv(output, sep="\t").iloc[0]
    assert (best.regulator, best.p_value, best.rank_lung) == ("'=a", pytest.approx(0.0060936697), 1)
    assert [file["name"] for file in json.loads(record.read_text())["inputs"]] == ["liver.tsv", "lung.tsv", "skin.tsv"]


def test_what_would_mislead_or_destroy_is_refused(files, capsys):
    assert main(["combine", files[0], files[0], "-o", "-"]) == 2
    assert main(["combine", files[0], "-o", "-"]) == 2
    assert main(["combine", *files, "-o", files[0]]) == 2
    errors = capsys.readouterr().err
    assert ("named twice" in errors, "not 1" in errors, "overwrite" in errors) == (True, True, True)
