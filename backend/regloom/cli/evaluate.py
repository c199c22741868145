"""`regloom evaluate`: score an edge table against a known network."""

import argparse
from pathlib import Path
from typing import cast

from regloom.analysis.evaluation import Accuracy, Evaluation, EvaluationSettings, evaluate
from regloom.analysis.importing import imported
from regloom.analysis.indexed import IndexedNetwork
from regloom.cli.arguments import add_flags, given_flags, typed
from regloom.cli.progress import notice_line, progress_bar
from regloom.core.stages import READING, begin_stage
from regloom.core.validation import validated
from regloom.io.options import ReadOptions
from regloom.io.reading import read, read_edges, read_reference
from regloom.io.tables import Prior

_READING_FLAGS = ("regulators_in", "pair_columns", "score_column", "sheet")


def configure(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("edges", type=Path, metavar="EDGES.tsv", help="a ranking from regloom or another tool")
    parser.add_argument("reference", type=Path, metavar="REFERENCE", help="the known edges, as a list or a matrix")
    parser.add_argument(
        "--exclude", type=Path, metavar="FILE", help="edges that count neither as right nor as wrong, such as a prior"
    )
    add_flags(parser, EvaluationSettings, EvaluationSettings.model_fields)
    reading = parser.add_argument_group("reading the reference")
    add_flags(reading, ReadOptions, _READING_FLAGS)
    parser.add_argument("--json", action="store_true", help="print everything as JSON, with the curves")


def run(args: argparse.Namespace) -> None:
    flags = typed(EvaluationSettings, given_flags(args, EvaluationSettings.model_fields))
    settings = validated(EvaluationSettings, flags, "evaluate")
    reading = validated(ReadOptions, typed(ReadOptions, given_flags(args, _READING_FLAGS)), "reading")
    with progress_bar("evaluate", stage=READING):
        network, reference = imported(read_edges(args.edges)), read_reference(args.reference, reading)
        exclude = cast(Prior, read(args.exclude, "prior")) if args.exclude else None
        begin_stage("Scoring the ranking")
        result = evaluate(IndexedNetwork(network), reference, settings, exclude)
    result = result.model_copy(update={"notices": [*network.record.notices, *result.notices]})
    print(result.model_dump_json(indent=2) if args.json else _table(result))


def _table(result: Evaluation) -> str:
    rows: list[tuple[str, Accuracy]] = [("ranking", result)]
    rows += [(f"  {member.method}", member) for member in result.members]
    rows.append(("chance", Accuracy(aupr=result.chance, auroc=0.5, early_precision=result.chance)))
    width = max(len(name) for name, _ in rows)
    lines = [f"{'':{width}}    AUPR   AUROC  early precision"]
    lines += [f"{name:{width}}  {row.aupr:.4f}  {row.auroc:.4f}  {row.early_precision:.4f}" for name, row in rows]
    other = "all" if result.scored.rule == "known" else "known"
    lines += [
        "",
        f"Scored: {result.scored.description}",
        f"With --pairs {other}, AUPR is {result.other_rule.aupr:.4f}.",
    ]
    if selected := result.selected:
        lines.append(
            f"Selected: {selected.correct:,} of {selected.pairs:,} scored pairs are known "
            f"(precision {selected.precision:.3f}, recall {selected.recall:.3f})."
        )
    return "\n".join(lines + [notice_line(notice) for notice in result.notices])
