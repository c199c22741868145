"""One self-contained HTML page about an activity run, in the order in which an investigator asks."""

from dataclasses import dataclass
from functools import cached_property
from typing import Any

import pandas as pd

from regloom.core.memory import release_freed_memory
from regloom.core.network import Network
from regloom.figures.activity import pathways, timing, words
from regloom.figures.activity.catalogue import OF_ACTIVITY
from regloom.figures.activity.results import ActivityResults, Row, best
from regloom.figures.choice import Choice
from regloom.figures.figure import Figure
from regloom.regulons.pathways.wording import NEAREST, pathway_label, pathway_sentence
from regloom.report import answer
from regloom.report.methods import methods_text
from regloom.report.pages import render

_FEW_CONTRASTS = 4
"""Up to this many each get their own bars and shortlist. Of more, the overview has all and the rest the headline's."""
_MOST_IN_OVERVIEW = 40
_NAMED_IN_OVERVIEW = _MOST_CARDS = 3
_MOST_LISTED_GENES = 30_000


@dataclass(frozen=True)
class _Page:
    """What the templates ask of a run."""

    run: ActivityResults

    def draw(self, name: str, **choices: Any) -> Figure | None:
        return OF_ACTIVITY[name](self.run, Choice(**choices))

    def rows(self, table: str, **where: str) -> list[Row]:
        return _records(self.run.rows(table, **where)) if self.run.has(table) else []

    @cached_property
    def detailed(self) -> list[Row]:
        """The contrasts that are shown one by one, the headline's first."""
        if not self.run.contrasts:
            return []
        main, every = self.run.contrast(), self.run.contrasts.values()
        return [main, *(one for one in every if one is not main and len(every) <= _FEW_CONTRASTS)]

    def findings(self, contrast: Row, most: int) -> list[Row]:
        """The selected ones or, without an error rate, the best that can be believed."""
        rows = _records(best(self.run.findings(contrast["contrast"]), 100))
        return [one for one in rows if one["selected"] or not (contrast["tested"] or words.cautions(one))][:most]

    def explained(self, findings: list[Row]) -> list[Row]:
        """The findings that get a card: as in the headline, those that are at least half as strong as the first."""
        return [one for one in findings[:_MOST_CARDS] if 2 * abs(one["score"]) >= abs(findings[0]["score"])]

    def overview(self) -> list[Row]:
        """Each contrast with its leading findings and the leading pathway of each collection."""
        rows = []
        for name, contrast in list(self.run.contrasts.items())[:_MOST_IN_OVERVIEW]:
            firsts = (best(pathways.leading(self.run, name, each), 1) for each in pathways.collections(self.run)[:2])
            named = [one for first in firsts for one in _records(first) if one["selected"] or not contrast["tested"]]
            rows.append(contrast | {"findings": self.findings(contrast, _NAMED_IN_OVERVIEW), "pathways": named})
        return rows

    def comparisons(self) -> list[Row]:
        """The contrasts, as one row if they were all made alike."""
        every = list(self.run.contrasts.values())
        alike = len({(one["n_case"], one["n_control"], one["blocks"], one["tested"]) for one in every}) == 1
        return (
            [every[0] | {"contrast": f"Each of the {len(every):,}"}]
            if alike and every[1:]
            else every[:_MOST_IN_OVERVIEW]
        )

    def changed_genes(self, contrast: Row, most: int) -> dict[str, list[Row]]:
        """The surest of the genes that go up and of those that go down."""
        genes = self.run.genes(contrast["contrast"])
        if genes["q_value"].notna().any():
            genes = genes[genes["change"] != ""]
        sign = genes["log2_fold_change"].fillna(genes["t"])
        return {"Up": _records(genes[sign > 0].head(most)), "Down": _records(genes[sign < 0].head(most))}

    def gene_list(self) -> str:
        """Every gene as a line of text, which a browser searches without a script and holds without effort."""
        changes = [self.run.genes(one["contrast"]).head(_MOST_LISTED_GENES) for one in self.detailed]
        names = changes[0].set_index("gene")["name"].sort_values(key=lambda names: names.str.lower())
        lines = [f"{name:<18}" for name in ("Gene", *names)]
        for genes in changes:
            values = genes.set_index("gene").reindex(names.index)[["log2_fold_change", "q_value"]].to_numpy()
            cells = [
                f"{'log2 FC':>9}{'q':>9}",
                *(f"{fold:9.2f}{q:9.2g}".replace("nan", "   ") for fold, q in values.tolist()),
            ]
            lines = [line + cell for line, cell in zip(lines, cells, strict=True)]
        return "\n".join(lines)


def activity_report(title: str, network: Network) -> str:
    release_freed_memory()
    run, record = ActivityResults(network), network.record
    page = _Page(run)
    return render(
        "activity.html",
        title=title,
        subtitle=f"regloom {record.version} · regulator activity",
        record=record,
        methods=methods_text(record),
        run=run,
        page=page,
        main=next(iter(page.detailed), None),
        answer=answer.answer(run),
        notices=answer.sorted_notices(record),
        design=record.design and record.design.spec,
        courses=timing.courses(run),
        collections=pathways.collections(run),
        higher=words.higher,
        directed=all(map(words.is_directed, run.contrasts.values())),
        nearest=NEAREST,
        pathway_label=pathway_label,
        pathway_sentence=lambda contrast: pathway_sentence(network.tables, contrast),
        gene_sentence=lambda contrast: answer.gene_sentence(run, contrast),
    )


def _records(table: pd.DataFrame) -> list[Row]:
    """With None where a value is empty."""
    return [
        {name: None if value is pd.NA or value != value else value for name, value in row.items()}
        for row in table.to_dict("records")
    ]
