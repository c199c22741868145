"""Check that the regloom installed beside this interpreter serves its UI and finishes a run."""

import os
import re
import socket
import subprocess
import sys
import tempfile
import time
from collections.abc import Callable
from pathlib import Path

import httpx

REGLOOM = str(Path(sys.executable).with_name("regloom"))


def wait_until(ready: Callable[[], bool], what: str) -> None:
    deadline = time.monotonic() + 240
    while time.monotonic() < deadline:
        try:
            if ready():
                return
        except httpx.TransportError:
            pass
        time.sleep(0.5)
    sys.exit(f"Gave up waiting for {what}.")


def check(web: httpx.Client, example: Path) -> None:
    wait_until(lambda: web.get("/api/v1/health").is_success, "the server")
    scripts = re.findall(r'<script[^>]* src="([^"]+)"', web.get("/").text)
    assert scripts, "The page loads no script."
    for script in scripts:
        assert "javascript" in web.get(script).headers["content-type"], f"{script} is not served."
    files = {"file": ("expression.tsv", (example / "expression.tsv").read_bytes())}
    dataset = web.post("/api/v1/datasets", files=files, data={"kind": "expression"}).raise_for_status().json()
    run = "/api/v1/runs/" + web.post("/api/v1/runs", json={"expression": dataset["id"]}).raise_for_status().json()["id"]
    wait_until(lambda: web.get(run).json()["state"] not in ("queued", "running"), "the run")
    finished = web.get(run).json()
    assert finished["state"] == "succeeded", finished
    edges = web.get(f"/api/v1/networks/{finished['network']}/export", params={"format": "tsv"}).text.splitlines()
    assert len(edges) > 1000, edges[:3]
    print(f"{REGLOOM} served its UI and ranked {len(edges) - 1} edges.")


with tempfile.TemporaryDirectory() as folder, socket.socket() as probe:
    probe.bind(("127.0.0.1", 0))
    port = probe.getsockname()[1]
    probe.close()
    subprocess.run([REGLOOM, "example", f"{folder}/example"], check=True, capture_output=True)
    log = Path(folder, "server.log")
    serve = [REGLOOM, "serve", "--port", str(port), "--data-dir", f"{folder}/data"]
    # The run compiles what it needs, and warming would compile the same beside it.
    environment = os.environ | {"REGLOOM_WARM_UP": "false"}
    with log.open("wb") as errors, subprocess.Popen(serve, stderr=errors, env=environment) as server:
        try:
            check(httpx.Client(base_url=f"http://127.0.0.1:{port}", timeout=60), Path(folder, "example"))
        except BaseException:
            print(log.read_text()[-5000:])
            raise
        finally:
            server.terminate()
