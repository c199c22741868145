"""The evidence that `regloom binding` makes, and its text."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass

import numpy as np

from regloom.core.arrays import Floats, Ints
from regloom.core.logos import Logo
from regloom.core.record import Notice
from regloom.io.spreadsheets import cell_text
from regloom.io.tables import Names

LEAST_WEIGHT = 0.01
COLUMNS = ("regulator", "target", "weight", "regulator_symbol", "target_symbol", "motif", "matrix")
"""The last two are there only for motifs."""
_WEIGHT_STEPS = 1_000


@dataclass(frozen=True)
class Targets:
    """Best first."""

    gene: Ints
    weight: Floats


@dataclass(frozen=True)
class Regulon:
    regulator: str
    """A gene's id, or the name of a motif or factor that is no gene of the annotation."""
    symbol: str
    targets: Targets
    logos: tuple[Logo, ...] = ()
    motif: Ints | None = None
    """For each target, which of `logos` gave its weight."""


@dataclass(frozen=True)
class BindingTable:
    genes: Names
    symbols: Names
    regulons: tuple[Regulon, ...]
    summary: str
    notices: tuple[Notice, ...]

    def __len__(self) -> int:
        return sum(len(regulon.targets.gene) for regulon in self.regulons)

    def text(self, separator: str = "\t") -> Iterator[bytes]:
        """A row for each pair. A motif's matrix is in the first of its regulator's rows that names it."""
        has_motifs = any(regulon.logos for regulon in self.regulons)
        yield (separator.join(COLUMNS if has_motifs else COLUMNS[:-2]) + "\n").encode()

        def cells(names: Sequence[str], after: str = separator) -> list[str]:
            return [cell_text(name, separator) + after for name in names]

        genes = np.array(cells(self.genes), dtype=object)
        symbols = np.array(cells(self.symbols, separator if has_motifs else "\n"), dtype=object)
        # Half a million weights have only thousands of values to three decimals, and each is spelt once.
        weights = _Spelt(separator)
        for regulon in self.regulons:
            targets = regulon.targets
            rows = np.empty((len(targets.gene), 6), dtype=object)
            rows[:, 0], rows[:, 3] = cells([regulon.regulator, regulon.symbol])
            rows[:, 1], rows[:, 4], rows[:, 5] = genes[targets.gene], symbols[targets.gene], ""
            rows[:, 2] = [weights[step] for step in np.rint(targets.weight * _WEIGHT_STEPS).astype(int).tolist()]
            if regulon.motif is not None:
                ids = cells([logo.motif for logo in regulon.logos])
                rows[:, 5] = np.array([id_ + "\n" for id_ in ids], dtype=object)[regulon.motif]
                for motif, row in zip(*np.unique(regulon.motif, return_index=True), strict=True):
                    rows[row, 5] = f"{ids[motif]}{regulon.logos[motif].matrix}\n"
            yield "".join(rows.ravel().tolist()).encode()


class _Spelt(dict[int, str]):
    def __init__(self, after: str) -> None:
        self._after = after

    def __missing__(self, steps: int) -> str:
        return self.setdefault(steps, f"{steps / _WEIGHT_STEPS:g}{self._after}")


def motif_regulon(regulator: str, symbol: str, found: Sequence[tuple[Logo, Targets]]) -> Regulon:
    """A regulator with several motifs has the targets of each, at their highest weights."""
    gene, weight = (np.concatenate([getattr(each, name) for _, each in found]) for name in ("gene", "weight"))
    motif = np.repeat(np.arange(len(found)), [len(each.gene) for _, each in found])
    order = np.lexsort((gene, -weight))
    kept = order[np.sort(np.unique(gene[order], return_index=True)[1])]
    return Regulon(regulator, symbol, Targets(gene[kept], weight[kept]), tuple(logo for logo, _ in found), motif[kept])
