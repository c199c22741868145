"""Sheets as people leave them: with notes, stray cells and other sheets around the table."""

import datetime
import io
import zipfile

import numpy as np
import pytest
import xlsxwriter

from regloom.core.errors import InputError
from regloom.io.options import ReadOptions
from regloom.io.tables import ChoiceNeeded
from support.readers import read_expression
from support.specimens import GENES, SAMPLES, VALUES, matrix_rows, open_document, table, workbook, zipped

LONG = [("gene", "a", "b"), *((f"G{n}", n, 0.5) for n in range(400))]


def read(data, **options):
    return read_expression(data, ReadOptions(**options))


def with_stray(cell, value, sheet="data"):
    data = io.BytesIO()
    with xlsxwriter.Workbook(data, {"in_memory": True}) as book:
        sheets = {name: book.add_worksheet(name) for name in ("other", "data")}
        for number, row in enumerate(LONG):
            sheets["data"].write_row(number, 0, row)
        sheets[sheet].write("A1", "gene")
        sheets[sheet].write(cell, value, book.add_format({"bg_color": "red"}))
    return data.getvalue()


def test_ids_stay_whole_and_dates_are_reported():
    found = read(
        workbook({"a": [("gene", "a", "b"), (7157, 1, 2), (datetime.date(2024, 9, 2), 3, 4), ("1-Mar", 5, 6)]})
    )
    assert found.genes == ("7157", "2024-09-02", "1-Mar")
    assert "date_names" in {notice.code for notice in found.notices}


def test_numbers_are_not_mistaken_for_text_with_thousands():
    values = np.arange(1001, 1061).reshape(30, 2) / 1000
    values[0] = 12, 250
    rows = [("gene", "a", "b"), *((f"G{n}", *row) for n, row in enumerate(values.tolist()))]
    np.testing.assert_array_equal(read(workbook({"a": rows})).values, values)
    assert read(workbook({"a": [*rows, ("typed", "1,5", "2,25")]})).values[-2:].tolist() == [[1.059, 1.06], [1.5, 2.25]]


def test_a_csv_file_that_was_pasted_into_one_column():
    found = read(workbook({"a": [(",".join(map(str, row)),) for row in matrix_rows()]}))
    np.testing.assert_array_equal(found.values, VALUES)


def test_the_only_matrix_is_read_and_several_are_listed():
    others = {"rates": [("gene", "half_life"), ("A", 1.5), ("B", 2)], "settings": [("name", "value"), ("alpha", 0.05)]}
    found = read(workbook(others | {"counts": matrix_rows(), "empty": []}))
    assert (found.samples, found.choices.sheets) == (SAMPLES, ("rates", "settings", "counts"))
    book = workbook(others | {"counts": LONG, "tpm": matrix_rows()})
    with pytest.raises(ChoiceNeeded, match="several matrices: 'counts', 'tpm'") as refusal:
        read(book)
    assert "tpm" in refusal.value.choices.sheets
    assert read(book, sheet="TPM").genes == GENES
    with pytest.raises(InputError, match=r"no sheet 'third'\. It has 'rates', 'settings'"):
        read(book, sheet="third")


@pytest.mark.parametrize("cell", ["Z5", "D5", "Z300", "H1"])
@pytest.mark.parametrize("value", [3.5, "check this"])
def test_a_stray_cell_beside_the_table_is_named_and_is_no_sample(cell, value):
    found = read(with_stray(cell, value))
    assert (found.samples, len(found.genes), found.identifiers) == (("a", "b"), 400, {})
    assert cell == "H1" or any(f"'{cell}'" in notice.message for notice in found.notices)


def test_so_it_is_in_the_csv_of_that_sheet():
    found = read(table([(*row, "", 7 if row[0] == "G3" else "") for row in LONG], ","))
    assert found.samples == ("a", "b")
    assert "'E5'" in found.notices[0].message


@pytest.mark.parametrize(("value", "sheet"), [(None, "data"), ("x", "other")])
def test_a_far_cell_that_is_only_coloured_or_on_another_sheet_does_no_harm(value, sheet):
    assert read(with_stray("XFD1048576", value, sheet)).values.shape == (400, 2)


def test_a_far_filled_cell_is_refused_by_name_before_it_is_loaded():
    with pytest.raises(InputError, match="Sheet 'data' reaches to XFD1048576"):
        read(with_stray("XFD1048576", 1), sheet="data")
    with zipfile.ZipFile(io.BytesIO(open_document(matrix_rows()))) as archive:
        parts = {name: archive.read(name).decode() for name in archive.namelist()}
    gap = '<table:table-cell table:number-columns-repeated="1023"/>'
    rows = f'<table:table-row table:number-rows-repeated="90000">{gap}</table:table-row>'
    stray = f'<table:table-row>{gap}<table:table-cell office:value-type="float" office:value="1"/></table:table-row>'

    def ending_in(text):
        return zipped(parts | {"content.xml": parts["content.xml"].replace("</table:table>", f"{text}</table:table>")})

    assert read(ending_in(rows)).genes == GENES
    with pytest.raises(InputError, match="Sheet 'Counts' reaches to AMJ90009"):
        read(ending_in(rows + stray))
