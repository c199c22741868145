"""A run's record as a paragraph for a paper, and as the command that repeats it."""

import re
import shlex
from itertools import groupby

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
        done = "; ".join(_as_clause(step.description) for step in steps)
        sentences.append(
            f"Starting from {counted(first.genes, 'row')} and {counted(first.samples, 'sample')}, we {done}."
        )
    return " ".join([*sentences, *goal_of(record.method).describe(record)])


def _as_clause(sentence: str) -> str:
    return sentence[0].lower() + sentence[1:].rstrip(".")


def source_sentences(record: Record) -> list[str]:
    """Where the known edges came from, and any other input that is a public resource."""
    sentences = []
    for role, what in _SOURCED.items():
        files = [file for file in record.inputs if file.role == role and (file.resource or ROLES[role].several)]
        alike = groupby(files, _provenance)
        sources = [
            joined([file.resource.title if file.resource else file.name for file in own]) + said for said, own in alike
        ]
        sentences += [f"{what} were taken from {joined(sources)}."] if files else []
    return sentences + [notice.message for notice in record.notices if notice.code == "translated"]


def _provenance(file: InputFile) -> str:
    """What follows a resource's title. Files from one paper say it once."""
    if not (resource := file.resource):
        return ""
    through = f", through orthologs of {resource.orthologs_of} genes" if resource.orthologs_of else ""
    whose = "" if resource.name.endswith("-orthologs") else f" for {resource.organism}{through}"
    return f"{whose} ({_short_citation(resource.citation)}; downloaded on {resource.date})"


def _short_citation(citation: str) -> str:
    """As "Schubert et al. 2018", from "Schubert M et al. (2018). Perturbation-response genes ..."."""
    authors, from_year = citation.split(" (", 1)
    return f"{re.sub(r' [A-Z]+ et al', ' et al', authors)} {from_year[:4]}"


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
