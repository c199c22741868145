"""From dropped motifs or peaks to evidence in a run."""

from playwright.sync_api import expect

from support import genomes
from support.browsing import choose_files, click, file

GENOME = genomes.made_up()
ANNOTATION = file("genes.gtf", GENOME.gtf())


def test_motifs_and_a_genome_become_evidence(page, check_accessibility):
    page.goto("/files")
    page.get_by_role("link", name="Targets from motifs or peaks").click()
    choose_files(page, file("jaspar.txt", genomes.jaspar()), ANNOTATION)
    expect(page.get_by_text("Still needed: a genome.")).to_be_visible()
    choose_files(page, file("genome.fa", genomes.fasta(GENOME.chromosomes)))
    expect(page.get_by_text("promoters are cut from the genome")).to_be_visible()
    click(page, "Find targets")
    expect(page.get_by_text("Motifs were credited to 2 genes")).to_be_visible()
    check_accessibility(page)
    click(page, "Use in a run")
    expect(page.get_by_role("listitem", name="Targets from jaspar.txt")).to_contain_text("3 regulators")


def test_peaks_of_another_build_are_refused_until_the_user_insists(page):
    starts = range(1_000_000, 3_000_000, 4_000)
    page.goto("/binding")
    near = f"chr1\t{GENOME.genes.start.iloc[0] - 900}\t{GENOME.genes.start.iloc[0] - 700}\n"
    choose_files(page, file("ALPHA_chip.bed", near + "".join(f"chr1\t{at}\t{at + 200}\n" for at in starts)), ANNOTATION)
    expect(page.get_by_label("Regulator")).to_have_value("ALPHA")
    click(page, "Find targets")
    expect(page.get_by_text("seems to be of another genome build")).to_be_visible()
    page.get_by_label("Go on even if").check()
    click(page, "Find targets")
    expect(page.get_by_text("Weighted the peaks of 1 regulator")).to_be_visible()
