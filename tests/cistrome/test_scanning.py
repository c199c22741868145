"""From motifs and sequence to targets."""

import numpy as np
import pandas as pd
import pytest
from numpy.lib.stride_tricks import sliding_window_view

import regloom
from regloom import InputError
from regloom.cistrome import scanner
from regloom.cli import main
from regloom.core.context import Context
from regloom.io.readers.genomic import fasta
from regloom.io.reading import read
from support import genomes
from support.genomes import SITES, gtf_line

GENOME = genomes.made_up()
ALPHA, BETA = GENOME.genes.index[:2]


@pytest.fixture
def files(tmp_path):
    return GENOME.files(tmp_path)


def best(table, regulator, count=20):
    return set(table[table.regulator == regulator].target[:count])


def test_sums_are_those_of_every_window_on_both_strands():
    rng = np.random.default_rng(0)
    odds = [4 * rng.dirichlet(np.full(4, 0.5), width) + 0.01 for width in (*range(1, 19), 35, 100)]
    parts = [rng.choice(5, length, p=[0.249] * 4 + [0.004]) for length in (0, 1, 3, 17, 50, 401, 402, 403)]
    codes = np.concatenate([np.append(part, scanner.UNKNOWN) for part in parts]).astype(np.uint8)
    sequences = scanner.Sequences(codes, np.cumsum([0, *(len(part) + 1 for part in parts)]))

    def by_definition(matrix, part):
        if len(part) < len(matrix):
            return 0
        windows = sliding_window_view(part, len(matrix))
        strands = (np.pad(strand, ((0, 0), (0, 1))) for strand in (matrix, matrix[::-1, ::-1]))
        return sum(strand[np.arange(len(matrix)), windows].prod(axis=1).sum() for strand in strands)

    sums = scanner.summed_odds(odds, sequences, lambda _, row: row, Context(threads=2))
    for place, matrix in enumerate(odds):
        np.testing.assert_allclose(sums[place], [by_definition(matrix, part) for part in parts], rtol=1e-4, atol=1e-20)


def test_planted_sites_are_found_and_credited(files, tmp_path, capsys):
    flags = [word for role, path in files.items() for word in (f"--{role}", str(path))]
    assert main(["binding", *flags, "-o", str(tmp_path / "out.tsv")]) == 0
    table = pd.read_csv(tmp_path / "out.tsv", sep="\t")
    for regulator, motif in ((ALPHA, "Alpha"), (BETA, "Beta"), ("other-1 (motif)", "other-1")):
        assert best(table, regulator) == GENOME.targets[motif]
    assert "since no gene here has the name: 1 (other-1)" in capsys.readouterr().err
    library = read(tmp_path / "out.tsv", "evidence")
    (logo,) = library.logos[ALPHA]
    np.testing.assert_allclose(logo.frequencies, genomes.counts_of(SITES["Alpha"]) / 100)
    assert library.identifiers["symbol"][library.names.index(ALPHA)] == "ALPHA"


def test_the_table_depends_on_neither_spelling_nor_order_nor_threads(files, monkeypatch):
    expected = bytes(regloom.binding(**files, threads=1))
    monkeypatch.setattr(fasta, "_BLOCK", 777)
    first, second = GENOME.chromosomes.values()
    records = {"scaffold": "ACGTACGTACGT", "NC_000002.1 Made up chromosome 2, complete": second.lower(), "1": first}
    files["genome"].write_text(genomes.fasta(records, 71))
    files["annotation"].write_text("".join(GENOME.gtf().splitlines(True)[::-1]))
    assert bytes(regloom.binding(**files, threads=2)) == expected
    table = regloom.binding(**files, skip_masked=True).table
    assert set(GENOME.genes.chromosome[table.target]) == {"chr1"}


def test_promoters_are_cut_to_the_base_at_every_start_and_stop_at_the_ends(files):
    site, filler = SITES["Alpha"], "A" * 90
    files["genome"].write_text(genomes.fasta({"I": site + filler + site + filler + site, "II": "N" * 50}))
    lines = [
        gtf_line("chrI", 111, 120, "+", "just_in"),
        gtf_line("chrI", 110, 120, "+", "site_crosses_start"),
        gtf_line("chrI", 131, 140, "+", "at_far_edge"),
        gtf_line("chrI", 132, 140, "+", "past_far_edge"),
        gtf_line("chrI", 90, 100, "-", "reverse_in"),
        gtf_line("chrI", 90, 101, "-", "reverse_out"),
        gtf_line("chrI", 11, 20, "+", "at_first_end"),
        gtf_line("chrI", 190, 200, "-", "at_last_end"),
        gtf_line("chrII", 5, 20, "+", "unknown_bases"),
        *(gtf_line("chrI", at, 150, "+", "three_starts", "", "transcript", f"t{at}") for at in (60, 112, 115)),
    ]
    files["annotation"].write_text("".join(lines))
    table = regloom.binding(**files, upstream=30).table
    found = {"just_in", "at_far_edge", "reverse_in", "at_first_end", "at_last_end", "three_starts"}
    assert set(table[table.weight > 5].target) == found


def test_open_regions_hide_closed_sites(files, tmp_path):
    closed = set(sorted(GENOME.targets["Alpha"])[:10])
    genes = GENOME.genes.drop(index=closed).itertuples()
    (tmp_path / "atac.bed").write_text("".join(f"{g.chromosome[3:]}\t{g.site - 80}\t{g.site + 80}\n" for g in genes))
    table = regloom.binding(**files, regions=tmp_path / "atac.bed").table
    assert best(table, ALPHA, 10) == GENOME.targets["Alpha"] - closed


def test_a_gc_rich_motif_does_not_just_pick_gc_rich_promoters(files):
    rng = np.random.default_rng(0)
    promoters = {f"g{n}": genomes.random_dna(rng, 500, 0.7 if n < 250 else 0.4) for n in range(1000)}
    files["genome"].write_text(genomes.fasta(promoters))
    files["motifs"].write_text(genomes.jaspar({"SP1": "GGGCGG"}))
    table = regloom.binding(motifs=files["motifs"], promoters=files["genome"], targets=30).table
    assert (table.target.str[1:].astype(int) < 250).mean() < 0.35


def test_dimers_synonyms_and_orthologs_are_credited(files):
    site = SITES["Alpha"]
    names = ["Alpha::Beta", "SYM5.H12CORE.0.P.B", "Old7", "old8", "HUMAN1", "Sym9-Sym10", "Sym11-3"]
    files["motifs"].write_text(genomes.jaspar(dict.fromkeys(names, site)))
    id_map = pd.DataFrame({"symbol": ["SYM7", "SYM8"], "synonyms": ["Old7|Older", "OLD8"]})
    orthologs = pd.DataFrame({"human": ["HUMAN1", "HUMAN1"], "yeast": ["SYM20", "SYM21"]})
    table = regloom.binding(**files, id_map=id_map, orthologs=orthologs).table
    credited = {"ALPHA", "BETA", "SYM5", "SYM7", "SYM9", "SYM10", "SYM20", "SYM21"}
    assert set(table.regulator_symbol) == {*credited, ""}
    assert set(table.regulator[table.regulator_symbol == ""]) == {"old8 (motif)", "Sym11-3 (motif)"}


def test_a_name_stays_text_in_a_spreadsheet(files, tmp_path):
    files["motifs"].write_text(genomes.jaspar({"=SUM(1,2)": SITES["Alpha"]}))
    regloom.binding(**files).write(tmp_path / "out.csv")
    assert pd.read_csv(tmp_path / "out.csv").regulator[0] == "'=SUM(1,2) (motif)"
    assert list(read(tmp_path / "out.csv", "evidence").logos) == ["=SUM(1,2) (motif)"]


@pytest.mark.parametrize(
    ("role", "text", "cause"),
    [
        ("genome", ">contig7\nACGTACGTACGT\n", "share no chromosome. It has contig7; the annotation has chr1, chr2"),
        ("genome", ">chr1\nMSEQLLKPFIVDEGHWRYACTN\n", "is protein, not DNA"),
        ("genome", genomes.fasta({"chr1": "ACGT" * 9000}), "beyond the end of a chromosome.*another build"),
        ("genome", GENOME.gtf(), "holds a gene annotation in GTF or GFF3, not sequences"),
        ("annotation", "gene\tvalue\nA\t1\n", "holds no gene"),
        ("annotation", GENOME.gtf()[:-60], "Line 240 does not have the nine columns"),
        ("motifs", "", "is empty"),
    ],
    ids=range(7),
)
def test_files_that_do_not_belong_together_are_refused_with_the_cause(files, role, text, cause):
    files[role].write_text(text)
    with pytest.raises(InputError, match=f"^{role}: .*{cause}"):
        regloom.binding(**files)


def test_no_input_or_setting_is_left_unused(files):
    with pytest.raises(InputError, match="Missing here: annotation"):
        regloom.binding(motifs=files["motifs"], genome=files["genome"])
    with pytest.raises(InputError, match="upstream would not be used"):
        regloom.binding(motifs=files["motifs"], promoters=files["genome"], upstream=100)
    with pytest.raises(InputError, match="too long for a promoter"):
        regloom.binding(motifs=files["motifs"], promoters=files["genome"])


def test_a_run_takes_the_result_as_evidence_and_keeps_its_motifs(files):
    found = regloom.binding(**files)
    result = regloom.activity(GENOME.counts("Alpha"), evidence=found)
    assert (result.table.regulator[0], result.table.selected[0]) == ("ALPHA", True)
    matrix = result.tables["motifs"].set_index("regulator").loc["ALPHA", list("ACGT")]
    assert "".join(matrix.idxmax(axis=1)) == SITES["Alpha"]
    with pytest.raises(InputError, match=r"Only 0 of the .* in the evidence match a gene of the matrix"):
        regloom.activity(GENOME.counts().rename(index=lambda gene: f"other{gene[3:]}"), evidence=found)
