"""The command line. A command is a module with `configure(parser)` and `run(args)`, imported only when it is used."""

import argparse
import gc
import io
import os
import sys
from collections.abc import Sequence
from importlib import import_module
from types import ModuleType

from regloom import __version__
from regloom.core.errors import InputError

COMMANDS = [
    ("serve", "start the web application"),
    ("infer", "infer a network from an expression matrix"),
    ("activity", "score the activity of regulators through their known targets"),
    ("binding", "find the likely targets of regulators from their motifs or peaks, as evidence"),
    ("rerun", "repeat a run from its record, after checking its inputs"),
    ("inspect", "show how a file is read"),
    ("evaluate", "score a network against a reference"),
    ("combine", "combine finished networks into one"),
    ("resources", "list and fetch public regulator lists, priors, identifier maps and gene sets"),
    ("example", "write simulated input files with their known network"),
    ("worker", "start a Celery worker"),
    ("users", "manage the accounts of a lab server"),
    ("backup", "write a server's database and files to one archive"),
    ("restore", "fill an empty server from a backup"),
]


def main(arguments: Sequence[str] | None = None) -> int:
    if isinstance(sys.stdout, io.TextIOWrapper):  # Redirected output on Windows cannot hold Greek letters.
        sys.stdout.reconfigure(errors="backslashreplace")
    words = list(sys.argv[1:] if arguments is None else arguments)
    parser = argparse.ArgumentParser(
        prog="regloom", description="Infer gene regulatory networks from expression data and protein interactions."
    )
    parser.add_argument("--version", action="version", version=f"regloom {__version__}")
    commands = parser.add_subparsers(title="commands", metavar="COMMAND")
    for name, summary in COMMANDS:
        command = commands.add_parser(name, help=summary, description=f"{summary[0].upper()}{summary[1:]}.")
        if words[:1] == [name]:
            module = _load(name)
            module.configure(command)
            command.set_defaults(run=module.run)
    args = parser.parse_args(words or ["--help"])
    try:
        return int(args.run(args) or 0)
    except BrokenPipeError:
        # The reader, such as `head`, has what it wants. Python would complain again when it flushes at exit.
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
        return 0
    except InputError as error:
        return _fail(str(error))
    except OSError as error:
        return _fail(f"{error.filename}: {error.strerror}." if error.filename else str(error))
    except MemoryError:
        return _fail("This run needs more memory than is free. Use a regulator list, --variable-genes or --max-cells.")
    except KeyboardInterrupt:
        return 130


def _load(command: str) -> ModuleType:
    """What is imported lives until the end, so the collector need not walk it: not now, later, or at exit."""
    os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")  # Runs use no more, and idle ones spin while Python imports.
    gc.disable()
    try:
        return import_module(f"regloom.cli.{command}")
    finally:
        if not gc.get_freeze_count():
            gc.freeze()
        gc.set_threshold(100_000)  # Matching names makes lists by the hundred thousand, and no cycles.
        gc.enable()


def _fail(message: str) -> int:
    print(f"regloom: error: {message}", file=sys.stderr)
    return 2
