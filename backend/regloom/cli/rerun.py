"""`regloom rerun`: repeat a run from its record."""

import argparse
import sys
from pathlib import Path

from regloom.api.activity import Activity
from regloom.api.inference import Inference
from regloom.api.reruns import RESULTS, find_inputs, is_other_release, read_record, rerun, usual_folders
from regloom.cli.arguments import add_threads_flag, split_pair
from regloom.cli.outputs import add_edge_flags, write_network, write_record
from regloom.cli.progress import notice_line, progress_bar, writing_bar
from regloom.core.words import counted
from regloom.io import writers
from regloom.io.output_files import check_outputs, write_file
from regloom.pipeline.goals import METHODS


def configure(parser: argparse.ArgumentParser) -> None:
    add = parser.add_argument
    add("earlier", type=Path, metavar="RECORD.json", help="from --record, or from the Record page")
    add("-o", "--output", type=Path, metavar="FILE", help="the edges or activities (default: only check the result)")
    add_edge_flags(parser)
    add("--folder", type=Path, action="append", default=[], help="where the inputs are, if they have moved")
    add("--input", action="append", default=[], metavar="ROLE=FILE", help="an input that was renamed or moved")
    add("--record", type=Path, metavar="RUN.json", help="write the new record here")
    add("--report", type=Path, metavar="FILE.html", help="write a page with the figures and the methods")
    add_threads_flag(parser)
    add("-q", "--quiet", action="store_true", help="print only errors")


def run(args: argparse.Namespace) -> int:
    """The status is 1 if this release does not give the result that it recorded. The outputs are still written."""
    earlier, given = read_record(args.earlier), dict(split_pair(pair, "--input") for pair in args.input)
    with progress_bar(earlier.method, quiet=args.quiet, stage="Finding the inputs"):
        sources = find_inputs(earlier, [*args.folder, *usual_folders(earlier, args.earlier)], given)
    suffixes = [suffix for suffix in RESULTS[METHODS[earlier.method]].suffixes if suffix != "html"]
    outputs = [(args.output, suffixes), (args.record, ()), (args.report, ("html",))]
    check_outputs(outputs, [args.earlier, *sources.values()])
    with progress_bar(earlier.method, quiet=args.quiet) as progress:
        result = rerun(earlier, threads=args.threads, progress=progress, **sources)
    record = result.record
    with writing_bar(earlier.method, args.output, quiet=args.quiet):
        if args.output:
            _write(result, args.output, selected_only=args.selected_only)
        if args.record:
            write_record(record, args.record, sources.values())
        if args.report:
            write_file(args.report, [result.report().encode()])
    other_result = next((notice for notice in record.notices if notice.code == "other_result"), None)
    failed = other_result is not None and not is_other_release(earlier)
    if not args.quiet:
        checked = counted(sum(bool(file.sha256) for file in earlier.inputs), "input")
        same = " The result is the recorded one." if earlier.digest and not other_result else ""
        written = f"Wrote {args.output}." if args.output else "Add -o FILE to keep the result."
        repeated = f"Repeated the run, after checking {checked} against the record.{same} {written}"
        notices = [notice for notice in record.notices if not (failed and notice is other_result)]
        print(*map(notice_line, notices), record.verdict.headline, repeated, sep="\n", file=sys.stderr)
    if failed and other_result:
        print(f"regloom: error: {other_result.message}", file=sys.stderr)
    return int(failed)


def _write(result: Inference | Activity, output: Path, *, selected_only: bool) -> None:
    if isinstance(result, Inference):
        write_network(result.network, output, None, selected_only)
    elif str(output) == "-":
        sys.stdout.buffer.writelines(writers.stream_table(result.table))
    else:
        result.write(output)
