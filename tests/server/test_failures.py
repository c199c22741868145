"""Real servers and workers, with each of their parts killed in the middle of a run."""

import os
import signal
import subprocess
import sys
from contextlib import ExitStack, closing, suppress

import httpx
import numpy as np
import pandas as pd
import psutil
import psycopg
import pytest

from regloom.cli import main
from regloom.client import ServerError
from regloom.server.runs.splitting import SHORTEST_JOB
from support.services import SmallDisk, deploy, run_postgres, until

pytestmark = pytest.mark.skipif(sys.platform != "linux", reason="it follows and limits processes as Linux does")

BRIEF = {"method": "boost", "settings": {"bags": 12, "steps": 100}}
"""Long enough to be caught in the act."""
ENDLESS = {"method": "boost", "settings": {"bags": 500, "steps": 5000}}


class Site:
    """A deployment with a matrix uploaded, and the edges that the command line finds in it."""

    def __init__(self, deployment, postgres, disk, matrix, edges):
        self.deployment, self.postgres, self.disk, self.edges = deployment, postgres, disk, edges
        self.client = deployment.client()
        self.client.patience = 300
        self.matrix, self.expression = matrix, self.client.upload(matrix)
        until(lambda: len(self.client.call("GET", "/admin/status")["workers"]) >= len(deployment.workers))

    def submit(self, request=BRIEF):
        return self.client.submit(expression=self.expression, **request)

    def starts(self, run):
        return [job for job in self.deployment.events("Job started", run=run) if job["kind"] != "prepare"]

    def halted(self):
        """A run, the process that is computing it, and its worker. The process is paused, so the run cannot end."""
        for _ in range(5):
            run = self.submit()
            job = until(lambda run=run: self.starts(run))[0]
            with suppress(psutil.NoSuchProcess):
                child = psutil.Process(job["pid"])
                child.suspend()
                state = self.state(run)
                if state["state"] == "running":
                    assert state["network"] is None
                    return run, child, job["service"]
                child.resume()
        return pytest.fail("every run ended before it could be caught")

    def state(self, run):
        return self.client.call("GET", f"/runs/{run}")

    def networks(self, run):
        return [network["id"] for network in self.client.items("/networks") if network["run"] == run]

    def export(self, network):
        return self.client.http.get(f"/networks/{network}/export").content

    def assert_right(self, run):
        network = self.client.wait(run)["network"]
        assert self.networks(run) == [network]
        assert self.export(network) == self.edges

    def assert_failed(self, run, words):
        with pytest.raises(ServerError, match=words):
            self.client.wait(run)
        assert self.networks(run) == []

    def readiness(self):
        return self.client.http.get("/health/ready")


@pytest.fixture(scope="module")
def data(tmp_path_factory):
    matrix = write_matrix(tmp_path_factory.mktemp("failures"), 120)
    return matrix, infer(matrix, BRIEF)


def write_matrix(folder, n_genes):
    rng = np.random.default_rng(0)
    values = rng.normal(size=(n_genes, 8)) @ rng.normal(size=(8, 80)) + rng.normal(size=(n_genes, 80))
    pd.DataFrame(values.round(3)).add_prefix("s").add_prefix("g", axis=0).to_csv(folder / "matrix.tsv", sep="\t")
    return folder / "matrix.tsv"


def infer(matrix, request):
    settings = [f"--set={name}={value}" for name, value in request["settings"].items()]
    assert main(["infer", str(matrix), "--method", request["method"], *settings, "-qo", f"{matrix}.out.tsv"]) == 0
    return matrix.with_suffix(".tsv.out.tsv").read_bytes()


def open_site(folder, data, workers):
    with ExitStack() as stack:
        # Its own database server, since this one is crashed.
        postgres = stack.enter_context(run_postgres()) if workers else None
        disk = stack.enter_context(closing(SmallDisk(folder))) if SmallDisk.is_possible() else None
        # On a busy machine, one worker could take a short lease from another that is only slow.
        settings = {"lease_seconds": 300 if workers else 2, "warm_up": False, "min_free_disk": "1MB", "threads": 1}
        deployment = stack.enter_context(deploy(folder, postgres=postgres, workers=workers, disk=disk, **settings))
        yield Site(deployment, postgres, disk, *data)


@pytest.fixture(scope="class")
def alone(tmp_path_factory, data):
    yield from open_site(tmp_path_factory.mktemp("alone"), data, workers=0)


@pytest.fixture(scope="class")
def cluster(tmp_path_factory, data):
    yield from open_site(tmp_path_factory.mktemp("cluster"), data, workers=2)


def has_ended(process):
    with suppress(psutil.NoSuchProcess):
        return process.status() == psutil.STATUS_ZOMBIE
    return True


class EitherWay:
    def test_cancelling_stops_the_computation_within_two_seconds_of_its_time(self, site):
        """Its own processor time, so that a busy machine cannot fail the test."""
        run = site.submit(ENDLESS)
        child = psutil.Process(until(lambda: site.starts(run))[0]["pid"])
        at_start = child.cpu_times().user
        until(lambda: child.cpu_times().user > at_start + 0.3)
        assert site.client.cancel(run)["state"] == "cancelled"
        at_cancel = child.cpu_times().user
        with suppress(psutil.NoSuchProcess):
            until(lambda: has_ended(child) or child.cpu_times().user > at_cancel + 2)
        assert has_ended(child)
        site.assert_failed(run, "cancelled")

    def test_a_killed_child_fails_its_run_with_the_cause_and_the_next_run_is_right(self, site):
        run, child, _ = site.halted()
        child.kill()
        site.assert_failed(run, "was killed")
        site.assert_right(site.client.call("POST", f"/runs/{run}/clone", json={})["id"])

    def test_a_full_disk_loses_nothing(self, site):
        if site.disk is None:
            pytest.skip("this machine allows no private mount")
        earlier = site.client.wait(site.submit())["network"]
        run, child, _ = site.halted()
        site.disk.fill()
        try:
            child.resume()
            until(lambda: site.deployment.events("Job ended", run=run, kind="finish"))
            refused = site.client.http.post("/datasets", files={"file": site.matrix.read_bytes()})
            assert (refused.status_code, site.readiness().status_code) == (507, 503)
            assert site.export(earlier) == site.edges
        finally:
            site.disk.free()
        if until(lambda: site.state(run)["finished_at"] and site.state(run))["state"] == "failed":
            site.assert_failed(run, "disk is full")
            run = site.submit()
        site.assert_right(run)
        assert site.client.http.get(f"/datasets/{site.expression}/file").content == site.matrix.read_bytes()

    def test_on_a_full_disk_a_run_can_still_be_deleted(self, site):
        if site.disk is None:
            pytest.skip("this machine allows no private mount")
        run = site.client.wait(site.submit())["id"]
        database = site.disk.inside / "data" / "regloom.sqlite"
        if database.exists():
            # An empty log has no room of its own to write in.
            script = "import sqlite3, sys; sqlite3.connect(sys.argv[1]).execute('PRAGMA wal_checkpoint(TRUNCATE)')"
            path = site.deployment.data_dir / database.name
            subprocess.run([*site.disk.enter, sys.executable, "-c", script, path], check=True)
        site.disk.fill()
        try:
            assert site.client.http.delete(f"/runs/{run}").status_code == 204
        finally:
            site.disk.free()


class TestEmbedded(EitherWay):
    @pytest.fixture
    def site(self, alone):
        return alone

    def test_after_a_power_cut_an_interrupted_run_and_an_unread_upload_go_on(self, site):
        run, _, server = site.halted()
        waiting = site.submit()
        upload = site.client.call("POST", "/datasets", files={"file": b"g1\ng2\n"})["id"]
        server.kill()
        server.start()
        site.assert_right(run)
        site.assert_right(waiting)
        assert site.client.call("GET", f"/datasets/{upload}", params={"wait": 120})["state"] == "ready"

    def test_no_process_outlives_a_killed_server_and_its_job_is_handed_back(self, site):
        run = site.submit(ENDLESS)
        until(lambda: site.starts(run))
        server = site.deployment.server
        family = server.family()
        server.kill(family=False)
        until(lambda: all(map(has_ended, family)))
        server.start()
        until(lambda: any(job["attempt"] == 2 for job in site.starts(run)))
        site.client.cancel(run)


class TestLabServer(EitherWay):
    @pytest.fixture
    def site(self, cluster):
        return cluster

    def test_two_workers_share_a_run_and_give_the_command_lines_edges(self, site, tmp_path):
        for n_genes in (8000, 12000, 16000):
            matrix = write_matrix(tmp_path, n_genes)
            expression = site.client.upload(matrix)
            if site.client.check(expression=expression)["estimate"]["seconds"] > 3 * SHORTEST_JOB:
                break
        else:
            pytest.fail("No matrix is large enough for its run to be shared.")
        run = site.client.submit(expression=expression)
        assert site.export(site.client.wait(run)["network"]) == infer(matrix, {"method": "consensus", "settings": {}})
        assert {job["service"] for job in site.starts(run)} == set(site.deployment.workers)

    def test_a_run_goes_on_without_the_api_and_without_redis_and_its_queue(self, site):
        run, child, _ = site.halted()
        redis, server = site.deployment.redis, site.deployment.server
        redis.kill()
        assert "queue" in site.readiness().json()["detail"]
        until(lambda: all(worker["problem"] for worker in site.client.call("GET", "/admin/status")["workers"]))
        unannounced = site.submit()
        server.kill()
        with pytest.raises(httpx.TransportError):
            site.readiness()
        child.resume()
        redis.start()
        server.start()
        site.assert_right(run)
        site.assert_right(unannounced)
        site.assert_right(site.submit())

    def test_the_other_worker_takes_over_from_one_that_is_killed(self, site):
        run, child, worker = site.halted()
        worker.kill(family=False)
        with psycopg.connect(site.deployment.environment["REGLOOM_DATABASE_URL"]) as database:
            database.execute("UPDATE jobs SET lease_until = lease_until - 300 WHERE state = 'running'")
        site.assert_right(run)
        assert {job["service"] for job in site.starts(run)} == set(site.deployment.workers)
        child.resume()
        until(lambda: has_ended(child))

    def test_a_result_waits_for_postgresql_to_come_back(self, site):
        run, child, _ = site.halted()
        site.postgres.crash()
        assert site.client.http.get(f"/runs/{run}").status_code == 503
        child.resume()
        until(lambda: any("Waiting for the database" in worker.log.read_text() for worker in site.deployment.workers))
        site.postgres.start()
        site.assert_right(run)

    def test_a_worker_that_is_told_to_stop_leaves_its_run_to_the_next(self, site):
        run = site.submit(ENDLESS)
        worker = until(lambda: site.starts(run))[0]["service"]
        family = worker.family()
        os.kill(worker.process.pid, signal.SIGTERM)
        until(lambda: all(map(has_ended, family)))
        assert site.state(run)["state"] == "running"
        assert site.client.call("GET", "/admin/status")["queue"][0]["running"] == 0
