"""Sample sheets, with the columns that regloom understands under their standard names."""

import re
from itertools import compress

from regloom.core.errors import InputError
from regloom.core.missing import MISSING_LABELS, is_missing
from regloom.core.record import Notice
from regloom.core.words import counted, listed, quoted
from regloom.io.options import ReadOptions
from regloom.io.readers import geo
from regloom.io.tables import Columns, Names, SampleSheet
from regloom.io.text import names, numbers
from regloom.io.text.delimited import Delimited, headed_by
from regloom.io.text.headings import heading_key, plain
from regloom.io.text.tokenizer import Text
from regloom.io.text.typed import TypedCells
from regloom.io.text.units import TIME_UNIT

_UNIT = f"{TIME_UNIT}|s"
_STANDARD = {
    "series": r"(time)?(series|course)(id|name)?|culture(id)?|trajectory",
    "time": rf"(sampling|collection)?time(points?)?(in)?({_UNIT})?|minutes?|hours?|days?|hpi|dpi",
    "replicate": r"(bio|biological)?rep(licate)?s?(id|no|number)?|repeat",
    "condition": r"conditions?(id)?|cond",
    "batch": r"batch(id|no|number)?",
    "deleted_genes": r"(deleted|knockout|knockedout|ko)genes?|deletions?|deleted|knockouts?",
    "overexpressed_genes": r"(overexpressed|overexpression|oe)genes?|overexpressed|overexpressions?",
    "perturbation_on": r"perturbationon",
}
"""Each standard column with its plain headings, as of 'Time point (h)' or 'Bio rep'."""
STANDARD = "|".join(_STANDARD.values())
CONDITION_PARTS = r"(sample|experimental|treatment)?group|treatment|genotype|strain"
"""Columns that together make the condition where none is headed so, as 'genotype' with 'treatment'."""
_is_header = headed_by(STANDARD, CONDITION_PARTS, names.SAMPLE, names.NAME)
_ALLELES = re.compile(r"(?:([a-z])/?\1)+", re.IGNORECASE)
"""As in 'Aa' or 'A/a'."""


def read(text: Text, options: ReadOptions) -> SampleSheet:
    if geo.is_series_matrix(text) and (accessions := geo.accessions(text)):
        return SampleSheet(accessions, *standard_columns(geo.annotations(text, len(accessions))))
    table = _table(text, options)
    content = table.content()
    cells = dict(zip(content, table.columns(content), strict=True))
    key = table.named(options.id_column) if options.id_column else _sample_column(table, cells)
    if key is None:
        samples = tuple(f"sample_{number + 1}" for number in range(len(cells[content[0]])))
    else:
        samples = cells.pop(key, ()) or table.columns([key])[0]
        table.settle(id_column=table.headings[key])
    if not any(samples):
        raise InputError(f"Column {quoted(table.headings[key or 0])} names no sample.")
    if unnamed := samples.count(""):
        table.tell("unnamed_samples", f"{counted(unnamed, 'row')} without a sample name had to be left out.", warn=True)
        cells = {index: tuple(compress(column, samples)) for index, column in cells.items()}
        samples = tuple(filter(None, samples))
    written = {table.headings[index]: column for index, column in cells.items()}
    if not table.has_header and len(written) == 1:
        written = {"condition": next(iter(written.values()))}
        table.tell("no_header", "The sheet has no headings, so its columns were read as sample and condition.")
    columns, notices = standard_columns(_with_series_from_chain(table, samples, cells, written))
    _report_near_twins(table, columns)
    rows = _first_rows(table, samples, columns)
    return SampleSheet(
        tuple(samples[row] for row in rows),
        {name: tuple(column[row] for row in rows) for name, column in columns.items()},
        table.notices + notices,
        understood=table.options,
        choices=table.choices,
    )


def _with_series_from_chain(table: Delimited, samples: Names, cells: dict[int, Names], written: Columns) -> Columns:
    """Inferelator's sheets give no times, but each sample's predecessor and the time since."""
    previous, interval = table.find("prevcol"), table.find("delt")
    if previous is None or interval is None or not cells.keys() >= {previous, interval}:
        return written
    table.tell("series_from_chain", "Series and times were worked out from the columns prevCol and del.t.")
    others = {name: c for name, c in written.items() if plain(name) not in ("ists", "is1stlast", "prevcol", "delt")}
    return _chains(samples, cells[previous], cells[interval]) | others


def _table(text: Text, options: ReadOptions) -> Delimited:
    """The sheet with a row for each sample."""
    section = next((line for line, cells in text.head.items() if re.match(r"\[(\w+_)?Data\]", cells)), None)
    if section and options.skip_lines is None:  # Illumina's sheets have sections, and the samples are in this one.
        options = options.model_copy(update={"skip_lines": section})
    if options.header is None and (rows := turned_rows(text, options)):
        turned = Delimited(TypedCells(rows), ReadOptions(header=True, skip_lines=0), _is_header)
        turned.options = options
        turned.tell("samples_in_columns", "The sheet was read with a column for each sample.")
        return turned
    table = Delimited(text, options.model_copy(update={"header": options.header is not False}), _is_header)
    if options.header is not None or table.find(STANDARD, CONDITION_PARTS) is not None:
        return table
    # A first row is data if one of its cells recurs below it.
    recurs = any(heading and heading in table.first_cells(index) for index, heading in enumerate(table.written))
    return Delimited(text, options.model_copy(update={"header": False}), _is_header) if recurs else table


def turned_rows(text: Text, options: ReadOptions) -> list[Names] | None:
    """The rows of a sheet that has a column for each sample and a row for each factor, turned to the usual way."""
    table = Delimited(text, options.model_copy(update={"header": False}), lambda row, below: False)
    if not 1 < len(table.sample) <= 100 or table.width < 3:
        return None
    is_factor = re.compile(f"{STANDARD}|{CONDITION_PARTS}").fullmatch
    is_heading = re.compile(f"{STANDARD}|{CONDITION_PARTS}|{names.SAMPLE}").fullmatch
    labels = _label_column(table)
    # What stands before the labels numbers or groups the rows.
    order = [labels, *(range(labels) if labels == table.width - 1 else range(labels + 1, table.width))]
    (corner, *samples), *factors = ([row[index] for index in order] for row in table.sample)
    if not all(samples) or any(is_heading(heading_key(cell)) for cell in (*samples, *factors[0][1:])):
        return None
    known = any(is_factor(heading_key(row[0])) for row in factors)
    # Under headings of the user's own, a factor is known by its few levels.
    repeating = len(set(samples)) == len(samples) and all(2 * len(set(row[1:])) <= len(samples) for row in factors)
    if not (known or (repeating and len(samples) > len(factors) + 1)):
        return None
    first, *others = table.columns(order)
    named = is_factor(heading_key(corner)) or any(re.fullmatch(names.SAMPLE, heading_key(cell)) for cell in first)
    return [first if named else ("sample", *first[1:]), *others]


def _label_column(table: Delimited) -> int:
    """If the rows are factors, the column that names them. That is the first, unless another's words tell."""
    is_label = re.compile(f"{STANDARD}|{CONDITION_PARTS}|sample(id|name)?s?").fullmatch

    def evidence(index: int) -> int:
        corner, *below = keys = [heading_key(cell) for cell in table.first_cells(index)]
        if len(set(keys)) < len(keys) or (re.fullmatch(f"{STANDARD}|{CONDITION_PARTS}", corner) and index):
            return 0
        return sum(bool(is_label(key)) for key in below) + bool(re.fullmatch("factors?|variables?", corner))

    return max((0, 1, 2, table.width - 1), key=evidence)


def standard_columns(written: Columns) -> tuple[Columns, tuple[Notice, ...]]:
    standard: dict[str, str] = {}
    for name, pattern in _STANDARD.items():
        fits = [heading for heading in written if re.fullmatch(pattern, heading_key(heading))]
        if fits:
            standard[min(fits, key=lambda heading: (heading != name, plain(heading) != plain(name)))] = name
    columns = {}
    for heading, cells in written.items():
        if heading in standard:
            cells = tuple("" if cell.lower() in MISSING_LABELS or cell == "-" else cell for cell in cells)
        columns[standard.get(heading, heading)] = (
            _with_unit(heading, cells, written) if standard.get(heading) == "time" else cells
        )
    said = [f"{quoted(heading)} as {name}" for heading, name in standard.items() if plain(heading) != plain(name)]
    parts = [heading for heading in written if re.fullmatch(CONDITION_PARTS, heading_key(heading))]
    if parts and "condition" not in columns:
        rows = zip(*(written[heading] for heading in parts), strict=True)
        columns["condition"] = tuple(" / ".join(filter(None, row)) for row in rows)
        said.append(f"{' with '.join(map(quoted, parts))} as condition")
    return columns, (Notice(code="columns_understood", message=f"Read {', '.join(said)}."),) if said else ()


def label(cell: str) -> str:
    """A cell as a category. Spacing and case do not make another one, except in genotypes such as AA, Aa and aa."""
    text = " ".join(word if _ALLELES.fullmatch(word) else word.casefold() for word in cell.split())
    return "" if text in MISSING_LABELS else text


def _report_near_twins(table: Delimited, columns: Columns) -> None:
    for name in ("condition", "batch", "series"):
        spellings: dict[str, list[str]] = {}
        for cell in dict.fromkeys(columns.get(name, ())):
            spellings.setdefault(re.sub(r"[\s_]+|\.$", "", cell.casefold()), []).append(cell)
        twins = [cells for cells in spellings.values() if len(cells) > 1]
        if apart := next((cells for cells in twins if len(set(map(label, cells))) > 1), None):
            message = f"Under {name}, {listed(apart)} count as different. If they mean the same, spell them alike."
            table.tell("similar_labels", message, warn=True)
        elif twins:
            table.tell("labels_merged", f"Under {name}, {listed(twins[0])} count as the same.")


def _with_unit(heading: str, times: Names, written: Columns) -> Names:
    """'15' is '15 min' under 'Time (min)', or beside a column of units."""
    for name, units in written.items():
        if re.fullmatch("(unit)?(time)?units?", plain(name)) and all(re.fullmatch(f"(?i){_UNIT}|", u) for u in units):
            both = zip(times, units, strict=True)
            return tuple(f"{time} {unit}".strip() if numbers.is_number(time) else time for time, unit in both)
    unit = re.fullmatch(rf"(?:\w*time(?:points?)?(?:in)?)?({_UNIT})", plain(heading))
    if not unit or plain(heading).endswith(("times", "timepoints")):
        return times
    return tuple(f"{time} {unit[1].removesuffix('pi')}" if numbers.is_number(time) else time for time in times)


def _sample_column(table: Delimited, cells: dict[int, Names]) -> int | None:
    """None for DREAM5's chip features, which go by their order."""
    named = table.find("sample", "sample(id|name)|condname")
    if named is not None:
        return named
    if {"experiment", "perturbations", "deletedgenes"} <= set(table.keys):
        return None
    distinct = [
        index
        for index, column in cells.items()
        if len(set(column)) == len(column) and not all(map(numbers.is_fraction, column))
    ]
    others = [index for index in range(table.width) if index not in distinct]
    found = table.find("", names.SAMPLE, names.NAME, besides=others)
    if found is None:
        found = next((index for index in distinct if not re.fullmatch(STANDARD, table.keys[index])), None)
    if found is None and 0 not in cells:
        return 0
    if found is None:
        raise InputError(
            f"No column names each sample once. Its columns are {listed(table.headings, 12)}. Call one 'sample'."
        )
    if table.has_header and table.find(STANDARD, CONDITION_PARTS, names.SAMPLE, names.NAME, "") is None:
        message = f"The first row ({listed(table.headings)}) was read as headings, but none is a standard one such as"
        table.tell("unknown_headings", f"{message} sample, condition or time.", warn=True)
    return found


def _first_rows(table: Delimited, samples: Names, columns: Columns) -> list[int]:
    """A sample may be listed again, for another lane or series, as long as its design is the same."""
    first: dict[str, int] = {}
    design = {name: column for name, column in columns.items() if name in _STANDARD}
    for row, sample in enumerate(samples):
        earlier = first.setdefault(sample, row)
        for name, column in design.items():
            if column[row] != column[earlier]:
                raise InputError(
                    f"Sample {quoted(sample)} is listed twice, with {name} {quoted(column[earlier])} and "
                    f"{quoted(column[row])}. Give each sample one row."
                )
    if repeated := dict.fromkeys(sample for row, sample in enumerate(samples) if first[sample] != row):
        table.tell(
            "repeated_samples", f"Samples are listed more than once, and their first rows are used: {listed(repeated)}."
        )
    return list(first.values())


def _chains(samples: Names, previous: Names, intervals: Names) -> dict[str, Names]:
    """Inferelator names each sample's predecessor and the time since. Where a chain forks, a new series starts."""
    followers: dict[str, dict[str, float]] = {}
    known = set(samples)
    for sample, before, interval in zip(samples, previous, intervals, strict=True):
        if before in known:
            if not re.fullmatch(r"[0-9]+([.,][0-9]*)?", interval):
                raise InputError(
                    f"Sample {quoted(sample)} follows {quoted(before)}, but its del.t is {quoted(interval)}."
                )
            followers.setdefault(before, {})[sample] = float(interval.replace(",", "."))
        elif not is_missing(before):
            raise InputError(f"Sample {quoted(sample)} follows {quoted(before)}, which is not in the sheet.")
    following = {sample for after in followers.values() for sample in after}
    waiting = [(sample, sample, 0.0) for sample in followers if sample not in following]
    placed: dict[str, tuple[str, str]] = {}
    while waiting:
        sample, series, time = waiting.pop()
        if sample not in placed:
            placed[sample] = (series, f"{time:.12g}")
            branches = sorted(followers.get(sample, {}).items())
            waiting += [(after, after if rank else series, time + step) for rank, (after, step) in enumerate(branches)]
    if circle := sorted(following - placed.keys()):
        raise InputError(f"The column prevCol goes round in a circle at {listed(circle)}.")
    series_column, time_column = zip(*(placed.get(sample, ("", "")) for sample in samples), strict=True)
    return {"series": series_column, "time": time_column}
