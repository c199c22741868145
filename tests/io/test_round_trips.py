"""Generated tables, saved in every way, come back as they were."""

import csv
import io

import numpy as np
from hypothesis import Phase, assume, given, settings
from hypothesis import strategies as st

from support.readers import read_expression, read_interactions, read_reference, read_regulators, read_samples

NAMES = st.one_of(
    st.sampled_from(["NA", "nan", "0012", "2310009E13", "7157", "TRUE"]),
    st.from_regex(r"[A-Zéµ][0-9][a-zé0-9 ,;'\"|.-]{0,6}[a-z0-9]", fullmatch=True),
)
NUMBERS = st.one_of(st.floats(allow_infinity=False), st.integers(0, 10**6).map(float))
SAVING = st.fixed_dictionaries(
    {
        "encoding": st.sampled_from(["utf-8", "utf-8-sig", "utf-16", "cp1252"]),
        "delimiter": st.sampled_from("\t,;| "),
        "quoting": st.sampled_from([csv.QUOTE_MINIMAL, csv.QUOTE_ALL]),
        "lineterminator": st.sampled_from(["\n", "\r\n", "\r"]),
    }
)
without_shrinking = settings(phases=[Phase.generate])  # Shrinking a failure takes minutes.


def saved(rows, encoding, **dialect):
    file = io.StringIO()
    csv.writer(file, **dialect).writerows(rows)
    return file.getvalue().encode(encoding)


@without_shrinking
@given(
    genes=st.lists(NAMES, min_size=2, max_size=8),
    samples=st.lists(NAMES, min_size=2, max_size=6, unique=True),
    saving=SAVING,
    flip=st.booleans(),
    comma=st.booleans(),
    data=st.data(),
)
def test_matrices(genes, samples, saving, flip, comma, data):
    # With commas in both its names and its numbers, a file separated by spaces is refused as a broken CSV.
    assume(not (comma and saving["delimiter"] == " " and "," in "".join(genes + samples)))
    size = len(genes) * len(samples)
    values = np.reshape([0.5, *data.draw(st.lists(NUMBERS, min_size=size - 1, max_size=size - 1))], (len(genes), -1))
    cells = [[repr(value).replace(".", "," if comma else ".") for value in row] for row in values.tolist()]
    rows = [["sample" if flip else "gene", *samples], *([gene, *row] for gene, row in zip(genes, cells, strict=True))]
    found = read_expression(saved(zip(*rows, strict=True) if flip else rows, **saving))
    assume(found.layout.orientation_certain)  # A gene that happens to be called S01 leaves it open, with a warning.
    assert (found.genes, found.samples) == (tuple(genes), tuple(samples))
    np.testing.assert_array_equal(found.values, values)


@without_shrinking
@given(names=st.lists(NAMES, min_size=4, max_size=9, unique=True), saving=SAVING)
def test_tables_of_names(names, saving):
    first, second = tuple(names[:-1]), tuple(names[1:])

    def headed(*headings):
        return saved([headings, *zip(first, second, strict=True)], **saving)

    sheet = read_samples(headed("sample", "note"))
    assert (sheet.samples, sheet.columns["note"]) == (first, second)
    reference = read_reference(headed("regulator", "target"))
    assert (reference.regulators, reference.targets) == (first, second)
    interactions = read_interactions(headed("protein_a", "protein_b"))
    assert (set(interactions.proteins), len(interactions.first)) == (set(names), len(first))
    assert read_regulators(headed("symbol", "family")).genes == first
