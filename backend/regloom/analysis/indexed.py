"""A finished network with the look-ups that make questions about it quick."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import Any, Literal

import numpy as np
import orjson
from numpy.typing import NDArray

from regloom.core.arrays import Bools, Floats, Ints
from regloom.core.errors import InputError
from regloom.core.network import SUPPORT, Network
from regloom.core.record import Model
from regloom.io.tables import Columns
from regloom.prepare.matching import GeneIndex
from regloom.prepare.study import Study

NO_EXPRESSION = "This network was stored without an expression matrix, so there is no expression data"

Support = Literal["supported", "contradicted", "not_seen"]


class GeneName(Model):
    id: str
    label: str
    """The symbol where one is known, otherwise the id."""


class RemovedGene(GeneName):
    reason: str
    """The preparation step that left it out."""


@dataclass(frozen=True, eq=False)
class IndexedNetwork:
    network: Network
    study: Study | None = None
    """The data behind the network, with the same genes in the same order."""

    @property
    def n_genes(self) -> int:
        return len(self.network.genes)

    @cached_property
    def identifiers(self) -> Columns:
        symbols = {"symbol": self.network.symbols} if any(self.network.symbols) else {}
        return symbols | dict(self.study.identifiers if self.study else {})

    @cached_property
    def names(self) -> GeneIndex:
        return GeneIndex(self.network.genes, self.identifiers)

    @cached_property
    def place(self) -> dict[str, int]:
        return {gene: index for index, gene in enumerate(self.network.genes)}

    @cached_property
    def spellings(self) -> list[str]:
        """Each gene's names in lower case, every one between line breaks."""
        rows = zip(self.network.genes, *self.identifiers.values(), strict=True)
        return ["\n" + "\n".join(row).lower().replace("|", "\n") + "\n" + row[0].lower() + "\n" for row in rows]

    def all_names(self, gene: int) -> list[str]:
        aliases = (name for column in self.identifiers.values() for name in column[gene].split("|") if name)
        return list(dict.fromkeys([self.network.genes[gene], *aliases]))

    @cached_property
    def removed(self) -> Mapping[str, tuple[str, str, str]]:
        """The id, label and reason of each gene that preparation left out, by its id and symbol in lower case."""
        reasons, symbols = (self.study.removed, self.study.removed_symbols) if self.study else ({}, {})
        rows = [(gene, symbols.get(gene, gene), reason) for gene, reason in reasons.items()]
        return {name.lower(): row for row in rows for name in row[:2]}

    def removed_gene(self, name: str) -> RemovedGene | None:
        row = self.removed.get(name.lower())
        return RemovedGene(id=row[0], label=row[1], reason=row[2]) if row else None

    @cached_property
    def label_order(self) -> Ints:
        """Each gene's place in the alphabet of labels."""
        return np.argsort(np.argsort([label.lower() for label in self.network.labels], stable=True))

    @cached_property
    def is_regulator(self) -> Bools:
        return self.among(self.network.regulators)

    @cached_property
    def flags(self) -> dict[str, Bools]:
        """The true-or-false columns, other than `selected`."""
        columns = self.network.edges.columns
        return {name: column for name, column in columns.items() if column.dtype == bool and name != "selected"}

    @cached_property
    def has_cut_off(self) -> bool:
        """An uploaded table has one only if it marks edges as selected."""
        return self.network.record.method != "imported" or self.network.record.selected > 0

    @cached_property
    def support(self) -> dict[str, Bools]:
        """The known edges, by what the data say of them. Empty for a run without a prior."""
        support = self.network.edges.extra.get("support")
        if support is None or "known" not in self.flags:
            return {}
        return {SUPPORT[code]: self.flags["known"] & (support == code) for code in (1, -1, 0)}

    @cached_property
    def ranks(self) -> dict[str, Floats]:
        """Each member method's rank for every edge, NaN where it did not rank the edge."""
        extra = self.network.edges.extra
        return {name.removeprefix("rank_"): column for name, column in extra.items() if name.startswith("rank_")}

    @cached_property
    def method_top(self) -> int:
        """The rank within which a member agrees: the size of the selected network, or one edge a gene without one."""
        return int(self.network.edges.selected.sum()) or self.n_genes

    def among(self, genes: Ints) -> Bools:
        marked = np.zeros(self.n_genes, dtype=bool)
        marked[genes] = True
        return marked

    def links(self, rows: Ints | Bools) -> Bools:
        """The genes at either end of these edges."""
        return self.among(self.network.edges.regulator[rows]) | self.among(self.network.edges.target[rows])

    def name(self, gene: int) -> GeneName:
        return GeneName(id=self.network.genes[gene], label=self.network.labels[gene])

    def genes(self, names: Sequence[str]) -> Ints:
        """The genes with these ids, symbols or aliases."""
        found = np.array([self.place.get(name, -1) for name in names], dtype=np.int64)
        if others := np.flatnonzero(found < 0).tolist():
            found[others] = self.names.match([names[position] for position in others], "genes").index
        if (found < 0).any():
            unknown = names[int(np.argmax(found < 0))]
            gone = self.removed_gene(unknown)
            raise InputError(f"The network has no gene {unknown!r}." + (f" {gone.reason}" if gone else ""))
        return found

    def gene(self, name: str) -> int:
        return int(self.genes([name])[0])

    def data(self, purpose: str) -> Study:
        if self.study is None:
            raise InputError(f"{NO_EXPRESSION} for {purpose}.")
        return self.study


def plain(values: NDArray[Any]) -> Any:
    """Nested lists, with None for NaN and without the false digits that widening a 32-bit number adds."""
    return orjson.loads(orjson.dumps(np.ascontiguousarray(values), option=orjson.OPT_SERIALIZE_NUMPY))
