"""Install regloom into .venv, and serve or test it. It is the same on Windows, macOS and Linux.

    python run.py serve [--port 8000 ...]
    python run.py test [pytest's arguments]
    python run.py install

It uses only the standard library, and runs on a Python that is too old for regloom, so as to say so.
"""

import hashlib
import os
import shutil
import signal
import subprocess
import sys
from pathlib import Path

ROOT = Path(__file__).resolve().parent
VENV = ROOT / ".venv"
PYTHON = VENV / ("Scripts/python.exe" if os.name == "nt" else "bin/python")
SUPPORTED = ("3.14", "3.13", "3.12", "3.11")
COMMANDS = {
    "serve": ["-m", "regloom", "serve"],
    "test": ["-m", "pytest", "--numprocesses", "auto", "--maxprocesses", "4", "--dist", "loadscope"],
    "install": [],
}


def version_of(*python: str) -> str:
    """Such as "3.12", or empty if the interpreter does not run."""
    ask = [*python, "-c", "import sys; print('%d.%d' % sys.version_info[:2])"]
    try:
        return subprocess.check_output(ask, stderr=subprocess.DEVNULL).decode().strip()
    except (OSError, subprocess.CalledProcessError):
        return ""


def supported_python() -> "list[str]":
    """This interpreter if it will do, or else another that is installed."""
    others = [["py", f"-{version}"] if os.name == "nt" else [f"python{version}"] for version in SUPPORTED]
    for python in [[sys.executable], *others]:
        if version_of(*python) in SUPPORTED:
            return python
    sys.exit(
        f"regloom needs Python {SUPPORTED[-1]} to {SUPPORTED[0]}, and this is {version_of(sys.executable)}. "
        f"Install {SUPPORTED[0]} from https://www.python.org/downloads/ and run this command again."
    )


def install(extras: str) -> None:
    """Make .venv if it is missing or unfit, and fill it unless the pinned dependencies are already there."""
    if version_of(str(PYTHON)) not in SUPPORTED:
        python = supported_python()
        shutil.rmtree(VENV, ignore_errors=True)
        if subprocess.call([*python, "-m", "venv", str(VENV)]):
            shutil.rmtree(VENV, ignore_errors=True)
            sys.exit("Python could not make an environment. On Debian and Ubuntu, install the package python3-venv.")
    stamp = VENV / ("dev" if extras else "app")
    wanted = hashlib.sha256(os.fsencode(ROOT))
    for name in ("pyproject.toml", "constraints.txt"):
        wanted.update((ROOT / name).read_bytes())
    if stamp.exists() and stamp.read_text() == wanted.hexdigest():
        return
    print(f"Installing regloom into {VENV}. The first time, this takes a minute or two.", flush=True)
    uv = ["uv", "pip", "install", "--quiet", "--compile-bytecode", "--python", str(PYTHON)]
    steps = [[*uv, "--constraint", "constraints.txt", "--editable", f".{extras}"]]
    if not shutil.which("uv", path=str(PYTHON.parent)):
        steps[:0] = [["ensurepip"], ["pip", "install", "--quiet", "--disable-pip-version-check", "uv"]]
    for step in steps:
        if subprocess.call([str(PYTHON), "-m", *step], cwd=ROOT, stdout=subprocess.DEVNULL):
            sys.exit("The install failed, for the reason above. Running this command again tries again.")
    stamp.write_text(wanted.hexdigest())


def main(command: str = "", *arguments: str) -> int:
    if command not in COMMANDS:
        sys.exit(__doc__)
    # The server and the tests start many interpreters, and without cached bytecode each takes seconds longer.
    os.environ.pop("PYTHONDONTWRITEBYTECODE", None)
    install("" if command == "serve" else "[dev]")
    if command == "install":
        return 0
    if command == "test":
        os.chdir(ROOT)
    words = [str(PYTHON), *COMMANDS[command], *arguments]
    if os.name != "nt":
        os.execv(words[0], words)
    # Windows cannot replace a process. Ctrl-C reaches both, and it is for the other to act on it.
    signal.signal(signal.SIGINT, lambda *_: None)
    return subprocess.call(words)


if __name__ == "__main__":
    sys.exit(main(*sys.argv[1:]))
