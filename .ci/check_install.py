"""Use the regloom that is installed for this interpreter, by the command line and through its server.

It covers what differs between systems: processes, pipes, encodings, media types and deleting files.
"""

import os
import re
import shutil
import socket
import subprocess
import sys
import tempfile
import time
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path

import psutil

from regloom.client import Client, ServerError

SCRIPT = shutil.which("regloom", path=Path(sys.executable).parent)
REGLOOM = [SCRIPT] if SCRIPT else [sys.executable, "-m", "regloom"]
PATIENCE_SECONDS = 900


def regloom(*arguments: object) -> bytes:
    return subprocess.check_output([*REGLOOM, *map(str, arguments)], stdin=subprocess.DEVNULL)


def wait_until(ready: Callable[[], object], what: str) -> None:
    deadline = time.monotonic() + PATIENCE_SECONDS
    while not ready():
        if time.monotonic() > deadline:
            sys.exit(f"Gave up waiting for {what}.")
        time.sleep(0.2)


def has_ended(process: psutil.Process) -> bool:
    with suppress(psutil.NoSuchProcess):
        return not process.is_running() or process.status() == psutil.STATUS_ZOMBIE
    return True


def check_command_line(folder: Path) -> bytes:
    """The edges of the example, in which one gene has a name that Windows' code pages lack."""
    regloom("example", folder)
    matrix = folder / "expression.tsv"
    matrix.write_bytes(matrix.read_bytes().replace(b"G001", "TGF-β".encode()))
    regloom("inspect", matrix)
    (folder / "edges.tsv").write_text("an earlier result")
    regloom("infer", matrix, "--quiet", "-o", folder / "edges.tsv")
    edges = (folder / "edges.tsv").read_bytes()
    assert "TGF-β".encode() in edges
    assert edges.count(b"\n") > 1000
    return edges


def check_server(client: Client, log: Path, folder: Path, edges: bytes) -> None:
    client.call("GET", "/health")
    scripts = re.findall(r'<script[^>]* src="([^"]+)"', client.http.get(f"{client.url}/").text)
    assert scripts, "The page loads no script."
    for script in scripts:
        assert "javascript" in client.http.get(client.url + script).headers["content-type"], f"{script} is not served."
    matrix = client.upload(folder / "expression.tsv")

    doomed = client.submit(expression=matrix, method="boost", settings={"bags": 500, "steps": 5000})
    started = re.compile(rf'"Job started".*"kind": "(?:tasks|finish)", "run": "{doomed}", "pid": (\d+)')
    wait_until(lambda: started.search(log.read_text()), "a job to start")
    process = psutil.Process(int(started.findall(log.read_text())[0]))
    process.kill()
    with suppress(ServerError):
        client.wait(doomed)
    assert "Its process" in client.call("GET", f"/runs/{doomed}")["error"]

    run = client.wait(client.submit(expression=matrix))
    assert client.http.get(f"/networks/{run['network']}/export").content == edges
    client.call("GET", "/health/ready")
    regloom("backup", folder / "backup.tar", "--data-dir", folder / "data")
    regloom("restore", folder / "backup.tar", "--data-dir", folder / "restored")
    for path in (f"/runs/{doomed}", f"/runs/{run['id']}", f"/datasets/{matrix}"):
        client.call("DELETE", path)
    wait_until(lambda: not any((folder / "data" / "files").iterdir()), "the files to be removed")


def main(folder: Path) -> None:
    edges, log = check_command_line(folder), folder / "server.log"
    with socket.create_server(("127.0.0.1", 0)) as probe:
        port = probe.getsockname()[1]
    serve = [*REGLOOM, "serve", "--no-browser", "--port", str(port), "--data-dir", str(folder / "data")]
    # The default method is compiled by now, and the others are not needed.
    environment = os.environ | {"REGLOOM_WARM_UP": "false"}
    with log.open("wb") as errors, subprocess.Popen(serve, stderr=errors, env=environment) as server:
        try:
            check_server(Client(f"http://127.0.0.1:{port}", patience=PATIENCE_SECONDS), log, folder, edges)
            family = psutil.Process(server.pid).children(recursive=True)
        except BaseException:
            print(log.read_text()[-5000:])
            raise
        finally:
            server.terminate()
    wait_until(lambda: all(map(has_ended, family)), "the server's processes to end")
    print(f"regloom works on {sys.platform} with Python {sys.version.split()[0]}.")


if __name__ == "__main__":
    with tempfile.TemporaryDirectory(ignore_cleanup_errors=True) as name:
        main(Path(name))
