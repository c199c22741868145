"""An inference run in words: its methods, its papers and its command."""

from regloom.core.context import DEFAULT_MAX_EDGES
from regloom.core.record import Model, Record
from regloom.core.words import counted
from regloom.engines.registry import ENGINES
from regloom.pipeline import evidence_text, prior_text
from regloom.pipeline.commands import as_typed, changed, preparation_words
from regloom.pipeline.methods_text import source_sentences
from regloom.prepare.settings import Preparation

_BY_COLUMN = {
    "between_groups": "This was judged by t tests of the two genes' dependence in the strata of that design, at the "
    "same false discovery rate, and nothing was selected unless some edge passed at a tenth of that rate.",
    "within_groups": "The method was run again on the residuals from the groups of related samples, and the edges "
    "that only this pass selected were added.",
    "extrapolated": "P-values of scores above all those of the permuted data were extrapolated by an exponential tail.",
}
"""What an edge column shows to have run."""


def describe(record: Record) -> list[str]:
    roles = {file.role: file for file in record.inputs}
    candidates = "every gene" if record.regulators == record.genes else counted(record.regulators, "gene")
    sentences = [
        f"A network was inferred with regloom {record.version} (seed {record.seed}) from the expression of "
        f"{counted(record.genes, 'gene')} in {counted(record.samples, 'sample')}, allowing {candidates} to regulate.",
    ]
    if engine := ENGINES.get(record.method):
        sentences.append(engine.describe(_settings(record), record.fitted))
    sentences += [notice.message for notice in record.notices if notice.code == "design"]
    sentences += [sentence for column, sentence in _BY_COLUMN.items() if column in record.columns]
    sentences += source_sentences(record)
    sentences += evidence_text.methods_sentences(record.fitted)
    if "prior" in roles:
        sentences += prior_text.methods_sentences(record.fitted)
    if "ppi" in roles:
        unused = any(notice.code == "unused_ppi" for notice in record.notices)
        part = ", and only marked the edges that they list" if unused else ""
        sentences.append(f"Protein interactions were taken from {roles['ppi'].name}{part}.")
    sentences.append(f"Of {counted(record.edges, 'ranked edge')}, {record.selected:,} passed the cut-off.")
    return sentences


def cite(record: Record) -> list[str]:
    return list(ENGINES[record.method].cited(_settings(record), record.fitted))


def arguments(record: Record) -> list[str]:
    words = ["-o", "edges.tsv", "--method", record.method]
    for name, value in changed(ENGINES[record.method].settings, record.settings).items():
        words += ["--set", f"{name}={as_typed(value)}"]
    words += preparation_words(changed(Preparation, record.preparation))
    if record.max_edges != DEFAULT_MAX_EDGES:
        words += ["--max-edges", str(record.max_edges)]
    return words


def _settings(record: Record) -> Model:
    """Without any that an earlier release had and this one lacks."""
    model: type[Model] = ENGINES[record.method].settings
    return model.model_validate({name: value for name, value in record.settings.items() if name in model.model_fields})
