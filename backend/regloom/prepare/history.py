"""What preparation did, gathered as it goes."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field

from regloom.core.record import NameMatch, Notice, Step
from regloom.core.words import counted, examples


@dataclass
class History:
    steps: list[Step] = field(default_factory=list)
    matches: list[NameMatch] = field(default_factory=list)
    notices: list[Notice] = field(default_factory=list)
    removed: dict[str, str] = field(default_factory=dict)
    symbols: dict[str, str] = field(default_factory=dict)
    """By gene id, once they are known."""

    def some_genes(self, genes: Iterable[str]) -> str:
        """A few of them for a message, by symbol where they have one."""
        return examples(self.symbols.get(gene) or gene for gene in genes)

    def step(self, name: str, description: str, shape: Sequence[int]) -> None:
        self.steps.append(Step(name=name, description=description, genes=shape[0], samples=shape[1]))

    def tell(self, code: str, message: str) -> None:
        self.notices.append(Notice(code=code, message=message))

    def warn(self, code: str, message: str) -> None:
        self.notices.append(Notice(code=code, message=message, level="warning"))

    def matched(self, summary: NameMatch, notices: Iterable[Notice]) -> None:
        self.matches.append(summary)
        self.notices.extend(notices)

    def remove_genes(self, code: str, genes: Sequence[str], reason: str, shape: Sequence[int]) -> None:
        if genes:
            description = f"Left out {counted(len(genes), 'gene')} {reason}"
            self.step(code, f"{description}.", shape)
            self.tell(code, f"{description} ({self.some_genes(genes)}).")
            self.removed |= dict.fromkeys(genes, f"Left out with the genes {reason}.")
