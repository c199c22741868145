"""A run's record as a paragraph for a paper, and as the command that repeats it."""

import re
import shlex
from collections.abc import Iterator, Mapping
from typing import cast

from pydantic import JsonValue

from regloom.core.context import DEFAULT_MAX_EDGES, DEFAULT_SEED
from regloom.core.record import InputFile, Model, Record
from regloom.core.roles import ROLES, slots
from regloom.core.words import counted, joined
from regloom.engines.registry import ENGINES
from regloom.pipeline import prior_text
from regloom.prepare.settings import Preparation
from regloom.regulons import wording
from regloom.regulons.settings import METHOD as ACTIVITY
from regloom.regulons.settings import PREPARATION_USED, ActivitySettings

_SIZE_FACTORS = (
    "Anders S, Huber W (2010). Differential expression analysis for sequence count data. Genome Biol 11:R106."
)
_BY_COLUMN = {
    "between_groups": "This was judged by t tests of the two genes' dependence in the strata of that design, at the "
    "same false discovery rate, and nothing was selected unless some edge passed at a tenth of that rate.",
    "within_groups": "The method was run again on the residuals from the groups of related samples, and the edges "
    "that only this pass selected were added.",
    "extrapolated": "P-values of scores above all those of the permuted data were extrapolated by an exponential tail.",
}
"""What an edge column shows to have run."""
_SOURCED = {"id_map": "Gene symbols and synonyms", "regulators": "The regulators", "prior": "Known edges"}


def methods_paragraph(record: Record) -> str:
    """The preparation, the method and the selection, as they ran."""
    roles = {file.role: file for file in record.inputs}
    steps = [step for step in record.steps if step.name != "read"]
    sentences = []
    if steps:
        first = record.steps[0]
        done = "; ".join(step.description[0].lower() + step.description[1:].rstrip(".") for step in steps)
        sentences.append(
            f"Starting from {counted(first.genes, 'row')} and {counted(first.samples, 'sample')}, we {done}."
        )
    if record.method == ACTIVITY:
        return " ".join([*sentences, *source_sentences(record), *wording.method_sentences(record)])
    candidates = "every gene" if record.regulators == record.genes else counted(record.regulators, "gene")
    sentences.append(
        f"A network was inferred with regloom {record.version} (seed {record.seed}) from the expression of "
        f"{counted(record.genes, 'gene')} in {counted(record.samples, 'sample')}, allowing {candidates} to regulate."
    )
    if engine := ENGINES.get(record.method):
        sentences.append(engine.describe(_settings(record), record.fitted))
    sentences += [notice.message for notice in record.notices if notice.code == "design"]
    sentences += [sentence for column, sentence in _BY_COLUMN.items() if column in record.columns]
    sentences += source_sentences(record)
    if "prior" in roles:
        sentences += prior_text.methods_sentences(record.fitted)
    if "ppi" in roles:
        unused = any(notice.code == "unused_ppi" for notice in record.notices)
        part = ", and only marked the edges that they list" if unused else ""
        sentences.append(f"Protein interactions were taken from {roles['ppi'].name}{part}.")
    sentences.append(f"Of {counted(record.edges, 'ranked edge')}, {record.selected:,} passed the cut-off.")
    return " ".join(sentences)


def source_sentences(record: Record) -> list[str]:
    """Where the known edges came from, and any other input that is a public resource."""
    sentences = []
    for role, what in _SOURCED.items():
        files = [file for file in record.inputs if file.role == role and (file.resource or role == "prior")]
        sentences += [f"{what} were taken from {joined(list(map(_source, files)))}."] if files else []
    return sentences


def _source(file: InputFile) -> str:
    if not (resource := file.resource):
        return file.name
    author, year = resource.citation.split(" (", 1)
    through = f", through orthologs of {resource.orthologs_of} genes" if resource.orthologs_of else ""
    paper = f"{re.sub(r' [A-Z]+ et al', ' et al', author)} {year[:4]}"
    return f"{resource.title} for {resource.organism}{through} ({paper}; downloaded on {resource.date})"


def citations(record: Record) -> tuple[str, ...]:
    """The papers behind what ran: the method's, then those of the preparation and the resources."""
    engine = ENGINES.get(record.method)
    cited = list(engine.cited(_settings(record), record.fitted)) if engine else []
    cited += wording.cited(record) if record.method == ACTIVITY else []
    cited += [_SIZE_FACTORS for step in record.steps if step.name == "depth" and "size factors" in step.description]
    cited += [file.resource.citation for file in record.inputs if file.resource]
    return tuple(dict.fromkeys(cited))


def command_line(record: Record) -> str:
    """The command for this run, or "" for a network that was imported or combined."""
    if record.method not in (*ENGINES, ACTIVITY) or not any(file.role == "expression" for file in record.inputs):
        return ""
    matrix, *others = input_words(record)
    if record.method == ACTIVITY:
        output = "activity.tsv" if record.fitted["contrasts"] else "activity.h5ad"
        words = ["regloom", "activity", matrix, "-o", output, *others, *_activity_flags(record)]
    else:
        words = ["regloom", "infer", matrix, "-o", "edges.tsv", "--method", record.method, *others]
        for name, value in _changed(ENGINES[record.method].settings, record.settings):
            words += ["--set", f"{name}={_text(value)}"]
    for name, value in _changed(Preparation, record.preparation):
        if record.method == ACTIVITY and name not in PREPARATION_USED:
            continue
        if isinstance(value, dict):
            for column, values in cast(dict[str, list[str]], value).items():
                for wanted in values:
                    words += ["--subset", f"{column}={wanted}"]
        else:
            words.append(f"{_flag(name)}={_text(value)}")
    words += ["--seed", str(record.seed)] if record.seed != DEFAULT_SEED else []
    words += (
        ["--max-edges", str(record.max_edges)]
        if record.max_edges != DEFAULT_MAX_EDGES and record.method != ACTIVITY
        else []
    )
    return shlex.join(words)


def _activity_flags(record: Record) -> Iterator[str]:
    for name, value in _changed(ActivitySettings, record.settings):
        if name == "contrasts" and isinstance(value, list):
            yield from (f"--contrast={contrast}" for contrast in value)
        else:
            yield _flag(name) if value is True else f"{_flag(name)}={_text(value)}"


def _settings(record: Record) -> Model:
    model: type[Model] = ENGINES[record.method].settings
    return model.model_validate({name: value for name, value in record.settings.items() if name in model.model_fields})


def input_words(record: Record) -> list[str]:
    """A command's words for the run's files: the matrix, the other inputs' flags, and the reading options."""
    files = list(slots({name: [file for file in record.inputs if file.role == name] for name in ROLES}))
    words = [word for _, role, file in files for word in (_flag(role.name), _path(file))][1:]
    for slot, _, file in files:
        for name, value in file.options.items():
            words += ["--read", f"{slot}.{name}={_text(value)}"]
    return words


def _changed(model: type[Model], values: Mapping[str, JsonValue]) -> Iterator[tuple[str, JsonValue]]:
    defaults = model().model_dump(mode="json")
    return ((name, value) for name, value in values.items() if value != defaults.get(name))


def _flag(name: str) -> str:
    return "--" + name.replace("_", "-")


def _path(file: InputFile) -> str:
    if file.resource:
        return file.resource.name
    return f"./{file.name}" if file.name.startswith("-") else file.name


def _text(value: JsonValue) -> str:
    if isinstance(value, list):
        return ",".join(map(_text, value))
    return str(value).lower() if value is None or isinstance(value, bool) else str(value)
