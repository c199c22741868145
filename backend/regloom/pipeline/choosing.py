"""What a run does when it is given a prior or evidence, and no method."""

from regloom.io.tables import GeneTable
from regloom.prepare.history import History
from regloom.prepare.inputs import Inputs
from regloom.prepare.orientation import oriented
from regloom.prepare.samples import in_subset, sample_columns
from regloom.prepare.settings import Preparation

FEW_SAMPLES = 30
"""Under this, unrelated genes correlate so strongly by chance that an inferred network gets a weak verdict."""


def too_few_to_infer(inputs: Inputs, preparation: Preparation) -> bool:
    """Whether inference could give only a weak verdict, so that the regulators' activity is the better answer."""
    if isinstance(inputs.expression, GeneTable):
        return True
    expression = oriented(inputs, History())
    count = len(expression.samples)
    if preparation.subset:
        columns = sample_columns(expression, inputs.samples, preparation, History())
        count = len(in_subset(columns, preparation.subset, count))
    return count < FEW_SAMPLES
