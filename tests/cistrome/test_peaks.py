"""From ChIP-seq peaks to targets."""

import numpy as np
import pytest

import regloom
from regloom import InputError
from regloom.cli import main
from support.genomes import gtf_line

STARTS = 500_000 * np.arange(1, 401)


@pytest.fixture
def annotation(tmp_path):
    lines = [gtf_line(1, at + 1, at + 900, "+", f"G{n}", f"S{n}", "transcript", f"t{n}") for n, at in enumerate(STARTS)]
    lines.append(gtf_line(1, STARTS[3] + 30_001, STARTS[3] + 40_000, "+", "G3", "S3", "transcript", "second"))
    (tmp_path / "genes.gtf").write_text("".join(lines))
    return tmp_path / "genes.gtf"


def bed(path, middles, half_width=100, chromosome="chr1"):
    path.write_text("".join(f"{chromosome}\t{at - half_width}\t{at + half_width}\n" for at in middles))
    return path


def weights(**arguments):
    return regloom.binding(**arguments).table.set_index("target").weight.to_dict()


def test_a_peak_halves_with_every_ten_kilobases_from_the_nearest_start(annotation, tmp_path):
    middles = [STARTS[0], STARTS[0] + 10_000, STARTS[1] - 20_000, STARTS[2] + 200_000, STARTS[3] + 30_000]
    one, two = bed(tmp_path / "one", middles), bed(tmp_path / "two", [STARTS[0]])
    assert weights(peaks={"S9": one}, annotation=annotation) == {"G0": 1.5, "G3": 1, "G1": 0.25}
    assert weights(peaks={"S9": [one, two]}, annotation=annotation) == {"G0": 1.25, "G3": 0.5, "G1": 0.125}
    assert set(regloom.binding(peaks={"S9": one}, annotation=annotation).table.regulator) == {"G9"}


def test_a_broad_peak_is_measured_from_its_edge(annotation, tmp_path):
    domains = bed(tmp_path / "broad", [STARTS[0] + 15_000, STARTS[1] + 30_000], half_width=20_000)
    assert weights(peaks={"S9": domains}, annotation=annotation) == {"G0": 1, "G1": 0.5}


def test_another_builds_peaks_are_refused_unless_the_user_insists(annotation, tmp_path, capsys):
    rng = np.random.default_rng(0)
    middles = np.concatenate([STARTS[:100], rng.choice(STARTS, 3000) + rng.integers(-50_000, 50_000, 3000)])

    def run(middles, *more):
        peaks = f"S9={bed(tmp_path / 'peaks', middles)}"
        status = main(["binding", "--peaks", peaks, "--annotation", str(annotation), "-q", "-o", "-", *more])
        return status, capsys.readouterr().err

    assert run(middles) == (0, "")
    status, message = run(middles + 17_000)
    assert (status, "another genome build" in message) == (2, True)
    status, message = run(middles + 17_000, "--force")
    assert (status, message.startswith("warning: peaks seems to be of another")) == (0, True)
    status, message = run(np.concatenate([STARTS[:100], STARTS[:40] + 5_200]))
    assert (status, message.startswith("warning: It is unclear")) == (0, True)


def test_peaks_need_a_regulator_and_a_shared_chromosome(annotation, tmp_path, capsys):
    fly = bed(tmp_path / "fly.bed", STARTS, chromosome="2L")
    assert main(["binding", "--peaks", str(fly), "--annotation", str(annotation), "-o", "-"]) == 2
    assert "as NR3C1=peaks.bed" in capsys.readouterr().err
    with pytest.raises(InputError, match=r"fly\.bed and the annotation share no chromosome"):
        regloom.binding(peaks={"S9": fly}, annotation=annotation)
