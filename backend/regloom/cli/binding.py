"""`regloom binding`: from motifs or peaks to evidence of regulators' targets."""

import argparse
import sys
from pathlib import Path
from typing import Any

from regloom.api.binding import SUFFIXES, binding
from regloom.cistrome.settings import BindingSettings
from regloom.cli.arguments import add_flags, add_threads_flag, description, given_flags, typed
from regloom.cli.progress import notice_line, progress_bar, writing_bar
from regloom.core.errors import InputError
from regloom.core.words import counted, quoted
from regloom.io.output_files import check_outputs

_FILES = {
    "promoters": "promoters in FASTA, each named by its gene",
    "genome": "the genome in FASTA, from which promoters are cut",
    "annotation": "its genes, in GTF or GFF3",
    "regions": "open chromatin in BED, such as ATAC-seq peaks, to scan in the place of promoters",
    "id_map": "a table that links the genes' ids to the names that the motifs have",
    "orthologs": "a table of orthologs, to credit another species' motifs to this one's genes",
}
_SWITCHES = ("skip_masked", "force")
_SETTINGS = [name for name in BindingSettings.model_fields if name not in _SWITCHES]
_USAGE = """%(prog)s --motifs FILE --genome FILE --annotation FILE [--regions FILE] -o BINDING.tsv
       %(prog)s --motifs FILE --promoters FILE -o BINDING.tsv
       %(prog)s --peaks REGULATOR=FILE ... --annotation FILE -o BINDING.tsv"""


def configure(parser: argparse.ArgumentParser) -> None:
    parser.usage = _USAGE
    add = parser.add_argument
    add("-o", "--output", type=Path, required=True, metavar="OUT", help="the table (.tsv, .csv, .gz, or - to print it)")
    several: dict[str, Any] = {"action": "extend", "nargs": "+"}
    add("--motifs", type=Path, metavar="FILE", help="in JASPAR, MEME, HOMER, TRANSFAC or CIS-BP format", **several)
    add("--peaks", metavar="REGULATOR=FILE", help="BED, narrowPeak or broadPeak; replicates share a name", **several)
    for name, text in _FILES.items():
        add(f"--{name.replace('_', '-')}", type=Path, metavar="FILE", help=text)
    add_flags(parser, BindingSettings, _SETTINGS)
    for name in _SWITCHES:
        add(f"--{name.replace('_', '-')}", action="store_true", help=description(BindingSettings.model_fields[name]))
    add_threads_flag(parser)
    add("-q", "--quiet", action="store_true", help="print only warnings and errors")


def run(args: argparse.Namespace) -> None:
    files, motifs, peaks = given_flags(args, _FILES), args.motifs or [], _by_regulator(args.peaks or [])
    inputs = [*files.values(), *motifs, *(path for paths in peaks.values() for path in paths)]
    check_outputs([(args.output, SUFFIXES)], inputs)
    settings = typed(BindingSettings, given_flags(args, _SETTINGS)) | given_flags(args, _SWITCHES)
    with progress_bar("binding", quiet=args.quiet, stage="Finding the targets") as advance:
        result = binding(motifs=motifs, peaks=peaks, threads=args.threads, progress=advance, **files, **settings)
    table = result.evidence
    wrote = f"Wrote {counted(len(table), 'pair')} of {counted(len(table.regulons), 'regulator')}"
    if str(args.output) == "-":
        sys.stdout.buffer.writelines(table.text())
        wrote += "."
    else:
        with writing_bar("binding", args.output, quiet=args.quiet):
            result.write(args.output)
        wrote += f" to {args.output}. Give it to `regloom activity` or `regloom infer` as --evidence."
    told = [notice_line(notice) for notice in table.notices if notice.level == "warning" or not args.quiet]
    for line in told if args.quiet else [*told, table.summary, wrote]:
        print(line, file=sys.stderr)


def _by_regulator(pairs: list[str]) -> dict[str, list[Path]]:
    peaks: dict[str, list[Path]] = {}
    for pair in pairs:
        regulator, _, path = pair.partition("=")
        if not path or not regulator.strip():
            raise InputError(
                f"--peaks takes a regulator and its file, as NR3C1=peaks.bed, but was given {quoted(pair)}."
            )
        peaks.setdefault(regulator.strip(), []).append(Path(path))
    return peaks
