"""The manual's commands for a lab server without Docker, as they are written but for the port."""

import os
import re
import subprocess
import sys
import tempfile
from pathlib import Path

import pytest

from regloom.client import Client
from support.services import PASSWORD, SmallDisk, free_port, program, until

MANUAL = (Path(__file__).parents[2] / "docs" / "deployment.md").read_text()


@pytest.mark.skipif(sys.platform != "linux", reason="they are for Linux")
def test_they_start_a_server_that_works_and_stop_it():
    program("initdb"), program("redis-server")
    # PostgreSQL refuses to run as root.
    as_a_user = ["unshare", "--map-user=1000", "--map-group=1000"] if os.geteuid() == 0 else []
    if as_a_user and not SmallDisk.is_possible():
        pytest.skip("this machine lets root be no other user")
    section, port = MANUAL.split("## A lab server without Docker")[1].split("\n## ")[0], free_port()
    _install, set_up, start, add_user, stop = re.findall(r"```sh\n(.*?)```", section.replace("8000", str(port)), re.S)
    # A socket's path must be short.
    with tempfile.TemporaryDirectory() as home, Client(f"http://127.0.0.1:{port}") as client:
        environment = os.environ | {"HOME": home, "REGLOOM_WARM_UP": "false"}

        def run(commands):
            shell = [*as_a_user, "bash", "-ec", commands]
            subprocess.run(shell, env=environment, input=PASSWORD, text=True, check=True, timeout=300)

        # This environment stands in for the one that the first commands install.
        Path(home, "regloom-server").mkdir()
        Path(home, "regloom-server", "env").symlink_to(sys.prefix)
        run(set_up)
        try:
            run(start + add_user)
            client.call("GET", "/health/ready")
            client.http.headers["Origin"] = client.url
            client.call("POST", "/auth/login", json={"name": "NAME", "password": PASSWORD})
            dataset = client.call("POST", "/datasets/pasted", json={"text": "TF1\nTF2", "kind": "regulators"})["id"]
            until(lambda: client.call("GET", f"/datasets/{dataset}", params={"wait": 30})["state"] == "ready")
        finally:
            run(stop)
        assert not list(Path(home, "regloom-server").glob("**/postmaster.pid"))
