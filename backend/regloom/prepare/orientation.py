"""Which side of the matrix holds the genes, when its own names leave that open."""

from dataclasses import replace

from regloom.core.words import examples
from regloom.io.readers.expression.orientation import TURNED, transposed
from regloom.io.tables import Expression
from regloom.prepare.history import History
from regloom.prepare.inputs import Inputs
from regloom.prepare.matching import GeneIndex


def oriented(inputs: Inputs, history: History) -> Expression:
    """Settle an uncertain orientation by where the other files' names are found."""
    expression = inputs.expression
    if expression.layout.orientation_certain:
        return expression
    gene_names = [
        *(inputs.regulators.genes if inputs.regulators else ()),
        *(inputs.ppi.proteins if inputs.ppi else ()),
        *(name for prior in (*inputs.prior, *inputs.evidence) for name in prior.names),
        *(name for names in (inputs.id_map.columns.values() if inputs.id_map else ()) for name in names[:50_000]),
    ]
    sample_names = inputs.samples.samples if inputs.samples else ()
    rows, columns = GeneIndex(expression.genes, expression.identifiers), GeneIndex(expression.samples, {})
    as_read = len(rows.match(gene_names, "").genes) + len(columns.match(sample_names, "").genes)
    turned = len(columns.match(gene_names, "").genes) + len(rows.match(sample_names, "").genes)
    if as_read == turned:
        return expression
    if turned > as_read:
        expression = transposed(expression)
        history.tell(
            TURNED,
            f"The names in the other files show that the genes are {examples(expression.genes, 3)} and the samples "
            f"{examples(expression.samples, 3)}, so the matrix was turned.",
        )
    return replace(expression, notices=tuple(n for n in expression.notices if not n.code.startswith("orientation")))
