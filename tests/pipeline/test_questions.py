from regloom.pipeline.loading import load_inputs
from regloom.pipeline.questions import answerable
from regloom.prepare.settings import Preparation
from regloom.resources.example import write_example


def test_cells_in_a_plain_table_are_offered_the_questions_of_cells(tmp_path):
    found = answerable(load_inputs(write_example(tmp_path, "cells"), {}), Preparation())
    assert [one.name for one in found] == ["response", "cell_types", "network"]
    assert found[0].settings == {"contrasts": ["condition"], "by": "cell_type"}
