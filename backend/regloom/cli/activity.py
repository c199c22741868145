"""`regloom activity`: from a matrix and a prior to the regulators that change."""

import argparse
import sys
from collections.abc import Iterator
from pathlib import Path
from typing import Any, get_args

import pandas as pd

from regloom.api.activity import SUFFIXES, Activity
from regloom.api.reruns import read_design
from regloom.cli.arguments import (
    add_flags,
    add_input_flags,
    add_preparation_flags,
    add_reading_flags,
    add_threads_flag,
    given_flags,
    given_inputs,
    given_preparation,
    given_reading,
    input_paths,
    typed,
)
from regloom.cli.notes import activity_notes
from regloom.cli.outputs import dry_run, write_record
from regloom.cli.progress import progress_bar, tell_beside_bar, writing_bar
from regloom.core.design_spec import Role
from regloom.core.errors import InputError
from regloom.core.words import counted, shortened
from regloom.io import writers
from regloom.io.output_files import check_outputs, format_of, write_file
from regloom.pipeline.goals import parse_options
from regloom.pipeline.loading import Sources
from regloom.prepare.inputs import Inputs
from regloom.regulons.comparisons import UnsupportedContrast
from regloom.regulons.pathways.wording import pathway_sentence
from regloom.regulons.settings import METHOD, PREPARATION_USED, ActivitySettings

_SETTINGS = [
    name for name in ActivitySettings.model_fields if name not in ("contrasts", "signatures", "design", "roles", "spec")
]
_TABLES = {
    "per_sample": "each regulator's activity in each sample or cell",
    "quality": "each bulk sample's depth, genes detected, correlation, principal components and flags",
    "genes": "each gene's fold change and moderated t",
    "pathways": "the score of each pathway or gene set, from --gene-sets or --resources",
    "timing": "onsets and peaks, in a time course or along pseudotime",
    "time_course": "activities over time or pseudotime",
}
_SHOWN_CONTRASTS, _SHOWN_REGULATORS = 12, 6


class _WithoutInput(Activity):
    """Only an h5ad output holds the input's matrix, so a run for any other need not keep a copy of it."""

    @staticmethod
    def _kept_input(sources: Sources, inputs: Inputs) -> None:
        return None


def configure(parser: argparse.ArgumentParser) -> None:
    parser.usage = "%(prog)s INPUT --prior FILE -o ACTIVITY.tsv [options]"
    add = parser.add_argument
    add(
        "expression",
        type=Path,
        metavar="INPUT",
        help="a matrix of samples or cells, or a table of differential expression",
    )
    add(
        "-o",
        "--output",
        type=Path,
        metavar="OUT",
        help="the activity table (.tsv, .csv, or - to print it), .xlsx for every table, or .h5ad for the input with "
        "the results added",
    )
    add_input_flags(parser, "activity")
    add(
        "--contrast",
        action="append",
        default=[],
        metavar="COLUMN:CASE:CONTROL",
        help="repeat it for several; join two with * for their interaction (default: the obvious ones)",
    )
    add("--design", metavar="FORMULA", help="the model, such as '~ donor + age + group' (default: from the columns)")
    add(
        "--role",
        action="append",
        default=[],
        metavar="COLUMN=ROLE",
        help=f"what to do with a sample column: {', '.join(get_args(Role))}; repeat it for several",
    )
    add("--spec", type=Path, metavar="FILE.json", help="run the design in this record, or in this edited copy of it")
    add("--signatures", action="store_true", help="each column of the matrix is a finished contrast")
    add_flags(parser, ActivitySettings, _SETTINGS)
    add("--seed", type=int, metavar="N", help="for the intervals of onsets and peaks (default: 0)")
    add_threads_flag(parser)
    add("--dry-run", action="store_true", help="show the preparation and the contrasts, and stop")
    add("-q", "--quiet", action="store_true", help="print only errors")
    add = parser.add_argument_group("further outputs").add_argument
    for name, meaning in _TABLES.items():
        add(f"--{name.replace('_', '-')}", type=Path, metavar="FILE", help=meaning)
    add("--network", type=Path, metavar="FILE", help="the selected regulators with their leading targets, as edges")
    add("--regulons", type=Path, metavar="FILE.gmt", help="the known targets that were used, as gene sets")
    add("--report", type=Path, metavar="FILE.html", help="one page with the figures and the methods")
    add("--title", metavar="TEXT", help="the report's title (default: from the input's name)")
    add("--record", type=Path, metavar="RUN.json", help="inputs, steps, settings and notices")
    add_reading_flags(parser, "For the matrix. For the prior, write --read prior.pair_columns=A,B.")
    add_preparation_flags(parser, PREPARATION_USED)


def run(args: argparse.Namespace) -> None:
    settings = typed(ActivitySettings, given_flags(args, _SETTINGS)) | _given_design(args)
    settings |= {"contrasts": args.contrast, "signatures": args.signatures}
    options: dict[str, Any] = {
        "settings": settings,
        "preparation": given_preparation(args, PREPARATION_USED),
        "seed": args.seed,
    }
    sources, reading = given_inputs(args, "activity"), given_reading(args)
    if not sources.keys() & {"prior", "evidence", "gene_sets", "resources"}:
        raise InputError(
            "Activity needs the regulators' targets. Add --resources human (or another organism), which fetches them, "
            "or give your own as --prior FILE or --evidence FILE."
        )
    if args.dry_run:
        dry_run(sources, reading, parse_options(method=METHOD, **options), quiet=args.quiet)
        return
    if args.output is None and args.report and args.report.suffix.lower() == ".html":  # The report alone will do.
        args.output, args.report = args.report, None
    tables = given_flags(args, _TABLES)
    _check(args, tables)
    kind = Activity if format_of(args.output, SUFFIXES) == "h5ad" else _WithoutInput
    with progress_bar(METHOD, quiet=args.quiet) as progress:

        def score(**changes: Any) -> Activity:
            chosen: dict[str, Any] = {**options, "settings": settings | changes}
            return kind.run(sources, reading, parse_options(method=METHOD, **chosen), args.threads, progress)

        try:
            result = score()
        except UnsupportedContrast as error:
            if _needs_contrast(args):
                raise
            if not args.quiet:
                tell_beside_bar(f"warning: No contrast is made. {error}")
            result = score(contrasts=["none"])
    with writing_bar(METHOD, args.output, quiet=args.quiet):
        _write(result, args, tables)
    if not args.quiet:
        print(*_summary(result, args.output), sep="\n", file=sys.stderr)


def _needs_contrast(args: argparse.Namespace) -> bool:
    """An h5ad file needs none, so a contrast that nobody asked for cannot stand in its way."""
    is_asked = args.contrast or args.by or any(_given_design(args).values())
    return bool(is_asked or args.output.suffix.lower() != ".h5ad")


def _given_design(args: argparse.Namespace) -> dict[str, Any]:
    """A heading may hold an equals sign, and a role never does."""
    roles = dict(pair.rpartition("=")[::2] for pair in args.role)
    if "" in roles:
        raise InputError("Write --role as COLUMN=ROLE, such as --role purity=covariate.")
    return {
        "design": args.design,
        "roles": {column.strip(): role.strip().lower() for column, role in roles.items()},
        "spec": read_design(args.spec) if args.spec else None,
    }


def _check(args: argparse.Namespace, tables: dict[str, Path]) -> None:
    if args.output is None:
        raise InputError("Say where to write the activities: -o ACTIVITY.tsv, -o DATA.h5ad, or -o - to print them.")
    if args.pathways and not (args.gene_sets or args.resources):
        raise InputError("--pathways needs sets to score. Add --gene-sets FILE, or --resources human (or mouse).")
    if args.title and not args.report and not _is_report(args.output):
        raise InputError("--title is the report's title. Add --report FILE.html.")
    outputs = [(args.output, SUFFIXES), (args.network, writers.SUFFIXES), (args.regulons, ("gmt",))]
    outputs += [(args.report, ()), (args.record, ()), *((path, writers.TABLE_SUFFIXES) for path in tables.values())]
    check_outputs(outputs, input_paths(args))


def _write(result: Activity, args: argparse.Namespace, tables: dict[str, Path]) -> None:
    network = result.network
    if lacking := [name for name in tables if name not in network.tables]:
        raise InputError(
            f"This input gives no --{lacking[0].replace('_', '-')} table, which holds {_TABLES[lacking[0]]}."
        )
    if (
        not len(network.tables["activity"])
        and format_of(args.output, SUFFIXES) in writers.TABLE_SUFFIXES
        and not tables
    ):
        columns = ", ".join(
            shortened(name) for name in network.tables["samples"].names[1:20] if "embedding_" not in name
        )
        raise InputError(
            "There is nothing to compare. Give --contrast COLUMN:CASE:CONTROL or --by COLUMN"
            + (f" (the columns are {columns})" if columns else ", with a sample sheet (--samples)")
            + ". For each sample's own activities, use --per-sample or -o DATA.h5ad. If the columns are finished "
            "contrasts, add --signatures."
        )
    if str(args.output) == "-":
        sys.stdout.buffer.writelines(writers.stream_table(result.table))
    elif not _is_report(args.output):
        result.write(args.output)
    for name, path in tables.items():
        writers.save_table(network.tables[name].read_only_frame, path)
    for path in filter(None, (args.network, args.regulons)):
        writers.save(network, path)
    for path in filter(None, (args.report, args.output if _is_report(args.output) else None)):
        write_file(path, [result.report(args.title or f"Regulator activity in {args.expression.name}").encode()])
    if args.record:
        write_record(result.record, args.record, input_paths(args))


def _is_report(output: Path) -> bool:
    return format_of(output, SUFFIXES) == "html"


def _summary(result: Activity, output: Path) -> Iterator[str]:
    record = result.record
    yield from (*activity_notes(record), record.verdict.headline, record.verdict.detail)
    table, contrasts = result.network.tables["activity"], result.network.tables["contrasts"]["contrast"].tolist()
    shown = table.take(table.rows({"contrast": contrasts[:_SHOWN_CONTRASTS]})).frame
    for name, rows in shown.groupby("contrast", sort=False):
        yield f"  {shortened(str(name))}: {_best_regulators(rows)}"
        # The verdict has already named the pathways of a lone contrast.
        if len(contrasts) > 1 and (pathways := pathway_sentence(result.network.tables, str(name))):
            yield f"    {pathways}"
    if str(output) != "-":
        yield f"Wrote {counted(record.regulators, 'regulator')} to {output}."


def _best_regulators(rows: pd.DataFrame) -> str:
    selected = rows[rows["selected"]]
    best = (selected if len(selected) else rows).head(_SHOWN_REGULATORS)
    scores = zip(best["regulator"], best["score"], strict=True)
    names = ", ".join(f"{shortened(regulator)} ({score:+.1f})" for regulator, score in scores)
    return f"{names}; {len(selected):,} selected" if rows["q_value"].notna().any() else names
