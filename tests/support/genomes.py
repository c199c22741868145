"""A made-up genome whose promoters hold the sites of known motifs."""

from dataclasses import dataclass

import numpy as np
import pandas as pd

SITES = {"Alpha": "TGACTCAGCA", "Beta": "CCGGAAGTGC", "other-1": "TTCGCGCTAT"}
"""The first two are genes of the genome."""
N_GENES, SPACING = 240, 2_000


def reverse(site):
    return site[::-1].translate(str.maketrans("ACGT", "TGCA"))


def random_dna(rng, length, strong=0.5):
    shares = [(1 - strong) / 2, strong / 2, strong / 2, (1 - strong) / 2]
    return np.frombuffer(b"ACGT", np.uint8)[rng.choice(4, length, p=shares)].tobytes().decode()


def counts_of(site):
    """(width, 4), of 100 sites."""
    return np.array([[97 if base == letter else 1 for base in "ACGT"] for letter in site])


def jaspar(sites=SITES):
    def rows(site):
        return "".join(f"{b} [ {' '.join(map(str, row))} ]\n" for b, row in zip("ACGT", counts_of(site).T, strict=True))

    return "".join(f">MA{number:04}.1\t{name}\n{rows(site)}" for number, (name, site) in enumerate(sites.items()))


def fasta(records, width=60):
    def lines(text):
        return "".join(f"{text[start : start + width]}\n" for start in range(0, len(text), width))

    return "".join(f">{name}\n{lines(text)}" for name, text in records.items())


def gtf_line(chromosome, start, end, strand, gene, symbol="", feature="gene", transcript=""):
    more = f' transcript_id "{transcript}";' * bool(transcript) + f' gene_name "{symbol}";' * bool(symbol)
    return f'{chromosome}\tmade\t{feature}\t{start}\t{end}\t.\t{strand}\t.\tgene_id "{gene}";{more}\n'


@dataclass(frozen=True)
class Genome:
    chromosomes: dict
    genes: pd.DataFrame
    """By id: chromosome, start, end (from 1), strand, symbol, and `site`, where one is or would be (from 0)."""
    targets: dict

    def gtf(self):
        return "".join(
            gtf_line(g.chromosome, g.start, g.end, g.strand, g.Index, g.symbol) for g in self.genes.itertuples()
        )

    def files(self, folder):
        """The arguments of `regloom.binding`."""
        texts = {"motifs": jaspar(), "genome": fasta(self.chromosomes), "annotation": self.gtf()}
        for role, text in texts.items():
            (folder / role).write_text(text)
        return {role: folder / role for role in texts}

    def counts(self, driver="Alpha"):
        """Four control and four treated samples, in which the driver's targets rise."""
        rng = np.random.default_rng(1)
        means = np.tile(rng.uniform(200, 2000, (len(self.genes), 1)), 8)
        means[self.genes.index.isin(self.targets[driver]), 4:] *= 6
        samples = [f"{group}_{number}" for group in ("control", "treated") for number in range(1, 5)]
        return pd.DataFrame(rng.poisson(means * rng.lognormal(0, 0.1, means.shape)), self.genes.index, samples)


def made_up(name="YAL{:03}W", seed=0):
    """Each motif has 20 targets, with genes and sites on either strand, 200 bases before the start."""
    rng = np.random.default_rng(seed)
    each = N_GENES // 2
    letters = {chromosome: list(random_dna(rng, (each + 1) * SPACING)) for chromosome in ("chr1", "chr2")}
    rows = {}
    for number in range(N_GENES):
        start, strand = (number % each) * SPACING + 1000, "+-"[rng.integers(2)]
        symbol = {0: "ALPHA", 1: "BETA"}.get(number, f"SYM{number}")
        site = start - 200 if strand == "+" else start + 700
        rows[name.format(number)] = (f"chr{1 + number // each}", start, start + 500, strand, symbol, site)
    genes = pd.DataFrame.from_dict(rows, "index", columns=["chromosome", "start", "end", "strand", "symbol", "site"])
    chosen = rng.permutation(genes.index[2:].to_numpy())[:60].reshape(3, -1)
    for site, targets in zip(SITES.values(), chosen, strict=True):
        for gene in genes.loc[targets].itertuples():
            letters[gene.chromosome][gene.site : gene.site + len(site)] = (site, reverse(site))[rng.integers(2)]
    chromosomes = {chromosome: "".join(bases) for chromosome, bases in letters.items()}
    return Genome(chromosomes, genes.rename_axis("gene"), dict(zip(SITES, map(set, chosen), strict=True)))
