"""A run's record as a paragraph for a paper, and as the command that repeats it."""

import re
import shlex

from regloom.core.context import DEFAULT_SEED
from regloom.core.record import InputFile, Record
from regloom.core.roles import ROLES
from regloom.core.words import counted, joined
from regloom.pipeline.commands import input_words
from regloom.pipeline.goals import METHODS, goal_of

_SIZE_FACTORS = (
    "Anders S, Huber W (2010). Differential expression analysis for sequence count data. Genome Biol 11:R106."
)
_SOURCED = {
    "id_map": "Gene symbols and synonyms",
    "regulators": "The regulators",
    "prior": "Known edges",
    "evidence": "Further possible targets",
    "gene_sets": "Pathways and gene sets",
    "orthologs": "Orthologs",
}


def methods_paragraph(record: Record) -> str:
    """The preparation, the method and the selection, as they ran."""
    steps = [step for step in record.steps if step.name != "read"]
    sentences = []
    if steps:
        first = record.steps[0]
        done = "; ".join(step.description[0].lower() + step.description[1:].rstrip(".") for step in steps)
        sentences.append(
            f"Starting from {counted(first.genes, 'row')} and {counted(first.samples, 'sample')}, we {done}."
        )
    return " ".join([*sentences, *goal_of(record.method).describe(record)])


def source_sentences(record: Record) -> list[str]:
    """Where the known edges came from, and any other input that is a public resource."""
    sentences = []
    for role, what in _SOURCED.items():
        files = [file for file in record.inputs if file.role == role and (file.resource or ROLES[role].several)]
        sentences += [f"{what} were taken from {joined(list(map(_source, files)))}."] if files else []
    return sentences + [notice.message for notice in record.notices if notice.code == "translated"]


def _source(file: InputFile) -> str:
    if not (resource := file.resource):
        return file.name
    author, year = resource.citation.split(" (", 1)
    through = f", through orthologs of {resource.orthologs_of} genes" if resource.orthologs_of else ""
    paper = f"{re.sub(r' [A-Z]+ et al', ' et al', author)} {year[:4]}"
    whose = "" if resource.name.endswith("-orthologs") else f" for {resource.organism}{through}"
    return f"{resource.title}{whose} ({paper}; downloaded on {resource.date})"


def citations(record: Record) -> tuple[str, ...]:
    """The papers behind what ran: the method's, then those of the preparation and the resources."""
    cited = goal_of(record.method).cite(record) if record.method in METHODS else []
    cited += [_SIZE_FACTORS for step in record.steps if step.name == "depth" and "size factors" in step.description]
    cited += dict.fromkeys(file.resource.citation for file in record.inputs if file.resource)
    return tuple(dict.fromkeys(cited))


def command_line(record: Record) -> str:
    """The command for this run, or "" for a network that was imported or combined."""
    if record.method not in METHODS or not any(file.role == "expression" for file in record.inputs):
        return ""
    goal, (matrix, *other_inputs) = goal_of(record.method), input_words(record)
    seed = ["--seed", str(record.seed)] if record.seed != DEFAULT_SEED else []
    return shlex.join(["regloom", goal.name, matrix, *goal.arguments(record), *other_inputs, *seed])
