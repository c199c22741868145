"""What an activity report says first, and where each of the run's notices belongs."""

import re
from dataclasses import dataclass

from regloom.core.record import Notice, Record
from regloom.core.words import counted, examples
from regloom.figures.activity import words
from regloom.figures.activity.results import ActivityResults, Row
from regloom.regulons.pathways import wording

_SENTENCE_END = re.compile(r"(?<=\.) (?=[A-Z\d])")
"""The space in "are selected. Their targets"."""
_OF_SAMPLES = (
    *("degraded_library", "shallow_library", "probable_swap", "duplicate_samples", "sex_mismatch"),
    *("sex_follows_contrast", "outlying_samples", "samples_sound", "samples_left_out"),
)
_OF_COLUMNS = ("column", "column_caution")
"""The table of the design says the same."""


@dataclass(frozen=True)
class Answer:
    sentences: list[str]
    """Which regulator, which pathway, and what stands behind them."""
    detail: str
    """The rest of the verdict."""


def answer(run: ActivityResults) -> Answer:
    record = run.network.record
    if not run.contrasts:
        return Answer([record.verdict.headline], record.verdict.detail)
    contrast, tables = run.contrast(), run.network.tables
    name = contrast["contrast"]
    pathways, genes = wording.pathway_sentence(tables, name), gene_sentence(run, contrast)
    soundness = _soundness(run)
    sentences = list(
        filter(None, [record.verdict.headline, pathways, "" if pathways and soundness else genes, soundness])
    )
    # The verdict has the sentences about genes and pathways too, which have their own places here.
    told = [pathways, wording.gene_sentence(tables, name, run.fdr), *_SENTENCE_END.split(soundness)]
    endings = tuple(sentence[1:] for sentence in told if sentence)
    rest = [sentence for sentence in _SENTENCE_END.split(record.verdict.detail) if not sentence.endswith(endings)]
    return Answer(sentences, " ".join(rest))


def gene_sentence(run: ActivityResults, contrast: Row) -> str:
    """How many genes go up and down, or nothing where they have no error rate."""
    genes = run.genes(contrast["contrast"]) if run.has("genes") else None
    if genes is None or genes["q_value"].isna().all():
        return ""
    counts, rate = genes["change"].value_counts(), f"at a false discovery rate of {run.fdr:.3g}"
    up, down, tested = counts.get("up", 0), counts.get("down", 0), counted(int(genes["q_value"].count()), "gene")
    if not up + down:
        return f"None of the {tested} changes {rate}."
    return f"Of {tested}, {counted(up, 'is', 'are')} higher and {down:,} lower {words.higher(contrast)}, {rate}."


def _soundness(run: ActivityResults) -> str:
    if not run.has("quality"):
        return ""
    samples = run.rows("quality")
    flagged = samples[samples["flags"] != ""]
    if not len(flagged):
        said = sorted_notices(run.network.record)["samples"]
        return " ".join(one.message for one in said if one.code == "samples_sound" or one.level == "warning")
    named = examples(f"{name} ({flags})" for name, flags in zip(flagged["sample"], flagged["flags"], strict=True))
    return f"Of the {len(samples):,} samples, {counted(len(flagged), 'is', 'are')} flagged: {named}."


def sorted_notices(record: Record) -> dict[str, list[Notice]]:
    """Those about the `samples`, the other `warnings`, and the `rest`."""
    places: dict[str, list[Notice]] = {"samples": [], "warnings": [], "rest": []}
    for notice in record.notices:
        if notice.code not in _OF_COLUMNS:
            general = "warnings" if notice.level == "warning" and notice.code != "no_error_rate" else "rest"
            places["samples" if notice.code in _OF_SAMPLES else general].append(notice)
    return places
