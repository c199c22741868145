"""Motifs, sequences, annotations and peaks, in the forms that their publishers give them."""

import gzip
import io
import zipfile

import numpy as np
import pytest

from regloom import InputError
from regloom.io.containers.source import Scratch, from_bytes
from regloom.io.readers.genomic import annotation, fasta, motifs, peaks
from regloom.io.reading import read, recognise
from support import genomes
from support.genomes import gtf_line

COUNTS = genomes.counts_of("TGACTC")


def rows(values, numbered=False):
    lines = ([f"{place:02}"] * numbered + list(map(str, row)) for place, row in enumerate(values.tolist(), 1))
    return "".join("\t".join(line) + "\n" for line in lines)


CISBP_MATRIX = "Pos\tA\tC\tG\tT\n" + rows(COUNTS / 100, numbered=True)
MOTIFS = {
    "JASPAR": genomes.jaspar({"Jun": "TGACTC"}),
    "JASPAR without letters": ">MA1 Jun\n" + rows(COUNTS.T),
    "MEME": "MEME version 4\n\nMOTIF MA1 MA1.Jun\nletter-probability matrix: alength= 4 w= 6\n" + rows(COUNTS / 100),
    "HOMER": ">TGACTC\t1-TGACTC,BestGuess:Jun(bZIP)/K562/Homer(0.9)\t6.1\t-50\n" + rows(COUNTS / 100),
    "HOCOMOCO log odds": ">Jun\n" + rows(np.log(COUNTS / 25)),
    "TRANSFAC": "AC  M1\nXX\nID  V$JUN_01\nNA  Jun\nP0  A  C  G  T\n" + rows(COUNTS, numbered=True) + "XX\n//\n",
    "CIS-BP": "TF\tT1\nTF Name\tJun\nGene\tG1\nMotif\tM1\n" + CISBP_MATRIX,
}
BED = "".join(f"chr1\t{start}\t{start + 200}\n" for start in (1000, 100000, 300000))


def sources(content):
    return from_bytes(content.encode() if isinstance(content, str) else content, Scratch())


@pytest.mark.parametrize("format_", MOTIFS)
def test_every_format_gives_the_same_motif(format_):
    text = MOTIFS[format_]
    for content in (text.encode(), gzip.compress(text.replace("\n", "\r\n\r\n").encode("utf-8-sig"))):
        found = motifs.read(sources(content), "file")
        (motif,) = found.motifs
        assert (found.format, motif.name, recognise(content)) == (format_.split()[0], "Jun", "motifs")
        np.testing.assert_allclose(motif.frequencies, COUNTS / 100)


def test_cisbps_download_is_named_by_its_table():
    archive = io.BytesIO()
    with zipfile.ZipFile(archive, "w") as files:
        files.writestr("TF_Information.txt", "TF_ID\tMotif_ID\tDBID\tTF_Name\nT1\tM1\tG1\tJun\nT2\tM1\tG2\tJund\n")
        files.writestr("pwms/M1.txt", CISBP_MATRIX)
        files.writestr("pwms/M2.txt", "Pos\tA\tC\tG\tT\n")
        files.writestr("README.txt", "The motifs of one species.\n")
    with Scratch() as stack:
        found = motifs.read(from_bytes(archive.getvalue(), stack), "cisbp.zip")
    assert [(motif.name, motif.genes) for motif in found.motifs] == [("Jun::Jund", ("G1", "G2"))]
    assert "M2" in found.notices[0].message
    assert recognise(archive.getvalue()) == "motifs"


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        (MOTIFS["JASPAR"].rpartition("T [")[0], "cut off or damaged"),
        (MOTIFS["JASPAR"].replace("97 ]", "]"), "cut off or damaged"),
        (MOTIFS["MEME"].replace("w= 6", "w= 7"), "cut off or damaged"),
        (MOTIFS["HOMER"] + "0.5\t0.5\n", "cut off or damaged"),
        (MOTIFS["MEME"].replace("alength= 4", "alength= 20"), "protein"),
        (">chr1\nACGTACGTACGTACGT\n", "holds sequences in FASTA, not motifs"),
        ("gene\tvalue\nA\t1\n", "holds no motif"),
    ],
    ids=range(7),
)
def test_a_damaged_motif_is_refused(text, cause):
    with pytest.raises(InputError, match=cause):
        read(text.encode(), "motifs")


@pytest.mark.parametrize("ending", ["\n", "\r\n", "\r"])
def test_sequences_do_not_depend_on_where_blocks_end(monkeypatch, ending):
    rng = np.random.default_rng(0)
    records = {f"chr{n} of a >genome": genomes.random_dna(rng, length) for n, length in enumerate((70, 0, 1, 133))}
    for block in (*range(4, 30), 2**20):
        monkeypatch.setattr(fasta, "_BLOCK", block)
        found = {}
        for piece in fasta.pieces(*sources(genomes.fasta(records, 20).replace("\n", ending))):
            assert piece.offset == len(found.setdefault(piece.header, ""))
            found[piece.header] += piece.letters.decode()
        assert found == records


def gff(*features):
    lines = (f"1\t.\t{kind}\t{a}\t{b}\t.\t{strand}\t.\t{about}\n" for kind, a, b, strand, about in features)
    return "##gff-version 3\n" + "".join(lines)


TRANSCRIPTS = [(100, 900, "+", "A", "a", "t1"), (300, 900, "+", "A", "a", "t2"), (2000, 2500, "-", "B", "", "t3")]
GFF_TRANSCRIPTS = [(a, b, s, f"ID=transcript:{t};Parent=gene:{g}") for a, b, s, g, _, t in TRANSCRIPTS]
GFF_GENES = [("gene", 50, 900, "+", "ID=gene:A;Name=a"), ("ncRNA_gene", 2000, 2600, "-", "ID=gene:B")]
ANNOTATIONS = {
    "transcripts": gtf_line(1, 50, 900, "+", "A", "a")
    + "".join(gtf_line(1, a, b, s, g, name, "transcript", t) for a, b, s, g, name, t in TRANSCRIPTS),
    "exons": "".join(
        gtf_line(1, start, start + 50, s, g, name, "exon", t)
        for a, b, s, g, name, t in TRANSCRIPTS
        for start in (b - 50, a)
    ),
    "GFF3": gff(*GFF_GENES, *(("mRNA", *each) for each in GFF_TRANSCRIPTS)) + "##FASTA\n>1\nACGT\n",
    "GFF3 with children first": gff(
        ("exon", 100, 150, "+", "Parent=transcript:t1"), *(("mRNA", *each) for each in GFF_TRANSCRIPTS), *GFF_GENES
    ),
}


@pytest.mark.parametrize("form", ANNOTATIONS)
def test_a_gene_starts_where_its_transcripts_do(form):
    found = annotation.read(*sources(ANNOTATIONS[form]))
    assert (found.ids, found.symbols) == (("A", "B"), ("a", ""))
    assert (found.gene.tolist(), found.position.tolist()) == ([0, 0, 1], [99, 299, 2499])
    assert recognise(ANNOTATIONS[form].encode()) == "annotation"


@pytest.mark.parametrize(
    "text",
    [
        BED,
        "track name=peaks\n# made up\n" + BED.replace("\t", "   ") + BED,
        "My peaks\nchrom;start;end\n" + BED.replace("\t", ";").replace("100000", "1e+05") + ";;\n",
        '"","seqnames","start","end"\n' + BED.replace("chr1\t", '"7","chr1",').replace("\t", ","),
        BED.replace("1\t", "1:").replace("\t", "-"),
        BED.replace("\n", "\t.\t0\t.\t5.1\t-1\t2.5\t-1\n"),
    ],
    ids=range(6),
)
def test_peaks_as_people_save_them(text):
    found = peaks.read(*sources(text))
    assert (found.chromosomes, found.summit.tolist()) == (("chr1",), [1100, 100100, 300100])


def test_a_narrow_peak_is_at_its_summit():
    assert peaks.read(*sources("chr1\t1000\t1200\t.\t0\t.\t5.1\t-1\t2.5\t17\n")).summit.tolist() == [1017]


@pytest.mark.parametrize("kind", ["prior", "evidence"])
@pytest.mark.parametrize("text", [*MOTIFS.values(), BED], ids=[*MOTIFS, "BED"])
def test_motifs_or_peaks_in_a_priors_place_lead_to_binding(text, kind):
    with pytest.raises(InputError, match=r"It holds (motifs|peaks).*regloom binding.*as evidence"):
        read(text.encode(), kind)


def test_counts_of_numbered_genes_are_not_peaks():
    counts = "".join(f"{gene}\t{1000 + gene}\t{2000 + gene}\n" for gene in range(1, 40))
    assert recognise(f"gene\tcontrol\ttreated\n{counts}".encode()) == "expression"


def test_every_public_file_is_recognised_and_read(shared):
    kinds = {"motifs": {"motifs"}, "peaks": {"peaks"}, "genomes": {"sequences", "annotation"}}
    for folder, expected in kinds.items():
        for path in (shared / "resources" / folder).glob("*.gz"):
            if "metadata" not in path.name:
                assert (kind := recognise(path)) in expected
                assert read(path, kind).count > 0
